#include "models/fluid/solver.h"

#include <stdlib.h>
#include <string.h>

#include "models/fluid/kernels/solver_kernel.h"
#include "models/fluid/obstacles/contacts.h"

/* A thread's share is one stretch of the tank where it can be, so that the particles stay in its
 * cache from pass to pass. A few scraps of it go to whichever thread is done first. No result
 * depends on the cuts. */
enum {
    SMALLEST_SHARE = 512,
    LARGEST_SHARE = 8192,
    SCRAPS_PER_SHARE = 3,
    SCRAP_DIVISOR = 24,
};

/* Outside the widest tank of the finest water, yet near enough that the walls' push is finite. */
#define FAR_AWAY 1e4f

/* Works on slots [begin, end), of which the first starts a vector. */
typedef void Pass(Solver *solver, size_t begin, size_t end);

#define FOR_EACH_WORK_COLUMN(apply)                                                                \
    apply(sorted_x) apply(sorted_y) apply(density) apply(pressure) apply(shared_x) apply(shared_y) \
        apply(shift_x) apply(shift_y)

void solver_start(Solver *solver, Compute compute)
{
    *solver = (Solver){
        .compute = compute, .kernels = SIMD_SELECT(solver_kernels, compute.simd), .stale = true};
}

void solver_release(Solver *solver)
{
    particles_release(&solver->particles);
    particles_release(&solver->spare);
    rings_release(&solver->rings);
    strips_release(&solver->strips);
    barriers_release(&solver->barriers);
#define FREE_WORK_COLUMN(name) column_release(solver->name);
    FOR_EACH_WORK_COLUMN(FREE_WORK_COLUMN)
}

static bool append(Solver *solver, Particle particle)
{
    Particles *particles = &solver->particles;
    if (!particles_reserve(particles, particles->count + 1)) {
        return false;
    }
    particles_set(particles, particles->count++, particle);
    solver->stale = true;
    return true;
}

bool solver_add_water(Solver *solver, vec2s position, vec2s velocity)
{
    return append(solver, (Particle){.x = position.x,
                                     .y = position.y,
                                     .vx = velocity.x,
                                     .vy = velocity.y,
                                     .inverse_mass = 1.0f,
                                     .category = CATEGORY_WATER,
                                     .id = (uint32_t)solver->water_count++});
}

bool solver_add_blob(Solver *solver, Blob blob, vec2s center)
{
    Rings *rings = &solver->rings;
    const size_t number = rings->count;
    const uint32_t first = (uint32_t)rings_particle_count(rings);
    if (!rings_add(rings, blob)) {
        return false;
    }
    for (uint32_t id = first; id < first + blob.count; id++) {
        const vec2s place = glms_vec2_muladds(rings->circle.items[id], blob.radius, center);
        if (!append(solver, (Particle){.x = place.x,
                                       .y = place.y,
                                       .inverse_mass = blob.inverse_mass,
                                       .category = category_of_blob(number),
                                       .ignores = category_of_blob(number),
                                       .id = id})) {
            return false;
        }
    }
    return true;
}

void solver_remove(Solver *solver, size_t water_kept, size_t blobs_kept)
{
    Particles *particles = &solver->particles;
    solver->rings.count = blobs_kept;
    const size_t ring_kept = rings_particle_count(&solver->rings);
    size_t count = 0;
    for (size_t slot = 0; slot < particles->count; slot++) {
        const Particle particle = particles_get(particles, slot);
        if (particle.id < (category_is_ring(particle.category) ? ring_kept : water_kept)) {
            particles_set(particles, count++, particle);
        }
    }
    particles->count = count;
    solver->water_count = water_kept;
    solver->stale = true;
}

