#include "sim/attraction/direct.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

enum {
    /* Smaller blocks give threads more tiles to share, and larger ones waste less at their ends. */
    MIN_BLOCK = 64,
    WANTED_BLOCKS = 16,
    /* Less work than this in a chunk does not pay for waking a thread. */
    PAIRS_PER_CHUNK = 16384,
    /* So that a unit stays a normal double, however small the data. */
    LOWEST_EXPONENT = -300,
};

/* Tiles are taken in rounds. In round r, block i meets the block j for which i + j = r, modulo
 * their number. No block is in two tiles of a round, so threads never write to the same body, and
 * each body's sum is made in the order of the rounds, whoever does the work. */
typedef struct Rounds {
    const DirectSum *sum;
    DirectTileFunction *visit;
    size_t round;
} Rounds;

Direct direct_start(Precision precision, Compute compute)
{
    return (Direct){.kernels = precision == PRECISION_SINGLE
                                   ? SIMD_SELECT(direct_single_kernels, compute.simd)
                                   : SIMD_SELECT(direct_double_kernels, compute.simd),
                    .pool = compute.pool};
}

void direct_release(Direct *direct)
{
    free(direct->packed.items);
    free(direct->depths.items);
}

/* A power of two, so that scaling is exact, in which `largest` comes just under 2^`exponent`. */
static double unit_for(double largest, int exponent)
{
    int own = 0;
    if (isfinite(largest)) {
        frexp(largest, &own);
    }
    return ldexp(1.0, max_int(own, LOWEST_EXPONENT) - exponent);
}

/* The longest length that the sum will meet, give or take a small factor. */
static double extent_of(const GravitySettings *gravity, const Bodies *bodies, Vector origin)
{
    const bool shifted = gravity->law == GRAVITY_SHIFTED;
    double extent = shifted ? gravity->shift : gravity->softening;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector at = vector_subtract(vector_at(bodies->position, i), origin);
        const double farthest = max_double(max_double(fabs(at.x), fabs(at.y)), fabs(at.z));
        extent = max_double(extent, farthest + (shifted ? bodies->radius[i] : 0.0));
    }
    return extent;
}

static bool pack(Direct *direct, const GravitySettings *gravity, const Bodies *bodies,
                 DirectSum *sum)
{
    const size_t heaviest = bodies_heaviest(bodies);
    const Vector origin = vector_at(bodies->position, heaviest);
    const size_t groups = divide_up(bodies->count, DIRECT_GROUP);
    const size_t block =
        clamp_size(divide_up(groups, WANTED_BLOCKS) * DIRECT_GROUP, MIN_BLOCK, DIRECT_MAX_BLOCK);
    if (!LIST_RESERVE(&direct->packed, groups * direct->kernels->group_bytes)) {
        return false;
    }
    *sum = (DirectSum){
        .gravity = gravity,
        .bodies = bodies,
        .packed = direct->packed.items,
        .block_size = block,
        .block_count = divide_up(bodies->count, block),
        .origin = origin,
        .length_unit = unit_for(extent_of(gravity, bodies, origin), DIRECT_LENGTH_EXPONENT),
        .mass_unit = unit_for(bodies->mass[heaviest], DIRECT_MASS_EXPONENT),
    };
    direct->kernels->pack(sum);
    return true;
}

/* The tiles of a round spread outwards from block round/2. */
static void visit_tiles(void *context, Chunk chunk)
{
    const Rounds *rounds = context;
    const size_t blocks = rounds->sum->block_count;
    for (size_t tile = chunk.begin; tile < chunk.end; tile++) {
        rounds->visit(rounds->sum, (rounds->round / 2 + blocks - tile) % blocks,
                      ((rounds->round + 1) / 2 + tile) % blocks);
    }
}

static void visit_every_tile(Pool *pool, const DirectSum *sum, DirectTileFunction *visit)
{
    const size_t tiles_per_chunk = divide_up(PAIRS_PER_CHUNK, sum->block_size * sum->block_size);
    for (size_t round = 0; round < sum->block_count; round++) {
        Rounds rounds = {sum, visit, round};
        const size_t tiles = (sum->block_count + 2 - round % 2) / 2;
        parallel_for(pool, tiles, tiles_per_chunk, visit_tiles, &rounds);
    }
}

bool direct_accelerate(Direct *direct, const GravitySettings *gravity, Bodies *bodies)
{
    DirectSum sum;
    if (bodies->count == 0) {
        return true;
    }
    if (!pack(direct, gravity, bodies, &sum)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        sum.acceleration[axis] = bodies->acceleration[axis];
        memset(sum.acceleration[axis], 0, bodies->count * sizeof(double));
    }
    visit_every_tile(direct->pool, &sum, direct->kernels->pull);
    return true;
}

bool direct_energy(Direct *direct, const GravitySettings *gravity, const Bodies *bodies,
                   double *energy)
{
    DirectSum sum;
    *energy = 0.0;
    if (bodies->count == 0) {
        return true;
    }
    if (!pack(direct, gravity, bodies, &sum) || !LIST_RESERVE(&direct->depths, sum.block_count)) {
        return false;
    }
    sum.depths = memset(direct->depths.items, 0, sum.block_count * sizeof(double));
    visit_every_tile(direct->pool, &sum, direct->kernels->deepen);
    for (size_t block = 0; block < sum.block_count; block++) {
        *energy -= sum.depths[block];
    }
    *energy *= gravity->constant * sum.mass_unit * (sum.mass_unit / sum.length_unit);
    return true;
}
