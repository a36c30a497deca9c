/* Actions, and the keys that give them. An action is plain data, so it can be queued and applied at
 * its tick. A binding is a row of a table: a model's, the viewer's or the player's. */
#ifndef GRAVITTY_MODELS_ACTION_H
#define GRAVITTY_MODELS_ACTION_H

#include "base/error.h"
#include "view/snapshot.h"

typedef enum DragPhase {
    DRAG_NONE,
    DRAG_BEGIN,
    DRAG_MOVE,
    DRAG_END,
} DragPhase;

enum {
    SETTING_ACTION_BYTES = 256
};

typedef struct Action {
    const char *name; /* A binding's, or "set". */
    uint64_t tick;    /* It is applied once so many ticks are complete. */
    double amount;    /* Frames to step, notches to zoom, the picture's width over its height. */
    DragPhase phase;
    Ray start; /* The line of sight where the drag began, */
    Ray ray;   /* and under the pointer. */
    float x;   /* A move, or for "Pointer" a place, in windows rightwards and downwards. */
    float y;
    char setting[SETTING_ACTION_BYTES]; /* For "set": section.key=value. */
} Action;

/* The action that sets a scene's key. */
Action action_set(const char *name, const char *value);

typedef struct Model Model;
typedef struct Viewer Viewer;
typedef struct Player Player;

/* A table of them ends with {0}. */
typedef struct Binding {
    const char *name;    /* Rows of one name differ in their `amount`. */
    const char *keys[3]; /* Characters, or names from gestures.c. The help lists the first two. */
    const char *help;    /* At most 24 columns. NULL leaves the row out of the help. */
    /* At most one is set. A viewer's function returns a notice for the user, or NULL. */
    bool (*to_model)(Model *model, const Action *action, Error *error);
    const char *(*to_viewer)(Viewer *viewer, const Snapshot *snapshot, const Action *action);
    void (*to_player)(Player *player, const Action *action);
    double amount; /* Added to the key's own, which is a digit's value in tenths. */
    bool pauses;
    bool scatters; /* With no mouse it acts at a random place, and not in the middle. */
} Binding;

/* These begin a function of each kind, which may ignore any of its parameters. */
#define UNUSED __attribute__((unused))
#define MODEL_ACTION(name) \
    static bool name(Model *model, UNUSED const Action *action, UNUSED Error *error)
#define VIEWER_ACTION(name)                                                  \
    static const char *name(Viewer *viewer, UNUSED const Snapshot *snapshot, \
                            UNUSED const Action *action)
#define PLAYER_ACTION(name) static void name(Player *player, UNUSED const Action *action)

/* Each gives the first such row, or NULL. `tables` ends with NULL. */
const Binding *binding_named(const Binding *table, const char *name);
const Binding *binding_for_key(const Binding *const *tables, const char *key);

#endif
