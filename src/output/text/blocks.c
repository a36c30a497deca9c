/* Half blocks: two pixels to a cell, one in ink and one in paper. */
#include <stdlib.h>

#include "base/bounds.h"
#include "base/scalar.h"
#include "output/text/painters.h"
#include "output/text/shrink_kernel.h"

enum {
    UPPER_HALF = 0x2580,
    LOWER_HALF = 0x2584,
    FULL_BLOCK = 0x2588,
    LIGHT_SHADE = 0x2591,
    MEDIUM_SHADE = 0x2592,
};

/* The opacities from which a half is solid and, with no colour, a cell is shaded. */
enum {
    SOLID_ALPHA = 200,
    MEDIUM_ALPHA = 120,
    LIGHT_ALPHA = 48,
};

/* Near the background a coarse palette has only greys. So a pixel is left as paper until it
 * differs from the background by `least`, and is then moved out to `step`, where hues begin. */
static const struct {
    int least, step;
} contrasts[] = {
    [COLOR_DEPTH_16] = {44, 140}, [COLOR_DEPTH_256] = {38, 76}, [COLOR_DEPTH_TRUE] = {2, 0}};

static uint8_t stretch(uint8_t level, uint8_t origin, int from, int to)
{
    return (uint8_t)clamp_int(origin + (level - origin) * to / from, 0, 255);
}

static bool is_greyish(Rgb color, int contrast)
{
    const int most = max_int(color.red, max_int(color.green, color.blue));
    return 3 * (most - min_int(color.red, min_int(color.green, color.blue))) < contrast;
}

static CellColor half_color(const Canvas *canvas, Pixel pixel)
{
    const Rgb paper = canvas->image->background;
    const int contrast = max_int(abs(pixel.red - paper.red), max_int(abs(pixel.green - paper.green),
                                                                     abs(pixel.blue - paper.blue)));
    if (contrast < contrasts[canvas->palette->depth].least) {
        return canvas->paper;
    }
    const int step = contrasts[canvas->palette->depth].step;
    Rgb color = {pixel.red, pixel.green, pixel.blue};
    if (contrast < step) {
        /* Faint things of opposite hues, such as a halo over the grid, add up to a stray grey. */
        if (pixel.alpha < SOLID_ALPHA && is_greyish(color, contrast)) {
            return canvas->paper;
        }
        color = (Rgb){stretch(color.red, paper.red, contrast, step),
                      stretch(color.green, paper.green, contrast, step),
                      stretch(color.blue, paper.blue, contrast, step)};
    }
    return palette_color(canvas->palette, color);
}

/* The terminal's own paper can only be shown as paper, so the other half takes the ink. */
static Cell colored_cell(const Canvas *canvas, Pixel upper, Pixel lower)
{
    const CellColor above = half_color(canvas, upper);
    const CellColor below = half_color(canvas, lower);
    if (above == below) {
        return (Cell){' ', CELL_COLOR_DEFAULT, above};
    }
    return below == canvas->paper ? (Cell){UPPER_HALF, above, below}
                                  : (Cell){LOWER_HALF, below, above};
}

static uint32_t plain_glyph(Pixel upper, Pixel lower)
{
    if (upper.alpha >= SOLID_ALPHA) {
        return lower.alpha >= SOLID_ALPHA ? FULL_BLOCK : UPPER_HALF;
    }
    if (lower.alpha >= SOLID_ALPHA) {
        return LOWER_HALF;
    }
    const int alpha = (upper.alpha + lower.alpha) / 2;
    if (alpha >= MEDIUM_ALPHA) {
        return MEDIUM_SHADE;
    }
    return alpha >= LIGHT_ALPHA ? LIGHT_SHADE : ' ';
}

static void paint_rows(void *context, Chunk chunk)
{
    const Canvas *canvas = context;
    const ShrinkKernels *kernels = SIMD_SELECT(shrink_kernels, canvas->compute.simd);
    const int columns = canvas->grid.columns;
    const int half_rows = 2 * canvas->grid.rows;
    Pixel upper[MAX_IMAGE_SIDE];
    Pixel lower[MAX_IMAGE_SIDE];
    for (int row = (int)chunk.begin; row < (int)chunk.end; row++) {
        kernels->shrink_row(canvas->image, columns, half_rows, 2 * row, upper);
        kernels->shrink_row(canvas->image, columns, half_rows, 2 * row + 1, lower);
        Cell *cells = canvas_cell(canvas, 0, row);
        for (int x = 0; x < columns; x++) {
            if (canvas->palette->depth == COLOR_DEPTH_NONE) {
                cells[x] = canvas_blank(canvas);
                cells[x].glyph = plain_glyph(upper[x], lower[x]);
            } else {
                cells[x] = colored_cell(canvas, upper[x], lower[x]);
            }
        }
    }
}

bool blocks_paint(Canvas *canvas)
{
    parallel_for(canvas->compute.pool, (size_t)canvas->grid.rows, CANVAS_CHUNK_ROWS, paint_rows,
                 canvas);
    return true;
}
