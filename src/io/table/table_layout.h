/* Works out how a table is laid out, from the lines above its first body: titles, comments, a
 * header, a row of units, a count. */
#ifndef GRAVITTY_IO_TABLE_TABLE_LAYOUT_H
#define GRAVITTY_IO_TABLE_TABLE_LAYOUT_H

#include "io/line_reader.h"
#include "io/table/table_columns.h"

typedef enum NamesSource {
    NAMES_UNKNOWN,
    NAMES_FROM_COMMENT,
    NAMES_FROM_HEADER,
    NAMES_FROM_LIST,
    NAMES_FROM_WIDTH, /* Seven or eight columns with no header. */
} NamesSource;

typedef struct Layout {
    Columns columns;
    NamesSource source;
    size_t header_line;
    Separator separator;
    bool id_first;     /* The first column, which has no role, must hold whole numbers. */
    size_t count_line; /* Where the table says how many bodies it has, or 0. */
    size_t count;
} Layout;

/* `list` names the columns, or is "". READ_OK leaves the first body's line in `line`; READ_END
 * means a header with no bodies. Errors name the file and the line. */
ReadResult layout_find(Layout *layout, LineReader *reader, const char *list, Record *scratch,
                       Line *line, Error *error);

#endif
