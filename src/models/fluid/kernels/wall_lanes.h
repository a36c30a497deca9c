/* The tank's walls and the obstacles, as a group feels them. For solver_kernel.c only. */
#ifndef GRAVITTY_MODELS_FLUID_KERNELS_WALL_LANES_H
#define GRAVITTY_MODELS_FLUID_KERNELS_WALL_LANES_H

#include "models/fluid/kernels/pair_lanes.h"
#include "models/fluid/obstacles/contacts.h"

/* What the walls add: the water that would lie behind them. */
typedef struct Walls {
    FloatLanes density;
    PairLanes gradient;
    FloatLanes clearance; /* From the obstacles, up to 1. */
} Walls;

static inline Walls no_walls(void)
{
    return (Walls){.clearance = lanes_splat(1.0f)};
}

/* Between two sorts these spare columns are free, and carry the walls from one pass to the next. */
static inline void note_walls(const Particles *spare, size_t slot, const Walls *walls)
{
    lanes_store(spare->inverse_mass + slot, walls->density);
    lanes_store(spare->vx + slot, walls->gradient.x);
    lanes_store(spare->vy + slot, walls->gradient.y);
    lanes_store(spare->foam + slot, walls->clearance);
}

static inline Walls noted_walls(const Particles *spare, size_t slot)
{
    return (Walls){lanes_load(spare->inverse_mass + slot), load_pair(spare->vx, spare->vy, slot),
                   lanes_load(spare->foam + slot)};
}

/* Whether feel_walls may find anything. */
static inline bool is_by_wall(const Solver *solver, const LaneGroup *group, PairLanes position)
{
    const vec2s half = solver->rules.half_size;
    return group->spans.begin < group->spans.end ||
           lanes_bits((lanes_abs(position.x) > half.x - 1.0f) |
                      (lanes_abs(position.y) > half.y - 1.0f)) != 0;
}

/* Adds the nearest barrier, as a flat wall. Of two as near it takes the first in the list, since
 * the order of the spans depends on the vector's width. */
static inline void feel_barriers(const Solver *solver, const LaneGroup *group, PairLanes position,
                                 Walls *walls)
{
    IntLanes nearest = {0};
    PairLanes away = {0};
    FloatLanes length = lanes_splat(1.0f);
    for (uint32_t i = group->spans.begin; i < group->spans.end; i++) {
        const BarrierSpan span = solver->barriers.spans.items[i];
        if (!span_meets(span, group)) {
            continue;
        }
        const Barrier *barrier = &solver->barriers.all.items[span.barrier];
        const PairLanes arm = {position.x - barrier->from.x, position.y - barrier->from.y};
        const FloatLanes share = lanes_clamp((arm.x * barrier->along.x + arm.y * barrier->along.y) *
                                                 barrier->inverse_square,
                                             0.0f, 1.0f);
        const PairLanes offset = {arm.x - share * barrier->along.x,
                                  arm.y - share * barrier->along.y};
        const FloatLanes to_core = lanes_sqrt(squared_length(offset) + TINY_SQUARE);
        const FloatLanes distance = to_core - barrier->radius;
        const IntLanes nearer = (distance < walls->clearance) | ((distance == walls->clearance) &
                                                                 (nearest > (int32_t)span.barrier));
        nearest ^= nearer & (nearest ^ (int32_t)span.barrier);
        away.x = lanes_select(nearer, offset.x, away.x);
        away.y = lanes_select(nearer, offset.y, away.y);
        length = lanes_select(nearer, to_core, length);
        walls->clearance = lanes_min(distance, walls->clearance);
    }
    const IntLanes felt = walls->clearance < 1.0f;
    const FloatLanes closeness = 1.0f - above_zero(walls->clearance);
    const FloatLanes slope = 1.5f * closeness * closeness / length;
    walls->density += 0.5f * closeness * closeness * closeness;
    walls->gradient.x = lanes_select(felt, walls->gradient.x - slope * away.x, walls->gradient.x);
    walls->gradient.y = lanes_select(felt, walls->gradient.y - slope * away.y, walls->gradient.y);
}

/* Half of (1 - d)^3 fits both the density and the gradient of rows mirrored in a wall. */
SPECIALIZED Walls feel_walls(const Solver *solver, const LaneGroup *group, PairLanes position)
{
    if (!group->by_wall) {
        return no_walls();
    }
    const vec2s half = solver->rules.half_size;
    const FloatLanes across = above_zero(lanes_abs(position.x) - (half.x - 1.0f));
    const FloatLanes up = above_zero(lanes_abs(position.y) - (half.y - 1.0f));
    const PairLanes slope = {1.5f * across * across, 1.5f * up * up};
    Walls walls = {0.5f * (across * across * across + up * up * up),
                   {lanes_select(position.x < 0.0f, -slope.x, slope.x),
                    lanes_select(position.y < 0.0f, -slope.y, slope.y)},
                   lanes_splat(1.0f)};
    if (group->spans.begin < group->spans.end) {
        feel_barriers(solver, group, position, &walls);
    }
    return walls;
}

/* A move that is shorter than the way to the nearest barrier needs no closer look, and few are not.
 */
static inline void meet_barriers(const Solver *solver, size_t slot, FloatLanes clearance,
                                 IntLanes real)
{
    const Particles *particles = &solver->particles;
    const PairLanes from = load_pair(particles->x, particles->y, slot);
    const PairLanes to = load_pair(solver->spare.x, solver->spare.y, slot);
    const FloatLanes leeway =
        clearance - lanes_sqrt(squared_length((PairLanes){to.x - from.x, to.y - from.y}));
    const IntLanes rings = are_rings(load_bits(particles->category + slot));
    for (uint32_t bits = lanes_bits(real & (rings | (leeway < WALL_GAP))); bits; bits &= bits - 1) {
        const size_t lane = (size_t)__builtin_ctz(bits);
        if (rings[lane]) {
            solver->rings.leeway.items[particles->id[slot + lane]] = leeway[lane];
        } else {
            contacts_stop_water(solver, slot + lane);
        }
    }
}

#endif
