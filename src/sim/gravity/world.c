#include "sim/gravity/world.h"

#include "sim/gravity/wall.h"

/* A place or a speed past this counts as infinite: its cube would be. */
#define RUNAWAY 1e100

bool world_start(World *world, const Scene *scene, Compute compute, Error *error)
{
    *world = (World){
        .scene = scene,
        .compute = compute,
        .attraction = attraction_create(&scene->gravity, scene->time.precision, compute, error),
        .collisions = collisions_of(scene),
    };
    return world->attraction != NULL;
}

void world_release(World *world)
{
    bodies_release(&world->bodies);
    attraction_destroy(world->attraction);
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

bool world_find_forces(World *world, Error *error)
{
    Bodies *bodies = &world->bodies;
    if (!attract(world, error)) {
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

/* A kick or a drift: values += rates * dt. */
static void integrate(double *const values[3], double *const rates[3], size_t count, double dt)
{
    for (size_t i = 0; i < count; i++) {
        vector_add_at(values, i, vector_at(rates, i), dt);
    }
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

static bool drift(World *world, Error *error)
{
    Bodies *bodies = &world->bodies;
    if (world->scene->collisions.method == COLLISIONS_EVENT) {
        return events_drift(&world->events, world->scene, bodies, &world->bounces, error);
    }
    integrate(bodies->position, bodies->velocity, bodies->count, world->scene->time.dt);
    return world->scene->collisions.method != COLLISIONS_MERGE ||
           (merge_find(&world->merger, bodies, world->scene->time.dt, world->scene->dimensions,
                       world->compute, error) &&
            merge_bodies(&world->merger, bodies, &world->merger.overlaps.pairs, error));
}

/* Begins and ends with the forces current. Euler's whole kick comes first; Verlet's is halved. */
static bool step(World *world, Error *error)
{
    const TimeSettings *time = &world->scene->time;
    const bool verlet = time->integrator == INTEGRATOR_VERLET;
    const double kick = verlet ? 0.5 * time->dt : time->dt;
    Bodies *bodies = &world->bodies;

    integrate(bodies->velocity, bodies->acceleration, bodies->count, kick);
    limit_speeds(bodies, time->speed_limit);
    if (!drift(world, error) || !world_find_forces(world, error)) {
        return false;
    }
    if (verlet) {
        integrate(bodies->velocity, bodies->acceleration, bodies->count, kick);
    }
    collisions_bounce(&world->collisions, &world->overlaps.pairs, bodies, &world->bounces);
    wall_turn_back(world->scene, bodies);
    limit_speeds(bodies, time->speed_limit);
    return true;
}

static bool check_finite(const Bodies *bodies, Error *error)
{
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector position = vector_at(bodies->position, i);
        const Vector velocity = vector_at(bodies->velocity, i);
        if (!(vector_dot(position, position) + vector_dot(velocity, velocity) <
              RUNAWAY * RUNAWAY)) {
            return error_runtime(error,
                                 "the motion of body %zu is no longer finite: try a smaller "
                                 "time.dt, or set gravity.softening or time.speed_limit",
                                 (size_t)bodies->id[i]);
        }
    }
    return true;
}

bool world_advance(World *world, size_t steps, Error *error)
{
    if (steps > 0 && !world->forces_current && !world_find_forces(world, error)) {
        return false;
    }
    for (size_t i = 0; i < steps; i++) {
        if (!step(world, error)) {
            return false;
        }
    }
    return check_finite(&world->bodies, error);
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
    if ((!world->forces_current && !find_overlaps(world, error)) ||
        !attraction_energy(world->attraction, bodies, energy, error)) {
        return false;
    }
    *energy += collisions_energy(&world->collisions, &world->overlaps.pairs, bodies) +
               wall_energy(world->scene, bodies) + world_kinetic_energy(world);
    return isfinite(*energy) || error_runtime(error, "the energy is no longer finite");
}
