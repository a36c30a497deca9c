/* A model is a table of functions over a state of its own, which begins with a Model. One thread
 * at a time may call into a model. Its state follows from the scene, the seed, and the ticks and
 * commands so far: filling a snapshot never changes what comes next. */
#ifndef GRAVITTY_MODELS_MODEL_H
#define GRAVITTY_MODELS_MODEL_H

#include "base/compute.h"
#include "base/error.h"
#include "models/registry.h"
#include "models/scene_load.h"
#include "physics/drift.h"
#include "view/snapshot.h"

typedef enum CommandKind {
    COMMAND_ADD,   /* A click: add something where `ray` points. */
    COMMAND_THROW, /* A right-drag from `start` to `ray`: fling or pour. */
    COMMAND_KEY,   /* A key that the program has no use for itself, with the pointer at `ray`. */
    COMMAND_GRAB,  /* A left drag from `start` to `ray`, on a STAGE_TANK. */
    COMMAND_NUDGE, /* An arrow key on a STAGE_TANK: `nudge` is -1, 0 or 1 rightwards and upwards. */
    COMMAND_RESHAPE, /* The picture's width over its height is now `aspect`. */
    COMMAND_STEP,    /* In a recording: move by `frames`, which may be negative. */
    COMMAND_SEEK,    /* In a recording: go to `fraction` of its length. */
} CommandKind;

typedef enum DragPhase {
    DRAG_BEGIN,
    DRAG_MOVE,
    DRAG_END,
} DragPhase;

typedef struct Command {
    CommandKind kind;
    DragPhase phase; /* A drag is under way from its DRAG_BEGIN to its DRAG_END. */
    Ray start;
    Ray ray;
    char key;
    int nudge[2];
    float aspect;
    int frames;
    double fraction;
} Command;

/* A line of the help overlay. */
typedef struct ControlHelp {
    const char *input;
    const char *effect;
} ControlHelp;

typedef struct ModelConfig {
    const Scene *scene; /* Must outlive the model. */
    Compute compute;
    uint64_t seed;
    float aspect; /* The picture's width over its height. */
    /* Someone is watching. A tick should then return soon, even if its input has not come. */
    bool live;
    bool measured; /* Snapshots will be asked for their measures, though maybe not at once. */
} ModelConfig;

typedef struct Model Model;

typedef struct ModelType {
    const ControlHelp *controls; /* What its commands do; ends with a NULL input. */
    bool recorded; /* It plays a recording: a tick is one of its frames, whatever the rate. */

    /* Refuses a scene that it cannot run with ERROR_INPUT. Takes the warm-up steps. The Model
     * starts as all zeros, but for what a recording has to say. */
    Model *(*create)(const ModelConfig *config, Error *error);
    bool (*tick)(Model *model, Error *error);
    /* Ignores a command that means nothing to it. */
    bool (*apply)(Model *model, const Command *command, Error *error);
    /* The snapshot comes cleared, with its tick set. */
    bool (*fill)(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error);
    void (*destroy)(Model *model);
} ModelType;

struct Model {
    const ModelType *type;
    uint64_t ticks; /* Completed so far. A recording sets it to the number of the frame shown. */
    bool ended;     /* The last tick found nothing more to show. */
    /* The tick is not complete, and the next call goes on with it: a frame has not been read yet,
     * or a slow tick has given back control. Commands and fills may come between. */
    bool waiting;
    /* Set by a tick that fails but leaves a state that can be drawn. A live show then pauses on it,
     * shows the error, and ticks this model no more. */
    bool halted;
    bool measured;
    Baseline baseline;
};

#define DECLARE_MODEL(kind, name) extern const ModelType name##_model;
FOR_EACH_MODEL(DECLARE_MODEL)

Model *model_create(const ModelConfig *config, Error *error);
bool model_tick(Model *model, Error *error);
bool model_apply(Model *model, const Command *command, Error *error);
bool model_fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error);
void model_destroy(Model *model);

#endif
