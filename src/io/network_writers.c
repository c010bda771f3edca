/* Writing BIF, UAI and Graphviz's DOT. */
#include "base/number.h"
#include "base/text.h"
#include "io/network_files.h"

#include <math.h>
#include <string.h>

/* A row of numbers, from entry i on. */
static void append_row(fw_text *out, const fw_factor *f, size_t i, size_t n, const char *separator)
{
    for (size_t k = 0; k < n && !fw_failed(out->ctx); k++) {
        const double x = fw_factor_at(f, i + k);
        if (f->logarithmic && !isnormal(x) && f->value[i + k] > -INFINITY)
            fw_fail(out->ctx, FW_EINPUT, "the potential %s does not fit in this format's numbers",
                    fw_num_exp(out->ctx, fw_factor_log_at(f, i + k)));
        char digits[FW_DECIMAL_SIZE];
        fw_print_decimal(x, digits);
        fw_append(out, k ? separator : "");
        fw_append(out, digits);
    }
}

static void append_bif_name(fw_text *out, const char *separator, const char *name)
{
    const bool bare = *name && !strpbrk(name, " \t\f\v\x1a,;|(){}[]") && !strstr(name, "//") &&
                      !strstr(name, "/*") && !strstr(name, "\u00a0");
    if (strpbrk(name, "\"\r\n"))
        fw_fail(out->ctx, FW_EINPUT,
                "BIF cannot hold the name '%s', which has a quotation mark or a line break", name);
    fw_append(out, separator);
    fw_append(out, bare ? "" : "\"");
    fw_append(out, name);
    fw_append(out, bare ? "" : "\"");
}

static void append_bif_table(fw_text *out, const fw_network *net, const fw_factor *f, size_t *state)
{
    const size_t n_parents = f->n - 1, K = f->n_states[n_parents];
    append_bif_name(out, "probability ( ", net->variables->name[f->variable[n_parents]]);
    for (size_t k = 0; k < n_parents; k++)
        append_bif_name(out, k ? ", " : " | ", net->variables->name[f->variable[k]]);
    fw_append(out, " ) {\n");
    for (size_t i = 0; i < f->size; i += K) {
        for (size_t k = 0; k < n_parents; k++)
            append_bif_name(out, k ? ", " : "  (", net->states[f->variable[k]]->name[state[k]]);
        fw_append(out, n_parents ? ") " : "  table ");
        append_row(out, f, i, K, ", ");
        fw_append(out, ";\n");
        fw_next_assignment(state, f->n_states, n_parents);
    }
    fw_append(out, "}\n");
}

const char *fw_write_bif(fw_context *ctx, const fw_network *net)
{
    const fw_factor_graph *g = net->factors;
    if (!g->directed) {
        fw_fail(ctx, FW_EINPUT, "BIF holds only Bayesian networks, and this is a Markov network");
        fw_hint(ctx, "a .uai or .fw file can hold it");
        return NULL;
    }
    fw_text out = {.ctx = ctx};
    const bool named = net->name && *net->name && !strpbrk(net->name, "\"\r\n");
    append_bif_name(&out, "network ", named ? net->name : "unknown");
    fw_append(&out, " {\n}\n");
    for (size_t v = 0; v < g->n_variables; v++) {
        append_bif_name(&out, "variable ", net->variables->name[v]);
        fw_append_format(&out, " {\n  type discrete [ %zu ] {", g->n_states[v]);
        for (size_t s = 0; s < g->n_states[v]; s++)
            append_bif_name(&out, s ? ", " : " ", net->states[v]->name[s]);
        fw_append(&out, " };\n}\n");
    }
    size_t *state = FW_NEW(ctx, size_t, g->n_variables);
    for (size_t v = 0; state && v < g->n_variables; v++)
        append_bif_table(&out, net, g->factor[v], state);
    return fw_failed(ctx) ? NULL : out.data;
}

const char *fw_write_uai(fw_context *ctx, const fw_network *net)
{
    const fw_factor_graph *g = net->factors;
    fw_text out = {.ctx = ctx};
    fw_append_format(&out, "%s\n%zu\n", g->directed ? "BAYES" : "MARKOV", g->n_variables);
    for (size_t v = 0; v < g->n_variables; v++)
        fw_append_format(&out, v ? " %zu" : "%zu", g->n_states[v]);
    fw_append_format(&out, "\n%zu\n", g->n_factors);
    for (size_t a = 0; a < g->n_factors; a++) {
        fw_append_format(&out, "%zu", g->factor[a]->n);
        for (size_t k = 0; k < g->factor[a]->n; k++)
            fw_append_format(&out, " %zu", g->factor[a]->variable[k]);
        fw_append(&out, "\n");
    }
    for (size_t a = 0; a < g->n_factors; a++) {
        const fw_factor *f = g->factor[a];
        const size_t K = f->n ? f->n_states[f->n - 1] : 1;
        fw_append_format(&out, "\n%zu\n", f->size);
        for (size_t i = 0; i < f->size; i += K) {
            append_row(&out, f, i, K, " ");
            fw_append(&out, "\n");
        }
    }
    return fw_failed(ctx) ? NULL : out.data;
}

/* Graphviz reads both \ escapes and HTML entities in a label. */
static void append_dot_name(fw_text *out, const char *before, const char *name)
{
    fw_append(out, before);
    fw_append(out, "\"");
    for (; *name; name++) {
        fw_append(out, *name == '"' || *name == '\\' ? "\\" : "");
        fw_append_bytes(out, (unsigned char)*name < ' ' ? " " : name, 1);
        fw_append(out, *name == '&' ? "amp;" : "");
    }
    fw_append(out, "\"");
}

const char *fw_write_graph(fw_context *ctx, const fw_network *net, const fw_graph *g)
{
    fw_text out = {.ctx = ctx};
    fw_append(&out, g->directed ? "digraph {\n" : "graph {\n");
    for (size_t v = 0; v < g->n; v++) {
        append_dot_name(&out, "  ", net->variables->name[v]);
        fw_append(&out, ";\n");
    }
    for (size_t v = 0; v < g->n; v++) {
        const fw_list ends = g->directed ? g->children[v] : g->neighbours[v];
        for (size_t k = 0; k < ends.count; k++)
            if (g->directed || ends.item[k] > v) {
                append_dot_name(&out, "  ", net->variables->name[v]);
                append_dot_name(&out, g->directed ? " -> " : " -- ",
                                net->variables->name[ends.item[k]]);
                fw_append(&out, ";\n");
            }
    }
    fw_append(&out, "}\n");
    return fw_failed(ctx) ? NULL : out.data;
}

const char *fw_write_dot(fw_context *ctx, const fw_network *net)
{
    const fw_graph *g = fw_network_graph(ctx, net);
    return g ? fw_write_graph(ctx, net, g) : NULL;
}
