/* Reading the format of the UAI competitions: MARKOV or BAYES, the numbers of states, the scopes
 * and then the tables, in each of which the last variable runs fastest. */
#include "base/message.h"
#include "base/probability.h"
#include "io/scanner_private.h"

/* Each item takes two bytes at least, so a count that cannot be true allocates nothing. */
static bool check_room(const fw_scanner *s, double items)
{
    const char *end = s->source->text + s->source->size;
    return 2 * items <= (double)(end - s->at) ||
           fw_fail_at(s->ctx, s->source, s->at - 1,
                      "the file is too short to hold what it announces here");
}

static bool read_variables(fw_scanner *s, fw_network *net)
{
    enum { SHARED = 1024 };
    const fw_names *numbered[SHARED] = {0}; /* variables with as many states share the names */
    size_t n, total = 0;
    if (!fw_scan_count(s, FW_MESSAGE("the number of variables"), &n) || !check_room(s, (double)n))
        return false;
    /* Each variable has a state, so the loop refuses any more than these. */
    net->variables = fw_names_numbered(net->ctx, 0, n <= FW_MAX_STATES ? n : FW_MAX_STATES + 1);
    if (!net->variables)
        return false;
    for (size_t v = 0; v < n; v++) {
        size_t K;
        if (!fw_scan_count(s, FW_MESSAGE("the number of states"), &K))
            return false;
        if (K > FW_MAX_STATES - total)
            return fw_fail(s->ctx, FW_ELIMIT, "the variables have more than %zu states in all",
                           FW_MAX_STATES) ||
                   fw_scan_blame(s, s->at - 1);
        total += K;
        const fw_names **states = &numbered[K % SHARED];
        if (!*states || (*states)->count != K)
            *states = fw_names_numbered(net->ctx, 0, K);
        if (!*states || fw_network_add_variable(net, net->variables->name[v], *states) == FW_NONE)
            return fw_scan_blame(s, s->at - 1);
    }
    return true;
}

static bool read_scope(fw_scanner *s, const fw_factor_graph *g, fw_list *scope)
{
    size_t n, v;
    if (!fw_scan_count(s, FW_MESSAGE("the size of a scope"), &n))
        return false;
    for (scope->count = 0; scope->count < n;) {
        if (!fw_scan_count(s, FW_MESSAGE("the number of a variable"), &v))
            return false;
        if (v >= g->n_variables)
            return fw_fail_at(s->ctx, s->source, s->at - 1,
                              "there is no variable %zu: there are %zu, counted from 0", v,
                              g->n_variables);
        if (!fw_list_push(s->ctx, scope, v))
            return false;
    }
    return true;
}

static bool read_scopes(fw_scanner *s, fw_network *net)
{
    fw_list scope = {0};
    size_t n;
    if (!fw_scan_count(s, FW_MESSAGE("the number of tables"), &n))
        return false;
    for (size_t a = 0; a < n; a++) {
        if (!read_scope(s, net->factors, &scope))
            return false;
        /* A little more is let through, so that a small file gets the more exact message. */
        const double size = fw_count_entries(scope.item, scope.count, net->factors->n_states);
        if (!check_room(s, net->n_entries + size - 1e6) ||
            !fw_network_add_table(net, scope.item, scope.count))
            return fw_scan_blame(s, s->at - 1);
    }
    return true;
}

static bool read_table(fw_scanner *s, fw_factor *f, size_t a)
{
    size_t size;
    if (!fw_scan_count(s, FW_MESSAGE("the size of a table"), &size))
        return false;
    if (size != f->size)
        return fw_fail_at(s->ctx, s->source, s->at - 1,
                          "table %zu (counted from 0) needs %zu entries for its scope, not %zu", a,
                          f->size, size);
    for (size_t i = 0; i < size; i++) {
        if (!fw_scan_number(s, &f->value[i]))
            return false;
        if (f->value[i] < 0)
            return fw_fail_at(s->ctx, s->source, s->at - 1, "a potential cannot be negative") ||
                   fw_hint(s->ctx, "a UAI file holds plain values, not logarithms");
    }
    return true;
}

/* BAYES promises little. If each variable is last in one scope, those are arrows. */
static bool try_arrows(fw_context *ctx, fw_network *net)
{
    fw_factor_graph *g = net->factors;
    fw_factor **by_child = FW_NEW(ctx, fw_factor *, g->n_variables);
    if (!by_child || g->n_factors != g->n_variables)
        return by_child != NULL;
    for (size_t a = 0; a < g->n_factors; a++) {
        fw_factor *f = g->factor[a];
        if (f->n == 0 || by_child[f->variable[f->n - 1]])
            return true;
        by_child[f->variable[f->n - 1]] = f;
    }
    g->directed = true;
    for (size_t v = 0; v < g->n_variables; v++) {
        g->factor[v] = by_child[v];
        g->directed = g->directed && fw_sums_to_one(fw_factor_worst_row_sum(by_child[v]));
    }
    return fw_network_check_cycles(net);
}

fw_network *fw_read_uai(fw_context *ctx, const fw_source *source)
{
    fw_network *net = fw_network_create(ctx, false);
    fw_scanner s;
    fw_scan_start(&s, fw_context_child(ctx), source, FW_PLAIN_SYNTAX);
    const bool bayes = fw_scan_keyword(&s, "BAYES");
    bool ok = net && s.ctx &&
              (bayes || fw_scan_keyword(&s, "MARKOV") || fw_scan_unexpected(&s, "MARKOV, BAYES")) &&
              read_variables(&s, net) && read_scopes(&s, net);
    for (size_t a = 0; ok && a < net->factors->n_factors; a++)
        ok = read_table(&s, net->factors->factor[a], a);
    /* It is finished as a Markov network, which leaves the tables as they are. */
    net = fw_scan_finish(&s, net, ok && fw_scan_end(&s));
    if (!net)
        return NULL;
    if (!bayes || try_arrows(ctx, net))
        return net;
    fw_error_line(ctx, source->name, 0);
    return NULL;
}
