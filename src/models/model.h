/* A model is a table of functions over a state of its own, which begins with a Model. One thread
 * at a time may call into a model. Its state follows from the scene, the seed, and the ticks and
 * actions so far: filling a snapshot never changes what comes next. */
#ifndef GRAVITTY_MODELS_MODEL_H
#define GRAVITTY_MODELS_MODEL_H

#include "base/compute.h"
#include "base/error.h"
#include "models/action.h"
#include "models/registry.h"
#include "models/scene_load.h"
#include "physics/drift.h"

typedef struct ModelConfig {
    const Scene *scene; /* Must outlive the model. */
    Compute compute;
    uint64_t seed;
    float aspect; /* The picture's width over its height. */
    /* Someone is watching. A tick should then return soon, even if its input has not come. */
    bool live;
    bool measured; /* Snapshots will be asked for their measures, though maybe not at once. */
} ModelConfig;

typedef struct ModelType {
    size_t bytes; /* Of its state. */
    /* Its keys come before the viewer's and the player's. The program sends "resize" itself, and to
     * a recording "step" and "seek". */
    const Binding *bindings;
    bool recorded; /* It plays a recording: a tick is one of its frames, whatever the rate. */

    /* Refuses a scene that it cannot run with ERROR_INPUT. Takes the warm-up steps. The Model
     * starts as all zeros, but for what a recording has to say. */
    bool (*start)(Model *model, const ModelConfig *config, Error *error);
    bool (*tick)(Model *model, Error *error);
    /* The snapshot comes cleared, with its tick set. */
    bool (*fill)(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error);
    void (*release)(Model *model); /* Even if `start` failed. */
} ModelType;

struct Model {
    const ModelType *type;
    uint64_t ticks; /* Completed so far. A recording sets it to the number of the frame shown. */
    bool ended;     /* The last tick found nothing more to show. */
    /* The tick is not complete, and the next call goes on with it: a frame has not been read yet,
     * or a slow tick has given back control. Actions and fills may come between. */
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
/* Ignores an action that the model has no binding for. */
bool model_apply(Model *model, const Action *action, Error *error);
bool model_fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error);
void model_destroy(Model *model);

#endif
