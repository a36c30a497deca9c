/* For each cell, the glyph that suits what is in it: a block mosaic in two colours for solids and
 * for light, and braille for lines. Small bodies and faces come later, over these. */
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/text/braille.h"
#include "output/text/fit_kernel.h"
#include "output/text/painters.h"

_Static_assert((int)FIT_CELL_WIDTH == BRAILLE_CELL_WIDTH &&
                   (int)FIT_CELL_HEIGHT == BRAILLE_CELL_HEIGHT,
               "mosaics and braille read one image");

enum {
    /* Sets of layers. */
    HALO = 1 << LAYER_EMPTY,
    GRID = 1 << LAYER_GRID,
    LINES = GRID | 1 << LAYER_LINE,
    HAZE = 1 << LAYER_HAZE,
    BODIES = 1 << LAYER_BODY | 1 << LAYER_GLOWING,
    SOLIDS = BODIES | 1 << LAYER_LIQUID | 1 << LAYER_FOAM,

    /* Alphas. A halo is worth a mosaic from the first, and from the second it hides the grid. */
    SHAPED_HALO = 12,
    DAZZLING_HALO = 30,
};

/* A colour that is this near to the background in every channel is left as the background. Near it,
 * a coarse palette has only greys. */
static const int background_reach[] = {
    [COLOR_DEPTH_16] = 44, [COLOR_DEPTH_256] = 24, [COLOR_DEPTH_TRUE] = 1};

/* A copy of a cell's part of the image. */
typedef struct Patch {
    Pixel pixels[FIT_CELL_PIXELS];
    uint8_t layers[FIT_CELL_PIXELS];
    unsigned layer_set;
    Pixel backdrop; /* The least opaque pixel: what lies behind the lines and the solids. */
} Patch;

/* Cells of one row that wait for their fit. */
typedef struct Queue {
    const Canvas *canvas;
    int row;
    int columns[FIT_BATCH_CELLS];
    FitBatch batch;
} Queue;

static int difference(Pixel a, Pixel b)
{
    return max_int(abs(a.red - b.red), max_int(abs(a.green - b.green), abs(a.blue - b.blue)));
}

static int contrast_of(const Canvas *canvas, Pixel pixel)
{
    const Rgb background = canvas->image->background;
    return difference(pixel, (Pixel){background.red, background.green, background.blue, 0});
}

static CellColor cell_color(const Canvas *canvas, Pixel pixel)
{
    return contrast_of(canvas, pixel) <= background_reach[canvas->palette->depth]
               ? canvas->background
               : text_palette_color(canvas->palette, (Rgb){pixel.red, pixel.green, pixel.blue});
}

/* The terminal's own background can never be a foreground, so where a mosaic has no glyph and its
 * colours cannot be swapped, dots stand in. */
static TextCell mosaic_cell(const Mosaic *mosaic, uint32_t mask, CellColor on, CellColor off)
{
    if (mosaic->glyphs[mask] != 0) {
        return (TextCell){mosaic->glyphs[mask], on, off};
    }
    if (off != CELL_COLOR_DEFAULT) {
        return (TextCell){mosaic->glyphs[mask ^ mosaic->full_mask], off, on};
    }
    uint32_t dots = 0;
    for (int part = 0; part < MOSAIC_MAX_PARTS; part++) {
        dots |= mask >> part & 1 ? braille_dot(part % 2, part / 2) : 0;
    }
    return (TextCell){dots, on, off};
}

/* The colour that is nearer to the picture's background is the cell's, so that neighbours tend to
 * share it. */
static TextCell fitted_cell(const Canvas *canvas, const FitBatch *batch, int index)
{
    const Pixel inside = batch->inside[index];
    const Pixel outside = batch->outside[index];
    if (difference(inside, outside) <= canvas->flatness) {
        return (TextCell){' ', CELL_COLOR_DEFAULT, cell_color(canvas, batch->whole[index])};
    }
    const bool swap = contrast_of(canvas, inside) < contrast_of(canvas, outside);
    const CellColor on = cell_color(canvas, swap ? outside : inside);
    const CellColor off = cell_color(canvas, swap ? inside : outside);
    if (on == off) {
        return (TextCell){' ', CELL_COLOR_DEFAULT, off};
    }
    const Mosaic *mosaic = canvas->mosaic;
    return mosaic_cell(mosaic, batch->masks[index] ^ (swap ? mosaic->full_mask : 0), on, off);
}

