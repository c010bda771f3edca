#include "learn/maxent.h"
#include "base/logspace.h"
#include "learn/cholesky.h"

#include <string.h>

#define NEGLIGIBLE 1e-8
#define MOST_WORK 3e7

typedef struct {
    const fw_maxent *m;
    double *P; /* (K), at the last weights */
} dual;

void fw_maxent_scores(const fw_maxent *m, const double *lambda, double *z)
{
    const size_t K = m->n_outcomes;
    memset(z, 0, K * sizeof *z);
    for (size_t k = 0; k < m->n_constraints; k++)
        for (size_t y = 0; y < K; y++)
            z[y] += lambda[k] * m->f[k * K + y];
}

/* log Z - λ·b = log Σ_y exp(Σ_k λ_k (f_k(y) - b_k)), which loses no digits when f and b are large.
 * Its gradient is E[f - b]. */
static bool evaluate(fw_context *ctx, void *data, const double *lambda, double *loss,
                     double *gradient)
{
    (void)ctx;
    const dual *d = data;
    const size_t K = d->m->n_outcomes, n = d->m->n_constraints;
    memset(d->P, 0, K * sizeof(double));
    for (size_t k = 0; k < n; k++)
        for (size_t y = 0; y < K; y++)
            d->P[y] += lambda[k] * (d->m->f[k * K + y] - d->m->target[k]);
    *loss = fw_softmax(d->P, K, d->P);
    for (size_t k = 0; k < n; k++) {
        gradient[k] = 0;
        for (size_t y = 0; y < K; y++)
            gradient[k] += d->P[y] * (d->m->f[k * K + y] - d->m->target[k]);
    }
    return true;
}

/* H is the covariance of the features. */
static bool hessian(fw_context *ctx, void *data, const double *lambda, double *H)
{
    const dual *d = data;
    const size_t K = d->m->n_outcomes, n = d->m->n_constraints;
    const double *f = d->m->f;
    double *mean = FW_NEW(ctx, double, n), loss;
    if (!mean || !evaluate(ctx, data, lambda, &loss, mean))
        return false;
    for (size_t i = 0; i < n; i++) {
        mean[i] += d->m->target[i];
        for (size_t j = 0; j <= i; j++) {
            double sum = 0;
            for (size_t y = 0; y < K; y++)
                sum += d->P[y] * (f[i * K + y] - mean[i]) * (f[j * K + y] - mean[j]);
            H[i * n + j] = H[j * n + i] = sum;
        }
    }
    fw_free(mean);
    return true;
}

static fw_likelihood *as_example(fw_context *ctx, const fw_maxent *m)
{
    static const size_t any_outcome = 0;
    const size_t K = m->n_outcomes;
    fw_crf *crf = fw_crf_create(ctx, 1, K, m->n_constraints);
    for (size_t cell = 0; crf && cell < m->n_constraints * K; cell++)
        if (!fw_crf_fire(ctx, crf, (fw_firing){cell / K, 0, FW_NONE, cell % K, m->f[cell]}))
            return NULL;
    const fw_labelled *e =
        crf ? fw_clone(ctx, &(fw_labelled){crf, &any_outcome, 1}, 1, sizeof *e) : NULL;
    return e ? fw_clone(ctx, &(fw_likelihood){.n_examples = 1, .example = e}, 1,
                        sizeof(fw_likelihood))
             : NULL;
}

fw_training *fw_maxent_training(fw_context *ctx, const fw_maxent *m)
{
    const size_t K = m->n_outcomes, n = m->n_constraints;
    dual *d = fw_clone(ctx, &(dual){m, FW_NEW(ctx, double, K)}, 1, sizeof *d);
    double *size = FW_NEW(ctx, double, n);
    const fw_training t = {{n, evaluate, d},
                           hessian,
                           m->target,
                           size,
                           .examples = as_example(ctx, m),
                           .work = 20 + (double)K * (double)(n + 1)};
    if (!size || fw_failed(ctx))
        return NULL;
    for (size_t k = 0; k < n; k++) {
        for (size_t y = 0; y < K; y++)
            size[k] = fmax(size[k], fabs(m->f[k * K + y] - m->target[k]));
        size[k] = size[k] > 1e-12 * fabs(m->target[k]) ? size[k] : 1;
    }
    return fw_clone(ctx, &t, 1, sizeof t);
}

