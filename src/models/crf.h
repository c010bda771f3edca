/* A linear-chain CRF on one input x:  P(y | x) = exp(Σ_k w_k F_k(y, x)) / Z(x).
 * Once x is known, a feature is only a list of the places where it is not 0. */
#ifndef FW_MODELS_CRF_H
#define FW_MODELS_CRF_H

#include "chain/forward_backward.h"

/* f_k(y_{t-1} = from, y_t = to, x, t) = value. `from` is FW_NONE for a state feature. */
typedef struct {
    size_t feature, t, from, to;
    double value;
} fw_firing;

typedef struct {
    size_t n_features, n_firings;
    fw_firing *firing;
    /* The scores that no weight changes: 0, or -INFINITY for what is forbidden. It gives T and K,
     * and has an edge table for each position. */
    fw_chain *fixed;
} fw_crf;

/* A CRF in which nothing fires and nothing is forbidden, or NULL. */
fw_crf *fw_crf_create(fw_context *ctx, size_t length, size_t n_labels, size_t n_features);

/* Adds a firing, unless its value is 0. ctx is the one that made the CRF. */
bool fw_crf_fire(fw_context *ctx, fw_crf *crf, fw_firing firing);

/* Whether the firing is on the path. */
static inline bool fw_fires_on(const fw_firing *f, const size_t *path)
{
    return path[f->t] == f->to && (f->from == FW_NONE || path[f->t - 1] == f->from);
}

/* The chain of scores under weights w, or NULL. O(T K² + firings). */
fw_chain *fw_crf_chain(fw_context *ctx, const fw_crf *crf, const double *w);

/* Adds scale * F_k(path, x) to F[k]. O(firings). */
void fw_crf_count(const fw_crf *crf, const size_t *path, double scale, double *F);

/* Adds scale * E[F_k(y, x)] to F[k], where y follows the posterior p of the chain c. */
void fw_crf_expect(const fw_crf *crf, const fw_chain *c, const fw_posterior *p, double scale,
                   double *F);

#endif
