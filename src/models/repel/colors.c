/* The repel model's own colours, which show how its particles lie and move. */
#include "models/repel/state.h"

/* At rest they shade across the shape, so that a still pattern is seen to turn. */
static const Rgb resting[] = {{40, 235, 190}, {40, 190, 255}, {90, 125, 255}, {190, 105, 255}};
static const Rgb moving[] = {{255, 70, 170}, {255, 140, 50}, {255, 230, 140}};

/* Round the middle of a graph, so that each cluster has a hue of its own. */
static const Rgb compass[] = {{255, 150, 60}, {255, 95, 140}, {185, 115, 255}, {70, 160, 255},
                              {40, 225, 210}, {150, 230, 90}, {255, 150, 60}};

static const Rgb hub = {200, 205, 225};

const Rgb repel_spin_colors[2] = {{60, 180, 255}, {255, 140, 60}};

/* The speed that is half way up the ramp, in spacings a step. */
#define WARM_SPEED 0.04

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

void repel_shade(const ParticleSystem *particles, Chunk chunk, Sprite *sprites)
{
    const bool spin = repel_settings(particles->scene)->spin;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        sprites[i].color =
            spin ? repel_spin_colors[spin_of(i) > 0] : own_color(particles, i, sprites[i].center);
    }
}
