/* Who shares a table with whom: the moral graph, and the Markov blanket of a variable. */
#include "explain/graph.h"
#include "explain/inference_private.h"
#include "explain/network_answer.h"
#include "graph/separation.h"

#include <string.h>

/* Two parents without an edge are d-separated by their own parents. */
static void show_lost(const fw_net_story *s, const fw_graph *g, size_t a, size_t b)
{
    fw_list given = {0};
    const fw_list parents[] = {g->parents[a], g->parents[b]};
    for (size_t k = 0; k < 2; k++)
        for (size_t j = 0; j < parents[k].count; j++)
            fw_set_add(s->ctx, &given, parents[k].item[j]);
    const bool *from = fw_net_flags(s, (fw_list){1, &a}), *to = fw_net_flags(s, (fw_list){1, &b});
    bool *flag = fw_net_flags(s, given);
    for (size_t k = 0; from && to && flag && k < given.count; k++) { /* as few as will do */
        flag[given.item[k]] = false;
        const fw_list *path = fw_open_path(s->ctx, g, from, to, flag);
        flag[given.item[k]] = !path || path->count > 0;
    }
    fw_formula(s->doc, "%s",
               fw_net_independence(s, (fw_list){1, &a}, (fw_list){1, &b}, fw_net_flagged(s, flag)));
}

bool fw_explain_moral_graph(const fw_net_story *s, const fw_network_model *m)
{
    const fw_graph *g = m->graph, *moral = fw_undirected(s, m);
    fw_lists added = {0};
    size_t count;
    if (!moral || !g->directed)
        return fw_fail(s->ctx, FW_EINPUT, "only a graph with arrows can be moralised");
    const char *edges = fw_net_new_edges(s, moral, g, &count);
    fw_step(s->doc, "Moralise: a table holds a variable and all its parents, so in an undirected "
                    "graph they must form a clique. Join the parents of each variable, and "
                    "drop the arrowheads.");
    fw_net_draw(s, count > 0 ? fw_words(s->ctx, "The new edges are dashed.") : NULL, moral,
                (fw_picture){.before = g});
    if (count > 0) {
        fw_answer(s->doc, "Moralising adds $%s$.", edges);
        fw_say(s->doc, "Each new edge hides an independence. It is still true, but the undirected "
                       "graph cannot show it:");
    } else {
        fw_answer(s->doc, "Moralising adds no edge, so it loses no independence.");
    }
    const size_t shown = fw_shown(s->doc, count, 8);
    for (size_t a = 0; a < g->n; a++)
        for (size_t k = 0; k < moral->neighbours[a].count; k++) {
            const size_t pair[] = {a, moral->neighbours[a].item[k]};
            if (a < pair[1] && !fw_graph_adjacent(g, a, pair[1]) &&
                fw_lists_push(s->ctx, &added, pair, 2) && added.count <= shown)
                show_lost(s, g, a, pair[1]);
        }
    fw_note_cut(s->doc, shown, count);
    fw_result(s->doc, "moral_edges", fw_net_sets_json(&added));
    return !fw_failed(s->ctx);
}

/* P(v | the rest) from the few factors that hold v, and again from the whole network. */
static bool work_blanket(const fw_net_story *s, size_t v, fw_list blanket)
{
    const fw_factor_graph *g = s->net->factors;
    fw_query q = {.goal = FW_ASK_MAP, .evidence = s->evidence, .memory = FW_STORY_MEMORY};
    const fw_inference *best = fw_infer(s->ctx, g, &q);
    fw_evidence *near = fw_evidence_create(s->ctx, s->n);
    double *p = FW_NEW(s->ctx, double, g->n_states[v]);
    if (!best || !near || !p)
        return false;
    memcpy(s->x, best->best.list[0].item, s->n * sizeof *s->x);
    for (size_t k = 0; k < blanket.count; k++)
        near->state[blanket.item[k]] = s->x[blanket.item[k]];
    fw_say(s->doc,
           "With all the others fixed, each factor that does not hold $%s$ is a constant, "
           "and cancels when we normalise. For example:",
           fw_net_variable(s, v));
    q = (fw_query){.goal = FW_ASK_JOINT, .evidence = near, .joint = {1, &v}};
    const fw_inference *r = fw_tell_local_conditional(s, g, v, p) ? fw_infer(s->ctx, g, &q) : NULL;
    if (!r)
        return false;
    fw_check(s->doc, fw_largest_difference(p, r->joint->value, g->n_states[v]),
             fw_rounding_allowed(g),
             "Inference on the whole network, given only those variables, agrees");
    fw_result(s->doc, "distribution", fw_json_numbers(p, g->n_states[v], 0, 0));
    return true;
}

bool fw_explain_blanket(const fw_net_story *s, const fw_network_model *m, size_t v)
{
    const fw_list blanket = fw_net_blanket(s, m->graph, v);
    const char *name = fw_net_variable(s, v);
    if (m->graph->directed)
        fw_step(s->doc,
                "The Markov blanket of $%s$ (shaded) is its parents, its children and their "
                "other parents. Given them, the rest tells nothing more.",
                name);
    else
        fw_step(s->doc,
                "The Markov blanket of $%s$ (shaded) is its neighbours. Given them, the "
                "rest tells nothing more.",
                name);
    fw_net_draw(s, NULL, m->graph,
                (fw_picture){.shaded = fw_net_flags(s, blanket), .marked = {1, &v}});
    const char *rest = fw_math(s->ctx, "\\text{%s}", fw_words(s->ctx, "the rest"));
    fw_answer(s->doc, "$P(%s%s) = P(%s%s)$", name, fw_net_given(s, rest), name,
              fw_net_given(s, fw_net_variables(s, blanket)));
    fw_result(s->doc, "blanket", fw_json_indices(blanket.item, blanket.count, 0, 1));
    return (m->family == FW_BARE_GRAPH || work_blanket(s, v, blanket)) && !fw_failed(s->ctx);
}
