#include "models/repel/particle_system.h"

#include <stdlib.h>

#include "base/bounds.h"
#include "base/random_vector.h"
#include "models/repel/motion_kernel.h"
#include "models/repel/populate.h"

enum {
    ANNEALING_STEPS = 2400,
    SHAKE_STEPS = 360,
};

#define SHAKE_HEAT 0.04

/* In spacings a step. Coulomb's law has no bound, and would fling a close pair across the shape. */
#define COULOMB_TOP_SPEED 0.25

/* Each leaves the outer shell just inside the wall. */
#define LINEAR_BINDING 2.0
#define COULOMB_BINDING 0.7

/* New particles lie this many spacings apart, so that they burst outwards. */
#define ADDED_SPACING 0.35

/* Gravity turned about. A tree's errors would keep the lattice from ever resting. */
const GravitySettings coulomb_law = {
    .constant = -1.0, .law = GRAVITY_NEWTON, .solver = SOLVER_DIRECT};

/* The range shrinks once the particles are denser than at the start, and than suits it. */
void particle_system_follow_keys(ParticleSystem *particles)
{
    const RepelSettings *repel = repel_settings(particles->scene);
    particles->shape.radius = repel->radius;
    if (particles->layout) {
        particles->spacing = repel->range;
        return;
    }
    particles->spacing = repel_spacing(repel, particles->shape.dimensions, particles->bodies.count);
    const double shrunk = particles->spacing /
                          repel_spacing(repel, particles->shape.dimensions, particles->first_count);
    particles->range = clamp_double(repel_reach(repel->shape) * particles->spacing,
                                    repel->range * shrunk, repel->range);
    particles->strength =
        repel->strength * (repel->law == REPEL_COULOMB ? shrunk * shrunk * shrunk : 1.0);
}

static void warm(ParticleSystem *particles, double heat, size_t steps)
{
    particles->heat = heat;
    particles->cooling = heat / (double)steps;
}

bool particle_system_start(ParticleSystem *particles, const Scene *scene, uint64_t seed,
                           Compute compute, Error *error)
{
    const RepelSettings *repel = repel_settings(scene);
    particles->scene = scene;
    particles->compute = compute;
    particles->shape = (Shape){repel->shape, scene->dimensions, repel->radius};
    particles->random.state = seed;
    warm(particles, repel->heat, ANNEALING_STEPS);
    if (repel->law == REPEL_COULOMB) {
        particles->attraction =
            attraction_create(&coulomb_law, scene->time.precision, compute, error);
        if (!particles->attraction) {
            return false;
        }
    }
    if (!particle_system_populate(particles)) {
        return error_no_memory(error);
    }
    particles->first_count = particles->bodies.count;
    particle_system_follow_keys(particles);
    if (repel->spin) {
        if (!spins_cover(&particles->spins, &particles->bodies)) {
            return error_no_memory(error);
        }
        spins_restore(&particles->spins, &scene->data->bodies);
    }
    return true;
}

void particle_system_release(ParticleSystem *particles)
{
    bodies_release(&particles->bodies);
    neighbour_grid_release(&particles->search);
    attraction_destroy(particles->attraction);
    spins_release(&particles->spins);
    layout_destroy(particles->layout);
    free(particles->rows.items);
}

static bool push_apart(ParticleSystem *particles, Bodies *bodies, Error *error)
{
    if (!particles->attraction) {
        if (!neighbour_grid_sort(&particles->search, bodies, particles->shape, particles->range,
                                 particles->compute.pool)) {
            return error_no_memory(error);
        }
        neighbour_grid_push(&particles->search, particles->strength, bodies, particles->compute);
        return true;
    }
    if (!attraction_accelerate(particles->attraction, bodies, error)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < bodies->count; i++) {
            bodies->acceleration[axis][i] *= particles->strength;
        }
    }
    return true;
}

/* The pull towards the centre, per unit of distance, that holds the spins in their shape. A
 * charged ball's own field grows as N r / R^3, and a disc's as 3 pi / 4 times that. */
