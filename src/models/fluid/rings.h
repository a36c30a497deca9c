/* The soft bodies: each a ring of particles, anticlockwise, with a distance constraint on each
 * edge and one on the area. */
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
    uint32_t first;     /* The id of its first particle, */
    uint32_t count;     /* and how many it has. */
    float inverse_mass; /* Of each. */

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

    /* By id. */
    LIST_OF(vec2s) circle;   /* The particle's place in a ring of radius 1. */
    LIST_OF(uint32_t) slots; /* Where it is. The solver keeps it. */
    LIST_OF(float) leeway;   /* Its distance from the obstacles, less its move in this step. */
} Rings;

/* One ring's part of those lists. */
typedef struct RingView {
    const vec2s *circle;
    const uint32_t *slots;
    size_t count;
} RingView;

/* How a ring lies and moves, taken as a whole. */
typedef struct RingState {
    vec2s center;
    vec2s velocity;
    vec2s facing; /* The circle's x axis, turned to fit the ring best. Of length 1. */
    float spin;
    float area;
} RingState;

/* Adds a ring of blob.count particles, whose slots are not known yet. False when memory is short.
 */
bool rings_add(Rings *rings, Blob blob);
void rings_release(Rings *rings);

static inline RingView rings_get(const Rings *rings, size_t blob)
{
    const Blob *body = &rings->blobs[blob];
    return (RingView){rings->circle.items + body->first, rings->slots.items + body->first,
                      body->count};
}

static inline size_t rings_particle_count(const Rings *rings)
{
    const Blob *last = &rings->blobs[rings->count > 0 ? rings->count - 1 : 0];
    return rings->count > 0 ? last->first + last->count : 0;
}

/* The area of a ring of that radius at rest. */
float ring_rest_area(RingView ring, float radius);

bool ring_encloses(RingView ring, const Particles *particles, vec2s point);

RingState rings_measure(const Rings *rings, size_t blob, const Particles *particles);

/* Writes one step's correction of each of a ring's particles to its slot in the two columns. */
void rings_correct(const Rings *rings, size_t blob, const StepRules *rules,
                   const Particles *particles, float *shift_x, float *shift_y);

#endif
