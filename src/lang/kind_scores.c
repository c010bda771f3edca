/* model scores: a CRF given by its node and edge scores, as a neural network would give them. */
#include "lang/chain_model.h"
#include "lang/numbers.h"

#include <string.h>

static bool read_edges(fw_problem *p, const fw_chain_model *m, fw_chain *c)
{
    const size_t K = c->n_labels;
    size_t t = 1;
    for (const fw_statement *s = NULL; (s = fw_next_statement(p, "edge", s)); t++) {
        fw_cursor rest = s->rest;
        fw_numbers table = {"edge", FW_SCORES, K, K, m->labels, NULL, NULL};
        if (c->edge_stride && fw_count_statements(p, "edge") != c->length - 1)
            return fw_fail_at(p->ctx, p->source, s->at,
                              "give one 'edge' table, or one for each of the %zu moves",
                              c->length - 1);
        if (!fw_read_numbers(p, &rest, &table))
            return false;
        memcpy(fw_chain_edges(c, t), table.x, K * K * sizeof *table.x);
    }
    return true;
}

/* Adds the row `start` or `stop`, if there is one, to a row of node scores. */
static bool read_end(fw_problem *p, const char *keyword, double *node, size_t K)
{
    fw_cursor c;
    fw_numbers row = {keyword, FW_SCORES, 1, K, NULL, NULL, NULL};
    if (!fw_statement_given(p, keyword, &c))
        return true;
    if (!fw_read_numbers(p, &c, &row))
        return false;
    for (size_t j = 0; j < K; j++)
        node[j] += row.x[j];
    return true;
}

static bool read_scores(fw_problem *p)
{
    fw_cursor rest;
    fw_numbers node = {.name = "node", .rule = FW_SCORES};
    if (!fw_statement_needed(p, "node", "node = [2 0; 0.5 1]", &rest))
        return false;
    fw_cursor again = rest;
    fw_chain_model *m =
        fw_read_numbers(p, &rest, &node) ? fw_begin_chain_model(p, FW_CRF, node.n_columns) : NULL;
    if (!m || !fw_read_sentence(p, m))
        return false;
    const size_t T = m->x.length ? m->x.length : node.n_rows, K = m->labels->count;
    if (node.n_rows != T || node.n_columns != K) { /* read it again for the message */
        node.n_rows = T;
        node.n_columns = K;
        return fw_read_numbers(p, &again, &node);
    }
    fw_chain *c = fw_chain_create(
        p->ctx, T, K, fw_count_statements(p, "edge") > 1 ? FW_EDGES_BY_POSITION : FW_SHARED_EDGES);
    if (!c)
        return false;
    memcpy(c->node, node.x, T * K * sizeof *node.x);
    return read_edges(p, m, c) && read_end(p, "start", c->node, K) &&
           read_end(p, "stop", &c->node[(T - 1) * K], K) && fw_close_chain(m, c, NULL);
}

const fw_kind fw_kind_scores = {
    .name = "scores",
    .keywords = "labels|states|tags x|words node|emissions edge|transitions* start stop|end join",
    .read = read_scores,
    .default_question = "best path",
};
