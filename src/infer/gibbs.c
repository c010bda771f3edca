/* Gibbs sampling. A sweep redraws each variable in turn, given all the others:
 *
 *     P(x_v | the rest) ∝ Π_{a ∋ v} ψ_a(x_a)
 *
 * An estimate is the share of sweeps that end in a state. Several chains start from random places,
 * so that they can be compared, and each drops its first sweeps. */
#include "base/parallel.h"
#include "infer/infer_private.h"

#include <math.h>
#include <string.h>

enum { CHAINS = 4, BATCHES = 8, FEWEST_SWEEPS = 25 /* both of each chain */ };

typedef struct {
    gsl_rng *rng;
    size_t *x, *entry; /* the assignment, and where it is in each table */
    double *p;         /* (most_states) */
    uint32_t *count;   /* (BATCHES, n_slots); the joint's entries follow the states' slots */
    size_t size[BATCHES];
    size_t length, done; /* sweeps to count, and counted */
    size_t *best;
    double best_score;
} chain;

typedef struct {
    fw_job *job;
    const fw_incidence *edges;
    double **log_table;
    const bool *allowed;
    size_t n_slots;
    chain *chain[CHAINS];
} sampler;

static void redraw(const sampler *m, chain *c, size_t v)
{
    const size_t K = m->job->g->n_states[v], old = c->x[v];
    const fw_edge *first = m->edges->edge + m->edges->first[v];
    const fw_edge *end = m->edges->edge + m->edges->first[v + 1];
    double *p = c->p, high = -INFINITY, sum = 0;
    for (size_t s = 0; s < K; s++) {
        double score = 0;
        for (const fw_edge *e = first; e < end; e++)
            score += m->log_table[e->factor][c->entry[e->factor] + (s - old) * e->stride];
        p[s] = score;
        high = score > high ? score : high;
    }
    for (size_t s = 0; s < K; s++) { /* running totals */
        sum += p[s] == high ? 1 : p[s] == -INFINITY ? 0 : exp(p[s] - high);
        p[s] = sum;
    }
    const double u = gsl_rng_uniform(c->rng) * sum;
    size_t drawn = 0;
    for (size_t s = 0; s + 1 < K; s++)
        drawn += p[s] <= u;
    c->x[v] = drawn;
    for (const fw_edge *e = first; e < end; e++)
        c->entry[e->factor] += (drawn - old) * e->stride;
}

static void sweep(const sampler *m, chain *c)
{
    const fw_factor_graph *g = m->job->g;
    for (size_t v = 0; v < g->n_variables; v++)
        if (g->n_states[v] > 1)
            redraw(m, c, v);
    if (m->job->query.goal != FW_ASK_MAP)
        return;
    double score = 0;
    for (size_t a = 0; a < g->n_factors; a++)
        score += m->log_table[a][c->entry[a]];
    if (score > c->best_score) {
        c->best_score = score;
        memcpy(c->best, c->x, g->n_variables * sizeof *c->x);
    }
}

static void advance(const sampler *m, chain *c, size_t until)
{
    const size_t n = m->job->g->n_variables, *slot = m->edges->slot;
    const fw_factor *joint = m->job->out->joint;
    for (size_t t = 0; c->done == 0 && t < 10 + c->length / 10; t++) /* the burn-in */
        sweep(m, c);
    for (; c->done < until && c->done < c->length; c->done++) {
        const size_t batch = (size_t)((uint64_t)c->done * BATCHES / c->length);
        uint32_t *count = c->count + batch * m->n_slots;
        sweep(m, c);
        c->size[batch]++;
        for (size_t v = 0; v < n; v++)
            count[slot[v] + c->x[v]]++;
        if (joint)
            count[slot[n] + fw_factor_index(joint, c->x)]++;
    }
}

/* The share of sweeps in a slot, and its standard error: from the spread of the batches' shares,
 * or of the chains' if that is larger. Returns R-hat, which compares the variance of all sweeps
 * with that within a chain. */
static double estimate(const sampler *m, size_t slot, double *share, double *error)
{
    double in_chain[CHAINS] = {0}, hits = 0, total = 0;
    for (size_t k = 0; k < CHAINS; k++) {
        for (size_t b = 0; b < BATCHES; b++)
            in_chain[k] += m->chain[k]->count[b * m->n_slots + slot];
        hits += in_chain[k];
        total += (double)m->chain[k]->done;
    }
    const double p = *share = hits / total;
    double batches = 0, between = 0, within = 0;
    for (size_t k = 0; k < CHAINS; k++) {
        const chain *c = m->chain[k];
        const double q = in_chain[k] / (double)c->done;
        between += (q - p) * (q - p) / (CHAINS - 1);
        within += q * (1 - q) / CHAINS;
        for (size_t b = 0; b < BATCHES; b++) {
            const double excess = c->count[b * m->n_slots + slot] - p * (double)c->size[b];
            batches += excess * excess / (total * total);
        }
    }
    *error = sqrt(fmax(batches * CHAINS * BATCHES / (CHAINS * BATCHES - 1), between / CHAINS));
    return between > 0 ? sqrt(1 + between / within) : 1;
}

