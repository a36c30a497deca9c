/* Block mosaics against libchafa, on one thread each. Both get the RGB frames on standard input, at
 * 4x8 pixels to a cell, and the same glyphs, and write each frame whole in true colour. What each
 * wrote is then drawn again and compared with the frame. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "base/text.h"
#include "chafa_peer.h"
#include "output/formats.h"
#include "output/text/fit_kernel.h"
#include "output/text/mosaic.h"

enum {
    COLUMNS = 200,
    ROWS = 50,
    WIDTH = COLUMNS * FIT_CELL_WIDTH,
    HEIGHT = ROWS * FIT_CELL_HEIGHT,
    /* A cell is compared in this many slices, which two, three and four rows all divide. */
    SLICES = 3 * FIT_CELL_HEIGHT,
};

/* The state of a terminal that knows only what these encoders send. */
typedef struct Pen {
    Rgb colors[2]; /* The background's, and the foreground's. */
    bool reversed;
} Pen;

static size_t read_frames(Image frames[REEL_FRAMES])
{
    Error error;
    size_t count = 0;
    static Rgb colors[WIDTH * HEIGHT];
    for (; count < REEL_FRAMES && fread(colors, sizeof colors, 1, stdin) == 1; count++) {
        Pixel *pixels = NEW_ARRAY(Pixel, COUNT_OF(colors) + SIMD_MAX_LANES);
        measure_require(pixels || error_no_memory(&error), &error);
        for (size_t i = 0; i < COUNT_OF(colors); i++) {
            pixels[i] = (Pixel){colors[i].red, colors[i].green, colors[i].blue, UINT8_MAX};
        }
        frames[count] = (Image){.width = WIDTH, .height = HEIGHT, .pixels = pixels};
    }
    measure_require(count > 0 || error_input(&error, "no frames on standard input"), &error);
    for (size_t i = count; i < REEL_FRAMES; i++) {
        frames[i] = frames[i - count];
    }
    return count;
}

static long next_parameter(const char **text)
{
    char *end = NULL;
    const long value = strtol(*text + 1, &end, 10);
    *text = end;
    return value;
}

/* `text` is at the bracket of an SGR sequence. Returns what follows it. */
static const char *read_sgr(const char *text, Pen *pen)
{
    do {
        const long code = next_parameter(&text);
        if (code == 38 || code == 48) {
            next_parameter(&text);
            Rgb *color = &pen->colors[code == 38];
            color->red = (uint8_t)next_parameter(&text);
            color->green = (uint8_t)next_parameter(&text);
            color->blue = (uint8_t)next_parameter(&text);
        } else if (code == 7) {
            pen->reversed = true;
        } else {
            Error error;
            measure_require(code == 0 || error_runtime(&error, "unknown SGR %ld", code), &error);
            *pen = (Pen){.reversed = false};
        }
    } while (*text == ';');
    return text + 1;
}

static uint32_t mask_of(const Mosaic *mosaic, uint32_t glyph)
{
    uint32_t mask = 0;
    while (mask <= mosaic->full_mask && mosaic->glyphs[mask] != glyph) {
        mask++;
    }
    Error error;
    measure_require(mask <= mosaic->full_mask || error_runtime(&error, "U+%X is no mosaic", glyph),
                    &error);
    return mask;
}

static double cell_error(const Image *frame, int cell, int rows, uint32_t mask, const Pen *pen)
{
    const Pixel *corner =
        &frame->pixels[cell / COLUMNS * FIT_CELL_HEIGHT * WIDTH + cell % COLUMNS * FIT_CELL_WIDTH];
    double sum = 0.0;
    for (int slice = 0; slice < SLICES; slice++) {
        for (int x = 0; x < FIT_CELL_WIDTH; x++) {
            const int part = 2 * (slice * rows / SLICES) + 2 * x / FIT_CELL_WIDTH;
            const Rgb shown = pen->colors[(mask >> part & 1) != pen->reversed];
            const Pixel wanted = corner[slice * FIT_CELL_HEIGHT / SLICES * WIDTH + x];
            sum += pow(shown.red - wanted.red, 2) + pow(shown.green - wanted.green, 2) +
                   pow(shown.blue - wanted.blue, 2);
        }
    }
    return sum / (3 * SLICES * FIT_CELL_WIDTH);
}

