/* How the user's own coordinates lie on the stage at one moment. All zeros is the stage's own. */
#ifndef GRAVITTY_VIEW_SNAPSHOT_PLACEMENT_H
#define GRAVITTY_VIEW_SNAPSHOT_PLACEMENT_H

#include "base/scalar.h"
#include "base/vector.h"

#define STAGE_FARTHEST 1e6 /* Out of any view, and safe to square as a float. */

typedef struct StagePlacement {
    Vector origin;  /* The user's point at the stage's origin. */
    double scale;   /* Stage units in one of the user's. */
    Vector axes[3]; /* The stage's x, y and z, each of length 1. */
} StagePlacement;

static inline StagePlacement placement_upright(Vector origin, double scale)
{
    return (StagePlacement){origin, scale, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

static inline StagePlacement placement_or_default(const StagePlacement *placement)
{
    return placement->scale > 0.0 ? *placement : placement_upright((Vector){0}, 1.0);
}

/* A direction of the user's, on the stage. */
static inline vec3s placement_turn(const StagePlacement *placement, Vector direction)
{
    const StagePlacement known = placement_or_default(placement);
    vec3s turned;
    for (int axis = 0; axis < 3; axis++) {
        turned.raw[axis] = (float)clamp_double(vector_dot(direction, known.axes[axis]),
                                               -STAGE_FARTHEST, STAGE_FARTHEST);
    }
    return turned;
}

static inline vec3s placement_to_stage(const StagePlacement *placement, Vector point)
{
    const StagePlacement known = placement_or_default(placement);
    return placement_turn(&known, vector_scale(vector_subtract(point, known.origin), known.scale));
}

static inline Vector placement_from_stage(const StagePlacement *placement, vec3s point)
{
    const StagePlacement known = placement_or_default(placement);
    Vector place = known.origin;
    for (int axis = 0; axis < 3; axis++) {
        place = vector_add(place, vector_scale(known.axes[axis], point.raw[axis] / known.scale));
    }
    return place;
}

#endif
