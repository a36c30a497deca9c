/* The fluid model: its table of functions, its records and its measures. */
#include <stdio.h>
#include <stdlib.h>

#include "models/fluid/layout.h"
#include "models/fluid/picture.h"

static void release(Model *model)
{
    Tank *tank = (Tank *)model;
    solver_release(&tank->solver);
    obstacles_release(&tank->obstacles);
    data_frame_destroy(tank->dot_columns);
}

static bool start(Model *model, const ModelConfig *config, Error *error)
{
    Tank *tank = (Tank *)model;
    if (!tank_start(tank, config)) {
        return error_no_memory(error);
    }
    const Scene *scene = config->scene;
    if (!fluid_start_picture(tank, config->compute.pool, error) ||
        !(scene->state_path[0]
              ? model_resume(&tank->model, scene, error) && layout_make_way(tank, error)
              : layout_fill(tank, error))) {
        return false;
    }
    const uint64_t steps = tank->model.steps;
    if (!tank_advance(tank, scene->time.warmup)) {
        return error_no_memory(error);
    }
    tank->model.steps = steps;
    return true;
}

static bool tick(Model *model, Error *error)
{
    Tank *tank = (Tank *)model;
    return tank_advance(tank, tank->scene->time.substeps) || error_no_memory(error);
}

static bool retune(Model *model, Scene *scene, const KeyChange *change, Error *error)
{
    Tank *tank = (Tank *)model;
    const FluidSettings *fluid = fluid_settings(scene);
    if (!fluid_review_step(scene, change->before, error)) {
        return false;
    }
    if (change_is(change, "fluid.gravity")) {
        tank->wanted_gravity = (vec2s){{0.0f, (float)-fluid->gravity}};
    }
    tank->waves = change_is(change, "fluid.waves") ? fluid->waves : tank->waves;
    tank->dots = change_is(change, "fluid.dots") ? fluid->dots : tank->dots;
    return tank_follow_keys(tank) || error_no_memory(error);
}

static bool fill_records(const Tank *tank, BodyRecordList *records)
{
    if (!LIST_RESIZE(records, tank->solver.particles.count)) {
        return false;
    }
    for (size_t slot = 0; slot < records->count; slot++) {
        records->items[tank_record_id(tank, slot)] = fluid_record(tank, slot);
    }
    return true;
}

/* Water lies close, and gets this many times fewer arrows. */
enum {
    CROWDING = 2
};

static bool fill_motions(const Tank *tank, Snapshot *snapshot)
{
    const size_t count = tank->solver.particles.count;
    bool added = true;
    for (size_t slot = 0; added && slot < count; slot++) {
        if (motion_is_shown((uint32_t)tank_record_id(tank, slot), CROWDING * count) &&
            snapshot_shows(snapshot, slot)) {
            const BodyRecord body = fluid_record(tank, slot);
            const vec3s position = vec3f((float)body.position[0] - tank->half_size.x,
                                         (float)body.position[1] - tank->half_size.y, 0.0f);
            added =
                snapshot_add_motion(snapshot, (BodyMotion){.id = body.id,
                                                           .position = position,
                                                           .mass = body.mass,
                                                           .velocity = vector_of(body.velocity)});
        }
    }
    return added;
}

/* The energy is that of motion and of height. Compression is the water's mean excess density. */
static void fill_measures(const Tank *tank, Snapshot *snapshot)
{
    const Solver *solver = &tank->solver;
    double kinetic = 0.0;
    double potential = 0.0;
    double excess = 0.0;
    double strays = 0.0;
    for (size_t slot = 0; slot < solver->particles.count; slot++) {
        const BodyRecord body = fluid_record(tank, slot);
        kinetic += 0.5 * body.mass *
                   (body.velocity[0] * body.velocity[0] + body.velocity[1] * body.velocity[1]);
        potential -=
            body.mass * (tank->gravity.x * body.position[0] + tank->gravity.y * body.position[1]);
        if (body.kind == BODY_FLUID) {
            excess += max_float(solver->density[slot] - 1.0f, 0.0f);
            strays += solver->particles.category[slot] == CATEGORY_STRAY;
        }
    }
    snapshot->energy = kinetic + potential;
    snapshot->measures[0] = (Measure){"kinetic", kinetic};
    snapshot->measures[1] =
        (Measure){"compression", excess / (double)max_size(solver->water_count, 1)};
    snapshot->measures[2] = (Measure){"strays", strays};
    snapshot->measure_count = 3;
}

static void fill_status(const Tank *tank, char status[STATUS_BYTES])
{
    const vec2s gravity = tank->wanted_gravity;
    if (tank->model.ticks < tank->full_until) {
        snprintf(status, STATUS_BYTES, "the tank is full: x and e make room");
    } else if (tank->pen.chosen) {
        snprintf(status, STATUS_BYTES, "drag draws, right-drag erases; W ends");
    } else if (gravity.x != 0.0f || gravity.y != (float)-fluid_settings(tank->scene)->gravity) {
        snprintf(status, STATUS_BYTES, "gravity (%g, %g): z puts it right", gravity.x, gravity.y);
    } else if (!tank->touched) {
        snprintf(status, STATUS_BYTES, "drag to throw or stir; click for a body");
    } else {
        snprintf(status, STATUS_BYTES, "%zu particles, %zu soft %s", tank->solver.water_count,
                 tank->solver.rings.count, tank->solver.rings.count == 1 ? "body" : "bodies");
    }
}

static bool fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    Tank *tank = (Tank *)model;
    snapshot->time = tank_time(tank);
    snapshot->body_count = tank->solver.particles.count;
    fill_status(tank, snapshot->status);
    if (parts & (SNAPSHOT_PICTURE | SNAPSHOT_MEASURES)) {
        solver_measure(&tank->solver);
    }
    if (parts & SNAPSHOT_MEASURES) {
        fill_measures(tank, snapshot);
    }
    if (((parts & SNAPSHOT_PICTURE) && !fluid_fill_picture(tank, snapshot)) ||
        ((parts & SNAPSHOT_MOTIONS) && !fill_motions(tank, snapshot)) ||
        ((parts & SNAPSHOT_RECORDS) && !fill_records(tank, &snapshot->records))) {
        return error_no_memory(error);
    }
    return true;
}

static bool describe_particles(Model *model, UNUSED bool derived, ParticleData *data, Error *error)
{
    Tank *tank = (Tank *)model;
    solver_measure(&tank->solver);
    return fluid_describe(tank, data, error);
}

const ModelType fluid_model = {
    .bindings = fluid_bindings,
    .bytes = sizeof(Tank),
    .start = start,
    .tick = tick,
    .fill = fill,
    .describe = describe_particles,
    .release = release,
    .retune = retune,
    .transfer = fluid_transfer,
    .print_resumed = fluid_print_resumed,
};
