#include "learn/lbfgs.h"

#include <lbfgs.h>
#include <limits.h>
#include <math.h>

typedef struct {
    fw_context *ctx;
    const fw_objective *f;
    const fw_lbfgs_options *options;
    fw_lbfgs_state *state;
} search;

static double evaluate(void *data, const double *w, double *gradient, const int n,
                       const double step)
{
    (void)step;
    const search *s = data;
    double loss = 0;
    if (fw_failed(s->ctx) || !s->f->evaluate(s->ctx, s->f->data, w, &loss, gradient))
        return INFINITY;
    if (s->state->evaluations++ == 0) {
        s->state->loss = loss;
        for (size_t k = 0; k < (size_t)n - s->options->n_unpenalised; k++)
            s->state->loss += s->options->l1 * fabs(w[k]);
    }
    return loss;
}

static int report(void *data, const double *w, const double *gradient, const double loss,
                  const double w_norm, const double gradient_norm, const double step, int n,
                  int iteration, int tries)
{
    (void)gradient, (void)w_norm, (void)step, (void)n, (void)tries;
    const search *s = data;
    s->state->iterations = (size_t)iteration;
    s->state->loss = loss;
    s->state->gradient_norm = gradient_norm;
    const bool go_on = !s->options->progress || s->options->progress(s->options->data, s->state, w);
    return go_on ? 0 : LBFGSERR_CANCELED;
}

bool fw_lbfgs(fw_context *ctx, const fw_objective *f, const fw_lbfgs_options *options, double *w,
              fw_lbfgs_state *state)
{
    *state = (fw_lbfgs_state){0};
    if (f->n == 0 || f->n > INT_MAX)
        return fw_fail(ctx, FW_ELIMIT, "the optimiser cannot work with %zu weights", f->n);
    lbfgs_parameter_t p;
    lbfgs_parameter_init(&p);
    p.max_iterations = (int)fmin((double)options->max_iterations, INT_MAX);
    p.epsilon = options->gradient_tolerance;
    p.past = options->loss_tolerance > 0 ? 10 : 0;
    p.delta = options->loss_tolerance;
    if (options->l1 > 0 && options->n_unpenalised < f->n) {
        p.orthantwise_c = options->l1;
        p.orthantwise_end = (int)(f->n - options->n_unpenalised);
        p.linesearch = LBFGS_LINESEARCH_BACKTRACKING;
    }
    search s = {ctx, f, options, state};
    const int code = lbfgs((int)f->n, w, NULL, evaluate, report, &s, &p);
    if (code == LBFGSERR_OUTOFMEMORY)
        return fw_out_of_memory(ctx);
    state->converged = code >= 0;
    return !fw_failed(ctx);
}
