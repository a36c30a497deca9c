/* Tracks the bound mass, and frames it for the camera. The stage's origin is the camera's target,
 * so floats are enough however far the debris drifts. */
#ifndef GRAVITTY_MODELS_IMPACT_FOCUS_H
#define GRAVITTY_MODELS_IMPACT_FOCUS_H

#include "models/impact/rigid/rigids.h"
#include "models/impact/settings.h"
#include "view/snapshot.h"

/* Stage units in one of the world's. */
#define STAGE_SCALE 4.0

typedef struct Focus {
    /* Of the main body, whole or in pieces. */
    Vector center;
    Vector velocity;
    double bound_mass; /* All that is too slow to leave it. */

    Vector look_at;
    double radius;
    Vector eased_look; /* Those two follow these, so that they start and stop gently. */
    double eased_radius;
    double turn;
} Focus;

/* The first body is the main one. */
Focus focus_start(const Rigids *rigids, double gravity_constant);

/* After a tick of `seconds` in the world's time. */
void focus_tick(Focus *focus, const Rigids *rigids, double gravity_constant, double seconds);

static inline vec3s focus_to_stage(const Focus *focus, Vector position)
{
    return vec3f_of(vector_scale(vector_subtract(position, focus->look_at), STAGE_SCALE));
}

#endif
