/* The trials: which models are drawn, how many, and what counts as never defined. */
#include "base/message.h"
#include "base/text.h"
#include "verify/case_private.h"

#include <math.h>
#include <string.h>

enum {
    USUAL_OUTCOMES = 600, /* a drawn model is made smaller until it has no more than this */
    USUAL_STEPS = 6000,   /* or until one case takes no more than this */
    EFFORT = 800,         /* steps spent on the cases of one model */
    MOST_WORK = 60000000, /* steps of a whole claim, unless the trials were asked for */
    MOST_EXHAUSTIVE = 200000000,
    FEWEST_TRIALS = 10,
    PATIENCE = 200, /* models in a row on which a claim may be undefined */
};

/* Whether the claim's models may differ in this size. */
static bool size_varies(const fw_cast *cast, size_t size)
{
    const fw_subject *s = cast->subject;
    const bool shared = s->kind == FW_ANY_CHAIN || s->kind == FW_ANY_HMM; /* by all positions */
    if (s->fixed.size[size] || ((s->particular || s->n_tables) && !(size == FW_LENGTH && shared)))
        return false;
    if (size >= FW_N_STATES)
        return s->kind <= FW_ANY_NETWORK &&
               size - FW_N_STATES < cast->named->count + cast->sequences->count;
    return fw_has_size(s->kind, size) && (size != FW_LENGTH || cast->sequences->count);
}

fw_sizes fw_least_shape(const fw_cast *cast)
{
    const fw_subject *s = cast->subject;
    fw_sizes shape = s->fixed;
    for (size_t k = 0; k < FW_N_SIZES; k++) {
        const bool counts_features = k == FW_N_TRANSITIONS || k == FW_N_FEATURES;
        const size_t usual = k == FW_LENGTH    ? (size_varies(cast, k) ? 1 : 2)
                             : counts_features ? 1
                                               : 2;
        if (!shape.size[k] && !(counts_features && (s->particular || !fw_has_size(s->kind, k))))
            shape.size[k] =
                size_varies(cast, k) && cast->least.size[k] > usual ? cast->least.size[k] : usual;
    }
    return shape;
}

typedef struct {
    fw_context *ctx;
    const fw_cast *cast;
    fw_case *c;
    gsl_rng *rng;
    fw_sizes least, middle; /* `middle` is long enough to test a chain, and is always affordable */
    double most_outcomes, most_steps;
    fw_case_tally tally;
} checker;

static fw_sizes draw_shape(const checker *k)
{
    static const size_t longer[] = {0, 1, 1, 2, 2, 2, 3, 3, 4}, more[] = {0, 0, 0, 0, 1, 1, 1, 2};
    fw_sizes shape = k->least;
    const size_t n_sizes = FW_N_STATES + k->cast->named->count + k->cast->sequences->count;
    for (size_t j = 0; j < n_sizes && j < FW_N_SIZES; j++)
        if (size_varies(k->cast, j))
            shape.size[j] += j ? more[gsl_rng_uniform_int(k->rng, FW_COUNT(more))]
                               : longer[gsl_rng_uniform_int(k->rng, FW_COUNT(longer))];
    if (size_varies(k->cast, FW_LENGTH) && k->cast->reach > 1 && gsl_rng_uniform(k->rng) < 0.7)
        shape.size[FW_LENGTH] += k->cast->reach - 1;
    return shape;
}

/* Takes one off a size that is larger than the middle shape's. False if none is. */
static bool reduce(const checker *k, fw_sizes *shape)
{
    size_t larger[FW_N_SIZES], n = 0;
    for (size_t j = 0; j < FW_N_SIZES; j++)
        if (shape->size[j] > k->middle.size[j] && j != FW_N_TRANSITIONS && j != FW_N_FEATURES)
            larger[n++] = j;
    if (n)
        shape->size[larger[gsl_rng_uniform_int(k->rng, n)]]--;
    return n > 0;
}

