/* Drawing and erasing walls with the pointer. Points are on the stage. All of these are false when
 * memory is short, and leave the tank settled. */
#ifndef GRAVITTY_MODELS_FLUID_OBSTACLES_PEN_H
#define GRAVITTY_MODELS_FLUID_OBSTACLES_PEN_H

#include "models/fluid/tank.h"

#define ERASER_RADIUS 0.8

/* Each takes the phases of a drag. With none, the first puts a peg there, and the second erases one
 * spot. */
bool pen_draw(Tank *tank, DragPhase phase, vec2s point);
bool pen_erase(Tank *tank, DragPhase phase, vec2s point);

#endif
