#include "models/fluid/kernels/solver_kernel.h"

#include "models/fluid/kernels/search_lanes.h"
#include "models/fluid/kernels/wall_lanes.h"

/* Water counts as wholly in the open, and so can foam, once its density is this far short. */
#define OPEN_SHORTFALL 0.25f

enum {
    /* Square roots are taken for this many diagonals before any is used. In one loop, the wait for
     * them fills the CPU's queues. */
    BATCH = 40,

    /* Lists are made for this many groups before any is used, so each loop's length is known well
     * before its end. */
    GROUPS_AHEAD = 16,
};

/* A group's particles. */
typedef struct Targets {
    PairLanes position;
    BitLanes category;
    BitLanes ignores;
    FloatLanes bulk;
} Targets;

/* The pairs of one diagonal. Those that do not act on each other are at a distance of 1. */
typedef struct Pairs {
    PairLanes offset; /* From the neighbour. */
    FloatLanes square;
    FloatLanes distance;
} Pairs;

static inline Targets load_targets(const Particles *particles, size_t slot)
{
    const BitLanes category = load_bits(particles->category + slot);
    return (Targets){load_pair(particles->x, particles->y, slot), category,
                     load_bits(particles->ignores + slot),
                     lanes_select(are_rings(category), lanes_splat(RING_BULK), lanes_splat(1.0f))};
}

/* `mixed` is a constant where this is inlined. Plain water skips what would change no bit. */
SPECIALIZED Pairs pair_up(const Targets *targets, const Particles *particles, ptrdiff_t other,
                          bool mixed)
{
    const PairLanes place = load_pair(particles->x + other, particles->y + other, 0);
    const PairLanes offset = {targets->position.x - place.x, targets->position.y - place.y};
    FloatLanes square = lanes_clamp(squared_length(offset), TINY_SQUARE, 1.0f);
    if (mixed) {
        const BitLanes ignored = (targets->ignores & load_bits(particles->category + other)) |
                                 (targets->category & load_bits(particles->ignores + other));
        square = lanes_select(ignored != 0, lanes_splat(1.0f), square);
    }
    return (Pairs){offset, square, lanes_sqrt(square)};
}

static inline FloatLanes bulk_of(const Targets *targets, const Particles *particles,
                                 ptrdiff_t other)
{
    return lanes_select(are_rings(load_bits(particles->category + other)), lanes_splat(RING_BULK),
                        targets->bulk);
}

typedef struct Crowding {
    FloatLanes weight;
    PairLanes outward; /* The gradient of the density, reversed. */
    FloatLanes give;   /* How readily the neighbours make room. */
} Crowding;

/* The kernels are poly6 and the slope of spiky, less their scales. */
SPECIALIZED Crowding sum_crowding(const Solver *solver, const LaneGroup *group,
                                  const Targets *targets, bool mixed)
{
    const Particles *particles = &solver->particles;
    const int32_t *near = solver->strips.near.items + group->first_near;
    Crowding sum = {0};
    for (size_t first = 0; first < group->near_count; first += BATCH) {
        const size_t count = min_size(group->near_count - first, BATCH);
        Pairs batch[BATCH];
        for (size_t i = 0; i < count; i++) {
            batch[i] = pair_up(targets, particles, near[first + i], mixed);
        }
        for (size_t i = 0; i < count; i++) {
            const ptrdiff_t other = near[first + i];
            const Pairs *pairs = &batch[i];
            const FloatLanes bulk = mixed ? bulk_of(targets, particles, other) : lanes_splat(1.0f);
            const FloatLanes rest = 1.0f - pairs->square;
            const FloatLanes gap = 1.0f - pairs->distance;
            const FloatLanes slope = gap * gap * bulk;
            const FloatLanes scale = slope / pairs->distance;
            sum.weight += rest * rest * rest * bulk;
            sum.outward.x += scale * pairs->offset.x;
            sum.outward.y += scale * pairs->offset.y;
            sum.give +=
                mixed ? slope * slope * lanes_load(particles->inverse_mass + other) : slope * slope;
        }
    }
    return sum;
}

