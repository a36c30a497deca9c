/* A scene while it is being loaded: its values so far, and where each came from, so that a fault
 * found late can still be laid at the right line. */
#ifndef GRAVITTY_SCENE_DRAFT_H
#define GRAVITTY_SCENE_DRAFT_H

#include "scene/scene.h"

typedef struct Origin {
    const char *argument; /* The --set that gave the value, or NULL. */
    size_t line;          /* Its line in the scene file, or 0. */
} Origin;

typedef struct DraftKey {
    Origin origin;
    bool settled;   /* It has a value, or is meant to be automatic. */
    bool automatic; /* Its field awaits a number. */
} DraftKey;

typedef struct Draft {
    Scene *scene;
    DraftKey *keys;        /* In the order of key_at. */
    const char *file;      /* What messages call the scene's source. */
    char folder[PATH_MAX]; /* Goes before a relative path in the scene file. */
} Draft;

/* Release the draft whether or not this succeeds. To keep its scene, take it and leave NULL. */
bool draft_init(Draft *draft, const char *file, Error *error);
void draft_release(Draft *draft);

/* Gives a key a value. A file may do so once; --set overrides. The error names the origin. */
bool draft_set(Draft *draft, const char *name, const char *value, Origin origin, Error *error);

/* Gives each key that has no value its default under the scene's model. */
void draft_fill_defaults(Draft *draft);

/* Refuses a key that was given and that the scene's model does not read. */
bool draft_check_keys_read(const Draft *draft, Error *error);

/* `name` must be a key's. */
DraftKey *draft_key(const Draft *draft, const char *name);

/* Gives the model's default to a key that is automatic. */
void draft_fall_back(Draft *draft, const char *name);

/* Puts the origin before the message already set, and returns false. */
bool draft_blame(const Draft *draft, Origin origin, Error *error);
bool draft_blame_key(const Draft *draft, const char *name, Error *error);

#endif
