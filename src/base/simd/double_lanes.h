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

static inline Doubles doubles_min(Doubles a, Doubles b)
{
#ifdef LANES_INTRINSIC
    return LANES_INTRINSIC(min_pd)(a, b);
#else
    const DoubleMask less = a < b;
    return (Doubles)((less & (DoubleMask)a) | (~less & (DoubleMask)b));
#endif
}

static inline Doubles doubles_abs(Doubles lanes)
{
    return (Doubles)((DoubleMask)lanes & INT64_MAX);
}

/* One bit for each lane in which a < b, lane 0 lowest. */
static inline uint32_t doubles_less_bits(Doubles a, Doubles b)
{
#if defined(__AVX512F__)
    return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ);
#elif defined(LANES_INTRINSIC)
    return (uint32_t)LANES_INTRINSIC(movemask_pd)((Doubles)(a < b));
#else
    return (uint32_t)(a[0] < b[0]) | (uint32_t)(a[1] < b[1]) << 1;
#endif
}

/* The other way: zero in each lane whose bit is not set. */
static inline Doubles doubles_where_bits(uint32_t bits, Doubles lanes)
{
#if defined(__AVX512F__)
    return _mm512_maskz_mov_pd((__mmask8)bits, lanes);
#else
    static const int32_t powers[] = {1, 1, 2, 2, 4, 4, 8, 8};
    BitLanes own;
    memcpy(&own, powers, sizeof own);
    return doubles_where((DoubleMask)((own & bits) == own), lanes);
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
