/* Drawing whole paths from P(y): forward filtering, then backward sampling. */
#ifndef FW_CHAIN_SAMPLE_H
#define FW_CHAIN_SAMPLE_H

#include "base/random.h"
#include "chain/chain.h"

/* n independent paths, given fw_chain_forward()'s table for a chain with Z > 0. O(n T K). */
fw_paths *fw_chain_sample(fw_context *ctx, const fw_chain *c, const double *log_alpha, size_t n,
                          gsl_rng *rng);

#endif
