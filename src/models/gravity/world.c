#include "models/gravity/world.h"

#include "models/gravity/wall.h"

bool world_start(World *world, const Scene *scene, Compute compute, Error *error)
{
    *world = (World){.scene = scene, .compute = compute};
    return world_follow_keys(world, error);
}

bool world_follow_keys(World *world, Error *error)
{
    const Scene *scene = world->scene;
    const Collisions collisions = collisions_of(scene);
    if (!collisions_check(&collisions, &world->bodies, error)) {
        return false;
    }
    GravitySettings all_pairs = scene->gravity;
    all_pairs.solver = SOLVER_DIRECT;
    Attraction *direct = attraction_create(&all_pairs, PRECISION_DOUBLE, world->compute, error);
    Attraction *attraction =
        direct ? attraction_create(&scene->gravity, scene->time.precision, world->compute, error)
               : NULL;
    if (!attraction) {
        attraction_destroy(direct);
        return false;
    }
    attraction_destroy(world->attraction);
    attraction_destroy(world->direct);
    attraction_name_device(attraction, scene->warnings);
    world->attraction = attraction;
    world->direct = direct;
    world->collisions = collisions;
    world->forces_current = false;
    return true;
}

void world_release(World *world)
{
    bodies_release(&world->bodies);
    bodies_release(&world->massive);
    attraction_destroy(world->attraction);
    attraction_destroy(world->direct);
    overlaps_release(&world->overlaps);
    events_release(&world->events);
    merge_release(&world->merger);
}

static bool needs_overlaps(const World *world)
{
    return world->collisions.repels || world->collisions.bounces;
}

static bool find_overlaps(World *world, Error *error)
{
    return !needs_overlaps(world) || overlaps_find(&world->overlaps, &world->bodies,
                                                   world->scene->dimensions, world->compute, error);
}

static bool attract(World *world, Error *error)
{
    return !needs_overlaps(world)
               ? attraction_accelerate(world->attraction, &world->bodies, error)
               : attraction_accelerate_and_overlap(world->attraction, &world->bodies,
                                                   world->scene->dimensions, &world->overlaps,
                                                   error);
}

/* The bodies that have mass: the world's own, if all do. NULL when memory is short. */
static Bodies *gather_massive(World *world, Error *error)
{
    Bodies *bodies = &world->bodies, *massive = &world->massive;
    const size_t count = bodies_count_massive(bodies);
    if (count == bodies->count) {
        return bodies;
    }
    if (!bodies_reserve(massive, count)) {
        error_no_memory(error);
        return NULL;
    }
    massive->count = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        if (bodies->mass[i] > 0.0) {
            bodies_put(massive, massive->count++, bodies_at(bodies, i));
        }
    }
    return massive;
}

/* Massless bodies change how the tree groups the others, so those are summed again without them. */
static bool attract_massive_alone(World *world, Error *error)
{
    Bodies *bodies = &world->bodies, *massive = gather_massive(world, error);
    if (!massive || massive == bodies) {
        return massive != NULL;
    }
    if (!attraction_accelerate(world->attraction, massive, error)) {
        return false;
    }
    for (size_t i = 0, k = 0; i < bodies->count; i++) {
        if (bodies->mass[i] > 0.0) {
            vector_set_at(bodies->acceleration, i, vector_at(massive->acceleration, k++));
        }
    }
    return true;
}

bool world_find_forces(World *world, Error *error)
{
    Bodies *bodies = &world->bodies;
    if (!attract(world, error) || (world->scene->time.integrator == INTEGRATOR_AUTO &&
                                   !attract_massive_alone(world, error))) {
        return false;
    }
    collisions_repel(&world->collisions, &world->overlaps.pairs, bodies);
    wall_pull(world->scene, bodies);
    for (size_t i = 0; i < bodies->count; i++) {
        if (bodies->fixed[i]) {
            vector_set_at(bodies->acceleration, i, (Vector){0});
        }
    }
    world->forces_current = true;
    return true;
}

double *const *world_measure_pull(World *world, Error *error)
{
    if (!bodies_reserve(&world->massive, world->bodies.count)) {
        error_no_memory(error);
        return NULL;
    }
    Bodies probe = world->bodies;
    for (size_t axis = 0; axis < 3; axis++) {
        probe.acceleration[axis] = world->massive.acceleration[axis];
    }
    if (!attraction_accelerate(world->attraction, &probe, error)) {
        return NULL;
    }
    wall_pull(world->scene, &probe);
    return world->massive.acceleration;
}

static void limit_speeds(Bodies *bodies, double limit)
{
    for (size_t i = 0; limit > 0.0 && i < bodies->count; i++) {
        const Vector velocity = vector_at(bodies->velocity, i);
        if (vector_dot(velocity, velocity) > limit * limit) {
            vector_set_at(bodies->velocity, i,
                          vector_scale(velocity, limit / vector_length(velocity)));
        }
    }
}

bool world_drift(World *world, double dt, Error *error)
{
    const Scene *scene = world->scene;
    Bodies *bodies = &world->bodies;
    limit_speeds(bodies, scene->time.speed_limit);
    world->forces_current = false;
    if (collision_settings(scene)->method == COLLISIONS_EVENT) {
        return events_drift(&world->events, scene, dt, bodies, &world->bounces, error);
    }
    for (size_t i = 0; i < bodies->count; i++) {
        vector_add_at(bodies->position, i, vector_at(bodies->velocity, i), dt);
    }
    return collision_settings(scene)->method != COLLISIONS_MERGE ||
           (merge_find(&world->merger, bodies, dt, scene->dimensions, world->compute, error) &&
            merge_bodies(&world->merger, bodies, &world->merger.overlaps.pairs, error));
}

void world_constrain(World *world)
{
    collisions_bounce(&world->collisions, &world->overlaps.pairs, &world->bodies, &world->bounces);
    wall_turn_back(world->scene, &world->bodies);
    limit_speeds(&world->bodies, world->scene->time.speed_limit);
}

double world_kinetic_energy(const World *world)
{
    const Bodies *bodies = &world->bodies;
    double energy = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector velocity = vector_at(bodies->velocity, i);
        energy += 0.5 * bodies->mass[i] * vector_dot(velocity, velocity);
    }
    return energy;
}

bool world_energy(World *world, double *energy, Error *error)
{
    const Bodies *bodies = &world->bodies;
    const Bodies *massive = gather_massive(world, error);
    if (!massive || (!world->forces_current && !find_overlaps(world, error)) ||
        !attraction_energy(world->exact ? world->direct : world->attraction, massive, energy,
                           error)) {
        return false;
    }
    *energy += collisions_energy(&world->collisions, &world->overlaps.pairs, bodies) +
               wall_energy(world->scene, bodies) + world_kinetic_energy(world);
    return isfinite(*energy) || error_runtime(error, "the energy is no longer finite");
}
