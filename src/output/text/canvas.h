/* One frame on its way from pixels to cells, and how its colours become ink. */
#ifndef GRAVITTY_OUTPUT_TEXT_CANVAS_H
#define GRAVITTY_OUTPUT_TEXT_CANVAS_H

#include "base/compute.h"
#include "output/text/palette.h"
#include "render/image.h"
#include "term/cells.h"

enum {
    /* Rows of cells in one share of the work. */
    CANVAS_CHUNK_ROWS = 8,
    FULL_BLOCK = 0x2588,
    LAYER_COUNT = LAYER_GLOWING + 1,
};

typedef struct Specks Specks;

typedef struct Canvas {
    Compute compute;
    const Image *image;
    const TextPalette *palette;
    Specks *specks; /* Room for the ASCII painter to work in. */
    TextGrid grid;
    float cell_aspect; /* A cell's height over its width. */
    CellColor paper;   /* Of a cell with nothing in it. */
    bool light;        /* The paper wants dark ink. */
} Canvas;

/* A sum of pixels. All zeros is none. */
typedef struct Tint {
    int red, green, blue, alpha;
    int count;
} Tint;

static inline void tint_add(Tint *tint, Pixel pixel)
{
    tint->red += pixel.red;
    tint->green += pixel.green;
    tint->blue += pixel.blue;
    tint->alpha += pixel.alpha;
    tint->count++;
}

static inline Tint tint_sum(Tint a, Tint b)
{
    return (Tint){a.red + b.red, a.green + b.green, a.blue + b.blue, a.alpha + b.alpha,
                  a.count + b.count};
}

/* From 0 to 1; 0 for no pixels. */
float tint_opacity(const Tint *tint);

/* The mean colour of what was drawn, with the background taken back out. */
Rgb tint_color(const Tint *tint, Rgb background);

/* How much light the pixels give, from 0 to 1, whatever the background. */
float tint_brightness(const Tint *tint, Rgb background);

static inline TextCell *canvas_cell(const Canvas *canvas, int column, int row)
{
    return &canvas->grid.cells[(size_t)row * (size_t)canvas->grid.columns + (size_t)column];
}

static inline TextCell canvas_blank(const Canvas *canvas)
{
    return (TextCell){' ', CELL_COLOR_DEFAULT, canvas->paper};
}

/* A cell's pixels by layer; none when the image has no layers. */
typedef struct LayerTints {
    Tint of[LAYER_COUNT];
} LayerTints;

LayerTints canvas_tints(const Canvas *canvas, int column, int row);

static inline bool layer_is_wet(Layer layer)
{
    return layer == LAYER_LIQUID || layer == LAYER_FOAM;
}

static inline bool tints_hold_body(const LayerTints *tints)
{
    return tints->of[LAYER_BODY].count + tints->of[LAYER_GLOWING].count > 0;
}

/* Calls `paint_cell` for every cell, on the pool's threads. */
typedef void CellPainter(const Canvas *canvas, int column, int row);
void canvas_paint_cells(const Canvas *canvas, CellPainter *paint_cell);

/* Ink of this colour's hue that stands out from the paper by `strength`, from 0 to 1. A glyph
 * covers little of its cell, so ink of the picture's own colours would be too faint. */
CellColor canvas_ink(const Canvas *canvas, Rgb color, float strength);

/* The same for pixels of one layer, at the strength that suits it. */
CellColor canvas_layer_ink(const Canvas *canvas, Layer layer, const Tint *tint);

/* Paper for a cell of glyphs, in which its body, liquid or glow shows dimly, as far as the palette
 * allows. */
CellColor canvas_paper(const Canvas *canvas, const LayerTints *tints);

/* An ordered dither: a threshold between 0 and 1 for each place. */
float dither_threshold(int x, int y);

#endif
