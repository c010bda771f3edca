#include "io/cases.h"
#include "base/parallel.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CELLS_OF_A_THREAD = 10000 };

static size_t column_of(fw_context *ctx, const fw_csv *t, const char *variable)
{
    bool twice;
    const size_t column = fw_csv_match(variable, t->header, t->n_columns, &twice);
    if (twice) {
        fw_fail_line(ctx, t->name, 0, "two columns are called '%s'", variable);
    } else if (column == FW_NONE) {
        fw_fail_line(ctx, t->name, 0, "the first row names no column '%s'", variable);
        fw_suggest(ctx, variable, t->header, t->n_columns);
    }
    return column;
}

/* For each first byte, a value that begins with it. Most variables have a few values that differ
 * there, such as yes and no, and a right guess costs half of a search. */
typedef struct {
    uint8_t value[256];
} guesses;

static size_t find_value(const fw_names *values, const guesses *g, const char *cell)
{
    const size_t guess = g->value[(uint8_t)*cell];
    return guess < values->count && strcmp(cell, values->name[guess]) == 0
               ? guess
               : fw_names_find(values, cell);
}

/* Threads look up the values that earlier rows had. The few new ones are then added in order. */
static void number_rows(fw_context *ctx, const fw_case_table *c, guesses *g, size_t from, size_t to)
{
    const size_t n = c->n_variables;
    size_t *value = c->cases.state, n_new = 0;
    FW_OMP(parallel for reduction(+ : n_new) num_threads((int)fw_threads_for(ctx, (to - from) * n / CELLS_OF_A_THREAD)))
    for (size_t row = from; row < to; row++)
        for (size_t v = 0; v < n; v++) {
            value[row * n + v] =
                find_value(c->values[v], &g[v], fw_csv_cell(c->csv, row, c->column[v]));
            n_new += value[row * n + v] == FW_NONE;
        }
    for (size_t k = from * n; n_new > 0 && !fw_failed(ctx); k++) {
        if (value[k] != FW_NONE)
            continue;
        const char *cell = fw_csv_cell(c->csv, k / n, c->column[k % n]);
        value[k] = fw_names_add(c->values[k % n], cell);
        g[k % n].value[(uint8_t)*cell] = (uint8_t)value[k];
        n_new--;
    }
}

bool fw_read_values(fw_context *ctx, fw_case_table *c, const fw_names *variables)
{
    const fw_csv *t = c->csv;
    const size_t n = variables->count;
    c->n_variables = n;
    c->column = FW_NEW(ctx, size_t, n);
    c->values = FW_NEW(ctx, fw_names *, n);
    for (size_t v = 0; v < n && !fw_failed(ctx); v++) {
        c->column[v] = column_of(ctx, t, variables->name[v]);
        c->values[v] = fw_names_create(ctx);
    }
    c->cases = (fw_cases){t->n_rows, fw_alloc(ctx, t->n_rows, n * sizeof(size_t))};
    guesses *g = FW_NEW(ctx, guesses, n);
    for (size_t from = 0; from < t->n_rows && !fw_failed(ctx); from = 2 * from + 16)
        number_rows(ctx, c, g, from, 2 * from + 16 < t->n_rows ? 2 * from + 16 : t->n_rows);
    fw_free(g);
    return !fw_failed(ctx);
}

/* Where variable v first has its value k. */
static size_t line_of(const fw_case_table *c, size_t v, size_t k)
{
    size_t row = 0;
    while (c->cases.state[row * c->n_variables + v] != k)
        row++;
    return c->csv->line[row];
}

static bool refuse_missing(fw_context *ctx, const fw_case_table *c, size_t v, size_t k)
{
    fw_fail_line(ctx, c->csv->name, line_of(c, v, k), "the value of '%s' is missing",
                 c->csv->header[c->column[v]]);
    return fw_hint(ctx, "counting needs every value: remove the row, or give the gap a name of its "
                        "own, such as unknown");
}

typedef struct {
    const char *text;
    bool numeric;
    double number;
    size_t k;
} value;

/* Numbers come first, by size, and then words. */
static int compare(const void *left, const void *right)
{
    const value *a = left, *b = right;
    if (a->numeric != b->numeric)
        return b->numeric - a->numeric;
    return a->numeric ? (a->number > b->number) - (a->number < b->number)
                      : strcasecmp(a->text, b->text);
}

const fw_names *fw_found_states(fw_context *ctx, const fw_case_table *c, size_t v)
{
    const fw_csv *t = c->csv;
    const char *header = t->header[c->column[v]];
    const size_t n = c->values[v]->count;
    fw_names *states = fw_names_create(ctx);
    value *all = FW_NEW(ctx, value, n);
    for (size_t k = 0; k < n && !fw_failed(ctx); k++) {
        all[k] = (value){.text = c->values[v]->name[k], .k = k};
        all[k].numeric = fw_csv_is_number(t, all[k].text, &all[k].number);
        if (fw_csv_is_missing(all[k].text))
            refuse_missing(ctx, c, v, k);
        if (k == FW_MAX_FOUND_STATES) {
            fw_fail_line(ctx, t->name, line_of(c, v, k), "'%s' has more than %d different values",
                         header, FW_MAX_FOUND_STATES);
            fw_hint(ctx, "a variable has a few states: put measurements into ranges first");
        }
    }
    if (fw_failed(ctx) || !all)
        return NULL;
    qsort(all, n, sizeof *all, compare);
    for (const value *a = all; a < all + n && !fw_failed(ctx); a++) {
        if (a > all && compare(a - 1, a) == 0) {
            fw_fail_line(ctx, t->name, line_of(c, v, a->k > a[-1].k ? a->k : a[-1].k),
                         "'%s' has both '%s' and '%s'", header, a[-1].text, a->text);
            fw_hint(ctx, "spell them alike, or declare the states in a problem file for --graph");
        }
        fw_names_add(states, a->text);
    }
    return fw_failed(ctx) ? NULL : states;
}

/* The state that each of v's values names, or NULL. */
static size_t *match_states(fw_context *ctx, const fw_case_table *c, const fw_network *net,
                            size_t v)
{
    const fw_names *states = net->states[v];
    size_t *state = FW_NEW(ctx, size_t, c->values[v]->count);
    for (size_t k = 0; state && k < c->values[v]->count; k++) {
        const char *text = c->values[v]->name[k];
        bool twice;
        state[k] = fw_names_find(states, text);
        if (state[k] == FW_NONE)
            state[k] = fw_csv_match(text, states->name, states->count, &twice);
        if (state[k] != FW_NONE)
            continue;
        if (fw_csv_is_missing(text))
            refuse_missing(ctx, c, v, k);
        fw_network_state(ctx, net, v, text);
        fw_error_line(ctx, c->csv->name, line_of(c, v, k));
        return NULL;
    }
    return state;
}

bool fw_settle_cases(fw_context *ctx, fw_case_table *c, const fw_network *net)
{
    const size_t n = c->n_variables;
    size_t **state_of = FW_NEW(ctx, size_t *, n), *next = c->cases.state;
    for (size_t v = 0; state_of && v < n; v++)
        if (!(state_of[v] = match_states(ctx, c, net, v)))
            return false;
    for (size_t row = 0; state_of && row < c->cases.count; row++)
        for (size_t v = 0; v < n; v++, next++)
            *next = state_of[v][*next];
    return state_of != NULL;
}