static bool set_world(checker *k, const fw_sizes *shape)
{
    if (k->c->world)
        fw_context_free(k->c->world->ctx);
    k->c->world = fw_world_create(k->ctx, k->cast, shape);
    return k->c->world != NULL;
}

static bool draw_world(checker *k)
{
    fw_sizes shape = draw_shape(k);
    do {
        while ((fw_count_outcomes(k->cast, &shape) > k->most_outcomes) && reduce(k, &shape))
            ;
        if (!set_world(k, &shape))
            return false;
    } while (k->c->claim->reading->loops &&
             fw_estimate_steps(k->c, k->tally.step) > k->most_steps && reduce(k, &shape));
    return !fw_failed(k->ctx);
}

static bool is_all_pinned(const checker *k)
{
    bool pinned = !size_varies(k->cast, FW_LENGTH);
    for (size_t j = 0; j < k->c->world->n_tables; j++)
        pinned &= k->c->world->table[j].pinned;
    return pinned;
}

/* Goes through the cases of a middling model again, with an evaluator that says what is wrong. */
static bool explain_undefined(checker *k, const fw_index *stuck)
{
    const fw_expr *side = k->c->claim->side[k->tally.step];
    if (!set_world(k, &k->middle))
        return false;
    fw_draw_tables(k->c->world, k->rng, FW_ROUND);
    if (!fw_world_enumerate(k->c->world))
        return fw_wrong_expr(k->ctx, side,
                             "the model has no distribution: every outcome has weight 0, or the "
                             "weights are beyond the range of a number");
    k->c->ev.lenient = false;
    fw_try_world(k->c, k->rng, MOST_WORK, &k->tally);
    if (fw_error_of(k->ctx)->status == FW_EINPUT) {
        const char *cause = fw_error_of(k->ctx)->message;
        const char *whole =
            stuck
                ? fw_format(k->ctx, fw_message(k->ctx, "the claim is defined only for %s = 1: %s"),
                            stuck->name, cause)
                : fw_format(k->ctx, fw_message(k->ctx, "the claim was never defined: %s"), cause);
        if (*whole)
            fw_error_reword(k->ctx, whole);
    }
    fw_wrong_expr(k->ctx, side,
                  "the claim was never defined: no values meet its ranges and conditions");
    return false;
}

/* A claim that is in range only at the first position has not been tested. */
static const fw_index *stuck_index(const checker *k)
{
    const fw_reading *reading = k->c->claim->reading;
    for (size_t j = 0;
         j < reading->n_indices && k->tally.out_of_range && k->middle.size[FW_LENGTH] > 2; j++)
        if (reading->index[j].sort.letter == 'p' && !reading->index[j].range &&
            k->tally.highest[j] <= 1 && size_varies(k->cast, FW_LENGTH))
            return &reading->index[j];
    return NULL;
}

static bool afford(checker *k)
{
    if (!set_world(k, &k->middle))
        return false;
    const double steps = fw_estimate_steps(k->c, k->tally.step);
    /* Twice the middle model's, so that however large that is, a variable may have more states. */
    k->most_outcomes =
        fmin(fmax(USUAL_OUTCOMES, 2 * (double)k->c->world->n_outcomes), (double)FW_MOST_OUTCOMES);
    k->most_steps = fmax(USUAL_STEPS, 8 * steps <= (double)k->c->ev.most_steps ? 2 * steps : steps);
    if (steps <= (double)k->c->ev.most_steps)
        return !fw_failed(k->ctx);
    const fw_expr *side = k->c->claim->side[k->tally.step];
    fw_fail(k->ctx, FW_ELIMIT,
            "the claim is too large to enumerate: one case takes about %.2g steps; the limit is %d",
            steps, (int)k->c->ev.most_steps);
    fw_error_at(k->ctx, side->source, side->at);
    return false;
}

static void note_sizes(fw_verdict *v, const fw_world *w)
{
    if (w->cast->sequences->count && w->n > v->longest)
        v->longest = w->n;
    for (size_t j = 0; j < w->n_variables; j++)
        v->most_states = w->n_states[j] > v->most_states ? w->n_states[j] : v->most_states;
}

