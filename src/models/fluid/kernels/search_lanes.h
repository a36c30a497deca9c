/* Lists the diagonals on which a group has neighbours. A list may hold others too, since they add
 * nothing. For solver_kernel.c only. */
#ifndef GRAVITTY_MODELS_FLUID_KERNELS_SEARCH_LANES_H
#define GRAVITTY_MODELS_FLUID_KERNELS_SEARCH_LANES_H

#include "models/fluid/kernels/pair_lanes.h"
#include "models/fluid/kernels/solver_kernel.h"

/* Steps to the kernel's radius, and the most by which rounding to them changes a distance. */
#define SKETCH_SCALE 256.0f
#define SKETCH_ERROR 3.0f

static inline uint32_t bits_of_any_lane(BitLanes lanes)
{
    uint32_t bits = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        bits |= lanes[lane];
    }
    return bits;
}

typedef uint16_t HalfLanes __attribute__((vector_size(4 * LANES)));

/* A sketch is a position as two 16-bit integers, which wrap round. One multiplication then gives a
 * squared distance. Wrapping can only make a far pair seem near, and such a pair adds zero. */
static void sketch(const Solver *solver, size_t begin, size_t end)
{
    const Particles particles = solver->particles;
    const float *sorted_x = solver->sorted_x;
    const float *sorted_y = solver->sorted_y;
    uint8_t *roused = solver->strips.roused.items;
    uint32_t *sketches = solver_sketches(solver);
    for (size_t slot = begin * LANES; slot < end * LANES; slot += LANES) {
        const PairLanes place = load_pair(particles.x, particles.y, slot);
        const BitLanes x = (BitLanes)lanes_to_int(place.x * SKETCH_SCALE);
        const BitLanes y = (BitLanes)lanes_to_int(place.y * SKETCH_SCALE);
        const BitLanes both = (x & 0xFFFF) | y << 16;
        memcpy(sketches + slot, &both, sizeof both);
        const PairLanes moved = {place.x - lanes_load(sorted_x + slot),
                                 place.y - lanes_load(sorted_y + slot)};
        roused[slot / LANES] =
            lanes_bits(squared_length(moved) > CALM_DISTANCE * CALM_DISTANCE) != 0;
    }
}

static inline IntLanes sketched_square(BitLanes a, BitLanes b)
{
    const HalfLanes offset = (HalfLanes)a - (HalfLanes)b;
#if LANES == 16
    return (IntLanes)_mm512_madd_epi16((__m512i)offset, (__m512i)offset);
#elif LANES == 8
    return (IntLanes)_mm256_madd_epi16((__m256i)offset, (__m256i)offset);
#elif defined(__SSE2__)
    return (IntLanes)_mm_madd_epi16((__m128i)offset, (__m128i)offset);
#else
    const BitLanes x = (BitLanes)((IntLanes)((BitLanes)offset << 16) >> 16);
    const BitLanes y = (BitLanes)((IntLanes)offset >> 16);
    return (IntLanes)(x * x + y * y);
#endif
}

/* One bit for each of up to 32 diagonals: whether it holds a pair within the root of `square`. */
static inline uint32_t find_near(const uint32_t *sketches, BitLanes own, int32_t count,
                                 int32_t square)
{
    BitLanes near = {0};
    for (int32_t first = (count - 1) & ~7; first >= 0; first -= 8) {
        BitLanes some = {0};
        for (int i = 0; i < 8; i++) {
            some |= (BitLanes)(sketched_square(own, load_bits(sketches + first + i)) < square) &
                    (1U << i);
        }
        near = near << 8 | some;
    }
    return bits_of_any_lane(near) & ~0U >> (32 - count);
}

typedef int32_t FourInts __attribute__((vector_size(16)));

/* Writes `first` plus the place of each bit that is set, and a few spare. Returns how many are. A
 * loop over the bits would end at a branch that cannot be predicted. */
static inline size_t list_bits(uint32_t bits, int32_t first, int32_t length, int32_t *list)
{
    static const FourInts places[16] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    FourInts start = (FourInts){0} + first;
    size_t count = 0;
    for (int32_t done = 0; done < length; done += 8) {
        for (int half = 0; half < 2; half++, bits >>= 4, start += 4) {
            const FourInts some = start + places[bits & 15];
            memcpy(list + count, &some, sizeof some);
            count += counts[bits & 15];
        }
    }
    return count;
}

/* Lists those of the group's diagonals that hold a pair within `reach`, but for its own. */
static inline void cull(const Solver *solver, LaneGroup *group, int32_t own, float reach)
{
    const uint32_t *sketches = solver_sketches(solver);
    const float steps = reach * SKETCH_SCALE + SKETCH_ERROR;
    const int32_t square = (int32_t)(steps * steps);
    const BitLanes targets = load_bits(sketches + own);
    int32_t *near = solver->strips.near.items + group->first_near;
    size_t count = 0;
    for (size_t side = 0; side < RUNS_PER_GROUP; side++) {
        const Diagonals run = group->runs[side];
        for (int32_t first = run.begin; first < run.end; first += 32) {
            uint32_t bits =
                find_near(sketches + first, targets, min_int(32, run.end - first), square);
            bits &= (uint32_t)(own - first) < 32 ? ~(1U << (own - first)) : ~0U;
            count += list_bits(bits, first, min_int(32, run.end - first), near + count);
        }
    }
    group->near_count = (uint32_t)count;
}

/* Whether any particle on the group's diagonals, its own included, has left its calm. */
static inline bool is_roused(const Strips *strips, const LaneGroup *group)
{
    uint64_t roused = 0;
    for (size_t side = 0; side < RUNS_PER_GROUP; side++) {
        const Diagonals run = group->runs[side];
        const uint32_t first = (uint32_t)max_int(run.begin, 0) / LANES;
        const uint32_t count = (uint32_t)(run.end + 2 * LANES - 2) / LANES - first;
        uint64_t eight;
        memcpy(&eight, strips->roused.items + first, sizeof eight);
        roused |= count < sizeof eight ? eight & ((1ULL << 8 * count) - 1) : 1;
    }
    return roused != 0;
}

static inline bool is_mixed(const Particles *particles, const LaneGroup *group)
{
    BitLanes ignored = {0};
    for (size_t side = 0; side < RUNS_PER_GROUP; side++) {
        const Diagonals run = group->runs[side];
        for (ptrdiff_t other = run.begin; other < run.end; other += LANES) {
            ignored |= load_bits(particles->ignores + other);
        }
        ignored |= load_bits(particles->ignores + run.end - 1);
    }
    return lanes_bits(ignored != 0) != 0;
}

/* Brings a group's list of diagonals up to date. */
static inline void find_neighbours(const Solver *solver, LaneGroup *group, size_t slot)
{
    if (group->listing != LISTING_KEPT || is_roused(&solver->strips, group)) {
        const bool due = group->listing == LISTING_DUE;
        cull(solver, group, (int32_t)slot, due ? 1.0f + 2.0f * CALM_DISTANCE : 1.0f);
        group->listing = due ? LISTING_KEPT : LISTING_FRESH;
    }
    if (solver->refiltered) {
        group->mixed = is_mixed(&solver->particles, group);
    }
}

#endif
