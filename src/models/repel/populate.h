/* Where the particles start: as a table says, as a graph's distances suggest, or at random. */
#ifndef GRAVITTY_MODELS_REPEL_POPULATE_H
#define GRAVITTY_MODELS_REPEL_POPULATE_H

#include "models/repel/particle_system.h"

/* Makes the system's bodies, and its layout if the scene has a graph. False when memory is short.
 */
bool particle_system_populate(ParticleSystem *particles);

#endif