static inline void press_group(const Solver *solver, LaneGroup *group, size_t slot)
{
    const Particles *particles = &solver->particles;
    const StepRules *rules = &solver->rules;
    const Targets targets = load_targets(particles, slot);
    group->by_wall = is_by_wall(solver, group, targets.position);
    const Crowding sum = group->mixed ? sum_crowding(solver, group, &targets, true)
                                      : sum_crowding(solver, group, &targets, false);
    const Walls walls = feel_walls(solver, group, targets.position);
    if (group->by_wall) {
        note_walls(&solver->spare, slot, &walls);
    }

    /* The last term is the particle's own share, or its ring's. */
    const FloatLanes density =
        DENSITY_SCALE * sum.weight + walls.density +
        lanes_select(are_rings(targets.category), lanes_splat(RING_OWN_DENSITY),
                     lanes_splat(DENSITY_SCALE));
    const PairLanes gradient = {walls.gradient.x - SLOPE_SCALE * sum.outward.x,
                                walls.gradient.y - SLOPE_SCALE * sum.outward.y};
    const FloatLanes give = SLOPE_SCALE * SLOPE_SCALE * sum.give + RELAXATION +
                            lanes_load(particles->inverse_mass + slot) * squared_length(gradient);
    const PairLanes velocity = load_pair(particles->vx, particles->vy, slot);
    lanes_store(solver->density + slot, density);
    lanes_store(solver->pressure + slot, above_zero(density - 1.0f) / give);
    lanes_store(solver->shared_x + slot,
                rules->viscosity * velocity.x + rules->curvature * gradient.x);
    lanes_store(solver->shared_y + slot,
                rules->viscosity * velocity.y + rules->curvature * gradient.y);
}

static void press(const Solver *solver, size_t begin, size_t end)
{
    LaneGroup *groups = solver->strips.groups.items;
    for (size_t first = begin; first < end; first += GROUPS_AHEAD) {
        const size_t last = min_size(first + GROUPS_AHEAD, end);
        for (size_t i = first; i < last; i++) {
            find_neighbours(solver, &groups[i], i * LANES);
        }
        for (size_t i = first; i < last; i++) {
            press_group(solver, &groups[i], i * LANES);
        }
    }
}

/* Akinci's spline, which peaks at 1/64: it draws together from afar, and parts at close range. */
static inline FloatLanes cohesion_at(const Pairs *pairs)
{
    const FloatLanes hump = pairs->distance - pairs->square;
    const FloatLanes cube = hump * hump * hump;
    return cube + (FloatLanes)((pairs->square < 0.25f) & (IntLanes)(cube - 1.0f / 64.0f));
}

/* Pressure, cohesion, curvature and viscosity. Each pair's share is equal and opposite. */
SPECIALIZED PairLanes sum_impulses(const Solver *solver, const LaneGroup *group, size_t slot,
                                   bool mixed)
{
    const Particles *particles = &solver->particles;
    const Targets targets = load_targets(particles, slot);
    const int32_t *near = solver->strips.near.items + group->first_near;
    const FloatLanes pressure = lanes_load(solver->pressure + slot);
    const PairLanes shared = load_pair(solver->shared_x, solver->shared_y, slot);
    const float cohesion = solver->rules.cohesion * (64.0f / SLOPE_SCALE);
    PairLanes apart = {0};
    PairLanes along = {0};
    for (size_t first = 0; first < group->near_count; first += BATCH) {
        const size_t count = min_size(group->near_count - first, BATCH);
        Pairs batch[BATCH];
        for (size_t i = 0; i < count; i++) {
            const ptrdiff_t other = near[first + i];
            batch[i] = pair_up(&targets, particles, other, mixed);
            const FloatLanes bulk = mixed ? bulk_of(&targets, particles, other) : lanes_splat(1.0f);
            const FloatLanes rest = 1.0f - batch[i].square;
            const FloatLanes weight = rest * rest * rest * bulk;
            along.x += weight * (lanes_load(solver->shared_x + other) - shared.x);
            along.y += weight * (lanes_load(solver->shared_y + other) - shared.y);
        }
        for (size_t i = 0; i < count; i++) {
            const ptrdiff_t other = near[first + i];
            const Pairs *pairs = &batch[i];
            const FloatLanes bulk = mixed ? bulk_of(&targets, particles, other) : lanes_splat(1.0f);
            const FloatLanes gap = 1.0f - pairs->distance;
            const FloatLanes push =
                ((pressure + lanes_load(solver->pressure + other)) * (gap * gap * bulk) -
                 cohesion * cohesion_at(pairs)) /
                pairs->distance;
            apart.x += push * pairs->offset.x;
            apart.y += push * pairs->offset.y;
        }
    }
    return (PairLanes){SLOPE_SCALE * apart.x + along.x, SLOPE_SCALE * apart.y + along.y};
}

