/* The renderers, format by format. */
#include "base/unicode.h"
#include "doc/figure.h"
#include "doc/render.h"
#include "doc/table.h"
#include "support/sample_doc.h"
#include "support/support.h"

static const char *render(fw_doc *doc, fw_format_kind format, size_t width)
{
    assert_non_null(doc);
    const char *page = fw_render(doc, (fw_render_options){.format = format, .width = width});
    assert_ok(doc->ctx, page);
    return page;
}

static const char *sample(fw_context *ctx, fw_format_kind format, const char *name)
{
    return render(sample_doc(ctx, FW_NORMAL, name), format, 0);
}

static size_t occurrences(const char *text, const char *part)
{
    size_t n = 0;
    for (const char *p = text; (p = strstr(p, part)); p++)
        n++;
    return n;
}

static void formulas_read_as_plain_unicode(void **state)
{
    fw_context *ctx = *state;
    const char *const cases[][2] = {
        {fw_math(ctx, "α_{2}(%s) y_{i-1} 2^{10}", fw_upright(ctx, "Rain")), "α₂(Rain) yᵢ₋₁ 2¹⁰"},
        {fw_math(ctx, "Σ_{y} Π_{c ∈ C} w_{start} max_{y_{1}}"), "Σ_y Π_{c ∈ C} w_start max_{y₁}"},
        {fw_math(ctx, "\\frac{a + b}{Z(x)} = \\frac{1}{Z} e"), "(a + b) / Z(x) = (1 / Z) e"},
        {fw_math(ctx, "\\sqrt{2} \\sqrt{2 π} \\{1\\}"), "√2 √(2 π) {1}"},
        {fw_math(ctx, "%s", "x_{1}"), "x_{1}"},
        {fw_math(ctx, "x_{1 } } \\frac{a"), "x₁  a / "},
    };
    for (size_t k = 0; k < FW_COUNT(cases); k++)
        assert_string_equal(fw_plain_formula(ctx, cases[k][0]), cases[k][1]);
}

static void answers_come_first_and_detail_decides_the_rest(void **state)
{
    const char *brief = render(sample_doc(*state, FW_BRIEF, "Rain"), FW_TEXT, 0);
    const char *normal = sample(*state, FW_TEXT, "Rain");
    const char *full = render(sample_doc(*state, FW_FULL, "Rain"), FW_TEXT, 0);
    assert_contains(normal, "Type `Rain`.\n\n▶ P(y | x) = 0.0940 for Rain\n\n1. A path's");
    assert_contains(brief, "0.0940");
    assert_contains(brief, "✗ This check FAILED");
    assert_lacks(brief, "✓");
    assert_lacks(brief, "Opening");
    assert_lacks(normal, "0.5 × 7");
    assert_int_equal(occurrences(full, "0.5 × 7"), 3);
    assert_int_equal(occurrences(full, "δ₁ = 0.25 × 1"), 1); /* four panels have it */
}

static void formulas_and_tables_line_up(void **state)
{
    const char *page = render(sample_doc(*state, FW_NORMAL, "Rain"), FW_TEXT, 60);
    assert_contains(page, "     score(y) = Σᵢ Σₖ λₖ tₖ(yᵢ₋₁, yᵢ, x, i)\n"
                          "                + Σᵢ₌₁ⁿ Σₗ");
    assert_contains(page, "\n              = (1 / Z(x)) exp(-3.2)");
    assert_contains(page, "     Rain         λ₀ t₀       -0.25\n"
                          "     条件随机场   λ₁ t₁      100 ◀\n"
                          "     条件随机场   λ₂ t₂       12.5\n");
}

static void every_line_fits_and_none_starts_with_a_stop(void **state)
{
    for (size_t width = 40; width < 100; width += 3) {
        const char *page = render(sample_doc(*state, FW_FULL, "下雨"), FW_TEXT, width);
        for (const char *line = page; *line; line += strcspn(line, "\n") + 1) {
            assert_in_range(fw_width(line, strcspn(line, "\n")), 0, width);
            const char *first = line + strspn(line, " ");
            assert_lacks("，。；）", *first & 0x80 ? fw_substring(*state, first, 3) : "x");
        }
    }
}

static void a_chinese_word_to_type_is_not_split(void **state)
{
    fw_doc *doc = fw_doc_create(*state, FW_NORMAL);
    assert_non_null(doc);
    fw_say(doc, "`提示`、`跳过`，或者输入`退出`。");
    for (size_t width = 12; width < 40; width++) {
        const char *page = render(doc, FW_TEXT, width);
        assert_contains(page, "`提示`");
        assert_contains(page, "`跳过`");
        assert_contains(page, "`退出`");
    }
}

