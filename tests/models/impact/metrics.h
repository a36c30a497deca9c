/* Measures of a RigidWorld that the tests and the benchmark share. */
#ifndef GRAVITTY_TESTS_MODELS_IMPACT_METRICS_H
#define GRAVITTY_TESTS_MODELS_IMPACT_METRICS_H

#include "models/impact/rigid/rigid_world.h"

typedef struct Totals {
    double mass;
    Vector momentum;
    Vector angular_momentum; /* About the origin, with the spins. */
} Totals;

Totals metrics_totals(const Rigids *rigids);

/* No overlap in the shipped scene may reach this share of the smaller chunk's size. */
#define DEEPEST_ALLOWED 0.1

/* The depth of the deepest overlap, and the mean of those that there are, in shares of the size of
 * the smaller chunk. It compares every pair afresh, and takes nothing from the contacts. */
typedef struct Depths {
    double deepest;
    double mean;
} Depths;

Depths metrics_depths(const Rigids *rigids);

/* The heaviest set of chunks that are joined by contacts. */
typedef struct Pile {
    double share; /* Of all the mass. */
    double clear; /* The share that is more than twice the planet's radius from its centre. */
    /* The speed within which its stillest chunks, making up 70% of all the mass, keep to a rigid
     * body of its momentum and angular momentum. A chunk's spin counts at its radius. */
    double unrest;
} Pile;

Pile metrics_pile(const RigidWorld *world);

#endif
