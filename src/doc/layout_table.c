/* Measures a table's columns and fits them to a page. */
#include "doc/layout_private.h"

#include <string.h>

enum { GAP = 3, NARROWEST = 14, MARK_WIDTH = 2, SMALL_ROWS = 10, SMALL_WIDTH = 48 };

size_t fw_table_rows(const fw_table *t)
{
    return t->n_columns ? (t->n_cells + t->n_columns - 1) / t->n_columns : 0;
}

fw_table_cell fw_table_at(const fw_table *t, size_t row, size_t column)
{
    const size_t k = row * t->n_columns + column;
    return k < t->n_cells ? t->cell[k] : (fw_table_cell){.text = ""};
}

bool fw_has_mark(const fw_table *table, size_t row, size_t column)
{
    if (!row || !fw_table_at(table, row, column).marked)
        return false;
    for (size_t k = 0; k < table->n_columns; k++)
        if (!fw_table_at(table, row, k).marked)
            return true;
    return column + 1 == table->n_columns;
}

size_t fw_whole_part(const char *plain)
{
    const char *p = plain;
    const char *digits = fw_among(fw_next_char(&p), "+-−") ? p : plain;
    if (strcmp(digits, "∞") == 0)
        return strlen(plain);
    const char *end = digits + fw_number_size(digits);
    if (end == digits || end[*end == '%'])
        return FW_NONE;
    return (size_t)(digits - plain) + strspn(digits, "0123456789");
}

void fw_measure_entry(fw_column_layout *c, const char *plain)
{
    const size_t whole = c->numeric ? fw_whole_part(plain) : FW_NONE;
    const size_t width = fw_width(plain, FW_NONE);
    if (whole != FW_NONE) {
        c->whole = fw_larger(c->whole, fw_width(plain, whole));
        c->fraction = fw_larger(c->fraction, width - fw_width(plain, whole));
    }
    c->width = fw_larger(c->width, fw_larger(width, c->whole + c->fraction));
}

size_t fw_shortfall(const fw_column_layout *c, const char *plain)
{
    const size_t whole = fw_whole_part(plain);
    return !c->numeric ? 0 : c->fraction - (whole == FW_NONE ? 0 : strlen(plain + whole));
}

static bool is_gap(const char *plain)
{
    return !*plain || (fw_among(fw_next_char(&plain), "⋮…—–-·") && !*plain);
}

static fw_column_layout measure_column(fw_context *ctx, const fw_table *table, size_t j)
{
    fw_column_layout c = {.numeric = true};
    size_t widest = 0;
    for (size_t i = 1; i < fw_table_rows(table); i++) {
        const char *plain = fw_plain_words(ctx, fw_table_at(table, i, j).text);
        c.numeric = c.numeric && (is_gap(plain) || fw_whole_part(plain) != FW_NONE);
        fw_measure_entry(&c, plain);
        widest = fw_larger(widest, fw_width(plain, FW_NONE));
        c.marks = fw_has_mark(table, i, j) ? MARK_WIDTH : c.marks;
    }
    c.numeric = c.numeric && c.whole;
    const size_t body = c.numeric ? c.width : widest;
    c.natural = c.width = fw_larger(body, fw_widest(ctx, &table->cell[j].text, 1));
    c.least = fw_larger(fw_smaller(c.width, NARROWEST), c.numeric ? body : 0);
    return c;
}

static size_t capped(const fw_column_layout *c, size_t cap)
{
    return fw_larger(c->least, fw_smaller(c->natural, cap));
}

static size_t total_width(const fw_column_layout *c, size_t n, size_t gap, size_t cap)
{
    size_t total = gap * (n - 1);
    for (size_t j = 0; j < n; j++)
        total += capped(&c[j], cap) + c[j].marks;
    return total;
}

fw_band fw_fit_table(fw_context *ctx, const fw_table *table, size_t room)
{
    const size_t n = table && table->n_cells >= table->n_columns ? table->n_columns : 0;
    fw_column_layout *c = n ? FW_NEW(ctx, fw_column_layout, n) : NULL;
    fw_band band = {table, c, room, GAP, 0, 1};
    for (size_t j = 0; c && j < n; j++)
        c[j] = measure_column(ctx, table, j);
    if (!c || total_width(c, n, GAP, FW_NONE) <= room)
        return band;
    size_t cap = room; /* the widest columns are narrowed first */
    for (band.gap--; cap > 0 && total_width(c, n, band.gap, cap) > room;)
        cap--;
    for (size_t j = 0; j < n; j++)
        c[j].width = capped(&c[j], cap ? cap : room / 2 - 2);
    return band;
}

bool fw_next_band(fw_band *b)
{
    if (!b->column || (b->from && b->to == b->table->n_columns))
        return false;
    size_t used = b->column[0].width + b->column[0].marks;
    for (b->from = b->to; b->to < b->table->n_columns; b->to++) {
        used += b->gap + b->column[b->to].width + b->column[b->to].marks;
        if (used > b->room && b->to > b->from)
            break;
    }
    return true;
}

static bool is_small_table(fw_context *ctx, const fw_node *node)
{
    const fw_table *table = node && node->kind == FW_TABLE ? node->content : NULL;
    if (!table || fw_table_rows(table) > SMALL_ROWS || fw_widest(ctx, &node->text, 1) > SMALL_WIDTH)
        return false;
    const fw_column_layout *c = fw_fit_table(ctx, table, FW_NONE).column;
    return c && total_width(c, table->n_columns, GAP, FW_NONE) <= SMALL_WIDTH;
}

bool fw_stands_beside(fw_context *ctx, const fw_node *node)
{
    return (is_small_table(ctx, node->next) || is_small_table(ctx, node->previous)) &&
           is_small_table(ctx, node);
}
