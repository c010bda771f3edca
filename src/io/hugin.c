/* Reading Hugin's NET language, as far as it describes a discrete Bayesian network:
 *
 *     node Wet { states = ("yes" "no"); }
 *     potential (Wet | Rain) { data = ((0.9 0.1) (0.2 0.8)); }
 *
 * Rows are weights, and are divided by their sums. */
#include "base/message.h"
#include "io/scanner_private.h"

#include <string.h>

/* Skips the rest of `name = value;`. */
static bool skip_attribute(fw_scanner *s)
{
    fw_word word;
    if (!fw_scan_word(s, "'}'", &word) || !fw_scan_expect(s, '='))
        return false;
    while (!fw_scan_accept(s, ';')) {
        if (*s->at && strchr("()|,", *s->at))
            s->at++;
        else if (!fw_scan_word(s, "';'", &word))
            return false;
    }
    return true;
}

static bool read_net(fw_scanner *s)
{
    bool ok = fw_scan_expect(s, '{');
    while (ok && !fw_scan_accept(s, '}'))
        ok = skip_attribute(s);
    return ok;
}

static bool read_node(fw_scanner *s, fw_network *net)
{
    fw_word word;
    const char *name =
        fw_scan_word(s, FW_MESSAGE("the name of a variable"), &word) ? fw_scan_name(s, word) : NULL;
    const fw_names *states = &(fw_names){0};
    bool ok = name && fw_scan_expect(s, '{');
    while (ok && !fw_scan_accept(s, '}')) {
        if (fw_scan_keyword(s, "states")) {
            ok = fw_scan_expect(s, '=') && fw_scan_expect(s, '(');
            states = ok ? fw_scan_states(s, net, name, ')') : NULL;
            ok = states && fw_scan_expect(s, ';');
        } else {
            ok = skip_attribute(s);
        }
    }
    return ok &&
           (fw_network_add_variable(net, name, states) != FW_NONE || fw_scan_blame(s, word.text));
}

static bool read_data(fw_scanner *s, const fw_network *net, fw_factor *table)
{
    const size_t K = table->n_states[table->n - 1];
    const char *start = s->at, *bad_row = NULL;
    size_t count = 0;
    for (double spare; !fw_scan_accept(s, ';');) {
        if (fw_scan_accept(s, '(') || fw_scan_accept(s, ')'))
            continue;
        if (!fw_scan_number(s, count < table->size ? &table->value[count] : &spare))
            return false;
        if (++count % K == 0 && count <= table->size && !bad_row &&
            !fw_network_check_row(net, table, count / K - 1, true))
            bad_row = s->at - 1;
    }
    if (bad_row)
        return fw_scan_blame(s, bad_row);
    return count == table->size || fw_refuse_count(net, table, count) || fw_scan_blame(s, start);
}

static bool read_potential(fw_scanner *s, fw_network *net)
{
    fw_list scope = {0};
    if (!fw_scan_expect(s, '('))
        return false;
    const char *start = s->at;
    do {
        fw_word word;
        if (!fw_scan_word(s, FW_MESSAGE("the name of a variable"), &word) ||
            !fw_scan_push_variable(s, net, word, &scope))
            return false;
        if (scope.count == 1 && fw_scan_peek(s) != ')' && !fw_scan_expect(s, '|'))
            return false;
    } while (!fw_scan_accept(s, ')'));
    const char *child = net->variables->name[scope.item[0]];
    fw_factor *table = fw_add_conditional(net, scope);
    bool filled = false, ok = table && fw_scan_expect(s, '{');
    while (ok && !fw_scan_accept(s, '}')) {
        if (fw_scan_keyword(s, "data"))
            ok = filled = fw_scan_expect(s, '=') && read_data(s, net, table);
        else if (!filled && fw_scan_keyword(s, "model_data"))
            return fw_fail_at(s->ctx, s->source, s->at,
                              "the table of '%s' is an expression, and only numbers can be read",
                              child);
        else
            ok = skip_attribute(s);
    }
    if (ok && !filled)
        fw_fail(s->ctx, FW_EINPUT, "the potential of '%s' has no data", child);
    return (ok && filled) || fw_scan_blame(s, start);
}

static bool read_block(fw_scanner *s, fw_network *net)
{
    static const char *const beyond[] = {"continuous", "decision", "utility", "function",
                                         "class",      "instance", "temporal"};
    const char *start = s->at;
    if (fw_scan_keyword(s, "net"))
        return read_net(s);
    if (fw_scan_keyword(s, "potential"))
        return read_potential(s, net);
    fw_scan_keyword(s, "discrete");
    if (fw_scan_keyword(s, "node"))
        return read_node(s, net);
    for (size_t k = 0; k < FW_COUNT(beyond); k++)
        if (fw_scan_keyword(s, beyond[k]))
            return fw_fail_at(s->ctx, s->source, start,
                              "'%s' is not supported: only discrete Bayesian networks can be read",
                              beyond[k]);
    return fw_scan_unexpected(s, "'node', 'potential'");
}

fw_network *fw_read_hugin(fw_context *ctx, const fw_source *source)
{
    fw_network *net = fw_network_create(ctx, true);
    fw_scanner s;
    fw_scan_start(&s, fw_context_child(ctx), source, FW_HUGIN_SYNTAX);
    bool ok = net && s.ctx;
    while (ok && fw_scan_peek(&s))
        ok = read_block(&s, net);
    return fw_scan_finish(&s, net, ok && fw_scan_end(&s));
}