static double mean_squared_error(const Image *frame, const Mosaic *mosaic, Buffer *bytes)
{
    buffer_append(bytes, "", 1);
    Pen pen = {.reversed = false};
    double sum = 0.0;
    int cell = 0;
    for (const char *text = (const char *)bytes->bytes; *text && cell < COLUMNS * ROWS;) {
        if (*text == '\033') {
            text = read_sgr(text + 1, &pen);
        } else if (*text == '\n') {
            text++;
        } else {
            const uint32_t mask = mask_of(mosaic, text_take_character(&text));
            sum += cell_error(frame, cell++, mosaic->rows, mask, &pen);
        }
    }
    Error error;
    measure_require(cell == COLUMNS * ROWS || error_runtime(&error, "a frame is short"), &error);
    return sum / cell;
}

/* In decibels, for each frame. */
static void find_psnr(Contender contender, const Mosaic *mosaic, size_t count, double *psnr)
{
    Encoder *encoder = contender.context;
    encoder->turn = 0;
    for (size_t i = 0; i < count; i++) {
        contender.run(encoder);
        const double error =
            mean_squared_error(&encoder->frames[i], mosaic, &encoder->encoded.bytes);
        psnr[i] = 10.0 * log10(255.0 * 255.0 / error);
    }
}

static void set_up_chafa(ChafaCanvasConfig *config, const Mosaic *mosaic)
{
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    for (uint32_t mask = 0; mask <= mosaic->full_mask; mask++) {
        if (mosaic->glyphs[mask] != 0) {
            chafa_symbol_map_add_by_range(symbols, mosaic->glyphs[mask], mosaic->glyphs[mask]);
        }
    }
    chafa_canvas_config_set_symbol_map(config, symbols);
    chafa_symbol_map_unref(symbols);
    chafa_canvas_config_set_canvas_mode(config, CHAFA_CANVAS_MODE_TRUECOLOR);
    chafa_canvas_config_set_geometry(config, COLUMNS, ROWS);
    chafa_canvas_config_set_optimizations(config, CHAFA_OPTIMIZATION_REUSE_ATTRIBUTES);
}

/* libchafa is timed at its least effort, and judged at that and at its most. */
static void compare(Compute compute, const char *name, GlyphSet set, const Image *frames,
                    size_t count)
{
    Error error;
    Mosaic mosaic;
    mosaic_init(&mosaic, set);
    const OutputConfig config = {compute, .single_frame = true,
                                 .traits = {COLOR_DEPTH_TRUE, .unicode = true, .glyphs = set}};
    Encoder ours = {.frames = frames, .output = output_open(&symbols_format, &config, &error)};
    measure_require(ours.output != NULL, &error);
    output_wanted(ours.output, (Area){COLUMNS, ROWS});
    Encoder peer = chafa_encoder(frames);
    set_up_chafa(peer.config, &mosaic);
    const Contender us = {encode_ours, &ours};
    const Contender them = {encode_chafa, &peer};
    measure_pair(name, "libchafa", us, them, 2 * REEL_FRAMES);

    double psnr[3][REEL_FRAMES];
    find_psnr(us, &mosaic, count, psnr[0]);
    find_psnr(them, &mosaic, count, psnr[1]);
    chafa_canvas_config_set_work_factor(peer.config, 1.0f);
    find_psnr(them, &mosaic, count, psnr[2]);
    double means[3] = {0};
    double least_lead = INFINITY;
    for (size_t i = 0; i < count; i++) {
        for (size_t who = 0; who < COUNT_OF(means); who++) {
            means[who] += psnr[who][i] / (double)count;
        }
        least_lead = fmin(least_lead, psnr[0][i] - fmax(psnr[1][i], psnr[2][i]));
    }
    fprintf(stderr,
            "%s: PSNR %.2f dB; libchafa %.2f as timed, %.2f at its most effort; least lead on any "
            "frame %+.2f\n",
            name, means[0], means[1], means[2], least_lead);
}

int main(void)
{
    Error error;
    const Compute compute = {pool_create(1, &error), simd_best_level()};
    measure_require(compute.pool != NULL, &error);
    Image frames[REEL_FRAMES];
    const size_t count = read_frames(frames);
    compare(compute, "symbols-quadrants", GLYPHS_QUADRANTS, frames, count);
    compare(compute, "symbols-sextants", GLYPHS_SEXTANTS, frames, count);
    compare(compute, "symbols-octants", GLYPHS_OCTANTS, frames, count);
    return 0;
}
