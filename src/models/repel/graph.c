#include "models/repel/graph.h"

#include <stdlib.h>
#include <string.h>

/* Times the mean. A lighter edge would let its ends drift out of the picture. */
#define LIGHTEST 0.02

static double mean_weight(const EdgeList *list)
{
    double mean = 0.0;
    for (size_t i = 0; i < list->edges.count; i++) {
        mean += list->edges.items[i].weight / (double)list->edges.count;
    }
    return mean;
}

/* A counting sort. Each node's links are filled from their end. */
static void fill_links(Graph *graph, const EdgeList *list)
{
    uint32_t *starts = graph->link_starts.items;
    for (size_t i = 0; i < list->edges.count; i++) {
        starts[list->edges.items[i].from]++;
        starts[list->edges.items[i].to]++;
    }
    for (size_t node = 1; node <= graph->node_count; node++) {
        starts[node] += starts[node - 1];
    }
    const double mean = mean_weight(list);
    for (size_t i = list->edges.count; i-- > 0;) {
        const Edge edge = list->edges.items[i];
        const float weight = mean > 0.0 ? (float)max_double(edge.weight / mean, LIGHTEST) : 1.0f;
        graph->links.items[--starts[edge.from]] = (Link){edge.to, weight};
        graph->links.items[--starts[edge.to]] = (Link){edge.from, weight};
    }
}

size_t graph_search(const Graph *graph, uint32_t from, uint32_t *hops, uint32_t *queue)
{
    size_t count = 1;
    queue[0] = from;
    hops[from] = 0;
    for (size_t done = 0; done < count; done++) {
        const uint32_t node = queue[done];
        const Link *links = graph->links.items + graph->link_starts.items[node];
        for (size_t i = 0; i < graph_degree(graph, node); i++) {
            if (hops[links[i].node] == UNREACHED) {
                hops[links[i].node] = hops[node] + 1;
                queue[count++] = links[i].node;
            }
        }
    }
    return count;
}

static bool find_parts(Graph *graph)
{
    uint32_t *hops = NEW_ARRAY(uint32_t, graph->node_count);
    bool found = hops && LIST_APPEND(&graph->part_starts, 0);
    if (found) {
        memset(hops, UINT8_MAX, graph->node_count * sizeof *hops);
    }
    size_t listed = 0;
    for (uint32_t node = 0; found && node < graph->node_count; node++) {
        if (hops[node] == UNREACHED) {
            listed += graph_search(graph, node, hops, graph->members.items + listed);
            found = LIST_APPEND(&graph->part_starts, (uint32_t)listed);
        }
    }
    free(hops);
    return found;
}

bool graph_build(Graph *graph, const EdgeList *list)
{
    graph->node_count = list->names.strings.count;
    if (!LIST_RESIZE(&graph->link_starts, graph->node_count + 1) ||
        !LIST_RESIZE(&graph->links, 2 * list->edges.count + 1) ||
        !LIST_RESIZE(&graph->members, graph->node_count)) {
        return false;
    }
    fill_links(graph, list);
    return find_parts(graph);
}

void graph_release(Graph *graph)
{
    free(graph->link_starts.items);
    free(graph->links.items);
    free(graph->members.items);
    free(graph->part_starts.items);
}
