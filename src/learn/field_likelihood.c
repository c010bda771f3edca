#include "learn/field_likelihood.h"

static bool evaluate(fw_context *ctx, void *data, const double *w, double *loss, double *gradient)
{
    const fw_field_likelihood *d = data;
    *loss = 0;
    for (size_t k = 0; k < d->n_features; k++) {
        *loss += d->l2 / 2 * w[k] * w[k] - w[k] * d->observed[k];
        gradient[k] = d->l2 * w[k] - d->observed[k];
    }
    for (size_t n = 0; n < d->n_fields; n++) {
        double log_z;
        fw_field_weigh(&d->field[n], w);
        if (!fw_field_expect(ctx, &d->field[n], d->count, gradient, &log_z))
            return false;
        *loss += d->count * log_z;
    }
    return true;
}

fw_objective fw_field_objective(fw_field_likelihood *data)
{
    return (fw_objective){data->n_features, evaluate, data};
}
