/* The quickest way to the best assignment. Elimination is sure, and its cost is known beforehand.
 * Search is often far quicker, but nobody can tell until it is tried, so it gets a share of what
 * elimination would cost. All costs are counted in entries of a table, or the time of as many. */
#include "infer/infer_private.h"
#include "infer/mini_buckets_private.h"

#define CLUSTER_COST 1000 /* of setting up one step of elimination */
#define FIRST_BUCKET 4096 /* entries in a mini-bucket, at the first try */
#define LONGEST_TRY 0x1p26
#define VERY_DEAR 1e10 /* enough to be worth ruling out states first */

/* Roughly the entries in all the mini-buckets, if each has at most so many. */
static double bucket_entries(const fw_factor_graph *g, const fw_cluster_tree *tree, double most)
{
    double entries = 0;
    for (const fw_cluster *c = tree->cluster; c < tree->cluster + tree->count; c++)
        entries += fmin(fw_count_entries(c->scope.item, c->scope.count, g->n_states), 4 * most);
    return entries;
}

/* Searches with mini-buckets of `most` entries, and then with larger ones up to `last`, while they
 * cost under a share of elimination. False if that settles nothing, or on an error. */
static bool search(fw_job *job, const fw_triangulation *t, double most, double last, double share)
{
    if (t->largest > FW_MOST_BUCKET_ENTRIES)
        return false;
    fw_context *ctx = fw_context_child(job->scratch);
    const fw_cluster_tree *tree = ctx ? fw_elimination_tree(ctx, job->g, t, (fw_list){0}) : NULL;
    const double allowed = fmin(share * t->total, fmin(LONGEST_TRY, job->query.memory / 64));
    bool solved = false;
    while (tree && !solved && !fw_failed(ctx) && most <= last) {
        const double n = (double)tree->count, entries = bucket_entries(job->g, tree, most);
        if (entries > allowed)
            break;
        const double effort = fmin(3 * (entries + CLUSTER_COST * n), t->total / 4);
        solved = fw_best_by_search(job, tree, most, effort + CLUSTER_COST * n / 2);
        most *= 8;
    }
    fw_context_free(ctx);
    return solved;
}

bool fw_best_from_order(fw_job *job, const fw_triangulation *t)
{
    if (t->total <= CLUSTER_COST * (double)t->n && t->total <= job->query.memory / 64)
        return fw_best_by_messages(job, t);
    /* A brief search often costs less than finding a better order would. */
    const double most = fmin(FIRST_BUCKET, t->total / 1024);
    if (search(job, t, most, most, 1.0 / 4))
        return true;
    t = fw_failed(job->ctx) ? NULL : fw_order_for(job, (fw_list){0});
    return t && (search(job, t, 8 * most, INFINITY, 1.0 / 16) ||
                 (!fw_failed(job->ctx) && fw_best_by_messages(job, t)));
}

fw_triangulation *fw_first_order(fw_context *ctx, const fw_factor_graph *g)
{
    fw_context *scratch = fw_context_child(ctx);
    const fw_graph *graph = scratch ? fw_graph_of_factors(scratch, g) : NULL;
    fw_triangulation *t = graph ? fw_triangulate_quickly(ctx, graph, g->n_states) : NULL;
    fw_context_free(scratch);
    return t;
}

bool fw_find_best(fw_job *job)
{
    const fw_query *q = &job->query;
    if (q->method != FW_JUNCTION_TREE || q->keep || q->order.count > 0)
        return fw_best_by_messages(job, NULL);
    const fw_triangulation *t = fw_first_order(job->ctx, job->g);
    if (!t)
        return false;
    const bool very_dear = t->total > VERY_DEAR || t->largest > q->memory / sizeof(double);
    return very_dear ? fw_best_by_shortlist(job, t->total) : fw_best_from_order(job, t);
}
