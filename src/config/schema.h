/* Every key that a scene may state, and which model reads it. */
#ifndef GRAVITTY_CONFIG_SCHEMA_H
#define GRAVITTY_CONFIG_SCHEMA_H

#include "config/key.h"

enum {
    MAX_KEY_TABLES = 8
};

typedef struct SceneBuilder SceneBuilder;

typedef struct KeyDefault {
    const char *name;
    const char *value;
} KeyDefault;

struct Scene;

/* A key that the panel lists. A number with no step goes by ratios of its first value. */
typedef struct Knob {
    const char *key;
    double low;
    double high;
    double step;
    bool (*applies)(const struct Scene *scene); /* NULL if it always does. */
} Knob;

/* In a picture of glyphs, a scene fills a rectangle of this aspect, and each body needs `area` of
 * that, in squares of a cell's width. The areas are judged from tools/contact_sheets.sh. */
typedef struct Footprint {
    double aspect;
    double area; /* 0 if it reads well at any size. */
} Footprint;

/* Each list ends with a NULL name, or is left out. A key that the model does not read is not
 * printed, and is refused when given. */
typedef struct SceneModel {
    KeyTable tables[MAX_KEY_TABLES]; /* The first fills Scene.own; any others repeat. */
    const KeyDefault *defaults;      /* Where it differs from the common or shared keys. */
    const char *const *borrowed;     /* The shared keys that it reads, or sections as "name.". */
    const char *const *unread;       /* The same, of common keys that it has no use for. */
    const Knob *knobs;
    Footprint (*footprint)(const struct Scene *scene); /* May be NULL. */

    bool sheds_table; /* Once created, the model reads none of a table's rows. */

    /* Adds to the table, before scene.count and scene.dimensions are settled. May be NULL. */
    bool (*add_bodies)(SceneBuilder *builder, Error *error);

    /* Checks the values, and turns each "auto" into one, once any table has been read. */
    bool (*resolve)(SceneBuilder *builder, Error *error);
} SceneModel;

typedef struct Schema {
    KeyTable common;
    KeyTable shared;
    const char *const *model_names; /* NULL-terminated. */
    const SceneModel *const *models;
} Schema;

/* All the tables, and all their rows, in turn; NULL past the last. */
const KeyTable *schema_table(const Schema *schema, size_t index);
const Key *schema_key(const Schema *schema, size_t index);

/* Finds "section.key", in any letter case, and its table. NULL if there is none. */
const Key *schema_find(const Schema *schema, const char *name, const KeyTable **table);

/* Says that no key has this name, suggests the nearest, and returns false. */
bool schema_refuse(const Schema *schema, const char *name, Error *error);

bool schema_reads(const Schema *schema, size_t model, const KeyTable *table, const Key *key);

#endif
