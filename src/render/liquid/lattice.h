/* The grid on which a field over the tank is sampled. */
#ifndef GRAVITTY_RENDER_LIQUID_LATTICE_H
#define GRAVITTY_RENDER_LIQUID_LATTICE_H

#include "render/frame.h"

/* Samples `cell` apart, in rows from the top. The first is at the tank's top left corner, and the
 * last are past the opposite walls. */
typedef struct Lattice {
    float cell;
    int columns;
    int rows;
    int stride;
} Lattice;

typedef LIST_OF(float) Samples;

static inline size_t lattice_samples(Lattice lattice)
{
    return (size_t)lattice.stride * (size_t)lattice.rows;
}

#endif
