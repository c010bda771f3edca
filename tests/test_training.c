/* Training, maximum entropy and logistic regression in problem files. */
#include "support/support.h"

#define FIVE "model maxent\noutcomes A B C D E\n"
#define SIGNS                                                                                     \
    "labels N P\nl2 2\nfeature s1 = x[i] if y[i] = P\nfeature s2 = x[i] if y[i] = N\ndata -1/N; " \
    "-2/N; 1/P; 2/P\n"

static json_t *solve(fw_context *ctx, const char *text)
{
    return results_of(ctx, "run", temp_file(ctx, "p.fw", text));
}

static void negative_feature_values_are_learnt(void **state)
{
    static const char *const files[] = {
        "model crf\n" SIGNS "x 1\nask training\nask marginal of P at 1",
        "model memm\n" SIGNS "x 1\nask training by Newton\nask marginal of P at 1",
        "model crf\n" SIGNS "ask training\nask marginal of P at 1 with x = 1 as marginal"};
    for (size_t k = 0; k < FW_COUNT(files); k++) {
        json_t *r = solve(*state, files[k]);
        assert_near(number_at(r, "weights/0"), 0.5032971574, 1e-9);
        assert_near(number_at(r, "weights/1"), -0.5032971574, 1e-9);
        assert_near(number_at(r, "loss"), 1.380330982, 1e-9);
        assert_near(number_at(r, "marginal"), 0.7323531225, 1e-9);
    }
}

/* At 0 the gradient is ∓3, and the second training starts there again. */
static void a_fixed_rate_takes_the_textbook_step(void **state)
{
    json_t *r = solve(
        *state,
        "model crf\n" SIGNS "ask training\n"
        "ask training by gradient descent at rate 0.1 for 1 step with l2 = 0 as step = weights");
    assert_near(number_at(r, "step/0"), 0.3, 1e-12);
    assert_near(number_at(r, "step/1"), -0.3, 1e-12);
}

/* Three of the four labels agree with their word, so the one weight is ln 3. */
static void features_may_share_a_weight(void **state)
{
    json_t *r = solve(
        *state,
        "model crf\nlabels A B\nparam w = 0\nfeature f1 = y[i] = A and x[i] = a weight w\n"
        "feature f2 = y[i] = B and x[i] = b weight w\ndata a/A b/B; a/A b/A\nask training by S, T");
    assert_int_equal(json_array_size(json_at(r, "weights")), 1);
    assert_near(number_at(r, "methods/0/weights/0"), log(3), 1e-5);
    assert_near(number_at(r, "methods/1/weights/0"), log(3), 1e-5);
}

static void separable_data_never_converges(void **state)
{
    static const char *const methods[] = {"Newton", "BFGS", "gradient descent"};
    for (size_t k = 0; k < FW_COUNT(methods); k++) {
        json_t *r = solve(
            *state,
            fw_format(*state,
                      "model logistic\ndata 1 0; 2 0; 4 1; 7 1\nask training by %s for 500 steps",
                      methods[k]));
        assert_true(json_is_false(json_at(r, "converged")) &&
                    json_is_false(json_at(r, "finite_optimum")));
    }
    json_t *r =
        solve(*state, "model logistic\nl2 1\ndata 1 0; 2 0; 4 1; 7 1\nask probability of 3");
    assert_near(number_at(r, "w/0"), 0.9211975847, 1e-9);
    assert_near(number_at(r, "b"), -2.970563978, 1e-9);
    assert_near(number_at(r, "probabilities/1"), 0.4484411155, 1e-9);
}

static void constraints_in_many_spellings(void **state)
{
    static const char *const spellings[] = {
        "P(A or B) = 0.3",       "0.3 = P(B) + P(A)",
        "P(y in {A, B}) = 30%",  "E[y = A or y = B] = 0.3",
        "P（A）＋P（B）＝０.３", "7 * P({A, B}) = 3 * (1 - P(A) - P(B))",
        "P(A) = P(B) = 0.15",    "P(A) + P(B) = 0.3, P(C) + P(D) + P(E) = 0.7"};
    for (size_t k = 0; k < FW_COUNT(spellings); k++) {
        json_t *r = solve(*state, fw_format(*state, FIVE "constraint %s", spellings[k]));
        assert_near(number_at(r, "P/0"), 3.0 / 20, 1e-10);
        assert_near(number_at(r, "P/4"), 7.0 / 30, 1e-10);
    }
}

static void the_boundary_is_exact(void **state)
{
    json_t *r = solve(*state, FIVE "constraint P(A) + P(B) = 0.4, P(A) = 0.4\nask "
                                   "distribution\nask dual\nask training by IIS");
    assert_near(number_at(r, "P/1"), 0, 0);
    assert_near(number_at(r, "P/2"), 0.2, 1e-9);
    assert_true(json_is_true(json_at(r, "on_boundary")) && json_is_false(json_at(r, "converged")));
}

