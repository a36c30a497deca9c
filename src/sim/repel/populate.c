#include "sim/repel/populate.h"
#include "sim/random_vector.h"

#include <string.h>

/* A made-up crowd starts short of the wall, and so is seen to spread. A wide one could not cross
 * a wider gap in good time. */
#define GAP_SHARE 0.35
#define WIDEST_GAP 4.0 /* In spacings. */

/* Floats cannot tell apart two places that are closer than this share of the radius. */
#define SAME_PLACE 1e-6
#define PARTING_SPEED 0.01 /* In spacings a step. */

static Body body_of_row(const Swarm *swarm, const TableBody *row)
{
    const Vector at = {row->position[0], row->position[1], row->position[2]};
    return (Body){
        .position = swarm->shape.kind == REPEL_SPHERE ? shape_nearest(swarm->shape, at) : at,
        .velocity = {row->velocity[0], row->velocity[1], row->velocity[2]},
        .mass = 1.0,
        .fixed = row->fixed,
    };
}

/* Particles at one place have no line to push along, so each is given a nudge. */
static bool part_twins(Swarm *swarm, double spacing)
{
    Bodies *bodies = &swarm->bodies;
    const size_t dimensions = swarm->shape.dimensions;
    if (!crowd_sort(&swarm->crowd, bodies, swarm->shape, SAME_PLACE * swarm->shape.radius,
                    swarm->compute.pool)) {
        return false;
    }
    for (size_t rank = 0; rank < bodies->count; rank++) {
        const uint32_t particle = swarm->crowd.grid.order.items[rank];
        Neighbour twin;
        if (crowd_near(&swarm->crowd, rank, &twin, 1) > 0 && !bodies->fixed[particle]) {
            vector_add_at(bodies->velocity, particle,
                          random_offset(&swarm->random, dimensions, spacing), PARTING_SPEED);
        }
    }
    return true;
}

static bool take_table(Swarm *swarm)
{
    const Scene *scene = swarm->scene;
    const TableBodyList *rows = &scene->bodies.rows;
    bool taken = bodies_reserve(&swarm->bodies, rows->count);
    for (size_t i = 0; taken && i < rows->count; i++) {
        taken = bodies_append(&swarm->bodies, body_of_row(swarm, &rows->items[i]));
    }
    return taken && part_twins(swarm, repel_spacing(&scene->repel, scene->dimensions, rows->count));
}

/* Numbering them cell by cell keeps neighbours close in memory, which a large crowd's speed
 * depends on. */
static bool renumber_by_cell(Swarm *swarm)
{
    Bodies *bodies = &swarm->bodies;
    if (!crowd_sort(&swarm->crowd, bodies, swarm->shape, swarm->scene->repel.range,
                    swarm->compute.pool)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        double *spare = bodies->acceleration[axis];
        for (size_t rank = 0; rank < bodies->count; rank++) {
            spare[rank] = bodies->position[axis][swarm->crowd.grid.order.items[rank]];
        }
        bodies->acceleration[axis] = bodies->position[axis];
        bodies->position[axis] = spare;
    }
    return true;
}

static bool scatter(Swarm *swarm)
{
    const Scene *scene = swarm->scene;
    const double spacing = repel_spacing(&scene->repel, scene->dimensions, scene->count);
    Shape start = swarm->shape;
    if (start.kind != REPEL_SPHERE && !scene->repel.spin) {
        start.radius -= min_double(GAP_SHARE * start.radius, WIDEST_GAP * spacing);
    }
    bool made = bodies_reserve(&swarm->bodies, scene->count);
    for (size_t i = 0; made && i < scene->count; i++) {
        const Body body = {.position = shape_random_point(start, &swarm->random), .mass = 1.0};
        made = bodies_append(&swarm->bodies, body);
    }
    return made && renumber_by_cell(swarm) && part_twins(swarm, spacing);
}

/* A table's rows place the nodes that they name. Names that are not UTF-8 can look alike once they
 * are made safe, and then the id tells them apart. */
static bool take_graph(Swarm *swarm)
{
    const Scene *scene = swarm->scene;
    const EdgeList *graph = &scene->repel.graph;
    Bodies *bodies = &swarm->bodies;
    bool taken = bodies_reserve(bodies, graph->name_starts.count) &&
                 LIST_RESIZE(&swarm->rows, scene->bodies.rows.count ? graph->name_starts.count : 0);
    for (size_t i = 0; taken && i < graph->name_starts.count; i++) {
        taken = bodies_append(bodies, (Body){.mass = 1.0});
    }
    swarm->layout = taken ? layout_create(scene, &swarm->random, bodies, swarm->compute) : NULL;
    if (!swarm->layout) {
        return false;
    }
    for (size_t i = 0; i < scene->bodies.rows.count; i++) {
        const TableBody *row = &scene->bodies.rows.items[i];
        const bool is_numbered = row->id < graph->name_starts.count &&
                                 strcmp(edge_list_name(graph, row->id), row->name) == 0;
        const uint32_t node = is_numbered ? row->id : edge_list_find(graph, row->name);
        const Body body = body_of_row(swarm, row);
        swarm->rows.items[node] = (uint32_t)i + 1;
        vector_set_at(bodies->position, node, body.position);
        vector_set_at(bodies->velocity, node, body.fixed ? (Vector){0} : body.velocity);
        bodies->fixed[node] = body.fixed;
    }
    return part_twins(swarm, scene->repel.range);
}

bool swarm_populate(Swarm *swarm)
{
    return swarm->scene->edges_path[0]    ? take_graph(swarm)
           : swarm->scene->bodies_path[0] ? take_table(swarm)
                                          : scatter(swarm);
}

const TableBody *swarm_row(const Swarm *swarm, size_t particle)
{
    const TableBodyList *rows = &swarm->scene->bodies.rows;
    if (particle < swarm->rows.count) {
        const uint32_t row = swarm->rows.items[particle];
        return row > 0 ? &rows->items[row - 1] : NULL;
    }
    return particle < rows->count ? &rows->items[particle] : NULL;
}
