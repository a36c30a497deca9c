/* A scene's settings: a checked value for every key that its model reads. Only scene_change alters
 * a loaded scene, so otherwise any thread may read it. */
#ifndef GRAVITTY_CONFIG_SCENE_H
#define GRAVITTY_CONFIG_SCENE_H

#include <limits.h>

#include "base/memory.h"
#include "base/warnings.h"
#include "config/schema.h"
#include "config/script.h"
#include "config/settings.h"

typedef struct Origin {
    const char *argument; /* The --set that gave the value, or NULL. */
    size_t line;          /* Its line in the scene file, or 0. */
} Origin;

typedef struct KeyState {
    Origin origin;
    bool settled;   /* It has a value, or is meant to be automatic. */
    bool automatic; /* Its field awaits a value. */
} KeyState;

/* The values of one table, or of one occurrence of a table that repeats. */
typedef struct Section {
    const KeyTable *table;
    char label[SETTING_WORD_BYTES]; /* The "Sun" of [body Sun]. */
    void *values;                   /* NULL for those in the Scene itself. */
    KeyState *states;               /* By row of the table. */
    Origin origin;                  /* Of the heading of one that repeats. */
} Section;

typedef struct Scene {
    char name[SETTING_WORD_BYTES]; /* For the status line; safe to show. */
    char file[PATH_MAX];           /* What was loaded; "" for a built-in scene. */
    Warnings *warnings;            /* For readers and models to add to. */
    struct SceneData *data;        /* What its files hold: see models/scene_data.h. */

    const Schema *schema;
    LIST_OF(Section) sections; /* Those that repeat are last, in the order that they came. */
    void *own;                 /* The model's own settings; its settings.h gives them a type. */
    Script script;

    /* The common and the shared keys. */
    unsigned model; /* An index into the schema's. */
    size_t count;
    size_t dimensions;
    double duration; /* 0: none. */
    /* "" when the model makes up its own bodies. Otherwise an absolute path, "-" for a table that
     * came down a pipe, or "builtin:NAME". */
    char bodies_path[PATH_MAX];
    LIST_OF(char *) more_bodies;      /* The other files of a trajectory; absolute too. */
    char edges_path[PATH_MAX];        /* The same. */
    char state_path[PATH_MAX];        /* The same, of a saved run to go on from. */
    char topology_path[PATH_MAX];     /* The same, of a file that names a trajectory's atoms. */
    char columns[SETTING_TEXT_BYTES]; /* Names for the table's columns, or "". */
    int format;                       /* An index of reader_names. */
    TimeSettings time;
    LookSettings look;
    SelectSettings select;
    SixelEncoderChoice sixel_encoder;
    SymbolsChoice symbols;
    CameraSettings camera;
    GravitySettings gravity;
} Scene;

/* Whether its model reads the key, which must exist. */
bool scene_reads(const Scene *scene, const char *name);

/* Walks the sections called `name`, such as "body", in order: the one after `previous`, or the
 * first for NULL. NULL past the last. */
const Section *scene_next_section(const Scene *scene, const char *name, const Section *previous);

/* The key's field; NULL if the model does not read it, or it is in a section that repeats. */
const void *scene_field(const Scene *scene, const Key *key);

/* The value of a key that has a field, as --set would take it, cut to fit. */
void scene_value(const Scene *scene, const Key *key, char *text, size_t room);

/* Whether the scene must start again for a key that has a field to take this value. */
bool key_needs_restart(const Key *key, const char *value);

/* The values of a scene's keys at one moment. All else in it is borrowed. All zeros is empty, and
 * it is released with free(copy.own.items). */
typedef struct SceneCopy {
    Scene scene;
    LIST_OF(char) own;
} SceneCopy;

/* False when memory is short. */
bool scene_copy(SceneCopy *copy, const Scene *scene);

/* Gives a key that has a field the value that it has in a copy. */
void scene_revert(Scene *scene, const Key *key, const Scene *before);

/* Sets a key between two ticks, or refuses and changes nothing. A running model must be told: see
 * model_change. */
bool scene_change(Scene *scene, const char *name, const char *value, Error *error);

/* Appends a key's value as a scene file would state it, and sets it again from that text. The key
 * must exist, in a section that does not repeat. */
void scene_print_value(const Scene *scene, const char *name, Buffer *text);
void scene_restore_value(Scene *scene, const char *name, const char *printed);

/* Appends the scene as a file that gives the same run, or that goes on from a saved state. */
void scene_print(const Scene *scene, bool resumed, Buffer *text);

/* The same for a file in this folder, as realpath gives it. Data in or under it gets a relative
 * path, so that the two can be moved together. */
void scene_print_in(const Scene *scene, bool resumed, const char *folder, Buffer *text);

#endif
