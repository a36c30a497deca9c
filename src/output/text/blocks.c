/* Half blocks: two pixels to a cell, one in the foreground and one in the background. */
#include <stdlib.h>

#include "base/bounds.h"
#include "base/scalar.h"
#include "output/text/painters.h"
#include "output/text/shrink_kernel.h"

enum {
    UPPER_HALF = 0x2580,
    LOWER_HALF = 0x2584,
};

/* With no colour, the opacities from which a half is solid and a cell is shaded. */
enum {
    SOLID_ALPHA = 180,
    SHADED_ALPHA = 60,
};

/* By the quarters of the cell that they cover. */
static const uint32_t shades[] = {' ', 0x2591, 0x2592, 0x2593};

/* Near the background a coarse palette has only greys. So a pixel is left as background until it
 * differs from the background by `least`, and is then moved out to `step`, where hues begin. */
static const struct {
    int least, step;
} contrasts[] = {
    [COLOR_DEPTH_16] = {44, 140}, [COLOR_DEPTH_256] = {38, 76}, [COLOR_DEPTH_TRUE] = {2, 0}};

/* Of the colour that a halo's shades are drawn in. */
static const float HALO_STRENGTH = 0.66f;

static int contrast_of(Pixel pixel, Rgb background)
{
    return max_int(abs(pixel.red - background.red),
                   max_int(abs(pixel.green - background.green), abs(pixel.blue - background.blue)));
}

static uint8_t stretch(uint8_t level, uint8_t origin, int from, int to)
{
    return (uint8_t)clamp_int(origin + (level - origin) * to / from, 0, 255);
}

/* For a pixel that differs from the background. */
static Rgb with_contrast(Pixel pixel, Rgb background, int wanted)
{
    const int contrast = contrast_of(pixel, background);
    return (Rgb){stretch(pixel.red, background.red, contrast, wanted),
                 stretch(pixel.green, background.green, contrast, wanted),
                 stretch(pixel.blue, background.blue, contrast, wanted)};
}

static inline CellColor half_color(const Canvas *canvas, Pixel pixel)
{
    const Rgb background = canvas->image->background;
    const int contrast = contrast_of(pixel, background);
    if (contrast < contrasts[canvas->palette->depth].least) {
        return canvas->background;
    }
    const int step = contrasts[canvas->palette->depth].step;
    return text_palette_color(canvas->palette, contrast < step
                                                   ? with_contrast(pixel, background, step)
                                                   : (Rgb){pixel.red, pixel.green, pixel.blue});
}

/* The terminal's own background can only be a background, so the other half is the foreground.
 */
static inline TextCell halved_cell(const Canvas *canvas, Pixel upper, Pixel lower)
{
    const CellColor above = half_color(canvas, upper);
    const CellColor below = half_color(canvas, lower);
    if (above == below) {
        return (TextCell){' ', CELL_COLOR_DEFAULT, above};
    }
    return below == canvas->background ? (TextCell){UPPER_HALF, above, below}
                                       : (TextCell){LOWER_HALF, below, above};
}

static uint32_t shade_of(const PixelSum *halo)
{
    const int quarters = (int)(4.0f * sum_opacity(halo) + 0.5f);
    return shades[min_int(quarters, (int)COUNT_OF(shades) - 1)];
}

/* With no colour, only bodies are solid, and lines are the lightest shade. */
static uint32_t plain_glyph(Pixel upper, Pixel lower, bool body)
{
    if (body && upper.alpha >= SOLID_ALPHA) {
        return lower.alpha >= SOLID_ALPHA ? FULL_BLOCK : UPPER_HALF;
    }
    if (body && lower.alpha >= SOLID_ALPHA) {
        return LOWER_HALF;
    }
    return shades[upper.alpha + lower.alpha >= 2 * SHADED_ALPHA];
}

/* Short of true colour a halo would be one flat ring. Shades let it fade. */
static TextCell coarse_cell(const Canvas *canvas, Pixel upper, Pixel lower, int column, int row)
{
    const LayerSums sums = canvas_sums(canvas, column, row);
    const PixelSum halo = sum_merge(sums.of[LAYER_EMPTY], sums.of[LAYER_HAZE]);
    const bool body = sums_hold_body(&sums);
    const bool wet = sums.of[LAYER_LIQUID].count + sums.of[LAYER_FOAM].count > 0;
    const bool hazy = sums.of[LAYER_HAZE].count > 0 && canvas->palette->depth != COLOR_DEPTH_NONE;
    if (!body && !wet && !hazy && sums.of[LAYER_LINE].count == 0 && shade_of(&halo) != ' ') {
        const Rgb color = sum_color(&halo, canvas->image->background);
        return (TextCell){shade_of(&halo), canvas_foreground(canvas, color, HALO_STRENGTH),
                          canvas->background};
    }
    if (canvas->palette->depth == COLOR_DEPTH_NONE) {
        return (TextCell){plain_glyph(upper, lower, body), CELL_COLOR_DEFAULT, CELL_COLOR_DEFAULT};
    }
    return halved_cell(canvas, upper, lower);
}

static void paint_rows(void *context, Chunk chunk)
{
    const Canvas *canvas = context;
    const ShrinkKernels *kernels = SIMD_SELECT(shrink_kernels, canvas->compute.simd);
    const ColorDepth depth = canvas->palette->depth;
    const int columns = canvas->grid.columns;
    const int half_rows = 2 * canvas->grid.rows;
    Pixel upper[MAX_IMAGE_SIDE];
    Pixel lower[MAX_IMAGE_SIDE];
    for (int row = (int)chunk.begin; row < (int)chunk.end; row++) {
        kernels->shrink_row(canvas->image, columns, half_rows, 2 * row, upper);
        kernels->shrink_row(canvas->image, columns, half_rows, 2 * row + 1, lower);
        TextCell *cells = canvas_cell(canvas, 0, row);
        for (int x = 0; x < columns; x++) {
            cells[x] = depth == COLOR_DEPTH_TRUE ? halved_cell(canvas, upper[x], lower[x])
                                                 : coarse_cell(canvas, upper[x], lower[x], x, row);
        }
    }
}

bool blocks_paint(Canvas *canvas)
{
    parallel_for(canvas->compute.pool, (size_t)canvas->grid.rows, CANVAS_CHUNK_ROWS, paint_rows,
                 canvas);
    return true;
}
