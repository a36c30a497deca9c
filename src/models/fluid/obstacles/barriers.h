/* The obstacles as the solver sees them: capsules, in its units. A polygon is the capsules round
 * it, since nothing that starts outside can get in. All zeros is empty. */
#ifndef GRAVITTY_MODELS_FLUID_OBSTACLES_BARRIERS_H
#define GRAVITTY_MODELS_FLUID_OBSTACLES_BARRIERS_H

#include "models/fluid/strips.h"

/* All that lies within `radius` of a segment, which is its core. */
typedef struct Barrier {
    vec2s from;
    vec2s along;
    float inverse_square; /* Of its length; 0 if it has none. */
    float radius;
} Barrier;

/* The cells of one strip from which a particle may come within a kernel of a barrier. */
typedef struct BarrierSpan {
    uint32_t first_cell;
    uint32_t last_cell;
    uint32_t barrier;
} BarrierSpan;

typedef struct Barriers {
    LIST_OF(Barrier) all;
    LIST_OF(BarrierSpan) spans; /* Strip by strip. */
    IndexList strip_starts;     /* In `spans`, and one more for the end. */
    vec2s indexed_size;         /* Of the strips that the spans are for; zero if they are stale. */
} Barriers;

static inline bool span_meets(BarrierSpan span, const LaneGroup *group)
{
    return span.first_cell <= group->last_cell && span.last_cell >= group->first_cell;
}

/* These are false when memory is short. */
bool barriers_add(Barriers *barriers, vec2s from, vec2s to, float radius);
bool barriers_index(Barriers *barriers, const Strips *strips);

void barriers_clear(Barriers *barriers);
void barriers_release(Barriers *barriers);

/* The rest need the index. */

/* Gives each of the sorted groups its spans. */
void barriers_assign(const Barriers *barriers, Strips *strips);

/* The distance to the nearest barrier's surface, or `most` if that is less. */
float barriers_clearance(const Barriers *barriers, const Strips *strips, vec2s point, float most);

/* Whether a straight path meets a barrier. It may lead out of one that it starts in. */
bool barriers_block(const Barriers *barriers, const Strips *strips, vec2s from, vec2s to);

/* A particle's move in one step. */
typedef struct Sweep {
    vec2s from;
    vec2s to;
    float gap;      /* It keeps this far from the barriers, */
    vec2s limit;    /* and within this of the middle of the tank. */
    vec2s links[2]; /* In a ring: where the particles on each side of it start. */
    size_t link_count;
} Sweep;

/* Where the move ends. It slides along what it meets, and neither the particle nor its links can
 * cross a barrier, however long the move. */
vec2s barriers_sweep(const Barriers *barriers, const Strips *strips, const Sweep *sweep);

#endif
