#include "sim/repel/swarm.h"

#include <stdlib.h>

#include "base/bounds.h"
#include "sim/random_vector.h"
#include "sim/repel/motion_kernel.h"
#include "sim/repel/populate.h"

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

/* The range shrinks once the crowd is denser than it was at the start, and than suits it. */
static void follow_count(Swarm *swarm)
{
    const RepelSettings *repel = &swarm->scene->repel;
    if (swarm->layout) {
        swarm->spacing = repel->range;
        return;
    }
    swarm->spacing = repel_spacing(repel, swarm->shape.dimensions, swarm->bodies.count);
    const double shrunk =
        swarm->spacing / repel_spacing(repel, swarm->shape.dimensions, swarm->first_count);
    swarm->range = clamp_double(repel_reach(repel->shape) * swarm->spacing, repel->range * shrunk,
                                repel->range);
    swarm->strength =
        repel->strength * (repel->law == REPEL_COULOMB ? shrunk * shrunk * shrunk : 1.0);
}

static void warm(Swarm *swarm, double heat, size_t steps)
{
    swarm->heat = heat;
    swarm->cooling = heat / (double)steps;
}

bool swarm_start(Swarm *swarm, const Scene *scene, uint64_t seed, Compute compute, Error *error)
{
    const RepelSettings *repel = &scene->repel;
    swarm->scene = scene;
    swarm->compute = compute;
    swarm->shape = (Shape){repel->shape, scene->dimensions, repel->radius};
    swarm->random.state = seed;
    warm(swarm, repel->heat, ANNEALING_STEPS);
    if (repel->law == REPEL_COULOMB) {
        /* Gravity turned about. A tree's errors would keep the lattice from ever resting. */
        const GravitySettings law = {
            .constant = -1.0, .law = GRAVITY_NEWTON, .solver = SOLVER_DIRECT};
        swarm->attraction = attraction_create(&law, scene->time.precision, compute, error);
        if (!swarm->attraction) {
            return false;
        }
    }
    if (!swarm_populate(swarm)) {
        return error_no_memory(error);
    }
    swarm->first_count = swarm->bodies.count;
    follow_count(swarm);
    if (repel->spin) {
        if (!spins_cover(&swarm->spins, &swarm->bodies)) {
            return error_no_memory(error);
        }
        spins_restore(&swarm->spins, &scene->bodies);
    }
    return true;
}

void swarm_release(Swarm *swarm)
{
    bodies_release(&swarm->bodies);
    crowd_release(&swarm->crowd);
    attraction_destroy(swarm->attraction);
    spins_release(&swarm->spins);
    layout_destroy(swarm->layout);
    free(swarm->rows.items);
}

static bool push_apart(Swarm *swarm, Bodies *bodies, Error *error)
{
    if (!swarm->attraction) {
        if (!crowd_sort(&swarm->crowd, bodies, swarm->shape, swarm->range, swarm->compute.pool)) {
            return error_no_memory(error);
        }
        crowd_push(&swarm->crowd, swarm->strength, bodies, swarm->compute);
        return true;
    }
    if (!attraction_accelerate(swarm->attraction, bodies, error)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < bodies->count; i++) {
            bodies->acceleration[axis][i] *= swarm->strength;
        }
    }
    return true;
}

/* The pull towards the centre, per unit of distance, that holds a crowd of spins in its shape. A
 * charged ball's own field grows as N r / R^3, and a disc's as 3 pi / 4 times that. */
static double binding(const Swarm *swarm)
{
    const double radius = swarm->shape.radius;
    if (!swarm->attraction) {
        const double reach = swarm->range / radius;
        return LINEAR_BINDING * swarm->strength * reach * reach;
    }
    const double flatness = swarm->shape.dimensions == 2 ? 0.75 * PI : 1.0;
    const double field = swarm->strength * (double)swarm->bodies.count / (radius * radius * radius);
    return COULOMB_BINDING * flatness * field;
}

static bool find_forces(Swarm *swarm, Error *error)
{
    if (swarm->layout) {
        return layout_accelerate(swarm->layout, &swarm->bodies) || error_no_memory(error);
    }
    if (!swarm->scene->repel.spin) {
        return push_apart(swarm, &swarm->bodies, error);
    }
    const Atom atom = {swarm->shape, swarm->spacing, binding(swarm)};
    if (!spins_match(&swarm->spins, &swarm->bodies, atom, &swarm->crowd, swarm->compute.pool)) {
        return error_no_memory(error);
    }
    Bodies charges = spins_charges(&swarm->spins, &swarm->bodies);
    if (!push_apart(swarm, &charges, error)) {
        return false;
    }
    spins_bind(&swarm->spins, &swarm->bodies, atom);
    return true;
}

static void kick(Swarm *swarm)
{
    const double dt = swarm->scene->time.dt;
    for (size_t i = 0; i < swarm->bodies.count; i++) {
        vector_add_at(swarm->bodies.acceleration, i,
                      random_offset(&swarm->random, swarm->shape.dimensions, swarm->spacing),
                      swarm->heat / dt);
    }
    swarm->heat = max_double(swarm->heat - swarm->cooling, 0.0);
}

/* Even the linear law has one, so that no setting can make a speed grow without end. */
static double top_speed(const Swarm *swarm)
{
    const TimeSettings *time = &swarm->scene->time;
    const double stride = swarm->layout       ? layout_temperature(swarm->layout)
                          : swarm->attraction ? COULOMB_TOP_SPEED * swarm->spacing
                                              : swarm->shape.radius;
    return time->speed_limit > 0.0 ? min_double(time->speed_limit, stride / time->dt)
                                   : stride / time->dt;
}

bool swarm_step(Swarm *swarm, Error *error)
{
    const RepelSettings *repel = &swarm->scene->repel;
    if (!find_forces(swarm, error)) {
        return false;
    }
    if (swarm->heat > 0.0) {
        kick(swarm);
    }
    SwarmMotion motion = {.bodies = &swarm->bodies,
                          .shape = repel->shape,
                          .radius = repel->radius,
                          .pull = swarm->layout ? 0.0 : repel->pull,
                          .drag = repel->drag,
                          .dt = swarm->scene->time.dt,
                          .top_speed = top_speed(swarm)};
    parallel_for(swarm->compute.pool, swarm->bodies.count, 4 * PARTICLES_PER_CHUNK,
                 SIMD_SELECT(motion_kernels, swarm->compute.simd)->move, &motion);
    return true;
}

bool swarm_add(Swarm *swarm, Vector about, size_t count, Error *error)
{
    Bodies *bodies = &swarm->bodies;
    count = swarm->layout ? 0 : min_size(count, MAX_BODIES - bodies->count);
    const double reach = min_double(0.5 * ADDED_SPACING * swarm->spacing * sqrt((double)count),
                                    0.1 * swarm->shape.radius);
    for (size_t i = 0; i < count; i++) {
        Vector at =
            vector_add(about, random_offset(&swarm->random, swarm->shape.dimensions, reach));
        at = swarm->shape.kind == REPEL_SPHERE ? shape_nearest(swarm->shape, at) : at;
        if (!bodies_append(bodies, (Body){.position = at, .mass = 1.0})) {
            return error_no_memory(error);
        }
    }
    follow_count(swarm);
    return !swarm->scene->repel.spin || spins_cover(&swarm->spins, bodies) ||
           error_no_memory(error);
}

void swarm_shake(Swarm *swarm)
{
    warm(swarm, SHAKE_HEAT, SHAKE_STEPS);
    spins_part(&swarm->spins);
    if (swarm->layout) {
        layout_reheat(swarm->layout);
    }
}
