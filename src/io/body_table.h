/* Bodies as a user's file lists them, in the order of its rows. */
#ifndef GRAVITTY_IO_BODY_TABLE_H
#define GRAVITTY_IO_BODY_TABLE_H

#include "base/color.h"
#include "base/string_table.h"
#include "io/body_details.h"
#include "io/data_frame.h"
#include "io/table/table_units.h"

/* Mass and radius are not negative. Every number is finite, but in a recording only the position
 * need be. */
typedef struct TableBody {
    double position[3];
    double velocity[3];
    double mass;
    double radius;
    const char *name; /* From a StringTable, and "" when there is none. */
    uint32_t line;    /* For messages; 0 if it is of no table. */
    uint32_t id;      /* In a recording: the file's, or else the row's number in its frame. */
    uint32_t group;
    BodyKind kind; /* Never past BODY_PARTICLE. */
    bool fixed;
    bool has_color;
    Rgb color;
} TableBody;

typedef LIST_OF(TableBody) TableBodyList;

typedef struct BodyTable {
    TableBodyList rows; /* Once they are shed, only their count is left. */
    StringTable names;
    StringTable added_names; /* Of the rows that are not the file's. */
    BodyDetails details;
    DataFrame *frame; /* Only the names and the extra columns are kept. */
    /* What the header says. All lengths are in one unit, and so are all speeds. */
    Unit units[QUANTITY_COUNT];
} BodyTable;

/* Takes a frame for the rows of a table that has none, even on failure. */
bool body_table_fill(BodyTable *table, DataFrame *frame, Error *error);

/* Adds a row after the file's own. It has NaN in each extra column. */
bool body_table_add(BodyTable *table, const TableBody *body, Error *error);

/* A row's value in the extra column of this name, or NaN. */
double body_table_extra(const BodyTable *table, size_t row, const char *name);

/* Frees the rows, which take a third of a large simulation's memory. */
void body_table_shed(BodyTable *table);

void body_table_release(BodyTable *table);

#endif
