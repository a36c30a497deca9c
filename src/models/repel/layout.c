#include "models/repel/layout.h"

#include <stdlib.h>
#include <string.h>

#include "base/random_vector.h"
#include "models/repel/barnes_hut.h"
#include "models/repel/neighbour_grid.h"
#include "models/repel/pivot_mds.h"
#include "models/repel/shape.h"

/* The first temperature, as a share of the layout's size, and the last, as a share of that. */
#define HOTTEST 0.02
#define COLDEST 1e-9

/* Nodes that Pivot MDS cannot tell apart are parted by this share of the natural length. */
#define JITTER 0.5

/* A node's mass is the stiffness of what holds it, times this: a hub then moves as readily as a
 * leaf, and neither overshoots. It changes the way to the layout, but not the layout. */
#define INERTIA 8.0
#define REPULSION_STIFFNESS 1.0

/* Separate parts settle within this many times the radius that their own sizes call for. */
#define ELBOW_ROOM 1.3

struct GraphLayout {
    Graph graph;
    BarnesHut push;
    Compute compute;
    double length;   /* k */
    double strength; /* Of the repulsion, with k^2 in it. */
    double size;
    size_t steps_left;
    Bodies *bodies; /* During a step. */
};

static size_t part_size(const Graph *graph, size_t part)
{
    return graph->part_starts.items[part + 1] - graph->part_starts.items[part];
}

static const uint32_t *part_members(const Graph *graph, size_t part)
{
    return graph->members.items + graph->part_starts.items[part];
}

static Vector part_center(const Graph *graph, size_t part, const Bodies *bodies)
{
    Vector sum = {0};
    for (size_t i = 0; i < part_size(graph, part); i++) {
        sum = vector_add(sum, vector_at(bodies->position, part_members(graph, part)[i]));
    }
    return vector_scale(sum, 1.0 / (double)part_size(graph, part));
}

/* The radius of a disc with room for all the parts side by side. */
static double room_needed(const GraphLayout *layout, const Bodies *bodies)
{
    const Graph *graph = &layout->graph;
    double area = 0.0;
    for (size_t part = 0; part + 1 < graph->part_starts.count; part++) {
        const Vector center = part_center(graph, part, bodies);
        double squares = 0.0;
        for (size_t i = 0; i < part_size(graph, part); i++) {
            const Vector offset =
                vector_subtract(vector_at(bodies->position, part_members(graph, part)[i]), center);
            squares += vector_dot(offset, offset);
        }
        area += 2.0 * squares / (double)part_size(graph, part) + layout->length * layout->length;
    }
    return ELBOW_ROOM * sqrt(area);
}

/* A part lies the nearer to the middle, the more of the graph it is. */
static void spread_parts(const GraphLayout *layout, size_t dimensions, Random *random,
                         Bodies *bodies)
{
    const Graph *graph = &layout->graph;
    const double room = room_needed(layout, bodies);
    for (size_t part = 0; part + 1 < graph->part_starts.count; part++) {
        const double rest = 1.0 - (double)part_size(graph, part) / (double)graph->node_count;
        const Vector center = random_offset(random, dimensions, rest * room);
        for (size_t i = 0; i < part_size(graph, part); i++) {
            const uint32_t node = part_members(graph, part)[i];
            const Vector jitter = random_offset(random, dimensions, JITTER * layout->length);
            const Vector at = vector_at(bodies->position, node);
            vector_set_at(bodies->position, node, vector_add(vector_add(center, at), jitter));
        }
    }
}

GraphLayout *layout_create(const Scene *scene, Random *random, Bodies *bodies, Compute compute)
{
    const RepelSettings *repel = repel_settings(scene);
    GraphLayout *layout = malloc(sizeof *layout);
    if (!layout) {
        return NULL;
    }
    *layout = (GraphLayout){.compute = compute,
                            .length = repel->range,
                            .strength = repel->strength * repel->range * repel->range,
                            .size = repel->range,
                            .steps_left = COOLING_STEPS};
    if (!graph_build(&layout->graph, &scene->data->graph) ||
        !pivot_mds_place(&layout->graph, scene->dimensions, layout->length, random, bodies)) {
        layout_destroy(layout);
        return NULL;
    }
    spread_parts(layout, scene->dimensions, random, bodies);
    for (size_t node = 0; node < bodies->count; node++) {
        layout->size = max_double(layout->size, vector_length(vector_at(bodies->position, node)));
    }
    return layout;
}

