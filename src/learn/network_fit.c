#include "learn/network_fit.h"
#include "base/parallel.h"
#include "learn/field_likelihood.h"

#include <math.h>

/* A block of cases stays in the cache while each table counts it. */
enum { BLOCK = 256, COUNTS_OF_A_THREAD = 100000 };

double **fw_count_cases(fw_context *ctx, const fw_factor_graph *g, const fw_cases *cases)
{
    double **count = FW_NEW(ctx, double *, g->n_factors);
    for (size_t a = 0; count && a < g->n_factors; a++)
        count[a] = FW_NEW(ctx, double, g->factor[a]->size);
    if (!count || fw_failed(ctx))
        return NULL;
    /* A static schedule gives each table to the same thread in every block. */
    FW_OMP(parallel num_threads(
        (int)fw_threads_for(ctx, cases->count * g->n_factors / COUNTS_OF_A_THREAD)))
    for (size_t first = 0; first < cases->count; first += BLOCK) {
        FW_OMP(for schedule(static) nowait)
        for (size_t a = 0; a < g->n_factors; a++)
            for (size_t n = first; n < first + BLOCK && n < cases->count; n++)
                count[a][fw_factor_index(g->factor[a], &cases->state[n * g->n_variables])]++;
    }
    return count;
}

double fw_fit_conditionals(const fw_factor_graph *g, double *const *count, double smoothing)
{
    double loss = 0;
    for (size_t v = 0; v < g->n_variables; v++) {
        const size_t K = g->n_states[v];
        for (size_t first = 0; first < g->factor[v]->size; first += K) {
            const double *N = count[v] + first;
            double *p = g->factor[v]->value + first, total = (double)K * smoothing;
            for (size_t k = 0; k < K; k++)
                total += N[k];
            for (size_t k = 0; k < K; k++) {
                p[k] = total > 0 ? (N[k] + smoothing) / total : 1 / (double)K;
                loss -= N[k] > 0 ? N[k] * log(p[k]) : 0;
            }
        }
    }
    return loss;
}

/* Only differences within a table matter, so its largest entry may as well be 1. */
static void leave_logarithms(fw_factor *f, bool rescale)
{
    double most = -INFINITY;
    for (size_t i = 0; i < f->size; i++)
        most = fmax(most, f->value[i]);
    for (size_t i = 0; i < f->size; i++)
        f->value[i] = exp(f->value[i] - (rescale ? most : 0));
    f->logarithmic = false;
}

bool fw_fit_potentials(fw_context *ctx, const fw_factor_graph *g, double *const *count,
                       size_t n_cases, double l2, fw_lbfgs_options options, fw_lbfgs_state *state)
{
    fw_factor_graph own = *g;
    fw_field field = {.g = &own};
    double *w = NULL, *observed = NULL;
    own.ctx = ctx;
    for (size_t a = 0; a < g->n_factors; a++) { /* a feature for each entry: is it this one? */
        fw_factor *f = g->factor[a];
        for (size_t i = 0; i < f->size; i++) {
            const size_t k = field.n_terms;
            const double start = fw_factor_log_at(f, i);
            f->value[i] = count[a][i] > 0 || l2 > 0 ? 0 : -INFINITY;
            if (f->value[i] == -INFINITY)
                continue;
            if (!fw_field_add(&field, (fw_field_term){a, i, k, 1}) || !FW_RESERVE(ctx, w, k + 1) ||
                !FW_RESERVE(ctx, observed, k + 1))
                return false;
            w[k] = isfinite(start) ? start : 0;
            observed[k] = count[a][i];
        }
        f->logarithmic = true;
    }
    fw_field_likelihood data = {1, field.n_terms, &field, (double)n_cases, observed, l2};
    const fw_objective objective = fw_field_objective(&data);
    options.gradient_tolerance = 1e-8 * (double)n_cases;
    if (!fw_lbfgs(ctx, &objective, &options, w, state))
        return false;
    /* Rounding may stop the search just short of that. */
    state->converged |= state->gradient_norm <= 1e-6 * (double)n_cases;
    fw_field_weigh(&field, w);
    for (size_t a = 0; a < g->n_factors; a++)
        leave_logarithms(g->factor[a], l2 == 0);
    return true;
}
