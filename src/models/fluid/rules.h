/* The numbers that one step of the fluid obeys.
 *
 * The solver has units of its own, in which they hardly change with the particle count: a length
 * of 1 is the kernel's radius, a time of 1 is a step, and a mass of 1 is a particle of water. The
 * origin is the middle of the tank, and y points up. */
#ifndef GRAVITTY_MODELS_FLUID_RULES_H
#define GRAVITTY_MODELS_FLUID_RULES_H

#include <cglm/struct/vec2.h>

#include "base/scalar.h"

/* Water at rest has about ten neighbours. */
#define REST_SPACING 0.5444f
#define REST_VOLUME (REST_SPACING * REST_SPACING)

/* A neighbour at r adds DENSITY_SCALE (1 - r^2)^3 to the density over the rest density (poly6),
 * with a gradient of SLOPE_SCALE (1 - r)^2 (spiky). */
#define DENSITY_SCALE (4.0f / (float)PI * REST_VOLUME)
#define SLOPE_SCALE (30.0f / (float)PI * REST_VOLUME)

/* Softens the density constraint. Much less, and one pass a step overshoots. */
#define RELAXATION 4.0f

/* A ring particle counts this many times in the density, so that even a single water particle meets
 * a barrier. It ignores its own ring, which adds a fixed density instead. */
#define RING_BULK 2.0f
#define RING_OWN_DENSITY 0.8f

/* The share of an edge's stretch, and of the area's error, that one step takes away. */
#define EDGE_STIFFNESS 0.5f
#define AREA_STIFFNESS 0.8f

/* No particle comes closer to a wall than this, plus a small offset from its id. Otherwise two that
 * met in a corner would coincide and never separate. */
#define WALL_GAP 0.1f
#define WALL_GAP_STEP 0.002f
#define WALL_GAP_KINDS 16

/* A ring keeps this far from an obstacle: about as far as its body is drawn beyond it. */
#define RING_GAP 0.3f

/* A round paddle, which drags what is inside it towards its own velocity. */
typedef struct Paddle {
    vec2s position;
    vec2s velocity;
    float inverse_radius_squared;
    float grip; /* The share of the difference closed in a step, at its middle. */
} Paddle;

typedef struct StepRules {
    vec2s half_size; /* Of the tank. */
    vec2s gravity;
    float top_speed;
    float cohesion;
    float curvature;
    float viscosity;
    float wall_drag; /* On a ring particle that touches a wall. */
    Paddle paddle;

    float foam_speed; /* Water in the open turns white between this speed and twice it. */
    float foam_gain;  /* The most in a step: a moment in the open is not enough. */
    float foam_kept;  /* After a step. */

    float shape_memory; /* How hard a ring is drawn back to a circle. */
    float ring_damping; /* The share of a ring's wobble lost in a step. */
} StepRules;

#endif
