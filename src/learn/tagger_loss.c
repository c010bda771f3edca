/* Each thread adds into sums of its own. Every term is first rounded to a multiple of a unit so
 * small that only rounding errors are lost, yet so large that every sum is exact. So the totals do
 * not depend on which thread took which sentence. */
#include "learn/tagger_loss.h"
#include "base/parallel.h"
#include "learn/firings_private.h"

#include <math.h>
#include <string.h>

enum { MOST_THREADS = 32 }; /* more would spend longer on adding up their sums than they save */

typedef struct {
    fw_fast *fast;
    double *term;     /* (T,P): what each label at each token adds to its features' sums */
    double *sum;      /* (weights) */
    double *row_sums; /* (rows,P) */
} worker;

/* What a pass adds up: the gradient, or the curvature. */
typedef struct {
    bool curvature;
    double rounder;
    const double *row_value, *single_value; /* NULL if all are 1 */
} quantity;

struct fw_tagger_loss {
    const fw_features *f;
    const fw_corpus *corpus;
    const size_t *y;
    const fw_firings *firings;
    const fw_kernel *kernel;
    size_t K, P, n_workers;
    bool local;
    double l2;
    quantity gradient, curvature;
    double *rows, *transitions; /* the present weights: (rows,P) and (K,K) */
    double *loss;               /* (sentences) */
    worker *worker;
};

static fw_row_lists rows_of(const fw_tagger_loss *d, size_t s, const double *value)
{
    const fw_row_lists *all = &d->firings->rows;
    return (fw_row_lists){fw_corpus_length(d->corpus, s), all->start + d->corpus->start[s],
                          all->row, value};
}

static void fill_chain(const fw_tagger_loss *d, fw_fast *fast, const double *w, size_t s)
{
    const fw_firings *x = d->firings;
    const fw_row_lists rows = rows_of(d, s, x->rows.value);
    double *node = fast->chain.node;
    fast->chain.length = rows.length;
    d->kernel->gather(node, d->rows, &rows, fast->blank, d->P);
    for (size_t n = x->first_single[s], end = x->first_single[s + 1]; n < end; n++)
        node[x->single[n].cell] += x->single_value ? x->single_value[n] * w[x->single[n].feature]
                                                   : w[x->single[n].feature];
    if (x->n_edge)
        fw_fast_set_edges(fast, d->transitions);
    for (size_t t = 1; t < rows.length && x->n_edge; t++)
        fw_add_edge_scores(d->f, w, &x->edge[(d->corpus->start[s] + t) * x->n_edge], x->n_edge,
                           fw_chain_edges(&fast->chain, t), d->P);
}

/* Sets p_t(j) = P(y_t = j | the true y_{t-1}). Returns Σ_t log Z_t. */
static double normalise_each(const fw_tagger_loss *d, const fw_chain *c, const size_t *y, double *p)
{
    const size_t P = d->P;
    memcpy(p, c->node, c->length * P * sizeof *p);
    for (size_t t = 1; t < c->length; t++)
        d->kernel->add_by_index(&p[t * P], &(size_t){FW_NONE}, fw_chain_edges(c, t) + y[t - 1] * P,
                                1, P);
    double log_z = d->kernel->exponentiate(p, p, c->length, P, &(bool){false});
    for (double *row = p; row < p + c->length * P; row += P) {
        double z = 0;
        for (size_t j = 0; j < d->K; j++)
            z += row[j];
        for (size_t j = 0; j < d->K; j++)
            row[j] *= 1 / z;
        log_z += log(z);
    }
    return log_z;
}

static double term_for(const quantity *q, double p, bool true_outcome)
{
    return (q->curvature ? p * (1 - p) : p - true_outcome) + q->rounder - q->rounder;
}

/* For edges that differ by position, and for the transitions of an MEMM. */
static void add_edge_terms(const fw_tagger_loss *d, const quantity *q, const worker *me, size_t a,
                           size_t t, const size_t *y)
{
    const fw_features *f = d->f;
    const size_t P = d->P;
    const bool one_row = d->local && a == FW_TRANSITIONS && f->start[1] > 0;
    const size_t first = one_row ? y[t - 1] * d->K : f->start[a];
    for (size_t k = first; k < (one_row ? first + d->K : f->start[a + 1]); k++) {
        const size_t i = f->outcome[k].from, j = f->outcome[k].to;
        if (d->local && i != y[t - 1])
            continue;
        const double p =
            d->local ? me->term[t * P + j] : me->fast->moves[((t - 1) * P + i) * P + j];
        me->sum[k] += term_for(q, p, i == y[t - 1] && j == y[t]);
    }
}

