/* Faults that users of other tools have met, through the command line. The expected values come
 * from exact fractions or closed forms. */
#include "support/support.h"

static const char *const exact[] = {"junction-tree", "elimination", "propagation", "enumeration"};
enum { BY_MESSAGES = 3, EXACT = 4 };

#define ask(ctx, m, ...) results_of(ctx, "infer", __VA_ARGS__, "--method", exact[m])
#define assert_at(results, path, want) assert_near(number_at(results, path), want, 1e-9)
#define assert_state(results, path, want) \
    assert_string_equal(json_string_value(json_at(results, path)), want)

static void assert_refused(outcome o, const char *cause)
{
    assert_int_equal(o.status, 2);
    assert_string_equal(o.out, "");
    assert_contains(o.err, cause);
}

static const char *lamp(fw_context *ctx)
{
    return temp_file(ctx, "lamp.bif",
                     "network n1 { }\n"
                     "variable Power { type discrete [ 2 ] { on, off }; }\n"
                     "variable Lamp { type discrete [ 2 ] { lit, dark }; }\n"
                     "variable Moth { type discrete [ 2 ] { yes, no }; }\n"
                     "variable Coin { type discrete [ 2 ] { heads, tails }; }\n"
                     "probability ( Power ) { table 0.85, 0.15; }\n"
                     "probability ( Lamp | Power ) { (on) 0.9, 0.1; (off) 0.0, 1.0; }\n"
                     "probability ( Moth | Lamp ) { (lit) 0.6, 0.4; (dark) 0.05, 0.95; }\n"
                     "probability ( Coin ) { table 0.45, 0.55; }\n");
}

typedef enum { CHAIN, STAR, COMPLETE } shape;

/* Binary variables, with one table on every edge. */
static const char *pairwise(fw_context *ctx, shape kind, size_t n, const char *table)
{
    fw_text states = {.ctx = ctx}, scopes = {.ctx = ctx}, tables = {.ctx = ctx};
    size_t n_edges = 0;
    for (size_t v = 0; v < n; v++) {
        fw_append(&states, " 2");
        for (size_t u = 0; u < v; u++)
            if (kind == COMPLETE || u == (kind == STAR ? 0 : v - 1)) {
                fw_append_format(&scopes, "2 %zu %zu\n", u, v);
                fw_append_format(&tables, "4 %s\n", table);
                n_edges++;
            }
    }
    return temp_file(ctx, "pairs.uai",
                     fw_format(ctx, "MARKOV %zu%s\n%zu\n%s%s", n, states.data, n_edges, scopes.data,
                               tables.data));
}

static void a_huge_normaliser_does_not_overflow(void **state)
{
    fw_context *ctx = *state;
    const char *chain = pairwise(ctx, CHAIN, 400, "30 10 10 20");
    for (size_t m = 0; m < BY_MESSAGES; m++) {
        json_t *r = ask(ctx, m, chain);
        assert_at(r, "log_z", 1432.456750);
        assert_at(r, "marginals/0/0", 0.6180339887);
    }
    assert_contains(fieldwork(ctx, "infer", pairwise(ctx, CHAIN, 4, "30 10 10 20")).out, "90000");
}

static void much_evidence_is_not_impossible(void **state)
{
    fw_context *ctx = *state;
    fw_text model = {.ctx = ctx}, seen = {.ctx = ctx};
    fw_append(&model, "variable C { type discrete[2] {a, b}; } probability (C) { table .3 .7; }\n");
    for (int k = 0; k < 801; k++) {
        fw_append_format(&model, "variable X%d { type discrete[2] {yes, no}; }\n", k);
        fw_append_format(&model, "probability (X%d | C) { (%s) .1 .9; default .2 .8; }\n", k,
                         k < 400 ? "a" : "b");
        fw_append_format(&seen, "X%d = yes\n", k);
    }
    for (size_t m = 0; m < EXACT; m++) {
        json_t *r = ask(ctx, m, temp_file(ctx, "many.bif", model.data), "--evidence",
                        temp_file(ctx, "seen.txt", seen.data));
        assert_at(r, "marginals/C/a", 6.0 / 13);
        assert_at(r, "log_z", -1566.849423);
    }
}

