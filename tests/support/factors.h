/* Random factor graphs, and a judge of them that shares no arithmetic with the engines. */
#ifndef TESTS_FACTORS_H
#define TESTS_FACTORS_H

#include "factor/factor_graph.h"
#include "support/support.h"

typedef enum { POSITIVE, ZEROS_AND_TIES, EXTREME, LOGARITHMS, N_FLAVOURS } flavour;

void fill_at_random(fw_factor *f, gsl_rng *rng, flavour kind);

/* Chooses n different numbers below `of`, in a random order. */
void choose_at_random(gsl_rng *rng, size_t *chosen, size_t n, size_t of);

/* Up to 7 variables of 1 to 3 states. Some are isolated, and some factors are repeated or empty. */
fw_factor_graph *random_factor_graph(fw_context *ctx, gsl_rng *rng, flavour kind);

/* A Bayesian network of up to 7 variables, which are not numbered parents first. */
fw_factor_graph *random_directed_graph(fw_context *ctx, gsl_rng *rng, flavour kind);

/* 13 variables of 3 or 4 states, with so many factors, mostly on pairs: a wide graph. */
fw_factor_graph *dense_graph(fw_context *ctx, gsl_rng *rng, flavour kind, size_t n_factors);

/* Some observations and some likelihoods. */
fw_evidence *random_evidence(fw_context *ctx, gsl_rng *rng, const fw_factor_graph *g);

/* log of the factors and the evidence at an assignment; -INFINITY if it goes against them. */
double judged_score(const fw_factor_graph *g, const fw_evidence *e, const size_t *x);

/* log Σ over the assignments that agree with `fixed`, which holds a state or FW_NONE. */
double judged_log_sum(const fw_factor_graph *g, const fw_evidence *e, const size_t *fixed);

#endif
