/* What is in the tank at the start. */
#ifndef GRAVITTY_MODELS_FLUID_LAYOUT_H
#define GRAVITTY_MODELS_FLUID_LAYOUT_H

#include "models/fluid/tank.h"

/* Fills an empty tank as its scene says. Refuses bodies that do not fit. */
bool layout_fill(Tank *tank, Error *error);

#endif
