/* The conditional likelihood of labelled inputs, with features as models/crf.h lists them:
 *
 *     loss(w) = -Σ_n count_n log P(y_n | x_n) + (l2 / 2) Σ_k w_k²
 *     ∂ loss / ∂ w_k = expected F_k - observed F_k + l2 w_k
 *
 * With inputs of length 1 this is a maximum-entropy classifier. */
#ifndef FW_LEARN_LIKELIHOOD_H
#define FW_LEARN_LIKELIHOOD_H

#include "learn/objective.h"
#include "models/crf.h"

typedef struct {
    const fw_crf *x; /* what fires on this input */
    const size_t *y; /* its labels */
    double count;    /* how often the pair occurs */
} fw_labelled;

typedef struct {
    size_t n_examples; /* at least 1, all with the same features */
    const fw_labelled *example;
    bool local; /* normalise at each step, as an MEMM does; otherwise once, as a CRF does */
    double l2;
} fw_likelihood;

/* Borrows `data`. An evaluation fails with FW_EZERO if an example's labels are forbidden. */
fw_objective fw_likelihood_objective(fw_likelihood *data);

#endif
