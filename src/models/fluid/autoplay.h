/* Floating bodies take turns to dive and leap, so that the water is never still for long. A body
 * does not take part if it is alone, if it sinks, or if there is no water. */
#ifndef GRAVITTY_MODELS_FLUID_AUTOPLAY_H
#define GRAVITTY_MODELS_FLUID_AUTOPLAY_H

#include "models/fluid/tank.h"

/* Delays the next dive or leap, because the user is interacting. */
void autoplay_hush(Autoplay *play);

/* Sets the thrust of the bodies that are diving or leaping. */
void autoplay_steer(Tank *tank, float seconds);

/* Has a body leap now, wherever it is. */
void autoplay_leap(Tank *tank, size_t blob);

#endif
