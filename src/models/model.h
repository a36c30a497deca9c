/* A model is a table of functions over a state of its own, which begins with a Model. One thread
 * at a time may call into a model. Its state follows from the scene, the seed, and the ticks and
 * actions so far: filling a snapshot never changes what comes next. */
#ifndef GRAVITTY_MODELS_MODEL_H
#define GRAVITTY_MODELS_MODEL_H

#include <string.h>

#include "base/compute.h"
#include "base/error.h"
#include "models/action.h"
#include "models/registry.h"
#include "models/scene_load.h"
#include "models/state_file.h"
#include "physics/drift.h"
#include "view/inspect/selection.h"

typedef struct ModelConfig {
    const Scene *scene; /* Must outlive the model. */
    Compute compute;
    uint64_t seed;
    float aspect; /* The picture's width over its height. */
    /* Someone is watching. A tick should then return soon, even if its input has not come. */
    bool live;
    bool measured; /* Snapshots will be asked for their measures, though maybe not at once. */
} ModelConfig;

typedef struct KeyChange {
    const char *name;
    const Scene *before;
} KeyChange;

static inline bool change_is(const KeyChange *change, const char *name)
{
    return strcmp(change->name, name) == 0;
}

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
    /* Its particles, in the order of its spheres or sprites and of its records' `index`. They last
     * through a fill. Columns that take work need be right only if `derived`. With no particles,
     * there need be no frame. */
    bool (*describe)(Model *model, bool derived, ParticleData *data, Error *error);
    void (*release)(Model *model); /* Even if `start` failed. */

    /* Follows a key that has just changed, and may change those that depend on it. If it refuses
     * the value, it leaves all else as it was. */
    bool (*retune)(Model *model, Scene *scene, const KeyChange *change, Error *error);
    /* Writes or reads what a resumed run needs beside its scene. NULL for a recording. */
    void (*transfer)(Model *model, StateFile *file);
    /* In place of scene_print, if a resumed scene should state what the user has built. */
    void (*print_resumed)(const Model *model, const Scene *resumed, Buffer *text);
} ModelType;

struct Model {
    const ModelType *type;
    uint64_t ticks; /* Completed so far. A recording sets it to the number of the frame shown. */
    bool ended;     /* The last tick found nothing more to show. */
    bool loops;     /* A recording begins again after its last frame. */
    /* The tick is not complete, and the next call goes on with it: a frame has not been read yet,
     * or a slow tick has given back control. Actions and fills may come between. */
    bool waiting;
    /* Set by a tick that fails but leaves a state that can be drawn. A live show then pauses on it,
     * shows the error, and ticks this model no more. */
    bool halted;
    bool measured;
    SnapshotParts filling; /* Those of the latest fill, from before it is described. */
    Baseline baseline;
    const Scene *scene;
    Selection selection;

    uint64_t steps;         /* Of time.dt, which a simulation counts, */
    double epoch;           /* since this time: 0, or when the step last changed. */
    uint64_t earlier_ticks; /* Of the run that this one resumes. */
};

static inline double model_time(const Model *model, const Scene *scene)
{
    return model->epoch + (double)model->steps * scene->time.dt;
}

/* For what moves with the ticks, and must not jump when a run is resumed. */
static inline uint64_t model_age(const Model *model)
{
    return model->earlier_ticks + model->ticks;
}

#define DECLARE_MODEL(kind, name) extern const ModelType name##_model;
FOR_EACH_MODEL(DECLARE_MODEL)

Model *model_create(const ModelConfig *config, Error *error);
bool model_tick(Model *model, Error *error);
/* Ignores an action that the model has no binding for. */
bool model_apply(Model *model, const Action *action, Error *error);
bool model_fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error);
void model_destroy(Model *model);

/* Sets a live key of the model's scene, between two ticks. A refusal changes nothing. */
bool model_change(Model *model, Scene *scene, const char *name, const char *value, Error *error);

/* Appends the file for scene.state. `records` are those of the table that is saved with it. */
bool model_save(Model *model, const Scene *scene, const BodyRecordList *records, Buffer *text,
                Error *error);

/* For `start` to call: reads scene.state, if there is one. */
bool model_resume(Model *model, const Scene *scene, Error *error);

#endif
