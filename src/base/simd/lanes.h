/* Vectors of the width that a kernel is being built for, where a plain loop will not vectorize.
 * C's operators work on them lane by lane; a comparison gives IntLanes of 0 or -1. Each function
 * gives the same bits in a lane at every width. For *_kernel.c files only. */
#ifndef GRAVITTY_BASE_LANES_H
#define GRAVITTY_BASE_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/simd.h"

#if defined(__AVX512F__)
#include <immintrin.h>
#define LANES 16
#define LANES_INTRINSIC(name) _mm512_##name
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define LANES_INTRINSIC(name) _mm256_##name
#elif defined(__SSE2__)
#include <emmintrin.h>
#define LANES 4
#define LANES_INTRINSIC(name) _mm_##name
#else
#define LANES 4
#endif

typedef float FloatLanes __attribute__((vector_size(4 * LANES)));
typedef int32_t IntLanes __attribute__((vector_size(4 * LANES)));
typedef uint32_t BitLanes __attribute__((vector_size(4 * LANES)));

static inline FloatLanes lanes_splat(float value)
{
    return value - (FloatLanes){0};
}

/* 0, 1, 2, ... */
static inline IntLanes lanes_index(void)
{
    static const int32_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    IntLanes index;
    memcpy(&index, counting, sizeof index);
    return index;
}

/* Loads and stores need no alignment. */
static inline FloatLanes lanes_load(const float *from)
{
    FloatLanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void lanes_store(float *to, FloatLanes lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

static inline FloatLanes lanes_from_int(IntLanes lanes)
{
#if defined(__AVX512F__)
    return _mm512_cvtepi32_ps((__m512i)lanes);
#elif defined(__AVX2__)
    return _mm256_cvtepi32_ps((__m256i)lanes);
#elif defined(__SSE2__)
    return _mm_cvtepi32_ps((__m128i)lanes);
#else
    return __builtin_convertvector(lanes, FloatLanes);
#endif
}

/* Rounds towards zero. Clamp first: CPUs differ on what does not fit. */
static inline IntLanes lanes_to_int(FloatLanes lanes)
{
#ifdef LANES_INTRINSIC
    return (IntLanes)LANES_INTRINSIC(cvttps_epi32)(lanes);
#else
    return __builtin_convertvector(lanes, IntLanes);
#endif
}

static inline FloatLanes lanes_select(IntLanes mask, FloatLanes yes, FloatLanes no)
{
    return (FloatLanes)((mask & (IntLanes)yes) | (~mask & (IntLanes)no));
}

static inline FloatLanes lanes_abs(FloatLanes lanes)
{
    return (FloatLanes)((IntLanes)lanes & INT32_MAX);
}

/* As min_float and max_float: given a NaN they return `b`. */
static inline FloatLanes lanes_min(FloatLanes a, FloatLanes b)
{
#ifdef LANES_INTRINSIC
    return LANES_INTRINSIC(min_ps)(a, b);
#else
    return lanes_select(a < b, a, b);
#endif
}

static inline FloatLanes lanes_max(FloatLanes a, FloatLanes b)
{
#ifdef LANES_INTRINSIC
    return LANES_INTRINSIC(max_ps)(a, b);
#else
    return lanes_select(a > b, a, b);
#endif
}

static inline FloatLanes lanes_clamp(FloatLanes lanes, float low, float high)
{
    return lanes_min(lanes_max(lanes, lanes_splat(low)), lanes_splat(high));
}

static inline FloatLanes lanes_sqrt(FloatLanes lanes)
{
#ifdef LANES_INTRINSIC
    return LANES_INTRINSIC(sqrt_ps)(lanes);
#else
    for (int lane = 0; lane < LANES; lane++) {
        lanes[lane] = sqrtf(lanes[lane]);
    }
    return lanes;
#endif
}

/* One bit for each lane of a comparison, lane 0 lowest. */
static inline uint32_t lanes_bits(IntLanes mask)
{
#if defined(__AVX512F__)
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(LANES_INTRINSIC)
    return (uint32_t)LANES_INTRINSIC(movemask_ps)((FloatLanes)mask);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++) {
        bits |= (uint32_t)(mask[lane] & 1) << lane;
    }
    return bits;
#endif
}

/* Of all the lanes, none of which is a NaN. */
static inline float lanes_least(FloatLanes lanes)
{
#if defined(__AVX512F__)
    return _mm512_reduce_min_ps(lanes);
#else
    float all[LANES];
    memcpy(all, &lanes, sizeof all);
    for (int half = LANES / 2; half > 0; half /= 2) {
        for (int lane = 0; lane < half; lane++) {
            all[lane] = all[lane] < all[lane + half] ? all[lane] : all[lane + half];
        }
    }
    return all[0];
#endif
}

/* lanes[index] in each lane. */
static inline FloatLanes lanes_permute(FloatLanes lanes, IntLanes index)
{
#if defined(__AVX512F__)
    return _mm512_permutexvar_ps((__m512i)index, lanes);
#elif defined(__AVX2__)
    return _mm256_permutevar8x32_ps(lanes, (__m256i)index);
#else
    return (FloatLanes){lanes[index[0]], lanes[index[1]], lanes[index[2]], lanes[index[3]]};
#endif
}

/* Unless it optimizes, gcc has the gathers as macros, which pass a mask as a signed number. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"

/* table[index] in each lane. */
static inline FloatLanes lanes_gather(const float *table, IntLanes index)
{
#if defined(__AVX512F__)
    return _mm512_i32gather_ps((__m512i)index, table, 4);
#elif defined(__AVX2__)
    return _mm256_i32gather_ps(table, (__m256i)index, 4);
#else
    return (FloatLanes){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

/* table[index] and table[index + 1] in each lane. */
static inline void lanes_gather_pairs(const float *table, IntLanes index, FloatLanes pair[2])
{
#if defined(__AVX512F__)
    const __m512 low =
        _mm512_castpd_ps(_mm512_i32gather_pd(_mm512_castsi512_si256((__m512i)index), table, 4));
    const __m512 high = _mm512_castpd_ps(
        _mm512_i32gather_pd(_mm512_extracti64x4_epi64((__m512i)index, 1), table, 4));
    pair[0] = _mm512_permutex2var_ps(low, (__m512i)(2 * lanes_index()), high);
    pair[1] = _mm512_permutex2var_ps(low, (__m512i)(2 * lanes_index() + 1), high);
#else
    pair[0] = lanes_gather(table, index);
    pair[1] = lanes_gather(table + 1, index);
#endif
}

#pragma GCC diagnostic pop

#endif
