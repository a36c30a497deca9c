/* Reading a tile's piece of a blur. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_BLUR_LANES_H
#define GRAVITTY_RENDER_BLUR_LANES_H

#include "render/blur.h"
#include "render/tile_lanes.h"

static inline ColorLanes colors_scale(ColorLanes color, FloatLanes factor)
{
    return (ColorLanes){color.red * factor, color.green * factor, color.blue * factor};
}

static inline FloatLanes between_rows(const float *upper, float amount)
{
    const FloatLanes above = lanes_load(upper);
    return above + (lanes_load(upper + TILE_WIDTH) - above) * amount;
}

/* At (x, y) from the tile's corner, and on to the right. */
static inline ColorLanes halo_at(const Halo *halo, int x, int y)
{
    const float place = ((float)y + 0.5f) * halo->rows_per_pixel + 0.5f;
    const int upper = (int)place;
    const float amount = place - (float)upper;
    const int offset = upper * TILE_WIDTH + x;
    return (ColorLanes){between_rows(halo->red + offset, amount),
                        between_rows(halo->green + offset, amount),
                        between_rows(halo->blue + offset, amount)};
}

#endif
