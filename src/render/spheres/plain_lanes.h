/* What spheres and sticks share: a ray's hit on a round surface, plain shading, and passing over
 * what is hidden. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_SPHERES_PLAIN_LANES_H
#define GRAVITTY_RENDER_SPHERES_PLAIN_LANES_H

#include "render/spheres/spheres_kernel.h"
#include "render/tile_lanes.h"

static const float PLAIN_GLOSS = 0.35f;

/* On a flat stage the colour matters more than the shape. */
static const float DEEP_AMBIENT = 0.17f;
static const float FLAT_AMBIENT = 0.55f;

static const float FOG_PALENESS = 0.5f; /* Fog keeps some of their hue, or they would turn grey. */

/* Coverage this near to 1 lets less than half a byte's step through. */
static const float OPAQUE = 0.998f;

enum {
    SPHERES_PER_SURVEY = 128 /* In one tile, between looks at how much they hide. */
};

/* Drawn in flat tones, a sphere has a dark side once its radius is this many pixels. */
static const float SMALLEST_TWO_TONED[] = {[SHADING_TWO_TONE] = 2.5f, [SHADING_FLAT] = 7.0f};
static const float DARK_TONE = 0.35f;

typedef struct Hits {
    FloatLanes coverage;
    FloatLanes nearness;
    VectorLanes normal; /* Just outside the rim, that of the rim. */
    VectorLanes sight;
} Hits;

static inline VectorLanes sight_through(const Frame *frame, int x, int y)
{
    const VectorLanes ray = ray_through(frame, x, y);
    return vector_lanes_scale(ray, 1.0f / lanes_sqrt(vector_lanes_dot(ray, ray)));
}

static inline FloatLanes rim_coverage(const Frame *frame, Ball ball, FloatLanes miss)
{
    const FloatLanes edge = (ball.radius - miss) * (1.0f / ball.pixel) + 0.5f;
    return frame->spec.shading == SHADING_SMOOTH ? lanes_clamp(edge, 0.0f, 1.0f)
                                                 : lanes_keep(edge >= 0.5f, lanes_splat(1.0f));
}

/* Each ray passes nearest to the ball's centre when it has gone `along`, and is then `aside` of it.
 */
static inline Hits hits_on_ball(const Frame *frame, Ball ball, VectorLanes sight, FloatLanes along,
                                VectorLanes aside)
{
    const FloatLanes squared = vector_lanes_dot(aside, aside);
    const FloatLanes miss = lanes_sqrt(squared);
    const FloatLanes inside =
        lanes_sqrt(lanes_max(ball.radius * ball.radius - squared, lanes_splat(0.0f)));
    return (Hits){
        .coverage = lanes_keep(along > 0.0f, rim_coverage(frame, ball, miss)),
        .nearness = 1.0f / lanes_max((along - inside) * sight.z, lanes_splat(NEAREST_DEPTH)),
        .normal =
            vector_lanes_scale(vector_lanes_subtract(aside, vector_lanes_scale(sight, inside)),
                               1.0f / lanes_max(miss, lanes_splat(ball.radius))),
        .sight = sight,
    };
}

/* A plain sphere's colour in full light, and what the fog in front of it adds. */
typedef struct Paint {
    LinearRgb color;
    LinearRgb fog;
    float ambient;
} Paint;

static inline Paint plain_paint(const Solids *solids, const Frame *frame, const Sphere *sphere,
                                Ball ball)
{
    const Framing *framing = &frame->snapshot->framing;
    const float fog = fog_at(frame, ball.center.z);
    const float light = relief_light(&solids->relief, sphere->center);
    const LinearRgb pale = scale_color(whiten(sphere->color, FOG_PALENESS), fog * fog);
    const LinearRgb back = solids->fog_color;
    return (Paint){scale_color(sphere->color, light * (1.0f - fog)),
                   {pale.red * back.red, pale.green * back.green, pale.blue * back.blue},
                   framing_is_flat(framing) ? FLAT_AMBIENT : DEEP_AMBIENT};
}

