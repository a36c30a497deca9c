/* Rigid bodies under their own gravity: the five phases, put together. One thread at a time may
 * use a RigidWorld. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_RIGID_WORLD_H
#define GRAVITTY_MODELS_IMPACT_RIGID_RIGID_WORLD_H

#include "models/impact/rigid/integration.h"

typedef struct RigidWorld {
    Rigids rigids; /* The caller adds to them, between steps. */
    Material material;
    Compute compute;

    BroadPhase found;
    Contacts contacts;
    ContactSolver solver;

    size_t contacts_made; /* Since the start. */
    size_t contacts_ended;
} RigidWorld;

/* Release it whether or not this succeeds. */
bool rigid_world_start(RigidWorld *world, const GravitySettings *gravity, Precision precision,
                       Material material, Compute compute, Error *error);

/* Breaks each whole body that is about to touch something. While neighbours move fast against
 * each other, the step is taken in several parts. There must be a body. */
bool rigid_world_step(RigidWorld *world, double dt, Error *error);

void rigid_world_release(RigidWorld *world);

#endif
