/* Builds the fluid model's snapshot for the renderer. The stage has the scene's units. */
#ifndef GRAVITTY_MODELS_FLUID_PICTURE_H
#define GRAVITTY_MODELS_FLUID_PICTURE_H

#include "models/fluid/tank.h"

void fluid_choose_colors(Tank *tank);

/* The solver's densities must be up to date. False when memory is short. */
bool fluid_fill_picture(const Tank *tank, Snapshot *snapshot);

#endif
