/* The gravity model's state, shared by the files of this folder. */
#ifndef GRAVITTY_MODELS_GRAVITY_STATE_H
#define GRAVITTY_MODELS_GRAVITY_STATE_H

#include "base/random.h"
#include "models/attributes.h"
#include "models/gravity/settings.h"
#include "models/gravity/watch.h"
#include "models/model.h"
#include "view/particle_view.h"

/* A fling that is being aimed, in stage units. */
typedef struct FlingAim {
    bool under_way;
    vec3s from;
    vec3s to;
    Body planet; /* Its mass and radius. */
} FlingAim;

typedef struct Gravity {
    Model model;
    const Scene *scene;
    Random random;
    World world;
    Stepper stepper;
    Watch watch;
    bool live;
    bool retuned; /* A value that ruins the run then halts it, so that it can be put right. */
    Attributes attributes;
    ParticleView view;
    uint32_t corotating; /* The id of the body that the stage turns with. */
    size_t among_dust;   /* How many stars and planets a table has, if it has much dust too. */
    FlingAim aim;
} Gravity;

static inline double gravity_time(const Gravity *gravity)
{
    return model_time(&gravity->model, gravity->scene);
}

static inline ParticleData gravity_particles(const Gravity *gravity)
{
    return attributes_describe(&gravity->attributes, &gravity->world.bodies);
}

/* In style.c. The attributes start before any body has merged, and the view after the warm-up. A
 * body that is added later needs attributes too, with a NULL row. */
bool gravity_start_attributes(Gravity *gravity, Error *error);
bool gravity_start_view(Gravity *gravity, uint64_t seed, Error *error);
bool gravity_start_trails(Gravity *gravity, Error *error);
bool gravity_add_attributes(Gravity *gravity, const TableBody *row, BodyKind kind, Error *error);
BodyKind gravity_newcomer_kind(const Scene *scene);

/* In picture.c. Fails when memory is short. */
bool gravity_fill_picture(Gravity *gravity, Snapshot *snapshot);

/* In retune.c and resume.c. */
bool gravity_retune(Model *model, Scene *scene, const KeyChange *change, Error *error);
void gravity_transfer(Model *model, StateFile *file);

/* In fling_path.c. Fails when memory is short. */
bool gravity_add_fling_path(const Gravity *gravity, Snapshot *snapshot);

/* In commands.c. The planet is the one that is being aimed. */
Body gravity_flung_planet(const Gravity *gravity);
extern const Binding gravity_bindings[];

#endif
