/* What can be measured of a swarm. Each function uses the swarm's scratch and changes nothing else;
 * those that take no Error fail only when memory is short. */
#ifndef GRAVITTY_SIM_REPEL_SURVEY_H
#define GRAVITTY_SIM_REPEL_SURVEY_H

#include "sim/repel/swarm.h"

/* For Coulomb's law, the sum of 1/d over pairs with lengths in radii. For the linear law, what is
 * held in the pairs, the walls and the motion. For a graph, what is held in its edges. */
bool survey_energy(Swarm *swarm, double *energy, Error *error);

/* The least distance between two particles, or 0 if there are not two. */
bool survey_separation(Swarm *swarm, double *separation);

/* The root of the mean square. */
double survey_speed(const Swarm *swarm);

enum {
    ON_THE_RIM = UINT8_MAX
};

typedef LIST_OF(uint8_t) NeighbourCounts;

/* How many neighbours each particle has, or ON_THE_RIM. On a surface they are those whose Voronoi
 * cells border its own; in a volume, those of the first shell round it. */
bool survey_neighbours(Swarm *swarm, NeighbourCounts *counts);

/* How many a particle has in a perfect lattice. */
int survey_usual_neighbours(const Swarm *swarm);

#endif
