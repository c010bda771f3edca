#include "models/field.h"
#include "infer/infer.h"

#include <math.h>

bool fw_field_add(fw_field *field, fw_field_term term)
{
    if (!FW_RESERVE(field->g->ctx, field->term, field->n_terms + 1))
        return false;
    field->term[field->n_terms++] = term;
    return true;
}

void fw_field_weigh(const fw_field *field, const double *w)
{
    for (size_t a = 0; a < field->g->n_factors; a++) {
        fw_factor *f = field->g->factor[a];
        for (size_t i = 0; i < f->size; i++)
            f->value[i] = f->value[i] == -INFINITY ? -INFINITY : 0;
    }
    for (size_t k = 0; k < field->n_terms; k++) {
        const fw_field_term *t = &field->term[k];
        field->g->factor[t->factor]->value[t->entry] += w[t->feature] * t->value;
    }
}

void fw_field_count(const fw_field *field, const size_t *y, double count, double *total)
{
    for (size_t k = 0; k < field->n_terms; k++) {
        const fw_field_term *t = &field->term[k];
        if (fw_factor_index(field->g->factor[t->factor], y) == t->entry)
            total[t->feature] += count * t->value;
    }
}

/* A cluster's belief, summed onto the scope of one of its factors and normalised. */
static double *marginal_of(fw_context *ctx, const fw_factor_graph *g, const fw_cluster *c, size_t a)
{
    const fw_factor *f = g->factor[a], *belief = c->belief;
    fw_factor *sum = fw_factor_create(ctx, f->variable, f->n, g->n_states);
    double *p = FW_NEW(ctx, double, f->size);
    if (!sum || !p || !fw_factor_combine(ctx, &belief, belief != NULL, &sum, 1, FW_SUM_OUT))
        return NULL;
    fw_factor_normalise(sum, p);
    return p;
}

double **fw_factor_marginals(fw_context *ctx, const fw_factor_graph *g, double *log_z)
{
    const fw_inference *r = fw_infer(ctx, g, &(fw_query){.keep = true});
    double **p = r ? FW_NEW(ctx, double *, g->n_factors) : NULL;
    if (!p)
        return NULL;
    *log_z = r->log_z;
    for (const fw_cluster *c = r->tree->cluster; c < r->tree->cluster + r->tree->count; c++)
        for (size_t k = 0; k < c->factors.count; k++)
            p[c->factors.item[k]] = marginal_of(ctx, g, c, c->factors.item[k]);
    return fw_failed(ctx) ? NULL : p;
}

bool fw_field_expect(fw_context *ctx, const fw_field *field, double count, double *total,
                     double *log_z)
{
    fw_context *scratch = fw_context_child(ctx);
    double **p = scratch ? fw_factor_marginals(scratch, field->g, log_z) : NULL;
    if (!p)
        return false;
    /* E[F_k] = Σ_a Σ_{y_a} P(y_a) f_k(a, y_a) */
    for (size_t k = 0; k < field->n_terms; k++) {
        const fw_field_term *t = &field->term[k];
        total[t->feature] += count * p[t->factor][t->entry] * t->value;
    }
    fw_context_free(scratch);
    return true;
}
