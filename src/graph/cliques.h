/* The cliques of a graph: sets of vertices that are all joined to one another. Both lists run from
 * small cliques to large, and in dictionary order within a size. FW_ELIMIT past FW_MAX_CLIQUES. */
#ifndef FW_GRAPH_CLIQUES_H
#define FW_GRAPH_CLIQUES_H

#include "graph/graph.h"

#define FW_MAX_CLIQUES ((size_t)1 << 20)

/* Every clique, single vertices too. */
fw_lists *fw_cliques(fw_context *ctx, const fw_graph *g);

/* The cliques to which no vertex can be added, by Bron and Kerbosch's algorithm. */
fw_lists *fw_maximal_cliques(fw_context *ctx, const fw_graph *g);

#endif
