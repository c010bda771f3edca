#include "chain/sample.h"
#include "base/logspace.h"

fw_paths *fw_chain_sample(fw_context *ctx, const fw_chain *c, const double *log_alpha, size_t n,
                          gsl_rng *rng)
{
    const size_t T = c->length, K = c->n_labels;
    fw_paths *paths = fw_paths_create(ctx, n, T);
    double *p = FW_NEW(ctx, double, K);
    if (!paths || !p)
        return NULL;
    for (size_t r = 0; r < n; r++) {
        size_t *y = &paths->label[r * T];
        /* P(y_t = i | y_{t+1}) ∝ α_t(i) exp edge_{t+1}(i, y_{t+1}) */
        for (size_t t = T; t-- > 0;) {
            for (size_t i = 0; i < K; i++)
                p[i] = log_alpha[t * K + i] +
                       (t + 1 < T ? fw_chain_edges(c, t + 1)[i * K + y[t + 1]] : 0);
            fw_softmax(p, K, p);
            y[t] = fw_draw(rng, p, K);
        }
        paths->score[r] = fw_chain_score(c, y);
    }
    fw_free(p);
    return paths;
}
