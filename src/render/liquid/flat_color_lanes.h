/* Blending flat colours with antialiased edges. For the liquid's *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_LIQUID_FLAT_COLOR_LANES_H
#define GRAVITTY_RENDER_LIQUID_FLAT_COLOR_LANES_H

#include "render/liquid/colors.h"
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

static inline ColorLanes flat_color_splat(FlatColor flat_color)
{
    return (ColorLanes){lanes_splat(flat_color.red), lanes_splat(flat_color.green),
                        lanes_splat(flat_color.blue)};
}

static inline ColorLanes flat_color_over(ColorLanes under, FlatColor flat_color,
                                         FloatLanes coverage)
{
    return (ColorLanes){under.red + (flat_color.red - under.red) * coverage,
                        under.green + (flat_color.green - under.green) * coverage,
                        under.blue + (flat_color.blue - under.blue) * coverage};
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
