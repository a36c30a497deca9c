#include "io/graph/edge_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"
#include "base/text.h"

const char *edge_list_name(const EdgeList *list, size_t node)
{
    return list->names.strings.items[node];
}

uint32_t edge_list_find(const EdgeList *list, const char *name)
{
    return string_table_find(&list->names, name, strlen(name));
}

static bool find_or_add_node(EdgeList *list, const char *name, uint32_t *node, Error *error)
{
    if (strlen(name) > MAX_NAME_BYTES) {
        return error_input(error, "a name is past the limit of %d bytes", MAX_NAME_BYTES);
    }
    *node = string_table_add(&list->names, name, strlen(name), error);
    return *node != NO_NODE &&
           (*node < MAX_BODIES ||
            error_input(error, "the graph is past the limit of %d nodes", MAX_BODIES));
}

bool edge_list_add(EdgeList *list, const char *source, const char *target, double weight,
                   Error *error)
{
    if (list->edges.count == MAX_EDGES) {
        return error_input(error, "the graph is past the limit of %d edges", MAX_EDGES);
    }
    uint32_t one = 0;
    uint32_t other = 0;
    if (!find_or_add_node(list, source, &one, error) ||
        !find_or_add_node(list, target, &other, error)) {
        return false;
    }
    const Edge edge = one < other ? (Edge){one, other, weight} : (Edge){other, one, weight};
    return LIST_APPEND(&list->edges, edge) || error_no_memory(error);
}

/* It becomes a loop, which is dropped with the others. */
void edge_list_drop_first(EdgeList *list)
{
    char **names = list->names.strings.items;
    list->names.strings.count -= 2;
    memmove((void *)names, (void *)(names + 2), list->names.strings.count * sizeof *names);
    list->edges.items[0].to = 0;
    for (size_t i = 1; i < list->edges.count; i++) {
        list->edges.items[i].from -= 2;
        list->edges.items[i].to -= 2;
    }
}

/* By their ends, and then the heaviest first. */
static int compare_edges(const void *first, const void *second)
{
    const Edge *a = first;
    const Edge *b = second;
    if (a->from != b->from || a->to != b->to) {
        return a->from < b->from || (a->from == b->from && a->to < b->to) ? -1 : 1;
    }
    return (a->weight < b->weight) - (a->weight > b->weight);
}

static void drop_loops_and_repeats(EdgeList *list)
{
    Edge *edges = list->edges.items;
    qsort(edges, list->edges.count, sizeof *edges, compare_edges);
    size_t kept = 0;
    for (size_t i = 0; i < list->edges.count; i++) {
        const Edge edge = edges[i];
        const bool repeat =
            kept > 0 && edge.from == edges[kept - 1].from && edge.to == edges[kept - 1].to;
        if (edge.from != edge.to && !repeat) {
            edges[kept++] = edge;
        }
    }
    list->edges.count = kept;
}

/* Names are made safe last, so that two which differ only in unsafe bytes stay two nodes. */
void edge_list_finish(EdgeList *list)
{
    drop_loops_and_repeats(list);
    for (size_t node = 0; node < list->names.strings.count; node++) {
        text_make_safe(list->names.strings.items[node]);
    }
    string_table_reindex(&list->names);
}

void edge_list_release(EdgeList *list)
{
    free(list->edges.items);
    string_table_release(&list->names);
    *list = (EdgeList){0};
}
