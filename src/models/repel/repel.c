/* The repel model: particles that spread themselves. */
#include <stdio.h>
#include <stdlib.h>

#include "models/repel/state.h"

static const char *const spin_columns[] = {"spin", "partner"};
static const char *const neighbour_columns[] = {"neighbours"};

static bool advance(Repel *repel, size_t steps, Error *error)
{
    for (size_t step = 0; step < steps; step++) {
        if (!particle_system_step(&repel->particles, error)) {
            return false;
        }
    }
    return true;
}

static void destroy(Model *model)
{
    Repel *repel = (Repel *)model;
    particle_system_release(&repel->particles);
    free(repel->neighbours.items);
    free(repel->labelled.items);
    free(repel);
}

static Model *create(const ModelConfig *config, Error *error)
{
    const Scene *scene = config->scene;
    Repel *repel = calloc(1, sizeof *repel);
    if (!repel) {
        error_no_memory(error);
        return NULL;
    }
    repel->coloring = repel_settings(scene)->coloring;
    if (!particle_system_start(&repel->particles, scene, config->seed, config->compute, error) ||
        !advance(repel, scene->time.warmup, error) ||
        !(repel_start_picture(repel) || error_no_memory(error))) {
        destroy(&repel->model);
        return NULL;
    }
    return &repel->model;
}

static bool tick(Model *model, Error *error)
{
    Repel *repel = (Repel *)model;
    const size_t steps = repel->particles.scene->time.substeps;
    repel->steps += steps;
    return repel_pour(repel, error) && advance(repel, steps, error);
}

static bool fill_records(const Repel *repel, BodyRecordList *records)
{
    const Bodies *bodies = &repel->particles.bodies;
    if (!LIST_RESIZE(records, bodies->count)) {
        return false;
    }
    for (size_t i = 0; i < bodies->count; i++) {
        const TableBody *row = particle_system_row(&repel->particles, i);
        const Vector position = vector_at(bodies->position, i);
        const Vector velocity = vector_at(bodies->velocity, i);
        records->items[i] = (BodyRecord){
            .id = (uint32_t)i,
            .group = row ? row->group : 0,
            .kind = BODY_PARTICLE,
            .fixed = bodies->fixed[i],
            .has_color = row && row->has_color,
            .color = repel_linear(repel, row ? row->color : (Rgb){0}),
            .name = repel_name(repel, i),
            .position = {position.x, position.y, position.z},
            .velocity = {velocity.x, velocity.y, velocity.z},
            .mass = bodies->mass[i],
        };
    }
    return true;
}

/* The columns go by the scene and not by the keys pressed, so that they never change in a run. */
static bool fill_extras(Repel *repel, Snapshot *snapshot)
{
    ParticleSystem *particles = &repel->particles;
    const bool spin = repel_settings(particles->scene)->spin;
    if (!spin && repel_settings(particles->scene)->coloring != REPEL_COLOR_NEIGHBOURS) {
        return true;
    }
    snapshot->extra_columns = spin ? spin_columns : neighbour_columns;
    snapshot->extra_count = spin ? COUNT_OF(spin_columns) : COUNT_OF(neighbour_columns);
    if (!LIST_RESIZE(&snapshot->extras, snapshot->extra_count * particles->bodies.count) ||
        (!spin && !particles->layout && !metrics_neighbours(particles, &repel->neighbours))) {
        return false;
    }
    double *extra = snapshot->extras.items;
    for (size_t i = 0; i < particles->bodies.count; i++) {
        if (spin) {
            const uint32_t partner = particles->spins.bonds.items[i].partner;
            *extra++ = spin_of(i);
            *extra++ = partner == NO_PARTNER ? -1.0 : partner;
        } else if (particles->layout) {
            *extra++ = (double)graph_degree(layout_graph(particles->layout), i);
        } else {
            *extra++ = repel->neighbours.items[i] == ON_THE_RIM ? -1.0 : repel->neighbours.items[i];
        }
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

static bool fill(Model *model, SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    Repel *repel = (Repel *)model;
    ParticleSystem *particles = &repel->particles;
    snapshot->time = (double)repel->steps * particles->scene->time.dt;
    snapshot->body_count = particles->bodies.count;
    if (particles->layout) {
        snprintf(snapshot->status, sizeof snapshot->status, "%zu edges",
                 particles->scene->data->graph.edges.count);
    }
    if (((parts & SNAPSHOT_PICTURE) && !repel_fill_picture(repel, snapshot)) ||
        ((parts & SNAPSHOT_RECORDS) &&
         !(fill_records(repel, &snapshot->records) && fill_extras(repel, snapshot)))) {
        return error_no_memory(error);
    }
    return !((parts & SNAPSHOT_MEASURES) || is_thomson(particles)) ||
           measure(particles, snapshot, error);
}

const ModelType repel_model = {
    .bindings = repel_bindings,
    .create = create,
    .tick = tick,
    .fill = fill,
    .destroy = destroy,
};
