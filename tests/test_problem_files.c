/* Problem files as students type them, through the program. The cases are mistakes that
 * users of similar tools have made; the values were worked out in exact arithmetic. */
#include "support/support.h"

static const char crf1[] = "model crf\nlabels P N\nx 1\n"
                           "feature vP = x[i] if y[i] = P weight 0.5\n"
                           "feature vN = x[i] * (y[i] = N) weight -0.5\n"
                           "feature PP = y[i-1] = P and y[i] = P weight 0.3\n"
                           "feature PN = y[i-1] = P and y[i] = N weight -0.2\n"
                           "feature NP = y[i-1] = N and y[i] = P weight 0.1\n"
                           "feature NN = y[i-1] = N and y[i] = N weight 0.4\n"
                           "join \" \"\nask marginals\nask best path\n";

static json_t *solve(fw_context *ctx, const char *text)
{
    return results_of(ctx, "run", temp_file(ctx, "p.fw", text));
}

static json_t *crf1_on(fw_context *ctx, const char *x)
{
    return results_of(ctx, "run", temp_file(ctx, "p.fw", crf1), "--set", fw_format(ctx, "x=%s", x));
}

static void a_large_feature_value_does_not_overflow(void **state)
{
    json_t *r = crf1_on(*state, "5000 1");
    assert_near(number_at(r, "log_Z"), 2501.001413, 1e-9);
    assert_near(number_at(r, "node_marginals/0/0"), 1, 1e-15);
    assert_near(number_at(r, "node_marginals/1/0"), 0.8175744762, 1e-9);
    assert_string_equal(json_string_value(json_at(r, "best_path")), "P P");
}

static void feature_values_may_be_negative(void **state)
{
    json_t *r = crf1_on(*state, "-2 1");
    assert_near(number_at(r, "log_Z"), 2.129902905, 1e-9);
    assert_near(number_at(r, "node_marginals/0/0"), 0.1190169181, 1e-9);
    assert_near(number_at(r, "node_marginals/1/0"), 0.6859673173, 1e-9);
    assert_string_equal(json_string_value(json_at(r, "best_path")), "N P");
}

static void a_sequence_may_have_length_one_but_not_zero(void **state)
{
    fw_context *ctx = *state;
    json_t *r = crf1_on(ctx, "1");
    assert_near(number_at(r, "log_Z"), 0.8132616875, 1e-9);
    assert_near(number_at(r, "node_marginals/0/0"), 0.7310585786, 1e-9);
    r = solve(ctx, "model hmm\nstates R S\nsymbols a b c\npi 0.65 0.35\nA 0.75 0.25; 0.45 0.55\n"
                   "B 0.5 0.35 0.15; 0.1 0.3 0.6\nO c\nask best path\nask marginals\n");
    assert_near(number_at(r, "P_O"), 0.3075, 1e-12);
    assert_near(number_at(r, "gamma/0/0"), 0.3170731707, 1e-9);
    assert_int_equal(json_array_size(json_at(r, "best_path")), 1);
    assert_near(number_at(r, "best_path/0"), 2, 0);
    assert_int_equal(fieldwork(ctx, "run", temp_file(ctx, "p.fw", crf1), "--set", "x=").status, 2);
}

static void ties_are_reported_and_not_spliced(void **state)
{
    fw_context *ctx = *state;
    const char *file = temp_file(ctx, "p.fw",
                                 "model hmm\npi .5 .5\nA .2 .8; .8 .2\nB .5 .5; .5 .5\n"
                                 "O 1 2\nask best path\nask best 10 paths\n");
    json_t *r = results_of(ctx, "run", file);
    const double wanted[] = {0.1, 0.1, 0.025, 0.025};
    assert_int_equal(json_array_size(json_at(r, "best_paths")), 2);
    assert_true(number_at(r, "best_path/0") != number_at(r, "best_path/1"));
    assert_int_equal(json_array_size(json_at(r, "n_best_scores")), 4);
    for (size_t k = 0; k < 4; k++)
        assert_near(exp(number_at(r, fw_format(ctx, "n_best_scores/%zu", k))), wanted[k], 1e-12);
    assert_contains(fieldwork(ctx, "run", file).out, "It is a tie");
}

static void zero_does_not_forbid_but_forbid_does(void **state)
{
    json_t *r =
        solve(*state, "model scores\nlabels O B I\nnode [2 1.5 0; 0 0.25 1.5]\njoin \"\"\n");
    assert_near(number_at(r, "log_Z"), 4.466824791, 1e-9);
    assert_string_equal(json_string_value(json_at(r, "best_path")), "OI");
    assert_near(number_at(r, "best_posterior"), 0.3802886190, 1e-9);
    const char *const constrained[] = {
        "model scores\nlabels O B I\nnode [2 1.5 0; 0 0.25 1.5]\njoin \"\"\n"
        "start 0 0 -inf\nedge [0 0 -inf; 0 0 0; 0 0 0]\nask best labels\nask best path\n",
        "model crf\nlabels O B I\nlength 2\njoin \"\"\nparam s = [2 1.5 0; 0 0.25 1.5]\n"
        "feature f = s[i, 1] * (y[i] = O) + s[i, 2] * (y[i] = B) + s[i, 3] * (y[i] = I) weight 1\n"
        "forbid y[i-1] in {O, start} and y[i] = I\nask gradient of B I\nask best path\n"};
    for (size_t k = 0; k < FW_COUNT(constrained); k++) {
        r = solve(*state, constrained[k]);
        assert_near(number_at(r, "log_Z"), 3.854364668, 1e-9);
        assert_string_equal(json_string_value(json_at(r, "best_path")), "BI");
        assert_near(number_at(r, "best_posterior"), 0.4255534731, 1e-9);
        assert_near(number_at(r, "node_marginals/0/0"), 0.3575696010, 1e-9);
        assert_near(number_at(r, "node_marginals/0/2"), 0, 0);
    }
}

