/* A chain is also a factor graph, so every method of infer/ applies to it. */
#ifndef FW_CHAIN_AS_FACTORS_H
#define FW_CHAIN_AS_FACTORS_H

#include "chain/chain.h"
#include "factor/factor_graph.h"

/* Variable t is y_t. Factor t is exp(node_t), and factor T + t - 1 is exp(edge_t). O(T K²). */
fw_factor_graph *fw_chain_as_factors(fw_context *ctx, const fw_chain *c);

#endif
