/* The picture part of the repel model's snapshots. */
#include "base/portable_math.h"
#include "models/repel/state.h"

/* A sprite's radius in spacings. It is smaller where many lie behind each other. */
#define FLAT_SPRITE 0.21
#define SPHERE_SPRITE 0.15
#define VOLUME_SPRITE 0.11
#define SPIN_SPRITE 0.085
#define LARGEST_SPRITE 0.75 /* In stage units. */
#define LARGEST_NODE 0.5
#define NODE_SPRITE 2.6 /* Over the root of the number of nodes; twice that in space. */

#define TURN_PER_TICK 0.0025 /* Radians: a turn in 42 seconds. */
#define FIRST_TURN 0.5       /* So that a box is not first seen face on. */

/* The stage's radius in the shape's: the walls are soft, and a cube has corners. */
#define FLAT_MARGIN 1.04
#define BALL_MARGIN 1.13
#define CUBE_MARGIN 1.85

/* A graph fades more slowly with depth than a shape does, as its far nodes matter too. */
#define GRAPH_DEPTH 2.0f

enum {
    SPRITES_PER_CHUNK = 4 * PARTICLES_PER_CHUNK
};

typedef struct Placing {
    const Repel *repel;
    const ParticleData *data;
    Stage stage;
    Sprite *sprites;
} Placing;

static double turn_at(uint64_t tick)
{
    return fmod((double)tick * TURN_PER_TICK, 2.0 * PI);
}

/* The camera goes round a solid. A disc, which it faces, turns by itself. */
Stage repel_stage(const Repel *repel)
{
    const Shape shape = repel->particles.shape;
    const bool cube = shape.kind == REPEL_BOX && shape.dimensions == 3;
    const double margin = shape.dimensions == 2 ? FLAT_MARGIN : cube ? CUBE_MARGIN : BALL_MARGIN;
    Stage stage =
        stage_about_origin(shape.radius * margin, shape.dimensions == 3 ? STAGE_BALL : STAGE_SHEET);
    stage.framing.extent = (vec2s){{STAGE_RADIUS, STAGE_RADIUS}};
    if (shape.dimensions == 3) {
        stage.framing.turn = (float)(FIRST_TURN + turn_at(model_age(&repel->model)));
    } else if (shape.kind == REPEL_DISC && !repel->particles.layout) {
        const double turn = turn_at(model_age(&repel->model));
        stage.axes[0] = (Vector){portable_cos(turn), -portable_sin(turn), 0.0};
        stage.axes[1] = (Vector){portable_sin(turn), portable_cos(turn), 0.0};
    }
    return stage;
}

static size_t importance(const Repel *repel, size_t particle)
{
    const GraphLayout *layout = repel->particles.layout;
    return layout ? graph_degree(layout_graph(layout), particle) : 0;
}

bool repel_start_picture(Repel *repel)
{
    IndexList *best = &repel->labelled;
    if (!LIST_RESERVE(best, MAX_LABELS + 1)) {
        return false;
    }
    for (size_t i = 0; i < repel->particles.bodies.count; i++) {
        if (data_frame_name(repel->attributes.frame, i)[0] == '\0') {
            continue;
        }
        size_t place = best->count;
        for (; place > 0 && importance(repel, best->items[place - 1]) < importance(repel, i);
             place--) {
            best->items[place] = best->items[place - 1];
        }
        best->items[place] = (uint32_t)i;
        best->count += best->count < MAX_LABELS;
    }
    return true;
}

static void place_sprites(void *context, Chunk chunk)
{
    const Placing *placing = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Vector at = particle_position(placing->data, i);
        placing->sprites[i] = (Sprite){.center = stage_from_world(&placing->stage, at, 0.0),
                                       .size = SPRITE_USUAL_SIZE};
    }
    const Colors *colors = &placing->repel->colors;
    if (colors->channel.column == COLUMN_COLOR) {
        repel_shade(&placing->repel->particles, chunk, placing->sprites);
        return;
    }
    Rgb painted[SPRITES_PER_CHUNK];
    colors_paint(colors, placing->data, chunk.begin, chunk.end - chunk.begin, painted);
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        placing->sprites[i].color = painted[i - chunk.begin];
    }
}

