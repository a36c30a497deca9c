#include <stdio.h>
#include <stdlib.h>

#include "sim/gravity/populate.h"
#include "sim/gravity/state.h"

/* Trails are recorded up to this often in a tick, so that a fast orbit is not a polygon. A few
 * steps that follow an orbit at all cannot bend it much. */
enum {
    RECORDS_PER_TICK = 8,
    MIN_STEPS_PER_RECORD = 4,
};

/* A made-up disc has this much stage round it. */
#define DISC_MARGIN 1.15

/* A wall is the edge of the stage, unless it is this many times wider than what it holds. */
#define DISTANT_WALL 4.0

/* Galaxies throw stars out for good. The view widens this much for their tails, and no more. */
#define GALAXY_WIDENING 1.9

static Stage box_stage(const Scene *scene)
{
    const Vector corner = {scene->wall.distance * scene->wall.aspect, scene->wall.distance,
                           scene->dimensions == 3 ? scene->wall.distance : 0.0};
    Stage stage = stage_about_origin(vector_length(corner),
                                     scene->dimensions == 3 ? STAGE_BALL : STAGE_SHEET);
    stage.framing.extent =
        (vec2s){{(float)(corner.x * stage.scale), (float)(corner.y * stage.scale)}};
    return stage;
}

static Stage made_up_stage(const Scene *scene)
{
    Stage stage;
    if (scene->system.layout == LAYOUT_GALAXIES) {
        stage = stage_about_origin(
            0.5 * scene->system.galaxies.distance + scene->system.galaxies.radius, STAGE_DISC);
        stage.widest = GALAXY_WIDENING * STAGE_RADIUS;
    } else if (scene->system.layout == LAYOUT_GAS) {
        stage = box_stage(scene);
    } else {
        const bool deep =
            scene->dimensions == 3 && scene->system.thickness > 0.5 * scene->system.spread;
        stage =
            stage_about_origin(DISC_MARGIN * scene->system.spread, deep ? STAGE_BALL : STAGE_DISC);
    }
    stage.follows = true;
    return stage;
}

static Stage choose_stage(const Scene *scene, const Bodies *bodies)
{
    Stage stage =
        scene_has_table(scene) ? stage_fit(bodies, bulk_of(bodies)) : made_up_stage(scene);
    if (scene->wall.law == WALL_NONE) {
        return stage;
    }
    if (scene->wall.distance * stage.scale < DISTANT_WALL * STAGE_RADIUS) {
        return scene->wall.law == WALL_BOX
                   ? box_stage(scene)
                   : stage_about_origin(scene->wall.distance, stage.framing.shape);
    }
    stage.drift = (Vector){0}; /* It will not last. */
    return stage;
}

static void record_trails(Gravity *gravity)
{
    const Bodies *bodies = &gravity->world.bodies;
    for (size_t i = 0; i < bodies->count && bodies->id[i] < gravity->trails.count; i++) {
        trails_record(&gravity->trails, bodies->id[i], gravity_place(gravity, i));
    }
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
        !collisions_check(&world->collisions, &world->bodies, error) ||
        !world_advance(world, scene->time.warmup, error)) {
        return false;
    }
    world->bounces = (BounceTally){0};
    gravity->stage = choose_stage(scene, &world->bodies);
    if (!cast_assign(&gravity->cast, scene, &world->bodies, gravity->stage.scale) ||
        !trails_cover(&gravity->trails, world->bodies.next_id)) {
        return error_no_memory(error);
    }
    record_trails(gravity);
    return true;
}

static void destroy(Model *model)
{
    Gravity *gravity = (Gravity *)model;
    world_release(&gravity->world);
    free(gravity->cast.roles.items);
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

static bool tick(Model *model, Error *error)
{
    Gravity *gravity = (Gravity *)model;
    size_t left = gravity->scene->time.substeps;
    const size_t between_records =
        max_size(divide_up(left, RECORDS_PER_TICK), MIN_STEPS_PER_RECORD);
    while (left > 0) {
        const size_t steps = min_size(left, between_records);
        if (!world_advance(&gravity->world, steps, error)) {
            return false;
        }
        gravity->steps += steps;
        left -= steps;
        record_trails(gravity);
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
        const TableTag tag = body_table_tag(&gravity->scene->bodies, bodies->id[i]);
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
    if (world->collisions.bounces || gravity->scene->collisions.method == COLLISIONS_EVENT) {
        const double ideal = 2.0 * world_kinetic_energy(world) * snapshot->time;
        snapshot->measures[0] = (Measure){"bounces", (double)world->bounces.count};
        snapshot->measures[1] =
            (Measure){"compressibility", 1.0 + (ideal > 0.0 ? world->bounces.virial / ideal : 0.0)};
        snapshot->measure_count = 2;
    }
    return world_energy(world, &snapshot->energy, error);
}

static bool fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    Gravity *gravity = (Gravity *)model;
    snapshot->time = gravity_time(gravity);
    snapshot->body_count = gravity->world.bodies.count;
    if (scene_has_table(gravity->scene)) {
        snprintf(snapshot->status, sizeof snapshot->status, "G = %.6g  t = %.5g",
                 gravity->scene->gravity.constant, snapshot->time);
    }
    if (((parts & SNAPSHOT_PICTURE) && !gravity_fill_picture(gravity, snapshot)) ||
        ((parts & SNAPSHOT_RECORDS) && !fill_records(gravity, &snapshot->records))) {
        return error_no_memory(error);
    }
    return !(parts & SNAPSHOT_MEASURES) || fill_measures(gravity, snapshot, error);
}

static const ControlHelp controls[] = {
    {"Click, a", "Add a planet, star or disc"},
    {"Right-drag", "Fling one"},
    {NULL, NULL},
};

const ModelType gravity_model = {
    .controls = controls,
    .create = create,
    .tick = tick,
    .apply = gravity_apply,
    .fill = fill,
    .destroy = destroy,
};
