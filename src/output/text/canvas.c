#include "output/text/canvas.h"

#include <math.h>

#include "base/scalar.h"

/* On light paper, the strongest ink is this bright in luma; the weakest fades to the paper. */
static const float DARKEST_INK_LUMA = 0.32f;

/* Thin strokes look greyer than they are, so their distance from grey is stretched. */
static const float SATURATION_GAIN = 1.2f;

/* The ink's strength for the faintest and the brightest pixels of each layer: the grid stays
 * behind the bodies, and a planet's night side can still be seen. */
static const struct {
    float faintest, brightest;
} layer_strengths[LAYER_COUNT] = {
    [LAYER_EMPTY] = {0.25f, 1.0f}, [LAYER_GRID] = {0.1f, 1.0f},     [LAYER_LINE] = {0.25f, 1.0f},
    [LAYER_BODY] = {0.5f, 1.2f},   [LAYER_GLOWING] = {0.4f, 1.15f},
};

float tint_opacity(const Tint *tint)
{
    return (float)tint->alpha / (255.0f * (float)max_int(tint->count, 1));
}

static uint8_t to_byte(float level)
{
    return (uint8_t)(clamp_float(level, 0.0f, 255.0f) + 0.5f);
}

Rgb tint_color(const Tint *tint, Rgb background)
{
    const float gain = 255.0f / (float)max_int(tint->alpha, 1);
    const float red = background.red + gain * (float)(tint->red - tint->count * background.red);
    const float green =
        background.green + gain * (float)(tint->green - tint->count * background.green);
    const float blue = background.blue + gain * (float)(tint->blue - tint->count * background.blue);
    /* Added light can come out brighter than white; clipping one channel would turn the hue. */
    const float fit = 255.0f / max_float(max_float(red, green), max_float(blue, 255.0f));
    return (Rgb){to_byte(red * fit), to_byte(green * fit), to_byte(blue * fit)};
}

/* The largest channel, from 0 to 1. */
static float color_value(Rgb color)
{
    return (float)max_int(color.red, max_int(color.green, color.blue)) / 255.0f;
}

float tint_brightness(const Tint *tint, Rgb background)
{
    return tint_opacity(tint) * color_value(tint_color(tint, background));
}

typedef struct PaintJob {
    const Canvas *canvas;
    CellPainter *paint_cell;
} PaintJob;

static void paint_rows(void *context, Chunk chunk)
{
    const PaintJob *job = context;
    for (int row = (int)chunk.begin; row < (int)chunk.end; row++) {
        for (int column = 0; column < job->canvas->grid.columns; column++) {
            job->paint_cell(job->canvas, column, row);
        }
    }
}

void canvas_paint_cells(const Canvas *canvas, CellPainter *paint_cell)
{
    PaintJob job = {canvas, paint_cell};
    parallel_for(canvas->compute.pool, (size_t)canvas->grid.rows, CANVAS_CHUNK_ROWS, paint_rows,
                 &job);
}

/* A channel of the brightest colour with this hue, from 0 to 1. */
static float pure_channel(uint8_t channel, float value)
{
    const float shortfall = value > 0.0f ? 1.0f - channel / (255.0f * value) : 0.0f;
    return max_float(1.0f - SATURATION_GAIN * shortfall, 0.0f);
}

CellColor canvas_ink(const Canvas *canvas, Rgb color, float strength)
{
    const float value = color_value(color);
    const float red = pure_channel(color.red, value);
    const float green = pure_channel(color.green, value);
    const float blue = pure_channel(color.blue, value);
    const float luma = 0.3f * red + 0.59f * green + 0.11f * blue;
    const float level = 255.0f * (canvas->light ? min_float(DARKEST_INK_LUMA / luma, 0.9f) : 1.0f);

    const Rgb paper = canvas->image->background;
    /* Sixteen colours have nothing between the paper and half strength. */
    const float least = canvas->palette->depth == COLOR_DEPTH_16 ? 0.6f : 0.0f;
    const float amount = clamp_float(strength, least, 1.0f);
    const Rgb ink = {to_byte(mix_float(paper.red, level * red, amount)),
                     to_byte(mix_float(paper.green, level * green, amount)),
                     to_byte(mix_float(paper.blue, level * blue, amount))};
    return palette_color(canvas->palette, ink);
}

CellColor canvas_layer_ink(const Canvas *canvas, Layer layer, const Tint *tint)
{
    const Rgb color = tint_color(tint, canvas->image->background);
    const float brightness = tint_opacity(tint) * color_value(color);
    return canvas_ink(canvas, color,
                      mix_float(layer_strengths[layer].faintest, layer_strengths[layer].brightest,
                                sqrtf(brightness)));
}

float dither_threshold(int x, int y)
{
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return ((float)bayer[y & 3][x & 3] + 0.5f) / 16.0f;
}
