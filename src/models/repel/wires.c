/* The lines in the repel model's pictures: a graph's edges, a box's sides, an atom's shells. */
#include "base/portable_math.h"
#include "models/repel/state.h"

enum {
    MAX_EDGES_DRAWN = 200000, /* More would be a solid smear, so a sample is drawn. */
    RING_SIDES = 72,
    RADIUS_BINS = 256,
    SMALLEST_SHELL = 6,
};

static const float EDGE_OPACITY = 0.7f;
static const float CROWDED_EDGES = 150.0f; /* From this many on, edges grow fainter. */

static const LinearRgb guide_color = {0.25f, 0.42f, 0.75f};
static const float GUIDE_OPACITY = 0.55f;

/* The walls are soft, so a box is drawn this much larger than it is. */
#define BOX_GIVE 1.04

/* In spacings: the gap that parts two shells, and the depths at which one's ring fades out. */
#define SHELL_GAP 0.12
static const float CRISP_SHELL = 0.05f;
static const float BLURRED_SHELL = 0.12f;

/* The particles at about one distance from the centre. */
typedef struct Shell {
    double count, sum, squares;
} Shell;

static bool add_edges(const Repel *repel, Snapshot *snapshot)
{
    const EdgeList *list = &repel->particles.scene->data->graph;
    const Sprite *sprites = snapshot->sprites.points.items;
    const size_t count = min_size(list->edges.count, MAX_EDGES_DRAWN);
    const float crowding = max_float((float)count / CROWDED_EDGES, 1.0f);
    const float opacity = EDGE_OPACITY / sqrtf(sqrtf(crowding));
    if (!LIST_RESERVE(&snapshot->wires, snapshot->wires.count + count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const Edge edge = list->edges.items[i * list->edges.count / count];
        const LinearRgb from = colors_to_linear(&repel->colors, sprites[edge.from].color);
        const LinearRgb to = colors_to_linear(&repel->colors, sprites[edge.to].color);
        const LinearRgb color = {0.5f * (from.red + to.red), 0.5f * (from.green + to.green),
                                 0.5f * (from.blue + to.blue)};
        snapshot->wires.items[snapshot->wires.count] =
            (Wire){sprites[edge.from].center, sprites[edge.to].center, color, opacity};
        snapshot->wires.count +=
            snapshot_shows(snapshot, edge.from) && snapshot_shows(snapshot, edge.to);
    }
    return true;
}

static vec3s on_ring(double radius, int corner)
{
    const double angle = 2.0 * PI * corner / RING_SIDES;
    return (vec3s){{(float)(radius * portable_cos(angle)), (float)(radius * portable_sin(angle))}};
}

static bool add_ring(Shell shell, double spacing, double scale, WireList *wires)
{
    if (shell.count < SMALLEST_SHELL) {
        return true;
    }
    const double mean = shell.sum / shell.count;
    const double depth = sqrt(max_double(shell.squares / shell.count - mean * mean, 0.0));
    const float crispness =
        1.0f - smooth_step(CRISP_SHELL, BLURRED_SHELL, (float)(depth / spacing));
    for (int side = 0; crispness > 0.0f && side < RING_SIDES; side++) {
        const Wire wire = {on_ring(mean * scale, side), on_ring(mean * scale, side + 1),
                           guide_color, GUIDE_OPACITY * crispness};
        if (!LIST_APPEND(wires, wire)) {
            return false;
        }
    }
    return true;
}

/* Nothing puts the pairs on rings: these are found from where they have settled. */
static bool add_shells(const ParticleSystem *particles, double scale, WireList *wires)
{
    const double bin_width = 1.25 * particles->shape.radius / RADIUS_BINS;
    Shell bins[RADIUS_BINS + 1] = {{0}};
    for (size_t i = 0; i < particles->bodies.count; i++) {
        const double distance =
            vector_length(spins_charge_place(&particles->spins, &particles->bodies, i));
        Shell *bin = &bins[(int)min_double(distance / bin_width, RADIUS_BINS)];
        *bin = (Shell){bin->count + 1.0, bin->sum + distance, bin->squares + distance * distance};
    }
    Shell shell = {0};
    double gap = 0.0;
    for (const Shell *bin = bins; bin < bins + RADIUS_BINS; bin++) {
        gap = bin->count > 0.0 ? 0.0 : gap + bin_width;
        shell =
            (Shell){shell.count + bin->count, shell.sum + bin->sum, shell.squares + bin->squares};
        if (gap > SHELL_GAP * particles->spacing) {
            if (!add_ring(shell, particles->spacing, scale, wires)) {
                return false;
            }
            shell = (Shell){0};
        }
    }
    return add_ring(shell, particles->spacing, scale, wires);
}

bool repel_add_wires(const Repel *repel, const Stage *stage, Snapshot *snapshot)
{
    const ParticleSystem *particles = &repel->particles;
    const Shape shape = particles->shape;
    if (particles->layout) {
        return add_edges(repel, snapshot);
    }
    if (shape.kind == REPEL_BOX) {
        const double half = BOX_GIVE * shape.radius;
        return stage_add_centered_box(stage, (Vector){half, half, half}, shape.dimensions,
                                      (Wire){.color = guide_color, .opacity = GUIDE_OPACITY},
                                      snapshot);
    }
    return shape.kind != REPEL_DISC || !repel_settings(particles->scene)->spin ||
           add_shells(particles, stage->scale, &snapshot->wires);
}