static void estimate_all(const sampler *m)
{
    const fw_factor_graph *g = m->job->g;
    fw_inference *out = m->job->out;
    const size_t *slot = m->edges->slot;
    double worst = 1;
    out->unvisited = 0;
    for (size_t v = 0; v < g->n_variables; v++)
        for (size_t s = 0; s < g->n_states[v]; s++) {
            worst = fmax(
                worst, estimate(m, slot[v] + s, &out->marginal[v][s], &out->standard_error[v][s]));
            out->unvisited += m->allowed[slot[v] + s] && out->marginal[v][s] == 0;
        }
    for (size_t i = 0; out->joint && i < out->joint->size; i++)
        estimate(m, slot[g->n_variables] + i, &out->joint->value[i], &out->joint_error[i]);
    out->disagreement = worst;
    /* Zeros can wall all the chains into one region, where they agree and are wrong. */
    out->converged = worst < FW_MOST_DISAGREEMENT && !(out->has_zeros && out->unvisited > 0) &&
                     m->chain[0]->done >= FEWEST_SWEEPS;
}

static chain *start_chain(const sampler *m, fw_support *support, size_t k)
{
    enum { APART = 16 }; /* so that threads do not write to one cache line */
    fw_context *ctx = m->job->scratch;
    const fw_factor_graph *g = m->job->g;
    chain *c = FW_NEW(ctx, chain, 1);
    if (!c)
        return NULL;
    *c = (chain){.rng = fw_random(ctx, k),
                 .x = FW_NEW(ctx, size_t, g->n_variables),
                 .entry = FW_NEW(ctx, size_t, g->n_factors),
                 .p = FW_NEW(ctx, double, m->edges->most_states),
                 .count = fw_alloc(ctx, m->n_slots, BATCHES * sizeof(uint32_t)),
                 .length = (m->job->query.samples + CHAINS - 1) / CHAINS,
                 .best = FW_NEW(ctx, size_t, g->n_variables + APART),
                 .best_score = -INFINITY};
    if (!c->rng || !c->x || !c->entry || !c->p || !c->count || !c->best ||
        !fw_find_possible(support, c->rng, c->x))
        return NULL;
    for (size_t a = 0; a < g->n_factors; a++)
        c->entry[a] = fw_factor_index(g->factor[a], c->x);
    return c;
}

static bool run_chains(const sampler *m)
{
    fw_job *job = m->job;
    for (size_t done = 0; done < m->chain[0]->length;) {
        const size_t until = fw_next_stop(job, done, m->chain[0]->length);
        FW_OMP(parallel for num_threads((int)fw_threads_for(job->ctx, until - done > 8 ? CHAINS : 1)))
        for (size_t k = 0; k < CHAINS; k++)
            advance(m, m->chain[k], until);
        done = until;
        estimate_all(m);
        job->out->iterations = done * CHAINS;
        if (!fw_take_snapshot(job, done * CHAINS))
            return false;
    }
    const chain *best = m->chain[0];
    for (size_t k = 1; k < CHAINS; k++)
        best = m->chain[k]->best_score > best->best_score ? m->chain[k] : best;
    job->out->log_best = best->best_score;
    return job->query.goal != FW_ASK_MAP || fw_add_best(job, best->best);
}

bool fw_by_gibbs(fw_job *job)
{
    fw_inference *out = job->out;
    if (job->query.goal == FW_ASK_LOG_Z)
        return fw_fail(job->ctx, FW_EINPUT, "Gibbs sampling gives no estimate of Z") ||
               fw_hint(job->ctx, "--method loopy estimates it, and --method mean-field bounds it");
    sampler m = {.job = job,
                 .edges = fw_incidence_of(job->scratch, job->g),
                 .log_table = fw_log_tables(job->scratch, job->g)};
    fw_support *support = m.edges ? fw_support_of(job->scratch, job->g, m.edges) : NULL;
    if (!support || !m.log_table || !fw_make_room_for_errors(job))
        return false;
    m.n_slots = m.edges->slot[job->g->n_variables] + (out->joint ? out->joint->size : 0);
    m.allowed = support->allowed;
    out->has_zeros = support->has_zeros;
    for (size_t k = 0; k < CHAINS; k++) {
        m.chain[k] = start_chain(&m, support, k);
        if (!m.chain[k])
            return false;
    }
    if (!support->impossible)
        return run_chains(&m);
    out->log_z = -INFINITY;
    return true;
}
