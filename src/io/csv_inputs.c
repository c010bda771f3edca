/* What each column of a CSV table is to a classifier: numbers, categories, classes or nothing. */
#include "base/text.h"
#include "io/classifier.h"

#include <string.h>

enum { ROWS_LOOKED_AT = 200 };

/* pandas heads unnamed columns 0, 1, 2, ..., target. */
static bool is_counted_header(const fw_csv *t)
{
    double x;
    bool counted = t->n_columns > 2 && t->n_rows > 1;
    for (size_t j = 0; counted && j + 1 < t->n_columns; j++)
        counted = fw_csv_is_number(t, t->cell[j], &x) && x == (double)j;
    return counted && !fw_csv_is_number(t, t->cell[t->n_columns - 1], &x) &&
           fw_csv_is_number(t, fw_csv_cell(t, 1, t->n_columns - 1), &x);
}

/* In a table of words, a header's cells occur nowhere below it. */
static bool is_header_of_words(const fw_csv *t)
{
    double x;
    for (size_t j = 0; j < t->n_columns; j++) {
        if (fw_csv_is_number(t, t->cell[j], &x))
            return false;
        for (size_t i = 1; i < t->n_rows; i++)
            if (strcmp(t->cell[j], fw_csv_cell(t, i, j)) == 0)
                return false;
    }
    return t->n_rows > 1;
}

static bool looks_headed(const fw_csv *t)
{
    return fw_csv_looks_headed(t) || is_counted_header(t) || is_header_of_words(t);
}

static bool name_columns(fw_context *ctx, const fw_csv *t, fw_classifier *m)
{
    m->columns = fw_names_create(ctx);
    m->column = FW_NEW(ctx, fw_column, t->n_columns);
    for (size_t j = 0; m->columns && m->column && j < t->n_columns; j++) {
        const char *name = t->header && *t->header[j] ? t->header[j] : fw_format(ctx, "%zu", j + 1);
        if (fw_names_add(m->columns, name) != j)
            return fw_fail_line(ctx, t->name, 0, "two columns are called '%s'", name);
        if (t->header && !*t->header[j] && j == 0) /* the row names of R and pandas */
            m->column[j].role = FW_IGNORED;
    }
    return m->columns && m->column;
}

static bool give_role(fw_context *ctx, fw_classifier *m, const char *name, fw_column_role role)
{
    size_t j = fw_names_find(m->columns, name);
    for (size_t k = 0; j == FW_NONE && k < m->columns->count; k++)
        j = strcmp(name, fw_format(ctx, "%zu", k + 1)) == 0 ? k : j;
    if (j == FW_NONE) {
        fw_fail(ctx, FW_EINPUT, "the table has no column '%s'", name);
        fw_suggest(ctx, name, m->columns->name, m->columns->count);
        return false;
    }
    if (m->column[j].role == FW_CLASSES)
        return fw_fail(ctx, FW_EINPUT, "column '%s' holds the classes, so it cannot be ignored",
                       name);
    m->column[j].role = role;
    return true;
}

/* A cell such as 1,234 or 5% counts for a number: it is better refused than taken for a word. */
static bool holds_words(const fw_csv *t, size_t j)
{
    size_t words = 0, numbers = 0;
    for (size_t i = 0; i < t->n_rows; i += t->n_rows / ROWS_LOOKED_AT + 1) {
        const char *cell = fw_csv_cell(t, i, j);
        double x;
        if (fw_csv_is_number(t, cell, &x) || fw_csv_resembles_number(cell))
            numbers++;
        else
            words += !fw_csv_is_missing(cell);
    }
    return words > numbers;
}

bool fw_csv_learn_inputs(fw_context *ctx, fw_csv *t, fw_csv_layout layout, fw_classifier *m)
{
    if (t->n_columns < 2) {
        fw_fail_line(ctx, t->name, t->line[0],
                     "the table needs a column of classes and at least one other");
        return fw_hint(ctx, "part the cells with commas, semicolons or tabs");
    }
    const bool headed =
        layout.header == FW_GUESS_HEADER ? looks_headed(t) : layout.header == FW_HEADER;
    if ((headed && !fw_csv_take_header(ctx, t)) || !name_columns(ctx, t, m) ||
        !give_role(ctx, m, layout.classes ? layout.classes : m->columns->name[t->n_columns - 1],
                   FW_CLASSES))
        return false;
    for (const char *p = layout.ignored; p && *p; p += strspn(p, ", ")) {
        const size_t size = strcspn(p, ",");
        if (!give_role(ctx, m, fw_substring(ctx, p, size), FW_IGNORED))
            return false;
        p += size;
    }
    m->n_inputs = 0;
    for (size_t j = 0; j < t->n_columns && !fw_failed(ctx); j++) {
        fw_column *column = &m->column[j];
        if (column->role == FW_NUMBERS && holds_words(t, j)) {
            column->role = FW_CATEGORIES;
            column->words = fw_names_create(ctx);
        }
        for (size_t i = 0; column->words && i < t->n_rows; i++)
            if (*fw_csv_cell(t, i, j))
                fw_names_add(column->words, fw_csv_cell(t, i, j));
        column->first = m->n_inputs;
        m->n_inputs += column->words ? column->words->count : column->role == FW_NUMBERS;
    }
    return !fw_failed(ctx);
}