bool solver_remove_water(Solver *solver, const bool *marked)
{
    uint32_t *new_ids = NEW_ARRAY(uint32_t, solver->water_count + 1);
    if (!new_ids) {
        return false;
    }
    uint32_t kept = 0;
    for (size_t id = 0; id < solver->water_count; id++) {
        new_ids[id] = marked[id] ? UINT32_MAX : kept++;
    }
    const Particles *particles = &solver->particles;
    for (size_t slot = 0; slot < particles->count; slot++) {
        if (!category_is_ring(particles->category[slot])) {
            particles->id[slot] = new_ids[particles->id[slot]];
        }
    }
    free(new_ids);
    solver_remove(solver, kept, solver->rings.count);
    return true;
}

bool solver_is_vacant(const Solver *solver, vec2s place, float square)
{
    const uint32_t middle = strips_column(&solver->strips, place.x);
    for (uint32_t column = middle - 1; column <= middle + 1; column++) {
        const CellRun run = strips_run(&solver->strips, column, place.y - 1.0f, place.y + 1.0f);
        for (size_t slot = run.begin; slot < run.end; slot++) {
            if (glms_vec2_distance2(particles_position(&solver->particles, slot), place) < square) {
                return false;
            }
        }
    }
    return true;
}

typedef struct Sharing {
    Solver *solver;
    Pass *pass;
    size_t shares;
    size_t share;
    size_t scrap;
} Sharing;

/* The pieces are the bulk of each share, and then the scraps from their ends. */
static void run_piece(void *context, Chunk piece)
{
    const Sharing *job = context;
    const size_t round = piece.begin / job->shares;
    const size_t start = piece.begin % job->shares * job->share;
    const size_t end = start + job->share - (SCRAPS_PER_SHARE - round) * job->scrap;
    const size_t count = job->solver->particles.count;
    const size_t begin = round == 0 ? start : end - job->scrap;
    if (begin < min_size(end, count)) {
        job->pass(job->solver, begin, min_size(end, count));
    }
}

static void share_out(Solver *solver, Pass *pass)
{
    const size_t count = solver->particles.count;
    const size_t even = divide_up(count, pool_threads(solver->compute.pool));
    const size_t share = clamp_size(round_up(even, SIMD_MAX_LANES), SMALLEST_SHARE, LARGEST_SHARE);
    if (count == 0) {
        return;
    }
    if (count <= SMALLEST_SHARE || count == even) {
        pass(solver, 0, count);
        return;
    }
    Sharing job = {solver, pass, divide_up(count, share), share,
                   round_up(share / SCRAP_DIVISOR, SIMD_MAX_LANES)};
    parallel_for(solver->compute.pool, job.shares * (1 + SCRAPS_PER_SHARE), 1, run_piece, &job);
}

/* A column at a time: long columns all start at one place in a page, and together would fight
 * over one set of the cache. */
static void reorder(Solver *solver, size_t begin, size_t end)
{
    const uint32_t *order = solver->strips.grid.order.items;
    const Particles from = solver->particles;
    const Particles to = solver->spare;
#define REORDER_COLUMN(Type, name)                  \
    for (size_t slot = begin; slot < end; slot++) { \
        to.name[slot] = from.name[order[slot]];     \
    }
    FOR_EACH_PARTICLE_COLUMN(REORDER_COLUMN)
    for (size_t slot = begin; slot < end; slot++) {
        if (category_is_ring(to.category[slot])) {
            solver->rings.slots.items[to.id[slot]] = (uint32_t)slot;
        }
    }
    const size_t bytes = (end - begin) * sizeof(float);
    memcpy(solver->sorted_x + begin, to.x + begin, bytes);
    memcpy(solver->sorted_y + begin, to.y + begin, bytes);
    memset(solver->shift_x + begin, 0, bytes);
    memset(solver->shift_y + begin, 0, bytes);
}

