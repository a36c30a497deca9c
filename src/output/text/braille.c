/* Braille: eight dots to a cell, each a pixel, sharing the ink of the foremost thing among them. */
#include "base/scalar.h"
#include "output/text/painters.h"

enum {
    BRAILLE_BLANK = 0x2800
};

/* A halo is a stipple. It starts at this opacity and stays sparse, to keep the rim sharp. */
static const float FAINTEST_HALO = 0.12f;
static const float DENSEST_HALO = 0.7f;

/* The share of dots that are raised within a liquid, so that its surface stands out. */
static const float LIQUID_DENSITY = 0.25f;

/* The dots were numbered down each column before a fourth row was added. */
static const uint8_t dot_bits[BRAILLE_CELL_HEIGHT][BRAILLE_CELL_WIDTH] = {
    {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

static int alpha_at(const Image *image, int x, int y)
{
    return image
        ->pixels[clamp_int(y, 0, image->height - 1) * image->width +
                 clamp_int(x, 0, image->width - 1)]
        .alpha;
}

/* A smooth line is two pixels thick. Only its ridge is kept, judged along the axis on which it
 * falls away faster. */
static bool is_ridge(const Image *image, int x, int y)
{
    const int here = alpha_at(image, x, y);
    const int left = alpha_at(image, x - 1, y);
    const int right = alpha_at(image, x + 1, y);
    const int above = alpha_at(image, x, y - 1);
    const int below = alpha_at(image, x, y + 1);
    return left + right < above + below ? here >= left && here > right
                                        : here >= above && here > below;
}

static bool is_at_surface(const Image *image, int x, int y)
{
    const uint8_t *layer = &image->layers[y * image->width + x];
    return (x > 0 && layer[-1] < LAYER_LIQUID) ||
           (x + 1 < image->width && layer[1] < LAYER_LIQUID) ||
           (y > 0 && layer[-image->width] < LAYER_LIQUID) ||
           (y + 1 < image->height && layer[image->width] < LAYER_LIQUID);
}

static bool dot_is_raised(const Image *image, Layer layer, int x, int y)
{
    if (layer >= LAYER_BODY) {
        return true;
    }
    if (layer == LAYER_GRID || layer == LAYER_LINE) {
        return is_ridge(image, x, y);
    }
    if (layer_is_wet(layer)) {
        return layer == LAYER_FOAM || is_at_surface(image, x, y) ||
               LIQUID_DENSITY > dither_threshold(x, y);
    }
    const float opacity = (float)alpha_at(image, x, y) / 255.0f;
    if (layer == LAYER_HAZE) {
        return opacity > dither_threshold(x, y);
    }
    return DENSEST_HALO * (opacity - FAINTEST_HALO) > dither_threshold(x, y);
}

static void paint_cell(const Canvas *canvas, int column, int row)
{
    const Image *image = canvas->image;
    const LayerSums sums = canvas_sums(canvas, column, row);
    uint32_t dots[LAYER_COUNT] = {0};
    Layer foremost = LAYER_EMPTY;
    for (int down = 0; down < BRAILLE_CELL_HEIGHT; down++) {
        for (int across = 0; across < BRAILLE_CELL_WIDTH; across++) {
            const int x = column * BRAILLE_CELL_WIDTH + across;
            const int y = row * BRAILLE_CELL_HEIGHT + down;
            const Layer layer = image->layers[y * image->width + x];

            if (dot_is_raised(image, layer, x, y)) {
                dots[layer] |= dot_bits[down][across];
                foremost = layer > foremost ? layer : foremost;
            }
        }
    }
    TextCell *cell = canvas_cell(canvas, column, row);
    *cell = (TextCell){' ', CELL_COLOR_DEFAULT, canvas_background(canvas, &sums)};
    if (dots[foremost] != 0) {
        /* Dots of lines would take on a body's ink and spoil its outline. */
        cell->glyph = BRAILLE_BLANK | dots[foremost] | dots[LAYER_BODY];
        cell->foreground = canvas_layer_foreground(canvas, foremost, &sums.of[foremost]);
    }
}

bool braille_paint(Canvas *canvas)
{
    canvas_paint_cells(canvas, paint_cell);
    return true;
}
