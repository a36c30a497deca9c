#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "models/gravity/layouts/galaxies.h"
#include "models/gravity/layouts/populate.h"
#include "models/gravity/state.h"
#include "models/gravity/units.h"

/* Trails are recorded up to this often in a tick, so that a fast orbit is not a polygon. A few
 * steps that follow an orbit at all cannot bend it much. */
enum {
    RECORDS_PER_TICK = 8,
    MIN_STEPS_PER_RECORD = 4,
    RANKED_TRAILS = 16,
};

/* Live, a tick that is taking longer than this gives back control. */
#define PATIENCE_SECONDS 0.05

/* A made-up disc has this much stage round it. */
#define DISC_MARGIN 1.15

/* A wall is the edge of the stage, unless it is this many times wider than what it holds. */
#define DISTANT_WALL 4.0

/* Galaxies and clusters throw stars out for good. The view widens this much for them, and no more.
 */
#define CROWD_WIDENING 1.9

/* Galaxies more than this many radii apart would both be specks, so only the first is shown. */
#define LONE_GALAXY 24.0

static Stage box_stage(const Scene *scene)
{
    const Vector corner = {wall_settings(scene)->distance * wall_settings(scene)->aspect,
                           wall_settings(scene)->distance,
                           scene->dimensions == 3 ? wall_settings(scene)->distance : 0.0};
    Stage stage = stage_about_origin(vector_length(corner),
                                     scene->dimensions == 3 ? STAGE_BALL : STAGE_SHEET);
    stage.framing.extent =
        (vec2s){{(float)(corner.x * stage.scale), (float)(corner.y * stage.scale)}};
    return stage;
}

static Stage galaxies_stage(const Scene *scene, const Bodies *bodies)
{
    const double radius = system_settings(scene)->galaxies.radius;
    const double apart = galaxies_first_distance(&system_settings(scene)->galaxies);
    const double ratio = system_settings(scene)->galaxies.ratio;
    const double reach = max_double(apart * ratio / (1.0 + ratio) + radius,
                                    apart / (1.0 + ratio) + radius * sqrt(ratio));
    const bool both = apart <= LONE_GALAXY * radius || bodies->count == 0;
    Stage stage = stage_about_origin(both ? reach : 1.5 * radius, STAGE_DISC);
    stage.origin = both ? stage.origin : vector_at(bodies->position, 0);
    stage.drift = both ? stage.drift : vector_at(bodies->velocity, 0);
    stage.widest = CROWD_WIDENING * STAGE_RADIUS;
    return stage;
}

static Stage made_up_stage(const Scene *scene, const Bodies *bodies)
{
    Stage stage;
    if (system_settings(scene)->layout == LAYOUT_GALAXIES) {
        stage = galaxies_stage(scene, bodies);
    } else if (system_settings(scene)->layout == LAYOUT_CLUSTER) {
        stage = stage_about_origin(DISC_MARGIN * system_settings(scene)->cluster.radius,
                                   scene->dimensions == 3 ? STAGE_BALL : STAGE_DISC);
        stage.widest = CROWD_WIDENING * STAGE_RADIUS;
    } else if (system_settings(scene)->layout == LAYOUT_GAS) {
        stage = box_stage(scene);
    } else {
        const bool deep = scene->dimensions == 3 &&
                          system_settings(scene)->thickness > 0.5 * system_settings(scene)->spread;
        stage = stage_about_origin(DISC_MARGIN * system_settings(scene)->spread,
                                   deep ? STAGE_BALL : STAGE_DISC);
    }
    stage.follows = true;
    return stage;
}

static Stage choose_stage(const Scene *scene, const Bodies *bodies)
{
    Stage stage =
        scene_has_table(scene) ? stage_fit(bodies, bulk_of(bodies)) : made_up_stage(scene, bodies);
    if (wall_settings(scene)->law == WALL_NONE) {
        return stage;
    }
    if (wall_settings(scene)->distance * stage.scale < DISTANT_WALL * STAGE_RADIUS) {
        return wall_settings(scene)->law == WALL_BOX
                   ? box_stage(scene)
                   : stage_about_origin(wall_settings(scene)->distance, stage.framing.shape);
    }
    stage.drift = (Vector){0}; /* It will not last. */
    return stage;
}

/* The first bodies have trails, or the heaviest few where they stand out from a crowd. */
static bool assign_trails(Gravity *gravity)
{
    const Bodies *bodies = &gravity->world.bodies;
    const bool graded = collision_settings(gravity->scene)->method == COLLISIONS_MERGE ||
                        scene_makes_up(gravity->scene, LAYOUT_CLUSTER);
    const bool ranked = graded && bodies->next_id > MAX_TRAILS;
    uint32_t ids[MAX_TRAILS];
    const size_t count = ranked ? bodies_rank_by_mass(bodies, ids, RANKED_TRAILS)
                                : min_size(bodies->count, MAX_TRAILS);
    for (size_t i = 0; i < count; i++) {
        ids[i] = bodies->id[ranked ? ids[i] : i];
    }
    return trails_assign(&gravity->trails, ids, count);
}

static bool record_trails(Gravity *gravity, Error *error)
{
    if (!assign_trails(gravity)) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < gravity->trails.count; i++) {
        const size_t body = bodies_find(&gravity->world.bodies, gravity->trails.items[i].id);
        trails_record(&gravity->trails, i, gravity_place(gravity, body));
    }
    return true;
}

