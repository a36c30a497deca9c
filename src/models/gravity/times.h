/* How fast things happen in a gravity scene, judged from its starting state in O(N). */
#ifndef GRAVITTY_MODELS_GRAVITY_TIMES_H
#define GRAVITTY_MODELS_GRAVITY_TIMES_H

#include "models/gravity/settings.h"

/* Either is infinite when nothing sets it: one body alone has no time scale. */
typedef struct GravityTimes {
    double lap;       /* Of two typical bodies about each other. */
    double encounter; /* The time in which the sharpest encounter turns through a radian. */
} GravityTimes;

/* The scene's G must be settled. */
bool gravity_times(const Scene *scene, GravityTimes *times, Error *error);

#endif
