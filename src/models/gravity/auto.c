#include "models/gravity/auto.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "base/text.h"
#include "models/attributes.h"
#include "models/gravity/corotation.h"
#include "models/gravity/rescale.h"
#include "models/gravity/softening.h"
#include "models/gravity/system/system.h"
#include "models/gravity/times.h"
#include "models/gravity/units.h"

/* A typical lap takes twelve seconds to watch. */
#define TICKS_PER_LAP 720.0

/* For bodies that have no time scale of their own. */
#define IDLE_TICK 0.01

/* Verlet's phase drifts by a third of the step's square a radian. The finer step keeps a planet
 * within 1e-4 radians over fifty laps. The coarser, taken when a tick would cost too much, still
 * keeps an orbit's shape. */
#define FINE_STEPS_PER_RADIAN 1000.0
#define COARSE_STEPS_PER_RADIAN 30.0

/* The cost of a tick in pairs, a few milliseconds' worth, and that of a step beside its pairs. */
#define PAIRS_PER_TICK 4e6
#define PAIRS_PER_STEP 200.0

/* How much the show may slow down to resolve an encounter. Among a few bodies each one matters.
 * In a crowd some pair is always close, and waiting for it would freeze the picture. */
#define FEW_BODIES 64
#define SLOWEST_FEW 100.0
#define SLOWEST_CROWD 2.0

/* An asteroid's mass in kilograms. Nobody who means G to be 1 chooses such a unit. */
#define MASS_OF_REAL_BODY 1e15

static bool has_real_masses(const BodyTable *table)
{
    for (size_t i = 0; i < table->rows.count; i++) {
        if (table->rows.items[i].mass >= MASS_OF_REAL_BODY) {
            return true;
        }
    }
    return false;
}

static bool all_at_rest(const BodyTable *table)
{
    for (size_t i = 0; i < table->rows.count; i++) {
        const double *velocity = table->rows.items[i].velocity;
        if (velocity[0] != 0.0 || velocity[1] != 0.0 || velocity[2] != 0.0) {
            return false;
        }
    }
    return true;
}

/* The numbers stay as the table has them, and G is converted to their units. The unit of time is
 * that of length over that of speed. */
static bool resolve_constant(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    const Unit *mass = &scene->data->bodies.units[QUANTITY_MASS];
    const Unit *length = &scene->data->bodies.units[QUANTITY_LENGTH];
    const Unit *speed = &scene->data->bodies.units[QUANTITY_SPEED];
    const bool states_none = !mass->name[0] && !length->name[0] && !speed->name[0];
    if (states_none || !mass->has_column) {
        scene->gravity.constant = 1.0;
        if (mass->is_gm || !has_real_masses(&scene->data->bodies)) {
            return true;
        }
        if (!scene->bodies_path[0]) {
            error_input(error, "the masses look like kilograms, and G would be 1: set "
                               "system.units = kg, m, s or the like, or gravity.G");
            return builder_blame(builder, (Origin){0}, error);
        }
        error_input(error,
                    "the masses look like kilograms, and G would be 1: name the units, as in "
                    "'mass [kg],x [m],vx [m/s]', or set gravity.G");
        return error_locate(error, scene->data->bodies_name, 0);
    }
    const bool in_seconds =
        !speed->name[0] && (length->size == 1.0 || all_at_rest(&scene->data->bodies));
    const double speed_size = in_seconds ? length->size : speed->size;
    if (mass->size > 0.0 && length->size > 0.0 && speed_size > 0.0) {
        scene->gravity.constant =
            SI_GRAVITY * mass->size / (length->size * speed_size * speed_size);
        return true;
    }
    const Unit *lacking = mass->size == 0.0 ? mass : length->size == 0.0 ? length : speed;
    error_input(error,
                "G does not follow from the header, whose unit of %s is %s: name it, as in "
                "'mass [kg],x [km],vx [km/s]', or set gravity.G",
                lacking == mass     ? "mass"
                : lacking == length ? "length"
                                    : "speed",
                lacking->name[0] ? "not a known one (the manual lists them)" : "not stated");
    return error_locate(error, scene->data->bodies_name, 0);
}

/* The largest 1, 2 or 5 times a power of ten that is not above a positive `value`. Round steps
 * land on round times. */
static double round_down(double value)
{
    char text[REAL_TEXT_BYTES];
    snprintf(text, sizeof text, "%.9e", value);
    text[0] = text[0] >= '5' ? '5' : text[0] >= '2' ? '2' : '1';
    const char *exponent = strchr(text, 'e');
    memmove(text + 1, exponent, strlen(exponent) + 1);
    return strtod(text, NULL);
}

