#include "sample_doc.h"

#include "doc/figure.h"
#include "doc/results.h"
#include "doc/table.h"

static void add_table(fw_doc *doc, const char *name)
{
    fw_table *t = fw_table_add(doc, name, 3);
    fw_cell(t, name);
    fw_cell_math(t, "α_{2}(%s)", fw_upright(doc->ctx, name));
    fw_cell(t, "score");
    for (int i = 0; i < 3; i++) {
        fw_cell(t, i ? "条件随机场" : name);
        fw_cell_math(t, "λ_{%d} t_{%d}", i, i);
        fw_cell_number(t, i ? 100.0 / i / i / i : -0.25);
        fw_cell_why(t, "s(%s) = %d + 0.5 × 7", fw_upright(doc->ctx, name), i);
        fw_cell_mark(t, i == 1);
    }
    fw_matrices *m = fw_matrices_add(doc);
    fw_matrix_add_numbers(m, fw_upright(doc->ctx, name), (double[]){1, 0.25, 12.5, 0}, 2, 2);
    fw_matrix_add_numbers(m, fw_math(doc->ctx, "M_{2}"), (double[]){1, 2, 3}, 1, 3);
}

static void add_trellises(fw_doc *doc, const char *name, size_t K)
{
    fw_trellises *figure = fw_trellises_add(doc, name, 2, 3, K);
    for (size_t k = 0; figure && k < 2; k++) {
        fw_trellis *p = &figure->panel[k];
        p->title = k ? "CRF" : name;
        for (size_t i = 0; i < 3 * K; i++) {
            p->column[i / K] = i < K ? name : fw_inline(doc->ctx, "i = %zu", i / K + 1);
            p->label[i % K] = i % K ? "B" : name;
            p->node[i] = fw_num(doc->ctx, 0.25 * (double)i);
            p->why[i] = fw_math(doc->ctx, "δ_{%zu} = 0.25 × %zu", i, i);
            p->path[i / K] = (i / K + k) % 2;
        }
        for (size_t i = 0; i < 2 * K * K; i++) {
            p->mass[i] = (double)(i % 4 + 1) / 4;
            p->edge[i] = fw_num(doc->ctx, p->mass[i]);
        }
    }
}

static void add_diagram(fw_doc *doc, const char *name, bool directed)
{
    static const size_t ends[][2] = {{0, 2}, {1, 2}, {2, 3}, {2, 4}, {0, 3}, {3, 5}, {4, 5}};
    const char *const names[] = {name, "Earthquake", "Alarm", "John", "Mary", "报警"};
    fw_diagram *d = fw_diagram_add(doc, name);
    for (size_t v = 0; v < FW_COUNT(names); v++)
        fw_diagram_vertex(d, (fw_vertex){names[v], (fw_style)(v % 4), .boxed = v == 4});
    for (size_t k = 0; k < FW_COUNT(ends); k++)
        fw_diagram_link(d, (fw_link){ends[k][0], ends[k][1], directed, (fw_style)(k % 4),
                                     k == 2 ? name : NULL});
}

static void add_plot(fw_doc *doc, const char *name)
{
    fw_plot *p = fw_plot_add(doc, name, name, name);
    fw_plot_series(p, (fw_series){name, FW_LINE, 5, NULL, (double[]){9, 4, 2.5, 2.1, 2}});
    fw_plot_series(p, (fw_series){"BFGS", FW_POINTS, 4, NULL, (double[]){9, 3, 1.5, 1}});
    fw_plot_series(p, (fw_series){"best", FW_REFERENCE, 2, (double[]){0, 4}, (double[]){1, 1}});
}

fw_doc *sample_doc(fw_context *ctx, fw_detail detail, const char *name)
{
    fw_doc *doc = fw_doc_create(ctx, detail);
    if (!doc)
        return NULL;
    fw_title(doc, "The title, with %s and $y_{i-1}$", name);
    fw_say(doc, "Opening words: %s. Type `%s`.", name, name);
    fw_step(doc, "A path's score adds up the weight of every feature that fires on %s.", name);
    fw_formula(doc, "score(y) = Σ_{i} Σ_{k} λ_{k} t_{k}(y_{i-1}, y_{i}, x, i) + "
                    "Σ_{i=1}^{n} Σ_{l} μ_{l} s_{l}(y_{i}, x, i) + Σ_{y} \\sqrt{2 π} P̃(ŷ | x)");
    fw_formula(doc, "= \\frac{1}{Z(x)} exp(-3.2) + \\frac{a + b}{%s} ≈ 6e-14",
               fw_upright(ctx, name));
    fw_check(doc, 6e-14, 1e-9, "The forward recursion reaches the same $Z$");
    fw_step(doc, "Walk along $y$.");
    add_table(doc, name);
    fw_note(doc,
            "路径的得分是所有被激活的特征的权重之和，它还不是概率；规范化因子（即 $Z(x)$）"
            "把全部路径的非规范化概率加起来。%s",
            name);
    fw_code(doc, fw_format(ctx, "model crf\nlabels %s", name));
    fw_answer(doc, "$P(y | x) = 0.0940$ for %s", name);
    fw_section(doc, "Figures of %s", name);
    add_trellises(doc, name, 2);
    add_trellises(doc, name, 3);
    add_diagram(doc, name, true);
    add_diagram(doc, name, false);
    add_plot(doc, name);
    fw_step(doc, "A last step.");
    fw_check_that(doc, false, "Two and two make five.");
    fw_section_end(doc);
    fw_result_number(doc, "third", 1.0 / 3);
    return doc;
}
