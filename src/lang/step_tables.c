#include "lang/step_tables.h"
#include "base/text.h"
#include "lang/numbers.h"

#include <math.h>
#include <string.h>

static const char *const keywords[] = {"start", "step"};

static bool read_all(fw_step_tables *all, const fw_names *labels, bool steps)
{
    const fw_problem *p = all->problem;
    const char *keyword = keywords[steps];
    const size_t K = labels->count;
    all->count[steps] = fw_count_statements(p, keyword);
    fw_step_table *table = all->table[steps] = FW_NEW(p->ctx, fw_step_table, all->count[steps]);
    for (const fw_statement *s = NULL; table && (s = fw_next_statement(p, keyword, s)); table++) {
        fw_cursor c = s->rest;
        fw_numbers numbers = {.name = keyword,
                              .rule = all->potentials ? FW_POTENTIALS : FW_DISTRIBUTIONS,
                              .n_rows = steps ? K : 1,
                              .n_columns = K,
                              .row_names = steps ? labels : NULL};
        if (fw_accept(&c, "on")) {
            table->word = fw_read_name(&c);
            fw_accept_either(&c, "=", ":");
        }
        if (fw_failed(p->ctx) || !fw_read_numbers(p, &c, &numbers))
            return false;
        table->statement = s;
        table->x = numbers.x;
    }
    return table != NULL;
}

fw_step_tables *fw_read_step_tables(const fw_problem *p, const fw_names *labels)
{
    fw_step_tables *all = FW_NEW(p->ctx, fw_step_tables, 1);
    fw_cursor c;
    if (!all)
        return NULL;
    *all = (fw_step_tables){.problem = p,
                            .n_labels = labels->count,
                            .potentials = fw_statement_given(p, "potentials", &c)};
    if (all->potentials && !fw_expect_end(&c))
        return NULL;
    return read_all(all, labels, false) && read_all(all, labels, true) ? all : NULL;
}

/* Fills the first position from `start`, or the others from `step`. */
static bool fill(fw_context *ctx, const fw_step_tables *all, const fw_sentence *x, fw_chain *c,
                 bool steps)
{
    const char *keyword = keywords[steps];
    const size_t K = c->n_labels, from = steps, to = steps ? c->length : 1, n = all->count[steps];
    bool *filled = FW_NEW(ctx, bool, to);
    for (size_t turn = 0; filled && turn < n; turn++) {
        const fw_step_table *table = &all->table[steps][turn];
        const fw_statement *s = table->statement;
        const bool in_turn = !table->word && n > 1;
        if (in_turn && n != to - from)
            return fw_fail_at(
                ctx, s->rest.source, s->at,
                "give one '%s' table, or one for each of the %zu places, or one on each word",
                keyword, to - from);
        for (size_t t = in_turn ? from + turn : from; t < (in_turn ? from + turn + 1 : to); t++) {
            if (table->word && (!x->word || strcmp(table->word, x->word[t]) != 0))
                continue;
            if (filled[t])
                return fw_fail_at(ctx, s->rest.source, s->at, "position %zu has a table already",
                                  t + 1);
            filled[t] = true;
            for (size_t k = 0; k < (steps ? K * K : K); k++)
                (steps ? fw_chain_edges(c, t) : c->node)[k] = log(table->x[k]);
        }
    }
    for (size_t t = from; filled && t < to; t++)
        if (!filled[t]) {
            fw_fail_line(ctx, all->problem->source->name, 0, "no '%s' table serves position %zu",
                         keyword, t + 1);
            return fw_hint(ctx, "for example, %s",
                           fw_format(ctx, "%s%s%s = …", keyword, x->word ? " on " : "",
                                     x->word ? x->word[t] : ""));
        }
    return filled != NULL;
}

fw_chain *fw_apply_step_tables(fw_context *ctx, const fw_step_tables *tables, const fw_sentence *x)
{
    const size_t T = x->length ? x->length : tables->count[1] + 1;
    fw_chain *c = fw_chain_create(ctx, T, tables->n_labels, FW_EDGES_BY_POSITION);
    return c && fill(ctx, tables, x, c, false) && fill(ctx, tables, x, c, true) ? c : NULL;
}
