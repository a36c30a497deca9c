/* The direct solver: every pair once, in tiles, with SIMD and threads. */
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "physics/attraction/direct_kernel.h"
#include "physics/attraction/solver.h"

enum {
    /* Smaller blocks give threads more tiles to share, and larger ones waste less at their ends. */
    MIN_BLOCK = 64,
    WANTED_BLOCKS = 16,
    /* Less work than this in a chunk does not pay for waking a thread. */
    PAIRS_PER_CHUNK = 16384,
};

/* Tiles are taken in rounds. In round r, block i meets the block j for which i + j = r, modulo
 * their number. No block is in two tiles of a round, so threads never write to the same body, and
 * each body's sum is made in the order of the rounds, whoever does the work. */
typedef struct Rounds {
    const DirectSum *sum;
    DirectTileFunction *visit;
    size_t round;
} Rounds;

typedef struct Direct {
    Solver base;
    const DirectKernels *kernels;
    LIST_OF(unsigned char) packed;
    LIST_OF(double) depths;
} Direct;

static void release(Solver *solver)
{
    free(((Direct *)solver)->packed.items);
    free(((Direct *)solver)->depths.items);
}

static bool pack(Direct *direct, const Bodies *bodies, DirectSum *sum)
{
    const GravitySettings *gravity = direct->base.gravity;
    direct->kernels = direct->base.precision == PRECISION_SINGLE
                          ? SIMD_SELECT(direct_single_kernels, direct->base.compute.simd)
                          : SIMD_SELECT(direct_double_kernels, direct->base.compute.simd);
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
        .units = units_of(gravity, bodies),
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

static bool accelerate(Solver *solver, Bodies *bodies, BodyPairList *pairs, Error *error)
{
    (void)pairs;
    Direct *direct = (Direct *)solver;
    DirectSum sum;
    if (!pack(direct, bodies, &sum)) {
        return error_no_memory(error);
    }
    for (int axis = 0; axis < 3; axis++) {
        sum.acceleration[axis] = bodies->acceleration[axis];
        memset(sum.acceleration[axis], 0, bodies->count * sizeof(double));
    }
    visit_every_tile(solver->compute.pool, &sum, direct->kernels->pull);
    return true;
}

static bool sum_energy(Solver *solver, const Bodies *bodies, double *energy, Error *error)
{
    Direct *direct = (Direct *)solver;
    DirectSum sum;
    *energy = 0.0;
    if (!pack(direct, bodies, &sum) || !LIST_RESERVE(&direct->depths, sum.block_count)) {
        return error_no_memory(error);
    }
    sum.depths = memset(direct->depths.items, 0, sum.block_count * sizeof(double));
    visit_every_tile(solver->compute.pool, &sum, direct->kernels->potential);
    for (size_t block = 0; block < sum.block_count; block++) {
        *energy -= sum.depths[block];
    }
    *energy *= solver->gravity->constant * sum.units.mass * (sum.units.mass / sum.units.length);
    return true;
}

const SolverType direct_solver = {sizeof(Direct), NULL, release, false, accelerate, sum_energy};
