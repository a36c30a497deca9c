/* Half blocks against libchafa, on one thread each. Both shrink the same 960x540 frames to 200x50
 * cells and write each whole, in true colour. */
#include <stdio.h>

#include "output/formats.h"
#include "text_quality.h"

static const Area cells = {COLUMNS, ROWS};

/* Its quickest settings that still give half blocks. */
static void set_up_chafa(ChafaCanvasConfig *config)
{
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_VHALF);
    chafa_canvas_config_set_symbol_map(config, symbols);
    chafa_symbol_map_unref(symbols);
    chafa_canvas_config_set_canvas_mode(config, CHAFA_CANVAS_MODE_TRUECOLOR);
    chafa_canvas_config_set_geometry(config, cells.width, cells.height);
    chafa_canvas_config_set_optimizations(config, CHAFA_OPTIMIZATION_REUSE_ATTRIBUTES);
}

int main(void)
{
    Error error;
    const Compute compute = {pool_create(1, &error), simd_best_level()};
    measure_require(compute.pool != NULL, &error);
    Image frames[REEL_FRAMES];
    reel_draw(compute, (ImageSpec){.width = BENCH_WIDTH, .height = BENCH_HEIGHT}, frames);

    const OutputConfig config = {compute, .single_frame = true,
                                 .traits = {COLOR_DEPTH_TRUE, .unicode = true}};
    Encoder ours = {.frames = frames, .output = output_open(&blocks_format, &config, &error)};
    measure_require(ours.output != NULL, &error);
    output_wanted(ours.output, cells);
    Encoder peer = chafa_encoder(frames);
    set_up_chafa(peer.config);

    const Contender us = {encode_ours, &ours};
    const Contender them = {encode_chafa, &peer};
    measure_pair("text", "libchafa", us, them, 2 * REEL_FRAMES);
    fprintf(stderr, "text: %zu KB a frame, libchafa %zu KB\n", ours.encoded.bytes.length / 1000,
            peer.encoded.bytes.length / 1000);
    Mosaic mosaic;
    mosaic_init(&mosaic, GLYPHS_QUADRANTS);
    /* We average light, so that thin lines keep their brightness; libchafa averages sRGB values. */
    text_quality_compare("text", YARDSTICK_SRGB, us, them, &mosaic, REEL_FRAMES);
    measure_require(text_quality_compare("text", YARDSTICK_LIGHT, us, them, &mosaic, REEL_FRAMES) >=
                            0.0 ||
                        error_runtime(&error, "our picture is the worse"),
                    &error);
    return 0;
}
