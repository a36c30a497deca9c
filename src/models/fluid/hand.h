/* Pointer interaction: holding and throwing a body, stirring, and pouring. */
#ifndef GRAVITTY_MODELS_FLUID_HAND_H
#define GRAVITTY_MODELS_FLUID_HAND_H

#include "models/fluid/tank.h"

#define PADDLE_RADIUS 2.0f

/* Takes the body at `point`, or failing that starts to stir there. */
void hand_grab(Tank *tank, vec2s point);
void hand_pour(Tank *tank, vec2s point);

/* Lets go, but not before the hand has been in use for `least_seconds`. */
void hand_release(Hand *hand, float least_seconds);

/* Sets the paddle and the held body's pull, and pours. False when memory is short. */
bool hand_steer(Tank *tank, float seconds);

#endif