static void impossible_evidence_is_an_error_with_probability_zero(void **state)
{
    fw_context *ctx = *state;
    const char *net = lamp(ctx), *given = "--given=Power=off,Lamp=lit";
    for (size_t m = 0; m < EXACT; m++) {
        assert_refused(fieldwork(ctx, "infer", net, given, "--method", exact[m], "--query", "Moth"),
                       "impossible");
        assert_refused(fieldwork(ctx, "infer", net, given, "--method", exact[m], "--query", "Coin"),
                       "impossible");
        assert_true(json_is_null(json_at(ask(ctx, m, net, given, "--ask", "logz"), "log_z")));
    }
    assert_contains(fieldwork(ctx, "infer", net, given, "--ask", "logz").out, "P(e) = 0");
}

static void the_best_assignment_is_not_each_variables_best_state(void **state)
{
    fw_context *ctx = *state;
    const char *net = pairwise(ctx, CHAIN, 2, "1 8 6 5");
    for (size_t m = 0; m < EXACT; m++) {
        json_t *r = ask(ctx, m, net, "--ask", "map");
        assert_state(r, "map/0", "0");
        assert_state(r, "map/1", "1");
        assert_at(r, "map_probability", 0.4);
        assert_at(r, "log_z", log(20));
        assert_at(ask(ctx, m, net), "marginals/1/1", 0.65);
        r = ask(ctx, m, net, "--ask", "map", "--query", "0");
        assert_state(r, "map/0", "1");
        assert_at(r, "map_probability", 0.55);
    }
}

static void ties_are_reported_and_never_spliced(void **state)
{
    fw_context *ctx = *state;
    const char *net = pairwise(ctx, CHAIN, 2, "1 4 4 1");
    for (size_t m = 0; m < EXACT; m++) {
        json_t *r = ask(ctx, m, net, "--ask", "map");
        assert_state(r, "map/0", "0");
        assert_state(r, "map/1", "1");
        assert_state(r, "ties/0/0", "1");
        assert_int_equal(json_array_size(json_at(r, "ties")), 1);
    }
    assert_contains(fieldwork(ctx, "infer", net, "--ask", "map").out, "tie: 2 assignments");
}

static const char *crop(fw_context *ctx, const char *last_row)
{
    return temp_file(
        ctx, "crop.bif",
        fw_format(ctx,
                  "network n2 { }\n"
                  "variable Soil { type discrete [ 3 ] { sand, loam, clay }; }\n"
                  "variable Water { type discrete [ 2 ] { wet, dry }; }\n"
                  "variable Crop { type discrete [ 2 ] { poor, good }; }\n"
                  "probability ( Soil ) { table 0.2, 0.5, 0.3; }\n"
                  "probability ( Water ) { table 0.65, 0.35; }\n"
                  "probability ( Crop | Water, Soil ) {\n"
                  "  (dry, clay) 0.55, 0.45;  (wet, sand) 0.35, 0.65;  (dry, sand) 0.95, 0.05;\n"
                  "  (wet, clay) 0.45, 0.55;  (dry, loam) 0.6, 0.4;    %s\n}\n",
                  last_row));
}

static void rows_are_read_by_their_labels(void **state)
{
    fw_context *ctx = *state;
    json_t *r = ask(ctx, 0, crop(ctx, "(wet, loam) 0.15, 0.85;"), "--given", "Crop=good");
    assert_at(r, "log_z", log(0.58875));
    assert_at(r, "marginals/Soil/sand", 0.1494692144);
    assert_at(r, "marginals/Soil/loam", 0.5881104034);
    assert_at(r, "marginals/Water/wet", 0.7949044586);
    assert_refused(fieldwork(ctx, "infer", crop(ctx, "")), "(Water = wet, Soil = loam) is missing");
    assert_refused(fieldwork(ctx, "infer", crop(ctx, "(dry, clay) 0.5, 0.5;")),
                   "(Water = dry, Soil = clay) twice");
}

static void a_scope_keeps_its_order(void **state)
{
    fw_context *ctx = *state;
    const char *net =
        temp_file(ctx, "a.uai", "MARKOV\n2\n2 3\n2\n1 0\n2 1 0\n2\n1 4\n6\n1 2 3 5 7 1.1e1");
    json_t *r = ask(ctx, 0, net);
    assert_at(r, "log_z", log(83));
    assert_at(r, "marginals/0/0", 0.1325301205);
    assert_at(r, "marginals/1/1", 0.2771084337);
    assert_state(ask(ctx, 0, net, "--ask", "map"), "map/1", "2");
}