/* Only a table has moons, and only sizes that are made up can hide them. */
static bool find_moons(Gravity *gravity)
{
    const Bodies *bodies = &gravity->world.bodies;
    double *radii = scene_has_table(gravity->scene) ? NEW_ARRAY(double, bodies->count) : NULL;
    for (size_t i = 0; radii && i < bodies->count; i++) {
        const double drawn = cast_role(&gravity->cast, bodies, i, 1.0f).radius;
        radii[i] = cast_is_true_size(&gravity->cast, bodies->radius[i])
                       ? 0.0
                       : drawn / gravity->stage.scale;
    }
    const bool found =
        radii ? moons_find(&gravity->moons, bodies, radii, gravity->scene->gravity.constant)
              : !scene_has_table(gravity->scene);
    free(radii);
    return found;
}

static bool start(Gravity *gravity, const ModelConfig *config, Error *error)
{
    const Scene *scene = config->scene;
    World *world = &gravity->world;
    gravity->scene = scene;
    gravity->random.state = config->seed;
    if (!cast_start(&gravity->cast, scene, config->seed, error) ||
        !world_start(world, scene, config->compute, error) ||
        !populate(world, &gravity->random, error) ||
        !collisions_check(&world->collisions, &world->bodies, error)) {
        return false;
    }
    gravity->live = config->live;
    stepper_start(&gravity->stepper, world, -(double)scene->time.warmup * scene->time.dt);
    if (!stepper_advance(&gravity->stepper, scene->time.warmup, error)) {
        return false;
    }
    world->bounces = (BounceTally){0};
    gravity->stage = choose_stage(scene, &world->bodies);
    if (!cast_assign(&gravity->cast, scene, &world->bodies, gravity->stage.scale) ||
        !find_moons(gravity)) {
        return error_no_memory(error);
    }
    return record_trails(gravity, error);
}

static void destroy(Model *model)
{
    Gravity *gravity = (Gravity *)model;
    stepper_release(&gravity->stepper);
    world_release(&gravity->world);
    free(gravity->cast.roles.items);
    free(gravity->moons.items);
    free(gravity->trails.items);
    free(gravity);
}

static Model *create(const ModelConfig *config, Error *error)
{
    Gravity *gravity = calloc(1, sizeof *gravity);
    if (!gravity) {
        error_no_memory(error);
        return NULL;
    }
    if (!start(gravity, config, error)) {
        destroy(&gravity->model);
        return NULL;
    }
    return &gravity->model;
}

/* A tick is a few spans, with the trails recorded after each. */
static bool run_spans(Gravity *gravity, Error *error)
{
    Stepper *stepper = &gravity->stepper;
    const size_t substeps = gravity->scene->time.substeps;
    const size_t span = max_size(divide_up(substeps, RECORDS_PER_TICK), MIN_STEPS_PER_RECORD);
    const double deadline = gravity->live ? clock_seconds() + PATIENCE_SECONDS : INFINITY;
    do {
        const size_t steps = min_size(substeps - gravity->steps % substeps, span);
        if (!stepper_is_busy(stepper)) {
            stepper_begin(stepper, steps);
        }
        if (!stepper_continue(stepper, deadline, error)) {
            return false;
        }
        if (!stepper_is_busy(stepper)) {
            gravity->steps += steps;
            if (!record_trails(gravity, error)) {
                return false;
            }
        }
        gravity->model.waiting = stepper_is_busy(stepper) || gravity->steps % substeps != 0;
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
        model->halted = gravity->stepper.span.halt != HALT_NONE || watch_is_off(&gravity->watch);
        return false;
    }
    if (model->waiting) {
        return true;
    }
    stage_tick(&gravity->stage, &gravity->world.bodies, gravity_time(gravity), model->ticks);
    return true;
}

static bool fill_records(const Gravity *gravity, BodyRecordList *records)
{
    const Bodies *bodies = &gravity->world.bodies;
    if (!LIST_RESIZE(records, bodies->count)) {
        return false;
    }
    for (size_t i = 0; i < bodies->count; i++) {
        const TableTag tag = body_table_tag(&gravity->scene->data->bodies, bodies->id[i]);
        const Vector position = vector_at(bodies->position, i);
        const Vector velocity = vector_at(bodies->velocity, i);
        records->items[i] = (BodyRecord){
            .id = bodies->id[i],
            .group = tag.group,
            .kind = gravity->cast.roles.items[bodies->id[i]].kind,
            .fixed = bodies->fixed[i],
            .has_color = true,
            .color = gravity->cast.roles.items[bodies->id[i]].color,
            .name = tag.name,
            .position = {position.x, position.y, position.z},
            .velocity = {velocity.x, velocity.y, velocity.z},
            .mass = bodies->mass[i],
            .radius = bodies->radius[i],
        };
    }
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

static bool fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    Gravity *gravity = (Gravity *)model;
    snapshot->time = gravity_time(gravity);
    snapshot->body_count = gravity->world.bodies.count;
    fill_status(gravity, snapshot);
    if (((parts & SNAPSHOT_PICTURE) && !gravity_fill_picture(gravity, snapshot)) ||
        ((parts & SNAPSHOT_RECORDS) && !fill_records(gravity, &snapshot->records))) {
        return error_no_memory(error);
    }
    return !(parts & SNAPSHOT_MEASURES) || fill_measures(gravity, snapshot, error);
}

const ModelType gravity_model = {
    .bindings = gravity_bindings,
    .create = create,
    .tick = tick,
    .fill = fill,
    .destroy = destroy,
};
