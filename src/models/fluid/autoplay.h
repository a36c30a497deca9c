/* Floating bodies that have company take turns to dive and leap, so that the water is never still
 * for long. A body that is alone, or sinks, or has no water, rests. */
#ifndef GRAVITTY_MODELS_FLUID_AUTOPLAY_H
#define GRAVITTY_MODELS_FLUID_AUTOPLAY_H

#include "models/fluid/tank.h"

/* Puts off the next stunt for a while: the user is playing. */
void autoplay_hush(Autoplay *play);

/* Sets the thrust of those that perform. */
void autoplay_steer(Tank *tank, float seconds);

/* Has a body leap now, wherever it is. */
void autoplay_leap(Tank *tank, size_t blob);

#endif
