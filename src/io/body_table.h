/* Bodies as a user's file lists them, in the order of its rows. */
#ifndef GRAVITTY_IO_BODY_TABLE_H
#define GRAVITTY_IO_BODY_TABLE_H

#include "base/color.h"
#include "base/string_table.h"
#include "io/data_frame.h"
#include "io/table/table_units.h"

/* A BodyTable has none of the last three: to a simulation they are particles. */
typedef enum TableKind {
    TABLE_KIND_UNSTATED,
    TABLE_KIND_STAR,
    TABLE_KIND_PLANET,
    TABLE_KIND_PARTICLE,
    TABLE_KIND_CHUNK,
    TABLE_KIND_FLUID,
    TABLE_KIND_BLOB,
} TableKind;

/* Mass and radius are not negative. Every number is finite, but in a recording only the position
 * need be. */
typedef struct TableBody {
    double position[3];
    double velocity[3];
    double mass;
    double radius;
    const char *name; /* From a StringTable, and "" when there is none. */
    uint32_t line;    /* For messages. */
    uint32_t id;      /* In a recording: the file's, or else the row's number in its frame. */
    uint32_t group;
    TableKind kind;
    bool fixed;
    bool has_color;
    Rgb color;
} TableBody;

typedef LIST_OF(TableBody) TableBodyList;

/* What is still wanted of a row once its body is in motion. */
typedef struct TableTag {
    const char *name;
    uint32_t group;
} TableTag;

typedef struct BodyTable {
    TableBodyList rows; /* Once they are shed, only their count is left. */
    StringTable names;
    DataFrame *frame; /* Of its standard columns, only the name and the group are kept. */
    /* What the header says. All lengths are in one unit, and so are all speeds. */
    Unit units[QUANTITY_COUNT];
} BodyTable;

TableBody table_body_get(const DataFrame *frame, size_t row);

/* Takes a frame for the rows of a table that has none, even on failure. */
bool body_table_fill(BodyTable *table, DataFrame *frame, Error *error);

/* Works before and after the rows are shed. Empty for a body past the last row. */
TableTag body_table_tag(const BodyTable *table, size_t body);

/* A row's value in the extra column of this name, or NaN. */
double body_table_extra(const BodyTable *table, size_t row, const char *name);

/* Frees the rows, which take a third of a large simulation's memory. */
void body_table_shed(BodyTable *table);

void body_table_release(BodyTable *table);

#endif
