/* A graph as a user's edge list gives it. All zeros is an empty one. Nodes are numbered in the
 * order in which they are first named. */
#ifndef GRAVITTY_IO_GRAPH_EDGE_LIST_H
#define GRAVITTY_IO_GRAPH_EDGE_LIST_H

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"

enum {
    MAX_EDGES = 32000000,
    MAX_NAME_BYTES = 1024,
    MAX_NAMES_MEBIBYTES = 256,
};

#define NO_NODE UINT32_MAX

typedef struct Edge {
    uint32_t from; /* Below `to`. */
    uint32_t to;
    double weight; /* Finite, and not negative. */
} Edge;

typedef struct EdgeList {
    LIST_OF(Edge) edges;         /* Sorted. An edge given twice is here once, at its heaviest. */
    LIST_OF(size_t) name_starts; /* One for each node. */
    Buffer names;
    LIST_OF(uint32_t) slots; /* A hash table of the nodes by name. */
} EdgeList;

/* Adds the nodes too, if they are new. Fails at a limit, or when memory is short. */
bool edge_list_add(EdgeList *list, const char *source, const char *target, double weight,
                   Error *error);

/* Takes back the first edge and its two nodes, which no other edge may name. */
void edge_list_drop_first(EdgeList *list);

/* After the last edge, of at least one: sorts them, and drops loops and repeats. */
bool edge_list_finish(EdgeList *list, Error *error);

void edge_list_release(EdgeList *list);

/* Safe to show. */
const char *edge_list_name(const EdgeList *list, size_t node);

/* The node of that name, or NO_NODE. */
uint32_t edge_list_find(const EdgeList *list, const char *name);

#endif
