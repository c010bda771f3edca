/* The rows of a CSV table as examples for a classifier. */
#include "base/parallel.h"
#include "base/text.h"
#include "io/classifier.h"

#include <math.h>
#include <string.h>

enum { ROWS_LOOKED_AT = 200, CELLS_OF_A_THREAD = 250000 };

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

/* Digits in a cell, as in 1,234 or 5%, count for numbers: such a cell is better refused than
 * taken for a category. */
static bool holds_words(const fw_csv *t, size_t j)
{
    size_t words = 0, numbers = 0;
    for (size_t i = 0; i < t->n_rows; i += t->n_rows / ROWS_LOOKED_AT + 1) {
        const char *cell = fw_csv_cell(t, i, j);
        double x;
        const bool numeric =
            fw_csv_is_number(t, cell, &x) ||
            (strpbrk(cell, "0123456789") && !cell[strspn(cell + 1, "0123456789.,%$ )") + 1] &&
             strchr("0123456789.+-$(", *cell));
        numbers += numeric;
        words += !numeric && *cell && !strstr(" ? NA N/A NaN nan inf null ", cell[1] ? cell : "\t");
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

static bool is_needed(const fw_column *column)
{
    return column->role == FW_NUMBERS || column->role == FW_CATEGORIES;
}

/* Finds each of m's columns among the cells of a header. Returns one that is needed and missing. */
static size_t place_by_name(const fw_csv *t, const char **header, const fw_classifier *m,
                            size_t *place)
{
    for (size_t k = 0; k < m->columns->count; k++)
        place[k] = FW_NONE;
    for (size_t j = 0; j < t->n_columns; j++) {
        const size_t k = fw_names_find(m->columns, header[j]);
        if (k != FW_NONE)
            place[k] = j;
    }
    for (size_t k = 0; k < m->columns->count; k++)
        if (place[k] == FW_NONE && is_needed(&m->column[k]))
            return k;
    return FW_NONE;
}

/* Without a header the table has all the columns, or all but the classes, or only the inputs. */
static bool place_in_order(fw_context *ctx, const fw_csv *t, const fw_classifier *m, size_t *place)
{
    const size_t all = m->columns->count;
    size_t next = 0;
    for (size_t k = 0; k < all; k++) {
        const bool there = t->n_columns == all || is_needed(&m->column[k]) ||
                           (t->n_columns + 1 == all && m->column[k].role == FW_IGNORED);
        place[k] = there ? next++ : FW_NONE;
    }
    return next == t->n_columns ||
           fw_fail_line(
               ctx, t->name, t->line[0],
               "this table has %zu columns, but the model was trained on %zu, with the class",
               t->n_columns, all);
}

static bool place_columns(fw_context *ctx, fw_csv *t, const fw_classifier *m, size_t *place)
{
    bool named = false;
    for (size_t k = 0; k < m->columns->count; k++) {
        double x;
        named |= !fw_csv_is_number(t, m->columns->name[k], &x);
    }
    if (t->header)
        return place_in_order(ctx, t, m, place);
    const size_t missing = place_by_name(t, t->cell, m, place);
    if (named && missing == FW_NONE)
        return fw_csv_take_header(ctx, t);
    if (!fw_csv_looks_headed(t))
        return place_in_order(ctx, t, m, place);
    if (named)
        return fw_fail_line(ctx, t->name, t->line[0], "the table has no column '%s'",
                            m->columns->name[missing]);
    return fw_csv_take_header(ctx, t) && place_in_order(ctx, t, m, place);
}

/* Converts the numbers on all threads, into the room that read_row() then packs them down in. */
static bool read_numbers(fw_examples_read *e, const fw_csv *t, const fw_classifier *m,
                         const size_t *place)
{
    const size_t width = m->columns->count + 1;
    if (!FW_RESERVE(e->ctx, e->rows.value, t->n_rows * width))
        return false;
    FW_OMP(parallel for num_threads((int)fw_threads_for(e->ctx, t->n_rows * width / CELLS_OF_A_THREAD)))
    for (size_t i = 0; i < t->n_rows; i++)
        for (size_t k = 0; k + 1 < width; k++) {
            double *x = &e->rows.value[i * width + k];
            if (m->column[k].role == FW_NUMBERS &&
                !fw_csv_is_number(t, fw_csv_cell(t, i, place[k]), x))
                *x = NAN;
        }
    return true;
}

static bool read_row(fw_examples_read *e, const fw_csv *t, size_t i, const fw_classifier *m,
                     const size_t *place)
{
    const char *label = "";
    double x;
    if (!fw_example_open(e, m->columns->count, t->line[i]))
        return false;
    for (size_t k = 0; k < m->columns->count; k++) {
        const fw_column *column = &m->column[k];
        if (column->role == FW_NUMBERS) {
            x = e->rows.value[i * (m->columns->count + 1) + k];
            if (isnan(x))
                return fw_csv_number(e->ctx, t, i, place[k], &x);
            if (fabs(x) > FW_MAX_INPUT)
                return fw_fail_line(e->ctx, t->name, t->line[i],
                                    "%g is too large: an input may be at most %g in size", x,
                                    FW_MAX_INPUT);
            fw_design_put(&e->rows, column->first, x);
        } else if (column->role == FW_CATEGORIES) {
            const size_t word = fw_names_find(column->words, fw_csv_cell(t, i, place[k]));
            fw_design_put(&e->rows, column->first + word, word != FW_NONE);
        } else if (column->role == FW_CLASSES && place[k] != FW_NONE) {
            label = fw_csv_cell(t, i, place[k]);
        }
    }
    if ((t->point == ',' || *label & 0x80) && fw_csv_is_number(t, label, &x))
        label = fw_num_exact(e->ctx, x);
    return fw_example_close(e, *label ? label : NULL, strlen(label));
}

bool fw_csv_examples(fw_examples_read *e, fw_csv *t, const fw_classifier *m)
{
    size_t *place = FW_NEW(e->ctx, size_t, m->columns->count);
    e->rows.n_inputs = m->n_inputs;
    if (!place || !place_columns(e->ctx, t, m, place) || !read_numbers(e, t, m, place))
        return false;
    for (size_t i = 0; i < t->n_rows; i++)
        if (!read_row(e, t, i, m, place))
            return false;
    return true;
}
