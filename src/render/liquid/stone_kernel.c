#include "render/liquid/stone_kernel.h"

#include "render/liquid/flat_color_lanes.h"

/* In the stage's units. */
#define OUTLINE_WIDTH 0.06f
#define MOSS_DEPTH 0.17f
#define MOSS_TUFT 0.1f /* Its lower edge is scalloped by this much, */
#define TUFT_WIDTH 0.8f
#define SHADE_DEPTH 0.16f
#define PEBBLE_PITCH 1.5f

/* In pixels to the unit. In a coarser picture, the outline and the pebbles would be only noise. */
#define DETAILED_SCALE 15.0f

enum {
    /* More edges than this near a tile are not listed: all are looked at. */
    MAX_LISTED = 512
};

/* The edges that bear on a tile: those near it, and those of a polygon that pass to its right. */
typedef struct Nearby {
    const Capsule *edges;
    size_t count;
    Capsule listed[MAX_LISTED];
} Nearby;

/* Returns false if none is near the tile, and it is in no polygon. */
static bool gather(const Stones *stones, Box box, float tall, float margin, Nearby *nearby)
{
    const float top = (float)box.top * tall - margin;
    const float bottom = (float)box.bottom * tall + margin;
    bool touched = false;
    bool inside = false;
    nearby->count = 0;
    for (size_t i = 0; i < stones->edges.count; i++) {
        const Capsule *edge = &stones->edges.items[i];
        const float reach = edge->radius + 1.0f;
        if (i > 0 && edge->polygon != edge[-1].polygon) {
            touched |= inside;
            inside = false;
        }
        if (max_float(edge->from.y, edge->to.y) + reach < top ||
            min_float(edge->from.y, edge->to.y) - reach > bottom ||
            max_float(edge->from.x, edge->to.x) + reach + margin < (float)box.left) {
            continue;
        }
        const bool near = min_float(edge->from.x, edge->to.x) - reach - margin < (float)box.right;
        touched |= near;
        inside ^= edge->polygon && (edge->from.y > top) != (edge->to.y > top);
        if ((near || edge->polygon) && nearby->count++ < MAX_LISTED) {
            nearby->listed[nearby->count - 1] = *edge;
        }
    }
    const bool listed = nearby->count <= MAX_LISTED;
    nearby->edges = listed ? nearby->listed : stones->edges.items;
    nearby->count = listed ? nearby->count : stones->edges.count;
    return touched || inside;
}

/* How far inside the stone some places in a row are: right only within the margin of its edge. */
static inline FloatLanes depth_inside(const Nearby *nearby, FloatLanes x, FloatLanes y)
{
    FloatLanes depth = lanes_splat(-1e6f);
    FloatLanes nearest = lanes_splat(1e12f);
    IntLanes inside = {0};
    for (size_t i = 0; i < nearby->count; i++) {
        const Capsule *edge = &nearby->edges[i];
        const vec2s along = {{edge->to.x - edge->from.x, edge->to.y - edge->from.y}};
        const FloatLanes across = x - edge->from.x;
        const FloatLanes down = y - edge->from.y;
        const FloatLanes share =
            lanes_clamp((across * along.x + down * along.y) *
                            (1.0f / (along.x * along.x + along.y * along.y + 1e-12f)),
                        0.0f, 1.0f);
        const FloatLanes off_x = across - share * along.x;
        const FloatLanes off_y = down - share * along.y;
        nearest = lanes_min(nearest, off_x * off_x + off_y * off_y);
        if (edge->polygon) {
            inside ^= ((y < edge->from.y) ^ (y < edge->to.y)) &
                      ((down * along.x - across * along.y) * along.y > 0.0f);
        }
        if (i + 1 == nearby->count || edge[1].polygon != edge->polygon ||
            edge[1].radius != edge->radius) {
            const FloatLanes distance = lanes_sqrt(nearest);
            depth = lanes_max(depth, edge->radius + lanes_select(inside, distance, -distance));
            nearest = lanes_splat(1e12f);
            inside = (IntLanes){0};
        }
    }
    return depth;
}

/* From -1/2 to 1/2 across each whole number's cell. The tank is within 1,000 cells of its middle.
 */
static inline FloatLanes within_cell(FloatLanes place, IntLanes *cell)
{
    *cell = lanes_to_int(lanes_clamp(place + 1000.0f, 0.0f, 2000.0f));
    return place + 999.5f - lanes_from_int(*cell);
}