static void a_file_may_have_a_byte_order_mark_and_no_last_line_end(void **state)
{
    fw_context *ctx = *state;
    const char *uai = temp_file(ctx, "a.uai",
                                "\xef\xbb\xbfMARKOV\r\n1\r\n2\r\n \t\r\n1\r\n1 0\r\n2\r\n1 4"),
               *bif = temp_file(ctx, "a.bif",
                                "\xef\xbb\xbfvariable A { type discrete[2] {y, n}; }\r\n \t\r\n"
                                "probability (A) { table 0.2 0.8; }");
    assert_at(ask(ctx, 0, uai), "marginals/0/0", 0.2);
    assert_at(ask(ctx, 0, bif), "marginals/A/y", 0.2);
}

static void a_numeric_name_is_not_a_position(void **state)
{
    fw_context *ctx = *state;
    const char *net = temp_file(ctx, "dose.bif",
                                "variable Dose { type discrete[3] {2, 3, 1}; }\n"
                                "variable React { type discrete[2] {yes, no}; }\n"
                                "probability (Dose) { table 0.3 0.5 0.2; }\n"
                                "probability (React | Dose) { table .9 .4 .1 .1 .6 .9; }");
    assert_at(ask(ctx, 0, net, "--given", "Dose=1"), "marginals/React/yes", 0.1);
    json_t *dose = json_at(ask(ctx, 0, net, "--given", "React=yes"), "marginals/Dose");
    assert_at(dose, "2", 0.5510204082);
    assert_at(dose, "1", 0.04081632653);
    assert_string_equal(json_object_iter_key(json_object_iter(dose)), "2");
    assert_refused(fieldwork(ctx, "infer", net, "--given", "Dose=0"), "2, 3, 1");
}

static outcome with_table(fw_context *ctx, const char *prior, const char *rows, const char *method)
{
    const char *text = fw_format(ctx,
                                 "variable A { type discrete[3] {a, b, c}; }\n"
                                 "variable B { type discrete[2] {y, n}; }\n"
                                 "probability (A) { table %s; } probability (B | A) { %s }",
                                 prior, rows);
    return fieldwork(ctx, "infer", temp_file(ctx, "rows.bif", text), "--method", method);
}

static void rows_sum_to_one_within_rounding(void **state)
{
    fw_context *ctx = *state;
    const char *prior = "0.7 0.2 0.1", *even = "default 0.5 0.5;";
    const outcome quiet = with_table(ctx, prior, even, "jt");
    assert_int_equal(quiet.status, 0);
    assert_string_equal(quiet.err, "");
    assert_int_equal(with_table(ctx, "0.1428571 0.4285714 0.4285714", even, "lw").status, 0);
    assert_refused(with_table(ctx, prior, "(b) 0.5 0.4; default 1 0;", "jt"),
                   "P(B | A = b) sums to 0.9");
    assert_refused(with_table(ctx, prior, "(c) 1.2 -0.2; default 1 0;", "jt"),
                   "P(B | A = c) sums to 1, but holds -0.2");
    assert_refused(with_table(ctx, prior, "default 0 0;", "jt"), "P(B | A = a) sums to 0,");
    assert_refused(with_table(ctx, prior, "(a) .5 .1; (b) .3 .2; (c) .2 .7;", "jt"),
                   "the columns sum to 1");
}

static void isolated_variables_and_zeros_in_messages(void **state)
{
    fw_context *ctx = *state;
    const char *net = lamp(ctx);
    for (size_t m = 0; m < EXACT; m++) {
        assert_at(ask(ctx, m, net, "--given", "Moth=yes"), "marginals/Coin/heads", 0.45);
        json_t *r = ask(ctx, m, net, "--given", "Moth=yes", "--given", "Coin=heads");
        assert_at(r, "log_z", log(0.2118375));
        assert_at(r, "marginals/Power/on", 0.9840679766);
        r = ask(ctx, m, net, "--given", "Moth=yes", "--ask", "map");
        assert_state(r, "map/Lamp", "lit");
        assert_state(r, "map/Coin", "tails");
        assert_at(r, "map_log_score", log(0.25245));
        assert_at(ask(ctx, m, net, "--given", "Power=off"), "marginals/Moth/yes", 0.05);
    }
}

