/* A tank that is hard on its obstacles, and checks of it that are worked out from the records. */
#ifndef GRAVITTY_TESTS_MODELS_FLUID_MAZE_H
#define GRAVITTY_TESTS_MODELS_FLUID_MAZE_H

#include "models/fluid/fixture.h"

/* It is parted from floor to lid by the thinnest wall. It has a sealed box of water and an empty
 * one, a concave polygon, a needle, a sharp notch, a circle, and a wall with free ends. */
Scene *maze_load(const char *setting);

/* Plays roughly for that long. After each move, fails if a particle is in an obstacle or has left
 * its compartment, or if an obstacle has got into a body. */
void maze_play(const Scene *scene, uint64_t seed, size_t seconds);

/* Whether the segment crosses a ring. */
bool maze_cuts_a_body(const Rig *rig, Vector from, Vector to);

#endif
