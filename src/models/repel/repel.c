/* The repel model: particles that spread themselves. */
#include <stdio.h>
#include <stdlib.h>

#include "models/repel/auto.h"
#include "models/repel/state.h"
#include "view/arrows.h"

static bool advance(Repel *repel, size_t steps, Error *error)
{
    for (size_t step = 0; step < steps; step++) {
        if (!particle_system_step(&repel->particles, error)) {
            return false;
        }
    }
    return true;
}

static void release(Model *model)
{
    Repel *repel = (Repel *)model;
    particle_system_release(&repel->particles);
    data_frame_destroy(repel->attributes.frame);
    free(repel->neighbours.items);
    free(repel->labelled.items);
}

static bool start(Model *model, const ModelConfig *config, Error *error)
{
    Repel *repel = (Repel *)model;
    const Scene *scene = config->scene;
    return particle_system_start(&repel->particles, scene, config->seed, config->compute, error) &&
           model_resume(model, scene, error) && advance(repel, scene->time.warmup, error) &&
           repel_start_columns(repel, error) &&
           (repel_start_picture(repel) || error_no_memory(error));
}

static bool tick(Model *model, Error *error)
{
    Repel *repel = (Repel *)model;
    const size_t steps = repel->particles.scene->time.substeps;
    model->steps += steps;
    return repel_pour(repel, error) && advance(repel, steps, error);
}

static bool retune(Model *model, Scene *scene, const KeyChange *change, Error *error)
{
    Repel *repel = (Repel *)model;
    ParticleSystem *particles = &repel->particles;
    if (change_is(change, "look.color_by")) {
        const ParticleData data = attributes_describe(&repel->attributes, &particles->bodies);
        return colors_state(&repel->colors, &data, scene->look.color_by, "body", error);
    }
    if (repel_check_time(&scene->time, error) ||
        (particles->attraction &&
         !attraction_replace(&particles->attraction, &coulomb_law, scene->time.precision, error))) {
        return false;
    }
    particle_system_follow_keys(particles);
    if (particles->layout) {
        layout_follow_keys(particles->layout, repel_settings(scene));
    }
    return true;
}

static bool is_thomson(const ParticleSystem *particles)
{
    return particles->attraction && particles->shape.kind == REPEL_SPHERE;
}

static bool measure(ParticleSystem *particles, Snapshot *snapshot, Error *error)
{
    double separation;
    if (!metrics_separation(particles, &separation)) {
        return error_no_memory(error);
    }
    if (!metrics_energy(particles, &snapshot->energy, error)) {
        return false;
    }
    if (is_thomson(particles)) {
        separation /= particles->shape.radius;
        snprintf(snapshot->status, sizeof snapshot->status, "energy %.6f  separation %.5f",
                 snapshot->energy, separation);
    }
    snapshot->measures[snapshot->measure_count++] = (Measure){"min_separation", separation};
    snapshot->measures[snapshot->measure_count++] =
        (Measure){"rms_speed", metrics_speed(particles)};
    return true;
}

static bool fill_motions(const Repel *repel, Snapshot *snapshot, Error *error)
{
    const ParticleData data = attributes_describe(&repel->attributes, &repel->particles.bodies);
    const Stage stage = repel_stage(repel);
    return arrows_describe_particles(&data, &stage, NULL, false, snapshot) ||
           error_no_memory(error);
}

static bool fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    Repel *repel = (Repel *)model;
    ParticleSystem *particles = &repel->particles;
    snapshot->time = model_time(model, particles->scene);
    snapshot->body_count = particles->bodies.count;
    if (particles->layout) {
        snprintf(snapshot->status, sizeof snapshot->status, "%zu edges",
                 particles->scene->data->graph.edges.count);
    }
    ParticleData data;
    if (((parts & SNAPSHOT_PICTURE) &&
         !(repel_describe(repel, false, &data, error) &&
           (repel_fill_picture(repel, &data, snapshot) || error_no_memory(error)))) ||
        ((parts & SNAPSHOT_MOTIONS) && !fill_motions(repel, snapshot, error)) ||
        ((parts & SNAPSHOT_RECORDS) && !repel_fill_records(repel, snapshot, error))) {
        return false;
    }
    return !((parts & SNAPSHOT_MEASURES) || is_thomson(particles)) ||
           measure(particles, snapshot, error);
}

static bool describe_particles(Model *model, bool derived, ParticleData *data, Error *error)
{
    return repel_describe((Repel *)model, derived, data, error);
}

const ModelType repel_model = {
    .bindings = repel_bindings,
    .bytes = sizeof(Repel),
    .start = start,
    .tick = tick,
    .fill = fill,
    .describe = describe_particles,
    .release = release,
    .retune = retune,
    .transfer = repel_transfer,
};