/* With a margin for rounding, so that a short cut for such a group changes no bit. */
static inline bool all_slower(PairLanes velocity, float speed)
{
    return lanes_bits(squared_length(velocity) > 0.99f * speed * speed) == 0;
}

/* Gravity, the paddle, the walls' drag on a ring, and the speed limit. */
static inline PairLanes accelerate(const StepRules *rules, PairLanes position, PairLanes velocity,
                                   FloatLanes drag)
{
    const Paddle *paddle = &rules->paddle;
    PairLanes push = {lanes_splat(rules->gravity.x), lanes_splat(rules->gravity.y)};
    if (paddle->grip > 0.0f) {
        const PairLanes reach = {position.x - paddle->position.x, position.y - paddle->position.y};
        const FloatLanes grip =
            paddle->grip *
            above_zero(1.0f - squared_length(reach) * paddle->inverse_radius_squared);
        push.x += grip * (paddle->velocity.x - velocity.x);
        push.y += grip * (paddle->velocity.y - velocity.y);
    }
    velocity.x += push.x - drag * velocity.x;
    velocity.y += push.y - drag * velocity.y;
    if (all_slower(velocity, rules->top_speed)) {
        return velocity;
    }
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
    float *foam = solver->particles.foam + slot;
    if (all_slower(velocity, rules->foam_speed) && lanes_bits(lanes_load(foam) > 0.0f) == 0) {
        return;
    }
    const FloatLanes speed = lanes_sqrt(squared_length(velocity));
    const FloatLanes fast = lanes_clamp(speed * (1.0f / rules->foam_speed) - 1.0f, 0.0f, 1.0f);
    const FloatLanes open = lanes_clamp(
        (1.0f - lanes_load(solver->density + slot)) * (1.0f / OPEN_SHORTFALL), 0.0f, 1.0f);
    const FloatLanes left = lanes_load(foam) * rules->foam_kept;
    /* A value left to fade for ever would turn subnormal, and slow. */
    const FloatLanes faded = lanes_select(left > 0.01f, left, lanes_splat(0.0f));
    lanes_store(foam, lanes_max(faded, lanes_min(fast * open, left + rules->foam_gain)));
}

static inline bool move_group(const Solver *solver, const LaneGroup *group, size_t slot)
{
    const Particles *particles = &solver->particles;
    const StepRules *rules = &solver->rules;
    const PairLanes impulse = group->mixed ? sum_impulses(solver, group, slot, true)
                                           : sum_impulses(solver, group, slot, false);
    PairLanes position = load_pair(particles->x, particles->y, slot);
    const Walls walls = group->by_wall ? noted_walls(&solver->spare, slot) : no_walls();
    /* Once, as the constraint's gradient has it. Twice, as a mirror image would, the floor boils.
     */
    const FloatLanes pressure = lanes_load(solver->pressure + slot);
    const FloatLanes inverse_mass = lanes_load(particles->inverse_mass + slot);
    const PairLanes shift = load_pair(solver->shift_x, solver->shift_y, slot);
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
        lanes_load(solver->spare.x + slot) - lanes_load(solver->sorted_x + slot),
        lanes_load(solver->spare.y + slot) - lanes_load(solver->sorted_y + slot)};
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

const SolverKernels SIMD_NAME(solver_kernels) = {LANES, sketch, press, move, locate};
