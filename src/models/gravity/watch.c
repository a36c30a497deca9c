#include "models/gravity/watch.h"

#include "base/scalar.h"
#include "models/gravity/layouts/populate.h"
#include "models/gravity/units.h"

#define WRONG_DRIFT 0.01

/* The energy costs about as much as a fixed step. It is measured once in this many, but at every
 * tick while the bodies are few. */
enum {
    STEPS_PER_MEASURE = 32,
    FEW_BODIES = 128,
};

static bool keeps_energy(const World *world)
{
    const Scene *scene = world->scene;
    const CollisionSettings *collisions = collision_settings(scene);
    const bool bounces = world->collisions.bounces || collisions->method == COLLISIONS_EVENT;
    const bool pushes = collisions->static_push != 1.0 || collisions->static_turn != 0.0;
    return scene->time.speed_limit == 0.0 && !(bounces && collisions->restitution < 1.0) &&
           !(world->collisions.repels && pushes) && world->bodies.count == world->bodies.next_id;
}

bool watch_is_off(const Watch *watch)
{
    return fabs(watch->drift) >= WRONG_DRIFT;
}

bool watch_applies(const World *world)
{
    return scene_has_table(world->scene) || keeps_energy(world);
}

double watch_note(Watch *watch, const Stepper *stepper, Baseline *baseline, double energy)
{
    const World *world = stepper->world;
    const double drift = drift_of(baseline, energy, world_kinetic_energy(world));
    if (fabs(drift) >= WRONG_DRIFT && !watch->warned && !stepper->type->adaptive &&
        keeps_energy(world)) {
        watch->warned = true;
        warnings_add(world->scene->warnings,
                     "the energy is %.3g%% off at %s, so time.dt is too long for these "
                     "bodies: set time.integrator=auto, or a shorter time.dt",
                     100.0 * fabs(drift), gravity_time_text(world->scene, stepper->end).text);
    }
    return drift;
}

bool watch_energy(Watch *watch, const Stepper *stepper, Baseline *baseline, uint64_t ticks,
                  Error *error)
{
    World *world = stepper->world;
    const bool due = world->bodies.count <= FEW_BODIES ||
                     ticks % divide_up(STEPS_PER_MEASURE, world->scene->time.substeps) == 0;
    if (!watch_applies(world) || (baseline->known && !due)) {
        return true;
    }
    double energy;
    if (!world_energy(world, &energy, error)) {
        return false;
    }
    watch->drift = watch_note(watch, stepper, baseline, energy);
    if (!watch_is_off(watch) || !stepper->type->adaptive || !keeps_energy(world)) {
        return true;
    }
    return error_runtime(
        error,
        "the energy is %.3g%% off at %s, and the run cannot be kept right: "
        "set a larger gravity.softening, or time.integrator=verlet to go on regardless",
        100.0 * fabs(watch->drift), gravity_time_text(world->scene, stepper->end).text);
}
