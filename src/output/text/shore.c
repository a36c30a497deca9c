#include "output/text/shore.h"

#include <stdlib.h>

#include "base/scalar.h"
#include "output/text/painters.h"

enum {
    /* The slope is read from the surface this many pixels to either side of the cell's middle. */
    SLOPE_REACH = 4,
    /* Pixels of a drop: the fewest that show, and the fewest that show as round. */
    MIN_SPRAY = 2,
    MIN_DROP = 14,
};

/* Rows of pixels per column of pixels. */
static const float FLATTEST_SLASH = 0.95f;
static const float STEEPEST_SLASH = 4.5f;

/* Past the picture's edges, what is at the edge goes on. */
static Layer layer_at(const Image *image, int x, int y)
{
    return image->layers[clamp_int(y, 0, image->height - 1) * image->width +
                         clamp_int(x, 0, image->width - 1)];
}

static bool is_shore(Layer one, Layer other)
{
    return (layer_is_wet(one) && other < LAYER_LIQUID) ||
           (layer_is_wet(other) && one < LAYER_LIQUID);
}

/* The surface round a point, from the steps between wet and dry pixels: their sums point into the
 * liquid. Where they cancel, there is surface on both sides. */
typedef struct Slope {
    int rightwards, downwards;
    int steps;
} Slope;

static Slope slope_at(const Image *image, int middle_x, int middle_y)
{
    Slope slope = {0};
    for (int y = middle_y - SLOPE_REACH; y <= middle_y + SLOPE_REACH; y++) {
        for (int x = middle_x - SLOPE_REACH; x <= middle_x + SLOPE_REACH; x++) {
            const Layer here = layer_at(image, x, y);
            const int inwards = layer_is_wet(here) ? -1 : 1;
            const bool across = is_shore(here, layer_at(image, x + 1, y));
            const bool down = is_shore(here, layer_at(image, x, y + 1));
            slope.rightwards += across * inwards;
            slope.downwards += down * inwards;
            slope.steps += across + down;
        }
    }
    return slope;
}

static bool is_drop(Slope slope)
{
    return 3 * (abs(slope.rightwards) + abs(slope.downwards)) < slope.steps;
}

static float steepness_of(Slope slope)
{
    return (float)abs(slope.rightwards) / max_float((float)abs(slope.downwards), 0.5f);
}

static char steep_glyph(Slope slope)
{
    if (steepness_of(slope) > STEEPEST_SLASH) {
        return '|';
    }
    return (slope.rightwards > 0) == (slope.downwards > 0) ? '/' : '\\';
}

/* `depth` is in pixels from the cell's top. */
static char shallow_glyph(Slope slope, int depth)
{
    static const char by_depth[ASCII_CELL_HEIGHT + 1] = "\"\"^^~~~--.._";
    const char glyph = by_depth[depth];
    return glyph == '.' && slope.rightwards == 0 ? '_' : glyph;
}

static int wet_pixels(const Image *image, int left, int top, int *depth_sum)
{
    int count = 0;
    for (int y = 0; y < ASCII_CELL_HEIGHT; y++) {
        for (int x = 0; x < ASCII_CELL_WIDTH; x++) {
            const bool wet = layer_is_wet(layer_at(image, left + x, top + y));
            count += wet;
            *depth_sum += wet * y;
        }
    }
    return count;
}

/* A drop belongs to the cell that holds most of it. */
static char drop_glyph(const Image *image, int left, int top)
{
    int depth_sum = 0;
    const int count = wet_pixels(image, left, top, &depth_sum);
    if (count < MIN_SPRAY) {
        return SHORE_NONE;
    }
    const int depth = depth_sum / count;
    if (!is_drop(slope_at(image, left + ASCII_CELL_WIDTH / 2, top + depth))) {
        return SHORE_NONE;
    }
    if (count >= MIN_DROP) {
        return 'o';
    }
    return 2 * depth < ASCII_CELL_HEIGHT ? '\'' : '.';
}

/* As with strokes: a steep surface gets one glyph in each row, a shallow one in each column. */
char shore_glyph(const Image *image, int column, int row)
{
    const int left = column * ASCII_CELL_WIDTH;
    const int top = row * ASCII_CELL_HEIGHT;
    const int middle_x = left + ASCII_CELL_WIDTH / 2;
    const int middle_y = top + ASCII_CELL_HEIGHT / 2;
    for (int x = left; x < left + ASCII_CELL_WIDTH; x++) {
        if (is_shore(layer_at(image, x, middle_y), layer_at(image, x + 1, middle_y))) {
            const Slope slope = slope_at(image, x, middle_y);
            if (!is_drop(slope) && steepness_of(slope) >= FLATTEST_SLASH) {
                return steep_glyph(slope);
            }
        }
    }
    for (int y = top; y < top + ASCII_CELL_HEIGHT; y++) {
        if (is_shore(layer_at(image, middle_x, y), layer_at(image, middle_x, y + 1))) {
            const Slope slope = slope_at(image, middle_x, y);
            if (!is_drop(slope) && steepness_of(slope) <= 1.5f * FLATTEST_SLASH) {
                return shallow_glyph(slope, y - top);
            }
        }
    }
    return drop_glyph(image, left, top);
}
