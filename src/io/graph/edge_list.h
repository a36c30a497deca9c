/* A graph as a user's edge list gives it. All zeros is an empty one. Nodes are numbered in the
 * order in which they are first named. */
#ifndef GRAVITTY_IO_GRAPH_EDGE_LIST_H
#define GRAVITTY_IO_GRAPH_EDGE_LIST_H

#include <stdint.h>

#include "base/string_table.h"
#include "io/line_reader.h"

enum {
    MAX_EDGES = 32000000,
    MAX_NAME_BYTES = 1024,
};

#define NO_NODE NO_STRING

typedef struct Edge {
    uint32_t from; /* Below `to`. */
    uint32_t to;
    double weight; /* Finite, and not negative. */
} Edge;

typedef struct EdgeList {
    LIST_OF(Edge) edges; /* Sorted. An edge given twice is here once, at its heaviest. */
    StringTable names;   /* One for each node. */
} EdgeList;

/* Fills an empty list from a file, whose separator, header and columns it finds. Release the list
 * whether or not this succeeds. Errors name the file and line. */
bool edge_list_read(EdgeList *list, LineReader *reader, Error *error);

/* Adds the nodes too, if they are new. Fails at a limit, or when memory is short. */
bool edge_list_add(EdgeList *list, const char *source, const char *target, double weight,
                   Error *error);

/* Takes back the first edge and its two nodes, which no other edge may name. */
void edge_list_drop_first(EdgeList *list);

/* After the last edge, of at least one: sorts them, and drops loops and repeats. */
void edge_list_finish(EdgeList *list);

void edge_list_release(EdgeList *list);

/* Safe to show. */
const char *edge_list_name(const EdgeList *list, size_t node);

/* The node of that name, or NO_NODE. */
uint32_t edge_list_find(const EdgeList *list, const char *name);

#endif
