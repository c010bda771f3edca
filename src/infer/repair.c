/* Local search for a possible assignment, after WalkSAT: take a factor that is 0, and change the
 * one of its variables that does the least harm or, now and then, any of them. It can prove
 * nothing, but it is quick on many networks where going back over guesses is hopeless. */
#include "infer/infer_private.h"

#define MOST_WORK 3e7 /* entries looked at */
#define NOISE 0.4     /* the share of harmful changes that are made at random */

typedef struct {
    const fw_factor_graph *g;
    const fw_incidence *edges;
    const bool *allowed;
    gsl_rng *rng;
    size_t *x, *entry; /* the assignment, and where it is in each table */
    fw_list zeros;     /* the factors that are 0 there */
    size_t *place;     /* by factor: where it is in that list, or FW_NONE */
    double work;
} walker;

typedef struct {
    size_t variable, state;
} change;

static void move_entry(walker *w, size_t a, size_t entry)
{
    const bool zero = fw_is_zero(w->g->factor[a], entry);
    w->entry[a] = entry;
    if (zero && w->place[a] == FW_NONE) {
        w->place[a] = w->zeros.count;
        w->zeros.item[w->zeros.count++] = a;
    } else if (!zero && w->place[a] != FW_NONE) {
        const size_t last = w->zeros.item[--w->zeros.count];
        w->zeros.item[w->place[a]] = last;
        w->place[last] = w->place[a];
        w->place[a] = FW_NONE;
    }
}

static size_t entry_after(const walker *w, fw_edge e, change c)
{
    return w->entry[e.factor] + (c.state - w->x[c.variable]) * e.stride;
}

/* The factors that the change would make 0, and the factor a if it would stay so. */
static size_t harm(walker *w, change c, size_t a)
{
    size_t count = 0;
    for (size_t k = w->edges->first[c.variable]; k < w->edges->first[c.variable + 1]; k++) {
        const fw_edge e = w->edges->edge[k];
        count += (e.factor == a || w->place[e.factor] == FW_NONE) &&
                 fw_is_zero(w->g->factor[e.factor], entry_after(w, e, c));
        w->work++;
    }
    return count;
}

/* A change to a variable of factor a. Its variable is FW_NONE if none is allowed. */
static change choose(walker *w, size_t a)
{
    const fw_factor *f = w->g->factor[a];
    change best = {FW_NONE, 0}, any = best;
    size_t least = SIZE_MAX, n_best = 0, n_any = 0;
    for (size_t k = 0; k < f->n; k++)
        for (change c = {f->variable[k], 0}; c.state < f->n_states[k]; c.state++) {
            w->work++;
            if (c.state == w->x[c.variable] || !w->allowed[w->edges->slot[c.variable] + c.state])
                continue;
            const size_t cost = harm(w, c, a);
            n_best = cost < least ? 0 : n_best;
            least = cost < least ? cost : least;
            if (cost == least && gsl_rng_uniform_int(w->rng, ++n_best) == 0)
                best = c;
            if (gsl_rng_uniform_int(w->rng, ++n_any) == 0)
                any = c;
        }
    return least > 0 && gsl_rng_uniform(w->rng) < NOISE ? any : best;
}

static bool walk(walker *w)
{
    for (size_t a = 0; a < w->g->n_factors; a++) {
        w->place[a] = FW_NONE;
        move_entry(w, a, fw_factor_index(w->g->factor[a], w->x));
    }
    while (w->zeros.count > 0 && w->work < MOST_WORK) {
        const change c = choose(w, w->zeros.item[gsl_rng_uniform_int(w->rng, w->zeros.count)]);
        if (c.variable == FW_NONE)
            return false;
        for (size_t k = w->edges->first[c.variable]; k < w->edges->first[c.variable + 1]; k++)
            move_entry(w, w->edges->edge[k].factor, entry_after(w, w->edges->edge[k], c));
        w->x[c.variable] = c.state;
    }
    return w->zeros.count == 0;
}

bool fw_repair(fw_context *ctx, const fw_factor_graph *g, const fw_incidence *edges,
               const bool *allowed, gsl_rng *rng, size_t *assignment)
{
    fw_context *scratch = fw_context_child(ctx);
    if (!scratch)
        return false;
    walker w = {.g = g,
                .edges = edges,
                .allowed = allowed,
                .rng = rng ? rng : fw_random(scratch, 0),
                .x = fw_clone(scratch, assignment, g->n_variables, sizeof *assignment),
                .entry = FW_NEW(scratch, size_t, g->n_factors),
                .zeros.item = FW_NEW(scratch, size_t, g->n_factors),
                .place = FW_NEW(scratch, size_t, g->n_factors)};
    const bool found = w.rng && w.x && w.entry && w.zeros.item && w.place && walk(&w);
    for (size_t v = 0; found && v < g->n_variables; v++)
        assignment[v] = w.x[v];
    fw_context_free(scratch);
    return found;
}