static void evidence_on_the_query_and_bad_evidence(void **state)
{
    fw_context *ctx = *state;
    const char *net = lamp(ctx);
    json_t *r = ask(ctx, 0, net, "--given", "Lamp＝dark", "--query", "Lamp");
    assert_at(r, "marginals/Lamp/dark", 1);
    assert_at(r, "log_z", log(0.235));
    assert_at(ask(ctx, 0, net), "marginals/Moth/yes", 0.47075);
    /* A likelihood is multiplied in: it does not become the marginal. */
    assert_at(ask(ctx, 0, net, "--likelihood", "Coin=0.8,0.2"), "marginals/Coin/heads",
              0.36 / 0.47);
    assert_at(ask(ctx, 0, net, "--query", "Moth,Power"), "joint/1/probability", 0.15 * 0.05);
    static const char *const bad[][3] = {{"--given", "Lamp=dark,Lamp=lit", "both 'dark' and 'lit'"},
                                         {"--given", "Lamp=dim", "no state 'dim'"},
                                         {"--given", "Lump=lit", "no variable 'Lump'"},
                                         {"--given", "Lamp", "no equals sign"},
                                         {"--likelihood", "Lamp=1", "each of its 2 states"},
                                         {"--likelihood", "Lamp=1,-1", "not '-1'"},
                                         {"--likelihood", "Lamp=0,0", "impossible"},
                                         {"--query", "Lamp,Lamp", "listed twice"},
                                         {"--samples", "10", "no use for --samples"}};
    for (size_t k = 0; k < FW_COUNT(bad); k++)
        assert_refused(fieldwork(ctx, "infer", net, bad[k][0], bad[k][1]), bad[k][2]);
}

static void equal_factors_are_not_merged(void **state)
{
    for (size_t m = 0; m < EXACT; m++) {
        json_t *r = ask(*state, m, pairwise(*state, STAR, 3, "1 2 3 4"));
        assert_at(r, "log_z", log(58));
        assert_at(r, "marginals/0/0", 0.1551724138);
    }
}

static void loopy_propagation_is_marked_approximate(void **state)
{
    fw_context *ctx = *state;
    const char *net = temp_file(ctx, "triangle.uai",
                                "MARKOV 3 2 2 2 4  2 0 1  2 1 2  2 0 2  1 0\n"
                                "4 5 1 1 5  4 5 1 1 5  4 5 1 1 5  2 3 1");
    json_t *r = results_of(ctx, "infer", net);
    assert_true(json_is_true(json_at(r, "exact")));
    assert_at(r, "log_z", log(560));
    assert_at(r, "marginals/1/0", 0.7142857143);
    r = results_of(ctx, "infer", net, "--method", "loopy");
    assert_true(json_is_false(json_at(r, "exact")) && json_is_true(json_at(r, "converged")));
    assert_at(r, "marginals/0/0", 0.8642672662);
    assert_at(r, "marginals/1/0", 0.8122290853);
    assert_contains(fieldwork(ctx, "infer", net, "--method", "loopy").out, "Approximate");
    assert_contains(fieldwork(ctx, "infer", net, "--method", "loopy", "--iterations", "2").out,
                    "NOT CONVERGED");
    assert_refused(fieldwork(ctx, "infer", net, "--method", "propagation"), "has a loop");
}

/* Three binary variables cannot all differ, though any two can. */
static void a_contradiction_round_a_loop_is_found(void **state)
{
    static const char *const methods[] = {"jt", "gibbs", "loopy", "mean-field"};
    const char *net = pairwise(*state, COMPLETE, 3, "0 1 1 0");
    for (size_t m = 0; m < FW_COUNT(methods); m++)
        assert_refused(fieldwork(*state, "infer", net, "--method", methods[m]), "Z is 0");
}

/* No change of one variable leads from 000 to 111, whichever way the chains start. */
static void trapped_chains_are_not_called_converged(void **state)
{
    fw_context *ctx = *state;
    const char *net = pairwise(ctx, CHAIN, 3, "1 0 0 1");
    for (int seed = 0; seed < 20; seed++) {
        json_t *r = results_of(ctx, "infer", net, "--method", "gibbs", "--seed",
                               fw_format(ctx, "%d", seed));
        assert_true(json_is_false(json_at(r, "converged")));
    }
}

