/* Laying flat inks with soft edges. For the liquid's *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_LIQUID_INK_LANES_H
#define GRAVITTY_RENDER_LIQUID_INK_LANES_H

#include "render/liquid/inks.h"
#include "render/tile_lanes.h"

/* How much of a pixel is covered whose centre is this many pixels inside an edge. Where bytes are
 * dear an edge has few levels, and one between two like colours has none. */
static inline FloatLanes edge_coverage(const Frame *frame, FloatLanes inside)
{
    const FloatLanes coverage = lanes_clamp(inside + 0.5f, 0.0f, 1.0f);
    if (frame->spec.line_levels == 0) {
        return coverage;
    }
    return lanes_from_int(lanes_to_int(coverage * 2.0f + 0.5f)) * 0.5f;
}

static inline FloatLanes faint_edge_coverage(const Frame *frame, FloatLanes inside)
{
    return frame->spec.line_levels == 0 ? edge_coverage(frame, inside)
                                        : lanes_keep(inside > 0.0f, lanes_splat(1.0f));
}

static inline ColorLanes ink_splat(Ink ink)
{
    return (ColorLanes){lanes_splat(ink.red), lanes_splat(ink.green), lanes_splat(ink.blue)};
}

static inline ColorLanes ink_over(ColorLanes under, Ink ink, FloatLanes coverage)
{
    return (ColorLanes){under.red + (ink.red - under.red) * coverage,
                        under.green + (ink.green - under.green) * coverage,
                        under.blue + (ink.blue - under.blue) * coverage};
}

/* Paints over whatever is there. */
static inline void tile_cover(Tile *tile, int offset, FloatLanes coverage, ColorLanes color,
                              FloatLanes layer)
{
    tile_open(tile);
    tile_tint(tile, (Claim){offset, coverage, 1.0f - coverage}, color);
    plane_set(tile->layer + offset, coverage >= 0.5f, layer);
}

#endif