static void queue_flush(Queue *queue)
{
    const Canvas *canvas = queue->canvas;
    SIMD_SELECT(fit_kernels, canvas->compute.simd)->fit(&queue->batch, canvas->mosaic->rows);
    for (int i = 0; i < queue->batch.count; i++) {
        *canvas_cell(canvas, queue->columns[i], queue->row) = fitted_cell(canvas, &queue->batch, i);
    }
    queue->batch.count = 0;
}

static void queue_add(Queue *queue, const Patch *patch, int column)
{
    const int place = queue->batch.count++;
    queue->columns[place] = column;
    for (int i = 0; i < FIT_CELL_PIXELS; i++) {
        queue->batch.pixels[i][place] = patch->pixels[i];
    }
    if (queue->batch.count == FIT_BATCH_CELLS) {
        queue_flush(queue);
    }
}

/* Returns whether the pixels differ. */
static bool read_pixels(Patch *patch, const Image *image, int column, int row)
{
    const Pixel *first =
        &image->pixels[row * FIT_CELL_HEIGHT * image->width + column * FIT_CELL_WIDTH];
    for (ptrdiff_t y = 0; y < FIT_CELL_HEIGHT; y++) {
        memcpy(&patch->pixels[y * FIT_CELL_WIDTH], first + y * image->width,
               FIT_CELL_WIDTH * sizeof(Pixel));
    }
    return memcmp(patch->pixels, patch->pixels + 1, sizeof patch->pixels - sizeof(Pixel)) != 0;
}

static void read_layers(Patch *patch, const Image *image, int column, int row)
{
    const uint8_t *first =
        &image->layers[row * FIT_CELL_HEIGHT * image->width + column * FIT_CELL_WIDTH];
    patch->layer_set = 0;
    patch->backdrop = patch->pixels[0];
    for (int i = 0; i < FIT_CELL_PIXELS; i++) {
        patch->layers[i] = first[i / FIT_CELL_WIDTH * image->width + i % FIT_CELL_WIDTH];
        patch->layer_set |= 1U << patch->layers[i];
        patch->backdrop =
            patch->pixels[i].alpha < patch->backdrop.alpha ? patch->pixels[i] : patch->backdrop;
    }
}

/* A part is on where these layers cover half of it. */
static uint32_t cover_mask(const Mosaic *mosaic, const Patch *patch, unsigned layers)
{
    int balance[MOSAIC_MAX_PARTS] = {0};
    for (int i = 0; i < FIT_CELL_PIXELS; i++) {
        const int down = (2 * (i / FIT_CELL_WIDTH) + 1) * mosaic->rows / (2 * FIT_CELL_HEIGHT);
        const int across = 2 * (i % FIT_CELL_WIDTH) / FIT_CELL_WIDTH;
        balance[2 * down + across] += layers >> patch->layers[i] & 1 ? 1 : -1;
    }
    uint32_t mask = 0;
    for (int part = 0; part < 2 * mosaic->rows; part++) {
        mask |= (uint32_t)(balance[part] >= 0) << part;
    }
    return mask;
}

static void paint_dots(const Canvas *canvas, CellColor background, unsigned shown, int column,
                       int row)
{
    const LayerSums sums = canvas_sums(canvas, column, row);
    *canvas_cell(canvas, column, row) = (TextCell){' ', CELL_COLOR_DEFAULT, background};
    braille_paint_dots(canvas, &sums, shown, column, row);
}

static void paint_uncolored(const Canvas *canvas, const Patch *patch, int column, int row)
{
    const uint32_t mask = patch->layer_set & BODIES ? cover_mask(canvas->mosaic, patch, BODIES) : 0;
    if (mask == 0) {
        paint_dots(canvas, canvas->background, ~0U, column, row);
        return;
    }
    TextCell cell = mosaic_cell(canvas->mosaic, mask, CELL_COLOR_DEFAULT, CELL_COLOR_DEFAULT);
    if (mask == canvas->mosaic->full_mask) {
        static const uint32_t shades[] = {U'░', U'░', U'▒', U'▓', U'█', U'█'};
        const LayerSums sums = canvas_sums(canvas, column, row);
        const PixelSum body = sum_merge(sums.of[LAYER_BODY], sums.of[LAYER_GLOWING]);
        const float brightness = sum_brightness(&body, canvas->image->background);
        const size_t last = COUNT_OF(shades) - 1;
        cell.glyph = shades[(size_t)(brightness * (float)last)];
    }
    *canvas_cell(canvas, column, row) = cell;
    *canvas_layer(canvas, column, row) = LAYER_BODY;
}

