/* One case of a claim: choosing its indices, evaluating both sides, and judging them. */
#include "verify/case_private.h"

#include <math.h>
#include <string.h>

fw_case *fw_case_create(fw_context *ctx, const fw_claim *claim)
{
    fw_case *c = FW_NEW(ctx, fw_case, 1);
    if (!c)
        return NULL;
    c->ctx = ctx;
    c->claim = claim;
    c->ev = (fw_evaluator){
        .scope = &c->scope, .most_steps = FW_MOST_CASE_STEPS, .lenient = true, .model = c};
    c->scope = (fw_scope){claim->setting.parameters, claim->reading->n_indices, c->index_name,
                          c->index_value, NULL};
    for (size_t k = 0; k < claim->reading->n_indices; k++)
        c->index_name[k] = claim->reading->index[k].name;
    return c;
}

static bool choose_index(fw_case *c, const fw_index *index, fw_value *value)
{
    const fw_expr *range = index->range;
    long low, high;
    if (!range) {
        const size_t count = fw_count_values(c->world, index->sort);
        if (count)
            *value = fw_number_value(fw_index_value(c->world, index->sort, fw_choose(c, count)));
        return count > 0;
    }
    if (range->op != FW_RANGE) {
        if (!fw_eval(&c->ev, range, value) || (value->kind == FW_LIST && !value->count))
            return false;
        *value = value->count ? value->item[fw_choose(c, value->count)] : *value;
        return true;
    }
    if (!fw_eval_integer(&c->ev, range->arg[0], &low) ||
        !fw_eval_integer(&c->ev, range->arg[1], &high) || low > high)
        return false;
    *value = fw_number_value((double)low + (double)fw_choose(c, (size_t)(high - low + 1)));
    return true;
}

bool fw_begin_case(fw_case *c)
{
    const fw_reading *reading = c->claim->reading;
    fw_context_free(c->ev.ctx);
    c->ev.ctx = fw_context_child(c->ctx);
    c->ev.steps = c->n_choices = 0;
    c->ev.undefined = c->ev.absorbed = c->out_of_range = false;
    memset(c->state, 0xff, sizeof c->state);
    memcpy(c->state[FW_VALUE_COPY], c->world->observed, c->world->n_variables * sizeof(int));
    bool done = c->ev.ctx != NULL;
    for (size_t k = 0; done && k < reading->n_indices; k++)
        done = choose_index(c, &reading->index[k], &c->index_value[k]);
    return done;
}

/* Tries the case that the replayed choices, and then new ones, make. */
static fw_finding try_case(fw_case *c, size_t step, bool plain)
{
    const fw_reading *reading = c->claim->reading;
    const fw_expr *left = reading->left[step], *right = reading->right[step];
    fw_finding f = {.outcome = FW_HELD};
    double meant = 1;
    if (!fw_begin_case(c) ||
        (reading->condition && !fw_eval_number(&c->ev, reading->condition, &meant)) || meant == 0)
        f.outcome = c->ev.undefined ? FW_LEFT_OUT : FW_NOT_MEANT;
    else if (!fw_eval(&c->ev, left, &f.left) || !fw_eval(&c->ev, right, &f.right))
        f.outcome = FW_LEFT_OUT;
    else
        fw_judge(c, step, plain, &f);
    if (fw_failed(c->ctx))
        f.outcome = FW_BROKEN;
    return f;
}

fw_finding fw_try_again(fw_case *c, size_t step, bool plain)
{
    c->rng = NULL;
    c->n_replayed = c->n_choices;
    return try_case(c, step, plain);
}

/* Steps to the next case in dictionary order. False after the last. */
static bool advance(fw_case *c)
{
    for (c->n_replayed = c->n_choices; c->n_replayed > 0; c->n_replayed--)
        if (++c->choice[c->n_replayed - 1].taken < c->choice[c->n_replayed - 1].among)
            return true;
    return false;
}

static void count(fw_case_tally *tally, const fw_case *c, const fw_finding *f)
{
    tally->work += c->ev.steps + 10;
    tally->out_of_range += f->outcome == FW_LEFT_OUT && c->out_of_range;
    tally->undefined += f->outcome == FW_LEFT_OUT && !c->out_of_range;
    if (f->outcome > FW_REFUTED)
        return;
    tally->cases++;
    tally->max_error = fmax(tally->max_error, f->error);
    for (size_t k = 0; k < c->scope.count; k++)
        tally->highest[k] = fmax(tally->highest[k], c->index_value[k].number);
}

fw_finding fw_try_world(fw_case *c, gsl_rng *rng, double effort, fw_case_tally *tally)
{
    enum { FEWEST_CASES = 3 };
    const size_t cases_before = tally->cases, work_before = tally->work;
    c->rng = NULL;
    c->n_replayed = 0;
    for (size_t tried = 1;; tried++) {
        fw_finding f = try_case(c, tally->step, tally->plain);
        count(tally, c, &f);
        if (f.outcome == FW_REFUTED || f.outcome == FW_BROKEN)
            return f;
        const double spent = (double)(tally->work - work_before);
        double all = fmax(1, (double)c->ev.steps);
        for (size_t k = 0; k < c->n_choices; k++)
            all *= (double)c->choice[k].among;
        if (!rng && fmax(all, spent) > effort) {
            fw_fail(
                c->ctx, FW_ELIMIT,
                "trying every case of this claim would take about %.2g steps; the limit is %.2g",
                fmax(all, spent), effort);
            f.outcome = FW_BROKEN;
            return f;
        }
        if (!c->rng && (all > effort || spent > 2 * effort) && c->n_choices) {
            c->rng = rng;
            c->n_replayed = 0;
        } else if (c->rng ? spent > (tried > FEWEST_CASES ? effort : 1000 * effort) : !advance(c)) {
            f.outcome = tally->cases > cases_before ? FW_HELD : FW_LEFT_OUT;
            return f;
        }
    }
}
