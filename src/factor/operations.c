/* Product, summing out, maximising out and conditioning. */
#include "factor/factor_private.h"

#include <math.h>

/* Whether every partial product and sum stays in range if the walk starts from 2^power. */
static bool plain_numbers_suffice(const fw_factor *const *input, size_t n, double *power)
{
    double high = 64, low = 0; /* there are fewer than 2^64 terms */
    for (size_t k = 0; k < n; k++) {
        if (input[k]->logarithmic)
            return false;
        double most, least;
        fw_factor_range(input[k], &most, &least);
        high += most > 1 ? ilogb(most) + 1 : 0;
        low += least < 1 ? ilogb(least) : 0;
    }
    *power = high > FW_SAFE_EXPONENT   ? FW_SAFE_EXPONENT - high
             : low < -FW_SAFE_EXPONENT ? -FW_SAFE_EXPONENT - low
                                       : 0;
    return high - low <= 2 * FW_SAFE_EXPONENT;
}

static void start_in_logs(fw_factor *output)
{
    output->logarithmic = true;
    for (size_t i = 0; i < output->size; i++)
        output->value[i] = -INFINITY;
}

bool fw_factor_max_sum(fw_context *ctx, const fw_factor *const *input, size_t n_inputs,
                       fw_factor *output)
{
    start_in_logs(output);
    for (size_t k = 0; k < n_inputs; k++)
        output->exponent += input[k]->exponent;
    return fw_walk(ctx, input, n_inputs, &output, 1, FW_MAX_SUM, 0);
}

static bool walk_in_logs(fw_context *ctx, const fw_factor *const *input, size_t n_inputs,
                         fw_factor *const *output, size_t n_outputs, fw_reduction how)
{
    fw_context *scratch = fw_context_child(ctx);
    const fw_factor **logs = scratch ? fw_clone(scratch, input, n_inputs, sizeof *logs) : NULL;
    if (!logs)
        return false;
    for (size_t k = 0; k < n_inputs; k++) {
        if (input[k]->logarithmic)
            continue;
        fw_factor *copy = fw_clone(scratch, input[k], 1, sizeof *copy);
        if (!copy)
            return false;
        copy->value = fw_clone(scratch, copy->value, copy->size, sizeof(double));
        if (!copy->value)
            return false;
        fw_factor_take_logs(copy);
        logs[k] = copy;
    }
    for (size_t k = 0; k < n_outputs; k++)
        start_in_logs(output[k]);
    const bool ok = fw_walk(scratch, logs, n_inputs, output, n_outputs,
                            how == FW_SUM_OUT ? FW_LOG_SUM : FW_MAX_SUM, 0);
    fw_context_free(scratch);
    return ok;
}

bool fw_combine_in_one_walk(fw_context *ctx, const fw_factor *const *input, size_t n_inputs,
                            fw_factor *const *output, size_t n_outputs, fw_reduction how)
{
    double power = 0, exponent = 0;
    if (plain_numbers_suffice(input, n_inputs, &power)) {
        exponent -= power;
        if (!fw_walk(ctx, input, n_inputs, output, n_outputs,
                     how == FW_SUM_OUT ? FW_SUM_PRODUCT : FW_MAX_PRODUCT, ldexp(1, (int)power)))
            return false;
    } else if (!walk_in_logs(ctx, input, n_inputs, output, n_outputs, how)) {
        return false;
    }
    for (size_t k = 0; k < n_inputs; k++)
        exponent += input[k]->exponent;
    for (size_t k = 0; k < n_outputs; k++) {
        output[k]->exponent = exponent;
        fw_factor_settle(output[k]);
    }
    return true;
}

/* A table over the inputs' variables, without one and without those that are observed. */
static fw_factor *table_for(fw_context *ctx, const fw_factor *const *input, size_t n_inputs,
                            size_t without, const size_t *observed)
{
    const size_t room = input[0]->n + input[n_inputs - 1]->n;
    size_t n = 0, *scope = FW_NEW(ctx, size_t, 2 * room);
    if (!scope)
        return NULL;
    for (size_t j = 0; j < n_inputs; j++)
        for (size_t k = 0; k < input[j]->n; k++) {
            const size_t v = input[j]->variable[k];
            if (v == without || (observed && observed[v] != FW_NONE) ||
                (j > 0 && fw_factor_find(input[0], v) != FW_NONE))
                continue;
            scope[room + n] = input[j]->n_states[k];
            scope[n++] = v;
        }
    fw_factor *f = fw_factor_shaped(ctx, scope, scope + room, n);
    fw_free(scope);
    return f;
}

static fw_factor *reduce(fw_context *ctx, const fw_factor *const *input, size_t n_inputs,
                         size_t variable, fw_reduction how)
{
    fw_factor *f = table_for(ctx, input, n_inputs, variable, NULL);
    return f && fw_factor_combine(ctx, input, n_inputs, &f, 1, how) ? f : NULL;
}

fw_factor *fw_factor_product(fw_context *ctx, const fw_factor *f, const fw_factor *g)
{
    return reduce(ctx, (const fw_factor *[]){f, g}, 2, FW_NONE, FW_SUM_OUT);
}

fw_factor *fw_factor_sum_out(fw_context *ctx, const fw_factor *f, size_t variable)
{
    return reduce(ctx, &f, 1, variable, FW_SUM_OUT);
}

fw_factor *fw_factor_max_out(fw_context *ctx, const fw_factor *f, size_t variable)
{
    return reduce(ctx, &f, 1, variable, FW_MAX_OUT);
}

/* Copies the entries from `from` on, for the variables from the k-th on. Returns the new end. */
static double *copy_slice(const fw_factor *f, const size_t *observed, size_t k, size_t size,
                          const double *from, double *to)
{
    for (; k < f->n && (observed[f->variable[k]] != FW_NONE || f->n_states[k] == 1); k++)
        if (f->n_states[k] > 1) {
            size /= f->n_states[k];
            from += observed[f->variable[k]] * size;
        }
    if (k == f->n) {
        *to = *from;
        return to + 1;
    }
    size /= f->n_states[k];
    for (size_t s = 0; s < f->n_states[k]; s++)
        to = copy_slice(f, observed, k + 1, size, from + s * size, to);
    return to;
}

fw_factor *fw_factor_condition(fw_context *ctx, const fw_factor *f, const size_t *observed)
{
    fw_factor *slice = table_for(ctx, &f, 1, FW_NONE, observed);
    if (!slice)
        return NULL;
    slice->name = f->name;
    slice->logarithmic = f->logarithmic;
    slice->exponent = f->exponent;
    copy_slice(f, observed, 0, f->size, f->value, slice->value);
    return slice;
}
