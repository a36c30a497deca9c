#include "output/text/strokes.h"

#include <math.h>

#include "base/scalar.h"
#include "output/text/painters.h"

enum {
    /* A line's direction is read from the pixels this near. */
    HEADING_REACH = 3,
};

/* Slopes, in rows per column. Between the first two a line takes both kinds of glyph, so that a
 * curve has no gap where it changes from one to the other. */
static const float FLATTEST_SLASH = 0.62f;
static const float STEEPEST_SHALLOW = 0.8f;
static const float STEEPEST_SLASH = 2.2f;
static const float STEEPEST_UNDERSCORE = 0.3f;

/* Edges that agree less than this on a direction belong to two lines that cross. */
static const float MIN_AGREEMENT = 0.45f;

/* A line of pixels through the middle of a cell, down or across. */
typedef struct Probe {
    const uint8_t *layers;
    ptrdiff_t stride;
    int length;
} Probe;

typedef struct Heading {
    float steepness; /* Rows per column. */
    bool rising;     /* Towards the right. */
    bool crossing;
} Heading;

/* The middle of the first run of `layer` that has its middle in [from, from + span); negative if
 * there is none. Each run thus falls to exactly one cell. */
static float find_crossing(Probe probe, Layer layer, int from, int span)
{
    const int end = min_int(from + 2 * span, probe.length);
    for (int at = from; at < min_int(from + span, probe.length); at++) {
        if (probe.layers[at * probe.stride] != layer) {
            continue;
        }
        int first = at;
        while (first > max_int(from - span, 0) &&
               probe.layers[(first - 1) * probe.stride] == layer) {
            first--;
        }
        while (at < end && probe.layers[at * probe.stride] == layer) {
            at++;
        }
        if (first + at >= 2 * from && first + at < 2 * (from + span)) {
            return 0.5f * (float)(first + at);
        }
    }
    return -1.0f;
}

/* From the structure tensor of the alpha round a point, which is not misled by a parallel line
 * close by. Where something else is drawn, the pixels are passed over. */
static Heading heading_at(const Image *image, Layer layer, int middle_x, int middle_y)
{
    const unsigned usable = 1U << layer | 1U << LAYER_EMPTY;
    const int width = image->width;
    const int right = min_int(middle_x + HEADING_REACH, width - 1);
    const int bottom = min_int(middle_y + HEADING_REACH, image->height - 1);
    int xx = 0;
    int xy = 0;
    int yy = 0;
    for (int y = max_int(middle_y - HEADING_REACH, 0); y < bottom; y++) {
        for (int x = max_int(middle_x - HEADING_REACH, 0); x < right; x++) {
            const uint8_t *layers = &image->layers[y * width + x];
            const Pixel *pixels = &image->pixels[y * width + x];
            const unsigned seen =
                1U << layers[0] | 1U << layers[1] | 1U << layers[width] | 1U << layers[width + 1];
            if ((seen & ~usable) == 0) {
                const int falling = pixels[width + 1].alpha - pixels[0].alpha;
                const int rising = pixels[1].alpha - pixels[width].alpha;
                xx += (falling + rising) * (falling + rising);
                xy += (falling + rising) * (falling - rising);
                yy += (falling - rising) * (falling - rising);
            }
        }
    }
    const float difference = (float)(xx - yy);
    const float spread = sqrtf(difference * difference + 4.0f * (float)xy * (float)xy);
    const float slope = sqrtf((spread + difference + 1.0f) / (spread - difference + 1.0f));
    return (Heading){.steepness = slope * ASCII_CELL_WIDTH / ASCII_CELL_HEIGHT,
                     .rising = xy > 0,
                     .crossing = spread < MIN_AGREEMENT * (float)(xx + yy)};
}

static char steep_glyph(Heading heading)
{
    if (heading.crossing) {
        return '+';
    }
    if (heading.steepness > STEEPEST_SLASH) {
        return '|';
    }
    return heading.rising ? '/' : '\\';
}

/* `depth` runs from 0 at the cell's top to 1 at its bottom. */
static char shallow_glyph(Heading heading, float depth)
{
    const bool flat = heading.steepness < STEEPEST_UNDERSCORE;
    if (depth < 0.4f) {
        return heading.rising || flat ? '\'' : '`';
    }
    if (depth < 0.66f) {
        return '-';
    }
    return depth >= 0.88f && flat ? '_' : '.';
}

StrokeMark stroke_mark(const Image *image, Layer layer, int column, int row)
{
    const int left = column * ASCII_CELL_WIDTH;
    const int top = row * ASCII_CELL_HEIGHT;
    const int middle_x = left + ASCII_CELL_WIDTH / 2;
    const int middle_y = top + ASCII_CELL_HEIGHT / 2;

    const Probe across = {image->layers + (ptrdiff_t)middle_y * image->width, 1, image->width};
    const float x = find_crossing(across, layer, left, ASCII_CELL_WIDTH);
    if (x >= 0.0f) {
        const Heading heading = heading_at(image, layer, (int)x, middle_y);
        if (heading.crossing || heading.steepness >= FLATTEST_SLASH) {
            return (StrokeMark){steep_glyph(heading),
                                image->pixels[middle_y * image->width + (int)x]};
        }
    }
    const Probe down = {image->layers + middle_x, image->width, image->height};
    const float y = find_crossing(down, layer, top + STROKE_REACH_BELOW, ASCII_CELL_HEIGHT);
    if (y >= 0.0f) {
        const Heading heading = heading_at(image, layer, middle_x, (int)y);
        if (heading.crossing || heading.steepness <= STEEPEST_SHALLOW) {
            return (StrokeMark){shallow_glyph(heading, (y - (float)top) / ASCII_CELL_HEIGHT),
                                image->pixels[(int)y * image->width + middle_x]};
        }
    }
    return (StrokeMark){.glyph = ' '};
}
