#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "models/gravity/corotation.h"
#include "models/gravity/layouts/populate.h"
#include "models/gravity/state.h"
#include "models/gravity/system/rings.h"
#include "models/gravity/units.h"
#include "view/arrows.h"

/* Trails are recorded up to this often in a tick, so that a fast orbit is not a polygon. A few
 * steps that follow an orbit at all cannot bend it much. */
enum {
    RECORDS_PER_TICK = 8,
    MIN_STEPS_PER_RECORD = 4,
    RANKED_TRAILS = 16,
};

/* Live, a tick that is taking longer than this gives back control. */
#define PATIENCE_SECONDS 0.05

/* The first bodies have trails, or the heaviest few where they stand out from a crowd. */
static bool record_trails(Gravity *gravity, Error *error)
{
    const ParticleData data = gravity_particles(gravity);
    const bool crowded = gravity->world.bodies.next_id > MAX_TRAILS &&
                         (collision_settings(gravity->scene)->method == COLLISIONS_MERGE ||
                          scene_makes_up(gravity->scene, LAYOUT_CLUSTER));
    const size_t added = gravity->world.bodies.next_id - gravity->scene->data->bodies.rows.count;
    const size_t ranked = gravity->among_dust > 0 ? gravity->among_dust + added
                          : crowded               ? RANKED_TRAILS
                                                  : 0;
    corotation_turn(&gravity->view.stage, &data, gravity->corotating, gravity_time(gravity));
    return particle_view_trace(&gravity->view, &data, gravity_time(gravity),
                               ranked > 0 ? ranked : MAX_TRAILS, ranked > 0) ||
           error_no_memory(error);
}

static bool start(Model *model, const ModelConfig *config, Error *error)
{
    Gravity *gravity = (Gravity *)model;
    const Scene *scene = config->scene;
    World *world = &gravity->world;
    gravity->scene = scene;
    gravity->random.state = config->seed;
    if (!world_start(world, scene, config->compute, error) ||
        !populate(world, &gravity->random, error)) {
        return false;
    }
    system_scatter_rings(scene, config->seed, &world->bodies);
    if (!gravity_start_attributes(gravity, error) ||
        !collisions_check(&world->collisions, &world->bodies, error)) {
        return false;
    }
    gravity->live = config->live;
    stepper_start(&gravity->stepper, world, -(double)scene->time.warmup * scene->time.dt);
    if (!stepper_advance(&gravity->stepper, scene->time.warmup, error)) {
        return false;
    }
    world->bounces = (BounceTally){0};
    if (!gravity_start_view(gravity, config->seed, error) ||
        !model_resume(&gravity->model, scene, error)) {
        return false;
    }
    gravity->stepper.end += gravity_time(gravity);
    return gravity_start_trails(gravity, error) && record_trails(gravity, error);
}

static void release(Model *model)
{
    Gravity *gravity = (Gravity *)model;
    stepper_release(&gravity->stepper);
    world_release(&gravity->world);
    data_frame_destroy(gravity->attributes.frame);
    particle_view_release(&gravity->view);
}

/* A tick is a few spans, with the trails recorded after each. */
static bool run_spans(Gravity *gravity, Error *error)
{
    Stepper *stepper = &gravity->stepper;
    const size_t substeps = gravity->scene->time.substeps;
    const size_t span = max_size(divide_up(substeps, RECORDS_PER_TICK), MIN_STEPS_PER_RECORD);
    const double deadline = gravity->live ? clock_seconds() + PATIENCE_SECONDS : INFINITY;
    do {
        const size_t steps = min_size(substeps - gravity->model.steps % substeps, span);
        if (!stepper_is_busy(stepper)) {
            stepper_begin(stepper, steps);
        }
        if (!stepper_continue(stepper, deadline, error)) {
            return false;
        }
        if (!stepper_is_busy(stepper)) {
            gravity->model.steps += steps;
            if (!record_trails(gravity, error)) {
                return false;
            }
        }
        gravity->model.waiting = stepper_is_busy(stepper) || gravity->model.steps % substeps != 0;
    } while (gravity->model.waiting && !(gravity->live && clock_seconds() > deadline));
    return true;
}

static bool watch(Gravity *gravity, uint64_t ticks, Error *error)
{
    return watch_energy(&gravity->watch, &gravity->stepper, &gravity->model.baseline, ticks, error);
}