static bool make_room(Solver *solver)
{
    const size_t count = solver->particles.count;
    const size_t capacity = solver->particles.capacity;
#define RESIZE_WORK_COLUMN(name) column_resize(&solver->name, 0, capacity) &&
    if (capacity > solver->work_capacity &&
        !(FOR_EACH_WORK_COLUMN(RESIZE_WORK_COLUMN) particles_reserve(&solver->spare, capacity))) {
        return false;
    }
    solver->work_capacity = capacity;
    return strips_begin(&solver->strips, count, solver->rules.half_size);
}

/* What lies beyond the ends of the columns must be nobody's neighbour. */
static void clear_margins(const Particles *particles)
{
    for (size_t i = 0; particles->count > 0 && i < COLUMN_MARGIN; i++) {
        *(particles->x - 1 - i) = particles->x[particles->count + i] = FAR_AWAY;
    }
}

bool solver_settle(Solver *solver)
{
    if (!solver->stale) {
        return true;
    }
    if (!make_room(solver)) {
        return false;
    }
    solver->kernels->locate(&solver->strips, &solver->particles, 0, solver->particles.count);
    if (!strips_sort(&solver->strips, solver->kernels->lanes) ||
        !barriers_index(&solver->barriers, &solver->strips)) {
        return false;
    }
    barriers_assign(&solver->barriers, &solver->strips);
    share_out(solver, reorder);
    const Particles unsorted = solver->particles;
    solver->particles = solver->spare;
    solver->particles.count = unsorted.count;
    solver->spare = unsorted;
    /* The last group's spare lanes are stepped too, and stay finite only if nothing can move them.
     */
    for (size_t i = 0; unsorted.count > 0 && i < COLUMN_MARGIN; i++) {
        particles_set(&solver->particles, unsorted.count + i, (Particle){0});
    }
    clear_margins(&solver->particles);
    solver->stale = false;
    solver->refiltered = true;
    return true;
}

static void sketch(Solver *solver, size_t begin, size_t end)
{
    const size_t lanes = solver->kernels->lanes;
    solver->kernels->sketch(solver, begin / lanes, divide_up(end, lanes));
}

/* It is so quick that a few particles are not worth waking a thread for. */
static void sketch_all(Solver *solver)
{
    if (solver->particles.count < LARGEST_SHARE) {
        sketch(solver, 0, solver->particles.count);
    } else {
        share_out(solver, sketch);
    }
}

static void press(Solver *solver, size_t begin, size_t end)
{
    const size_t lanes = solver->kernels->lanes;
    solver->kernels->press(solver, begin / lanes, divide_up(end, lanes));
}

/* A ring goes with the piece that holds its first particle. */
static void press_and_shape(Solver *solver, size_t begin, size_t end)
{
    const Rings *rings = &solver->rings;
    for (size_t blob = 0; blob < rings->count; blob++) {
        const size_t first = rings_get(rings, blob).slots[0];
        if (first >= begin && first < end) {
            rings_correct(rings, blob, &solver->rules, &solver->particles, solver->shift_x,
                          solver->shift_y);
        }
    }
    press(solver, begin, end);
}

static void move(Solver *solver, size_t begin, size_t end)
{
    const size_t lanes = solver->kernels->lanes;
    if (solver->kernels->move(solver, begin / lanes, divide_up(end, lanes))) {
        solver->stale = true;
    }
}

static void swap_columns(float **a, float **b)
{
    float *first = *a;
    *a = *b;
    *b = first;
}

bool solver_step(Solver *solver)
{
    if (!solver_settle(solver)) {
        return false;
    }
    sketch_all(solver);
    share_out(solver, press_and_shape);
    solver->refiltered = false;
    share_out(solver, move);
    if (solver->barriers.all.count > 0 && contacts_stop_rings(solver)) {
        solver->stale = true;
    }
    swap_columns(&solver->particles.x, &solver->spare.x);
    swap_columns(&solver->particles.y, &solver->spare.y);
    clear_margins(&solver->particles);
    return true;
}

void solver_measure(Solver *solver)
{
    sketch_all(solver);
    share_out(solver, press);
}
