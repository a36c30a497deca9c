/* Braille: eight dots to a cell, each a pixel, sharing the ink of the foremost thing among them. */
#include "base/scalar.h"
#include "output/text/painters.h"

enum {
    BRAILLE_BLANK = 0x2800
};

/* A line fainter than this is left out. */
static const float FAINTEST_LINE = 0.06f;

/* A halo is a stipple. It starts at this opacity and stays sparse, to keep the rim sharp. */
static const float FAINTEST_HALO = 0.08f;
static const float DENSEST_HALO = 0.45f;

/* The dots were numbered down each column before a fourth row was added. */
static const uint8_t dot_bits[BRAILLE_CELL_HEIGHT][BRAILLE_CELL_WIDTH] = {
    {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

static bool dot_is_raised(Layer layer, Pixel pixel, int x, int y)
{
    const float opacity = pixel.alpha / 255.0f;
    if (layer >= LAYER_BODY) {
        return true;
    }
    if (layer != LAYER_EMPTY) {
        return opacity > FAINTEST_LINE;
    }
    return opacity > FAINTEST_HALO &&
           DENSEST_HALO * (opacity - FAINTEST_HALO) > dither_threshold(x, y);
}

static Cell dotted_cell(const Canvas *canvas, int column, int row)
{
    const Image *image = canvas->image;
    Tint tints[LAYER_COUNT] = {0};
    uint32_t dots[LAYER_COUNT] = {0};
    Layer foremost = LAYER_EMPTY;
    for (int down = 0; down < BRAILLE_CELL_HEIGHT; down++) {
        for (int across = 0; across < BRAILLE_CELL_WIDTH; across++) {
            const int x = column * BRAILLE_CELL_WIDTH + across;
            const int y = row * BRAILLE_CELL_HEIGHT + down;
            const Layer layer = image->layers[y * image->width + x];
            const Pixel pixel = image->pixels[y * image->width + x];
            if (dot_is_raised(layer, pixel, x, y)) {
                dots[layer] |= dot_bits[down][across];
                tint_add(&tints[layer], pixel);
                foremost = layer > foremost ? layer : foremost;
            }
        }
    }
    if (dots[foremost] == 0) {
        return canvas_blank(canvas);
    }
    /* Other dots would take on a body's ink and spoil its outline. */
    const uint32_t bodies = dots[LAYER_BODY] | dots[LAYER_GLOWING];
    return (Cell){BRAILLE_BLANK | bodies | dots[foremost],
                  canvas_layer_ink(canvas, foremost, &tints[foremost]), canvas->paper};
}

static void paint_cell(const Canvas *canvas, int column, int row)
{
    *canvas_cell(canvas, column, row) = dotted_cell(canvas, column, row);
}

bool braille_paint(Canvas *canvas)
{
    canvas_paint_cells(canvas, paint_cell);
    return true;
}
