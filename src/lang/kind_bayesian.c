/* model bayesian: a table P(child | parents) for each variable. */
#include "base/message.h"
#include "base/text.h"
#include "lang/network_private.h"

/* [P](CHILD [= STATE] [| PARENTS]) = TABLE */
static bool read_conditional(fw_problem *p, const fw_statement *s)
{
    const fw_network *net = ((const fw_network_model *)p->model)->net;
    fw_written_table table = {.at = s->at, .rule = FW_CONDITIONAL_TABLE};
    fw_list child = {0}, scope = {0};
    fw_cursor c = s->rest;
    fw_accept(&c, "P");
    if (!fw_expect(&c, "(") || !fw_read_scope(p, &c, &child))
        return false;
    if (child.count != 1) {
        fw_wrong(&c, "a table is for one variable, with its parents after a bar");
        return fw_hint(p->ctx, "for example, %s", "P(B | A) = 0.9 0.1; 0.2 0.8");
    }
    const size_t v = child.item[0];
    table.one_state = fw_accept(&c, "=");
    if (table.one_state && net->states[v]->count != 2)
        return fw_wrong(&c, "one state's probability is enough only for a variable with 2 states");
    table.state = table.one_state ? fw_read_state(&c, net, v) : 0;
    if (table.state == FW_NONE || (fw_accept(&c, "|") && !fw_read_scope(p, &c, &scope)) ||
        !fw_expect(&c, ")") || !fw_list_push(p->ctx, &scope, v))
        return false;
    table.name =
        fw_format(p->ctx, scope.count > 1 ? "P(%s | …)" : "P(%s)", net->variables->name[v]);
    return fw_read_table(p, &c, scope, &table);
}

static bool read_bayesian(fw_problem *p)
{
    if (!fw_begin_network_model(p, FW_BAYESIAN_NETWORK))
        return false;
    for (const fw_statement *s = NULL; (s = fw_next_statement(p, "P", s));)
        if (!read_conditional(p, s))
            return false;
    return fw_finish_network_model(p);
}

const fw_kind fw_kind_bayesian = {
    .name = "bayesian|bayesian-network|bayes|bn",
    .keywords = FW_GRAPH_KEYWORDS "P|table|probability*",
    .read = read_bayesian,
    .default_question = "marginals",
};
