/* Threads take batches of sequences, and add their counts in the order of the batches, so the sums
 * do not depend on how many threads there are. */
#include "learn/baum_welch.h"
#include "base/parallel.h"
#include "chain/forward_backward.h"
#include "models/hmm_rows.h"

#include <math.h>
#include <string.h>

enum { BATCH_CELLS = 1 << 15 }; /* positions × states: a batch's γ stays in the cache */

typedef struct {
    fw_fast *fast;
    double *gamma; /* (positions of a batch, P) */
    double log_likelihood;
    size_t impossible; /* the batch's first such sequence, or FW_NONE */
} worker;

typedef struct fw_baum_welch_work {
    fw_context *ctx;
    fw_hmm_data data;
    fw_hmm_rows *rows;
    double *emitted;          /* (M+1,P): Σ γ_t by symbol, missing ones first */
    size_t n_batches, *batch; /* batch b is sequences batch[b] to batch[b + 1] - 1 */
    size_t n_workers;
    worker *worker;
} work;

/* Returns the number of positions in the largest batch. */
static size_t make_batches(work *w)
{
    const size_t *start = w->data.start;
    size_t largest = 1;
    for (size_t n = 1; n <= w->data.count; n++) {
        const size_t size = start[n] - start[w->batch[w->n_batches]];
        if (size >= BATCH_CELLS / w->rows->hmm->states->count || n == w->data.count) {
            w->batch[++w->n_batches] = n;
            largest = size > largest ? size : largest;
        }
    }
    return largest;
}

fw_baum_welch *fw_baum_welch_create(fw_context *ctx, fw_hmm *hmm, const fw_hmm_data *data)
{
    work w = {ctx, *data, fw_hmm_rows_create(ctx, hmm, false),
              .batch = FW_NEW(ctx, size_t, data->count + 1)};
    if (!w.rows || !w.batch)
        return NULL;
    const size_t N = hmm->states->count, P = w.rows->P, largest = make_batches(&w);
    w.emitted = fw_new_rows(ctx, hmm->symbols->count + 1, P);
    w.n_workers = fw_threads_for(ctx, w.n_batches);
    w.worker = FW_NEW(ctx, worker, w.n_workers);
    for (size_t k = 0; k < w.n_workers && !fw_failed(ctx); k++) {
        w.worker[k].fast = fw_fast_create(ctx, w.rows->kernel, N, largest, FW_SHARED_EDGES);
        w.worker[k].gamma = fw_new_rows(ctx, largest, P);
    }
    const fw_baum_welch bw = {hmm, fw_hmm_create(ctx, hmm->states, hmm->symbols, hmm->stop != NULL),
                              0, fw_clone(ctx, &w, 1, sizeof w)};
    return fw_failed(ctx) ? NULL : fw_clone(ctx, &bw, 1, sizeof bw);
}

/* Fills γ for sequence n and adds its ξ to f->moves. Returns log P(sequence). */
static double expect_sequence(const work *w, fw_fast *f, size_t n, double *gamma)
{
    const size_t first = w->data.start[n], T = w->data.start[n + 1] - first;
    const fw_rows factors = fw_hmm_rows_of(w->rows, w->data.symbol + first, T);
    if (!w->data.state)
        return fw_fast_sum(f, &factors, gamma);
    fw_fast_take_logs(f, &factors);
    fw_fast_fix(f, w->data.state + first);
    return fw_fast_sum(f, NULL, gamma);
}

static void expect_batch(const work *w, worker *me, size_t b)
{
    const size_t P = w->rows->P, *start = w->data.start;
    memset(me->fast->moves, 0, P * P * sizeof(double));
    double total = 0;
    size_t n = w->batch[b];
    for (; n < w->batch[b + 1] && total > -INFINITY; n++)
        total += expect_sequence(w, me->fast, n, &me->gamma[(start[n] - start[w->batch[b]]) * P]);
    me->log_likelihood = total;
    me->impossible = total > -INFINITY ? FW_NONE : n - 1;
}

static void add_batch(fw_baum_welch *bw, const worker *me, size_t b)
{
    const work *w = bw->work;
    const size_t N = bw->hmm->states->count, P = w->rows->P, *start = w->data.start;
    bw->log_likelihood += me->log_likelihood;
    for (size_t i = 0; i < N; i++)
        for (size_t j = 0; j < N; j++)
            bw->counts->transition[i * N + j] += me->fast->moves[i * P + j];
    for (size_t n = w->batch[b]; n < w->batch[b + 1]; n++) {
        const size_t T = start[n + 1] - start[n];
        const double *gamma = &me->gamma[(start[n] - start[w->batch[b]]) * P];
        w->rows->kernel->add_by_index(w->emitted, &w->data.symbol[start[n]], gamma, T, P);
        for (size_t j = 0; j < N; j++) {
            bw->counts->start[j] += gamma[j];
            if (bw->counts->stop)
                bw->counts->stop[j] += gamma[(T - 1) * P + j];
        }
    }
}

/* An impossible sequence is always handed over, which leaves its scores in the chain. */
static bool report_impossible(const work *w, size_t n)
{
    const worker *me = w->worker;
    expect_sequence(w, me->fast, n, me->gamma);
    fw_chain_forward(&me->fast->chain, me->gamma);
    return fw_fail(w->ctx, FW_EZERO,
                   "the model cannot produce sequence %zu: position %zu is the first dead end",
                   n + 1, fw_chain_dead_end(&me->fast->chain, me->gamma) + 1);
}

bool fw_baum_welch_expect(fw_baum_welch *bw)
{
    const work *w = bw->work;
    const size_t N = bw->hmm->states->count, M = bw->hmm->symbols->count, P = w->rows->P;
    memset(bw->counts->start, 0, N * sizeof(double));
    memset(bw->counts->transition, 0, N * N * sizeof(double));
    if (bw->counts->stop)
        memset(bw->counts->stop, 0, N * sizeof(double));
    memset(w->emitted, 0, (M + 1) * P * sizeof(double));
    bw->log_likelihood = 0;
    fw_hmm_rows_update(w->rows);

    size_t impossible = FW_NONE;
    FW_OMP(parallel num_threads((int)w->n_workers))
    {
        worker *me = &w->worker[FW_THIS_THREAD];
        fw_fast_set_edges(me->fast, w->rows->log_transition);
        FW_OMP(for ordered schedule(dynamic))
        for (size_t b = 0; b < w->n_batches; b++) {
            expect_batch(w, me, b);
            FW_OMP(ordered)
            if (impossible == FW_NONE && (impossible = me->impossible) == FW_NONE)
                add_batch(bw, me, b);
        }
    }
    for (size_t k = 0; k < M; k++)
        for (size_t j = 0; j < N; j++)
            bw->counts->emission[j * M + k] = w->emitted[(k + 1) * P + j];
    return impossible == FW_NONE || report_impossible(w, impossible);
}

bool fw_baum_welch_step(fw_baum_welch *bw, double smoothing)
{
    if (!fw_baum_welch_expect(bw))
        return false;
    fw_hmm_estimate(bw->hmm, bw->counts, smoothing);
    return true;
}
