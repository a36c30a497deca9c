#include "models/fluid/solver_kernel.h"

#include "base/simd/lanes.h"
#include "models/fluid/obstacles/contacts.h"

/* Keeps the direction from a particle to itself finite; it is then zero. */
#define TINY_SQUARE 1e-12f

/* Water counts as wholly in the open, and so can foam, once its density is this far short. */
#define OPEN_SHORTFALL 0.25f

typedef struct PairLanes {
    FloatLanes x, y;
} PairLanes;

/* A group's particles. */
typedef struct Targets {
    PairLanes position;
    BitLanes category;
    BitLanes ignores;
    FloatLanes bulk;
} Targets;

/* One neighbour, as each of a group sees it. */
typedef struct Sighting {
    PairLanes offset; /* From the neighbour. */
    FloatLanes distance;
    FloatLanes inverse_distance;
    FloatLanes weight; /* Poly6, less its scale. */
    FloatLanes slope;  /* Spiky's, less its scale, over the distance. */
} Sighting;

/* What the walls add: the water that would lie behind them. */
typedef struct Walls {
    FloatLanes density;
    PairLanes gradient;
    FloatLanes clearance; /* From the obstacles, up to 1. */
} Walls;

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

static inline Targets load_targets(const Particles *particles, size_t slot)
{
    const BitLanes category = load_bits(particles->category + slot);
    return (Targets){load_pair(particles->x, particles->y, slot), category,
                     load_bits(particles->ignores + slot),
                     lanes_select(are_rings(category), lanes_splat(RING_BULK), lanes_splat(1.0f))};
}

