#include "output/text/canvas.h"

#include <math.h>

#include "base/scalar.h"

/* The luma of the strongest ink: at most this on light paper, where yellow would vanish, and at
 * least this on dark, where blue would. */
static const float LIGHT_PAPER_LUMA = 0.36f;
static const float DARK_PAPER_LUMA = 0.5f;

/* Thin strokes look greyer than they are, so their distance from grey is stretched. */
static const float SATURATION_GAIN = 1.2f;

/* A wash is this share of the picture, less an opacity that the soft edges of lines can reach. */
static const float WASH_STRENGTH = 0.62f;
static const float FAINTEST_WASH = 0.04f;

/* A body tints the paper where it has this many pixels for each that it has not. */
static const int SOLID_MAJORITY = 4;

/* Among 256 colours, one step is dim enough to write on and yet not grey. */
static const float INDEXED_WASH = 0.34f;
static const float INDEXED_WASH_FROM = 0.72f;

/* The ink's strength for the faintest and the brightest pixels of each layer: the grid stays
 * behind the bodies, and a planet's night side can still be seen. */
static const struct {
    float faintest, brightest;
} layer_strengths[LAYER_COUNT] = {
    [LAYER_EMPTY] = {0.2f, 1.4f}, [LAYER_GRID] = {0.1f, 1.05f},    [LAYER_LINE] = {0.3f, 1.2f},
    [LAYER_HAZE] = {0.2f, 1.2f},  [LAYER_LIQUID] = {0.4f, 1.0f},   [LAYER_FOAM] = {0.7f, 1.1f},
    [LAYER_BODY] = {0.5f, 1.1f},  [LAYER_GLOWING] = {0.3f, 1.33f},
};

/* Ink stronger than 1 is hot: on dark paper its channels rise by this much and clip, so
 * that orange turns to yellow as a flame does. */
static const float HEAT_GAIN = 3.0f;

/* Dark strokes on light paper look fainter than light ones on dark. */
static const float LIGHT_PAPER_LIFT = 0.2f;

/* Weaker ink than this has no colour of its hue in the palette. */
static const float weakest_ink[COLOR_DEPTH_TRUE + 1] = {
    [COLOR_DEPTH_16] = 0.6f, [COLOR_DEPTH_256] = 0.37f};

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

LayerTints canvas_tints(const Canvas *canvas, int column, int row)
{
    const Image *image = canvas->image;
    const int width = image->width / canvas->grid.columns;
    const int height = image->layers == NULL ? 0 : image->height / canvas->grid.rows;
    LayerTints tints = {0};
    for (int y = row * height; y < (row + 1) * height; y++) {
        for (int x = column * width; x < (column + 1) * width; x++) {
            const int at = y * image->width + x;
            tint_add(&tints.of[image->layers[at]], image->pixels[at]);
        }
    }
    return tints;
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

/* The colour of this hue that stands out most from the paper. Channels run from 0 to 1. */
static void strongest_ink(Rgb color, bool light, float ink[3])
{
    const uint8_t channels[] = {color.red, color.green, color.blue};
    const float value = 255.0f * color_value(color);
    for (int i = 0; i < 3; i++) {
        const float shortfall = value > 0.0f ? 1.0f - channels[i] / value : 0.0f;
        ink[i] = max_float(1.0f - SATURATION_GAIN * shortfall, 0.0f);
    }
    const float luma = 0.3f * ink[0] + 0.59f * ink[1] + 0.11f * ink[2];
    for (int i = 0; i < 3; i++) {
        if (light) {
            ink[i] *= min_float(LIGHT_PAPER_LUMA / luma, 0.9f);
        } else if (luma < DARK_PAPER_LUMA) {
            ink[i] = mix_float(ink[i], 1.0f, (DARK_PAPER_LUMA - luma) / (1.0f - luma));
        }
    }
}

static CellColor over_paper(const Canvas *canvas, const float color[3], float amount)
{
    const Rgb paper = canvas->image->background;
    return text_palette_color(canvas->palette,
                              (Rgb){to_byte(mix_float(paper.red, 255.0f * color[0], amount)),
                                    to_byte(mix_float(paper.green, 255.0f * color[1], amount)),
                                    to_byte(mix_float(paper.blue, 255.0f * color[2], amount))});
}

CellColor canvas_ink(const Canvas *canvas, Rgb color, float strength)
{
    float ink[3];
    strongest_ink(color, canvas->light, ink);
    const float heat = canvas->light ? 0.0f : max_float(strength - 1.0f, 0.0f);
    for (int i = 0; i < 3; i++) {
        ink[i] *= 1.0f + HEAT_GAIN * heat;
    }
    const float lift = canvas->light ? LIGHT_PAPER_LIFT : 0.0f;
    return over_paper(canvas, ink,
                      clamp_float(strength + lift, weakest_ink[canvas->palette->depth], 1.0f));
}

/* `unlit` counts the pixels that hide the glow. */
static CellColor wash(const Canvas *canvas, const Tint *glow, int unlit)
{
    const float opacity = (float)glow->alpha / (255.0f * (float)max_int(glow->count + unlit, 1));
    float amount = WASH_STRENGTH * (opacity - FAINTEST_WASH);
    if (canvas->palette->depth != COLOR_DEPTH_TRUE) {
        const bool shown = canvas->palette->depth == COLOR_DEPTH_256 && opacity > INDEXED_WASH_FROM;
        amount = shown ? INDEXED_WASH : 0.0f;
    }
    if (amount <= 0.0f) {
        return canvas->paper;
    }
    const Rgb color = tint_color(glow, canvas->image->background);
    float channels[] = {color.red / 255.0f, color.green / 255.0f, color.blue / 255.0f};
    /* That step has only six hues; a deeper colour keeps orange from tipping into olive. */
    for (int i = 0; i < 3 && canvas->palette->depth == COLOR_DEPTH_256; i++) {
        channels[i] *= channels[i];
    }
    return over_paper(canvas, channels, amount);
}

CellColor canvas_paper(const Canvas *canvas, const LayerTints *tints)
{
    const Tint *of = tints->of;
    const Tint wet = tint_sum(of[LAYER_LIQUID], of[LAYER_FOAM]);
    const int beside_body = wet.count + of[LAYER_EMPTY].count + of[LAYER_GLOWING].count;
    if (of[LAYER_BODY].count > SOLID_MAJORITY * beside_body &&
        canvas->palette->depth == COLOR_DEPTH_TRUE) {
        return wash(canvas, &of[LAYER_BODY], of[LAYER_BODY].count / 2);
    }
    if (wet.count > of[LAYER_EMPTY].count) {
        return wash(canvas, of[LAYER_LIQUID].count > 0 ? &of[LAYER_LIQUID] : &wet, 0);
    }
    const Tint glow = tint_sum(of[LAYER_EMPTY], tint_sum(of[LAYER_HAZE], of[LAYER_GLOWING]));
    return wash(canvas, &glow, of[LAYER_BODY].count);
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
    return ((float)bayer_entry((uint32_t)x, (uint32_t)y) + 0.5f) / 16.0f;
}
