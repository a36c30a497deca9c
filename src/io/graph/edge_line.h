/* One line of an edge list, split into fields.
 *
 * A field may be in double quotes, or be a tuple in parentheses, as NetworkX writes the nodes of a
 * grid. A '#' at the start of the line or after a blank begins a comment. A Python dictionary at
 * the end of the line stands for its "weight", or for nothing if it has none. */
#ifndef GRAVITTY_IO_GRAPH_EDGE_LINE_H
#define GRAVITTY_IO_GRAPH_EDGE_LINE_H

#include "base/bounds.h"
#include "base/error.h"

enum {
    MAX_EDGE_FIELDS = 32
};

typedef struct EdgeLine {
    const char *fields[MAX_EDGE_FIELDS]; /* Those past the count are "". */
    size_t count;                        /* Up to the last that is not empty. */
    char text[MAX_LINE_BYTES + 2];
} EdgeLine;

/* `text` is at most MAX_LINE_BYTES long. A `separator` of ' ' is any run of spaces and tabs. */
bool edge_line_split(EdgeLine *line, const char *text, char separator, Error *error);

#endif