static double binding(const ParticleSystem *particles)
{
    const double radius = particles->shape.radius;
    if (!particles->attraction) {
        const double reach = particles->range / radius;
        return LINEAR_BINDING * particles->strength * reach * reach;
    }
    const double flatness = particles->shape.dimensions == 2 ? 0.75 * PI : 1.0;
    const double field =
        particles->strength * (double)particles->bodies.count / (radius * radius * radius);
    return COULOMB_BINDING * flatness * field;
}

static bool find_forces(ParticleSystem *particles, Error *error)
{
    if (particles->layout) {
        return layout_accelerate(particles->layout, &particles->bodies) || error_no_memory(error);
    }
    if (!repel_settings(particles->scene)->spin) {
        return push_apart(particles, &particles->bodies, error);
    }
    const Atom atom = {particles->shape, particles->spacing, binding(particles)};
    if (!spins_match(&particles->spins, &particles->bodies, atom, &particles->search,
                     particles->compute.pool)) {
        return error_no_memory(error);
    }
    Bodies charges = spins_charges(&particles->spins, &particles->bodies);
    if (!push_apart(particles, &charges, error)) {
        return false;
    }
    spins_bind(&particles->spins, &particles->bodies, atom);
    return true;
}

static void kick(ParticleSystem *particles)
{
    const double dt = particles->scene->time.dt;
    for (size_t i = 0; i < particles->bodies.count; i++) {
        vector_add_at(
            particles->bodies.acceleration, i,
            random_offset(&particles->random, particles->shape.dimensions, particles->spacing),
            particles->heat / dt);
    }
    particles->heat = max_double(particles->heat - particles->cooling, 0.0);
}

/* Even the linear law has one, so that no setting can make a speed grow without end. */
static double top_speed(const ParticleSystem *particles)
{
    const TimeSettings *time = &particles->scene->time;
    const double stride = particles->layout       ? layout_temperature(particles->layout)
                          : particles->attraction ? COULOMB_TOP_SPEED * particles->spacing
                                                  : particles->shape.radius;
    return time->speed_limit > 0.0 ? min_double(time->speed_limit, stride / time->dt)
                                   : stride / time->dt;
}

bool particle_system_step(ParticleSystem *particles, Error *error)
{
    const RepelSettings *repel = repel_settings(particles->scene);
    if (!find_forces(particles, error)) {
        return false;
    }
    if (particles->heat > 0.0) {
        kick(particles);
    }
    ParticleMotion motion = {.bodies = &particles->bodies,
                             .shape = repel->shape,
                             .radius = repel->radius,
                             .pull = particles->layout ? 0.0 : repel->pull,
                             .drag = repel->drag,
                             .dt = particles->scene->time.dt,
                             .top_speed = top_speed(particles)};
    parallel_for(particles->compute.pool, particles->bodies.count, 4 * PARTICLES_PER_CHUNK,
                 SIMD_SELECT(motion_kernels, particles->compute.simd)->move, &motion);
    return true;
}

bool particle_system_add(ParticleSystem *particles, Vector about, size_t count, Error *error)
{
    Bodies *bodies = &particles->bodies;
    count = particles->layout ? 0 : min_size(count, MAX_BODIES - bodies->count);
    const double reach = min_double(0.5 * ADDED_SPACING * particles->spacing * sqrt((double)count),
                                    0.1 * particles->shape.radius);
    for (size_t i = 0; i < count; i++) {
        Vector at = vector_add(
            about, random_offset(&particles->random, particles->shape.dimensions, reach));
        at = particles->shape.kind == REPEL_SPHERE ? shape_nearest(particles->shape, at) : at;
        if (!bodies_append(bodies, (Body){.position = at, .mass = 1.0})) {
            return error_no_memory(error);
        }
    }
    particle_system_follow_keys(particles);
    return !repel_settings(particles->scene)->spin || spins_cover(&particles->spins, bodies) ||
           error_no_memory(error);
}

void particle_system_shake(ParticleSystem *particles)
{
    warm(particles, SHAKE_HEAT, SHAKE_STEPS);
    spins_part(&particles->spins);
    if (particles->layout) {
        layout_reheat(particles->layout);
    }
}
