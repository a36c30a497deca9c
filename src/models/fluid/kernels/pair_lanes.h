/* What the parts of the solver's kernel share. For solver_kernel.c only. */
#ifndef GRAVITTY_MODELS_FLUID_KERNELS_PAIR_LANES_H
#define GRAVITTY_MODELS_FLUID_KERNELS_PAIR_LANES_H

#include "base/simd/lanes.h"
#include "models/fluid/solver.h"

/* Keeps the direction between two points that coincide finite; it is then zero. */
#define TINY_SQUARE 1e-12f

typedef struct PairLanes {
    FloatLanes x, y;
} PairLanes;

static inline BitLanes load_bits(const uint32_t *from)
{
    BitLanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline PairLanes load_pair(const float *x, const float *y, size_t slot)
{
    return (PairLanes){lanes_load(x + slot), lanes_load(y + slot)};
}

static inline FloatLanes squared_length(PairLanes pair)
{
    return pair.x * pair.x + pair.y * pair.y;
}

static inline FloatLanes above_zero(FloatLanes lanes)
{
    return lanes_max(lanes, lanes_splat(0.0f));
}

static inline IntLanes are_rings(BitLanes category)
{
    return category >= CATEGORY_FIRST_RING;
}

#endif
