/* Making a counterexample small enough to check by hand: first its sizes, then its numbers. */
#include "verify/case_private.h"

#include <math.h>
#include <string.h>

enum { ROUND_DRAWS = 60, OTHER_DRAWS = 30, EFFORT = 4000, MOST_WORK = 20000000 };
static const double clear_error = 0.01; /* one that shows in the first digits */

typedef struct {
    fw_context *ctx;
    fw_case *best, *trial;
    gsl_rng *rng;
    fw_case_tally tally;
    double error; /* of the best case */
    size_t most_work;
} shrinker;

static bool tired(const shrinker *s)
{
    return s->tally.work > s->most_work || fw_failed(s->ctx);
}

static bool enumerate(shrinker *s, fw_world *w)
{
    s->tally.work += w->n_outcomes * (w->n_variables + 8) / 16 + 10;
    return fw_world_enumerate(w);
}

/* Looks for a refuting model of this shape and flavour; if there is one, it becomes the best. */
static bool search(shrinker *s, const fw_sizes *shape, fw_flavour flavour, size_t draws)
{
    fw_world *w = s->trial->world = fw_world_create(s->ctx, s->best->world->cast, shape);
    s->tally.plain = flavour == FW_ROUND;
    for (size_t k = 0; w && k < draws && !tired(s); k++) {
        fw_draw_tables(w, s->rng, flavour);
        const fw_finding f = enumerate(s, w) ? fw_try_world(s->trial, s->rng, EFFORT, &s->tally)
                                             : (fw_finding){.outcome = FW_LEFT_OUT};
        if (f.outcome == FW_BROKEN && fw_error_of(s->ctx)->status == FW_EINPUT) {
            fw_error_clear(s->ctx); /* the claim makes no sense at this size */
            break;
        }
        if (f.outcome != FW_REFUTED || (k < draws / 2 && f.error < fmin(clear_error, s->error / 2)))
            continue;
        fw_case *old = s->best;
        fw_context_free(old->world->ctx);
        s->best = s->trial;
        s->trial = old;
        s->error = f.error;
        return true;
    }
    if (w)
        fw_context_free(w->ctx);
    return false;
}

static void shrink_sizes(shrinker *s)
{
    const fw_sizes least = fw_least_shape(s->best->world->cast);
    bool round = search(s, &least, FW_ROUND, ROUND_DRAWS);
    for (bool smaller = !round; smaller && !tired(s);) {
        smaller = false;
        for (size_t k = FW_N_SIZES; k-- > 0;) {
            fw_sizes shape = s->best->world->shape;
            if (shape.size[k]-- <= least.size[k])
                continue;
            const bool found = search(s, &shape, FW_ROUND, ROUND_DRAWS);
            if (found || search(s, &shape, FW_TYPICAL, OTHER_DRAWS)) {
                smaller = true;
                round = found;
            }
        }
    }
    const fw_sizes shape = s->best->world->shape;
    if (!round)
        search(s, &shape, FW_ROUND, 4 * (size_t)ROUND_DRAWS);
}

/* Keeps the n new numbers at x if the case still refutes the claim, and no less clearly. */
static bool accept(shrinker *s, double *x, double *simpler, size_t n)
{
    if (tired(s) || memcmp(x, simpler, n * sizeof *x) == 0)
        return !tired(s);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t j = 0; j < n; j++) {
            const double old = x[j];
            x[j] = simpler[j];
            simpler[j] = old;
        }
        const fw_case before = *s->best;
        if (pass || !enumerate(s, s->best->world))
            continue;
        const fw_finding f = fw_try_again(s->best, s->tally.step, true);
        s->tally.work += s->best->ev.steps;
        if (f.outcome == FW_REFUTED && f.error >= fmin(clear_error, s->error / 2))
            return true;
        if (fw_error_of(s->ctx)->status == FW_EINPUT)
            fw_error_clear(s->ctx);
        s->best->n_choices = before.n_choices;
        memcpy(s->best->choice, before.choice, sizeof before.choice);
    }
    return false;
}

/* Rounds a row. In a distribution the largest entry takes up the difference. */
static bool round_row(const fw_parameter *t, const double *row, double scale, bool zeros,
                      double *out)
{
    const bool positive = t->content <= FW_POSITIVE && !zeros;
    double sum = 0;
    size_t largest = 0;
    for (size_t j = 0; j < t->n_columns; j++) {
        sum += out[j] = positive ? fmax(1, round(row[j] * scale)) : round(row[j] * scale);
        largest = row[j] > row[largest] ? j : largest;
    }
    if (t->content == FW_ROWS_SUM_TO_ONE)
        out[largest] += scale - sum;
    for (size_t j = 0; j < t->n_columns; j++)
        out[j] = out[j] / scale + 0.0;
    return t->content != FW_ROWS_SUM_TO_ONE || out[largest] > 0;
}

static void simplify_row(shrinker *s, const fw_parameter *t, double *row, double *scratch)
{
    const size_t n = t->n_columns;
    for (size_t j = 0; j < n; j++)
        scratch[j] = fw_neutral_entry(t);
    const bool decimal = fmod(1e4 * scratch[0], 1) == 0;
    if (decimal && accept(s, row, scratch, n))
        return;
    for (int digits = 0; digits <= 6; digits++)
        if (round_row(t, row, pow(10, digits), s->best->world->cast->subject->zeros, scratch) &&
            accept(s, row, scratch, n))
            break;
    for (size_t j = 0; j < n && t->content != FW_ROWS_SUM_TO_ONE; j++)
        if (!accept(s, &row[j], &(double){fw_neutral_entry(t)}, 1))
            accept(s, &row[j], &(double){t->content == FW_POSITIVE ? 2 : 1}, 1);
}

bool fw_shrink(fw_context *ctx, fw_verdict *verdict)
{
    shrinker s = {ctx,
                  verdict->example,
                  fw_case_create(ctx, verdict->example->claim),
                  fw_random(ctx, 1),
                  {.step = verdict->step},
                  0,
                  MOST_WORK / verdict->sharing};
    if (!s.trial || !s.rng)
        return false;
    s.trial->ev.most_steps = s.best->ev.most_steps;
    s.error = fw_try_again(s.best, verdict->step, true).error;
    if (!verdict->one_model)
        shrink_sizes(&s);
    fw_world *w = s.best->world;
    for (const fw_parameter *t = w->table; t < w->table + w->n_tables; t++) {
        double *scratch = FW_NEW(ctx, double, t->n_columns);
        for (size_t i = 0; scratch && !t->pinned && i < t->n_rows && !tired(&s); i++)
            simplify_row(&s, t, &t->x[i * t->n_columns], scratch);
        fw_free(scratch);
    }
    fw_world_enumerate(w);
    verdict->example = s.best;
    return !fw_failed(ctx);
}
