/* The repel model's particles and the laws that move them. A particle's index is its id. */
#ifndef GRAVITTY_MODELS_REPEL_PARTICLE_SYSTEM_H
#define GRAVITTY_MODELS_REPEL_PARTICLE_SYSTEM_H

#include "models/repel/layout.h"
#include "models/repel/neighbour_grid.h"
#include "models/repel/settings.h"
#include "models/repel/shape.h"
#include "models/repel/spins.h"
#include "physics/attraction/attraction.h"

typedef struct ParticleSystem {
    const Scene *scene;
    Compute compute;
    Shape shape;
    Random random;
    Bodies bodies;
    size_t first_count;

    /* These follow the count, so that the particles still settle when more are added. */
    double spacing;
    double range;
    double strength;

    double heat;    /* The size of the random kicks, in spacings a step. */
    double cooling; /* How much it falls at each step. */

    NeighbourGrid search;
    Attraction *attraction; /* For Coulomb's law, or NULL. */
    Spins spins;
    GraphLayout *layout; /* For a graph, or NULL. */
    IndexList rows;      /* For a graph with a table: each node's row counted from 1, or 0. */
} ParticleSystem;

extern const GravitySettings coulomb_law;

/* Fills a system that is all zeros; release it whether or not this succeeds. */
bool particle_system_start(ParticleSystem *particles, const Scene *scene, uint64_t seed,
                           Compute compute, Error *error);
void particle_system_release(ParticleSystem *particles);

/* Works out again what follows from the scene's keys and from the count. */
void particle_system_follow_keys(ParticleSystem *particles);

bool particle_system_step(ParticleSystem *particles, Error *error);

/* Scatters up to `count` new particles about a point of the shape: as many as the limit allows.
 * A graph takes none. */
bool particle_system_add(ParticleSystem *particles, Vector about, size_t count, Error *error);

/* Melts the pattern, which then sets again. */
void particle_system_shake(ParticleSystem *particles);

/* The row of the scene's table that a particle came from, or NULL. */
const TableBody *particle_system_row(const ParticleSystem *particles, size_t particle);

#endif
