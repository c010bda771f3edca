/* In a Bayesian network, Σ_x P(x | parents) = 1. So a variable that is neither asked about nor
 * observed, and has no descendant that is, can be dropped with its table. */
#include "infer/infer_private.h"

/* A UAI file's rows are not normalised, and may miss 1 by enough to matter. */
static bool rows_sum_to_one(const fw_factor *f)
{
    return fabs(fw_factor_worst_row_sum(f) - 1) <= 1e-13;
}

static bool *needed_variables(const fw_job *job)
{
    const fw_factor_graph *g = job->g;
    const fw_evidence *e = job->query.evidence;
    const fw_graph *arrows = fw_graph_of_arrows(job->scratch, g);
    bool *needed = FW_NEW(job->scratch, bool, g->n_variables);
    if (!arrows || !needed)
        return NULL;
    for (size_t v = 0; v < g->n_variables; v++)
        needed[v] =
            g->n_states[v] == 1 || (e && e->likelihood[v]) || !rows_sum_to_one(g->factor[v]);
    for (size_t k = 0; k < job->query.joint.count; k++)
        needed[job->query.joint.item[k]] = true;
    return fw_graph_ancestors(job->scratch, arrows, needed);
}

bool fw_drop_barren(fw_job *job)
{
    const fw_factor_graph *g = job->g;
    const bool *needed = needed_variables(job);
    fw_factor_graph *pruned = fw_factor_graph_condition(job->ctx, g, NULL);
    fw_factor *one = fw_factor_create(job->ctx, NULL, 0, NULL);
    if (!needed || !pruned || !one)
        return false;
    one->value[0] = 1;
    for (size_t v = 0; v < g->n_variables; v++)
        if (!needed[v]) {
            pruned->n_states[v] = 1;
            pruned->factor[v] = one;
        }
    job->g = job->out->given = pruned;
    return true;
}
