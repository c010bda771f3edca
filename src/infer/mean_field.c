/* Mean field: the product q = Π q_v that is nearest to P, improved one variable at a time.
 *
 *     q_v(s) ∝ exp Σ_{a ∋ v} E_q[log ψ_a | x_v = s]
 *
 * Each step raises the bound log Z >= Σ_a E_q[log ψ_a] + Σ_v H(q_v), up to a local maximum. */
#include "base/logspace.h"
#include "infer/infer_private.h"

typedef struct {
    const fw_factor *f;
    const double *log_table;
    double *const *q;
    size_t variable, state; /* held fixed; the variable may be FW_NONE */
} expectation;

/* E_q[log ψ] over the variables from the k-th on, where 0 log 0 is 0. */
static double expect(const expectation *e, size_t k, size_t i)
{
    if (k == e->f->n)
        return e->log_table[i];
    const size_t K = e->f->n_states[k], v = e->f->variable[k];
    if (v == e->variable)
        return expect(e, k + 1, i * K + e->state);
    const double *q = e->q[v];
    double sum = 0;
    for (size_t s = 0; s < K; s++)
        if (q[s] > 0)
            sum +=
                q[s] * (k + 1 == e->f->n ? e->log_table[i * K + s] : expect(e, k + 1, i * K + s));
    return sum;
}

/* Returns the largest change in q_v. */
static double update(const fw_job *job, const fw_incidence *edges, double **log_table, size_t v,
                     double *p)
{
    const size_t K = job->g->n_states[v];
    double **q = job->out->marginal, change = 0;
    for (size_t s = 0; s < K; s++) {
        p[s] = 0;
        for (size_t e = edges->first[v]; e < edges->first[v + 1]; e++) {
            const size_t a = edges->edge[e].factor;
            p[s] += expect(&(expectation){job->g->factor[a], log_table[a], q, v, s}, 0, 0);
        }
    }
    fw_softmax(p, K, p);
    for (size_t s = 0; s < K; s++) {
        change = fmax(change, fabs(p[s] - q[v][s]));
        q[v][s] = p[s];
    }
    return change;
}

static double lower_bound(const fw_factor_graph *g, double **log_table, double **q)
{
    double bound = 0;
    for (size_t a = 0; a < g->n_factors; a++)
        bound += expect(&(expectation){g->factor[a], log_table[a], q, FW_NONE, 0}, 0, 0);
    for (size_t v = 0; v < g->n_variables; v++)
        for (size_t s = 0; s < g->n_states[v]; s++)
            bound -= q[v][s] > 0 ? q[v][s] * log(q[v][s]) : 0;
    return bound;
}

/* q starts uniform. That would give weight to any zero, and the bound would be -∞; so if there are
 * zeros, q starts as one possible assignment. */
static bool start(const fw_job *job, fw_support *support)
{
    const fw_factor_graph *g = job->g;
    size_t *x = FW_NEW(job->scratch, size_t, g->n_variables);
    if (!x || !fw_find_possible(support, NULL, x))
        return false;
    for (size_t v = 0; v < g->n_variables; v++)
        for (size_t s = 0; s < g->n_states[v]; s++)
            job->out->marginal[v][s] = support->has_zeros ? s == x[v] : 1 / (double)g->n_states[v];
    return true;
}

static void fill_joint(fw_factor *joint, double **q)
{
    for (size_t i = 0; i < joint->size; i++) {
        joint->value[i] = 1;
        for (size_t k = joint->n, rest = i; k-- > 0; rest /= joint->n_states[k])
            joint->value[i] *= q[joint->variable[k]][rest % joint->n_states[k]];
    }
}

bool fw_by_mean_field(fw_job *job)
{
    const fw_factor_graph *g = job->g;
    fw_inference *out = job->out;
    if (job->query.goal == FW_ASK_MAP)
        return fw_refuse_best(job);
    const fw_incidence *edges = fw_incidence_of(job->scratch, g);
    fw_support *support = edges ? fw_support_of(job->scratch, g, edges) : NULL;
    double **log_table = fw_log_tables(job->scratch, g);
    double *p = support ? FW_NEW(job->scratch, double, edges->most_states) : NULL;
    if (!p || !log_table || !start(job, support))
        return false;
    out->has_zeros = support->has_zeros;
    out->log_z = -INFINITY;
    if (support->impossible)
        return true;
    while (!out->converged && out->iterations < job->query.iterations) {
        out->change = 0;
        for (size_t v = 0; v < g->n_variables; v++)
            out->change = fmax(out->change, update(job, edges, log_table, v, p));
        out->converged = out->change <= job->query.tolerance;
        if (job->query.keep)
            out->log_z = lower_bound(g, log_table, out->marginal);
        if (!fw_take_snapshot(job, ++out->iterations))
            return false;
    }
    out->log_z = lower_bound(g, log_table, out->marginal);
    if (out->joint)
        fill_joint(out->joint, out->marginal);
    return true;
}