static void a_wide_table_is_split_and_loses_nothing(void **state)
{
    fw_doc *doc = fw_doc_create(*state, FW_NORMAL);
    fw_table *t = fw_table_add(doc, NULL, 30);
    for (int k = 0; k < 60; k++)
        fw_cell_number(t, 1000 + k);
    for (fw_format_kind format = FW_TEXT; format <= FW_LATEX; format += 2) {
        const char *page = render(doc, format, 0);
        assert_in_range(occurrences(page, "1030"), 2, 3); /* the first column is in each band */
        for (int k = 31; k < 60; k++)
            assert_int_equal(occurrences(page, fw_num(*state, 1000 + k)), 1);
    }
}

static void users_text_stays_text(void **state)
{
    fw_context *ctx = *state;
    const char *html = sample(ctx, FW_HTML, "<img src=x>\"&");
    assert_lacks(html, "<img");
    assert_lacks(html, "x&gt;\"");
    assert_contains(html, "&lt;img src=x&gt;&quot;&amp;");
    const char *latex = sample(ctx, FW_LATEX, "\\input{a}%^^5c#");
    assert_lacks(latex, "\\input");
    assert_lacks(latex, "^^");
    assert_contains(latex, "\\textbackslash{}input\\{a\\}\\%");
    const char *markdown = sample(ctx, FW_MARKDOWN, "[a](b)<i>|$```");
    assert_contains(markdown, "| \\[a\\](b)\\<i\\>\\|\\$\\`\\`\\` |");
    assert_contains(markdown,
                    "{\\lbrack}\\text{a}{\\rbrack}\\text{(b)}{\\lt}\\text{i}{\\gt}{\\vert}");
    assert_contains(markdown, "````text\nmodel crf");
    for (fw_format_kind format = FW_TEXT; format <= FW_JSON; format++) {
        const char *page = sample(ctx, format, "a\033[2J\r\xc2\x9b\xff");
        assert_null(strpbrk(page, "\033\r"));
        assert_lacks(page, "\xc2\x9b");
        assert_null(fw_find_bad_text(page, strlen(page)));
    }
}

static void formulas_are_typeset(void **state)
{
    assert_contains(sample(*state, FW_MARKDOWN, "Rain"), "$P(y\\mid x)=0.0940$");
    assert_contains(sample(*state, FW_LATEX, "Rain"), "\\tilde{P}(\\hat{y}\\mid x)");
    assert_contains(sample(*state, FW_LATEX, "Rain"), "{ctex}");
    assert_contains(sample(*state, FW_HTML, "Rain"), "<msub><mi>λ</mi><mi>k</mi></msub>");
    fw_doc *doc = fw_doc_create(*state, FW_NORMAL);
    fw_formula(doc, "y'_{i}^{2} x_{1}_{2} = 𝟏 𝒮 𝔼");
    const char *latex = render(doc, FW_LATEX, 0);
    assert_contains(latex, "y^{\\prime}_{i}{}^{2}\\,x_{1}{}_{2}");
    assert_contains(latex, "\\mathbf{1}\\,\\mathcal{S}\\,\\mathbb{E}");
    assert_lacks(latex, "ctex");
}

static void json_has_results_and_steps(void **state)
{
    json_t *all = json_loads(sample(*state, FW_JSON, "Rain"), 0, NULL);
    assert_true(number_at(all, "results/third") == 1.0 / 3);
    assert_string_equal(json_string_value(json_at(all, "steps/1/kind")), "answer");
    assert_string_equal(json_string_value(json_at(all, "steps/3/steps/0/rows/2/2/why")),
                        "s(Rain) = 1 + 0.5 × 7");
    assert_near(number_at(all, "steps/4/steps/0/panels/1/mass/1/0/1"), 0.5, 0);
    json_decref(all);
}

static fw_doc *random_graph(fw_context *ctx, gsl_rng *rng, size_t n, size_t links)
{
    fw_doc *doc = fw_doc_create(ctx, FW_NORMAL);
    fw_diagram *d = fw_diagram_add(doc, NULL);
    for (size_t v = 0; v < n; v++)
        fw_diagram_vertex(d, (fw_vertex){.text = fw_format(ctx, "v%zu.", v)});
    for (size_t k = 0; k < links; k++)
        fw_diagram_link(d, (fw_link){gsl_rng_uniform_int(rng, n), gsl_rng_uniform_int(rng, n),
                                     .directed = true});
    return doc;
}