/* Lit from beside the camera, and dark at the rim, so that neighbours in a crowd stand apart. */
static inline void paint_plain(Paint paint, const Hits *hits, Claim claim, Tile *tile)
{
    const FloatLanes facing = lanes_clamp(-vector_lanes_dot(hits->normal, hits->sight), 0.0f, 1.0f);
    const FloatLanes incidence = vector_lanes_dot(hits->normal, vector_lanes_splat(TO_HEADLAMP));
    const FloatLanes lit = lanes_clamp(0.25f + 0.75f * incidence, 0.0f, 1.0f);
    const FloatLanes mirrored =
        2.0f * incidence * facing + vector_lanes_dot(hits->sight, vector_lanes_splat(TO_HEADLAMP));
    const FloatLanes spot = lanes_clamp((mirrored - 0.7f) * (1.0f / 0.3f), 0.0f, 1.0f);
    const FloatLanes glint = PLAIN_GLOSS * brightest_channel(paint.color) * spot * spot * spot;
    const ColorLanes body =
        colors_from(paint.color,
                    (paint.ambient + (1.15f - paint.ambient) * lit * lit) * (0.4f + 0.6f * facing));
    const ColorLanes over = {glint + paint.fog.red, glint + paint.fog.green,
                             glint + paint.fog.blue};
    tile_paint(tile, claim, colors_add(body, over), (ColorLanes){0});
}

static inline void paint_flat(const Frame *frame, Paint paint, Ball ball, const Hits *hits,
                              Claim claim, Tile *tile)
{
    const bool has_dark_side = ball.radius >= SMALLEST_TWO_TONED[frame->spec.shading] * ball.pixel;
    const IntLanes lit = vector_lanes_dot(hits->normal, vector_lanes_splat(TO_HEADLAMP)) >
                         (has_dark_side ? 0.35f : -2.0f);
    const ColorLanes body =
        colors_from(paint.color, lanes_select(lit, lanes_splat(0.9f), lanes_splat(DARK_TONE)));
    tile_paint(tile, claim, colors_add(body, colors_from(paint.fog, lanes_splat(1.0f))),
               (ColorLanes){0});
}

/* Those of the box's pixels, from (x, y) on, that no solids cover from nearer than `nearness`. */
static inline IntLanes open_pixels(const Tile *tile, Box box, int x, int y, float nearness)
{
    const int offset = tile_offset(tile, x, y);
    return in_columns(box, x) & ((lanes_load(tile->coverage + offset) < OPAQUE) |
                                 (lanes_load(tile->nearness + offset) < nearness));
}

static inline bool is_hidden(const Tile *tile, Box box, float nearness)
{
    IntLanes open = {0};
    for (; box.left < box.right; box.left += LANES) {
        for (int y = box.top; y < box.bottom; y++) {
            open |= open_pixels(tile, box, lanes_start(tile, box.left), y, nearness);
        }
    }
    return lanes_bits(open) == 0;
}

/* Whatever is less near than this is hidden all over the tile. */
static inline float hiding_nearness(const Tile *tile)
{
    FloatLanes least = lanes_splat(INFINITY);
    for (int offset = 0; offset < TILE_PIXELS; offset += LANES) {
        least = lanes_min(least, lanes_keep(lanes_load(tile->coverage + offset) >= OPAQUE,
                                            lanes_load(tile->nearness + offset)));
    }
    float result = least[0];
    for (int lane = 1; lane < LANES; lane++) {
        result = min_float(result, least[lane]);
    }
    return result;
}

static inline int plain_layer(const Frame *frame, const Sphere *sphere)
{
    return frame->species.count > 0 ? tile_body_layer(frame, frame_srgb(sphere->color))
                                    : LAYER_BODY;
}

typedef void SolidPainter(const Solids *solids, const Frame *frame, Solid solid, Box box,
                          Tile *tile);

static inline void draw_unhidden(const Solids *solids, const Frame *frame, Tile *tile,
                                 SolidPainter *draw_one)
{
    const Bin bin = bins_of_tile(&solids->bins, tile);
    const Box *boxes = solids->bins.boxes.items;
    const Solid *order = solids->order.items;
    float hiding = 0.0f;
    for (size_t i = 0; i < bin.count; i++) {
        const uint32_t soon = bin.items[min_size(i + SPHERES_AHEAD, bin.count - 1)];
        __builtin_prefetch(&order[soon]);
        __builtin_prefetch(&boxes[soon]);
        tile_open(tile);
        if ((i + 1) % SPHERES_PER_SURVEY == 0) {
            hiding = hiding_nearness(tile);
        }
        const Solid solid = order[bin.items[i]];
        const Box box = box_overlap(boxes[bin.items[i]], tile->box);
        if (solid.nearness > hiding && !is_hidden(tile, box, solid.nearness)) {
            draw_one(solids, frame, solid, box, tile);
        }
    }
}

#endif
