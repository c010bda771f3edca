/* The rows of a CSV table as examples for a classifier. */
#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "io/classifier.h"

#include <math.h>
#include <string.h>

enum { CELLS_OF_A_THREAD = 250000 };

static bool is_needed(const fw_column *column)
{
    return column->role == FW_NUMBERS || column->role == FW_CATEGORIES;
}

/* Finds each of m's columns in the first row, in another letter case if need be. Returns one that
 * is needed but is not there exactly once, or FW_NONE. */
static size_t place_by_name(const fw_csv *t, const fw_classifier *m, size_t *place, bool *twice)
{
    *twice = false;
    for (size_t k = 0; k < m->columns->count; k++)
        place[k] = FW_NONE;
    for (size_t j = 0; j < t->n_columns; j++) {
        const size_t k = fw_names_find(m->columns, t->cell[j]);
        if (k == FW_NONE)
            continue;
        *twice = place[k] != FW_NONE && is_needed(&m->column[k]);
        if (*twice)
            return k;
        place[k] = j;
    }
    for (size_t k = 0; k < m->columns->count; k++) {
        if (place[k] != FW_NONE)
            continue;
        const size_t j = fw_csv_match(m->columns->name[k], t->cell, t->n_columns, twice);
        if (j != FW_NONE && fw_names_find(m->columns, t->cell[j]) == FW_NONE)
            place[k] = j;
        else if (is_needed(&m->column[k]))
            return k;
    }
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

bool fw_csv_place_columns(fw_context *ctx, fw_csv *t, const fw_classifier *m, size_t *place)
{
    bool named = false;
    for (size_t k = 0; k < m->columns->count; k++) {
        double x;
        named |= !fw_csv_is_number(t, m->columns->name[k], &x);
    }
    if (t->header)
        return place_in_order(ctx, t, m, place);
    bool twice;
    const size_t missing = place_by_name(t, m, place, &twice);
    if (named && missing == FW_NONE)
        return fw_csv_take_header(ctx, t);
    if (!fw_csv_looks_headed(t))
        return place_in_order(ctx, t, m, place);
    if (named && twice)
        return fw_fail_line(ctx, t->name, t->line[0], "two columns are called '%s'",
                            m->columns->name[missing]);
    if (named)
        return fw_fail_line(ctx, t->name, t->line[0], "the table has no column '%s'",
                            m->columns->name[missing]);
    return fw_csv_take_header(ctx, t) && place_in_order(ctx, t, m, place);
}

/* What became of one row's cells. */
typedef struct {
    size_t n_entries;
    size_t n_new_words;
    size_t bad_column; /* which lacks a usable number; or FW_NONE */
} row_read;

/* Puts the inputs of row i into x, which has room. Safe from several threads. */
static row_read read_inputs(fw_design x, const fw_csv *t, size_t i, const fw_classifier *m,
                            const size_t *place)
{
    const size_t start = x.n_entries;
    size_t n_new_words = 0;
    for (size_t k = 0; k < m->columns->count; k++) {
        const fw_column *column = &m->column[k];
        if (!is_needed(column))
            continue;
        const char *cell = fw_csv_cell(t, i, place[k]);
        double value;
        if (column->role == FW_CATEGORIES) {
            const size_t word = fw_names_find(column->words, cell);
            fw_design_put(&x, column->first + word, word != FW_NONE);
            n_new_words += word == FW_NONE && *cell;
        } else if (fw_csv_is_number(t, cell, &value) && fabs(value) <= FW_MAX_INPUT) {
            fw_design_put(&x, column->first, value);
        } else {
            return (row_read){.bad_column = place[k]};
        }
    }
    return (row_read){x.n_entries - start, n_new_words, FW_NONE};
}

static bool refuse_number(fw_context *ctx, const fw_csv *t, size_t i, size_t column)
{
    double x;
    return fw_csv_number(ctx, t, i, column, &x) &&
           fw_fail_line(ctx, t->name, t->line[i],
                        "%g is too large: an input may be at most %g in size", x, FW_MAX_INPUT);
}

/* Moves row i's inputs from entry `from` up to the rows before it, and gives it its label. */
static bool add_row(fw_examples_read *e, const fw_csv *t, size_t i, row_read row, size_t from,
                    size_t class_column)
{
    fw_design *x = &e->rows;
    if (row.bad_column != FW_NONE)
        return refuse_number(e->ctx, t, i, row.bad_column);
    if (!fw_example_open(e, row.n_entries, t->line[i]))
        return false;
    if (from != x->n_entries) {
        memmove(x->column + x->n_entries, x->column + from, row.n_entries * sizeof *x->column);
        memmove(x->value + x->n_entries, x->value + from, row.n_entries * sizeof *x->value);
    }
    x->n_entries += row.n_entries;
    if (e->n_new_words == 0)
        e->new_word_line = t->line[i];
    e->n_new_words += row.n_new_words;

    const char *label = class_column == FW_NONE ? "" : fw_csv_cell(t, i, class_column);
    double number;
    if (!fw_is_decimal(label, &number) && fw_csv_is_number(t, label, &number))
        label = fw_num_exact(e->ctx, number);
    return fw_example_close(e, *label ? label : NULL, strlen(label));
}

/* The threads convert each row into a stretch of its own; then the gaps are closed. */
bool fw_csv_placed_examples(fw_examples_read *e, const fw_csv *t, const fw_classifier *m,
                            const size_t *place)
{
    size_t stretch = 1, class_column = FW_NONE; /* each row ends with the constant */
    for (size_t k = 0; k < m->columns->count; k++) {
        stretch += is_needed(&m->column[k]);
        class_column = m->column[k].role == FW_CLASSES ? place[k] : class_column;
    }
    e->rows.n_inputs = m->n_inputs;
    row_read *row = FW_NEW(e->ctx, row_read, t->n_rows);
    if (!row || !fw_design_open(e->ctx, &e->rows, t->n_rows * stretch))
        return false;
    FW_OMP(parallel for num_threads((int)fw_threads_for(e->ctx, t->n_rows * stretch / CELLS_OF_A_THREAD)))
    for (size_t i = 0; i < t->n_rows; i++) {
        fw_design own = e->rows;
        own.n_entries = i * stretch;
        row[i] = read_inputs(own, t, i, m, place);
    }
    for (size_t i = 0; i < t->n_rows; i++)
        if (!add_row(e, t, i, row[i], i * stretch, class_column))
            return false;
    fw_free(row);
    return true;
}

bool fw_csv_examples(fw_examples_read *e, fw_csv *t, const fw_classifier *m)
{
    size_t *place = FW_NEW(e->ctx, size_t, m->columns->count);
    return place && fw_csv_place_columns(e->ctx, t, m, place) &&
           fw_csv_placed_examples(e, t, m, place);
}
