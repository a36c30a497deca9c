#include "models/repel/populate.h"
#include "base/random_vector.h"

#include <string.h>

/* Generated particles start short of the wall, and so are seen to spread. Many could not cross
 * a wider gap in good time. */
#define GAP_SHARE 0.35
#define WIDEST_GAP 4.0 /* In spacings. */

/* Floats cannot tell apart two places that are closer than this share of the radius. */
#define SAME_PLACE 1e-6
#define PARTING_SPEED 0.01 /* In spacings a step. */

static Body body_of_row(const ParticleSystem *particles, const TableBody *row)
{
    const Vector at = vector_of(row->position);
    return (Body){
        .position =
            particles->shape.kind == REPEL_SPHERE ? shape_nearest(particles->shape, at) : at,
        .velocity = vector_of(row->velocity),
        .mass = 1.0,
        .fixed = row->fixed,
    };
}

/* Particles at one place have no line to push along, so each is given a nudge. */
static bool part_twins(ParticleSystem *particles, double spacing)
{
    Bodies *bodies = &particles->bodies;
    const size_t dimensions = particles->shape.dimensions;
    if (!neighbour_grid_sort(&particles->search, bodies, particles->shape,
                             SAME_PLACE * particles->shape.radius, particles->compute.pool)) {
        return false;
    }
    for (size_t rank = 0; rank < bodies->count; rank++) {
        const uint32_t particle = particles->search.grid.order.items[rank];
        Neighbour twin;
        if (neighbour_grid_near(&particles->search, rank, &twin, 1) > 0 &&
            !bodies->fixed[particle]) {
            vector_add_at(bodies->velocity, particle,
                          random_offset(&particles->random, dimensions, spacing), PARTING_SPEED);
        }
    }
    return true;
}

static bool take_table(ParticleSystem *particles)
{
    const Scene *scene = particles->scene;
    const TableBodyList *rows = &scene->data->bodies.rows;
    bool taken = bodies_reserve(&particles->bodies, rows->count);
    for (size_t i = 0; taken && i < rows->count; i++) {
        taken = bodies_append(&particles->bodies, body_of_row(particles, &rows->items[i]));
    }
    return taken && part_twins(particles, repel_spacing(repel_settings(scene), scene->dimensions,
                                                        rows->count));
}

/* Numbering them cell by cell keeps neighbours close in memory, on which speed depends when
 * there are many. */
static bool renumber_by_cell(ParticleSystem *particles)
{
    Bodies *bodies = &particles->bodies;
    if (!neighbour_grid_sort(&particles->search, bodies, particles->shape,
                             repel_settings(particles->scene)->range, particles->compute.pool)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        double *spare = bodies->acceleration[axis];
        for (size_t rank = 0; rank < bodies->count; rank++) {
            spare[rank] = bodies->position[axis][particles->search.grid.order.items[rank]];
        }
        bodies->acceleration[axis] = bodies->position[axis];
        bodies->position[axis] = spare;
    }
    return true;
}

static bool scatter(ParticleSystem *particles)
{
    const Scene *scene = particles->scene;
    const double spacing = repel_spacing(repel_settings(scene), scene->dimensions, scene->count);
    Shape start = particles->shape;
    if (start.kind != REPEL_SPHERE && !repel_settings(scene)->spin) {
        start.radius -= min_double(GAP_SHARE * start.radius, WIDEST_GAP * spacing);
    }
    bool made = bodies_reserve(&particles->bodies, scene->count);
    for (size_t i = 0; made && i < scene->count; i++) {
        const Body body = {.position = shape_random_point(start, &particles->random), .mass = 1.0};
        made = bodies_append(&particles->bodies, body);
    }
    return made && renumber_by_cell(particles) && part_twins(particles, spacing);
}

/* A table's rows place the nodes that they name. Names that are not UTF-8 can look alike once they
 * are made safe, and then the id tells them apart. */
static bool take_graph(ParticleSystem *particles)
{
    const Scene *scene = particles->scene;
    const EdgeList *graph = &scene->data->graph;
    Bodies *bodies = &particles->bodies;
    bool taken = bodies_reserve(bodies, graph->names.strings.count) &&
                 LIST_RESIZE(&particles->rows,
                             scene->data->bodies.rows.count ? graph->names.strings.count : 0);
    for (size_t i = 0; taken && i < graph->names.strings.count; i++) {
        taken = bodies_append(bodies, (Body){.mass = 1.0});
    }
    particles->layout =
        taken ? layout_create(scene, &particles->random, bodies, particles->compute) : NULL;
    if (!particles->layout) {
        return false;
    }
    for (size_t i = 0; i < scene->data->bodies.rows.count; i++) {
        const TableBody *row = &scene->data->bodies.rows.items[i];
        const bool is_numbered = row->id < graph->names.strings.count &&
                                 strcmp(edge_list_name(graph, row->id), row->name) == 0;
        const uint32_t node = is_numbered ? row->id : edge_list_find(graph, row->name);
        const Body body = body_of_row(particles, row);
        particles->rows.items[node] = (uint32_t)i + 1;
        vector_set_at(bodies->position, node, body.position);
        vector_set_at(bodies->velocity, node, body.fixed ? (Vector){0} : body.velocity);
        bodies->fixed[node] = body.fixed;
    }
    return part_twins(particles, repel_settings(scene)->range);
}

bool particle_system_populate(ParticleSystem *particles)
{
    return particles->scene->edges_path[0]    ? take_graph(particles)
           : particles->scene->bodies_path[0] ? take_table(particles)
                                              : scatter(particles);
}

const TableBody *particle_system_row(const ParticleSystem *particles, size_t particle)
{
    const TableBodyList *rows = &particles->scene->data->bodies.rows;
    if (particle < particles->rows.count) {
        const uint32_t row = particles->rows.items[particle];
        return row > 0 ? &rows->items[row - 1] : NULL;
    }
    return particle < rows->count ? &rows->items[particle] : NULL;
}