/* A palette has only greys between a colour and the background, so there a solid's edge is not
 * blended. Returns false for a cell that the solid fills. */
static bool paint_hard_edge(const Canvas *canvas, const Patch *patch, int column, int row)
{
    const uint32_t mask = cover_mask(canvas->mosaic, patch, SOLIDS);
    if (mask == canvas->mosaic->full_mask) {
        return false;
    }
    PixelSum sum = {0};
    for (int i = 0; i < FIT_CELL_PIXELS; i++) {
        if (SOLIDS >> patch->layers[i] & 1) {
            sum_add(&sum, patch->pixels[i]);
        }
    }
    const CellColor color =
        text_palette_color(canvas->palette, sum_color(&sum, canvas->image->background));
    *canvas_cell(canvas, column, row) =
        mask == 0 ? canvas_blank(canvas)
                  : mosaic_cell(canvas->mosaic, mask, color, canvas->background);
    return true;
}

/* Lines and soft edges beside a solid would tint its cell's background, and show the cell as a box.
 */
static void isolate_solids(Patch *patch)
{
    if (patch->backdrop.alpha >= SHAPED_HALO && !(patch->layer_set & LINES)) {
        return;
    }
    for (int i = 0; i < FIT_CELL_PIXELS; i++) {
        patch->pixels[i] = SOLIDS >> patch->layers[i] & 1 ? patch->pixels[i] : patch->backdrop;
    }
}

static void paint_solid(Queue *queue, Patch *patch, int column)
{
    const Canvas *canvas = queue->canvas;
    *canvas_layer(canvas, column, queue->row) =
        patch->layer_set & BODIES ? LAYER_BODY : LAYER_LIQUID;
    if (canvas->palette->depth == COLOR_DEPTH_TRUE) {
        isolate_solids(patch);
    } else if (paint_hard_edge(canvas, patch, column, queue->row)) {
        return;
    }
    queue_add(queue, patch, column);
}

/* Whether a cell's haze or halo is a mosaic. 256 colours have too few dark ones for a halo, and 16
 * for haze too, which are stippled instead. */
static bool is_fitted_light(const Canvas *canvas, const Patch *patch)
{
    const ColorDepth depth = canvas->palette->depth;
    return patch->layer_set & HAZE
               ? depth >= COLOR_DEPTH_256
               : depth == COLOR_DEPTH_TRUE && patch->backdrop.alpha >= SHAPED_HALO;
}

static void paint_layered(Queue *queue, Patch *patch, int column)
{
    const Canvas *canvas = queue->canvas;
    const bool dazzling = patch->backdrop.alpha >= DAZZLING_HALO;
    const unsigned lines = patch->layer_set & (dazzling ? LINES & ~GRID : LINES);
    if (canvas->palette->depth == COLOR_DEPTH_NONE) {
        paint_uncolored(canvas, patch, column, queue->row);
    } else if (patch->layer_set & SOLIDS) {
        paint_solid(queue, patch, column);
    } else if (lines == 0 && is_fitted_light(canvas, patch)) {
        queue_add(queue, patch, column);
    } else if (canvas->palette->depth == COLOR_DEPTH_TRUE) {
        paint_dots(canvas, cell_color(canvas, patch->backdrop), lines, column, queue->row);
    } else {
        paint_dots(canvas, canvas->background, lines | HAZE | HALO, column, queue->row);
    }
}

static void paint_rows(void *context, Chunk chunk)
{
    const Canvas *canvas = context;
    const Image *image = canvas->image;
    Queue queue = {.canvas = canvas};
    for (queue.row = (int)chunk.begin; queue.row < (int)chunk.end; queue.row++) {
        for (int column = 0; column < canvas->grid.columns; column++) {
            Patch patch;
            const bool varied = read_pixels(&patch, image, column, queue.row);
            if (!varied && (patch.pixels[0].alpha == 0 || !image->layers)) {
                *canvas_cell(canvas, column, queue.row) =
                    (TextCell){' ', CELL_COLOR_DEFAULT, cell_color(canvas, patch.pixels[0])};
            } else if (!image->layers) {
                queue_add(&queue, &patch, column);
            } else {
                read_layers(&patch, image, column, queue.row);
                paint_layered(&queue, &patch, column);
            }
        }
        queue_flush(&queue);
    }
}

bool symbols_paint(Canvas *canvas)
{
    parallel_for(canvas->compute.pool, (size_t)canvas->grid.rows, CANVAS_CHUNK_ROWS, paint_rows,
                 canvas);
    return true;
}
