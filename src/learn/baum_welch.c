#include "learn/baum_welch.h"
#include "chain/forward_backward.h"

#include <math.h>
#include <string.h>

struct fw_baum_welch_work {
    fw_context *ctx;
    fw_hmm_data data;
};

fw_baum_welch *fw_baum_welch_create(fw_context *ctx, fw_hmm *hmm, const fw_hmm_data *data)
{
    const fw_baum_welch bw = {
        hmm, fw_hmm_create(ctx, hmm->states, hmm->symbols, hmm->stop != NULL), 0,
        fw_clone(ctx, &(struct fw_baum_welch_work){ctx, *data}, 1, sizeof *bw.work)};
    return bw.counts && bw.work ? fw_clone(ctx, &bw, 1, sizeof bw) : NULL;
}

static bool add_sequence(fw_context *ctx, fw_baum_welch *bw, size_t n)
{
    const fw_hmm_data *d = &bw->work->data;
    const size_t N = bw->hmm->states->count, M = bw->hmm->symbols->count;
    const size_t first = d->start[n], T = d->start[n + 1] - first;
    fw_chain *c = fw_hmm_chain(ctx, bw->hmm, d->symbol + first, T);
    double *xi = FW_NEW(ctx, double, (N + T) * N);
    if (!c || !xi)
        return false;
    for (size_t t = 0; t < T && d->state; t++)
        for (size_t j = 0; j < N && d->state[first + t] != FW_NONE; j++)
            if (j != d->state[first + t])
                c->node[t * N + j] = -INFINITY;
    if (fw_chain_forward(c, xi) == -INFINITY)
        return fw_fail(ctx, FW_EZERO,
                       "the model cannot produce sequence %zu: position %zu is the first dead end",
                       n + 1, fw_chain_dead_end(c, xi) + 1);
    const fw_posterior *p = fw_chain_posterior(ctx, c);
    if (!p)
        return false;
    bw->log_likelihood += p->log_z;
    for (size_t j = 0; j < N; j++) {
        bw->counts->start[j] += p->marginal[j];
        if (bw->counts->stop)
            bw->counts->stop[j] += p->marginal[(T - 1) * N + j];
        for (size_t t = 0; t < T; t++)
            if (d->symbol[first + t] != FW_NONE)
                bw->counts->emission[j * M + d->symbol[first + t]] += p->marginal[t * N + j];
    }
    for (size_t t = 1; t < T; t++) {
        fw_chain_edge_marginals(c, p, t, xi);
        for (size_t k = 0; k < N * N; k++)
            bw->counts->transition[k] += xi[k];
    }
    return true;
}

bool fw_baum_welch_expect(fw_baum_welch *bw)
{
    const size_t N = bw->hmm->states->count, M = bw->hmm->symbols->count;
    memset(bw->counts->start, 0, N * (2 + N + M) * sizeof(double));
    bw->log_likelihood = 0;
    for (size_t n = 0; n < bw->work->data.count; n++) {
        fw_context *scratch = fw_context_child(bw->work->ctx);
        if (!scratch || !add_sequence(scratch, bw, n))
            return false;
        fw_context_free(scratch);
    }
    return true;
}

bool fw_baum_welch_step(fw_baum_welch *bw, double smoothing)
{
    if (!fw_baum_welch_expect(bw))
        return false;
    fw_hmm_estimate(bw->hmm, bw->counts, smoothing);
    return true;
}
