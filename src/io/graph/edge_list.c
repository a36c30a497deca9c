#include "io/graph/edge_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"
#include "base/name_set.h"
#include "base/scalar.h"
#include "base/text.h"

const char *edge_list_name(const EdgeList *list, size_t node)
{
    return (const char *)list->names.bytes + list->name_starts.items[node];
}

/* The slot that holds this name, or the empty one where it belongs. */
static uint32_t *slot_of(const EdgeList *list, const char *name)
{
    /* Names such as n1, n2, n3 hash to a run, which the golden ratio scatters. */
    for (size_t slot = name_hash(name, strlen(name)) * 0x9E3779B97F4A7C15U >> 32;; slot++) {
        uint32_t *node = &list->slots.items[slot & (list->slots.count - 1)];
        if (*node == NO_NODE || strcmp(edge_list_name(list, *node), name) == 0) {
            return node;
        }
    }
}

uint32_t edge_list_find(const EdgeList *list, const char *name)
{
    return list->slots.count > 0 ? *slot_of(list, name) : NO_NODE;
}

/* `slots` is a power of two. */
static bool index_names(EdgeList *list, size_t slots)
{
    if (!LIST_RESIZE(&list->slots, slots)) {
        return false;
    }
    memset(list->slots.items, UINT8_MAX, slots * sizeof(uint32_t));
    for (size_t node = 0; node < list->name_starts.count; node++) {
        *slot_of(list, edge_list_name(list, node)) = (uint32_t)node;
    }
    return true;
}

static bool find_or_add_node(EdgeList *list, const char *name, uint32_t *node, Error *error)
{
    const size_t count = list->name_starts.count;
    if (2 * count >= list->slots.count && !index_names(list, max_size(4 * count, 64))) {
        return error_no_memory(error);
    }
    uint32_t *slot = slot_of(list, name);
    if (*slot == NO_NODE) {
        if (strlen(name) > MAX_NAME_BYTES) {
            return error_input(error, "a name is past the limit of %d bytes", MAX_NAME_BYTES);
        }
        if (list->names.length > (size_t)MAX_NAMES_MEBIBYTES << 20) {
            return error_input(error, "the names are past the limit of %d MiB in all",
                               MAX_NAMES_MEBIBYTES);
        }
        if (count == MAX_BODIES) {
            return error_input(error, "the graph is past the limit of %d nodes", MAX_BODIES);
        }
        const size_t start = list->names.length;
        buffer_append(&list->names, name, strlen(name) + 1);
        if (list->names.failed || !LIST_APPEND(&list->name_starts, start)) {
            return error_no_memory(error);
        }
        *slot = (uint32_t)count;
    }
    *node = *slot;
    return true;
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
    list->name_starts.count -= 2;
    memmove(list->name_starts.items, list->name_starts.items + 2,
            list->name_starts.count * sizeof(size_t));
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
bool edge_list_finish(EdgeList *list, Error *error)
{
    drop_loops_and_repeats(list);
    for (size_t node = 0; node < list->name_starts.count; node++) {
        text_make_safe((char *)list->names.bytes + list->name_starts.items[node]);
    }
    return index_names(list, list->slots.count) || error_no_memory(error);
}

void edge_list_release(EdgeList *list)
{
    free(list->edges.items);
    free(list->name_starts.items);
    free(list->slots.items);
    buffer_release(&list->names);
    *list = (EdgeList){0};
}
