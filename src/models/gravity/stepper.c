#include "models/gravity/stepper.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "models/gravity/auto.h"
#include "models/gravity/units.h"
#include "models/gravity/wall.h"

/* A place or a speed past this counts as infinite: its cube would be. */
#define RUNAWAY 1e100

/* With no deadline too, the integrator reports this often, so that a warning is not held back. */
#define REPORT_SECONDS 0.25

#define REMEDIES "set gravity.softening, or give them a radius and set collisions.method=merge"

enum {
    PAIR_TEXT_BYTES = 200
};

static World *world_of(const Dynamics *dynamics)
{
    return ((const Stepper *)dynamics)->world;
}

static bool accelerate(Dynamics *dynamics, Error *error)
{
    World *world = world_of(dynamics);
    return world->forces_current || world_find_forces(world, error);
}

static bool drift(Dynamics *dynamics, double dt, Error *error)
{
    return world_drift(world_of(dynamics), dt, error);
}

static void constrain(Dynamics *dynamics)
{
    world_constrain(world_of(dynamics));
}

static const IntegratorType *choose_type(const Scene *scene, const Bodies *bodies)
{
    if (scene->time.integrator != INTEGRATOR_AUTO) {
        return gravity_integrator(scene->time.integrator);
    }
    const size_t massive = bodies_count_massive(bodies);
    if (gravity_leapfrog_key(scene) || scene->gravity.constant == 0.0 ||
        gravity_needs_tree(&scene->gravity, massive)) {
        return &halving_integrator;
    }
    return massive <= RADAU_MAX_BODIES ? &radau_integrator : &hermite_integrator;
}

void stepper_start(Stepper *stepper, World *world, double time)
{
    const Scene *scene = world->scene;
    *stepper = (Stepper){
        .dynamics = {.bodies = &world->bodies,
                     .gravity = &scene->gravity,
                     .compute = world->compute,
                     .dt = scene->time.dt,
                     .tick = scene->time.dt * (double)scene->time.substeps,
                     .collides = collision_settings(scene)->method != COLLISIONS_NONE,
                     .accelerate = accelerate,
                     .drift = drift,
                     .constrain = constrain},
        .world = world,
        .type = choose_type(scene, &world->bodies),
        .end = time,
    };
    world->exact = stepper->type->gravity_only;
}

static bool start_integrator(Stepper *stepper)
{
    stepper->integrator = calloc(1, stepper->type->bytes);
    return stepper->integrator && (stepper->integrator->dynamics = &stepper->dynamics) &&
           stepper->type->start(stepper->integrator);
}

static void drop_integrator(Stepper *stepper)
{
    if (stepper->integrator) {
        stepper->type->release(stepper->integrator);
        free(stepper->integrator);
        stepper->integrator = NULL;
    }
}

void stepper_release(Stepper *stepper)
{
    drop_integrator(stepper);
    free(stepper->span.contacts.items);
}

void stepper_restart(Stepper *stepper)
{
    drop_integrator(stepper);
    stepper->world->forces_current = false;
    stepper->span.left = stepper->owed;
}

void stepper_begin(Stepper *stepper, size_t steps)
{
    stepper->span.left = stepper->owed = (double)steps * stepper->dynamics.dt;
    stepper->end += stepper->owed;
}

static void name_pair(const Stepper *stepper, char text[PAIR_TEXT_BYTES])
{
    const World *world = stepper->world;
    const uint32_t ids[] = {world->bodies.id[stepper->span.pair.first],
                            world->bodies.id[stepper->span.pair.second]};
    char names[2][PAIR_TEXT_BYTES / 2 - 4];
    for (int i = 0; i < 2; i++) {
        const DataFrame *table = world->scene->data->bodies.frame;
        const char *name = table && ids[i] < table->count ? data_frame_name(table, ids[i]) : "";
        if (name[0]) {
            snprintf(names[i], sizeof names[i], "'%.60s'", name);
        } else {
            snprintf(names[i], sizeof names[i], "body %u", ids[i]);
        }
    }
    snprintf(text, PAIR_TEXT_BYTES, "%s and %s", names[0], names[1]);
}

static bool report_trouble(Stepper *stepper, Error *error)
{
    const Span *span = &stepper->span;
    const QuantityText time = gravity_time_text(stepper->world->scene, stepper->end - span->left);
    if (span->halt == HALT_NO_MEMORY) {
        return error_no_memory(error);
    }
    char pair[PAIR_TEXT_BYTES];
    name_pair(stepper, pair);
    if (span->halt == HALT_MEETING) {
        return error_runtime(error,
                             "%s meet at %s, and the pull between points that meet is "
                             "infinite: " REMEDIES,
                             pair, time.text);
    }
    if (span->halt == HALT_STALL) {
        return error_runtime(error, "%s are too close to follow at %s: " REMEDIES, pair, time.text);
    }
    warnings_add(stepper->world->scene->warnings,
                 "%s take over a million steps a tick at %s, so the run is slow: to speed it "
                 "up, " REMEDIES,
                 pair, time.text);
    stepper->warned = true;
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
                                 "the motion of body %u is no longer finite: try a smaller "
                                 "time.dt, or set gravity.softening or time.speed_limit",
                                 bodies->id[i]);
        }
    }
    return true;
}

static bool merge_contacts(Stepper *stepper, Error *error)
{
    World *world = stepper->world;
    Span *span = &stepper->span;
    if (!merge_bodies(&world->merger, &world->bodies, &span->contacts, error)) {
        return false;
    }
    span->contacts.count = 0;
    span->halt = HALT_NONE;
    stepper->owed = span->left;
    stepper_restart(stepper);
    return true;
}

bool stepper_continue(Stepper *stepper, double deadline, Error *error)
{
    World *world = stepper->world;
    Span *span = &stepper->span;
    span->deadline = min_double(deadline, clock_seconds() + REPORT_SECONDS);
    if (!stepper->integrator && !start_integrator(stepper)) {
        return error_no_memory(error);
    }
    if (!stepper->type->advance(stepper->integrator, span, error)) {
        return false;
    }
    if ((span->halt > HALT_CONTACT || (span->crawls && !stepper->warned)) &&
        !report_trouble(stepper, error)) {
        return false;
    }
    if (span->halt == HALT_CONTACT && !merge_contacts(stepper, error)) {
        return false;
    }
    if (!stepper->type->gravity_only || !stepper_is_busy(stepper)) {
        stepper->owed = span->left;
    }
    if (stepper_is_busy(stepper)) {
        return true;
    }
    if (stepper->type->gravity_only) {
        world->forces_current = false;
        if (wall_turn_back(world->scene, &world->bodies)) {
            stepper_restart(stepper);
        }
    }
    return check_finite(&world->bodies, error);
}

bool stepper_advance(Stepper *stepper, size_t steps, Error *error)
{
    while (steps > 0) {
        const size_t part = min_size(steps, stepper->world->scene->time.substeps);
        stepper_begin(stepper, part);
        while (stepper_is_busy(stepper)) {
            if (!stepper_continue(stepper, INFINITY, error)) {
                return false;
            }
        }
        steps -= part;
    }
    return true;
}
