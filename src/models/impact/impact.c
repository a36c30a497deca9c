#include <stdio.h>
#include <stdlib.h>

#include "models/impact/approach.h"
#include "models/impact/state.h"

/* In escape speeds. It is well above what a step of gravity gives. */
#define REST_SPEED 0.05

/* The time units in which a chunk loses most of its heat: flying free, and deep in the pile. */
#define BARE_COOLING 7.0
#define BURIED_COOLING 30.0

/* In time units. Heat comes in one step, and would switch on like a lamp. */
#define GLOW_LAG 0.05

static void cool(RigidWorld *world, const Focus *focus, double age)
{
    for (size_t i = 0; i < world->rigids.list.count; i++) {
        const Vector offset =
            vector_subtract(vector_at(world->rigids.bodies.position, i), focus->center);
        const double buried =
            1.0 - smooth_step(0.7f, 1.1f, (float)(vector_length(offset) / PLANET_RADIUS));
        Rigid *rigid = &world->rigids.list.items[i];
        const double kept =
            1.0 / (1.0 + age / (BARE_COOLING + (BURIED_COOLING - BARE_COOLING) * buried));
        rigid->heat = rigid->heat > 1e-30 ? rigid->heat * kept : 0.0;
        rigid->glow = rigid->heat + (rigid->glow - rigid->heat) * GLOW_LAG / (GLOW_LAG + age);
        rigid->glow = rigid->heat > 0.0 ? rigid->glow : 0.0;
    }
}

static bool advance(Impact *impact, size_t steps, Error *error)
{
    const double constant = impact->scene->gravity.constant;
    const double dt = impact->scene->time.dt;
    RigidWorld *world = &impact->world;
    const size_t made = world->contacts_made;
    const size_t ended = world->contacts_ended;
    for (size_t step = 0; step < steps; step++) {
        if (!rigid_world_step(world, dt, error)) {
            return false;
        }
    }
    impact->counts = (ContactCounts){world->contacts_made - made, world->contacts.counts.kept,
                                     world->contacts_ended - ended};

    const double seconds = (double)steps * dt;
    const double age = seconds / impact_time_unit(constant);
    impact->broken_for += world->rigids.list.items[0].whole ? 0.0 : age;
    focus_tick(&impact->focus, &world->rigids, constant, seconds);
    embers_tick(&impact->embers, &world->rigids, &impact->focus, constant, seconds);
    cool(world, &impact->focus, age);
    return true;
}

static Material material_of(const Scene *scene)
{
    const ImpactSettings *settings = impact_settings(scene);
    return (Material){settings->restitution, settings->friction,
                      REST_SPEED * approach_escape_speed(scene)};
}

static bool launch_globes(Impact *impact, Error *error)
{
    const Scene *scene = impact->scene;
    const ImpactSettings *settings = impact_settings(scene);
    const Approach approach = approach_plan(scene);
    if (!impact_add_globe(impact, PLANET_RADIUS, settings->planet_chunks, approach.planet) ||
        !impact_add_globe(impact, ASTEROID_RADIUS, settings->asteroid_chunks, approach.asteroid)) {
        return error_no_memory(error);
    }
    impact->focus = focus_start(&impact->world.rigids, scene->gravity.constant);
    return true;
}

static bool start(Model *model, const ModelConfig *config, Error *error)
{
    Impact *impact = (Impact *)model;
    const Scene *scene = config->scene;
    impact->scene = scene;
    impact->random.state = config->seed;
    impact->embers.random.state = random_bits(&impact->random);
    if (!rigid_world_start(&impact->world, &scene->gravity, scene->time.precision,
                           material_of(scene), config->compute, error) ||
        !(scene->state_path[0] ? model_resume(&impact->model, scene, error)
                               : launch_globes(impact, error))) {
        return false;
    }
    attraction_name_device(impact->world.found.attraction, scene->warnings);
    for (size_t left = scene->time.warmup; left > 0;) {
        const size_t steps = min_size(left, scene->time.substeps);
        if (!advance(impact, steps, error)) {
            return false;
        }
        left -= steps;
    }
    return true;
}

