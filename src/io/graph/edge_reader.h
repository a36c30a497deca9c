/* Reads an edge list: finds its separator, its header and its columns. */
#ifndef GRAVITTY_IO_GRAPH_EDGE_READER_H
#define GRAVITTY_IO_GRAPH_EDGE_READER_H

#include "io/graph/edge_list.h"
#include "io/line_reader.h"

/* Fills an empty list; release it whether or not this succeeds. Errors name the file and line. */
bool edge_list_read(EdgeList *list, LineReader *reader, Error *error);

#endif
