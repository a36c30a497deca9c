/* A table's columns of orbital elements, and of planets' looks. */
#ifndef GRAVITTY_IO_TABLE_TABLE_DETAILS_H
#define GRAVITTY_IO_TABLE_TABLE_DETAILS_H

#include "base/buffer.h"
#include "io/table/table_row.h"

/* Reads those of the frame's last row, which row_read has filled. A look that cannot be read is
 * left out and noted in the context, since other data has columns of those names. */
bool details_read(RowContext *context, const Record *record, const DataFrame *frame,
                  StringTable *strings, BodyDetails *details, Error *error);

/* Append the columns that give a look, each after a comma. */
void details_print_look_header(Buffer *text);
void details_print_look(const BodyLook *look, Buffer *text);

#endif
