#include "output/text/canvas.h"

#include <math.h>

#include "base/random.h"
#include "base/scalar.h"

/* The luma of the strongest foreground: at most this on a light background, where yellow would
 * vanish, and at least this on dark, where blue would. */
static const float LIGHT_BACKGROUND_LUMA = 0.36f;
static const float DARK_BACKGROUND_LUMA = 0.5f;

/* A solid glyph shows on light at this luma, which keeps yellow from turning olive. */
static const float SOLID_ON_LIGHT_LUMA = 0.58f;

/* Thin strokes look greyer than they are, so their distance from grey is stretched. */
static const float SATURATION_GAIN = 1.2f;

/* A tint is this share of the picture, less an opacity that the soft edges of lines can reach. */
static const float TINT_STRENGTH = 0.62f;
static const float FAINTEST_TINT = 0.04f;

/* A body tints the background where it has this many pixels for each that it has not. */
static const int SOLID_MAJORITY = 4;

/* Among 256 colours, one step is dim enough to write on and yet not grey. */
static const float INDEXED_TINT = 0.34f;
static const float INDEXED_TINT_FROM = 0.72f;

/* The foreground's strength for the faintest and the brightest pixels of each layer: the grid stays
 * behind the bodies, and a planet's night side can still be seen. */
static const struct {
    float faintest, brightest;
} layer_strengths[LAYER_COUNT] = {
    [LAYER_EMPTY] = {0.2f, 1.4f}, [LAYER_GRID] = {0.08f, 0.8f},    [LAYER_LINE] = {0.3f, 1.2f},
    [LAYER_HAZE] = {0.2f, 1.2f},  [LAYER_LIQUID] = {0.4f, 1.0f},   [LAYER_FOAM] = {0.7f, 1.1f},
    [LAYER_BODY] = {0.5f, 1.1f},  [LAYER_GLOWING] = {0.3f, 1.33f},
};

/* A foreground stronger than 1 is hot: on a dark background its channels rise by this much and
 * clip, so that orange turns to yellow as a flame does. */
static const float HEAT_GAIN = 3.0f;

/* Dark strokes on a light background look fainter than light ones on dark. */
static const float LIGHT_BACKGROUND_LIFT = 0.2f;

/* A weaker foreground than this has no colour of its hue in the palette. */
static const float weakest_foreground[COLOR_DEPTH_TRUE + 1] = {
    [COLOR_DEPTH_16] = 0.6f, [COLOR_DEPTH_256] = 0.37f};

float sum_opacity(const PixelSum *sum)
{
    return (float)sum->alpha / (255.0f * (float)max_int(sum->count, 1));
}

static uint8_t to_byte(float level)
{
    return (uint8_t)(clamp_float(level, 0.0f, 255.0f) + 0.5f);
}

Rgb sum_color(const PixelSum *sum, Rgb background)
{
    const float gain = 255.0f / (float)max_int(sum->alpha, 1);
    const float red = background.red + gain * (float)(sum->red - sum->count * background.red);
    const float green =
        background.green + gain * (float)(sum->green - sum->count * background.green);
    const float blue = background.blue + gain * (float)(sum->blue - sum->count * background.blue);
    /* Added light can come out brighter than white; clipping one channel would turn the hue. */
    const float fit = 255.0f / max_float(max_float(red, green), max_float(blue, 255.0f));
    return (Rgb){to_byte(red * fit), to_byte(green * fit), to_byte(blue * fit)};
}

/* The largest channel, from 0 to 1. */
static float color_value(Rgb color)
{
    return (float)max_int(color.red, max_int(color.green, color.blue)) / 255.0f;
}

float sum_brightness(const PixelSum *sum, Rgb background)
{
    return sum_opacity(sum) * color_value(sum_color(sum, background));
}

