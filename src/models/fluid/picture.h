/* Builds the fluid model's snapshot for the renderer. The stage has the scene's units. */
#ifndef GRAVITTY_MODELS_FLUID_PICTURE_H
#define GRAVITTY_MODELS_FLUID_PICTURE_H

#include "models/fluid/tank.h"

bool fluid_start_picture(Tank *tank, Pool *pool, Error *error);

/* In the scene's units, from the tank's lower left corner. The solver's velocity holds the next
 * step's fall already, which is taken out here so that still water reads as still. */
BodyRecord fluid_record(const Tank *tank, size_t slot);

/* By slot. The solver's densities must be up to date. */
bool fluid_describe(Tank *tank, ParticleData *data, Error *error);

/* The solver's densities must be up to date. False when memory is short. */
bool fluid_fill_picture(Tank *tank, Snapshot *snapshot);

#endif
