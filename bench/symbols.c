/* Block mosaics against libchafa, on one thread each. Both get the RGB frames on standard input, at
 * 4x8 pixels to a cell, and the same glyphs, and write each frame whole in true colour. What each
 * wrote is then drawn again and compared with the frame. */
#include <stdio.h>
#include <stdlib.h>

#include "base/scalar.h"
#include "output/formats.h"
#include "output/text/fit_kernel.h"
#include "text_quality.h"

enum {
    WIDTH = COLUMNS * FIT_CELL_WIDTH,
    HEIGHT = ROWS * FIT_CELL_HEIGHT,
};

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
    text_quality_compare(name, YARDSTICK_SRGB, us, them, &mosaic, count);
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
