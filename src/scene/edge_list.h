/* A graph as a user's edge list gives it. All zeros is an empty one. Nodes are numbered in the
 * order in which they are first named. */
#ifndef GRAVITTY_SCENE_EDGE_LIST_H
#define GRAVITTY_SCENE_EDGE_LIST_H

#include <stdint.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "scene/line_reader.h"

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

/* Fills an empty list; release it whether or not this succeeds. Errors name the file and line. */
bool edge_list_read(EdgeList *list, LineReader *reader, Error *error);
void edge_list_release(EdgeList *list);

/* Safe to show. */
const char *edge_list_name(const EdgeList *list, size_t node);

/* The node of that name, or NO_NODE. */
uint32_t edge_list_find(const EdgeList *list, const char *name);

#endif
