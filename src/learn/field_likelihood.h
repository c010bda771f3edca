/* The likelihood of log-linear fields on any graph, with inference through the junction tree:
 *
 *     loss(w) = Σ_n count_n ln Z_n(w) - w · observed + (l2 / 2) Σ_k w_k²
 *     ∂ loss / ∂ w_k = expected F_k - observed F_k + l2 w_k
 */
#ifndef FW_LEARN_FIELD_LIKELIHOOD_H
#define FW_LEARN_FIELD_LIKELIHOOD_H

#include "learn/objective.h"
#include "models/field.h"

typedef struct {
    size_t n_fields, n_features;
    const fw_field *field;  /* (n_fields): one for each input. Evaluating refills their tables. */
    double count;           /* the examples that each stands for */
    const double *observed; /* (n_features), over all the examples */
    double l2;
} fw_field_likelihood;

/* Borrows `data`. */
fw_objective fw_field_objective(fw_field_likelihood *data);

#endif
