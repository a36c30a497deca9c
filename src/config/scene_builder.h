/* A scene while it is being loaded: its values so far, and where each came from, so that a fault
 * found late can still be laid at the right line. */
#ifndef GRAVITTY_CONFIG_SCENE_BUILDER_H
#define GRAVITTY_CONFIG_SCENE_BUILDER_H

#include "config/scene.h"

typedef struct Origin {
    const char *argument; /* The --set that gave the value, or NULL. */
    size_t line;          /* Its line in the scene file, or 0. */
} Origin;

typedef struct KeyState {
    Origin origin;
    bool settled;   /* It has a value, or is meant to be automatic. */
    bool automatic; /* Its field awaits a number. */
} KeyState;

typedef struct SceneBuilder {
    Scene *scene;
    KeyState *keys;        /* In the order of key_at. */
    const char *file;      /* What messages call the scene's source. */
    char folder[PATH_MAX]; /* Goes before a relative path in the scene file. */
} SceneBuilder;

/* Release the builder whether or not this succeeds. To keep its scene, take it and leave NULL. */
bool builder_init(SceneBuilder *builder, const char *file, Error *error);
void builder_release(SceneBuilder *builder);

/* Gives a key a value. A file may do so once; --set overrides. The error names the origin. */
bool builder_set(SceneBuilder *builder, const char *name, const char *value, Origin origin,
                 Error *error);

/* Gives each key that has no value its default under the scene's model. */
void builder_fill_defaults(SceneBuilder *builder);

/* Refuses a key that was given and that the scene's model does not read. */
bool builder_check_keys_read(const SceneBuilder *builder, Error *error);

/* `name` must be a key's. */
KeyState *builder_key(const SceneBuilder *builder, const char *name);

/* Gives the model's default to a key that is automatic. */
void builder_fall_back(SceneBuilder *builder, const char *name);

/* Puts the origin before the message already set, and returns false. */
bool builder_blame(const SceneBuilder *builder, Origin origin, Error *error);
bool builder_blame_key(const SceneBuilder *builder, const char *name, Error *error);

#endif
