/* The pull of every body on every other, under either law, for any model that has Bodies. This is
 * where a solver is chosen. One thread at a time may use an Attraction. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_ATTRACTION_H
#define GRAVITTY_PHYSICS_ATTRACTION_ATTRACTION_H

#include "base/compute.h"
#include "base/error.h"
#include "base/warnings.h"
#include "config/settings.h"
#include "physics/overlaps.h"

/* From this many bodies, SOLVER_AUTO is the tree. */
enum {
    TREE_FROM_BODIES = 2500
};

typedef struct Attraction Attraction;

/* `precision` is the least with which a pair is worked out, but for the tree, whose own error is
 * far above a float's. Any units will do. */
Attraction *attraction_create(const GravitySettings *gravity, Precision precision, Compute compute,
                              Error *error);
void attraction_destroy(Attraction *attraction);

/* Puts one with other settings in its place. On failure the old one stays. */
bool attraction_replace(Attraction **attraction, const GravitySettings *gravity,
                        Precision precision, Error *error);

/* Tells the user which device was chosen, if the solver has one. */
void attraction_name_device(const Attraction *attraction, Warnings *warnings);

/* Sets every body's acceleration, fixed or not. Bodies at the same place do not pull each other. */
bool attraction_accelerate(Attraction *attraction, Bodies *bodies, Error *error);

/* The same, and sets overlaps->pairs as overlaps_find does. The GPU does both in one pass. */
bool attraction_accelerate_and_overlap(Attraction *attraction, Bodies *bodies, size_t dimensions,
                                       Overlaps *overlaps, Error *error);

/* The potential energy, less that of any pair for which it is infinite. */
bool attraction_energy(Attraction *attraction, const Bodies *bodies, double *energy, Error *error);

#endif
