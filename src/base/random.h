/* Seeded random numbers, from GSL. */
#ifndef FW_BASE_RANDOM_H
#define FW_BASE_RANDOM_H

#include "base/context.h"

#include <gsl/gsl_rng.h>

/* A generator that depends only on the context's seed and on `stream`, which tells apart the
 * generators of one job. The context owns it: do not call gsl_rng_free(). NULL on failure. */
gsl_rng *fw_random(fw_context *ctx, uint64_t stream);

/* Draws i with probability p[i]. The p sum to 1; an entry of 0 is never drawn. O(n). */
size_t fw_draw(gsl_rng *rng, const double *p, size_t n);

#endif
