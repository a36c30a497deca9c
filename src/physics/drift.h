/* How far the energy has moved since the start, or since the user last touched the model. */
#ifndef GRAVITTY_PHYSICS_DRIFT_H
#define GRAVITTY_PHYSICS_DRIFT_H

#include <math.h>
#include <stdbool.h>

#include "base/scalar.h"

/* Where kinetic and potential energy all but cancel, their sum is no measure of an error. Its size
 * is then taken as this share of the kinetic. */
#define MIN_SIZE_OF_KINETIC 0.1

/* All zeros awaits its first energy. */
typedef struct Baseline {
    bool known;
    double energy;
    double size;
} Baseline;

/* The change over the size. The first energy that it is given is the baseline. */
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