static float sprite_radius(const ParticleSystem *particles, double scale)
{
    if (particles->layout) {
        const double room = particles->shape.dimensions == 3 ? 2.0 : 1.0;
        return (float)min_double(room * NODE_SPRITE / sqrt((double)particles->bodies.count),
                                 LARGEST_NODE);
    }
    const double share = repel_settings(particles->scene)->spin  ? SPIN_SPRITE
                         : particles->shape.dimensions == 2      ? FLAT_SPRITE
                         : particles->shape.kind == REPEL_SPHERE ? SPHERE_SPRITE
                                                                 : VOLUME_SPRITE;
    return (float)min_double(share * particles->spacing * scale, LARGEST_SPRITE);
}

/* The whole of a graph is kept in view, with room for the names at its edge. */
static Stage graph_stage(const Repel *repel, const ParticleData *data)
{
    const Framing framing = repel_stage(repel).framing;
    const double spacing = repel->particles.spacing;
    Bulk bulk = bulk_bounds(data, NULL, 0, INFINITY);
    bulk.radius = max_double(bulk.radius, spacing);
    bulk.half_size = vector_add(bulk.half_size, (Vector){0.25 * spacing, 0.25 * spacing, 0.0});
    Stage stage = stage_around(bulk, FLAT_MARGIN, framing.shape);
    stage.framing.turn = framing.turn;
    return stage;
}

/* A node's radius grows as the fourth root of its share of the edges. */
static void size_nodes(const Graph *graph, Sprite *sprites)
{
    const float mean = (float)graph->links.count / (float)graph->node_count;
    for (size_t node = 0; node < graph->node_count; node++) {
        const float share = ((float)graph_degree(graph, node) + 0.5f) / (mean + 0.5f);
        sprites[node].size = (uint8_t)min_float(SPRITE_USUAL_SIZE * sqrtf(sqrtf(share)), UINT8_MAX);
    }
}

static bool add_labels(const Repel *repel, Snapshot *snapshot)
{
    if (!LIST_RESERVE(&snapshot->labels, repel->labelled.count)) {
        return false;
    }
    for (size_t i = 0; i < repel->labelled.count; i++) {
        const uint32_t particle = repel->labelled.items[i];
        const Sprite sprite = snapshot->sprites.points.items[particle];
        const float radius = snapshot->sprites.radius * (float)sprite.size / SPRITE_USUAL_SIZE;
        snapshot->labels.items[snapshot->labels.count] =
            (Label){sprite.center, radius, colors_to_linear(&repel->colors, sprite.color),
                    data_frame_name(repel->attributes.frame, particle)};
        snapshot->labels.count += snapshot_shows(snapshot, particle);
    }
    return true;
}

bool repel_fill_picture(Repel *repel, const ParticleData *data, Snapshot *snapshot)
{
    const ParticleSystem *particles = &repel->particles;
    if (!LIST_RESIZE(&snapshot->sprites.points, particles->bodies.count) ||
        !colors_prepare(&repel->colors, data, snapshot)) {
        return false;
    }
    Placing placing = {repel, data,
                       particles->layout ? graph_stage(repel, data) : repel_stage(repel),
                       snapshot->sprites.points.items};
    const double scale = placing.stage.scale;
    snapshot->framing = placing.stage.framing;
    snapshot->placement = stage_placement(&placing.stage, 0.0);
    snapshot->sprites.radius = sprite_radius(particles, scale);
    snapshot->sprites.depth = particles->shape.dimensions == 3
                                  ? STAGE_RADIUS * (particles->layout ? GRAPH_DEPTH : 1.0f)
                                  : 0.0f;
    snapshot->sprites.globe =
        particles->shape.kind == REPEL_SPHERE ? (float)(particles->shape.radius * scale) : 0.0f;
    parallel_for(particles->compute.pool, particles->bodies.count, SPRITES_PER_CHUNK, place_sprites,
                 &placing);
    if (particles->layout) {
        size_nodes(layout_graph(particles->layout), placing.sprites);
    }
    return add_labels(repel, snapshot) && repel_add_wires(repel, &placing.stage, snapshot);
}
