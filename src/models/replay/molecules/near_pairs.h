/* The first half of finding bonds: the pairs of atoms that may be within reach. */
#ifndef GRAVITTY_MODELS_REPLAY_MOLECULES_NEAR_PAIRS_H
#define GRAVITTY_MODELS_REPLAY_MOLECULES_NEAR_PAIRS_H

#include "models/replay/molecules/bonds.h"

/* Lists each once, with a few that are not, or else sets `crowded`. No two reaches add up to more
 * than `longest`, and the box is wider than that. Fails when memory is short. */
bool near_pairs_find(Bonds *bonds, const DataFrame *frame, const BondRule *rule, double longest);

#endif