/* `mixed` is a constant where this is inlined. Plain water skips what would change no bit. */
static inline Sighting sight(const Targets *targets, const Particles *particles, size_t other,
                             bool mixed)
{
    const PairLanes offset = {targets->position.x - particles->x[other],
                              targets->position.y - particles->y[other]};
    FloatLanes square = lanes_clamp(squared_length(offset), TINY_SQUARE, 1.0f);
    if (mixed) {
        const BitLanes ignored = (targets->ignores & particles->category[other]) |
                                 (targets->category & particles->ignores[other]);
        square = lanes_select(ignored != 0, lanes_splat(1.0f), square);
    }
    const FloatLanes distance = lanes_sqrt(square);
    const FloatLanes inverse = 1.0f / distance;
    const FloatLanes rest = 1.0f - square;
    const FloatLanes gap = 1.0f - distance;
    Sighting seen = {offset, distance, inverse, rest * rest * rest, gap * gap * inverse};
    if (mixed) {
        const FloatLanes bulk =
            category_is_ring(particles->category[other]) ? lanes_splat(RING_BULK) : targets->bulk;
        seen.weight *= bulk;
        seen.slope *= bulk;
    }
    return seen;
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

/* Lists those of the group's runs that are within the kernel of any of its particles. */
static inline void cull(const Solver *solver, LaneGroup *group, PairLanes position)
{
    const float *x = solver->particles.x;
    const float *y = solver->particles.y;
    uint32_t *near = solver->strips.near.items + group->first_near;
    size_t count = 0;
    for (size_t side = 0; side < RUNS_PER_GROUP; side++) {
        const CellRun run = group->runs[side];
        for (size_t other = run.begin; other < run.end; other++) {
            const PairLanes offset = {position.x - x[other], position.y - y[other]};
            near[count] = (uint32_t)other;
            count += lanes_bits(squared_length(offset) < 1.0f) != 0;
        }
    }
    uint32_t ignored = 0;
    for (size_t i = 0; i < count; i++) {
        ignored |= solver->particles.ignores[near[i]];
    }
    group->near_count = (uint32_t)count;
    group->mixed = ignored != 0;
}

typedef struct Crowding {
    FloatLanes weight;
    PairLanes outward; /* The gradient of the density, reversed. */
    FloatLanes give;   /* How readily the neighbours make room. */
} Crowding;

static inline __attribute__((always_inline)) Crowding
sum_crowding(const Solver *solver, const LaneGroup *group, const Targets *targets, bool mixed)
{
    const Particles *particles = &solver->particles;
    const uint32_t *near = solver->strips.near.items + group->first_near;
    Crowding sum = {0};
    for (size_t i = 0; i < group->near_count; i++) {
        const Sighting seen = sight(targets, particles, near[i], mixed);
        const PairLanes outward = {seen.slope * seen.offset.x, seen.slope * seen.offset.y};
        sum.weight += seen.weight;
        sum.outward.x += outward.x;
        sum.outward.y += outward.y;
        sum.give += mixed ? squared_length(outward) * particles->inverse_mass[near[i]]
                          : squared_length(outward);
    }
    return sum;
}

static inline void press_group(const Solver *solver, LaneGroup *group, size_t slot)
{
    const Particles *particles = &solver->particles;
    const StepRules *rules = &solver->rules;
    const Targets targets = load_targets(particles, slot);
    cull(solver, group, targets.position);
    const Crowding sum = group->mixed ? sum_crowding(solver, group, &targets, true)
                                      : sum_crowding(solver, group, &targets, false);
    const Walls walls = feel_walls(solver, group, targets.position);

    const FloatLanes density =
        DENSITY_SCALE * sum.weight + walls.density +
        lanes_select(are_rings(targets.category), lanes_splat(RING_OWN_DENSITY), lanes_splat(0.0f));
    const PairLanes gradient = {walls.gradient.x - SLOPE_SCALE * sum.outward.x,
                                walls.gradient.y - SLOPE_SCALE * sum.outward.y};
    const FloatLanes give = SLOPE_SCALE * SLOPE_SCALE * sum.give + RELAXATION +
                            lanes_load(particles->inverse_mass + slot) * squared_length(gradient);
    const PairLanes velocity = load_pair(particles->vx, particles->vy, slot);
    lanes_store(solver->density.items + slot, density);
    lanes_store(solver->pressure.items + slot, above_zero(density - 1.0f) / give);
    lanes_store(solver->shared_x.items + slot,
                rules->viscosity * velocity.x + rules->curvature * gradient.x);
    lanes_store(solver->shared_y.items + slot,
                rules->viscosity * velocity.y + rules->curvature * gradient.y);
}

static void press(const Solver *solver, size_t begin, size_t end)
{
    for (size_t i = begin; i < end; i++) {
        press_group(solver, &solver->strips.groups.items[i], i * LANES);
    }
}

/* Akinci's spline, which peaks at 1/64: it draws together from afar, and parts at close range. */
static inline FloatLanes cohesion_at(FloatLanes distance)
{
    const FloatLanes hump = distance * (1.0f - distance);
    const FloatLanes cube = hump * hump * hump;
    return lanes_select(distance > 0.5f, cube, cube + cube - 1.0f / 64.0f);
}

/* Pressure, cohesion, curvature and viscosity. Each pair's share is equal and opposite. */
static inline __attribute__((always_inline)) PairLanes
sum_impulses(const Solver *solver, const LaneGroup *group, size_t slot, bool mixed)
{
    const Targets targets = load_targets(&solver->particles, slot);
    const uint32_t *near = solver->strips.near.items + group->first_near;
    const float *pressures = solver->pressure.items;
    const FloatLanes pressure = lanes_load(pressures + slot);
    const PairLanes shared = load_pair(solver->shared_x.items, solver->shared_y.items, slot);
    const float cohesion = solver->rules.cohesion * (64.0f / SLOPE_SCALE);
    PairLanes apart = {0};
    PairLanes along = {0};
    for (size_t i = 0; i < group->near_count; i++) {
        const size_t other = near[i];
        const Sighting seen = sight(&targets, &solver->particles, other, mixed);
        const FloatLanes push = (pressure + pressures[other]) * seen.slope -
                                cohesion * cohesion_at(seen.distance) * seen.inverse_distance;
        apart.x += push * seen.offset.x;
        apart.y += push * seen.offset.y;
        along.x += seen.weight * (solver->shared_x.items[other] - shared.x);
        along.y += seen.weight * (solver->shared_y.items[other] - shared.y);
    }
    return (PairLanes){SLOPE_SCALE * apart.x + along.x, SLOPE_SCALE * apart.y + along.y};
}

/* Gravity, the paddle, the walls' drag on a ring, and the speed limit. */
static inline PairLanes accelerate(const StepRules *rules, PairLanes position, PairLanes velocity,
                                   FloatLanes drag)
{
    const Paddle *paddle = &rules->paddle;
    const PairLanes reach = {position.x - paddle->position.x, position.y - paddle->position.y};
    const FloatLanes grip =
        paddle->grip * above_zero(1.0f - squared_length(reach) * paddle->inverse_radius_squared);
    velocity.x += rules->gravity.x + grip * (paddle->velocity.x - velocity.x) - drag * velocity.x;
    velocity.y += rules->gravity.y + grip * (paddle->velocity.y - velocity.y) - drag * velocity.y;
    const FloatLanes speed = lanes_sqrt(squared_length(velocity));
    const FloatLanes kept = rules->top_speed / lanes_max(speed, lanes_splat(rules->top_speed));
    return (PairLanes){velocity.x * kept, velocity.y * kept};
}

/* Moves along one axis, as far as the walls allow. What they stop is lost from the velocity. */
static inline void drift(FloatLanes position, FloatLanes velocity, FloatLanes limit,
                         float *new_position, float *new_velocity)
{
    const FloatLanes unstopped = position + velocity;
    const FloatLanes stopped = lanes_min(lanes_max(unstopped, -limit), limit);
    lanes_store(new_position, stopped);
    lanes_store(new_velocity, velocity + (stopped - unstopped));
}

static inline void froth(const Solver *solver, size_t slot, PairLanes velocity)
{
    const StepRules *rules = &solver->rules;
    const FloatLanes speed = lanes_sqrt(squared_length(velocity));
    const FloatLanes fast = lanes_clamp(speed * (1.0f / rules->foam_speed) - 1.0f, 0.0f, 1.0f);
    const FloatLanes open = lanes_clamp(
        (1.0f - lanes_load(solver->density.items + slot)) * (1.0f / OPEN_SHORTFALL), 0.0f, 1.0f);
    float *foam = solver->particles.foam + slot;
    const FloatLanes left = lanes_load(foam) * rules->foam_kept;
    /* A value left to fade for ever would turn subnormal, and slow. */
    const FloatLanes faded = lanes_select(left > 0.01f, left, lanes_splat(0.0f));
    lanes_store(foam, lanes_max(faded, lanes_min(fast * open, left + rules->foam_gain)));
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

static inline bool move_group(const Solver *solver, const LaneGroup *group, size_t slot)
{
    const Particles *particles = &solver->particles;
    const StepRules *rules = &solver->rules;
    const PairLanes impulse = group->mixed ? sum_impulses(solver, group, slot, true)
                                           : sum_impulses(solver, group, slot, false);
    PairLanes position = load_pair(particles->x, particles->y, slot);
    const Walls walls = feel_walls(solver, group, position);
    /* Once, as the constraint's gradient has it. Twice, as a mirror image would, the floor boils.
     */
    const FloatLanes pressure = lanes_load(solver->pressure.items + slot);
    const FloatLanes inverse_mass = lanes_load(particles->inverse_mass + slot);
    const PairLanes shift = load_pair(solver->shift_x.items, solver->shift_y.items, slot);
    const PairLanes correction = {
        inverse_mass * (impulse.x - pressure * walls.gradient.x) + shift.x,
        inverse_mass * (impulse.y - pressure * walls.gradient.y) + shift.y};

    PairLanes velocity = load_pair(particles->vx, particles->vy, slot);
    position = (PairLanes){position.x + correction.x, position.y + correction.y};
    velocity = (PairLanes){velocity.x + correction.x, velocity.y + correction.y};
    const FloatLanes drag = lanes_select(are_rings(load_bits(particles->category + slot)),
                                         rules->wall_drag * walls.density, lanes_splat(0.0f));
    velocity = accelerate(rules, position, velocity, drag);
    froth(solver, slot, velocity);

    const IntLanes kind = (IntLanes)load_bits(particles->id + slot) & (WALL_GAP_KINDS - 1);
    const FloatLanes gap = WALL_GAP + WALL_GAP_STEP * lanes_from_int(kind);
    drift(position.x, velocity.x, rules->half_size.x - gap, solver->spare.x + slot,
          particles->vx + slot);
    drift(position.y, velocity.y, rules->half_size.y - gap, solver->spare.y + slot,
          particles->vy + slot);
    const IntLanes real = lanes_index() < (int32_t)(particles->count - slot);
    if (solver->barriers.all.count > 0) {
        meet_barriers(solver, slot, walls.clearance, real);
    }
    const PairLanes moved = {
        lanes_load(solver->spare.x + slot) - lanes_load(solver->sorted_x.items + slot),
        lanes_load(solver->spare.y + slot) - lanes_load(solver->sorted_y.items + slot)};
    return lanes_bits(real & (squared_length(moved) > STALE_DISTANCE * STALE_DISTANCE)) != 0;
}

static bool move(const Solver *solver, size_t begin, size_t end)
{
    bool stale = false;
    for (size_t i = begin; i < end; i++) {
        stale |= move_group(solver, &solver->strips.groups.items[i], i * LANES);
    }
    return stale;
}

static void locate(const Strips *strips, const Particles *particles, size_t begin, size_t end)
{
    const Strips layout = *strips; /* A copy, which the stores below cannot be taken to change. */
    for (size_t slot = begin; slot < end; slot++) {
        layout.grid.buckets.items[slot] =
            strips_bucket(&layout, particles->x[slot], particles->y[slot]);
    }
}

const SolverKernels SIMD_NAME(solver_kernels) = {LANES, press, move, locate};
