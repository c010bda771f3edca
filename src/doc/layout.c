/* What the drawings of trellises and plots share, and the tables that stand in for drawings. */
#include "doc/layout_private.h"

#include <math.h>

size_t fw_widest(fw_context *ctx, const char *const *rich, size_t n)
{
    size_t widest = 0;
    for (size_t k = 0; k < n; k++)
        widest = fw_larger(widest, fw_width(fw_plain_words(ctx, rich[k]), FW_NONE));
    return widest;
}

bool fw_move_is_marked(const fw_trellis *p, size_t move)
{
    const size_t K = p->n_labels, t = move / K / K;
    return p->path[t] == move / K % K && p->path[t + 1] == move % K;
}

bool fw_move_is_drawn(const fw_trellis *p, size_t move)
{
    return p->mass[move] > 0 || fw_move_is_marked(p, move);
}

bool fw_masses_differ(const fw_trellis *p)
{
    double seen = 0;
    for (size_t k = 0; k < (p->length - 1) * p->n_labels * p->n_labels; k++) {
        if (p->mass[k] > 0 && seen > 0 && p->mass[k] != seen)
            return true;
        seen = p->mass[k] > 0 ? p->mass[k] : seen;
    }
    return false;
}

static fw_table *new_table(fw_context *ctx, size_t n_columns)
{
    return fw_clone(ctx, &(fw_table){.ctx = ctx, .n_columns = n_columns}, 1, sizeof(fw_table));
}

static const char *or_blank(const char *text)
{
    return text ? text : "";
}

fw_table *fw_table_of_moves(fw_context *ctx, const fw_trellis *p)
{
    const size_t T = p->length, K = p->n_labels;
    fw_table *table = new_table(ctx, T);
    fw_cell(table, p->title ? p->title : fw_words(ctx, "move"));
    for (size_t t = 1; t < T; t++)
        fw_cell_words(table, "into %s", or_blank(p->column[t]));
    for (size_t pair = 0; pair < K * K; pair++) {
        size_t t = 0;
        while (t + 1 < T && !p->edge[t * K * K + pair])
            t++;
        if (t + 1 == T)
            continue;
        fw_cell(table, fw_format(ctx, "%s → %s", or_blank(p->label[pair / K]),
                                 or_blank(p->label[pair % K])));
        for (t = 0; t + 1 < T; t++) {
            fw_cell(table, or_blank(p->edge[t * K * K + pair]));
            fw_cell_mark(table, fw_move_is_marked(p, t * K * K + pair));
        }
    }
    return table;
}

fw_table *fw_table_of_links(fw_context *ctx, const fw_diagram *d)
{
    fw_table *table = new_table(ctx, 2);
    fw_text *links = FW_NEW(ctx, fw_text, d->n_vertices);
    for (size_t k = 0; links && k < d->n_links; k++) {
        const fw_link *l = &d->link[k];
        fw_text *list = &links[l->from];
        list->ctx = ctx;
        fw_append_item(list, ",  ",
                       l->style == FW_DASHED ? (l->directed ? "⇢ " : "⋯ ")
                                             : (l->directed ? "→ " : "— "));
        fw_append(list, or_blank(d->vertex[l->to].text));
        if (l->text)
            fw_append_format(list, " (%s)", l->text);
        fw_append(list, l->style == FW_MARKED ? " ◀" : "");
    }
    fw_cell_words(table, "node");
    fw_cell_words(table, "edges (the graph is too big to draw here)");
    for (size_t v = 0; links && v < d->n_vertices; v++) {
        const fw_vertex *vertex = &d->vertex[v];
        if (vertex->style == FW_OBSERVED)
            fw_cell_words(table, "%s (shaded)", or_blank(vertex->text));
        else
            fw_cell(table, or_blank(vertex->text));
        fw_cell_mark(table, vertex->style == FW_MARKED);
        fw_cell(table, fw_string(&links[v]));
    }
    return table;
}

fw_table *fw_table_of_matrix(fw_context *ctx, const fw_matrix *m)
{
    fw_table *table = new_table(ctx, m->n_columns + 1);
    fw_cell_math(table, "%s", or_blank(m->name));
    for (size_t j = 0; j < m->n_columns; j++)
        fw_cell_number(table, (double)j + 1);
    for (size_t i = 0; i < m->n_rows; i++) {
        fw_cell_number(table, (double)i + 1);
        for (size_t j = 0; j < m->n_columns; j++)
            fw_cell_math(table, "%s", m->entry[i * m->n_columns + j]);
    }
    return table;
}

static double scaled(const fw_axis *axis, double value)
{
    const double v = axis->log ? log10(value) : value;
    return fabs(v) < 1e300 ? v : NAN;
}

static void choose_ticks(fw_context *ctx, fw_axis *a, bool whole, bool to_ticks)
{
    if (a->high - a->low <= 1e-9 * fabs(a->high) + 1e-300) {
        const double margin = fabs(a->high) > 1e-290 ? fabs(a->high) / 10 : 1;
        a->low -= margin;
        a->high += margin;
    }
    const double rough = (a->high - a->low) / 6, power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    step = a->log || whole ? fmax(step, 1) : step;
    if (to_ticks || (a->log && a->high - a->low < 2)) {
        a->low = floor(a->low / step + 1e-9) * step;
        a->high = ceil(a->high / step - 1e-9) * step;
    }
    const double first = ceil(a->low / step - 1e-9);
    for (size_t k = 0; k < FW_MOST_TICKS; k++) {
        const double value = (first + (double)k) * step + 0.0;
        if (value > a->high + 1e-6 * step)
            break;
        a->tick[k] = fmin(1, fmax(0, (value - a->low) / (a->high - a->low)));
        if (a->log && fabs(value) > 3)
            a->label[k] = fw_inline(ctx, "10^{%.0f}", value);
        else
            a->label[k] = fw_format(ctx, "%.10g", a->log ? pow(10, value) : value);
        a->n_ticks++;
    }
}

bool fw_choose_axes(fw_context *ctx, const fw_plot *p, fw_axis *x, fw_axis *y)
{
    *x = (fw_axis){.log = p->log_x, .low = INFINITY, .high = -INFINITY};
    *y = (fw_axis){.log = p->log_y, .low = INFINITY, .high = -INFINITY};
    bool whole = true;
    for (size_t i = 0; i < p->n_series; i++)
        for (size_t k = 0; k < p->series[i].count; k++) {
            const fw_point at = {scaled(x, p->series[i].x[k]), scaled(y, p->series[i].y[k])};
            if (isnan(at.x) || isnan(at.y))
                continue;
            whole &= at.x == floor(at.x);
            x->low = fmin(x->low, at.x);
            x->high = fmax(x->high, at.x);
            y->low = fmin(y->low, at.y);
            y->high = fmax(y->high, at.y);
        }
    if (x->low > x->high)
        return false;
    choose_ticks(ctx, x, whole, false);
    choose_ticks(ctx, y, false, true);
    return true;
}

bool fw_plot_point(const fw_axis *x, const fw_axis *y, const fw_series *s, size_t k, fw_point *at)
{
    const fw_point share = {(scaled(x, s->x[k]) - x->low) / (x->high - x->low),
                            (scaled(y, s->y[k]) - y->low) / (y->high - y->low)};
    *at = (fw_point){fmin(1, fmax(0, share.x)), fmin(1, fmax(0, share.y))};
    return !isnan(share.x) && !isnan(share.y);
}
