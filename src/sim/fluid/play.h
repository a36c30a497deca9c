/* Floating bodies that have company take turns to dive and leap, so that the water is never still
 * for long. A body that is alone, or sinks, or has no water, rests. */
#ifndef GRAVITTY_SIM_FLUID_PLAY_H
#define GRAVITTY_SIM_FLUID_PLAY_H

#include "sim/fluid/tank.h"

/* Puts off the next antic for a while: the user is playing. */
void play_hush(Play *play);

/* Sets the thrust of those that perform. */
void play_steer(Tank *tank, float seconds);

/* Has a body leap now, wherever it is. */
void play_leap(Tank *tank, size_t blob);

#endif
