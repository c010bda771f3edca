/* Finds where each feature fires, by trying every label or pair of labels at every position. */
#include "lang/features.h"
#include "lang/numbers.h"

#include <math.h>

enum { I, N, Y, START, STOP, X, N_VARIABLES };
enum { MOST_FIRINGS = 20000000 };

typedef struct {
    fw_context *ctx;
    const fw_stated_features *all;
    fw_crf *crf;
    fw_evaluator ev;
    fw_value variable[N_VARIABLES], *y, *label;
} search;

static bool record(search *s, size_t k, fw_firing firing)
{
    const fw_expr *formula = s->all->feature[k].formula;
    const size_t K = s->all->labels->count;
    if (!fw_eval_number(&s->ev, formula, &firing.value))
        return false;
    if (k >= s->all->count) { /* a `forbid` */
        double *row = firing.from == FW_NONE
                          ? &s->crf->fixed->node[firing.t * K]
                          : fw_chain_edges(s->crf->fixed, firing.t) + firing.from * K;
        row[firing.to] = firing.value != 0 ? -INFINITY : row[firing.to];
        return true;
    }
    if (!(fabs(firing.value) * fmax(1, fabs(s->all->weight[k])) <= FW_MAX_SCORE))
        return fw_wrong_expr(s->ctx, formula, "at position %zu this adds more than %g to a score",
                             firing.t + 1, FW_MAX_SCORE);
    if (s->crf->n_firings == MOST_FIRINGS)
        return fw_wrong_expr(s->ctx, formula, "features may fire at most %d times", MOST_FIRINGS);
    return fw_crf_fire(s->ctx, s->crf, firing);
}

/* Feature k at the current i. Positions count from 1 here; 0 is start and n + 1 is stop. */
static bool try_labels(search *s, size_t k)
{
    const fw_feature *f = &s->all->feature[k];
    const long n = (long)s->crf->fixed->length;
    const size_t K = s->all->labels->count;
    long a, b;
    if (!fw_eval_integer(&s->ev, f->place[0], &a) ||
        !fw_eval_integer(&s->ev, f->place[f->n_places - 1], &b))
        return false;
    long first = a < b ? a : b, last = a < b ? b : a;
    if (last - first > 1) {
        fw_wrong_expr(s->ctx, f->formula, "a feature may read only two neighbouring labels");
        return fw_hint(s->ctx, "a linear chain joins y[i-1] to y[i]; x may be read anywhere");
    }
    if (f->reads_ends) {
        first = first == 0 ? 1 : first;
        last = last == n + 1 ? n : last;
    }
    if (first < 1 || last > n || first > last)
        return true;

    for (size_t from = 0; from < (first < last ? K : 1); from++)
        for (size_t to = 0; to < K; to++) {
            s->y[first - 1] = s->label[from];
            s->y[last - 1] = s->label[to];
            if (!record(s, k,
                        (fw_firing){k, (size_t)last - 1, first < last ? from : FW_NONE, to, 0}))
                return false;
        }
    return true;
}

static bool apply_feature(search *s, size_t k)
{
    const fw_feature *f = &s->all->feature[k];
    const size_t n = s->crf->fixed->length;
    for (size_t i = !f->reads_ends; i <= n + f->reads_ends; i++) {
        s->variable[I].number = (double)i;
        s->ev.ctx = fw_context_child(s->ctx);
        if (!s->ev.ctx || !try_labels(s, k))
            return false;
        fw_context_free(s->ev.ctx);
        if (!f->moves)
            break;
    }
    return true;
}

fw_crf *fw_apply_features(fw_context *ctx, const fw_stated_features *f, const fw_sentence *x)
{
    static const char *const names[] = {"i", "n", "y", "start", "stop", "x"};
    const size_t n = x->length, K = f->labels->count;
    double trials = 0;
    for (size_t k = 0; k < f->count + f->n_forbidden; k++)
        trials +=
            pow((double)K, (double)f->feature[k].n_places) * (double)(f->feature[k].moves ? n : 1);
    if (trials > FW_MAX_STEPS / 10.0) {
        fw_fail(ctx, FW_ELIMIT, "the features would have to be tried %.3g times; the limit is %d",
                trials, FW_MAX_STEPS / 10);
        fw_hint(ctx, "for a corpus, use 'fieldwork train' with a template");
        return NULL;
    }

    search s = {.ctx = ctx, .all = f, .crf = fw_crf_create(ctx, n, K, f->count)};
    s.y = s.crf ? FW_NEW(ctx, fw_value, n + K) : NULL;
    if (!s.y || (x->word && !fw_words_value(ctx, x->word, n, &s.variable[X])))
        return NULL;
    s.label = s.y + n;
    for (size_t j = 0; j < K; j++)
        s.label[j] = fw_word_value(f->labels->name[j]);
    s.variable[N] = fw_number_value((double)n);
    s.variable[Y] = (fw_value){.kind = FW_LIST, .count = n, .item = s.y};
    s.variable[START] = (fw_value){.kind = FW_OUTSIDE, .number = -1};
    s.variable[STOP] = (fw_value){.kind = FW_OUTSIDE, .number = 1};
    const fw_scope scope = {x->columns ? x->columns : &f->problem->scope, x->word ? N_VARIABLES : X,
                            names, s.variable, NULL};
    s.ev = (fw_evaluator){.scope = &scope, .open_ended = true};

    for (size_t k = 0; k < f->count + f->n_forbidden; k++) {
        const fw_expr *formula = f->feature[k].formula;
        if (!x->word && fw_mentions(formula, "x")) {
            fw_wrong_expr(ctx, formula, "this reads x, but the file gives no words");
            fw_hint(ctx, "for example, %s", "x the dog runs");
            return NULL;
        }
        if (!apply_feature(&s, k))
            return NULL;
    }
    fw_free(s.y);
    return s.crf;
}