/* About how far inside a pebble, in units. Each cell of a brick pattern has one of its own size. */
static inline FloatLanes in_pebble(FloatLanes x, FloatLanes y)
{
    IntLanes row;
    IntLanes column;
    const FloatLanes down = within_cell(y * (1.6f / PEBBLE_PITCH), &row);
    const FloatLanes across =
        within_cell(x * (1.0f / PEBBLE_PITCH) + 0.37f * lanes_from_int(row & 7), &column);
    const BitLanes mixed =
        ((BitLanes)column * 0x9E3779B1U ^ (BitLanes)row * 0x85EBCA6BU) * 0x2C1B3C6DU;
    const FloatLanes size = lanes_from_int((IntLanes)(mixed >> 29)) * 0.035f;
    const FloatLanes depth = size - lanes_sqrt(across * across + down * down);
    return lanes_select(size > 0.08f, depth * (PEBBLE_PITCH / 1.6f), lanes_splat(-1.0f));
}

static inline ColorLanes paint(const Frame *frame, const Stones *stones, const Nearby *nearby,
                               const StoneColors *colors, FloatLanes x, FloatLanes y)
{
    const float unit = stones->unit;
    const FloatLanes stage_x = (x - stones->origin.x) * (1.0f / unit);
    /* Stone that meets the tank's lid or floor goes on behind it. */
    const float half_height = frame->snapshot->liquid.half_size.y * unit;
    const FloatLanes lid = lanes_splat(stones->origin.y - half_height);
    const FloatLanes below =
        lanes_min(y + SHADE_DEPTH * unit, lanes_splat(stones->origin.y + half_height));
    ColorLanes color = flat_color_splat(colors->fill);
    if (unit >= DETAILED_SCALE) {
        const FloatLanes pebble = in_pebble(stage_x, (y - stones->origin.y) * (1.0f / unit));
        color = flat_color_over(color, colors->shade, faint_edge_coverage(frame, pebble * unit));
        color = flat_color_over(color, colors->shade,
                                faint_edge_coverage(frame, -depth_inside(nearby, x, below)));
    }
    IntLanes tuft;
    const FloatLanes across = within_cell(stage_x * (1.0f / TUFT_WIDTH), &tuft);
    const FloatLanes moss = (MOSS_DEPTH + MOSS_TUFT - 4.0f * MOSS_TUFT * across * across) * unit;
    return flat_color_over(
        color, colors->moss,
        faint_edge_coverage(frame, -depth_inside(nearby, x, lanes_max(y - moss, lid))));
}

static void draw(const Frame *frame, const Stones *stones, Tile *tile)
{
    const Box box = box_overlap(stones->box, tile->box);
    const float tall = frame->spec.pixel_aspect;
    const float outline = stones->unit >= DETAILED_SCALE ? OUTLINE_WIDTH * stones->unit : -1.0f;
    Nearby nearby;
    if (box_is_empty(box) ||
        !gather(stones, box, tall, (MOSS_DEPTH + MOSS_TUFT) * stones->unit + 1.0f, &nearby)) {
        return;
    }
    const StoneColors colors = stone_colors(frame);
    for (int row = box.top; row < box.bottom; row++) {
        const FloatLanes y = lanes_splat(((float)row + 0.5f) * tall);
        for (int x = first_lane(box.left); x < box.right; x += LANES) {
            const FloatLanes inside = depth_inside(&nearby, pixel_centers(x), y);
            const FloatLanes coverage =
                lanes_keep(in_columns(box, x), edge_coverage(frame, inside));
            if (lanes_bits(coverage > 0.0f) != 0) {
                const ColorLanes color =
                    flat_color_over(paint(frame, stones, &nearby, &colors, pixel_centers(x), y),
                                    colors.outline, faint_edge_coverage(frame, outline - inside));
                tile_cover(tile, tile_offset(tile, x, row), coverage, color,
                           lanes_splat(LAYER_BODY));
            }
        }
    }
}

static void draw_strokes(const Frame *frame, const Stones *strokes, FlatColor color, Tile *tile)
{
    const Box box = box_overlap(strokes->box, tile->box);
    const float tall = frame->spec.pixel_aspect;
    Nearby nearby;
    if (box_is_empty(box) || !gather(strokes, box, tall, 0.0f, &nearby)) {
        return;
    }
    tile_open(tile);
    for (int row = box.top; row < box.bottom; row++) {
        const FloatLanes y = lanes_splat(((float)row + 0.5f) * tall);
        for (int x = first_lane(box.left); x < box.right; x += LANES) {
            const int offset = tile_offset(tile, x, row);
            const FloatLanes coverage =
                edge_coverage(frame, depth_inside(&nearby, pixel_centers(x), y));
            const FloatLanes layer =
                lanes_max(lanes_load(tile->layer + offset), lanes_splat(LAYER_LINE));
            tile_cover(tile, offset, lanes_keep(in_columns(box, x), coverage),
                       flat_color_splat(color), layer);
        }
    }
}

const StoneKernels SIMD_NAME(stone_kernels) = {draw, draw_strokes};