static void a_drawn_graph_has_every_vertex_and_arrow(void **state)
{
    gsl_rng *rng = fw_random(*state, 0);
    for (size_t trial = 0; trial < 40; trial++) {
        const size_t n = 2 + trial % 6, links = trial % (n + 1);
        fw_doc *doc = random_graph(*state, rng, n, links);
        const char *text = render(doc, FW_TEXT, 0), *html = render(doc, FW_HTML, 0);
        assert_int_equal(occurrences(text, "▶") + occurrences(text, "◀") + occurrences(text, "▲") +
                             occurrences(text, "▼"),
                         links);
        assert_int_equal(occurrences(text, "."), n);
        assert_int_equal(occurrences(html, "<path class=\"solid"), links);
        assert_int_equal(occurrences(html, "<rect"), n);
    }
    const char *big = render(random_graph(*state, rng, 200, 300), FW_TEXT, 0);
    assert_contains(big, "too big to draw");
    assert_int_equal(occurrences(big, "→"), 300);
}

static void plots_survive_awkward_numbers(void **state)
{
    const double ys[][3] = {{1, 1, 1}, {0, 0, 0}, {NAN, INFINITY, -1}, {-1e299, 1e-320, 1e299}};
    for (size_t k = 0; k < 2 * FW_COUNT(ys); k++) {
        fw_doc *doc = fw_doc_create(*state, FW_NORMAL);
        fw_plot *p = fw_plot_add(doc, NULL, "x", "y");
        p->log_y = k % 2;
        fw_plot_series(p, (fw_series){"s", FW_LINE, 3, NULL, ys[k / 2]});
        assert_int_equal(occurrences(render(doc, FW_TEXT, 0), "●") > 1, k != 3 && k != 5);
        assert_lacks(render(doc, FW_LATEX, 0), "nan");
    }
}

static void any_marks_in_any_order_give_sound_text(void **state)
{
    static const char *const pieces[] = {"\xf5", "\xf6", "\xf7", "\xf8", "\xf9",     "\xfa", "\xfb",
                                         "\xfc", "\xfd", "x",    " ",    "=",        "(",    ")",
                                         "Σ",    "中",   "1",    "'",    "\xcc\x82", ","};
    gsl_rng *rng = fw_random(*state, 0);
    for (size_t trial = 0; trial < 300; trial++) {
        fw_context *ctx = fw_context_child(*state);
        fw_text rich = {.ctx = ctx};
        for (size_t k = 0; k < trial; k++)
            fw_append(&rich, pieces[gsl_rng_uniform_int(rng, FW_COUNT(pieces))]);
        fw_doc *doc = fw_doc_create(ctx, FW_FULL);
        fw_say(doc, "%s", fw_string(&rich));
        fw_formula(doc, "%s", fw_string(&rich));
        for (fw_format_kind format = FW_TEXT; format <= FW_JSON; format++) {
            const char *page = render(doc, format, 0);
            assert_null(fw_find_bad_text(page, strlen(page)));
            if (format == FW_LATEX)
                assert_int_equal(occurrences(page, "{"), occurrences(page, "}"));
        }
        fw_context_free(ctx);
    }
}

static void a_failed_allocation_is_reported(void **state)
{
    fw_context *ctx = *state;
    fw_doc *doc = sample_doc(ctx, FW_FULL, "Rain");
    for (fw_format_kind format = FW_TEXT; format <= FW_JSON; format++) {
        const char *whole = render(doc, format, 0), *page = NULL;
        for (size_t allowed = 0; !page; allowed += 1 + allowed / 40) {
            fw_settings_of(ctx)->allocations_left = allowed;
            page = fw_render(doc, (fw_render_options){.format = format});
            assert_int_equal(fw_error_of(ctx)->status, page ? FW_OK : FW_EMEMORY);
            fw_error_clear(ctx);
        }
        assert_string_equal(page, whole);
        fw_settings_of(ctx)->allocations_left = FW_NONE;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(formulas_read_as_plain_unicode),
        TEST(answers_come_first_and_detail_decides_the_rest),
        TEST(formulas_and_tables_line_up),
        TEST(every_line_fits_and_none_starts_with_a_stop),
        TEST(a_chinese_word_to_type_is_not_split),
        TEST(a_wide_table_is_split_and_loses_nothing),
        TEST(users_text_stays_text),
        TEST(formulas_are_typeset),
        TEST(json_has_results_and_steps),
        TEST(a_drawn_graph_has_every_vertex_and_arrow),
        TEST(plots_survive_awkward_numbers),
        TEST(any_marks_in_any_order_give_sound_text),
        TEST(a_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
