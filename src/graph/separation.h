/* Independence read from a graph: separation if it is undirected, d-separation if directed.
 * The sets a, b and given are (n) flags, and no vertex is in two of them. */
#ifndef FW_GRAPH_SEPARATION_H
#define FW_GRAPH_SEPARATION_H

#include "graph/graph.h"

/* A shortest open path from a to b. It is empty if `given` separates them, and NULL if memory is
 * short. O(edges log edges). */
fw_list *fw_open_path(fw_context *ctx, const fw_graph *g, const bool *a, const bool *b,
                      const bool *given);

/* The first `most` paths from a to b, open or not, that meet a and b only at their ends: to show
 * what blocks each. O(most × vertices × edges). */
fw_lists *fw_paths_between(fw_context *ctx, const fw_graph *g, const bool *a, const bool *b,
                           size_t most);

/* Whether both edges at place k inside the path point to it: → v ←. */
bool fw_is_collider(const fw_graph *g, fw_list path, size_t k);

/* The first place at which the path is blocked, or FW_NONE if it is open. A collider blocks unless
 * it is given or has a given descendant; any other vertex blocks if it is given.
 * above_given is fw_graph_ancestors() of given. */
size_t fw_path_blocker(const fw_graph *g, fw_list path, const bool *given, const bool *above_given);

#endif
