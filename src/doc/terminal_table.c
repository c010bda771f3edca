/* Tables and matrices in the terminal. Numbers line up at the decimal point. A table that is too
 * wide has its words wrapped and, if that is not enough, is split into bands of columns. */
#include "doc/terminal_private.h"

enum { GAP = 3, NARROWEST = 14 };
static const char mark[] = " ◀";
enum { MARK_WIDTH = 2 };

typedef struct {
    bool numeric;
    size_t whole, fraction; /* the widest parts of its numbers */
    size_t least, width;    /* the width that wrapping can reach; the width chosen */
    size_t marks;           /* room for marks */
} column;

static void measure_entry(column *c, const char *plain)
{
    const size_t whole = c->numeric ? fw_whole_part(plain) : FW_NONE;
    const size_t width = fw_width(plain, FW_NONE);
    if (whole != FW_NONE) {
        c->whole = fw_larger(c->whole, fw_width(plain, whole));
        c->fraction = fw_larger(c->fraction, width - fw_width(plain, whole));
    }
    c->width = fw_larger(c->width, fw_larger(width, c->whole + c->fraction));
}

/* Puts one line of an entry, padded to the column's width; `after` follows the text at once. */
static void put_entry(fw_terminal t, const column *c, const char *colour, const char *plain,
                      bool heading, const char *after)
{
    const size_t width = fw_width(plain, FW_NONE), whole = fw_whole_part(plain);
    const size_t spare = c->width > width ? c->width - width : 0;
    size_t before = 0;
    if (c->numeric && heading)
        before = spare;
    else if (c->numeric)
        before = c->width - c->fraction - (whole == FW_NONE ? 1 : fw_width(plain, whole));
    before = fw_smaller(before, spare);
    fw_append_repeated(t.out, " ", before);
    fw_put(t, colour, plain);
    fw_put(t, colour, after);
    fw_append_repeated(t.out, " ", spare - before + (*after ? 0 : c->marks));
}

/* Of a row that is marked throughout, only the last cell has the sign. */
static bool has_mark(const fw_table *table, size_t i, size_t j)
{
    if (!fw_table_at(table, i, j).marked)
        return false;
    for (size_t k = 0; k < table->n_columns; k++)
        if (!fw_table_at(table, i, k).marked)
            return true;
    return j + 1 == table->n_columns;
}

static column measure_column(fw_context *ctx, const fw_table *table, size_t j)
{
    column c = {.numeric = fw_column_is_numeric(ctx, table, j)};
    for (size_t i = 1; i < fw_table_rows(table); i++) {
        measure_entry(&c, fw_plain_words(ctx, fw_table_at(table, i, j).text));
        c.marks = has_mark(table, i, j) ? MARK_WIDTH : c.marks;
    }
    const size_t body = c.width;
    c.width = fw_larger(body, fw_width(fw_plain_words(ctx, table->cell[j].text), FW_NONE));
    c.least = fw_larger(fw_smaller(c.width, NARROWEST), c.numeric ? body : 0);
    return c;
}

static size_t total_width(const column *c, size_t n, size_t gap, size_t cap)
{
    size_t total = gap * (n - 1);
    for (size_t j = 0; j < n; j++)
        total += fw_larger(c[j].least, fw_smaller(c[j].width, cap)) + c[j].marks;
    return total;
}

/* Narrows the widest columns first. Returns the gap between columns. */
static size_t fit(column *c, size_t n, size_t room)
{
    if (total_width(c, n, GAP, FW_NONE) <= room)
        return GAP;
    size_t cap = room;
    while (cap > 0 && total_width(c, n, GAP - 1, cap) > room)
        cap--;
    cap = cap ? cap : room / 2 - 2; /* it is split anyway, so it need not be squeezed */
    for (size_t j = 0; j < n; j++)
        c[j].width = fw_larger(c[j].least, fw_smaller(c[j].width, cap));
    return GAP - 1;
}

/* The first column, and those from `from` up to `to`. */
typedef struct {
    const fw_table *table;
    const column *column;
    fw_lines *lines; /* (columns): room for one row */
    size_t gap, from, to;
} band;

static size_t next_column(const band *b, size_t j)
{
    return j ? j + 1 : b->from;
}