static void release(Model *model)
{
    Impact *impact = (Impact *)model;
    rigid_world_release(&impact->world);
    data_frame_destroy(impact->columns);
    for (size_t i = 0; i < impact->globe_count; i++) {
        fracture_destroy(impact->globes[i].fracture);
    }
}

static bool tick(Model *model, Error *error)
{
    Impact *impact = (Impact *)model;
    model->steps += impact->scene->time.substeps;
    return advance(impact, impact->scene->time.substeps, error);
}

static bool retune(Model *model, Scene *scene, const KeyChange *change, Error *error)
{
    RigidWorld *world = &((Impact *)model)->world;
    if (!impact_check_step(scene, error)) {
        return change_is(change, "gravity.G") && error_locate(error, "for that G", 0);
    }
    if (!attraction_replace(&world->found.attraction, &scene->gravity, scene->time.precision,
                            error)) {
        return false;
    }
    attraction_name_device(world->found.attraction, scene->warnings);
    world->material = material_of(scene);
    return true;
}

static bool fill_motions(const Impact *impact, Snapshot *snapshot)
{
    const Bodies *bodies = &impact->world.rigids.bodies;
    bool added = true;
    for (uint32_t i = 0; added && i < bodies->count; i++) {
        const Fracture *whole = impact->world.rigids.list.items[i].whole;
        const BodyMotion motion = {
            .id = i,
            .position = focus_to_stage(&impact->focus, vector_at(bodies->position, i)),
            .radius = whole ? (float)(STAGE_SCALE * whole->radius) : 0.0f,
            .mass = bodies->mass[i],
            .velocity = vector_at(bodies->velocity, i)};
        added = !(whole || motion_is_shown(i, bodies->count)) || !snapshot_shows(snapshot, i) ||
                snapshot_add_motion(snapshot, motion);
    }
    return added;
}

static bool fill_measures(Impact *impact, Snapshot *snapshot, Error *error)
{
    const Rigids *rigids = &impact->world.rigids;
    const Measure measures[] = {
        {"contacts_made", (double)impact->counts.made},
        {"contacts_kept", (double)impact->counts.kept},
        {"contacts_ended", (double)impact->counts.ended},
        {"bound_mass", impact->focus.bound_mass},
    };
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        snapshot->measures[snapshot->measure_count++] = measures[i];
    }
    double potential = 0.0;
    if (!attraction_energy(impact->world.found.attraction, &rigids->bodies, &potential, error)) {
        return false;
    }
    snapshot->energy = potential + rigids_kinetic_energy(rigids);
    return true;
}

static bool fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    Impact *impact = (Impact *)model;
    const Rigids *rigids = &impact->world.rigids;
    snapshot->time = model_time(model, impact->scene);
    snapshot->body_count = rigids->list.count;
    snprintf(snapshot->status, sizeof snapshot->status, "%zu contacts  %.0f%% bound%s",
             impact->counts.kept,
             100.0 * impact->focus.bound_mass / bodies_total_mass(&rigids->bodies),
             impact->globe_count == MAX_GLOBES ? "  no asteroids left" : "");
    if (((parts & SNAPSHOT_PICTURE) && !impact_fill_picture(impact, snapshot)) ||
        ((parts & SNAPSHOT_MOTIONS) && !fill_motions(impact, snapshot)) ||
        ((parts & SNAPSHOT_RECORDS) && !impact_fill_records(rigids, snapshot))) {
        return error_no_memory(error);
    }
    return !(parts & SNAPSHOT_MEASURES) || fill_measures(impact, snapshot, error);
}

const ModelType impact_model = {
    .bindings = impact_bindings,
    .bytes = sizeof(Impact),
    .start = start,
    .tick = tick,
    .fill = fill,
    .describe = impact_describe,
    .release = release,
    .retune = retune,
    .transfer = impact_transfer,
};
