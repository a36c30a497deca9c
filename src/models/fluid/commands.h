/* What the mouse and the keys do in the tank. */
#ifndef GRAVITTY_MODELS_FLUID_COMMANDS_H
#define GRAVITTY_MODELS_FLUID_COMMANDS_H

#include "models/fluid/tank.h"

extern const ControlHelp fluid_controls[];

/* False when memory is short. */
bool fluid_obey(Tank *tank, const Command *command);

#endif
