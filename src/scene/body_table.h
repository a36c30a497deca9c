/* Bodies as a user's file lists them, in the order of its rows. */
#ifndef GRAVITTY_SCENE_BODY_TABLE_H
#define GRAVITTY_SCENE_BODY_TABLE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/color.h"
#include "base/memory.h"
#include "scene/name_set.h"
#include "scene/table_units.h"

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

/* Every number is finite; mass and radius are not negative. */
typedef struct TableBody {
    double position[3];
    double velocity[3];
    double mass;
    double radius;
    const char *name; /* From a NameSet, and "" when there is none. */
    uint32_t line;    /* For messages. */
    uint32_t id;      /* In a recording: the file's, or else the row's number in its frame. */
    uint32_t group;
    TableKind kind;
    bool fixed;
    bool has_color;
    Rgb color;
} TableBody;

typedef LIST_OF(TableBody) TableBodyList;

typedef struct BodyTable {
    TableBodyList rows;
    NameSet names;
    /* What the header says. All lengths are in one unit, and so are all speeds. */
    Unit units[QUANTITY_COUNT];
} BodyTable;

#endif
