/* A graph as lists of neighbours, and its connected parts. All zeros is an empty one. */
#ifndef GRAVITTY_MODELS_REPEL_GRAPH_H
#define GRAVITTY_MODELS_REPEL_GRAPH_H

#include "io/graph/edge_list.h"
#include "physics/cell_grid.h"

typedef struct Link {
    uint32_t node;
    float weight; /* The mean is about 1. */
} Link;

typedef struct Graph {
    size_t node_count;
    IndexList link_starts; /* By node, and one more for the end. */
    LIST_OF(Link) links;
    IndexList members;     /* The nodes, part after part. */
    IndexList part_starts; /* Into `members`, and one more for the end. */
} Graph;

#define UNREACHED UINT32_MAX

/* False when memory is short. Release the graph either way. */
bool graph_build(Graph *graph, const EdgeList *list);
void graph_release(Graph *graph);

static inline size_t graph_degree(const Graph *graph, size_t node)
{
    return graph->link_starts.items[node + 1] - graph->link_starts.items[node];
}

/* Searches breadth first. Sets the `hops` of each node of the part of `from`, which must all be
 * UNREACHED, and lists those nodes in `queue`. Returns how many there are. */
size_t graph_search(const Graph *graph, uint32_t from, uint32_t *hops, uint32_t *queue);

#endif
