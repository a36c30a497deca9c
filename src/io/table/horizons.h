/* The vector tables of JPL Horizons, as CSV or in the default layout, with labels or without. */
#ifndef GRAVITTY_IO_TABLE_HORIZONS_H
#define GRAVITTY_IO_TABLE_HORIZONS_H

#include "io/line_reader.h"

bool horizons_is_head(const char *head);

/* Reads all of the input, which may be the tables of several targets one after another, and leaves
 * the reader with a body table in its place, in the order of time. Errors name the file and line.
 */
bool horizons_to_table(LineReader *reader, Error *error);

#endif