static void add_edges(const fw_tagger_loss *d, const quantity *q, const worker *me, size_t s)
{
    const size_t first = d->corpus->start[s], n_edge = d->firings->n_edge, *y = d->y + first;
    for (size_t t = 1; t < me->fast->chain.length; t++) {
        if (d->local || n_edge)
            add_edge_terms(d, q, me, FW_TRANSITIONS, t, y);
        else if (!q->curvature)
            me->fast->moves[y[t - 1] * d->P + y[t]]--;
        for (size_t n = 0; n < n_edge; n++)
            add_edge_terms(d, q, me, d->firings->edge[(first + t) * n_edge + n], t, y);
    }
}

static void add_nodes(const fw_tagger_loss *d, const quantity *q, const worker *me, size_t s)
{
    const fw_firings *x = d->firings;
    const fw_row_lists rows = rows_of(d, s, q->row_value);
    const double rounder = q->rounder, *value = q->single_value;
    double *term = me->term, *sum = me->sum;
    for (size_t k = 0; k < rows.length * d->P && q->curvature; k++)
        term[k] *= 1 - term[k];
    for (size_t t = 0; t < rows.length && !q->curvature; t++)
        term[t * d->P + d->y[d->corpus->start[s] + t]]--;
    d->kernel->scatter(term, me->row_sums, &rows, rounder, d->P);
    for (size_t n = x->first_single[s], end = x->first_single[s + 1]; n < end; n++)
        sum[x->single[n].feature] +=
            (value ? value[n] * term[x->single[n].cell] : term[x->single[n].cell]) + rounder -
            rounder;
}

static void add_sentence(const fw_tagger_loss *d, const quantity *q, const worker *me,
                         const double *w, size_t s)
{
    const size_t *y = d->y + d->corpus->start[s];
    fill_chain(d, me->fast, w, s);

    /* -log P(y | x) = log Z(x) - score(y) */
    d->loss[s] = (d->local ? normalise_each(d, &me->fast->chain, y, me->term)
                           : fw_fast_sum(me->fast, NULL, me->term)) -
                 fw_chain_score(&me->fast->chain, y);
    add_edges(d, q, me, s);
    add_nodes(d, q, me, s);
}

static void work(const fw_tagger_loss *d, const quantity *q, const worker *me, const double *w)
{
    const size_t K = d->K, P = d->P;
    fw_fast *fast = me->fast;
    fast->rounder = q->rounder;
    if (!fast->chain.edge_stride) {
        fw_fast_set_edges(fast, d->transitions);
        memset(fast->moves, 0, K * P * sizeof(double));
    }
    FW_OMP(for schedule(guided, 4) nowait)
    for (size_t s = 0; s < d->corpus->n_sentences; s++)
        add_sentence(d, q, me, w, s);
    for (size_t k = 0; k < d->f->start[1] && !fast->chain.edge_stride; k++)
        me->sum[k] += fast->moves[k / K * P + k % K];
    for (size_t n = 0; n < d->firings->n_in_rows; n++) {
        const fw_single at = d->firings->in_rows[n];
        me->sum[at.feature] = me->row_sums[at.cell];
        me->row_sums[at.cell] = 0;
    }
}

/* The curvature along w_k is about h = Σ_t value_k(t)² p (1 - p). Newton would divide by all of it,
 * but features overlap so much that many of their combinations are flat, and a cube root takes
 * about half as many passes as either extreme. */
static double scale_for(double h, double l2)
{
    return 1 / cbrtf((float)(fmax(l2, 0.01) + 8 * fabs(h)));
}

/* Sets `total` from one pass over the corpus, and returns the loss. */
static double pass(const fw_tagger_loss *d, const quantity *q, const double *w, double *total)
{
    const size_t n = fw_features_count(d->f);
    double loss = 0, squares = 0;
    fw_transition_scores(d->f, w, d->K, d->transitions);
    FW_OMP(parallel num_threads((int)d->n_workers))
    {
        FW_OMP(for)
        for (size_t k = 0; k < d->firings->n_in_rows; k++)
            d->rows[d->firings->in_rows[k].cell] = w[d->firings->in_rows[k].feature];
        FW_OMP(single nowait)
        for (size_t k = 0; k < n; k++)
            squares += w[k] * w[k];
        work(d, q, &d->worker[FW_THIS_THREAD], w);
        FW_OMP(barrier)
        FW_OMP(for nowait)
        for (size_t k = 0; k < n; k++) {
            double sum = 0;
            for (size_t me = 0; me < d->n_workers; me++) {
                sum += d->worker[me].sum[k];
                d->worker[me].sum[k] = 0;
            }
            total[k] = q->curvature ? scale_for(sum, d->l2) : sum + d->l2 * w[k];
        }
    }
    for (size_t s = 0; s < d->corpus->n_sentences; s++)
        loss += d->loss[s];
    return loss + d->l2 / 2 * squares;
}