/* With one feature of weight 1, a path's score is the feature's total, counted here by hand. */
static void features_read_what_they_say(void **state)
{
    static const struct {
        const char *formula;
        double total;
    } cases[] = {
        {"y[i-1] = B-NP and y[i] = n", 1},
        {"y[i+1] = n and y[i] = B-NP and i = 1", 1},
        {"i if y[i] = n and y[i+1] = n", 2},
        {"y[1] = B-NP and x[n] = \"？\"", 1},
        {"y[i] = n and x[i] ends with ly", 1},
        {"y[i] = n and suffix(x[i], 2) = ly", 1},
        {"y[i] = n and x[i-1] = The", 1},
        {"y[i] != n and lower(x[i]) = the", 1},
        {"y[i] = n and x[i+3] = x[i+4]", 2},
        {"y[i-1] = start and y[i] = B-NP", 1},
        {"y[i] = 名词 and y[i+1] = stop", 1},
        {"y[i] = n and pos[i] in {N, R}", 2},
        {"y[i] = n and 2 <= i < 3", 1},
        {"sum(j in 1..i: len(x[j])) if y[i] = 名词", 3 + 3 + 6 + 1},
        {"y[i] = n and any(j in 1..n: x[j] = dog)", 2},
        {"y[i] = n and (i = 1 or i = 2)", 1},
        {"y[i] = n and i = 2 or y[i] = 名词", 2},
        {"y[0] = start and y[1] = B-NP", 1},
        {"-2^2 if y[n] = 名词 else 7", -4},
    };
    fw_context *ctx = *state;
    for (size_t k = 0; k < FW_COUNT(cases); k++) {
        json_t *r = solve(
            ctx,
            fw_format(ctx,
                      "model crf\nlabels B-NP n 名词\nx The dog slowly ？\ncolumn pos = D N R P\n"
                      "feature f = %s weight 1\nask score of B-NP n n 名词 as total\n",
                      cases[k].formula));
        if (number_at(r, "total") != cases[k].total)
            stop("%s gave %g", cases[k].formula, number_at(r, "total"));
    }
}

static void other_ways_of_typing_give_the_same_model(void **state)
{
    static const char *const files[] = {
        "model hmm\nstates a b\nsymbols u v\npi = 0.25 0.75\nA = [0.5 0.5; 0.1 0.9]\nB = [1 0; 0.4 "
        "0.6]\nO = u v",
        "\xef\xbb\xbfMODEL HMM\r\n\r\n States: a, b \r\nsymbols {u, v}\r\nPI=(1/4, 3/4)\r\n  A = "
        "[[0.5, 0.5],\r\n"
        "[0.1, 0.9]]\r\nB\r\n\tb: 40% 60%\r\n\ta: 1 0\r\nO = (u, v)  # seen\r\n",
        "model　hmm\rstates：a，b\rsymbols "
        "u、v\rπ＝（０．２５，０。７５）\rA＝【０.５，０.５；０.１，０.９】\r"
        "emission\r1 0\r0.4 1-0.4\rO uv\r",
    };
    for (size_t k = 0; k < FW_COUNT(files); k++) /* 0.25 × 0.5 × 0.6 + 0.75 × 0.4 × 0.9 × 0.6 */
        assert_near(number_at(solve(*state, files[k]), "P_O"), 0.237, 1e-12);
}

static void forty_positions_need_no_enumeration(void **state)
{
    fw_context *ctx = *state;
    const char *file =
        temp_file(ctx, "p.fw",
                  "model crf\nlabels A B C\nlength 40\nfeature t = y[i-1] = y[i] weight 2\n"
                  "ask probability of AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA as P\n");
    assert_near(number_at(results_of(ctx, "run", file), "P"), pow(exp(2) / (exp(2) + 2), 39) / 3,
                1e-12);
    const char *text = fieldwork(ctx, "run", file).out;
    assert_contains(text, "too many to list");
    assert_contains(text, "--detail full");
    assert_in_range(strlen(text), 1000, 9000);
}