static void a_model_too_wide_is_refused_with_its_size(void **state)
{
    fw_context *ctx = *state;
    const char *star = pairwise(ctx, STAR, 61, "3 1 1 2");
    for (size_t m = 0; m < BY_MESSAGES; m++) {
        json_t *r = ask(ctx, m, star);
        assert_at(r, "log_z", 83.17766170);
        assert_at(r, "marginals/0/0", 0.9999999681);
    }
    assert_refused(fieldwork(ctx, "infer", star, "--order", "0"), "2^61 entries");
    const outcome wide = fieldwork(ctx, "infer", pairwise(ctx, COMPLETE, 40, "2 1 1 2"));
    assert_refused(wide, "2^40 entries");
    assert_contains(wide.err, "8 TiB");
    assert_contains(wide.err, "--method loopy");
    assert_refused(fieldwork(ctx, "infer", pairwise(ctx, COMPLETE, 70, "2 1 1 2")), "2^70 entries");
    assert_refused(fieldwork(ctx, "infer", pairwise(ctx, COMPLETE, 150, "2 1 1 2")),
                   "more than 2^100 entries");
}

static void every_method_explains_every_question_without_changing_the_answer(void **state)
{
    fw_context *ctx = *state;
    static const char *const methods[] = {"jt",    "ve", "bp",  "enumerate",
                                          "gibbs", "lw", "lbp", "mf"};
    static const char *const questions[] = {"--ask=marginals", "--ask=map", "--ask=logz",
                                            "--query=Power"};
    const char *net = lamp(ctx);
    for (size_t k = 0; k < FW_COUNT(methods) * FW_COUNT(questions); k++) {
        const char *method = methods[k / FW_COUNT(questions)],
                   *question = questions[k % FW_COUNT(questions)];
        const outcome plain =
            fieldwork(ctx, "infer", net, "--given=Moth=yes", "--method", method, question);
        const outcome shown = fieldwork(ctx, "infer", net, "--given=Moth=yes", "--method", method,
                                        question, "--explain");
        assert_int_equal(shown.status, plain.status);
        const char *answer = strstr(plain.out, "▶");
        if (!answer)
            continue;
        assert_contains(shown.out, fw_substring(ctx, answer, strcspn(answer, "\n")));
        assert_contains(shown.out, "\n1. ");
    }
}

static void examples_and_problem_files_are_models_too(void **state)
{
    fw_context *ctx = *state;
    const char *copy = temp_path(ctx, "copy.fw");
    assert_at(ask(ctx, 0, "asia", "--given", "xray=yes,dysp=yes"), "marginals/lung/yes",
              0.6212527967);
    assert_int_equal(fieldwork(ctx, "convert", lamp(ctx), copy).status, 0);
    assert_at(ask(ctx, 0, copy), "marginals/Moth/yes", 0.47075);
    assert_refused(fieldwork(ctx, "infer", "asiaa"), "asia");
    assert_refused(fieldwork(ctx, "infer", temp_file(ctx, "notes.txt", "hello")), "not a BIF");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_huge_normaliser_does_not_overflow),
        TEST(much_evidence_is_not_impossible),
        TEST(impossible_evidence_is_an_error_with_probability_zero),
        TEST(the_best_assignment_is_not_each_variables_best_state),
        TEST(ties_are_reported_and_never_spliced),
        TEST(rows_are_read_by_their_labels),
        TEST(a_scope_keeps_its_order),
        TEST(a_file_may_have_a_byte_order_mark_and_no_last_line_end),
        TEST(a_numeric_name_is_not_a_position),
        TEST(rows_sum_to_one_within_rounding),
        TEST(isolated_variables_and_zeros_in_messages),
        TEST(evidence_on_the_query_and_bad_evidence),
        TEST(equal_factors_are_not_merged),
        TEST(loopy_propagation_is_marked_approximate),
        TEST(a_contradiction_round_a_loop_is_found),
        TEST(trapped_chains_are_not_called_converged),
        TEST(a_model_too_wide_is_refused_with_its_size),
        TEST(every_method_explains_every_question_without_changing_the_answer),
        TEST(examples_and_problem_files_are_models_too),
    };
    return cmocka_run_group_tests_name("network pitfalls", tests, NULL, NULL);
}
