#include "render/lines/strokes_kernel.h"

#include "render/tile_lanes.h"

/* A pixel that a line half covers is in its layer, unless the line has all but faded there. */
static const float FAINTEST_IN_LAYER = 0.04f;

/* Each segment runs on by this many pixels, so that no gap opens outside a bend. */
static const float OVERLAP = 0.25f;

/* Whether the segment's line passes by the whole box, as a long slanting one mostly does. */
static inline bool passes_by(const Segment *segment, Box box)
{
    const float half_width = 0.5f * (float)(box.right - box.left);
    const float half_height = 0.5f * (float)(box.bottom - box.top);
    const float x = (float)box.left + half_width - segment->x;
    const float y = (float)box.top + half_height - segment->y;
    return fabsf(x * segment->dy - y * segment->dx) >
           (half_width + segment->reach) * fabsf(segment->dy) +
               (half_height + segment->reach) * fabsf(segment->dx);
}

/* What tracing must attend to. Most tiles need neither, and get a loop without them. */
typedef struct Cares {
    bool depth;
    Layer layer; /* LAYER_EMPTY to leave the layers alone. */
} Cares;

/* Leaves the segment's ink in the scratch plane, wherever it is the strongest so far. */
__attribute__((always_inline)) static inline void trace(const Segment segment, Box box, Cares cares,
                                                        Tile *tile)
{
    const float end = segment.half_length + OVERLAP + 1.0f;
    for (int first = box.left; first < box.right; first += LANES) {
        const int x = lanes_start(tile, first);
        const FloatLanes most = lanes_keep(in_columns(box, x), lanes_splat(1.0f));
        const FloatLanes right = pixel_centers(x) - segment.x;
        const float down = (float)box.top + 0.5f - segment.y;
        FloatLanes along = right * segment.dx + down * segment.dy;
        FloatLanes aside = right * segment.dy - down * segment.dx;
        for (int offset = tile_offset(tile, x, box.top); offset < tile_offset(tile, x, box.bottom);
             offset += TILE_WIDTH, along += segment.dy, aside -= segment.dx) {
            const FloatLanes inside =
                lanes_min(segment.reach - lanes_abs(aside), end - lanes_abs(along));
            FloatLanes coverage = lanes_max(lanes_min(inside, most), lanes_splat(0.0f));
            const FloatLanes place = lanes_clamp(along, -segment.half_length, segment.half_length);
            const FloatLanes strength = segment.strength * INK_STRENGTH_MAX +
                                        place * (segment.strength_slope * INK_STRENGTH_MAX);
            if (cares.depth) {
                const IntLanes behind = segment.nearness + place * segment.nearness_slope <
                                        lanes_load(tile->nearness + offset);
                coverage *= 1.0f - lanes_keep(behind, lanes_load(tile->coverage + offset));
            }
            if (cares.layer != LAYER_EMPTY) {
                const IntLanes taken = (coverage >= 0.5f) &
                                       (strength > FAINTEST_IN_LAYER * INK_STRENGTH_MAX) &
                                       (lanes_load(tile->layer + offset) < (float)cares.layer);
                plane_set(tile->layer + offset, taken, lanes_splat((float)cares.layer));
            }
            const BitLanes level = (BitLanes)lanes_to_int(coverage * strength);
            const IntLanes ink = (IntLanes)(level << INK_STRENGTH_SHIFT) + (segment.ink + INK_MARK);
            lanes_store(tile->scratch + offset,
                        lanes_max((FloatLanes)ink, lanes_load(tile->scratch + offset)));
        }
    }
}

static inline FloatLanes ink_channel(IntLanes ink, int channel)
{
    return lanes_from_int(ink >> channel * INK_CHANNEL_BITS & INK_CHANNEL_MAX) *
           (1.0f / INK_CHANNEL_MAX);
}

/* Blends the scratch plane's ink into the tile, and wipes it. */
static void lay_ink(float full_opacity, int levels, Tile *tile)
{
    const float steps = levels > 0 ? (float)levels : INK_STRENGTH_MAX;
    for (int offset = 0; offset < TILE_PIXELS; offset += LANES) {
        const FloatLanes marked = lanes_load(tile->scratch + offset);
        if (!lanes_bits(marked > 0.0f)) {
            continue;
        }
        lanes_store(tile->scratch + offset, lanes_splat(0.0f));
        const IntLanes ink = ((IntLanes)marked - INK_MARK) & (marked > 0.0f);
        const FloatLanes exact = lanes_from_int(ink >> INK_STRENGTH_SHIFT);
        const FloatLanes opacity =
            lanes_from_int(lanes_to_int(exact * (steps / INK_STRENGTH_MAX) + 0.5f)) *
            (full_opacity / steps);
        tile_tint(tile, (Claim){offset, opacity, 1.0f - opacity},
                  (ColorLanes){ink_channel(ink, 0), ink_channel(ink, 1), ink_channel(ink, 2)});
    }
}

static void draw(const Strokes *strokes, const Frame *frame, Tile *tile)
{
    const Bin bin = bins_of_tile(&strokes->bins, tile);
    if (bin.count == 0) {
        return;
    }
    const Cares cares = {tile->drawn, frame->spec.want_layers ? strokes->style.layer : LAYER_EMPTY};
    tile_open(tile);
    for (size_t i = 0; i < bin.count; i++) {
        const Segment *segment = &strokes->segments.items[bin.items[i]];
        const Box box = box_overlap(strokes->bins.boxes.items[bin.items[i]], tile->box);
        if (box.right - box.left >= TILE_WIDTH / 2 && passes_by(segment, box)) {
            continue;
        }
        if (cares.depth || cares.layer != LAYER_EMPTY) {
            trace(*segment, box, (Cares){true, cares.layer}, tile);
        } else {
            trace(*segment, box, (Cares){false, LAYER_EMPTY}, tile);
        }
    }
    lay_ink(strokes->style.opacity, frame->spec.line_levels, tile);
}

const StrokeKernels SIMD_NAME(stroke_kernels) = {draw};
