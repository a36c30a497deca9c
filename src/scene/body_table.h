/* Bodies as a user's file lists them, in the order of its rows. */
#ifndef GRAVITTY_SCENE_BODY_TABLE_H
#define GRAVITTY_SCENE_BODY_TABLE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/color.h"
#include "base/memory.h"
#include "scene/line_reader.h"
#include "scene/table_units.h"

typedef enum TableKind {
    TABLE_KIND_UNSTATED,
    TABLE_KIND_STAR,
    TABLE_KIND_PLANET,
    TABLE_KIND_PARTICLE,
} TableKind;

/* Every number is finite; mass and radius are not negative. */
typedef struct TableBody {
    double position[3];
    double velocity[3];
    double mass;
    double radius;
    const char *name; /* Owned by the table, safe to show, and "" when there is none. */
    uint32_t line;    /* For messages. */
    uint32_t group;
    TableKind kind;
    bool fixed;
    bool has_color;
    Rgb color;
} TableBody;

typedef LIST_OF(TableBody) TableBodyList;
typedef LIST_OF(char) TableNames;

typedef struct BodyTable {
    TableBodyList rows;
    TableNames names;
    /* What the header says. All lengths are in one unit, and so are all speeds. */
    Unit units[QUANTITY_COUNT];
} BodyTable;

/* Fills a table that is all zeros; release it whether or not this succeeds. `columns` names the
 * columns in place of any header, or is "". Errors name the file and the line. */
bool body_table_read(BodyTable *table, LineReader *reader, const char *columns, Error *error);
void body_table_release(BodyTable *table);

#endif
