/* One frame on its way from pixels to cells, and the colours that its glyphs take. */
#ifndef GRAVITTY_OUTPUT_TEXT_CANVAS_H
#define GRAVITTY_OUTPUT_TEXT_CANVAS_H

#include "base/compute.h"
#include "output/text/mosaic.h"
#include "output/text/palette.h"
#include "render/image.h"
#include "term/cells.h"

enum {
    /* Rows of cells in one share of the work. */
    CANVAS_CHUNK_ROWS = 8,
    FULL_BLOCK = 0x2588,
    LAYER_COUNT = LAYER_GLOWING + 1,
};

typedef struct Stamps Stamps;

/* The glyphs that a format draws from. */
typedef enum Alphabet {
    ALPHABET_ASCII,
    ALPHABET_BLOCKS,
    ALPHABET_BRAILLE,
    ALPHABET_SYMBOLS,
} Alphabet;

typedef struct Canvas {
    Compute compute;
    const Image *image;
    const TextPalette *palette;
    Stamps *stamps; /* Room for the ASCII painter to work in. */
    const Mosaic *mosaic;
    Alphabet alphabet;
    TextGrid grid;
    uint8_t *layers; /* For each cell, the Layer that its glyph shows. */
    int flatness;    /* A mosaic whose two colours are this near in each channel takes just one. */
    float cell_aspect;    /* A cell's height over its width. */
    CellColor background; /* Of a cell with nothing in it. */
    bool light;           /* The background wants a dark foreground. */
} Canvas;

/* A sum of pixels. All zeros is none. */
typedef struct PixelSum {
    int red, green, blue, alpha;
    int count;
} PixelSum;

static inline void sum_add(PixelSum *sum, Pixel pixel)
{
    sum->red += pixel.red;
    sum->green += pixel.green;
    sum->blue += pixel.blue;
    sum->alpha += pixel.alpha;
    sum->count++;
}

static inline PixelSum sum_merge(PixelSum a, PixelSum b)
{
    return (PixelSum){a.red + b.red, a.green + b.green, a.blue + b.blue, a.alpha + b.alpha,
                      a.count + b.count};
}

/* From 0 to 1; 0 for no pixels. */
float sum_opacity(const PixelSum *sum);

/* The mean colour of what was drawn, with the background taken back out. */
Rgb sum_color(const PixelSum *sum, Rgb background);

/* How much light the pixels give, from 0 to 1, whatever the background. */
float sum_brightness(const PixelSum *sum, Rgb background);

static inline TextCell *canvas_cell(const Canvas *canvas, int column, int row)
{
    return &canvas->grid.cells[(size_t)row * (size_t)canvas->grid.columns + (size_t)column];
}

static inline uint8_t *canvas_layer(const Canvas *canvas, int column, int row)
{
    return &canvas->layers[(size_t)row * (size_t)canvas->grid.columns + (size_t)column];
}

static inline bool canvas_holds(const Canvas *canvas, int column, int row)
{
    return column >= 0 && column < canvas->grid.columns && row >= 0 && row < canvas->grid.rows;
}

/* Puts a glyph over the cell's background. */
static inline void canvas_put(const Canvas *canvas, int column, int row, Layer layer,
                              uint32_t glyph, CellColor foreground)
{
    TextCell *cell = canvas_cell(canvas, column, row);
    cell->glyph = glyph;
    cell->foreground = foreground;
    *canvas_layer(canvas, column, row) = (uint8_t)layer;
}

static inline TextCell canvas_blank(const Canvas *canvas)
{
    return (TextCell){' ', CELL_COLOR_DEFAULT, canvas->background};
}

/* A cell's pixels by layer; none when the image has no layers. */
typedef struct LayerSums {
    PixelSum of[LAYER_COUNT];
} LayerSums;

LayerSums canvas_sums(const Canvas *canvas, int column, int row);

static inline bool layer_is_wet(Layer layer)
{
    return layer == LAYER_LIQUID || layer == LAYER_FOAM;
}

static inline bool sums_hold_body(const LayerSums *sums)
{
    return sums->of[LAYER_BODY].count + sums->of[LAYER_GLOWING].count > 0;
}

/* Calls `paint_cell` for every cell, on the pool's threads. */
typedef void CellPainter(const Canvas *canvas, int column, int row);
void canvas_paint_cells(const Canvas *canvas, CellPainter *paint_cell);

/* A foreground of this colour's hue that stands out from the background by `strength`, from 0 to 1.
 * A glyph covers little of its cell, so the picture's own colours would be too faint. */
CellColor canvas_foreground(const Canvas *canvas, Rgb color, float strength);

/* The same for writing or a line, whose colour is not from the pixels and so awaits the theme. */
CellColor canvas_ink(const Canvas *canvas, Rgb color, float strength);

/* As canvas_ink, for a mark or a swatch, whose glyph may be solid. */
CellColor canvas_body_foreground(const Canvas *canvas, Rgb color, float strength);

/* The same for pixels of one layer, at the strength that suits it. */
CellColor canvas_layer_foreground(const Canvas *canvas, Layer layer, const PixelSum *sum);

/* The background for a cell of glyphs, in which its body, liquid or glow shows dimly, as far as the
 * palette allows. */
CellColor canvas_background(const Canvas *canvas, const LayerSums *sums);

/* The least alpha at which the grid is drawn. Where colour cannot fade it, it ends sooner. */
static inline int canvas_faintest_grid(const Canvas *canvas)
{
    static const int alphas[COLOR_DEPTH_TRUE + 1] = {
        [COLOR_DEPTH_NONE] = 80, [COLOR_DEPTH_16] = 70, [COLOR_DEPTH_256] = 30};
    return alphas[canvas->palette->depth];
}

/* Blanks the share of the cells that the image's fade asks for. Each changes once in a fade, which
 * costs a slow link little and needs no colour. */
void canvas_dissolve(const Canvas *canvas);

/* An ordered dither: a threshold between 0 and 1 for each place. */
float dither_threshold(int x, int y);

#endif
