/* model memm: a CRF's features, normalised at each step; or the steps' probabilities as tables. */
#include "base/text.h"
#include "lang/chain_model.h"
#include "lang/numbers.h"
#include "models/memm.h"

#include <math.h>
#include <string.h>

/* Reads `start [on WORD] ROW` or `step [on WORD] TABLE`, and gives the word or NULL. */
static bool read_table(fw_problem *p, const fw_statement *s, fw_numbers *table, const char **word)
{
    fw_cursor c = s->rest;
    *word = NULL;
    if (fw_accept(&c, "on")) {
        *word = fw_read_name(&c);
        if (!fw_accept(&c, "="))
            fw_accept(&c, ":");
    }
    return !fw_failed(p->ctx) && fw_read_numbers(p, &c, table);
}

/* Fills the first position from `start`, or the others from `step`. A table that names a word
 * serves where x has that word. Of the others, a lone one serves everywhere; several, in turn. */
static bool fill(fw_problem *p, fw_chain_model *m, fw_chain *c, bool first)
{
    const char *keyword = first ? "start" : "step";
    const size_t K = c->n_labels, from = !first, to = first ? 1 : c->length,
                 size = first ? K : K * K;
    const size_t n_tables = fw_count_statements(p, keyword);
    bool *filled = FW_NEW(p->ctx, bool, to);
    size_t turn = from;
    for (const fw_statement *s = NULL; filled && (s = fw_next_statement(p, keyword, s)); turn++) {
        fw_numbers table = {
            keyword, FW_DISTRIBUTIONS, first ? 1 : K, K, first ? NULL : m->labels, NULL, NULL};
        const char *word;
        if (!read_table(p, s, &table, &word))
            return false;
        if (!word && n_tables > 1 && n_tables != to - from)
            return fw_fail_at(
                p->ctx, s->rest.source, s->at,
                "give one '%s' table, or one for each of the %zu places, or one on each word",
                keyword, to - from);
        for (size_t t = from; t < to; t++) {
            if (word ? !m->x.word || strcmp(word, m->x.word[t]) != 0 : n_tables > 1 && t != turn)
                continue;
            if (filled[t])
                return fw_fail_at(p->ctx, s->rest.source, s->at, "position %zu has a table already",
                                  t + 1);
            filled[t] = true;
            for (size_t k = 0; k < size; k++)
                (first ? c->node : fw_chain_edges(c, t))[k] = log(table.x[k]);
        }
    }
    for (size_t t = from; filled && t < to; t++)
        if (!filled[t]) {
            fw_fail_line(p->ctx, p->source->name, 0, "no '%s' table serves position %zu", keyword,
                         t + 1);
            return fw_hint(p->ctx, "for example, %s",
                           fw_format(p->ctx, "%s%s%s = …", keyword, m->x.word ? " on " : "",
                                     m->x.word ? m->x.word[t] : ""));
        }
    return filled != NULL;
}

static bool read_tables(fw_problem *p, fw_chain_model *m)
{
    const fw_statement *mixed = fw_next_statement(p, "feature", NULL);
    mixed = mixed ? mixed : fw_next_statement(p, "forbid", NULL);
    if (mixed)
        return fw_fail_at(p->ctx, p->source, mixed->at, "an MEMM has features or tables, not both");
    const size_t T = m->x.length ? m->x.length : fw_count_statements(p, "step") + 1;
    fw_chain *c = fw_chain_create(p->ctx, T, m->labels->count, FW_EDGES_BY_POSITION);
    return c && fill(p, m, c, true) && fill(p, m, c, false) && fw_close_chain(m, c, NULL);
}

static bool read_memm(fw_problem *p)
{
    fw_chain_model *m = fw_begin_chain_model(p, FW_MEMM, 0);
    if (!m || !fw_read_sentence(p, m))
        return false;
    if (fw_next_statement(p, "start", NULL) || fw_next_statement(p, "step", NULL))
        return read_tables(p, m);
    if (!fw_read_feature_scores(p, m))
        return false;
    m->scores = m->chain;
    return !m->scores || fw_close_chain(m, fw_memm_chain(p->ctx, m->scores), NULL);
}

const fw_kind fw_kind_memm = {
    .name = "memm",
    .keywords = "labels|states|tags x|words length column* feature* forbid* start* step* data join",
    .read = read_memm,
    .default_question = "best path",
};
