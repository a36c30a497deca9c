/* What is in the tank at the start. */
#ifndef GRAVITTY_SIM_FLUID_LAYOUT_H
#define GRAVITTY_SIM_FLUID_LAYOUT_H

#include "sim/fluid/tank.h"

/* Fills an empty tank as its scene says. Refuses bodies that do not fit. */
bool layout_fill(Tank *tank, Error *error);

#endif