static void put_row(fw_terminal t, const band *b, size_t i)
{
    size_t height = 1;
    for (size_t j = 0; j < b->to; j = next_column(b, j)) {
        b->lines[j] = fw_wrap(t.ctx, fw_table_at(b->table, i, j).text, b->column[j].width);
        height = fw_larger(height, b->lines[j].count);
    }
    for (size_t k = 0; k < height; k++) {
        fw_line_start(t);
        for (size_t j = 0; j < b->to; j = next_column(b, j)) {
            const bool bold = i == 0 || fw_table_at(b->table, i, j).marked;
            put_entry(t, &b->column[j], bold ? FW_BOLD : NULL,
                      k < b->lines[j].count ? b->lines[j].line[k] : "", i == 0,
                      i && k == 0 && has_mark(b->table, i, j) ? mark : "");
            fw_append_repeated(t.out, " ", b->gap);
        }
        fw_line_finish(t);
    }
}

static void put_band(fw_terminal t, const band *b)
{
    put_row(t, b, 0);
    fw_text rule = {.ctx = t.ctx};
    for (size_t j = 0; j < b->to; j = next_column(b, j)) {
        fw_append_repeated(&rule, "─", b->column[j].width);
        if (next_column(b, j) < b->to)
            fw_append_repeated(&rule, " ", b->column[j].marks + b->gap);
    }
    fw_line_start(t);
    fw_put(t, FW_FAINT, fw_string(&rule));
    fw_line_finish(t);
    for (size_t i = 1; i < fw_table_rows(b->table); i++)
        put_row(t, b, i);
}

void fw_put_table(fw_terminal t, const fw_table *table)
{
    const size_t n = table->n_columns;
    column *c = FW_NEW(t.ctx, column, n);
    fw_lines *lines = FW_NEW(t.ctx, fw_lines, n);
    if (!c || !lines || !n || table->n_cells < n)
        return;
    for (size_t j = 0; j < n; j++)
        c[j] = measure_column(t.ctx, table, j);
    band b = {table, c, lines, fit(c, n, fw_room(t)), 1, 1};
    do {
        size_t used = c[0].width + c[0].marks;
        for (b.from = b.to; b.to < n; b.to++) {
            used += b.gap + c[b.to].width + c[b.to].marks;
            if (used > fw_room(t) && b.to > b.from)
                break;
        }
        fw_append(t.out, b.from > 1 ? "\n" : "");
        put_band(t, &b);
    } while (b.to < n);
}

typedef struct {
    const fw_matrix *m;
    const char *name;
    column *column;
    size_t width;
} measured_matrix;

static measured_matrix measure_matrix(fw_context *ctx, const fw_matrix *m)
{
    measured_matrix x = {m, "", FW_NEW(ctx, column, m->n_columns), 0};
    if (m->name && *m->name)
        x.name = fw_format(ctx, "%s = ", fw_plain_formula(ctx, m->name));
    x.width = fw_width(x.name, FW_NONE) + 2;
    for (size_t j = 0; x.column && j < m->n_columns; j++) {
        x.column[j].numeric = true;
        for (size_t i = 0; i < m->n_rows; i++)
            if (fw_whole_part(fw_plain_formula(ctx, m->entry[i * m->n_columns + j])) == FW_NONE)
                x.column[j].numeric = false;
        for (size_t i = 0; i < m->n_rows; i++)
            measure_entry(&x.column[j], fw_plain_formula(ctx, m->entry[i * m->n_columns + j]));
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

/* A matrix that is wider than the page becomes a table, with numbered rows and columns. */
static void put_wide_matrix(fw_terminal t, const fw_matrix *m)
{
    fw_table table = {.ctx = t.ctx, .n_columns = m->n_columns + 1};
    fw_cell_math(&table, "%s", m->name ? m->name : "");
    for (size_t j = 0; j < m->n_columns; j++)
        fw_cell_number(&table, (double)j + 1);
    for (size_t i = 0; i < m->n_rows; i++) {
        fw_cell_number(&table, (double)i + 1);
        for (size_t j = 0; j < m->n_columns; j++)
            fw_cell_math(&table, "%s", m->entry[i * m->n_columns + j]);
    }
    fw_put_table(t, &table);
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
            put_wide_matrix(t, x[from].m);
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
