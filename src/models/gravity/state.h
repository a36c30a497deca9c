/* The gravity model's state, shared by the files of this folder. */
#ifndef GRAVITTY_MODELS_GRAVITY_STATE_H
#define GRAVITTY_MODELS_GRAVITY_STATE_H

#include "base/random.h"
#include "models/gravity/cast.h"
#include "models/gravity/settings.h"
#include "models/gravity/watch.h"
#include "models/model.h"
#include "view/moons.h"
#include "view/stage.h"
#include "view/trails.h"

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
    uint64_t steps; /* Of time.dt since the warm-up, to the end of the last span. */
    Stage stage;
    Cast cast;
    Moons moons;
    Trails trails;
    FlingAim aim;
} Gravity;

static inline double gravity_time(const Gravity *gravity)
{
    return (double)gravity->steps * gravity->scene->time.dt;
}

/* Where a body is drawn on the stage. */
static inline vec3s gravity_place(const Gravity *gravity, size_t body)
{
    return stage_from_world(
        &gravity->stage,
        moons_place(&gravity->moons, &gravity->world.bodies, body, stage_widening(&gravity->stage)),
        gravity_time(gravity));
}

/* In picture.c. Fails when memory is short. */
bool gravity_fill_picture(const Gravity *gravity, Snapshot *snapshot);

/* In commands.c. */
extern const Binding gravity_bindings[];

#endif
