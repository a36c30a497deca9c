/* Moving four floats from each of many places into lanes, and back, by transposing blocks of four
 * by four. It is several times quicker than four gathers. For *_kernel.c files only. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_QUAD_LANES_H
#define GRAVITTY_MODELS_IMPACT_RIGID_QUAD_LANES_H

#include "base/simd/vector_lanes.h"

typedef struct QuadLanes {
    VectorLanes xyz;
    FloatLanes w;
} QuadLanes;

typedef float FourFloats __attribute__((vector_size(16)));

/* The same shuffle of `a` and `b` in each block of four lanes. */
#define IN_BLOCK(block, i, j, k, l) (block) + (i), (block) + (j), (block) + (k), (block) + (l)
#if LANES == 16
#define IN_BLOCKS(...)                                                            \
    IN_BLOCK(0, __VA_ARGS__), IN_BLOCK(4, __VA_ARGS__), IN_BLOCK(8, __VA_ARGS__), \
        IN_BLOCK(12, __VA_ARGS__)
#elif LANES == 8
#define IN_BLOCKS(...) IN_BLOCK(0, __VA_ARGS__), IN_BLOCK(4, __VA_ARGS__)
#else
#define IN_BLOCKS(...) IN_BLOCK(0, __VA_ARGS__)
#endif
#ifdef __clang__
#define SHUFFLE_BLOCKS(a, b, ...) __builtin_shufflevector(a, b, IN_BLOCKS(__VA_ARGS__))
#else
#define SHUFFLE_BLOCKS(a, b, ...) __builtin_shuffle(a, b, (IntLanes){IN_BLOCKS(__VA_ARGS__)})
#endif

static inline QuadLanes transpose_blocks(FloatLanes a, FloatLanes b, FloatLanes c, FloatLanes d)
{
    const FloatLanes low_ab = SHUFFLE_BLOCKS(a, b, 0, LANES, 1, LANES + 1);
    const FloatLanes high_ab = SHUFFLE_BLOCKS(a, b, 2, LANES + 2, 3, LANES + 3);
    const FloatLanes low_cd = SHUFFLE_BLOCKS(c, d, 0, LANES, 1, LANES + 1);
    const FloatLanes high_cd = SHUFFLE_BLOCKS(c, d, 2, LANES + 2, 3, LANES + 3);
    return (QuadLanes){{SHUFFLE_BLOCKS(low_ab, low_cd, 0, 1, LANES, LANES + 1),
                        SHUFFLE_BLOCKS(low_ab, low_cd, 2, 3, LANES + 2, LANES + 3),
                        SHUFFLE_BLOCKS(high_ab, high_cd, 0, 1, LANES, LANES + 1)},
                       SHUFFLE_BLOCKS(high_ab, high_cd, 2, 3, LANES + 2, LANES + 3)};
}

static inline FourFloats load_four(const char *base, size_t stride, uint32_t index)
{
    FourFloats four;
    memcpy(&four, base + index * stride, sizeof four);
    return four;
}

static inline void store_four(char *base, size_t stride, uint32_t index, FourFloats four)
{
    memcpy(base + index * stride, &four, sizeof four);
}

/* The quads of every fourth index, side by side. */
static inline FloatLanes load_blocks(const char *base, size_t stride, const uint32_t *indices)
{
    const FourFloats first = load_four(base, stride, indices[0]);
#if LANES == 16
    FloatLanes lanes = _mm512_castps128_ps512(first);
    lanes = _mm512_insertf32x4(lanes, load_four(base, stride, indices[4]), 1);
    lanes = _mm512_insertf32x4(lanes, load_four(base, stride, indices[8]), 2);
    return _mm512_insertf32x4(lanes, load_four(base, stride, indices[12]), 3);
#elif LANES == 8
    return _mm256_set_m128(load_four(base, stride, indices[4]), first);
#else
    return first;
#endif
}

static inline void store_blocks(char *base, size_t stride, const uint32_t *indices,
                                FloatLanes lanes)
{
#if LANES == 16
    store_four(base, stride, indices[0], _mm512_castps512_ps128(lanes));
    store_four(base, stride, indices[4], _mm512_extractf32x4_ps(lanes, 1));
    store_four(base, stride, indices[8], _mm512_extractf32x4_ps(lanes, 2));
    store_four(base, stride, indices[12], _mm512_extractf32x4_ps(lanes, 3));
#elif LANES == 8
    store_four(base, stride, indices[0], _mm256_castps256_ps128(lanes));
    store_four(base, stride, indices[4], _mm256_extractf128_ps(lanes, 1));
#else
    store_four(base, stride, indices[0], lanes);
#endif
}

static inline QuadLanes quads_load(const void *base, size_t stride, const uint32_t *indices)
{
    return transpose_blocks(
        load_blocks(base, stride, indices), load_blocks(base, stride, indices + 1),
        load_blocks(base, stride, indices + 2), load_blocks(base, stride, indices + 3));
}

static inline void quads_store(void *base, size_t stride, const uint32_t *indices, QuadLanes quads)
{
    const QuadLanes blocks = transpose_blocks(quads.xyz.x, quads.xyz.y, quads.xyz.z, quads.w);
    store_blocks(base, stride, indices, blocks.xyz.x);
    store_blocks(base, stride, indices + 1, blocks.xyz.y);
    store_blocks(base, stride, indices + 2, blocks.xyz.z);
    store_blocks(base, stride, indices + 3, blocks.w);
}

/* Lane i is array[indices[i]].field. */
#define QUADS_LOAD(array, field, indices) quads_load(&(array)->field, sizeof *(array), indices)
#define QUADS_STORE(array, field, indices, ...) \
    quads_store(&(array)->field, sizeof *(array), indices, __VA_ARGS__)

#endif
