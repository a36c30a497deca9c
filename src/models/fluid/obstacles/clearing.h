/* Finding room among the obstacles, for what is new and for what a new obstacle lands on. Nothing
 * is carried through a wall, unless it starts inside a polygon. The tank must be settled. */
#ifndef GRAVITTY_MODELS_FLUID_OBSTACLES_CLEARING_H
#define GRAVITTY_MODELS_FLUID_OBSTACLES_CLEARING_H

#include "models/fluid/tank.h"

/* A ring keeps its gap from the obstacles with at least this share of its radius. */
#define SMALLEST_BLOB_SIZE 0.3f

/* Lengths are the solver's. */
typedef struct Berth {
    vec2s center;
    float radius;
} Berth;

/* Moves and shrinks a berth as little as it can, until it is clear. False if there is no room. */
bool clearing_find_berth(const Tank *tank, Berth *berth);

/* A body that a region cuts or lies in shrinks out of its way, and later swells again. False if one
 * has nowhere to go. The solver must be settled again. */
bool clearing_move_blobs(Tank *tank, const Region *region);

/* Water within `margin` of a region goes to the nearest open place, so the level rises, and nothing
 * is squeezed. Any that can reach none is taken out. False when memory is short. */
bool clearing_move_water(Tank *tank, const Region *region, double margin);

#endif
