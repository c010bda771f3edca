#include "graph/graph.h"

fw_graph *fw_graph_create(fw_context *ctx, size_t n, bool directed)
{
    fw_graph *g = FW_NEW(ctx, fw_graph, 1);
    fw_list *sets = fw_alloc(ctx, n, 3 * sizeof *sets);
    if (!g || !sets)
        return NULL;
    *g = (fw_graph){ctx, n, directed, sets, sets + n, sets + 2 * n};
    return g;
}

bool fw_graph_join(fw_graph *g, size_t a, size_t b)
{
    if (g->directed &&
        !(fw_set_add(g->ctx, &g->children[a], b) && fw_set_add(g->ctx, &g->parents[b], a)))
        return false;
    return fw_set_add(g->ctx, &g->neighbours[a], b) && fw_set_add(g->ctx, &g->neighbours[b], a);
}

bool fw_graph_adjacent(const fw_graph *g, size_t a, size_t b)
{
    return fw_set_has(g->neighbours[a], b);
}

static bool join_all(fw_graph *g, const size_t *vertex, size_t n)
{
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < i; j++)
            if (!fw_graph_join(g, vertex[j], vertex[i]))
                return false;
    return true;
}

/* Leaves the sets to be sorted, since keeping a hub's set in order would take quadratic time. */
static bool list_neighbours(fw_graph *g, const fw_factor *f)
{
    for (size_t i = 0; i < f->n; i++) {
        fw_list *around = &g->neighbours[f->variable[i]];
        for (size_t j = 0; j < f->n; j++)
            if (j != i && !fw_list_push(g->ctx, around, f->variable[j]))
                return false;
        if (around->count > 2 * g->n)
            fw_list_sort(around);
    }
    return true;
}

fw_graph *fw_graph_of_factors(fw_context *ctx, const fw_factor_graph *factors)
{
    fw_graph *g = fw_graph_create(ctx, factors->n_variables, false);
    for (size_t a = 0; g && a < factors->n_factors; a++)
        if (!list_neighbours(g, factors->factor[a]))
            return NULL;
    for (size_t v = 0; g && v < g->n; v++)
        fw_list_sort(&g->neighbours[v]);
    return g;
}

fw_graph *fw_graph_of_arrows(fw_context *ctx, const fw_factor_graph *factors)
{
    fw_graph *g = fw_graph_create(ctx, factors->n_variables, true);
    for (size_t v = 0; g && v < g->n; v++) {
        const fw_factor *f = factors->factor[v];
        for (size_t k = 0; f && k < f->n; k++)
            if (f->variable[k] != v && !fw_graph_join(g, f->variable[k], v))
                return NULL;
    }
    return g;
}

fw_graph *fw_graph_moralise(fw_context *ctx, const fw_graph *g)
{
    fw_graph *moral = fw_graph_create(ctx, g->n, false);
    for (size_t v = 0; moral && v < g->n; v++) {
        for (size_t k = 0; k < g->neighbours[v].count; k++)
            if (!fw_graph_join(moral, v, g->neighbours[v].item[k]))
                return NULL;
        if (!join_all(moral, g->parents[v].item, g->parents[v].count))
            return NULL;
    }
    return moral;
}

/* Searches depth first, along the edges or against the arrows. Lists the vertices in `done` as
 * they are finished, and stops at a cycle, which it leaves in `path`. */
static bool search(fw_context *ctx, const fw_graph *g, fw_list *path, size_t *done)
{
    const fw_list *next = g->directed ? g->parents : g->neighbours;
    struct {
        size_t tried, depth; /* depth counts from 1, and is FW_NONE when the vertex is finished */
    } *at = fw_alloc(ctx, g->n, sizeof *at);
    *path = (fw_list){0, FW_NEW(ctx, size_t, g->n)};
    if (!at || !path->item)
        return false;
    for (size_t start = 0; start < g->n; start++) {
        if (!at[start].depth) {
            path->item[path->count++] = start;
            at[start].depth = 1;
        }
        while (path->count > 0) {
            const size_t v = path->item[path->count - 1];
            if (at[v].tried == next[v].count) {
                at[v].depth = FW_NONE;
                path->count--;
                *done++ = v;
                continue;
            }
            const size_t u = next[v].item[at[v].tried++];
            if (!at[u].depth) {
                path->item[path->count++] = u;
                at[u].depth = path->count;
            } else if (at[u].depth != FW_NONE && (g->directed || at[u].depth + 1 < at[v].depth)) {
                *path = (fw_list){path->count - at[u].depth + 1, path->item + at[u].depth - 1};
                return true;
            }
        }
    }
    fw_free(at);
    return true;
}

fw_list *fw_graph_cycle(fw_context *ctx, const fw_graph *g)
{
    fw_list *cycle = FW_NEW(ctx, fw_list, 1);
    size_t *done = FW_NEW(ctx, size_t, g->n);
    if (!cycle || !done || !search(ctx, g, cycle, done))
        return NULL;
    for (size_t i = 1; g->directed && 2 * i < cycle->count; i++) { /* to follow the arrows */
        const size_t v = cycle->item[i];
        cycle->item[i] = cycle->item[cycle->count - i];
        cycle->item[cycle->count - i] = v;
    }
    return cycle;
}

size_t *fw_graph_parents_first(fw_context *ctx, const fw_graph *g)
{
    fw_list path;
    size_t *order = FW_NEW(ctx, size_t, g->n);
    return order && search(ctx, g, &path, order) ? order : NULL;
}

bool *fw_graph_ancestors(fw_context *ctx, const fw_graph *g, const bool *marked)
{
    bool *above = fw_clone(ctx, marked, g->n, sizeof *marked);
    size_t n = 0, *stack = FW_NEW(ctx, size_t, g->n);
    if (!above || !stack)
        return NULL;
    for (size_t v = 0; v < g->n; v++)
        if (marked[v])
            stack[n++] = v;
    while (n > 0) {
        const fw_list parents = g->parents[stack[--n]];
        for (size_t k = 0; k < parents.count; k++)
            if (!above[parents.item[k]]) {
                above[parents.item[k]] = true;
                stack[n++] = parents.item[k];
            }
    }
    fw_free(stack);
    return above;
}
