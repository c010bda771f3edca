#include "learn/likelihood.h"
#include "models/memm.h"

#include <math.h>

/* An MEMM's expectation is over y_t alone, given the true y_{t-1}. */
static void expect_locally(const fw_labelled *e, const fw_chain *c, double *gradient)
{
    for (size_t n = 0; n < e->x->n_firings; n++) {
        const fw_firing *f = &e->x->firing[n];
        const size_t before = f->t ? e->y[f->t - 1] : 0;
        if (f->from == FW_NONE || f->from == before)
            gradient[f->feature] +=
                e->count * f->value * exp(fw_chain_step(c, f->t, before, f->to));
    }
}

static bool add_example(fw_context *ctx, const fw_likelihood *data, size_t n, const double *w,
                        double *loss, double *gradient)
{
    const fw_labelled *e = &data->example[n];
    const fw_chain *c = fw_crf_chain(ctx, e->x, w);
    if (c && data->local)
        c = fw_memm_chain(ctx, c);
    if (!c)
        return false;
    const double score = fw_chain_score(c, e->y);
    if (score == -INFINITY)
        return fw_fail(ctx, FW_EZERO, "the model forbids the labels of training example %zu",
                       n + 1);

    /* -log P(y | x) = log Z(x) - score(y) */
    *loss -= e->count * score;
    fw_crf_count(e->x, e->y, -e->count, gradient);
    if (data->local) {
        expect_locally(e, c, gradient);
        return true;
    }
    const fw_posterior *p = fw_chain_posterior(ctx, c);
    if (!p)
        return false;
    *loss += e->count * p->log_z;
    fw_crf_expect(e->x, c, p, e->count, gradient);
    return true;
}

static bool evaluate(fw_context *ctx, void *likelihood, const double *w, double *loss,
                     double *gradient)
{
    const fw_likelihood *data = likelihood;
    *loss = 0;
    for (size_t k = 0; k < data->example->x->n_features; k++) {
        *loss += data->l2 / 2 * w[k] * w[k];
        gradient[k] = data->l2 * w[k];
    }
    for (size_t n = 0; n < data->n_examples; n++) {
        fw_context *scratch = fw_context_child(ctx);
        if (!scratch || !add_example(scratch, data, n, w, loss, gradient))
            return false;
        fw_context_free(scratch);
    }
    return true;
}

fw_objective fw_likelihood_objective(fw_likelihood *data)
{
    return (fw_objective){data->example->x->n_features, evaluate, data};
}
