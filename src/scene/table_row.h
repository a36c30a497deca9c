/* Turns the fields of a row into a body. */
#ifndef GRAVITTY_SCENE_TABLE_ROW_H
#define GRAVITTY_SCENE_TABLE_ROW_H

#include "scene/body_table.h"
#include "scene/table_layout.h"
#include "scene/table_number.h"

/* What holds from row to row. */
typedef struct RowContext {
    Layout layout;
    double scales[NUMBER_ROLES]; /* From each column's unit to the table's. */
    DecimalMark decimal;
} RowContext;

/* Fills the scales and the table's units from the layout. */
bool row_settle_units(RowContext *context, Unit units[QUANTITY_COUNT], Error *error);

/* Fills a body that has its defaults and its line. Its name then points into the record, and is
 * not yet safe to show. */
bool row_read(RowContext *context, const Record *record, TableBody *body, Error *error);

/* Whether it is no body: a spreadsheet's "Total" or "Mean", or a note with no known column filled.
 * `below_aside` is the answer for the row above. */
bool row_is_aside(const Layout *layout, const Record *record, bool below_aside);

#endif
