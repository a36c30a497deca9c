/* A scene's [current] sections: regions that drag whatever is in them towards a velocity. */
#ifndef GRAVITTY_MODELS_FLUID_CURRENTS_H
#define GRAVITTY_MODELS_FLUID_CURRENTS_H

#include "models/fluid/tank.h"

/* Gives the drag of that much time at once, to a settled tank. */
void currents_drag(Tank *tank, float seconds);

/* Adds the marks that drift along each current. False when memory is short. */
bool currents_show(const Tank *tank, Liquid *liquid);

#endif
