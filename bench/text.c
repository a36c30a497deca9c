/* Half blocks against libchafa, on one thread each. Both shrink the same 960x540 frames to 200x50
 * cells and write each whole, in true colour. */
#include <stdio.h>

#include "chafa_peer.h"
#include "output/formats.h"

static const Area cells = {200, 50};

/* Its quickest settings that still give half blocks. */
static void set_up_chafa(ChafaCanvasConfig *config)
{
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_VHALF);
    chafa_canvas_config_set_symbol_map(config, symbols);
    chafa_symbol_map_unref(symbols);
    chafa_canvas_config_set_canvas_mode(config, CHAFA_CANVAS_MODE_TRUECOLOR);
    chafa_canvas_config_set_geometry(config, cells.width, cells.height);
}

int main(void)
{
    Error error;
    const Compute compute = {pool_create(1, &error), simd_best_level()};
    measure_require(compute.pool != NULL, &error);
    Image frames[REEL_FRAMES];
    reel_draw(compute, (ImageSpec){.width = BENCH_WIDTH, .height = BENCH_HEIGHT}, frames);

    const OutputConfig config = {compute, .traits = {COLOR_DEPTH_TRUE, .unicode = true}};
    Encoder ours = {.frames = frames, .output = output_open(&blocks_format, &config, &error)};
    measure_require(ours.output != NULL, &error);
    output_wanted(ours.output, cells);
    Encoder peer = chafa_encoder(frames);
    set_up_chafa(peer.config);

    measure_pair("text", "libchafa", (Contender){encode_ours, &ours},
                 (Contender){encode_chafa, &peer}, 2 * REEL_FRAMES);
    fprintf(stderr, "text: %zu KB a frame, libchafa %zu KB\n", ours.encoded.bytes.length / 1000,
            peer.encoded.bytes.length / 1000);
    return 0;
}
