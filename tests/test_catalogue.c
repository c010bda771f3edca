/* The catalogue comes out right; mutants of true formulas do not; independence is separation. */
#include "doc/render.h"
#include "graph/separation.h"
#include "lang/examples.h"
#include "lesson/lesson.h"
#include "support/support.h"
#include "verify/meaning_private.h"
#include "verify/sheet.h"

static void every_entry_comes_out_as_expected(void **state)
{
    fw_context *ctx = *state;
    json_t *results = results_of(ctx, "verify", "--trials", "100", "--seed", "5");
    assert_true(json_is_true(json_at(results, "as_expected")));
    assert_true(json_array_size(json_at(results, "entries")) >= 60);
    assert_true(number_at(results, "max_error") < 1e-8);
}

static void every_chapter_has_entries_and_every_entry_a_chapter(void **state)
{
    fw_context *ctx = *state;
    fw_names *named = fw_names_create(ctx);
    for (const fw_example *e = fw_examples; e->id; e++) {
        fw_cursor c;
        const fw_problem *p =
            strchr(e->id, '/') ? fw_problem_read(ctx, fw_example_source(ctx, e->id), NULL) : NULL;
        if (!p)
            continue;
        assert_ok(ctx, fw_statement_given(p, "chapters", &c));
        assert_ptr_equal(fw_find_example(strchr(e->id, '/') + 1), e);
        assert_null(fw_find_chapter(strchr(e->id, '/') + 1));
        for (const char *id; fw_peek(&c) && (id = fw_read_name(&c)); fw_names_add(named, id))
            assert_non_null(fw_find_chapter(id));
    }
    assert_ok(ctx, !fw_failed(ctx));
    for (const fw_chapter *const *chapter = fw_chapters; *chapter; chapter++)
        if (fw_names_find(named, (*chapter)->id) == FW_NONE)
            stop("no entry concerns %s", (*chapter)->id);
}

static fw_claim *claim_about(fw_context *ctx, const char *about, const char *text)
{
    fw_cursor c;
    fw_setting setting = {.subject = fw_cursor_on_text(ctx, "about", about, &c) ? fw_read_subject(c)
                                                                                : NULL};
    fw_claim *claim = setting.subject && fw_cursor_on_text(ctx, "claim", text, &c)
                          ? fw_read_claim(setting, c)
                          : NULL;
    assert_ok(ctx, claim);
    return claim;
}

/* The errata's numbers, from the models that the answer key describes. */
static void quantities_match_the_answer_key(void **state)
{
    static const char *const values[][3] = {
        {"lihang-11.1", "P(y_2 = 2 | y_1 = 1)", "E6_P_y2_2_given_y1_1"},
        {"lihang-11.1", "M_3(1, 2) β_3(2) / β_2(1)", "E6_P_y3_2_given_y2_1"},
        {"lihang-11.1", "score(1, 2, 2) - node_1(1)", "E5_score_122"},
        {"lihang-11.1", "max_y (score(y) - node_1(y_1))", "E5_best_value"},
        {"lihang-11.1", "P(y_3 = 1 | y_2 = 2, y_1)", "E16_P_y3_1_given_y2_2_and_y1/0"},
        {"lihang-10.2", "P(i_1 = 3 | o_1)", "E17_P_i1_given_o1/2"},
        {"lihang-10.2", "γ_1(3)", "E17_P_i1_given_O/2"},
    };
    fw_context *ctx = *state;
    json_t *key = json_at(answer_key(ctx), "errata");
    for (size_t k = 0; k < 2 * FW_COUNT(values); k++) {
        const char *const *row = values[k / 2];
        const double x = number_at(key, row[2]) + (k % 2 ? 1e-9 : 0);
        fw_verdict verdict;
        assert_ok(ctx, fw_check_claim(
                           ctx, claim_about(ctx, row[0], fw_format(ctx, "%s = %.17g", row[1], x)),
                           0, 1, &verdict));
        assert_int_equal(verdict.holds, k % 2 == 0);
    }
}

static bool is_position(const fw_expr *e)
{
    return e->op == FW_ADD || e->op == FW_SUBTRACT || e->op == FW_CONSTANT ||
           (e->op == FW_NAME && fw_listed("t i n T", e->name));
}

/* The `*left`-th mutant of e, counting down; or NULL once they have all been passed. */
static const fw_expr *mutant(fw_context *ctx, const fw_expr *e, size_t *left)
{
    for (size_t k = 0; e->op == FW_MULTIPLY && k < 2; k++)
        if ((*left)-- == 0)
            return e->arg[k]; /* a dropped factor */
    for (size_t k = 0; k < e->n_args; k++) {
        fw_expr *copy = fw_clone(ctx, e, 1, sizeof *e);
        const fw_expr **arg = fw_clone(ctx, e->arg, e->n_args, sizeof *arg);
        assert_ok(ctx, copy && arg);
        memcpy(&copy->arg, &arg, sizeof arg);
        for (int up = 0; (k < e->n_scripts || e->op == FW_RANGE) && is_position(arg[k]) && up < 2;
             up++)
            if ((*left)-- == 0) { /* an index off by one */
                arg[k] =
                    fw_expr_pair(ctx, up ? FW_ADD : FW_SUBTRACT, arg[k], fw_expr_number(ctx, e, 1));
                return copy;
            }
        /* In P() only a swap across the bar changes anything, and x only decorates. */
        if (e->op == FW_CALL && k > 0 && k != e->n_scripts &&
            (*e->name == 'P' ? k == e->given
                             : !fw_is_name(arg[k], "x") && !fw_is_name(arg[k - 1], "x")) &&
            (*left)-- == 0) {
            arg[k] = e->arg[k - 1];
            arg[k - 1] = e->arg[k];
            return copy;
        }
        if (!(e->op == FW_IN && k == 0) && (arg[k] = mutant(ctx, arg[k], left)))
            return copy;
    }
    return NULL;
}

