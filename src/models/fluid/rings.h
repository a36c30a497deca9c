/* The soft bodies: each a ring of particles, anticlockwise, with a distance constraint on each
 * edge and one on the area. All the rings of a tank have the same number of particles. */
#ifndef GRAVITTY_MODELS_FLUID_RINGS_H
#define GRAVITTY_MODELS_FLUID_RINGS_H

#include "base/memory.h"
#include "models/fluid/particles.h"
#include "models/fluid/rules.h"
#include "models/fluid/settings.h"

/* An edge at rest is this share of its length in the circle. The skin is then taut, as a
 * balloon's is, and that is what rounds it. */
#define EDGE_SLACK 0.92f

typedef struct Blob {
    float radius; /* Of the circle that it tries to be. */
    vec2s thrust; /* An acceleration of the whole body. */

    /* A hand's pull, which is an acceleration too. It is strongest at one particle of the ring,
     * and averages to `pull`. */
    vec2s pull;
    size_t pulled_at;
} Blob;

typedef struct Rings {
    Blob blobs[MAX_BLOBS];
    size_t count;
    float inverse_mass;      /* Of one particle. */
    LIST_OF(vec2s) circle;   /* A ring of radius 1. */
    LIST_OF(uint32_t) slots; /* By id: where each ring particle is. The solver keeps it. */
} Rings;

/* How a ring lies and moves, taken as a whole. */
typedef struct RingState {
    vec2s center;
    vec2s velocity;
    vec2s facing; /* The circle's x axis, turned to fit the ring best. Of length 1. */
    float spin;
    float area;
} RingState;

/* False when memory is short. */
bool rings_start(Rings *rings, size_t particles_each, float particle_mass);
void rings_release(Rings *rings);

static inline const uint32_t *rings_slots(const Rings *rings, size_t blob)
{
    return rings->slots.items + blob * rings->circle.count;
}

/* The area of a ring of that radius at rest. */
float rings_rest_area(const Rings *rings, float radius);

RingState rings_measure(const Rings *rings, size_t blob, const Particles *particles);

/* Writes one step's correction of each of a ring's particles to its slot in the two columns. */
void rings_correct(const Rings *rings, size_t blob, const StepRules *rules,
                   const Particles *particles, float *shift_x, float *shift_y);

#endif
