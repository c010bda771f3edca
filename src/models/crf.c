#include "models/crf.h"

#include <math.h>

fw_crf *fw_crf_create(fw_context *ctx, size_t length, size_t n_labels, size_t n_features)
{
    fw_crf *crf = FW_NEW(ctx, fw_crf, 1);
    if (!crf)
        return NULL;
    crf->n_features = n_features;
    crf->fixed = fw_chain_create(ctx, length, n_labels, FW_EDGES_BY_POSITION);
    return crf->fixed ? crf : NULL;
}

bool fw_crf_fire(fw_context *ctx, fw_crf *crf, fw_firing firing)
{
    if (firing.value == 0)
        return true;
    if (!FW_RESERVE(ctx, crf->firing, crf->n_firings + 1))
        return false;
    crf->firing[crf->n_firings++] = firing;
    return true;
}

fw_chain *fw_crf_chain(fw_context *ctx, const fw_crf *crf, const double *w)
{
    const size_t K = crf->fixed->n_labels;
    fw_chain *c = fw_chain_unshare(ctx, crf->fixed);

    /* node_t(j) = Σ_l μ_l s_l(j, x, t);  edge_t(i,j) = Σ_k λ_k t_k(i, j, x, t) */
    for (size_t n = 0; c && n < crf->n_firings; n++) {
        const fw_firing *f = &crf->firing[n];
        if (f->from == FW_NONE)
            c->node[f->t * K + f->to] += w[f->feature] * f->value;
        else
            fw_chain_edges(c, f->t)[f->from * K + f->to] += w[f->feature] * f->value;
    }
    return c;
}

/* F_k(y, x) = Σ_t f_k(y_{t-1}, y_t, x, t) */
void fw_crf_count(const fw_crf *crf, const size_t *path, double scale, double *F)
{
    for (size_t n = 0; n < crf->n_firings; n++)
        if (fw_fires_on(&crf->firing[n], path))
            F[crf->firing[n].feature] += scale * crf->firing[n].value;
}

/* E[F_k] = Σ_t Σ_ij f_k(i, j, x, t) α_{t-1}(i) exp(edge_t(i,j) + node_t(j)) β_t(j) / Z */
void fw_crf_expect(const fw_crf *crf, const fw_chain *c, const fw_posterior *p, double scale,
                   double *F)
{
    const size_t K = c->n_labels;
    for (size_t n = 0; n < crf->n_firings; n++) {
        const fw_firing *f = &crf->firing[n];
        const size_t cell = f->t * K + f->to;
        const double probability = f->from == FW_NONE ? p->marginal[cell]
                                                      : exp(p->log_alpha[(f->t - 1) * K + f->from] +
                                                            fw_chain_step(c, f->t, f->from, f->to) +
                                                            p->log_beta[cell] - p->log_z);
        F[f->feature] += scale * f->value * probability;
    }
}