void layout_destroy(GraphLayout *layout)
{
    if (layout) {
        graph_release(&layout->graph);
        barnes_hut_release(&layout->push);
        free(layout);
    }
}

/* Nothing else holds separate parts together. Each is drawn to the middle as a whole, which
 * leaves its shape alone. */
static void gather_parts(const GraphLayout *layout, Bodies *bodies)
{
    const Graph *graph = &layout->graph;
    const double room = room_needed(layout, bodies);
    const double pull = layout->strength * (double)graph->node_count / (room * room);
    for (size_t part = 0; part + 1 < graph->part_starts.count; part++) {
        const Vector center = part_center(graph, part, bodies);
        for (size_t i = 0; i < part_size(graph, part); i++) {
            vector_add_at(bodies->acceleration, part_members(graph, part)[i], center, -pull);
        }
    }
}

static void pull_along_edges(void *context, Chunk chunk)
{
    const GraphLayout *layout = context;
    const Graph *graph = &layout->graph;
    Bodies *bodies = layout->bodies;
    for (size_t node = chunk.begin; node < chunk.end; node++) {
        const Vector at = vector_at(bodies->position, node);
        const Link *links = graph->links.items + graph->link_starts.items[node];
        Vector force = vector_at(bodies->acceleration, node);
        double stiffness = REPULSION_STIFFNESS;
        for (size_t i = 0; i < graph_degree(graph, node); i++) {
            const Vector toward = vector_subtract(vector_at(bodies->position, links[i].node), at);
            const double pull = links[i].weight * vector_length(toward) / layout->length;
            force = vector_along(force, toward, pull);
            stiffness += pull;
        }
        vector_set_at(bodies->acceleration, node, vector_scale(force, 1.0 / (INERTIA * stiffness)));
    }
}

bool layout_accelerate(GraphLayout *layout, Bodies *bodies)
{
    if (layout->steps_left == 0) {
        for (int axis = 0; axis < 3; axis++) {
            memset(bodies->acceleration[axis], 0, bodies->count * sizeof(double));
            memset(bodies->velocity[axis], 0, bodies->count * sizeof(double));
        }
        return true;
    }
    layout->steps_left--;
    if (!barnes_hut_apply(&layout->push, layout->strength, bodies, layout->compute)) {
        return false;
    }
    if (layout->graph.part_starts.count > 2) {
        gather_parts(layout, bodies);
    }
    layout->bodies = bodies;
    parallel_for(layout->compute.pool, bodies->count, PARTICLES_PER_CHUNK, pull_along_edges,
                 layout);
    return true;
}

double layout_temperature(const GraphLayout *layout)
{
    const double left = (double)layout->steps_left / COOLING_STEPS;
    return HOTTEST * layout->size * (left * left * left + COLDEST);
}

void layout_reheat(GraphLayout *layout)
{
    layout->steps_left = COOLING_STEPS;
}

Cooling layout_cooling(const GraphLayout *layout)
{
    return (Cooling){layout->size, layout->steps_left};
}

void layout_set_cooling(GraphLayout *layout, Cooling cooling)
{
    layout->size = max_double(cooling.size, layout->length);
    layout->steps_left = cooling.steps_left;
}

void layout_follow_keys(GraphLayout *layout, const RepelSettings *repel)
{
    layout->size *= repel->range / layout->length;
    layout->length = repel->range;
    layout->strength = repel->strength * repel->range * repel->range;
    layout_reheat(layout);
}

const Graph *layout_graph(const GraphLayout *layout)
{
    return &layout->graph;
}

double layout_energy(const GraphLayout *layout, const Bodies *bodies)
{
    const Graph *graph = &layout->graph;
    double cubes = 0.0;
    for (size_t node = 0; node < graph->node_count; node++) {
        const Link *links = graph->links.items + graph->link_starts.items[node];
        for (size_t i = 0; i < graph_degree(graph, node); i++) {
            const double d = vector_distance(vector_at(bodies->position, links[i].node),
                                             vector_at(bodies->position, node));
            cubes += links[i].weight * d * d * d;
        }
    }
    /* Each edge was met from both its ends. */
    return cubes / (6.0 * layout->length);
}
