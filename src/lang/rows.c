#include "lang/rows.h"
#include "base/text.h"
#include "lang/data.h"
#include "models/logistic.h"

#include <string.h>

#define MOST_PENALTY 1e9

/* Names to the end. Commas, brackets and an arrow only part them. */
static const char **read_cells(fw_cursor *c, size_t *n)
{
    static const char *const marks[] = {",", "(", ")", "[", "]", "->", "→", "|"};
    const char **cell = FW_NEW(c->ctx, const char *, 0);
    for (*n = 0; cell && fw_peek(c);) {
        size_t k = 0;
        while (k < FW_COUNT(marks) && !fw_accept(c, marks[k]))
            k++;
        if (k < FW_COUNT(marks))
            continue;
        if (!FW_RESERVE(c->ctx, cell, *n + 1))
            return NULL;
        cell[*n] = fw_read_name(c);
        if (!cell[(*n)++])
            return NULL;
    }
    return cell;
}

static bool read_row(fw_problem *p, fw_cursor c, fw_stated_rows *rows, fw_stated_row *row)
{
    size_t n;
    if (!fw_read_multiplier(p, &c, &row->count))
        return false;
    fw_peek(&c);
    row->place = c;
    row->word = read_cells(&c, &n);
    if (row->word && !rows->inputs) {
        rows->inputs = fw_names_create(p->ctx);
        for (size_t j = 1; rows->inputs && j < n; j++)
            fw_names_add(rows->inputs, fw_format(p->ctx, "x%zu", j));
    }
    if (!row->word || !rows->inputs)
        return false;
    if (n == rows->inputs->count + 1)
        return true;
    fw_wrong(&row->place, "this row has %zu values, but needs %zu: the inputs and then the label",
             n, rows->inputs->count + 1);
    return fw_hint(p->ctx, "write one row to a line, and numbers with a decimal point");
}

static bool label_rows(fw_problem *p, fw_stated_rows *rows)
{
    const size_t last = rows->inputs->count;
    if (!rows->labels) {
        fw_names *seen = fw_names_create(p->ctx);
        for (size_t i = 0; seen && i < rows->count; i++)
            fw_names_add(seen, rows->row[i].word[last]);
        rows->labels = seen && !fw_failed(p->ctx) ? fw_sorted_classes(p->ctx, seen) : NULL;
    }
    for (size_t i = 0; rows->labels && i < rows->count; i++) {
        fw_stated_row *row = &rows->row[i];
        row->label = fw_names_find(rows->labels, row->word[last]);
        if (row->label != FW_NONE)
            continue;
        fw_wrong(&row->place, "this row's label, '%s', has not been declared", row->word[last]);
        fw_suggest(p->ctx, row->word[last], rows->labels->name, rows->labels->count);
        return false;
    }
    return rows->labels != NULL;
}

static bool read_names(fw_problem *p, const char *keyword, fw_names **names)
{
    fw_cursor c;
    if (!fw_statement_given(p, keyword, &c))
        return true;
    *names = fw_read_names(&c);
    return *names && fw_expect_end(&c);
}

bool fw_read_stated_rows(fw_problem *p, fw_stated_rows *rows)
{
    fw_cursor c, line;
    *rows = (fw_stated_rows){0};
    if (!read_names(p, "inputs", &rows->inputs) || !read_names(p, "labels", &rows->labels))
        return false;
    if (fw_statement_given(p, "data", &c)) {
        const fw_cursor place = c;
        while (fw_next_row(&c, &line)) {
            if (!FW_RESERVE(p->ctx, rows->row, rows->count + 1) ||
                !read_row(p, line, rows, &rows->row[rows->count]))
                return false;
            rows->count += rows->row[rows->count].count > 0;
        }
        if (rows->count == 0)
            return fw_wrong(&place, "the data is empty");
        if (!label_rows(p, rows))
            return false;
    }
    if (!rows->labels || rows->labels->count > 1)
        return true;
    return fw_fail_line(p->ctx, p->source->name, 0,
                        "the only label is '%s', so there is nothing to tell apart",
                        rows->labels->name[0]);
}

const char **fw_read_inputs(fw_cursor *c, const fw_stated_rows *rows)
{
    size_t n;
    fw_accept(c, "of");
    fw_cursor ahead = *c;
    if (fw_accept(&ahead, "x") && fw_accept(&ahead, "="))
        *c = ahead;
    fw_peek(c);
    const fw_cursor place = *c;
    const char **word = read_cells(c, &n);
    if (!word || n == rows->inputs->count)
        return word;
    fw_wrong(&place, "this gives %zu values, but the model has %zu inputs", n, rows->inputs->count);
    fw_hint(c->ctx, "give them in this order: %s",
            fw_join(c->ctx, " ", rows->inputs->name, rows->inputs->count));
    return NULL;
}

bool fw_need_rows(const fw_problem *p, const fw_stated_rows *rows)
{
    fw_cursor c;
    return rows->count > 0 || fw_statement_needed(p, "data", "data 1 -> no; 2 -> yes; 3 -> no", &c);
}

bool fw_read_penalty(const fw_problem *p, double *l2)
{
    fw_cursor c;
    *l2 = 0;
    if (!fw_statement_given(p, "l2", &c) &&
        !(fw_scope_find(&p->scope, "l2") && fw_cursor_on_text(p->ctx, p->source->name, "l2", &c)))
        return !fw_failed(p->ctx);
    return fw_read_number(p, &c, 0, MOST_PENALTY, l2) && fw_expect_end(&c);
}