static bool tick(Model *model, Error *error)
{
    Gravity *gravity = (Gravity *)model;
    if ((!model->baseline.known && !watch(gravity, model->ticks, error)) ||
        !run_spans(gravity, error) ||
        (!model->waiting && !watch(gravity, model->ticks + 1, error))) {
        model->waiting = false;
        model->halted = gravity->retuned || gravity->stepper.span.halt != HALT_NONE ||
                        watch_is_off(&gravity->watch);
        return false;
    }
    if (model->waiting) {
        return true;
    }
    const ParticleData data = gravity_particles(gravity);
    stage_tick(&gravity->view.stage, &data, gravity_time(gravity), model_age(model));
    return true;
}

/* The compressibility is P V / N k T, from the virial of the bounces since time 0. */
static bool fill_measures(Gravity *gravity, Snapshot *snapshot, Error *error)
{
    World *world = &gravity->world;
    if (world->collisions.bounces ||
        collision_settings(gravity->scene)->method == COLLISIONS_EVENT) {
        const double ideal = 2.0 * world_kinetic_energy(world) * snapshot->time;
        snapshot->measures[0] = (Measure){"bounces", (double)world->bounces.count};
        snapshot->measures[1] =
            (Measure){"compressibility", 1.0 + (ideal > 0.0 ? world->bounces.virial / ideal : 0.0)};
        snapshot->measure_count = 2;
    }
    if (!world_energy(world, &snapshot->energy, error)) {
        return false;
    }
    watch_note(&gravity->watch, &gravity->stepper, &gravity->model.baseline, snapshot->energy);
    return true;
}

static void add_status(Snapshot *snapshot, const char *text)
{
    const size_t length = strlen(snapshot->status);
    snprintf(snapshot->status + length, STATUS_BYTES - length, "%s%s", length ? "  " : "", text);
}

/* A narrow terminal cuts the end off, so the constant comes last. */
static void fill_status(const Gravity *gravity, Snapshot *snapshot)
{
    const Scene *scene = gravity->scene;
    char text[STATUS_BYTES];
    if (scene_has_table(scene)) {
        add_status(snapshot, gravity_time_text(scene, snapshot->time).text);
    }
    if (scene->gravity.softened) {
        snprintf(text, sizeof text, "softening %g", scene->gravity.softening);
        add_status(snapshot, text);
    }
    if (watch_applies(&gravity->world)) {
        snprintf(text, sizeof text, "drift %.1g", gravity->watch.drift);
        add_status(snapshot, text);
    }
    if (scene_has_table(scene)) {
        add_status(snapshot, gravity_constant_text(scene).text);
    }
}

/* With no attraction, as in a gas, the forces are the bounces. */
static bool fill_motions(Gravity *gravity, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    const ParticleData data = gravity_particles(gravity);
    const bool pulls = (parts & SNAPSHOT_FORCES) && gravity->scene->gravity.constant != 0.0;
    double *const *pull = pulls ? world_measure_pull(&gravity->world, error) : NULL;
    return (pull || !pulls) &&
           (arrows_describe_particles(&data, &gravity->view.stage, pull, true, snapshot) ||
            error_no_memory(error));
}

static bool fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    Gravity *gravity = (Gravity *)model;
    const ParticleData data = gravity_particles(gravity);
    snapshot->time = gravity_time(gravity);
    snapshot->body_count = gravity->world.bodies.count;
    fill_status(gravity, snapshot);
    gravity_set_clock(gravity->scene, snapshot);
    if (((parts & SNAPSHOT_PICTURE) && !gravity_fill_picture(gravity, snapshot)) ||
        ((parts & SNAPSHOT_RECORDS) &&
         !particle_view_record(&gravity->view.colors, &data, 0, snapshot))) {
        return error_no_memory(error);
    }
    return (!(parts & SNAPSHOT_MOTIONS) || fill_motions(gravity, parts, snapshot, error)) &&
           (!(parts & SNAPSHOT_MEASURES) || fill_measures(gravity, snapshot, error));
}

static bool describe_particles(Model *model, UNUSED bool derived, ParticleData *data,
                               UNUSED Error *error)
{
    *data = gravity_particles((Gravity *)model);
    return true;
}

const ModelType gravity_model = {
    .bindings = gravity_bindings,
    .bytes = sizeof(Gravity),
    .start = start,
    .tick = tick,
    .fill = fill,
    .describe = describe_particles,
    .release = release,
    .retune = gravity_retune,
    .transfer = gravity_transfer,
};
