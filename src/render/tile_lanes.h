/* Drawing into a tile, a vector of pixels at a time. For *_kernel.c files only.
 *
 * A wider build visits more pixels outside a thing's box.
 * The bytes stay the same as long as those get no coverage and finite colours. */
#ifndef GRAVITTY_RENDER_TILE_LANES_H
#define GRAVITTY_RENDER_TILE_LANES_H

#include "base/simd/lanes.h"
#include "base/simd/vector_lanes.h"
#include "render/tile.h"

typedef struct ColorLanes {
    FloatLanes red, green, blue;
} ColorLanes;

/* A solid's share of some pixels, once depth has had its say. */
typedef struct Claim {
    int offset;
    FloatLanes added; /* How much of its colour shows. */
    FloatLanes kept;  /* How much of what was there still does. */
} Claim;

static inline int first_lane(int x)
{
    return x & -LANES;
}

/* Where a vector that holds column x starts: there, unless it would run past the tile. */
static inline int lanes_start(const Tile *tile, int x)
{
    return min_int(x, tile->box.left + TILE_WIDTH - LANES);
}

static inline IntLanes in_columns(Box box, int x)
{
    const IntLanes column = lanes_index() + x;
    return (column >= box.left) & (column < box.right);
}

static inline FloatLanes pixel_centers(int x)
{
    return lanes_from_int(lanes_index() + x) + 0.5f;
}

/* The line of sight through each pixel, in eye space. Its z is 1. */
static inline VectorLanes ray_through(const Frame *frame, int x, int y)
{
    return (VectorLanes){(pixel_centers(x) - frame->center_x) * (1.0f / frame->focal_x),
                         lanes_splat(((float)y + 0.5f - frame->center_y) / frame->focal_y),
                         lanes_splat(1.0f)};
}

static inline FloatLanes lanes_keep(IntLanes mask, FloatLanes lanes)
{
    return (FloatLanes)(mask & (IntLanes)lanes);
}

static inline FloatLanes lanes_smooth(FloatLanes lanes)
{
    const FloatLanes t = lanes_clamp(lanes, 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

static inline ColorLanes colors_from(LinearRgb color, FloatLanes factor)
{
    return (ColorLanes){color.red * factor, color.green * factor, color.blue * factor};
}

static inline ColorLanes colors_add(ColorLanes a, ColorLanes b)
{
    return (ColorLanes){a.red + b.red, a.green + b.green, a.blue + b.blue};
}

static inline FloatLanes lanes_encode(FloatLanes linear)
{
    const FloatLanes root = lanes_sqrt(lanes_min(linear, lanes_splat(1.0f)));
    return lanes_select(linear < SRGB_KNEE, linear * SRGB_SLOPE, SRGB_FROM_ROOT(root));
}

/* From light to what is shown. Light past 1 is cut off, channel by channel. */
static inline ColorLanes colors_encode(ColorLanes light)
{
    return (ColorLanes){lanes_encode(light.red), lanes_encode(light.green),
                        lanes_encode(light.blue)};
}

static inline void plane_blend(float *plane, Claim claim, FloatLanes value)
{
    float *pixels = plane + claim.offset;
    lanes_store(pixels, lanes_load(pixels) * claim.kept + value * claim.added);
}

static inline void plane_set(float *pixels, IntLanes mask, FloatLanes value)
{
    lanes_store(pixels, lanes_select(mask, value, lanes_load(pixels)));
}

static inline void planes_blend(ColorPlanes *planes, Claim claim, ColorLanes color)
{
    plane_blend(planes->red, claim, color.red);
    plane_blend(planes->green, claim, color.green);
    plane_blend(planes->blue, claim, color.blue);
}

/* Tests and writes depth. A solid goes over what is farther and under what is nearer, so solids
 * need no sorting and their soft edges still blend. */
static inline Claim tile_claim(Tile *tile, int offset, FloatLanes coverage, FloatLanes nearness,
                               int layer)
{
    const IntLanes in_front = (nearness > lanes_load(tile->nearness + offset)) & (coverage > 0.0f);
    const FloatLanes uncovered = 1.0f - lanes_load(tile->coverage + offset);
    const FloatLanes added = lanes_select(in_front, coverage, coverage * uncovered);
    plane_set(tile->nearness + offset, in_front, nearness);
    plane_set(tile->layer + offset, added >= 0.5f, lanes_splat((float)layer));
    return (Claim){offset, added, 1.0f - lanes_keep(in_front, coverage)};
}

/* Paints an sRGB colour without touching the glow, as what is translucent does. */
static inline void tile_tint(Tile *tile, Claim claim, ColorLanes color)
{
    planes_blend(&tile->color, claim, color);
    plane_blend(tile->coverage, claim, lanes_splat(1.0f));
}

/* Paints a solid, which hides the glow behind it and gives its own. Both colours are linear. */
static inline void tile_paint(Tile *tile, Claim claim, ColorLanes light, ColorLanes glow)
{
    tile_tint(tile, claim, colors_encode(light));
    if (tile->glowing) {
        planes_blend(&tile->glow, claim, glow);
    }
}

#endif