/* With a feature for each value and label, the model gives back the frequencies. */
static void conditional_models_match_the_data(void **state)
{
    json_t *r = solve(
        *state,
        "model maxent\ndata 3 × a u; a v; 2 × a w; b u; b v; b w\nask training by IIS, S, BFGS\n"
        "ask probability of a\nask softmax form\nask predictions");
    assert_near(number_at(r, "probabilities/0"), 0.5, 1e-6);
    assert_near(number_at(r, "probabilities/2"), 1.0 / 3, 1e-6);
    assert_near(number_at(r, "softmax_gap"), 0, 1e-12);
}

static void three_classes_as_a_crf(void **state)
{
    json_t *r = solve(*state, "model logistic\ndata 2 × 0 a; 0 b; 0 c; 1 a; 3 × 1 b; 2 × 1 c\nask "
                              "training\nask crf form");
    assert_near(number_at(r, "crf_weight_differences/0"), log(3.0 / 1) - log(1.0 / 2), 1e-4);
    assert_near(number_at(r, "crf_weight_differences/3"), log(1.0 / 2), 1e-4);
    assert_near(number_at(r, "crf_loss"), number_at(r, "loss"), 1e-9);
}

static void any_crf_loses_its_edges(void **state)
{
    gsl_rng *rng = fw_random(*state, 0);
    for (size_t trial = 0; trial < 10; trial++) {
        fw_text text = {.ctx = *state};
        const unsigned long K = 2 + trial % 3;
        fw_append_format(&text,
                         "model crf\nlabels 1..%lu\nx 0.5 -2 0.5 3\nask logistic form\nforbid "
                         "y[i-1] = 1 and y[i] = 2\n",
                         K);
        for (size_t k = 0; k < 6; k++) {
            static const char *const values[] = {"x[i]", "1", "i * x[i]", "y[i-1]", "y[i] ^ 2"};
            const char *value = values[gsl_rng_uniform_int(rng, FW_COUNT(values))];
            const unsigned long label = 1 + gsl_rng_uniform_int(rng, K);
            fw_append_format(&text, "feature f%zu = %s if y[i] = %lu weight %.2f\n", k, value,
                             label, gsl_rng_uniform(rng) - 0.5);
        }
        assert_near(number_at(solve(*state, text.data), "gap_without_edges"), 0, 1e-12);
    }
}

static void faults_are_explained(void **state)
{
    static const char *const faults[][2] = {
        {FIVE "constraint P(A) = 0.7\nconstraint P(C) = 0.1\nconstraint P(B) = 0.5",
         "together: P(A) = 0.7; P(B) = 0.5"},
        {"model maxent\noutcomes 1..6\nconstraint E(y) = 7", "between 1 and 6"},
        {FIVE "constraint P(A) * P(B) = 0.1", "linear"},
        {FIVE "constraint P(Z) = 0.1", "'Z' has not been declared"},
        {"model logistic\ndata 100000001 0; 100000002 1; 100000003 0; 100000004 1\nask predictions",
         "rounding"},
        {FIVE "constraint P(A) <= 0.1", "an equation"},
        {FIVE "constraint P(A) / 0 = 0.1", "at most"},
        {"model crf\n" SIGNS "ask training by IIS", "never negative"},
        {"model crf\n" SIGNS "ask training by Adam", "'BFGS'"},
        {"model logistic\ndata 1 0; 2 1\nask predictions", "separable"},
        {"model logistic\ndata 1 0; nan 1", "must be a number"},
        {"model logistic\ndata 1 0; 2 3 1", "has 3 values"},
        {"model logistic\nlabels a b c\ndata 1 a; 2 b", "no row has the class 'c'"},
    };
    for (size_t k = 0; k < FW_COUNT(faults); k++) {
        const outcome o = fieldwork(*state, "run", temp_file(*state, "p.fw", faults[k][0]));
        assert_contains(o.err, faults[k][1]);
        assert_int_equal(o.status, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(negative_feature_values_are_learnt),
                                       TEST(a_fixed_rate_takes_the_textbook_step),
                                       TEST(features_may_share_a_weight),
                                       TEST(separable_data_never_converges),
                                       TEST(constraints_in_many_spellings),
                                       TEST(the_boundary_is_exact),
                                       TEST(conditional_models_match_the_data),
                                       TEST(three_classes_as_a_crf),
                                       TEST(any_crf_loses_its_edges),
                                       TEST(faults_are_explained)};
    return cmocka_run_group_tests_name("training", tests, NULL, NULL);
}
