/* The gravity model's physics: bodies, the forces on them, and the parts of a step. It knows
 * nothing of how they look. */
#ifndef GRAVITTY_MODELS_GRAVITY_WORLD_H
#define GRAVITTY_MODELS_GRAVITY_WORLD_H

#include "models/gravity/events/events.h"
#include "models/gravity/merge.h"
#include "physics/attraction/attraction.h"

typedef struct World {
    const Scene *scene;
    Compute compute;
    Bodies bodies;
    Bodies massive; /* Scratch. */
    Attraction *attraction;
    Attraction *direct; /* Over all pairs and in doubles, whatever the scene says. */
    bool exact;         /* The energy is summed by that. */
    Collisions collisions;
    Overlaps overlaps;
    Events events;
    Merger merger;
    BounceTally bounces; /* Since it was last cleared. */
    bool forces_current; /* The accelerations suit the bodies. Clear it on changing them. */
} World;

/* With no bodies. Release it even if this fails. */
bool world_start(World *world, const Scene *scene, Compute compute, Error *error);
void world_release(World *world);

/* Takes up the scene's keys anew. Refuses them if they do not suit the bodies. */
bool world_follow_keys(World *world, Error *error);

/* Works out the accelerations: attraction, repulsion and wall, and none for a fixed body. */
bool world_find_forces(World *world, Error *error);

/* The accelerations from attraction and the wall, fixed or not, for show: the world is as it was.
 * They last until the next call on it. NULL on failure. */
double *const *world_measure_pull(World *world, Error *error);

/* Moves the bodies at their velocities, from bounce to bounce or merging those that touch. */
bool world_drift(World *world, double dt, Error *error);

/* Ends a step, once the forces are found: bounces, the wall, and the speed limit. */
void world_constrain(World *world);

double world_kinetic_energy(const World *world);

/* Kinetic, and the potential of every force. */
bool world_energy(World *world, double *energy, Error *error);

#endif
