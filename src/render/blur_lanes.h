/* Reading a tile's piece of a blur. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_BLUR_LANES_H
#define GRAVITTY_RENDER_BLUR_LANES_H

#include "render/blur.h"
#include "render/tile_lanes.h"

enum {
    HALO_ROWS = TILE_HEIGHT + 2
};

/* One tile's piece: a row of pixels through each row of cells, starting with the one above the
 * tile. */
typedef struct Halo {
    _Alignas(MEMORY_ALIGNMENT) float red[HALO_ROWS * TILE_WIDTH];
    float green[HALO_ROWS * TILE_WIDTH];
    float blue[HALO_ROWS * TILE_WIDTH];
    float rows_per_pixel;
} Halo;

static inline bool any_light(const LightCell *corner, ptrdiff_t stride, int columns, int rows)
{
    for (int row = 0; row < rows; row++) {
        LightCell sum = {0};
        for (int column = 0; column < columns; column++) {
            sum += corner[row * stride + column];
        }
        if (sum[0] + sum[1] + sum[2] > 0.0f) {
            return true;
        }
    }
    return false;
}

/* Returns whether any light falls on the tile with this box; if not, `halo` is left alone. */
static inline bool blur_halo(const Blur *blur, Box box, Halo *halo)
{
    const BlurLevel *level = &blur->levels[0];
    const LightCell *corner =
        blur_row(level, box.top / blur->cell_height - 1) + box.left / blur->cell_width - 1;
    const int rows = TILE_HEIGHT / blur->cell_height + 2;
    const int columns = TILE_WIDTH / blur->cell_width + 2;
    if (!any_light(corner, level->stride, columns, rows)) {
        return false;
    }
    float cells[3][HALO_ROWS][TILE_WIDTH + 2 + LANES];
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            for (int channel = 0; channel < 3; channel++) {
                cells[channel][row][column] = corner[row * level->stride + column][channel];
            }
        }
    }
    float *const planes[] = {halo->red, halo->green, halo->blue};
    halo->rows_per_pixel = 1.0f / (float)blur->cell_height;
    for (int x = 0; x < TILE_WIDTH; x += LANES) {
        const FloatLanes place = pixel_centers(x) * (1.0f / (float)blur->cell_width) + 0.5f;
        const IntLanes column = lanes_to_int(place);
        const FloatLanes onward = place - lanes_from_int(column);
        for (int row = 0; row < rows; row++) {
            for (int channel = 0; channel < 3; channel++) {
                const float *first = &cells[channel][row][column[0]];
                const FloatLanes left = lanes_permute(lanes_load(first), column - column[0]);
                const FloatLanes right = lanes_permute(lanes_load(first + 1), column - column[0]);
                lanes_store(planes[channel] + row * TILE_WIDTH + x, left + (right - left) * onward);
            }
        }
    }
    return true;
}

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