static fw_maxent_solution *attempt(fw_context *ctx, const fw_maxent *m)
{
    const size_t K = m->n_outcomes, n = m->n_constraints;
    const fw_training *t = fw_maxent_training(ctx, m);
    const fw_trace *r = t ? fw_optimum(ctx, t) : NULL;
    fw_maxent_solution *s = FW_NEW(ctx, fw_maxent_solution, 1);
    double *P = FW_NEW(ctx, double, 2 * K);
    if (!r || !s || !P)
        return NULL;
    *s = (fw_maxent_solution){
        .redundant = r->redundant, .lambda = fw_last_weights(r), .P = P, .dual = r->loss[r->steps]};
    s->feasible =
        r->ending != FW_NEGATIVE && fw_steepness(t, r->gradient + r->steps * n) < NEGLIGIBLE;
    fw_maxent_scores(m, s->lambda, P);
    s->log_z = fw_softmax(P, K, P);

    /* What is tiny and still shrinking fast is on its way to 0. */
    if (r->ending == FW_UNBOUNDED) {
        double *before = P + K, total = 0;
        fw_maxent_scores(m, s->lambda - n, before);
        fw_softmax(before, K, before);
        for (size_t y = 0; y < K; y++) {
            P[y] = P[y] < 1e-14 || (P[y] < NEGLIGIBLE && P[y] < 0.99 * before[y]) ? 0 : P[y];
            s->on_boundary |= P[y] == 0;
            total += P[y];
        }
        for (size_t y = 0; y < K; y++)
            P[y] /= total;
    }
    for (size_t y = 0; y < K; y++)
        s->entropy -= P[y] > 0 ? P[y] * log(P[y]) : 0;
    for (size_t k = 0; k < n; k++)
        s->residual =
            fmax(s->residual, fabs(fw_dot(m->f + k * K, P, K) - m->target[k]) / t->size[k]);
    return s;
}

/* Drops each constraint in turn, for good if the rest still conflict. */
static bool find_conflict(fw_context *ctx, const fw_maxent *m, bool *conflict)
{
    const size_t K = m->n_outcomes, n = m->n_constraints;
    fw_maxent rest = {K, 0, FW_NEW(ctx, double, n *K), FW_NEW(ctx, double, n)};
    const bool affordable = (double)K * pow((double)n, 3) <= MOST_WORK;
    for (size_t out = 0; rest.f && rest.target && out < n; out++) {
        conflict[out] = !affordable;
        if (!affordable)
            continue;
        rest.n_constraints = 0;
        for (size_t k = 0; k < n; k++)
            if (k > out || conflict[k]) {
                memcpy(rest.f + rest.n_constraints * K, m->f + k * K, K * sizeof(double));
                rest.target[rest.n_constraints++] = m->target[k];
            }
        fw_context *scratch = fw_context_child(ctx);
        const fw_maxent_solution *s = scratch ? attempt(scratch, &rest) : NULL;
        if (!s)
            return false;
        conflict[out] = s->feasible;
        fw_context_free(scratch);
    }
    return !fw_failed(ctx);
}

fw_maxent_solution *fw_maxent_solve(fw_context *ctx, const fw_maxent *m)
{
    fw_maxent_solution *s = attempt(ctx, m);
    if (!s || s->feasible)
        return s;
    s->conflict = FW_NEW(ctx, bool, m->n_constraints);
    return s->conflict && find_conflict(ctx, m, s->conflict) ? s : NULL;
}
