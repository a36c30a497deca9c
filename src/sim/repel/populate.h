/* Where the particles start: as a table says, as a graph's distances suggest, or at random. */
#ifndef GRAVITTY_SIM_REPEL_POPULATE_H
#define GRAVITTY_SIM_REPEL_POPULATE_H

#include "sim/repel/swarm.h"

/* Makes the swarm's bodies, and its layout if the scene has a graph. False when memory is short. */
bool swarm_populate(Swarm *swarm);

#endif
