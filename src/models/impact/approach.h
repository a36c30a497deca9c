/* Where the planet and the asteroid start, so that they meet as the scene asks. */
#ifndef GRAVITTY_MODELS_IMPACT_APPROACH_H
#define GRAVITTY_MODELS_IMPACT_APPROACH_H

#include "models/impact/rigid/rigids.h"
#include "models/impact/settings.h"

typedef struct Approach {
    Launch planet;
    Launch asteroid;
} Approach;

/* Their centre of mass is at rest at the origin, and they move in the xy plane. */
Approach approach_plan(const Scene *scene);

/* Of the two, when they touch. */
double approach_escape_speed(const Scene *scene);

#endif
