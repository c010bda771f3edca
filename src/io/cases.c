#include "io/cases.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

size_t fw_case_column(fw_context *ctx, const fw_csv *t, const char *variable)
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

static bool refuse_missing(fw_context *ctx, const fw_csv *t, size_t row, size_t column)
{
    fw_fail_line(ctx, t->name, t->line[row], "the value of '%s' is missing", t->header[column]);
    return fw_hint(ctx, "counting needs every value: remove the row, or give the gap a name of its "
                        "own, such as unknown");
}

typedef struct {
    const char *text;
    bool numeric;
    double number;
    size_t line;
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

const fw_names *fw_column_states(fw_context *ctx, const fw_csv *t, size_t column)
{
    fw_names *seen = fw_names_create(ctx), *states = fw_names_create(ctx);
    value *all = NULL;
    for (size_t row = 0; seen && row < t->n_rows && !fw_failed(ctx); row++) {
        const char *cell = fw_csv_cell(t, row, column);
        const size_t n = seen->count;
        if (fw_names_add(seen, cell) != n || !FW_RESERVE(ctx, all, n + 1))
            continue;
        all[n] = (value){.text = cell, .line = t->line[row]};
        all[n].numeric = fw_csv_is_number(t, cell, &all[n].number);
        if (fw_csv_is_missing(cell))
            refuse_missing(ctx, t, row, column);
        if (n == FW_MAX_FOUND_STATES) {
            fw_fail_line(ctx, t->name, t->line[row], "'%s' has more than %d different values",
                         t->header[column], FW_MAX_FOUND_STATES);
            fw_hint(ctx, "a variable has a few states: put measurements into ranges first");
        }
    }
    if (fw_failed(ctx) || !all || !states)
        return NULL;
    qsort(all, seen->count, sizeof *all, compare);
    for (size_t k = 0; k < seen->count; k++) {
        if (k > 0 && compare(&all[k - 1], &all[k]) == 0) {
            fw_fail_line(
                ctx, t->name, all[k].line > all[k - 1].line ? all[k].line : all[k - 1].line,
                "'%s' has both '%s' and '%s'", t->header[column], all[k - 1].text, all[k].text);
            fw_hint(ctx, "spell them alike, or declare the states in a problem file for --graph");
        }
        fw_names_add(states, all[k].text);
    }
    return fw_failed(ctx) ? NULL : states;
}

bool fw_read_cases(fw_context *ctx, const fw_csv *t, const fw_network *net, fw_cases *cases)
{
    const size_t n = net->variables->count;
    *cases = (fw_cases){t->n_rows, fw_alloc(ctx, t->n_rows, n * sizeof(size_t))};
    for (size_t v = 0; cases->state && v < n; v++) {
        const size_t column = fw_case_column(ctx, t, net->variables->name[v]);
        const fw_names *states = net->states[v];
        if (column == FW_NONE)
            return false;
        for (size_t row = 0; row < t->n_rows; row++) {
            const char *cell = fw_csv_cell(t, row, column);
            bool twice;
            size_t k = fw_names_find(states, cell);
            k = k == FW_NONE ? fw_csv_match(cell, states->name, states->count, &twice) : k;
            cases->state[row * n + v] = k;
            if (k == FW_NONE && fw_csv_is_missing(cell))
                return refuse_missing(ctx, t, row, column);
            if (k == FW_NONE) {
                fw_network_state(ctx, net, v, cell);
                fw_error_line(ctx, t->name, t->line[row]);
                return false;
            }
        }
    }
    return cases->state != NULL;
}
