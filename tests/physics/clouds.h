/* Crowds of bodies for the solvers' tests, and their accelerations side by side. */
#ifndef GRAVITTY_TESTS_PHYSICS_CLOUDS_H
#define GRAVITTY_TESTS_PHYSICS_CLOUDS_H

#include "physics/attraction/attraction.h"

typedef enum CloudShape {
    CLOUD_PLUMMER,
    CLOUD_CUBE,
    CLOUD_SQUARE,
    CLOUD_TWO_DISCS,
    CLOUD_SHAPES,
} CloudShape;

/* A few units wide, with a mass of about 1. Radii run from 0.001 to 0.1, evenly in the logarithm.
 */
Bodies cloud_make(CloudShape shape, size_t count);

/* Of each acceleration, relative to its size. */
typedef struct CloudErrors {
    double median;
    double percentile_99;
    double worst;
} CloudErrors;

/* The accelerations that the bodies hold, against the direct sum in double precision. */
CloudErrors cloud_errors(GravitySettings gravity, Bodies *bodies);

/* Sets the accelerations, and returns the potential energy. */
double cloud_solve(const GravitySettings *gravity, Bodies *bodies, Compute compute);

#endif