static void mistakes_get_a_place_a_cause_and_a_fix(void **state)
{
    static const char *const cases[][4] = {
        {"feature s = y[i] = Vb weight 1", "p.fw:4:20", "'Vb' is not one of the labels",
         "did you mean 'V'"},
        {"featur s = y[i] = V weight 1", "p.fw:4:1", "cannot begin with 'featur'",
         "did you mean 'feature'"},
        {"feature s = y[i] = V", "p.fw:4:21", "expected 'weight'", "weight 0.5"},
        {"feature s = (y[i] = V weight 1", "p.fw:4:23", "expected ')'", "put ')' here"},
        {"feature s = y[i-2] = V and y[i] = N weight 1", "p.fw:4:13", "two neighbouring",
         "x may be read"},
        {"feature s = x[i] = a weight 1", "p.fw:4:13", "reads no label", "y[i] = N"},
        {"feature s = y(i) = V weight 1", "p.fw:4:13", "square brackets", "y[i-1]"},
        {"feature s = y[i] = V and len(x[i]) + 1 weight 1", "p.fw:4:26", "joins conditions",
         "if CONDITION"},
        {"feature s = y[i] = V weight 1e999", "p.fw:4:29", "too large", ""},
        {"feature s = x[i] if y[i] = V weight 1", "p.fw:4:13", "not the word 'a'", ""},
        {"feature s = y[i] = V and lowr(x[i]) = a weight 1", "p.fw:4:26", "no function", "'lower'"},
        {"ask score of N V", "p.fw:4:14", "2 labels", "one label for each"},
        {"ask score of N V 词", "p.fw:4:18", "'词', at position 3", "N, V"},
        {"ask probabilty of N V N", "p.fw:4:5", "not a question", "'probability'"},
        {"ask Z with q = 1", "p.fw:4:12", "no parameter called 'q'", ""},
        {"length 4", "p.fw:4:8", "4 positions", "not needed"},
        {"labels A B", "p.fw:4:1", "given twice", "remove"},
        {"note \"open", "p.fw:4:6", "never closed", "put"},
        {"feature s = y[i] = V and i = 1 or 2 weight 1", "p.fw:4:35", "whole conditions",
         "i in {1, 2}"},
        {"feature s = y[i] = V or N weight 1", "p.fw:4:25", "whole conditions", ""},
        {"feature s = y[i] = V and i = 1 or i = 2 weight 1", "p.fw:4:35", "binds tighter",
         "brackets"},
        {"feature s = y[i] = V and x[0] = a weight 1", "p.fw:4:28", "count from 1", "x[1]"},
        {"feature s = y[0] = V weight 1", "p.fw:4:15", "count from 1", "y[1]"},
        {"feature s = y_i = V weight 1", "p.fw:4:13", "square brackets", "y[i]"},
        {"feature s = y[i] = -1 weight 1", "p.fw:4:20", "'-1' is not one of the labels", ""},
        {"t1 = y[i] = V weight 1", "p.fw:4:1", "cannot begin", "begin the line with 'feature'"},
        {"tags A B", "p.fw:4:1", "given twice", "two names for one"},
        {"forbid y[2] in {N, V}", "p.fw:", "position 2 is the first dead end", ""},
    };
    fw_context *ctx = *state;
    for (size_t k = 0; k < FW_COUNT(cases); k++) {
        const char *text =
            fw_format(ctx, "model crf\nlabels N V\nx a b c\n%s\nask best path\n", cases[k][0]);
        const outcome o = fieldwork(ctx, "run", temp_file(ctx, "p.fw", text));
        assert_int_equal(o.status, 2);
        assert_string_equal(o.out, "");
        assert_contains(o.err, "^\n");
        for (size_t part = 1; part < 4; part++)
            assert_contains(o.err, cases[k][part]);
    }
}

static void too_much_is_refused(void **state)
{
    fw_context *ctx = *state;
    fw_text deep = {.ctx = ctx};
    for (int k = 0; k < 100000; k++)
        fw_append(&deep, "(");
    const char *const cases[][2] = {
        {fw_format(ctx, "labels 1 2\nparam a = %s", fw_string(&deep)), "nested"},
        {"labels 1..999999999", "more than"},
        {"labels 1 2\nlength 1e9", "must be from"},
        {"labels 1..5000\nlength 5000", "limit"},
    };
    for (size_t k = 0; k < FW_COUNT(cases); k++) {
        const outcome o = fieldwork(
            ctx, "run", temp_file(ctx, "p.fw", fw_format(ctx, "model crf\n%s", cases[k][0])));
        assert_int_equal(o.status, 2);
        assert_contains(o.err, cases[k][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_large_feature_value_does_not_overflow),
        TEST(feature_values_may_be_negative),
        TEST(a_sequence_may_have_length_one_but_not_zero),
        TEST(ties_are_reported_and_not_spliced),
        TEST(zero_does_not_forbid_but_forbid_does),
        TEST(features_read_what_they_say),
        TEST(other_ways_of_typing_give_the_same_model),
        TEST(forty_positions_need_no_enumeration),
        TEST(mistakes_get_a_place_a_cause_and_a_fix),
        TEST(too_much_is_refused),
    };
    return cmocka_run_group_tests_name("problem files", tests, NULL, NULL);
}
