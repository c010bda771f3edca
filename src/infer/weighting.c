/* Likelihood weighting. Each sample draws the variables that are not observed, parents first, and
 * has the weight w = Π P(observed value | its parents). Then
 *
 *     P(x | evidence) ≈ Σ w [sample has x] / Σ w        P(evidence) ≈ Σ w / N */
#include "infer/infer_private.h"

#include <math.h>

#define LEAST_EFFECTIVE 100 /* samples, for the standard errors to mean much */

typedef struct {
    double w, w2; /* Σ w and Σ w², in units of the largest weight so far */
} tally;

typedef struct {
    fw_job *job;
    const size_t *slot;
    double **log_table;
    fw_list drawn, weighed; /* factors */
    gsl_rng *rng;
    size_t *x;
    size_t n_slots;
    tally *tally; /* (n_slots + 1): each state, each entry of the joint, and all samples */
    double log_unit;
} sampler;

static double draw_sample(const sampler *m)
{
    fw_factor *const *factor = m->job->g->factor;
    for (size_t k = 0; k < m->drawn.count; k++) {
        const size_t v = m->drawn.item[k];
        m->x[v] = 0;
        m->x[v] = fw_draw(m->rng, factor[v]->value + fw_factor_index(factor[v], m->x),
                          m->job->g->n_states[v]);
    }
    double log_w = 0;
    for (size_t k = 0; k < m->weighed.count; k++) {
        const size_t a = m->weighed.item[k];
        log_w += m->log_table[a][fw_factor_index(factor[a], m->x)];
    }
    return log_w;
}

static void add(tally *t, double w)
{
    t->w += w;
    t->w2 += w * w;
}

static void count_sample(sampler *m, double log_w)
{
    const size_t n = m->job->g->n_variables;
    const fw_factor *joint = m->job->out->joint;
    if (log_w > m->log_unit) {
        const double shrink = exp(m->log_unit - log_w);
        for (tally *t = m->tally; t <= m->tally + m->n_slots; t++)
            *t = (tally){t->w * shrink, t->w2 * shrink * shrink};
        m->log_unit = log_w;
    }
    const double w = exp(log_w - m->log_unit);
    for (size_t v = 0; v < n; v++)
        add(&m->tally[m->slot[v] + m->x[v]], w);
    if (joint)
        add(&m->tally[m->slot[n] + fw_factor_index(joint, m->x)], w);
    add(&m->tally[m->n_slots], w);
}

/* The variance of the ratio p is about Σ w² ([sample has x] - p)² / (Σ w)². */
static void estimate(const sampler *m, size_t slot, double *share, double *error)
{
    const tally all = m->tally[m->n_slots], hit = m->tally[slot];
    const double p = *share = hit.w / all.w;
    *error = sqrt(hit.w2 * (1 - p) * (1 - p) + fmax(0, all.w2 - hit.w2) * p * p) / all.w;
}

static void estimate_all(const sampler *m, size_t n_samples)
{
    const fw_factor_graph *g = m->job->g;
    fw_inference *out = m->job->out;
    for (size_t v = 0; v < g->n_variables; v++)
        for (size_t s = 0; s < g->n_states[v]; s++)
            estimate(m, m->slot[v] + s, &out->marginal[v][s], &out->standard_error[v][s]);
    for (size_t i = 0; out->joint && i < out->joint->size; i++)
        estimate(m, m->slot[g->n_variables] + i, &out->joint->value[i], &out->joint_error[i]);
    const tally all = m->tally[m->n_slots];
    out->iterations = n_samples;
    out->effective = all.w * all.w / all.w2;
    out->converged = out->effective >= LEAST_EFFECTIVE;
    out->log_z = m->log_unit + log(all.w / (double)n_samples);
    out->log_z_error = sqrt(fmax(0, 1 / out->effective - 1 / (double)n_samples));
}

static bool sort_factors(sampler *m, fw_context *ctx, const fw_factor_graph *g)
{
    const fw_graph *arrows = fw_graph_of_arrows(ctx, g);
    const size_t *order = arrows ? fw_graph_parents_first(ctx, arrows) : NULL;
    bool ok = order != NULL;
    for (size_t k = 0; ok && k < g->n_factors; k++) { /* likelihoods follow the variables' own */
        const size_t a = k < g->n_variables ? order[k] : k;
        ok = fw_list_push(ctx, a < g->n_variables && g->n_states[a] > 1 ? &m->drawn : &m->weighed,
                          a);
    }
    return ok;
}

/* No sample had any weight: either the evidence is impossible, or it is too rare. */
static bool explain_no_weight(const sampler *m, const fw_incidence *edges)
{
    fw_job *job = m->job;
    fw_support *support = fw_support_of(job->scratch, job->g, edges);
    if (!support || !fw_find_possible(support, NULL, m->x))
        return false;
    job->out->log_z = -INFINITY;
    return support->impossible ||
           fw_fail(job->ctx, FW_ELIMIT,
                   "all %zu samples have weight 0, although the evidence is possible",
                   job->query.samples) ||
           fw_hint(job->ctx, "ask for more with --samples, or try another method");
}

bool fw_by_weighting(fw_job *job)
{
    fw_context *ctx = job->scratch;
    const fw_factor_graph *g = job->g;
    if (!g->directed)
        return fw_fail(ctx, FW_EINPUT,
                       "likelihood weighting needs a Bayesian network, whose rows sum to 1") ||
               fw_hint(ctx, "--method gibbs samples from any network");
    if (job->query.goal == FW_ASK_MAP)
        return fw_refuse_best(job);
    const fw_incidence *edges = fw_incidence_of(ctx, g);
    if (!edges)
        return false;
    const size_t n_slots =
        edges->slot[g->n_variables] + (job->out->joint ? job->out->joint->size : 0);
    sampler m = {.job = job,
                 .slot = edges->slot,
                 .log_table = fw_log_tables(ctx, g),
                 .rng = fw_random(ctx, 0),
                 .x = FW_NEW(ctx, size_t, g->n_variables),
                 .n_slots = n_slots,
                 .tally = FW_NEW(ctx, tally, n_slots + 1),
                 .log_unit = -INFINITY};
    if (!m.log_table || !m.rng || !m.x || !m.tally || !sort_factors(&m, ctx, g) ||
        !fw_make_room_for_errors(job))
        return false;
    for (size_t done = 0; done < job->query.samples;) {
        for (const size_t until = fw_next_stop(job, done, job->query.samples); done < until;
             done++) {
            const double log_w = draw_sample(&m);
            if (log_w > -INFINITY)
                count_sample(&m, log_w);
        }
        if (m.log_unit == -INFINITY)
            continue;
        estimate_all(&m, done);
        if (!fw_take_snapshot(job, done))
            return false;
    }
    return m.log_unit > -INFINITY || explain_no_weight(&m, edges);
}
