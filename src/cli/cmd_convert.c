#include "base/output.h"
#include "cli/command.h"
#include "doc/results.h"
#include "io/network_files.h"

#include <stdio.h>
#include <string.h>

static bool is_numbered(const fw_names *names)
{
    char digits[24];
    for (size_t k = 0; k < names->count; k++) {
        snprintf(digits, sizeof digits, "%zu", k);
        if (strcmp(names->name[k], digits) != 0)
            return false;
    }
    return true;
}

static void report(fw_doc *doc, const fw_network *net, const char *path, size_t format)
{
    fw_context *ctx = doc->ctx;
    const fw_factor_graph *g = net->factors;
    fw_answer(doc, "Wrote %s: %s and %s.", path,
              fw_plural(ctx, g->n_variables, "%zu variable", "%zu variables"),
              fw_plural(ctx, g->n_factors, "%zu table", "%zu tables"));
    bool numbered = format == FW_AS_UAI && is_numbered(net->variables);
    for (size_t v = 0; numbered && v < g->n_variables; v++)
        numbered = is_numbered(net->states[v]);
    if (format == FW_AS_UAI && !numbered)
        fw_note(doc, "UAI has no names: variables and states are now 0, 1, ... in their order.");
    if (format == FW_AS_DOT)
        fw_note(doc, "DOT holds the graph but not the tables. Graphviz's `dot -Tsvg` draws it.");
    fw_result(doc, "format", json_string(fw_network_format_names[format]));
    fw_result(doc, "variables", json_integer((json_int_t)g->n_variables));
    fw_result(doc, "tables", json_integer((json_int_t)g->n_factors));
}

static const fw_network *convert(fw_context *ctx, const char *in, const char *out, size_t format)
{
    if (format != FW_AS_DOT) {
        const fw_network *net = fw_load_network(ctx, in);
        return net && fw_save_network(ctx, net, out, format) ? net : NULL;
    }
    const fw_graph *graph;
    const fw_network *net = fw_load_graph(ctx, in, &graph);
    const char *text = net ? fw_write_graph(ctx, net, graph) : NULL;
    return text && fw_write_file(ctx, out, text, strlen(text)) ? net : NULL;
}

static bool run(fw_call *call)
{
    fw_context *ctx = call->ctx;
    const char *path = call->operand[1];
    size_t format = fw_call_option(call, "to") ? 0 : fw_network_format_of(ctx, path);
    if (format == FW_NONE ||
        !fw_call_choice(call, "to", fw_network_format_names, FW_N_NETWORK_FORMATS, &format))
        return false;
    const fw_network *net = convert(ctx, call->operand[0], path, format);
    if (!net)
        return false;
    if (strcmp(path, "-") == 0)
        call->doc = NULL;
    else
        report(call->doc, net, path, format);
    return true;
}

static const fw_option options[] = {
    {"to", "FORMAT", FW_MESSAGE("bif, uai, fw or dot (default: from the extension of OUT)")},
    {0},
};

const fw_command fw_command_convert = {
    .name = "convert",
    .order = 31,
    .operands = "IN OUT",
    .at_least = 2,
    .at_most = 2,
    .summary = FW_MESSAGE("Write a network in another format"),
    .example = "fieldwork convert asia asia.bif",
    .options = options,
    .run = run,
};
