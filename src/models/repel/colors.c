/* The colours of the repel model's particles. */
#include <stdio.h>

#include "models/repel/state.h"

/* At rest they shade across the shape, so that a still pattern is seen to turn. */
static const Rgb resting[] = {{40, 235, 190}, {40, 190, 255}, {90, 125, 255}, {190, 105, 255}};
static const Rgb moving[] = {{255, 70, 170}, {255, 140, 50}, {255, 230, 140}};
static const Rgb speeds[] = {{50, 120, 255}, {190, 90, 255}, {255, 90, 90}, {255, 230, 120}};

/* Round the middle of a graph, so that each cluster has a hue of its own. */
static const Rgb compass[] = {{255, 150, 60}, {255, 95, 140}, {185, 115, 255}, {70, 160, 255},
                              {40, 225, 210}, {150, 230, 90}, {255, 150, 60}};

static const Rgb hub = {200, 205, 225};

/* From two neighbours fewer than in a perfect lattice to two more. */
static const Rgb defects[] = {
    {255, 60, 220}, {255, 80, 60}, {70, 120, 200}, {255, 220, 60}, {90, 255, 120}};
static const Rgb rim = {125, 130, 145};

static const Rgb spin_up = {255, 140, 60};
static const Rgb spin_down = {60, 180, 255};

/* The speed that is half way up the ramp, in spacings a step. */
#define WARM_SPEED 0.04

enum {
    MAX_DEFECT = COUNT_OF(defects) / 2,
    LARGEST_DEGREE = 30, /* The top of the ramp, in a graph. */
};

typedef struct Painting {
    const Repel *repel;
    Sprite *sprites;
} Painting;

static uint8_t mix_byte(uint8_t from, uint8_t to, float amount)
{
    return (uint8_t)(mix_float(from, to, amount) + 0.5f);
}

static Rgb mix(Rgb from, Rgb to, float amount)
{
    return (Rgb){mix_byte(from.red, to.red, amount), mix_byte(from.green, to.green, amount),
                 mix_byte(from.blue, to.blue, amount)};
}

static Rgb along(const Rgb *stops, size_t count, float share)
{
    const float place = clamp_float(share, 0.0f, 1.0f) * (float)(count - 1);
    const int stop = min_int((int)place, (int)count - 2);
    return mix(stops[stop], stops[stop + 1], place - (float)stop);
}

#define ALONG(stops, share) along((stops), COUNT_OF(stops), (share))

/* From 0 at rest towards 1. */
static float warmth(const ParticleSystem *particles, size_t particle)
{
    const double stride =
        vector_length(vector_at(particles->bodies.velocity, particle)) * particles->scene->time.dt;
    return (float)(stride / (stride + WARM_SPEED * particles->spacing));
}

/* From 0 to 1 round the z axis: not an angle, but it grows with one. */
static float bearing(vec3s at)
{
    const float rise = at.y / (fabsf(at.x) + fabsf(at.y) + 1e-6f);
    return at.x < 0.0f ? 0.5f - 0.25f * rise : rise < 0.0f ? 1.0f + 0.25f * rise : 0.25f * rise;
}

static Rgb own_color(const ParticleSystem *particles, size_t particle, vec3s at)
{
    const TableBody *row = particle_system_row(particles, particle);
    if (row && row->has_color) {
        return row->color;
    }
    if (particles->layout) {
        const float out = sqrtf(at.x * at.x + at.y * at.y) / STAGE_RADIUS;
        return mix(hub, ALONG(compass, bearing(at)), smooth_step(-0.05f, 0.25f, out));
    }
    const float across = (0.8f * at.x - 0.3f * at.y - 0.52f * at.z) / STAGE_RADIUS;
    const float heat = warmth(particles, particle);
    return mix(ALONG(resting, 0.5f + 0.55f * across), ALONG(moving, 1.6f * heat - 0.5f),
               smooth_step(0.08f, 0.4f, heat));
}

static Rgb defect_color(const Repel *repel, size_t particle)
{
    const ParticleSystem *particles = &repel->particles;
    if (particles->layout) {
        const float degree = (float)graph_degree(layout_graph(particles->layout), particle);
        return ALONG(speeds, sqrtf(degree / LARGEST_DEGREE));
    }
    const int count = repel->neighbours.items[particle];
    const int excess =
        clamp_int(count - metrics_usual_neighbours(particles), -MAX_DEFECT, MAX_DEFECT);
    return count == ON_THE_RIM ? rim : defects[MAX_DEFECT + excess];
}

static Rgb color_of(const Repel *repel, size_t particle, vec3s at)
{
    const ParticleSystem *particles = &repel->particles;
    if (repel->coloring == REPEL_COLOR_SPEED) {
        return ALONG(speeds, warmth(particles, particle));
    }
    if (repel->coloring == REPEL_COLOR_NEIGHBOURS) {
        return defect_color(repel, particle);
    }
    if (repel_settings(particles->scene)->spin) {
        return spin_of(particle) > 0 ? spin_up : spin_down;
    }
    return own_color(particles, particle, at);
}

static void paint(void *context, Chunk chunk)
{
    const Painting *painting = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        painting->sprites[i].color = color_of(painting->repel, i, painting->sprites[i].center);
    }
}

/* Only the kinds that are there, each with how many particles are of it. */
static bool add_legend(const Repel *repel, LegendRowList *legend)
{
    const int usual = metrics_usual_neighbours(&repel->particles);
    size_t tallies[COUNT_OF(defects)] = {0};
    for (size_t i = 0; i < repel->neighbours.count; i++) {
        const int count = repel->neighbours.items[i];
        tallies[MAX_DEFECT + clamp_int(count - usual, -MAX_DEFECT, MAX_DEFECT)] +=
            count != ON_THE_RIM;
    }
    bool added = LIST_APPEND(legend, (LegendRow){.text = "neighbours"});
    for (int excess = -MAX_DEFECT; added && excess <= MAX_DEFECT; excess++) {
        LegendRow row = {true, repel_linear(repel, defects[MAX_DEFECT + excess]), ""};
        const char *bound = excess == -MAX_DEFECT ? "<=" : excess == MAX_DEFECT ? ">=" : "";
        const size_t tally = tallies[MAX_DEFECT + excess];
        snprintf(row.text, sizeof row.text, "%s%d (%u)", bound, usual + excess, (unsigned)tally);
        added = tally == 0 || LIST_APPEND(legend, row);
    }
    return added;
}

bool repel_color(Repel *repel, Snapshot *snapshot)
{
    ParticleSystem *particles = &repel->particles;
    if (repel->coloring == REPEL_COLOR_NEIGHBOURS && !particles->layout &&
        !(metrics_neighbours(particles, &repel->neighbours) &&
          add_legend(repel, &snapshot->legend))) {
        return false;
    }
    Painting painting = {repel, snapshot->sprites.points.items};
    parallel_for(particles->compute.pool, particles->bodies.count, 4 * PARTICLES_PER_CHUNK, paint,
                 &painting);
    return true;
}

LinearRgb repel_linear(const Repel *repel, Rgb color)
{
    return (LinearRgb){repel->linear[color.red], repel->linear[color.green],
                       repel->linear[color.blue]};
}
