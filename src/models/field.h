/* A log-linear random field on any graph: a CRF on one input, or a Markov network to be fitted.
 *
 *     ln ψ_a(y_a) = Σ_k w_k f_k(a, y_a)          P(y) = exp(w · F(y)) / Z
 */
#ifndef FW_MODELS_FIELD_H
#define FW_MODELS_FIELD_H

#include "factor/factor_graph.h"

/* A feature's value at one entry of one factor, where that is not 0. */
typedef struct {
    size_t factor, entry, feature;
    double value;
} fw_field_term;

typedef struct {
    fw_factor_graph *g; /* its tables are logarithmic; an entry of -INFINITY stays forbidden */
    size_t n_terms;
    fw_field_term *term;
} fw_field;

/* Appends a term, in the graph's context. */
bool fw_field_add(fw_field *field, fw_field_term term);

/* Fills the tables for these weights. */
void fw_field_weigh(const fw_field *field, const double *w);

/* Adds count × F_k(y) to each total[k]. */
void fw_field_count(const fw_field *field, const size_t *y, double count, double *total);

/* Adds count × E[F_k] to each total[k] and sets ln Z, by one run of the junction tree. */
bool fw_field_expect(fw_context *ctx, const fw_field *field, double count, double *total,
                     double *log_z);

/* For each factor, the probability of each of its entries: (n_factors)(size). Sets ln Z. */
double **fw_factor_marginals(fw_context *ctx, const fw_factor_graph *g, double *log_z);

#endif
