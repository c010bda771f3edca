/* A maximum-entropy Markov model normalises the scores of a chain at every step:
 *
 *     P(y_t = j | y_{t-1} = i, x) = exp(step_t(i,j)) / Σ_j' exp(step_t(i,j'))
 */
#ifndef FW_MODELS_MEMM_H
#define FW_MODELS_MEMM_H

#include "chain/chain.h"

/* The chain of those log probabilities, in node row 0 and in the edges; or NULL. Its Z is 1
 * unless a label that can be reached has no allowed exit. O(T K²). */
fw_chain *fw_memm_chain(fw_context *ctx, const fw_chain *scores);

#endif