/* Mutants that say the same as their formula. */
static const char *const harmless[] = {
    "Πᵢ₌₂ⁿ⁺¹ ψᵢ",        "Πᵢ₌₂ⁿ⁺¹ P(yᵢ | yᵢ₋₁)", "Πᵢ₌₁ⁿ⁺¹⁻¹ Mᵢ", /* the move to stop has weight 1 */
    "Σᵢ₌₁ⁿ⁺¹ μₖ sₖ",                                             /* and no feature fires there */
    "max_{i_{1:t-1+1}}",                                         /* the event fixes i_t */
    "Cov[Fₗ, Fₖ]",
};

static bool is_harmless(const char *text)
{
    for (size_t k = 0; k < FW_COUNT(harmless); k++)
        if (strstr(text, harmless[k]))
            return true;
    return false;
}

static void no_mutant_of_a_true_formula_passes(void **state)
{
    static const char *const entries[] = {
        "bayes-rule",       "chain-walk",   "chain-as-field", "hmm-joint",
        "hmm-forward",      "hmm-backward", "hmm-posteriors", "hmm-viterbi",
        "crf-parametric",   "crf-vector",   "crf-matrices",   "crf-forward-backward",
        "crf-expectations", "crf-viterbi",  "crf-gradient",   "memm-steps",
        "maxent-form",      "log-odds"};
    size_t refuted = 0, refused = 0, passed = 0;
    for (size_t k = 0; k < FW_COUNT(entries); k++) {
        fw_context *ctx = fw_context_child(*state);
        fw_sheet sheet = {.ctx = ctx};
        const fw_problem *p = fw_problem_read(ctx, fw_example_source(ctx, entries[k]), NULL);
        assert_ok(ctx, p && fw_sheet_read(&sheet, p));
        for (fw_entry *entry = sheet.entry; entry < sheet.entry + sheet.count; entry++) {
            fw_claim *claim = entry->claim;
            const fw_expr *original = claim->side[claim->n_steps];
            for (size_t n = 0, left = 0;
                 (claim->side[claim->n_steps] = mutant(ctx, original, &left)); left = ++n) {
                const bool checked =
                    fw_resolve(ctx, claim) && fw_check_claim(ctx, claim, 100, 1, &entry->verdict);
                assert_true(checked || fw_error_of(ctx)->status == FW_EINPUT);
                fw_error_clear(ctx);
                refused += !checked;
                refuted += checked && !entry->verdict.holds;
                const char *text = fw_plain_formula(ctx, fw_claim_math(ctx, claim, FW_NONE));
                if (checked && entry->verdict.holds && !is_harmless(text)) {
                    print_error("passed: %s\n", text);
                    passed++;
                }
            }
        }
        fw_context_free(ctx);
    }
    print_message("%zu mutants were refuted, and %zu refused as meaningless\n", refuted, refused);
    assert_int_equal(passed, 0);
    assert_true(refuted > 200 && refuted > refused);
}

static void independence_agrees_with_separation(void **state)
{
    enum { N = 6 };
    gsl_rng *rng = fw_random(*state, 0);
    size_t seen[2] = {0, 0};
    for (size_t trial = 0; trial < 300; trial++) {
        fw_context *ctx = fw_context_child(*state);
        fw_graph *g = fw_graph_create(ctx, N, trial % 2);
        fw_text edges = {.ctx = ctx}, set[3] = {{.ctx = ctx}, {.ctx = ctx}, {.ctx = ctx}};
        bool flag[4][N] = {{0}};
        const size_t a = gsl_rng_uniform_int(rng, N),
                     b = (a + 1 + gsl_rng_uniform_int(rng, N - 1)) % N;
        for (size_t v = 0; v < N; v++) {
            static const size_t roles[] = {0, 1, 2, 2, 2, 3, 3, 3, 3, 3};
            const size_t role = v == a   ? 0
                                : v == b ? 1
                                         : roles[gsl_rng_uniform_int(rng, FW_COUNT(roles))];
            flag[role][v] = true;
            if (role < 3)
                fw_append_item(&set[role], ", ", fw_format(ctx, "%c", 'A' + (int)v));
            fw_append_format(&edges, " %c", 'A' + (int)v);
            for (size_t u = 0; u < v; u++)
                if (gsl_rng_uniform(rng) < 0.35 && fw_graph_join(g, u, v))
                    fw_append_format(&edges, " %c%s%c", 'A' + (int)u, g->directed ? "->" : "-",
                                     'A' + (int)v);
        }
        const char *text = fw_format(ctx, "%s ⊥ %s%s%s", fw_string(&set[0]), fw_string(&set[1]),
                                     set[2].size ? " | " : "", fw_string(&set[2]));
        const fw_list *path = fw_open_path(ctx, g, flag[0], flag[1], flag[2]);
        fw_verdict verdict;
        assert_ok(ctx,
                  path &&
                      fw_check_claim(
                          ctx, claim_about(ctx, fw_format(ctx, "graph%s", fw_string(&edges)), text),
                          30, 1, &verdict));
        if (verdict.holds != (path->count == 0))
            stop("%s on%s", text, fw_string(&edges));
        seen[verdict.holds]++;
        fw_context_free(ctx);
    }
    assert_true(seen[0] > 50 && seen[1] > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_entry_comes_out_as_expected),
        TEST(every_chapter_has_entries_and_every_entry_a_chapter),
        TEST(quantities_match_the_answer_key),
        TEST(no_mutant_of_a_true_formula_passes),
        TEST(independence_agrees_with_separation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
