#include "models/gravity/watch.h"

#include "base/scalar.h"
#include "models/gravity/layouts/populate.h"
#include "models/gravity/units.h"

#define WRONG_DRIFT 0.01

/* Of the kinetic energy: an internal energy below this is lost in the sum's rounding. */
#define ROUNDING_SHARE 1e-9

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
           !(world->collisions.repels && pushes);
}

bool watch_is_off(const Watch *watch)
{
    return fabs(watch->error) >= WRONG_DRIFT;
}

bool watch_applies(const World *world)
{
    return scene_has_table(world->scene) ||
           (keeps_energy(world) && world->bodies.count == world->bodies.next_id);
}

/* The kinetic energy of the centre of mass, where nothing can change it. */
static double bulk_energy(const World *world)
{
    const Bodies *bodies = &world->bodies;
    const double mass = bodies_total_mass(bodies);
    Vector velocity = {0};
    bool isolated = mass > 0.0 && wall_settings(world->scene)->law == WALL_NONE;
    for (size_t i = 0; isolated && i < bodies->count; i++) {
        isolated = !bodies->fixed[i] || bodies->mass[i] == 0.0;
        velocity = vector_add(velocity,
                              vector_scale(vector_at(bodies->velocity, i), bodies->mass[i] / mass));
    }
    return isolated ? 0.5 * mass * vector_dot(velocity, velocity) : 0.0;
}

/* A merge takes energy away, so the error goes on from where it was before that. */
static void measure(Watch *watch, const World *world, Baseline *baseline, double energy)
{
    const double kinetic = world_kinetic_energy(world), bulk = bulk_energy(world);
    const size_t massive = bodies_count_massive(&world->bodies);
    if (!baseline->known || massive != watch->massive) {
        watch->earlier_error = baseline->known ? watch->error : 0.0;
        watch->internal.known = false;
        watch->massive = massive;
    }
    watch->drift = drift_of(baseline, energy, kinetic);
    watch->error = watch->earlier_error + drift_of(&watch->internal, energy - bulk,
                                                   kinetic - bulk + ROUNDING_SHARE * kinetic);
}

static void warn_if_off(Watch *watch, const Stepper *stepper)
{
    const World *world = stepper->world;
    if (watch_is_off(watch) && !watch->warned && !stepper->type->adaptive && keeps_energy(world)) {
        watch->warned = true;
        warnings_add(world->scene->warnings,
                     "the energy is %.1f%% off at %s, so time.dt is too long for these "
                     "bodies: set time.integrator=auto, or a shorter time.dt",
                     100.0 * fabs(watch->error),
                     gravity_time_text(world->scene, stepper->end).text);
    }
}

/* A first baseline is the one that the next tick would take. Nothing else may outlast a fill. */
void watch_note(Watch *watch, const Stepper *stepper, Baseline *baseline, double energy)
{
    Watch copy = *watch;
    Watch *noted = baseline->known ? &copy : watch;
    measure(noted, stepper->world, baseline, energy);
    warn_if_off(noted, stepper);
    watch->warned = noted->warned;
}

bool watch_energy(Watch *watch, const Stepper *stepper, Baseline *baseline, uint64_t ticks,
                  Error *error)
{
    World *world = stepper->world;
    const bool due = world->bodies.count <= FEW_BODIES ||
                     ticks % divide_up(STEPS_PER_MEASURE, world->scene->time.substeps) == 0;
    if (!(watch_applies(world) || keeps_energy(world)) || (baseline->known && !due)) {
        return true;
    }
    double energy;
    if (!world_energy(world, &energy, error)) {
        return false;
    }
    measure(watch, world, baseline, energy);
    warn_if_off(watch, stepper);
    if (!watch_is_off(watch) || !stepper->type->adaptive || !keeps_energy(world)) {
        return true;
    }
    return error_runtime(
        error,
        "the energy is %.1f%% off at %s, and the run cannot be kept right: "
        "set a larger gravity.softening, or time.integrator=verlet to go on regardless",
        100.0 * fabs(watch->error), gravity_time_text(world->scene, stepper->end).text);
}
