/* Exact inference passes messages on a tree of clusters of variables. Three textbook methods are
 * the same recursion on three trees:
 *
 *   elimination    a cluster for each step, whose message up is that step's new factor
 *   junction tree  a cluster for each maximal clique of the triangulated graph
 *   propagation    a cluster for each variable and each factor, if they form a tree
 *
 *     m_{i→j}(separator) = Σ_{cluster i - separator} Π factors of i × Π_{k≠j} m_{k→i}
 *
 * Children come before their parents. The last cluster is a root that the textbooks do not draw:
 * it holds the variables of a joint query, if any, and multiplies what is left at the end. */
#ifndef FW_INFER_CLUSTER_TREE_H
#define FW_INFER_CLUSTER_TREE_H

#include "graph/triangulate.h"

typedef struct {
    fw_list scope;     /* first the variables that are summed out here, then the separator */
    fw_list separator; /* those shared with the parent */
    size_t parent;     /* FW_NONE for the root */
    fw_list children;
    fw_list factors; /* the factors of the graph that are multiplied in here */
    bool is_factor;  /* in propagation: it stands for factors.item[0], and not for a variable */
    /* If tables are kept, on the textbook's scale. The last two need marginals to be asked for. */
    fw_factor *product; /* over the scope: the factors × the children's messages */
    fw_factor *up;      /* the message to the parent; the root's is Z, or the best score */
    fw_factor *down;    /* the message from the parent */
    fw_factor *belief;  /* product × down: Z times the scope's marginal */
} fw_cluster;

typedef struct {
    size_t count;
    fw_cluster *cluster;
    const fw_triangulation *triangulation; /* NULL for propagation */
    double largest, total;                 /* entries in the largest cluster and in all of them */
} fw_cluster_tree;

/* These take a graph from fw_factor_graph_condition(), and leave out its variables with one
 * state. `kept` are the root's variables, and end the order of t. Linear in the tree's size. */
fw_cluster_tree *fw_elimination_tree(fw_context *ctx, const fw_factor_graph *g,
                                     const fw_triangulation *t, fw_list kept);
fw_cluster_tree *fw_junction_tree(fw_context *ctx, const fw_factor_graph *g,
                                  const fw_triangulation *t, fw_list kept);

/* Fails if the variables and factors form a loop. Messages flow first towards `towards`, a
 * variable or FW_NONE. */
fw_cluster_tree *fw_propagation_tree(fw_context *ctx, const fw_factor_graph *g, size_t towards);

#endif
