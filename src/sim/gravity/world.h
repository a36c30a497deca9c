/* The gravity model's physics: bodies, the forces on them, and steps of time. It knows nothing of
 * how they look. */
#ifndef GRAVITTY_SIM_GRAVITY_WORLD_H
#define GRAVITTY_SIM_GRAVITY_WORLD_H

#include "sim/attraction/attraction.h"
#include "sim/gravity/events.h"
#include "sim/gravity/merge.h"

typedef struct World {
    const Scene *scene;
    Compute compute;
    Bodies bodies;
    Attraction *attraction;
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

/* Works out the accelerations: attraction, repulsion and wall, and none for a fixed body. */
bool world_find_forces(World *world, Error *error);

/* Fails if the state runs off towards infinity. */
bool world_advance(World *world, size_t steps, Error *error);

double world_kinetic_energy(const World *world);

/* Kinetic, and the potential of every force. */
bool world_energy(World *world, double *energy, Error *error);

#endif
