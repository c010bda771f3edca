#include "models/memm.h"
#include "base/logspace.h"

fw_chain *fw_memm_chain(fw_context *ctx, const fw_chain *scores)
{
    const size_t T = scores->length, K = scores->n_labels;
    fw_chain *c = fw_chain_create(ctx, T, K, FW_EDGES_BY_POSITION);

    /* log P(j | i, x, t) = step_t(i,j) - log Z_t(i) */
    for (size_t t = 0; c && t < T; t++)
        for (size_t i = 0; i < (t ? K : 1); i++) {
            double *row = t ? fw_chain_edges(c, t) + i * K : c->node;
            for (size_t j = 0; j < K; j++)
                row[j] = fw_chain_step(scores, t, i, j);
            const double log_z = fw_log_sum(row, K);
            for (size_t j = 0; j < K && log_z > -INFINITY; j++)
                row[j] -= log_z;
        }
    return c;
}
