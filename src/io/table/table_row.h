/* Turns the fields of a table's row into a row of a frame. */
#ifndef GRAVITTY_IO_TABLE_TABLE_ROW_H
#define GRAVITTY_IO_TABLE_TABLE_ROW_H

#include "io/body_table.h"
#include "io/table/table_layout.h"
#include "io/table/table_number.h"

/* What holds from row to row. */
typedef struct RowContext {
    Layout layout;
    double scales[NUMBER_ROLES];          /* From each column's unit to the table's. */
    double detail_scales[DETAIL_SURFACE]; /* The same, or to degrees. */
    DecimalMark decimal;
    /* The first number that is missing or not finite, and is no position. A recording may have
     * those, and a simulation may not. */
    Error unknown;
    size_t unknown_line;
    Error unread_look; /* The first that could not be read. */
    size_t unread_look_line;
} RowContext;

/* Fills the scales and the table's units from the layout. */
bool row_settle_units(RowContext *context, Unit units[QUANTITY_COUNT], Error *error);

/* The row's field for a role; "" for a column that the table lacks. */
const char *row_cell(const RowContext *context, const Record *record, Role role);
const char *row_detail(const RowContext *context, const Record *record, Detail detail);

/* As the columns of these names are read. An empty kind leaves `kind` as it is. */
bool row_read_kind(const char *field, double *kind, Error *error);
bool row_read_color(const char *field, double *value, Error *error);

/* Fills the frame's last row, which has a column for each role of the table, but for its name. */
bool row_read(RowContext *context, const Record *record, size_t line, DataFrame *frame,
              Error *error);

#endif
