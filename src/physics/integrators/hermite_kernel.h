/* The inner loops of the Hermite scheme. Lanes run over the sources, whose arrays are padded with
 * parked slots to a multiple of HERMITE_PARTS. A sum is kept in that many parts, whatever the width
 * of a vector, so every instruction set gives the same bits. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_HERMITE_KERNEL_H
#define GRAVITTY_PHYSICS_INTEGRATORS_HERMITE_KERNEL_H

#include "base/simd.h"
#include "physics/bodies.h"

enum {
    HERMITE_PARTS = SIMD_MAX_LANES / 2
};

/* The position and its derivatives. */
typedef enum Derivative {
    POSITION,
    VELOCITY,
    ACCELERATION,
    JERK,
    SNAP,
    CRACKLE,
    DERIVATIVES,
} Derivative;

/* Each slot's, at the time of its own last step. */
typedef struct Derivatives {
    double *of[DERIVATIVES][3];
} Derivatives;

typedef struct Pull {
    Vector acceleration;
    Vector jerk;
    double flyby; /* The largest v^2 / r^2 of any source, */
    double orbit; /* and the largest G (m1 + m2) / r^3. Both are squares of rates. */
} Pull;

typedef struct HermiteKernels {
    /* Sets where the sources are, and how they move, `elapsed` after their own last steps. */
    void (*predict)(const Derivatives *state, const double *elapsed, Bodies *sources);
    /* A source at the body's own place does not pull it. */
    Pull (*pull)(const Bodies *sources, const Body *body, double softening_square);
    /* How many sources it touches. */
    size_t (*touches)(const Bodies *sources, const Body *body);
} HermiteKernels;

SIMD_DECLARE(HermiteKernels, hermite_kernels);

#endif
