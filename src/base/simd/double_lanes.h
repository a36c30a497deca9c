/* As lanes.h, for doubles. For *_kernel.c files only. */
#ifndef GRAVITTY_BASE_DOUBLE_LANES_H
#define GRAVITTY_BASE_DOUBLE_LANES_H

#include "base/simd/lanes.h"

#define DOUBLE_LANES (LANES / 2)

typedef double Doubles __attribute__((vector_size(4 * LANES)));
typedef int64_t DoubleMask __attribute__((vector_size(4 * LANES)));

static inline Doubles doubles_splat(double value)
{
    return value - (Doubles){0};
}

static inline Doubles doubles_load(const double *from)
{
    Doubles lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void doubles_store(double *to, Doubles lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

/* Zero where the comparison failed. */
static inline Doubles doubles_where(DoubleMask mask, Doubles lanes)
{
    return (Doubles)(mask & (DoubleMask)lanes);
}

/* Given a NaN it returns `b`. */
static inline Doubles doubles_max(Doubles a, Doubles b)
{
#ifdef LANES_INTRINSIC
    return LANES_INTRINSIC(max_pd)(a, b);
#else
    const DoubleMask greater = a > b;
    return (Doubles)((greater & (DoubleMask)a) | (~greater & (DoubleMask)b));
#endif
}

static inline Doubles doubles_sqrt(Doubles lanes)
{
#ifdef LANES_INTRINSIC
    return LANES_INTRINSIC(sqrt_pd)(lanes);
#else
    return (Doubles){sqrt(lanes[0]), sqrt(lanes[1])};
#endif
}

#endif
