/* The relative energy error since the start, or since the user last changed the system. */
#ifndef GRAVITTY_PHYSICS_DRIFT_H
#define GRAVITTY_PHYSICS_DRIFT_H

#include <math.h>
#include <stdbool.h>

#include "base/scalar.h"

/* When kinetic and potential energy nearly cancel, the total is too small to measure an error
 * against. The denominator is then this fraction of the kinetic energy. */
#define MIN_SIZE_OF_KINETIC 0.1

/* All zeros means that no energy has been recorded yet. */
typedef struct Baseline {
    bool known;
    double energy;
    double size;
} Baseline;

/* Returns (energy - baseline) / size. The first call sets the baseline. */
static inline double drift_of(Baseline *baseline, double energy, double kinetic)
{
    if (!baseline->known) {
        *baseline =
            (Baseline){true, energy, max_double(fabs(energy), MIN_SIZE_OF_KINETIC * kinetic)};
    }
    const double size = baseline->size > 0.0 ? baseline->size : fabs(energy);
    return size > 0.0 ? (energy - baseline->energy) / size : 0.0;
}

#endif