static double choose_step(double encounter, double tick, double most_substeps, size_t bodies)
{
    const double affordable = tick / most_substeps;
    const double slowest = bodies <= FEW_BODIES ? SLOWEST_FEW : SLOWEST_CROWD;
    const double coarsest = max_double(encounter / COARSE_STEPS_PER_RADIAN, affordable / slowest);
    const double wanted =
        max_double(encounter / FINE_STEPS_PER_RADIAN, min_double(affordable, coarsest));
    return round_down(clamp_double(min_double(wanted, tick), SMALLEST_STEP, LARGEST_STEP));
}

const char *gravity_leapfrog_key(const Scene *scene)
{
    const CollisionMethod method = collision_settings(scene)->method;
    const GravitySolver solver = scene->gravity.solver;
    const WallLaw wall = wall_settings(scene)->law;
    return scene->gravity.law != GRAVITY_NEWTON                      ? "gravity.law"
           : solver == SOLVER_TREE || solver == SOLVER_GPU           ? "gravity.solver"
           : method != COLLISIONS_NONE && method != COLLISIONS_MERGE ? "collisions.method"
           : wall == WALL_INVERSE || wall == WALL_QUADRATIC          ? "wall.law"
           : scene->time.speed_limit > 0.0                           ? "time.speed_limit"
                                                                     : NULL;
}

const IntegratorType *gravity_integrator(IntegratorKind kind)
{
#define INTEGRATOR_TYPE(kind, name) [kind] = &name##_integrator,
    static const IntegratorType *const types[] = {FOR_EACH_INTEGRATOR(INTEGRATOR_TYPE)};
    return types[kind];
}

bool gravity_check_integrator(const Scene *scene, Error *error)
{
    const IntegratorKind kind = scene->time.integrator;
    const char *key = gravity_leapfrog_key(scene);
    return !key || kind == INTEGRATOR_AUTO || !gravity_integrator(kind)->gravity_only ||
           error_input(
               error,
               "this integrator sums Newton's law over all pairs, with no bounces, round wall or "
               "speed limit: change %s, or set time.integrator=auto",
               key);
}

/* A scene that gives a step and names no integrator means that step to be taken. */
static bool resolve_integrator(SceneBuilder *builder, Error *error)
{
    TimeSettings *time = &builder->scene->time;
    const Origin origin = builder_key(builder, "time.integrator")->origin;
    if (!origin.argument && origin.line == 0 && !builder_key(builder, "time.dt")->automatic) {
        time->integrator = INTEGRATOR_VERLET;
    }
    return gravity_check_integrator(builder->scene, error) ||
           builder_blame_key(builder, "time.integrator", error);
}

static void resolve_softening(Scene *scene)
{
    size_t massive;
    const double softening = gravity_softening(scene, &massive);
    if (softening > 0.0) {
        scene->gravity.softening = round_down(softening);
        scene->gravity.softened = true;
        warnings_add(scene->warnings,
                     "gravity is softened within %g, so that %zu bodies can share a step: set "
                     "gravity.softening for another length, or time.integrator=hermite for none",
                     scene->gravity.softening, massive);
    }
}

/* Orbits need G, which may follow from the masses. */
bool gravity_auto_add_bodies(SceneBuilder *builder, Error *error)
{
    return system_add_bodies(builder, error) && gravity_take_units(builder, error) &&
           (!builder_key(builder, "gravity.G")->automatic || resolve_constant(builder, error)) &&
           system_place(builder, error) && corotation_check(builder, error);
}

bool gravity_auto_resolve(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    if (!attributes_check_coloring(builder, NULL, error)) {
        return false;
    }
    if (system_settings(scene)->lightest > system_settings(scene)->heaviest) {
        error_input(error, "system.lightest is %g, above system.heaviest, which is %g: set both",
                    system_settings(scene)->lightest, system_settings(scene)->heaviest);
        const bool heaviest_set = builder_key(builder, "system.heaviest")->origin.argument != NULL;
        return builder_blame_key(builder, heaviest_set ? "system.heaviest" : "system.lightest",
                                 error);
    }
    if (!gravity_rescale(builder, error)) {
        return false;
    }
    GravityTimes times;
    if (!resolve_integrator(builder, error) || !gravity_times(scene, &times, error)) {
        return false;
    }
    const size_t bodies = max_size(scene->count, scene->data->bodies.rows.count);
    const double step_cost = (double)bodies * (double)bodies + PAIRS_PER_STEP;
    const double most_substeps = round_down(max_double(PAIRS_PER_TICK / step_cost, 1.0));
    const double tick = isfinite(times.lap) ? times.lap / TICKS_PER_LAP : IDLE_TICK;
    if (builder_key(builder, "time.dt")->automatic) {
        scene->time.dt = choose_step(times.encounter, tick, most_substeps, bodies);
    }
    if (builder_key(builder, "time.substeps")->automatic) {
        scene->time.substeps =
            (size_t)round_down(clamp_double(tick / scene->time.dt, 1.0, most_substeps));
    }
    if (builder_key(builder, "gravity.softening")->automatic) {
        resolve_softening(scene);
    }
    return true;
}