static bool evaluate(fw_context *ctx, void *data, const double *w, double *loss, double *gradient)
{
    (void)ctx;
    const fw_tagger_loss *d = data;
    *loss = pass(d, &d->gradient, w, gradient);
    return true;
}

fw_objective fw_tagger_objective(fw_tagger_loss *loss)
{
    return (fw_objective){fw_features_count(loss->f), evaluate, loss};
}

void fw_tagger_precondition(void *loss, const double *w, double *scale)
{
    const fw_tagger_loss *d = loss;
    pass(d, &d->curvature, w, scale);
}

/* Adding this and taking it away rounds a term to the unit in which sums up to Σ |value|^power over
 * any one attribute are exact. */
static double rounder_for(fw_context *ctx, const fw_tagger_loss *d, const fw_attributed *x,
                          int power)
{
    const size_t T = d->corpus->n_tokens;
    double *sum = FW_NEW(ctx, double, x->value ? d->f->attributes.count : 0);
    double bound = x->value ? (double)T : (double)T + x->first[T] - x->first[0];
    for (size_t n = x->first[0]; sum && x->value && n < x->first[T]; n++)
        if (x->attribute[n] != FW_ABSENT)
            bound = fmax(bound, sum[x->attribute[n]] += pow(fabs(x->value[n]), power));
    fw_free(sum);
    return ldexp(3, ilogb(bound) + 1);
}

static const double *squares_of(fw_context *ctx, const double *x, size_t n)
{
    double *square = x ? FW_NEW(ctx, double, n) : NULL;
    for (size_t k = 0; square && k < n; k++)
        square[k] = x[k] * x[k];
    return square;
}

fw_tagger_loss *fw_tagger_loss_create(fw_context *ctx, const fw_tagger *tagger,
                                      const fw_corpus *corpus, const size_t *y,
                                      const fw_attributed *x, double l2)
{
    const size_t K = tagger->labels->count, S = corpus->n_sentences;
    const fw_kernel *kernel = fw_kernel_for(K);
    const size_t P = fw_padded(kernel, K);
    const fw_firings *firings = fw_list_firings(ctx, &tagger->features, corpus, x, P);
    if (!firings)
        return NULL;
    const size_t n_workers = fw_threads_for(ctx, S < MOST_THREADS ? S : MOST_THREADS);
    fw_tagger_loss d = {.f = &tagger->features,
                        .corpus = corpus,
                        .y = y,
                        .firings = firings,
                        .kernel = kernel,
                        .K = K,
                        .P = P,
                        .n_workers = n_workers,
                        .local = tagger->kind != FW_CRF_TAGGER,
                        .l2 = l2,
                        .rows = fw_new_rows(ctx, firings->n_rows, P),
                        .transitions = fw_alloc(ctx, K, K * sizeof(double)),
                        .loss = FW_NEW(ctx, double, S),
                        .worker = FW_NEW(ctx, worker, n_workers)};
    d.gradient =
        (quantity){false, rounder_for(ctx, &d, x, 1), firings->rows.value, firings->single_value};
    d.curvature =
        (quantity){true, rounder_for(ctx, &d, x, 2),
                   squares_of(ctx, firings->rows.value, firings->rows.start[corpus->n_tokens]),
                   squares_of(ctx, firings->single_value, firings->first_single[S])};
    for (size_t k = 0; k < n_workers && !fw_failed(ctx); k++)
        d.worker[k] = (worker){fw_fast_create(ctx, kernel, K, corpus->longest,
                                              x->n_edge ? FW_EDGES_BY_POSITION : FW_SHARED_EDGES),
                               fw_new_rows(ctx, corpus->longest, P),
                               FW_NEW(ctx, double, fw_features_count(d.f)),
                               fw_new_rows(ctx, firings->n_rows, P)};
    return fw_failed(ctx) ? NULL : fw_clone(ctx, &d, 1, sizeof d);
}
