/* The repel model's particles and the laws that move them. A particle's index is its id. */
#ifndef GRAVITTY_SIM_REPEL_SWARM_H
#define GRAVITTY_SIM_REPEL_SWARM_H

#include "scene/scene.h"
#include "sim/attraction/attraction.h"
#include "sim/repel/crowd.h"
#include "sim/repel/layout.h"
#include "sim/repel/shape.h"
#include "sim/repel/spins.h"

typedef struct Swarm {
    const Scene *scene;
    Compute compute;
    Shape shape;
    Random random;
    Bodies bodies;
    size_t first_count;

    /* These follow the count, so that a crowd that has grown still settles. */
    double spacing;
    double range;
    double strength;

    double heat;    /* The size of the random kicks, in spacings a step. */
    double cooling; /* How much it falls at each step. */

    Crowd crowd;
    Attraction *attraction; /* For Coulomb's law, or NULL. */
    Spins spins;
    GraphLayout *layout; /* For a graph, or NULL. */
    IndexList rows;      /* For a graph with a table: each node's row counted from 1, or 0. */
} Swarm;

/* Fills a swarm that is all zeros; release it whether or not this succeeds. */
bool swarm_start(Swarm *swarm, const Scene *scene, uint64_t seed, Compute compute, Error *error);
void swarm_release(Swarm *swarm);

bool swarm_step(Swarm *swarm, Error *error);

/* Scatters up to `count` new particles about a point of the shape: as many as the limit allows.
 * A graph takes none. */
bool swarm_add(Swarm *swarm, Vector about, size_t count, Error *error);

/* Melts the pattern, which then sets again. */
void swarm_shake(Swarm *swarm);

/* The row of the scene's table that a particle came from, or NULL. */
const TableBody *swarm_row(const Swarm *swarm, size_t particle);

#endif
