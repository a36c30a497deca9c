/* Tells bodies from the rows that spreadsheets add below them: totals, means and notes. */
#ifndef GRAVITTY_IO_TABLE_TABLE_SUMMARY_H
#define GRAVITTY_IO_TABLE_TABLE_SUMMARY_H

#include "io/table/table_row.h"

/* Whether the row is no body on its face: a note with no known column filled, or one labelled as a
 * statistic that has no position. */
bool row_is_note(const RowContext *context, const Record *record);

/* Whether the row is labelled as a statistic, and its numbers are that statistic of `above`.
 * `tries` starts at 0, and counts the rows that were looked into. */
bool row_is_statistic(const RowContext *context, const Record *record, const DataFrame *above,
                      size_t *tries);

#endif
