/* The live sixel encoder against libchafa, on one thread each. Both get the same whole frames,
 * choose their own colours for each, and must score the same least PSNR. */
#include <math.h>
#include <stdio.h>

#include "base/scalar.h"
#include "chafa_peer.h"
#include "output/formats.h"
#include "support/sixel_screen.h"

enum {
    CELL_WIDTH = 10,
    CELL_HEIGHT = 20,
    EFFORT_STEPS = 10,
};

static const double MIN_PSNR = 38.0;

/* Sixel, with no scaling. */
static void set_up_chafa(ChafaCanvasConfig *config)
{
    chafa_canvas_config_set_pixel_mode(config, CHAFA_PIXEL_MODE_SIXELS);
    chafa_canvas_config_set_cell_geometry(config, CELL_WIDTH, CELL_HEIGHT);
    chafa_canvas_config_set_geometry(config, BENCH_WIDTH / CELL_WIDTH, BENCH_HEIGHT / CELL_HEIGHT);
}

static bool is_good_enough(const char *name, Contender contender)
{
    const Encoder *encoder = contender.context;
    const Buffer *bytes = &encoder->encoded.bytes;
    SixelScreen screen = sixel_screen_create(BENCH_WIDTH, BENCH_HEIGHT);
    double worst = INFINITY;
    size_t total = 0;
    Error error;
    for (int i = 0; i < REEL_FRAMES; i++) {
        contender.run(contender.context);
        sixel_screen_clear(&screen);
        measure_require(sixel_screen_play(&screen, bytes->bytes, bytes->length) ||
                            error_runtime(&error, "%s: frame %d does not decode", name, i),
                        &error);
        worst = min_double(worst, image_psnr(&encoder->frames[i], &screen.image));
        total += bytes->length;
    }
    sixel_screen_release(&screen);
    fprintf(stderr, "sixel: %s: %zu KB a frame, worst PSNR %.1f dB\n", name,
            total / REEL_FRAMES / 1000, worst);
    return worst >= MIN_PSNR;
}

/* Leaves chafa at the least effort that is good enough; false if there is none. */
static bool tune_chafa(Encoder *encoder)
{
    for (int effort = 0; effort <= EFFORT_STEPS; effort++) {
        chafa_canvas_config_set_work_factor(encoder->config, (float)effort / EFFORT_STEPS);
        encoder->turn = 0;
        if (is_good_enough("libchafa", (Contender){encode_chafa, encoder})) {
            return true;
        }
    }
    return false;
}

int main(void)
{
    Error error;
    const Compute compute = {pool_create(1, &error), simd_best_level()};
    measure_require(compute.pool != NULL, &error);
    Image frames[REEL_FRAMES];
    Encoder ours = {.frames = frames};
    Encoder peer = chafa_encoder(frames);
    ours.output = output_open(&sixel_format, &(OutputConfig){compute, .live = true}, &error);
    measure_require(ours.output != NULL, &error);
    set_up_chafa(peer.config);
    reel_draw(compute, output_wanted(ours.output, (Area){BENCH_WIDTH, BENCH_HEIGHT}), frames);

    const bool comparable =
        is_good_enough("gravitty", (Contender){encode_ours, &ours}) && tune_chafa(&peer);
    measure_require(comparable || error_runtime(&error, "an encoder is under %g dB", MIN_PSNR),
                    &error);
    measure_pair("sixel", "libchafa", (Contender){encode_ours, &ours},
                 (Contender){encode_chafa, &peer}, 2 * REEL_FRAMES);
    return 0;
}
