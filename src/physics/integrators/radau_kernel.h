/* A step of the Gauss-Radau scheme, for a set of bodies that take it together. Lanes run over the
 * bodies. Over the step, at a fraction s of it, the acceleration is the polynomial
 *
 *     g0 + g1 s + g2 s (s - c1) + ... + g7 s (s - c1) ... (s - c6)
 *
 * through its values at the nodes c0 = 0, c1, ..., c7. The g are called its terms. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_RADAU_KERNEL_H
#define GRAVITTY_PHYSICS_INTEGRATORS_RADAU_KERNEL_H

#include "base/simd.h"
#include "physics/bodies.h"

enum {
    RADAU_NODES = 8,
    RADAU_PADDING = SIMD_MAX_LANES / 2,
};

/* What each term has added by some fraction of a step of length 1. */
typedef struct RadauWeights {
    double fraction;
    double position[RADAU_NODES];
    double velocity[RADAU_NODES];
} RadauWeights;

typedef struct RadauScheme {
    double basis[RADAU_NODES][RADAU_NODES];      /* [k][n]: the s^n in what g_k multiplies. */
    double reciprocal[RADAU_NODES][RADAU_NODES]; /* [n][k]: 1 / (c_n - c_k). */
    double ahead[RADAU_NODES][RADAU_NODES];      /* [n][k]: the (s - 1)^n in that. */
    double newton[RADAU_NODES][RADAU_NODES];     /* [k][n]: the g_k of s^n. */
    RadauWeights at[RADAU_NODES + 1];            /* The nodes, then the end. */
} RadauScheme;

/* Each array has `stride` values for each of its axes, and for each of its terms. A position or a
 * velocity is the sum of two doubles, so that the distance of a close pair keeps all its digits,
 * and rounding does not build up. Slots past the count are parked. */
typedef struct RadauSet {
    Bodies bodies; /* The high parts. Its arrays, like these, are parts of one block. */
    size_t stride;
    double *position_low;
    double *velocity_low;
    double *shift; /* From the high part of the position to where the body is at a node. */
    double *terms;
    double *mobile;  /* 1, or 0 for a body that does not move. */
    double *rate;    /* The square of the fastest rate at which it passes or circles a source. */
    double *touches; /* How many sources it touches, itself too. */
} RadauSet;

typedef struct RadauSources {
    const Bodies *bodies;
    const double *shift;
    size_t stride;
    size_t node_stride; /* From one node's shifts to the next's; 0 if they are the set's own. */
    double softening_square;
} RadauSources;

typedef struct RadauKernels {
    /* Fills `rate` and `touches`, and sets `shift` for the start of a step. */
    void (*find_rates)(RadauSet *set, const RadauSources *sources);
    /* Runs `sweeps` predictor-corrector iterations on the terms. Call `find_rates` first. */
    void (*solve)(const RadauScheme *scheme, RadauSet *set, const RadauSources *sources,
                  double step, int sweeps);
    /* Where the set is within a solved step. `velocity` may be NULL. */
    void (*interpolate)(const RadauWeights *weights, const RadauSet *set, double step,
                        double *shift, double *velocity);
    /* Moves the set to the end of it. */
    void (*finish)(const RadauScheme *scheme, RadauSet *set, double step);
    /* Predicts the terms of the next step, which is `ratio` times as long. */
    void (*extrapolate)(const RadauScheme *scheme, RadauSet *set, double ratio);
} RadauKernels;

SIMD_DECLARE(RadauKernels, radau_kernels);

#endif