LayerSums canvas_sums(const Canvas *canvas, int column, int row)
{
    const Image *image = canvas->image;
    const int width = image->width / canvas->grid.columns;
    const int height = image->layers == NULL ? 0 : image->height / canvas->grid.rows;
    LayerSums sums = {0};
    for (int y = row * height; y < (row + 1) * height; y++) {
        for (int x = column * width; x < (column + 1) * width; x++) {
            const int at = y * image->width + x;
            sum_add(&sums.of[image->layers[at]], image->pixels[at]);
        }
    }
    return sums;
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

/* The colour of this hue that stands out most from the background. Channels run from 0 to 1. */
static void strongest_foreground(Rgb color, bool light, float max_luma, float foreground[3])
{
    const uint8_t channels[] = {color.red, color.green, color.blue};
    const float value = 255.0f * color_value(color);
    for (int i = 0; i < 3; i++) {
        const float shortfall = value > 0.0f ? 1.0f - channels[i] / value : 0.0f;
        foreground[i] = max_float(1.0f - SATURATION_GAIN * shortfall, 0.0f);
    }
    const float luma = 0.3f * foreground[0] + 0.59f * foreground[1] + 0.11f * foreground[2];
    for (int i = 0; i < 3; i++) {
        if (light) {
            foreground[i] *= min_float(max_luma / luma, 0.9f);
        } else if (luma < DARK_BACKGROUND_LUMA) {
            foreground[i] =
                mix_float(foreground[i], 1.0f, (DARK_BACKGROUND_LUMA - luma) / (1.0f - luma));
        }
    }
}

static CellColor over_background(const Canvas *canvas, const float color[3], float amount)
{
    const Rgb background = canvas->image->background;
    return text_palette_color(
        canvas->palette, (Rgb){to_byte(mix_float(background.red, 255.0f * color[0], amount)),
                               to_byte(mix_float(background.green, 255.0f * color[1], amount)),
                               to_byte(mix_float(background.blue, 255.0f * color[2], amount))});
}

static CellColor foreground_of(const Canvas *canvas, Rgb color, float strength, float max_luma)
{
    float foreground[3];
    strongest_foreground(color, canvas->light, max_luma, foreground);
    const float heat = canvas->light ? 0.0f : max_float(strength - 1.0f, 0.0f);
    for (int i = 0; i < 3; i++) {
        foreground[i] *= 1.0f + HEAT_GAIN * heat;
    }
    const float lift = canvas->light ? LIGHT_BACKGROUND_LIFT : 0.0f;
    return over_background(
        canvas, foreground,
        clamp_float(strength + lift, weakest_foreground[canvas->palette->depth], 1.0f));
}

CellColor canvas_foreground(const Canvas *canvas, Rgb color, float strength)
{
    return foreground_of(canvas, color, strength, LIGHT_BACKGROUND_LUMA);
}

CellColor canvas_ink(const Canvas *canvas, Rgb color, float strength)
{
    return canvas_foreground(canvas, grade_apply(&canvas->image->grade, color), strength);
}

CellColor canvas_body_foreground(const Canvas *canvas, Rgb color, float strength)
{
    const bool solid = canvas->alphabet == ALPHABET_SYMBOLS;
    return foreground_of(canvas, grade_apply(&canvas->image->grade, color), strength,
                         solid ? SOLID_ON_LIGHT_LUMA : LIGHT_BACKGROUND_LUMA);
}

/* `unlit` counts the pixels that hide the glow. */
static CellColor tint(const Canvas *canvas, const PixelSum *glow, int unlit)
{
    const float opacity = (float)glow->alpha / (255.0f * (float)max_int(glow->count + unlit, 1));
    float amount = TINT_STRENGTH * (opacity - FAINTEST_TINT);
    if (canvas->palette->depth != COLOR_DEPTH_TRUE) {
        const bool shown = canvas->palette->depth == COLOR_DEPTH_256 && opacity > INDEXED_TINT_FROM;
        amount = shown ? INDEXED_TINT : 0.0f;
    }
    if (amount <= 0.0f) {
        return canvas->background;
    }
    const Rgb color = sum_color(glow, canvas->image->background);
    float channels[] = {color.red / 255.0f, color.green / 255.0f, color.blue / 255.0f};
    /* That step has only six hues; a deeper colour keeps orange from tipping into olive. */
    for (int i = 0; i < 3 && canvas->palette->depth == COLOR_DEPTH_256; i++) {
        channels[i] *= channels[i];
    }
    return over_background(canvas, channels, amount);
}

CellColor canvas_background(const Canvas *canvas, const LayerSums *sums)
{
    const PixelSum *of = sums->of;
    const PixelSum wet = sum_merge(of[LAYER_LIQUID], of[LAYER_FOAM]);
    const int beside_body = wet.count + of[LAYER_EMPTY].count + of[LAYER_GLOWING].count;
    if (of[LAYER_BODY].count > SOLID_MAJORITY * beside_body &&
        canvas->palette->depth == COLOR_DEPTH_TRUE) {
        return tint(canvas, &of[LAYER_BODY], of[LAYER_BODY].count / 2);
    }
    if (wet.count > of[LAYER_EMPTY].count) {
        return tint(canvas, of[LAYER_LIQUID].count > 0 ? &of[LAYER_LIQUID] : &wet, 0);
    }
    if (of[LAYER_HAZE].count > 0 && canvas->palette->depth != COLOR_DEPTH_TRUE) {
        return canvas->background;
    }
    const PixelSum glow = sum_merge(of[LAYER_EMPTY], sum_merge(of[LAYER_HAZE], of[LAYER_GLOWING]));
    return tint(canvas, &glow, of[LAYER_BODY].count);
}

CellColor canvas_layer_foreground(const Canvas *canvas, Layer layer, const PixelSum *sum)
{
    const Rgb color = sum_color(sum, canvas->image->background);
    const float brightness = sum_opacity(sum) * color_value(color);
    return canvas_foreground(canvas, color,
                             mix_float(layer_strengths[layer].faintest,
                                       layer_strengths[layer].brightest, sqrtf(brightness)));
}

void canvas_dissolve(const Canvas *canvas)
{
    const size_t count = (size_t)canvas->grid.columns * (size_t)canvas->grid.rows;
    Random random = {.state = 0};
    for (size_t i = 0; canvas->image->fade > 0.0f && i < count; i++) {
        if (random_unit(&random) < canvas->image->fade) {
            canvas->grid.cells[i] = canvas_blank(canvas);
            canvas->layers[i] = LAYER_EMPTY;
        }
    }
}

float dither_threshold(int x, int y)
{
    return ((float)bayer_entry((uint32_t)x, (uint32_t)y) + 0.5f) / 16.0f;
}