/* Draws the numbers of the case's world, and tries the claim there. */
static fw_case_outcome try_tables(checker *k, fw_flavour flavour, const fw_verdict *v)
{
    fw_world *w = k->c->world;
    fw_draw_tables(w, k->rng, flavour);
    k->tally.plain = v->one_model || flavour == FW_ROUND || flavour == FW_FLAT;
    k->tally.work += w->n_outcomes * (w->n_variables + 8) / 16;
    if (!fw_world_enumerate(w))
        return FW_LEFT_OUT;
    return v->one_model
               ? fw_try_world(k->c, NULL, MOST_EXHAUSTIVE / (double)v->sharing, &k->tally).outcome
               : fw_try_world(k->c, k->rng, EFFORT, &k->tally).outcome;
}

static bool check_step(checker *k, size_t trials, fw_verdict *v)
{
    static const fw_flavour flavours[] = {FW_TYPICAL, FW_ROUND, FW_TYPICAL, FW_EXTREME,
                                          FW_TYPICAL, FW_ROUND, FW_FLAT};
    const size_t wanted = trials ? trials : FW_USUAL_TRIALS;
    if (!afford(k))
        return false;
    v->one_model = is_all_pinned(k);
    v->holds = true;
    size_t done = 0;
    for (size_t drawn = 0, idle = 0;
         v->holds && done < wanted && idle < PATIENCE && !(v->one_model && drawn); drawn++) {
        const double work = (double)k->tally.work * (double)(k->c->claim->n_steps * v->sharing);
        if (!trials && work > (done + idle < FEWEST_TRIALS ? MOST_EXHAUSTIVE : MOST_WORK)) {
            v->cut_short = true;
            break;
        }
        if (!v->one_model && !draw_world(k))
            return false;
        const fw_case_outcome outcome = try_tables(k, flavours[drawn % FW_COUNT(flavours)], v);
        if (outcome == FW_BROKEN)
            return false;
        v->holds = outcome != FW_REFUTED;
        idle = outcome == FW_LEFT_OUT ? idle + 1 : 0;
        done += !idle;
        if (!idle)
            note_sizes(v, k->c->world);
    }
    if (v->holds && (!done || stuck_index(k)))
        return explain_undefined(k, done ? stuck_index(k) : NULL);
    if (k->tally.step == 0 || done < v->trials || !v->holds) {
        v->trials = done;
        v->cases = k->tally.cases;
    }
    v->out_of_range += k->tally.out_of_range;
    v->undefined += k->tally.undefined;
    v->max_error = fmax(v->max_error, k->tally.max_error);
    return true;
}

bool fw_check_claim(fw_context *ctx, const fw_claim *claim, size_t trials, size_t sharing,
                    fw_verdict *verdict)
{
    fw_cast *cast = &claim->reading->cast;
    checker k = {.ctx = ctx,
                 .cast = cast,
                 .c = fw_case_create(ctx, claim),
                 .rng = fw_random(ctx, 0),
                 .least = fw_least_shape(cast)};
    k.middle = k.least;
    if (size_varies(cast, FW_LENGTH))
        k.middle.size[FW_LENGTH] =
            (size_t)fmax((double)k.least.size[FW_LENGTH], fmax(3, (double)cast->reach + 2));
    *verdict = (fw_verdict){.holds = true, .sharing = sharing, .example = k.c};
    cast->pinned = NULL;
    if (!k.c || !k.rng || !fw_pin_tables(ctx, cast, &k.least))
        return false;
    k.c->ev.most_steps /= sharing * ((claim->n_steps + 3) / 4);
    for (size_t step = 0; verdict->holds && step < claim->n_steps; step++) {
        k.tally = (fw_case_tally){.step = verdict->step = step};
        if (!check_step(&k, trials, verdict))
            return false;
    }
    return true;
}
