/* What can be measured of a system. Each function uses the system's scratch and changes nothing
 * else; those that take no Error fail only when memory is short. */
#ifndef GRAVITTY_MODELS_REPEL_METRICS_H
#define GRAVITTY_MODELS_REPEL_METRICS_H

#include "models/repel/particle_system.h"

/* For Coulomb's law, the sum of 1/d over pairs with lengths in radii. For the linear law, what is
 * held in the pairs, the walls and the motion. For a graph, what is held in its edges. */
bool metrics_energy(ParticleSystem *particles, double *energy, Error *error);

/* The least distance between two particles, or 0 if there are not two. */
bool metrics_separation(ParticleSystem *particles, double *separation);

/* The root of the mean square. */
double metrics_speed(const ParticleSystem *particles);

enum {
    ON_THE_RIM = UINT8_MAX
};

typedef LIST_OF(uint8_t) NeighbourCounts;

/* How many neighbours each particle has, or ON_THE_RIM. On a surface they are those whose Voronoi
 * cells border its own; in a volume, those of the first shell round it. */
bool metrics_neighbours(ParticleSystem *particles, NeighbourCounts *counts);

/* How many a particle has in a perfect lattice. */
int metrics_usual_neighbours(const ParticleSystem *particles);

#endif
