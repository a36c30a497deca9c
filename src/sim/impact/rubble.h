/* Rigid bodies under their own gravity: the four phases, put together. One thread at a time may
 * use a Rubble. */
#ifndef GRAVITTY_SIM_IMPACT_RUBBLE_H
#define GRAVITTY_SIM_IMPACT_RUBBLE_H

#include "sim/impact/integration.h"

typedef struct Rubble {
    Rigids rigids; /* The caller adds to them, between steps. */
    Material material;
    Compute compute;

    Intersections found;
    Contacts contacts;
    ContactSolver solver;

    size_t contacts_made; /* Since the start. */
    size_t contacts_ended;
} Rubble;

/* Release it whether or not this succeeds. */
bool rubble_start(Rubble *rubble, const GravitySettings *gravity, Precision precision,
                  Material material, Compute compute, Error *error);

/* Breaks each whole body that is about to touch something. While neighbours move fast against
 * each other, the step is taken in several parts. There must be a body. */
bool rubble_step(Rubble *rubble, double dt, Error *error);

void rubble_release(Rubble *rubble);

#endif
