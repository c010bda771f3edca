/* The parts of a network that every format has: states, scopes and conditional tables. */
#include "base/message.h"
#include "io/scanner_private.h"

#include <string.h>

bool fw_add_state(fw_names *states, const char *variable, const char *state)
{
    const size_t next = states->count;
    return fw_names_add(states, state) == next ||
           fw_fail(states->ctx, FW_EINPUT, "'%s' has the state '%s' twice", variable, state);
}

const fw_names *fw_scan_states(fw_scanner *s, fw_network *net, const char *variable, char closing)
{
    fw_names *states = fw_names_create(net->ctx);
    while (states && !fw_scan_accept(s, closing)) {
        fw_word word;
        const char *name = fw_scan_word(s, FW_MESSAGE("the name of a state"), &word)
                               ? fw_scan_name(s, word)
                               : NULL;
        if (!name || !(fw_add_state(states, variable, name) || fw_scan_blame(s, word.text)))
            return NULL;
    }
    return states;
}

bool fw_refuse_count(const fw_network *net, const fw_factor *table, size_t count)
{
    return fw_fail(net->ctx, FW_EINPUT, "the table of '%s' needs %zu numbers, but has %zu",
                   net->variables->name[table->variable[table->n - 1]], table->size, count);
}

bool fw_scan_push_variable(const fw_scanner *s, const fw_network *net, fw_word word, fw_list *scope)
{
    const char *name = fw_scan_name(s, word);
    const size_t v = name ? fw_network_variable(s->ctx, net, name) : FW_NONE;
    return v != FW_NONE ? fw_list_push(s->ctx, scope, v) : fw_scan_blame(s, word.text);
}

fw_factor *fw_add_conditional(fw_network *net, fw_list scope)
{
    const size_t child = scope.item[0];
    memmove(scope.item, scope.item + 1, (scope.count - 1) * sizeof child);
    scope.item[scope.count - 1] = child;
    return fw_network_add_table(net, scope.item, scope.count);
}

fw_network *fw_scan_finish(const fw_scanner *s, fw_network *net, bool ok)
{
    ok = ok && !fw_failed(s->ctx) && fw_network_finish(net);
    if (!ok && s->ctx)
        fw_error_line(s->ctx, s->source->name, 0);
    fw_context_free(s->ctx);
    return ok ? net : NULL;
}
