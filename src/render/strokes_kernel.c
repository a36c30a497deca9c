#include "render/strokes_kernel.h"

#include "render/tile_lanes.h"

/* A pixel belongs to a line's layer when the line is at least this strong there. */
static const float LAYER_STRENGTH = 0.12f;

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

/* Leaves the segment's ink in the scratch plane, wherever it is the strongest so far. */
static inline void trace(const Segment segment, Box box, Tile *tile)
{
    const float along_x = segment.dx * segment.per_squared_length;
    const float along_y = segment.dy * segment.per_squared_length;
    const int32_t ink = (int32_t)segment.ink + INK_MARK;
    for (int x = first_lane(box.left); x < box.right; x += LANES) {
        const IntLanes column = lanes_index() + x;
        const FloatLanes scale =
            lanes_keep((column >= box.left) & (column < box.right), lanes_splat(INK_STRENGTH_MAX));
        const FloatLanes across = pixel_centers(x) - segment.x;
        int offset = tile_offset(tile, x, box.top);
        for (int y = box.top; y < box.bottom; y++, offset += TILE_WIDTH) {
            const float down = (float)y + 0.5f - segment.y;
            const FloatLanes t = lanes_clamp(across * along_x + down * along_y, 0.0f, 1.0f);
            const FloatLanes off_x = across - t * segment.dx;
            const FloatLanes off_y = down - t * segment.dy;
            const FloatLanes coverage =
                lanes_clamp(segment.reach - lanes_sqrt(off_x * off_x + off_y * off_y), 0.0f, 1.0f);
            const IntLanes behind = segment.nearness + t * segment.nearness_change <
                                    lanes_load(tile->nearness + offset);
            const FloatLanes shown = 1.0f - lanes_keep(behind, lanes_load(tile->coverage + offset));
            const FloatLanes strength =
                coverage * shown * ((segment.strength + t * segment.strength_change) * scale);
            const IntLanes marked =
                (IntLanes)((BitLanes)lanes_to_int(strength) << INK_STRENGTH_SHIFT) + ink;
            lanes_store(tile->scratch + offset,
                        lanes_max((FloatLanes)marked, lanes_load(tile->scratch + offset)));
        }
    }
}

static inline FloatLanes ink_channel(IntLanes ink, int channel)
{
    const FloatLanes root = lanes_from_int(ink >> channel * INK_CHANNEL_BITS & INK_CHANNEL_MAX) *
                            (1.0f / INK_CHANNEL_MAX);
    return root * root;
}

/* Blends the scratch plane's ink into the tile, and wipes it. */
static void lay_ink(StrokeStyle style, int levels, Tile *tile)
{
    const float steps = levels > 0 ? (float)levels : INK_STRENGTH_MAX;
    for (int offset = 0; offset < TILE_PIXELS; offset += LANES) {
        const IntLanes ink = (IntLanes)lanes_load(tile->scratch + offset) - INK_MARK;
        const IntLanes inked = ink >= 1 << INK_STRENGTH_SHIFT;
        lanes_store(tile->scratch + offset, lanes_splat(0.0f));
        if (!lanes_bits(inked)) {
            continue;
        }
        const FloatLanes exact = lanes_from_int((ink & inked) >> INK_STRENGTH_SHIFT);
        const FloatLanes strength =
            lanes_from_int(lanes_to_int(exact * (steps / INK_STRENGTH_MAX) + 0.5f)) *
            (1.0f / steps);
        const FloatLanes opacity = strength * style.opacity;
        const FloatLanes layer = lanes_load(tile->layer + offset);
        plane_set(tile->layer + offset, (strength >= LAYER_STRENGTH) & (layer < (float)style.layer),
                  lanes_splat((float)style.layer));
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
    tile_open(tile);
    for (size_t i = 0; i < bin.count; i++) {
        const Segment *segment = &strokes->segments.items[bin.items[i]];
        const Box box = box_overlap(strokes->bins.boxes.items[bin.items[i]], tile->box);
        if (box.right - box.left < TILE_WIDTH / 2 || !passes_by(segment, box)) {
            trace(*segment, box, tile);
        }
    }
    lay_ink(strokes->style, frame->spec.line_levels, tile);
}

const StrokeKernels SIMD_NAME(stroke_kernels) = {draw};
