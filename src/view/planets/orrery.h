/* A planetary system drawn as an orrery: each orbit about the heaviest body keeps its shape and
 * phase, and is magnified so that the planets are about evenly spaced. Only the picture changes. */
#ifndef GRAVITTY_VIEW_PLANETS_ORRERY_H
#define GRAVITTY_VIEW_PLANETS_ORRERY_H

#include "view/planets/moons.h"
#include "view/stage.h"
#include "view/trails.h"

/* A stage that holds still, and reaches to the outermost planet. */
Stage orrery_stage(const ParticleData *data, double gravity_constant);

/* Makes all that is bound to the heaviest body its moon, unless it is another's. This and the next
 * fail when memory is short. */
bool orrery_spread(Moons *moons, const ParticleData *data, const Stage *stage,
                   double gravity_constant);

/* Starts each planet's trail with the lap that its orbit has behind it. */
bool orrery_start_trails(Trails *trails, const Moons *moons, const ParticleData *data,
                         const Stage *stage, double gravity_constant, double time);

#endif
