/* What is in the tank at the start. */
#ifndef GRAVITTY_MODELS_FLUID_LAYOUT_H
#define GRAVITTY_MODELS_FLUID_LAYOUT_H

#include "models/fluid/tank.h"

/* Fills an empty tank as its scene says. Refuses bodies that do not fit. */
bool layout_fill(Tank *tank, Error *error);

/* Moves what the obstacles lie on: the default bodies, or a saved run whose scene has been edited.
 */
bool layout_make_way(Tank *tank, Error *error);

#endif
