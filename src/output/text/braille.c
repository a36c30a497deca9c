#include "output/text/braille.h"

#include "base/scalar.h"
#include "output/text/painters.h"

/* A halo is a stipple. It starts at this opacity and stays sparse, to keep the rim sharp. */
static const float FAINTEST_HALO = 0.15f;
static const float DENSEST_HALO = 0.6f;

/* The same for haze, which may raise every dot. */
static const float FAINTEST_HAZE = 0.03f;
static const float DENSEST_HAZE = 1.5f;

/* The share of dots that are raised within a liquid, so that its surface stands out. */
static const float LIQUID_DENSITY = 0.25f;

enum {
    DOT_PIXELS = BRAILLE_DOT_SIDE * BRAILLE_DOT_SIDE
};

uint32_t braille_dot(int across, int down)
{
    /* The dots were numbered down each column before a fourth row was added. */
    static const uint8_t bits[BRAILLE_ROWS][BRAILLE_COLUMNS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    return BRAILLE_BLANK | bits[down][across];
}

/* The first pixel of dot (x, y). Past the picture's edges, what is at the edge goes on. */
static int dot_start(const Image *image, int x, int y)
{
    return clamp_int(y * BRAILLE_DOT_SIDE, 0, image->height - BRAILLE_DOT_SIDE) * image->width +
           clamp_int(x * BRAILLE_DOT_SIDE, 0, image->width - BRAILLE_DOT_SIDE);
}

/* Summed over the dot's pixels. */
static int alpha_at(const Image *image, int x, int y)
{
    const Pixel *top = &image->pixels[dot_start(image, x, y)];
    return top[0].alpha + top[1].alpha + top[image->width].alpha + top[image->width + 1].alpha;
}

/* The foremost layer. A line needs one of the dot's pixels, and a solid two. */
static Layer layer_at(const Image *image, int x, int y)
{
    const uint8_t *top = &image->layers[dot_start(image, x, y)];
    const uint8_t *bottom = top + image->width;
    const int upper = max_int(top[0], top[1]);
    const int lower = max_int(bottom[0], bottom[1]);
    const int first = max_int(upper, lower);
    const int second = max_int(min_int(upper, lower),
                               max_int(min_int(top[0], top[1]), min_int(bottom[0], bottom[1])));
    return (Layer)(first < LAYER_LIQUID ? first : second);
}

/* A smooth line is up to two dots thick. Only its ridge is kept, judged along the axis on which it
 * falls away faster. */
static bool is_ridge(const Image *image, int x, int y)
{
    const int here = alpha_at(image, x, y);
    const int left = alpha_at(image, x - 1, y);
    const int right = alpha_at(image, x + 1, y);
    const int above = alpha_at(image, x, y - 1);
    const int below = alpha_at(image, x, y + 1);
    return left + right < above + below ? here >= left && here >= right
                                        : here >= above && here >= below;
}

static bool is_at_surface(const Image *image, int x, int y)
{
    return layer_at(image, x - 1, y) < LAYER_LIQUID || layer_at(image, x + 1, y) < LAYER_LIQUID ||
           layer_at(image, x, y - 1) < LAYER_LIQUID || layer_at(image, x, y + 1) < LAYER_LIQUID;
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
    const float opacity = (float)alpha_at(image, x, y) / (DOT_PIXELS * 255.0f);
    const float density = layer == LAYER_HAZE ? DENSEST_HAZE * (opacity - FAINTEST_HAZE)
                                              : DENSEST_HALO * (opacity - FAINTEST_HALO);
    return density > dither_threshold(x, y);
}

void braille_paint_dots(const Canvas *canvas, const LayerSums *sums, unsigned shown, int column,
                        int row)
{
    const PixelSum *grid = &sums->of[LAYER_GRID];
    if (grid->alpha < grid->count * canvas_faintest_grid(canvas)) {
        shown &= ~(1U << LAYER_GRID);
    }
    uint32_t dots[LAYER_COUNT] = {0};
    Layer foremost = LAYER_EMPTY;
    for (int down = 0; down < BRAILLE_ROWS; down++) {
        for (int across = 0; across < BRAILLE_COLUMNS; across++) {
            const int x = column * BRAILLE_COLUMNS + across;
            const int y = row * BRAILLE_ROWS + down;
            const Layer layer = layer_at(canvas->image, x, y);
            if (shown >> layer & 1 && dot_is_raised(canvas->image, layer, x, y)) {
                dots[layer] |= braille_dot(across, down);
                foremost = layer > foremost ? layer : foremost;
            }
        }
    }
    if (dots[foremost] != 0) {
        /* Dots of lines would take on a body's colour and spoil its outline. */
        canvas_put(canvas, column, row, foremost, dots[foremost] | dots[LAYER_BODY],
                   canvas_layer_foreground(canvas, foremost, &sums->of[foremost]));
    }
}

static void paint_cell(const Canvas *canvas, int column, int row)
{
    const LayerSums sums = canvas_sums(canvas, column, row);
    *canvas_cell(canvas, column, row) =
        (TextCell){' ', CELL_COLOR_DEFAULT, canvas_background(canvas, &sums)};
    braille_paint_dots(canvas, &sums, ~0U, column, row);
}

bool braille_paint(Canvas *canvas)
{
    canvas_paint_cells(canvas, paint_cell);
    return true;
}
