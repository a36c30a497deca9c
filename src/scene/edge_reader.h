/* Reads an edge list: finds its separator, its header and its columns. */
#ifndef GRAVITTY_SCENE_EDGE_READER_H
#define GRAVITTY_SCENE_EDGE_READER_H

#include "scene/edge_list.h"
#include "scene/line_reader.h"

/* Fills an empty list; release it whether or not this succeeds. Errors name the file and line. */
bool edge_list_read(EdgeList *list, LineReader *reader, Error *error);

#endif
