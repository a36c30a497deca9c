/* The fluid's step as the papers write it: scalar, one struct a particle, with neighbour lists.
 * It is the oracle for the tuned solver and the baseline of its benchmark, and shares only the
 * constants of rules.h with it. */
#ifndef GRAVITTY_TESTS_MODELS_FLUID_PLAIN_H
#define GRAVITTY_TESTS_MODELS_FLUID_PLAIN_H

#include "models/fluid/solver.h"

enum {
    PLAIN_MAX_NEIGHBOURS = 64
};

typedef struct PlainParticle {
    vec2s position;
    vec2s velocity;
    float inverse_mass;
    uint32_t category;
    uint32_t ignores;
    uint32_t id;

    vec2s listed_at;
    int next_in_cell;
    int neighbour_count;
    int neighbours[PLAIN_MAX_NEIGHBOURS];
    float density;
    float lambda;
    vec2s normal;
    vec2s correction;
} PlainParticle;

/* All zeros is empty. */
typedef struct Plain {
    StepRules rules;
    LIST_OF(PlainParticle) particles; /* The water by id, and then each ring in turn. */
    LIST_OF(int) cell_heads;
    size_t water_count;
    Blob blobs[MAX_BLOBS];
    size_t blob_count;
    size_t ring_count; /* Particles in a ring: all must be of one size. */
    LIST_OF(vec2s) circle;
} Plain;

/* These abort when memory is short. */
void plain_copy(Plain *plain, const Solver *solver);
void plain_step(Plain *plain);
void plain_release(Plain *plain);

static inline const PlainParticle *plain_twin(const Plain *plain, Particle particle)
{
    return &plain->particles.items[particle.id +
                                   (category_is_ring(particle.category) ? plain->water_count : 0)];
}

#endif
