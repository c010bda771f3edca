/* The chain engine against brute force, on seeded random chains with zeros and ties. */
#include "chain/enumerate.h"
#include "chain/forward_backward.h"
#include "chain/sample.h"
#include "chain/viterbi.h"
#include "support/support.h"

#include <stdlib.h>

enum { TRIALS = 400 };

typedef struct {
    fw_chain *c;
    size_t T, K;
    fw_paths *all;
    double z, best;
} trial;

static trial next_trial(fw_context *ctx, gsl_rng *rng)
{
    fw_chain *c = random_chain(ctx, rng);
    trial x = {c, c->length, c->n_labels, fw_chain_enumerate(ctx, c), 0, -INFINITY};
    assert_ok(ctx, x.all);
    for (size_t r = 0; r < x.all->count; r++) {
        x.z += exp(x.all->score[r]);
        x.best = fmax(x.best, x.all->score[r]);
    }
    return x;
}

/* P(y_s = i, y_t = j) */
static double pair_probability(trial x, size_t s, size_t i, size_t t, size_t j)
{
    double sum = 0;
    for (size_t r = 0; r < x.all->count; r++)
        if (x.all->label[r * x.T + s] == i && x.all->label[r * x.T + t] == j)
            sum += exp(x.all->score[r]);
    return sum / x.z;
}

static void forward_backward_equals_the_sum_over_all_paths(void **state)
{
    gsl_rng *rng = fw_random(*state, 1);
    for (int n = 0; n < TRIALS; n++) {
        const trial x = next_trial(*state, rng);
        double table[20], xi[16], entropy = 0;
        assert_near(fw_chain_forward(x.c, table), log(x.z), 1e-12);
        assert_near(fw_chain_backward(x.c, table), log(x.z), 1e-12);
        const fw_posterior *p = fw_chain_posterior(*state, x.c);
        if (x.z == 0) {
            assert_null(p);
            assert_contains(error_text(*state), "dead end");
            continue;
        }
        assert_ok(*state, p);
        for (size_t t = 0; t < x.T; t++) {
            for (size_t j = 0; j < x.K; j++)
                assert_near(p->marginal[t * x.K + j], pair_probability(x, t, j, t, j), 1e-12);
            if (t > 0)
                fw_chain_edge_marginals(x.c, p, t, xi);
            for (size_t k = 0; t > 0 && k < x.K * x.K; k++)
                assert_near(xi[k], pair_probability(x, t - 1, k / x.K, t, k % x.K), 1e-12);
        }
        for (size_t r = 0; r < x.all->count; r++)
            if (x.all->score[r] > -INFINITY)
                entropy -= exp(x.all->score[r]) / x.z * (x.all->score[r] - log(x.z));
        assert_near(fw_chain_entropy(x.c, p), entropy, 1e-12);
    }
}

static void assert_distinct_with_their_scores(trial x, const fw_paths *paths)
{
    for (size_t r = 0; r < paths->count; r++) {
        assert_near(paths->score[r], fw_chain_score(x.c, &paths->label[r * x.T]), 1e-12);
        for (size_t s = 0; s < r; s++)
            assert_memory_not_equal(&paths->label[r * x.T], &paths->label[s * x.T],
                                    x.T * sizeof(size_t));
    }
}

static void viterbi_finds_every_best_path(void **state)
{
    gsl_rng *rng = fw_random(*state, 2);
    for (int n = 0; n < TRIALS; n++) {
        const trial x = next_trial(*state, rng);
        const fw_viterbi *v = fw_chain_decode(*state, x.c, 2000);
        if (x.z == 0) {
            assert_null(v);
            assert_contains(error_text(*state), "dead end");
            continue;
        }
        assert_ok(*state, v);
        size_t ties = 0;
        for (size_t r = 0; r < x.all->count; r++)
            ties += x.all->score[r] > x.best - 1e-9;
        assert_int_equal(v->best->count, ties);
        assert_near(v->n_best, (double)ties, 0);
        assert_near(v->best->score[0], x.best, 1e-12);
        assert_distinct_with_their_scores(x, v->best);
    }
}

static int descending(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x < y) - (x > y);
}

static void n_best_are_the_top_of_the_sorted_list(void **state)
{
    gsl_rng *rng = fw_random(*state, 3);
    for (size_t n = 0; n < TRIALS; n++) {
        const trial x = next_trial(*state, rng);
        const size_t wanted = 1 + n % 12;
        const fw_paths *top = fw_chain_n_best(*state, x.c, wanted);
        assert_ok(*state, top);
        qsort(x.all->score, x.all->count, sizeof(double), descending);
        size_t r = 0;
        for (; r < wanted && r < x.all->count && x.all->score[r] > -INFINITY; r++)
            assert_near(top->score[r], x.all->score[r], 1e-12);
        assert_int_equal(top->count, r);
        assert_distinct_with_their_scores(x, top);
        if (r > 0)
            assert_memory_equal(top->label, fw_chain_decode(*state, x.c, 1)->best->label,
                                x.T * sizeof(size_t));
    }
}

static void samples_follow_the_distribution(void **state)
{
    enum { N = 4000 };
    gsl_rng *rng = fw_random(*state, 4);
    for (int n = 0; n < 30; n++) {
        const trial x = next_trial(*state, rng);
        double log_alpha[20], seen[16] = {0};
        if (fw_chain_forward(x.c, log_alpha) == -INFINITY)
            continue;
        const fw_paths *drawn = fw_chain_sample(*state, x.c, log_alpha, N, rng);
        assert_ok(*state, drawn);
        for (size_t r = 0; r < N; r++) {
            assert_true(drawn->score[r] > -INFINITY);
            seen[drawn->label[r * x.T] * x.K + drawn->label[r * x.T + x.T - 1]] += 1.0 / N;
        }
        for (size_t k = 0; k < x.K * x.K; k++) /* within five standard errors */
            assert_near(seen[k], pair_probability(x, 0, k / x.K, x.T - 1, k % x.K), 2.5 / sqrt(N));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(forward_backward_equals_the_sum_over_all_paths),
        TEST(viterbi_finds_every_best_path),
        TEST(n_best_are_the_top_of_the_sorted_list),
        TEST(samples_follow_the_distribution),
    };
    return cmocka_run_group_tests_name("chain", tests, NULL, NULL);
}
