/* Tables and matrices in the terminal. Numbers line up at the decimal point. */
#include "doc/terminal_private.h"

enum { GAP = 3 };
static const char mark[] = " ◀";

/* Puts one line of an entry, padded to the column's width; `after` follows the text at once. */
static void put_entry(fw_terminal t, const fw_column_layout *c, const char *colour,
                      const char *plain, bool heading, const char *after)
{
    const size_t width = fw_width(plain, FW_NONE), spare = c->width > width ? c->width - width : 0;
    const size_t before =
        c->numeric ? spare - fw_smaller(spare, heading ? 0 : fw_shortfall(c, plain)) : 0;
    fw_append_repeated(t.out, " ", before);
    fw_put(t, colour, plain);
    fw_put(t, colour, after);
    fw_append_repeated(t.out, " ", spare - before + (*after ? 0 : c->marks));
}

static void put_row(fw_terminal t, const fw_band *b, fw_lines *lines, size_t i)
{
    size_t height = 1;
    for (size_t j = 0; j < b->to; j = fw_next_column(b, j)) {
        lines[j] = fw_wrap(t.ctx, fw_table_at(b->table, i, j).text, b->column[j].width);
        height = fw_larger(height, lines[j].count);
    }
    for (size_t k = 0; k < height; k++) {
        fw_line_start(t);
        for (size_t j = 0; j < b->to; j = fw_next_column(b, j)) {
            const bool bold = i == 0 || fw_table_at(b->table, i, j).marked;
            put_entry(t, &b->column[j], bold ? FW_BOLD : NULL,
                      k < lines[j].count ? lines[j].line[k] : "", i == 0,
                      i && k == 0 && fw_has_mark(b->table, i, j) ? mark : "");
            fw_append_repeated(t.out, " ", b->gap);
        }
        fw_line_finish(t);
    }
}

static void put_band(fw_terminal t, const fw_band *b, fw_lines *lines)
{
    put_row(t, b, lines, 0);
    fw_text rule = {.ctx = t.ctx};
    for (size_t j = 0; j < b->to; j = fw_next_column(b, j)) {
        fw_append_repeated(&rule, "─", b->column[j].width);
        if (fw_next_column(b, j) < b->to)
            fw_append_repeated(&rule, " ", b->column[j].marks + b->gap);
    }
    fw_line_start(t);
    fw_put(t, FW_FAINT, fw_string(&rule));
    fw_line_finish(t);
    for (size_t i = 1; i < fw_table_rows(b->table); i++)
        put_row(t, b, lines, i);
}

void fw_put_table(fw_terminal t, const fw_table *table)
{
    fw_lines *lines = table ? FW_NEW(t.ctx, fw_lines, table->n_columns) : NULL;
    for (fw_band b = fw_fit_table(t.ctx, table, fw_room(t)); lines && fw_next_band(&b);) {
        fw_append(t.out, b.from > 1 ? "\n" : "");
        put_band(t, &b, lines);
    }
}

typedef struct {
    const fw_matrix *m;
    const char *name;
    fw_column_layout *column;
    size_t width;
} measured_matrix;

static measured_matrix measure_matrix(fw_context *ctx, const fw_matrix *m)
{
    measured_matrix x = {m, "", FW_NEW(ctx, fw_column_layout, m->n_columns), 0};
    if (m->name && *m->name)
        x.name = fw_format(ctx, "%s = ", fw_plain_formula(ctx, m->name));
    x.width = fw_width(x.name, FW_NONE) + 2;
    for (size_t j = 0; x.column && j < m->n_columns; j++) {
        x.column[j].numeric = true;
        for (size_t i = 0; i < m->n_rows; i++)
            if (fw_whole_part(fw_plain_formula(ctx, m->entry[i * m->n_columns + j])) == FW_NONE)
                x.column[j].numeric = false;
        for (size_t i = 0; i < m->n_rows; i++)
            fw_measure_entry(&x.column[j], fw_plain_formula(ctx, m->entry[i * m->n_columns + j]));
        x.width += x.column[j].width + 2;
    }
    return x;
}

static void put_matrix_row(fw_terminal t, const measured_matrix *x, size_t i)
{
    static const char *const brackets[][2] = {{"⎢", "⎥"}, {"⎡", "⎤"}, {"⎣", "⎦"}, {"[", "]"}};
    const fw_matrix *m = x->m;
    if (i >= m->n_rows) {
        fw_append_repeated(t.out, " ", x->width);
        return;
    }
    const char *const *bracket = brackets[(i == 0) + 2 * (i + 1 == m->n_rows)];
    if (i == (m->n_rows - 1) / 2)
        fw_append(t.out, x->name);
    else
        fw_append_repeated(t.out, " ", fw_width(x->name, FW_NONE));
    fw_append(t.out, bracket[0]);
    for (size_t j = 0; j < m->n_columns; j++) {
        fw_append(t.out, " ");
        put_entry(t, &x->column[j], NULL, fw_plain_formula(t.ctx, m->entry[i * m->n_columns + j]),
                  false, "");
        fw_append(t.out, " ");
    }
    fw_append(t.out, bracket[1]);
}

void fw_put_matrices(fw_terminal t, const fw_matrices *group)
{
    measured_matrix *x = FW_NEW(t.ctx, measured_matrix, group->count);
    for (size_t k = 0; x && k < group->count; k++)
        x[k] = measure_matrix(t.ctx, &group->matrix[k]);
    if (!x || fw_failed(t.ctx))
        return;
    for (size_t from = 0, to; from < group->count; from = to) {
        size_t used = x[from].width, height = x[from].m->n_rows;
        for (to = from + 1; to < group->count && (used += GAP + x[to].width) <= fw_room(t); to++)
            height = fw_larger(height, x[to].m->n_rows);
        fw_append(t.out, from ? "\n" : "");
        if (x[from].width > fw_room(t)) {
            fw_put_table(t, fw_table_of_matrix(t.ctx, x[from].m));
            continue;
        }
        for (size_t i = 0; i < height; i++) {
            fw_line_start(t);
            for (size_t k = from; k < to; k++) {
                put_matrix_row(t, &x[k], i);
                fw_append_repeated(t.out, " ", GAP);
            }
            fw_line_finish(t);
        }
    }
}
