/* The live sixel encoder against libchafa, on one thread each. Both get the same whole frames,
 * choose their own colours for each, and must score the same least PSNR. */
#include <chafa.h>
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "bench_scene.h"
#include "measure.h"
#include "output/formats.h"
#include "support/sixel_screen.h"

enum {
    FRAMES = 30,
    TICKS_PER_FRAME = 2,
    ROUNDS = 2 * FRAMES,
    CELL_WIDTH = 10,
    CELL_HEIGHT = 20,
    EFFORT_STEPS = 10,
};

static const double LEAST_PSNR = 38.0;

typedef struct Encoder {
    const Image *frames;
    uint64_t turn;
    Encoded encoded;
    Output *output;
    ChafaCanvasConfig *config;
    ChafaTermInfo *terminal;
} Encoder;

/* Forwards, then backwards: as in a show, each frame is much like the one before. */
static const Image *next_frame(Encoder *encoder)
{
    const uint64_t step = encoder->turn++ % (2 * FRAMES - 2);
    buffer_clear(&encoder->encoded.bytes);
    return &encoder->frames[step < FRAMES ? step : 2 * FRAMES - 2 - step];
}

static void encode_ours(void *context)
{
    Encoder *encoder = context;
    const Frame frame = {.image = next_frame(encoder)};
    Error error;
    measure_require(output_present(encoder->output, &frame, &encoder->encoded, &error), &error);
}

static void encode_chafa(void *context)
{
    Encoder *encoder = context;
    const Image *image = next_frame(encoder);
    ChafaCanvas *canvas = chafa_canvas_new(encoder->config);
    chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED,
                                 (const guint8 *)image->pixels, image->width, image->height,
                                 image->width * (int)sizeof(Pixel));
    GString *text = chafa_canvas_print(canvas, encoder->terminal);
    buffer_append(&encoder->encoded.bytes, text->str, text->len);
    g_string_free(text, TRUE);
    chafa_canvas_unref(canvas);
}

/* Its quickest settings: no scaling, dithering or preprocessing. */
static void set_up_chafa(Encoder *encoder)
{
    chafa_set_n_threads(1);
    encoder->config = chafa_canvas_config_new();
    chafa_canvas_config_set_pixel_mode(encoder->config, CHAFA_PIXEL_MODE_SIXELS);
    chafa_canvas_config_set_cell_geometry(encoder->config, CELL_WIDTH, CELL_HEIGHT);
    chafa_canvas_config_set_geometry(encoder->config, BENCH_WIDTH / CELL_WIDTH,
                                     BENCH_HEIGHT / CELL_HEIGHT);
    chafa_canvas_config_set_dither_mode(encoder->config, CHAFA_DITHER_MODE_NONE);
    chafa_canvas_config_set_preprocessing_enabled(encoder->config, FALSE);
    encoder->terminal = chafa_term_db_get_fallback_info(chafa_term_db_get_default());
}

/* Opaque, so that chafa too sends the background and does not blend twice. */
static void draw_frames(Compute compute, ImageSpec spec, Image *frames)
{
    Error error;
    Snapshot snapshot = {0};
    Renderer *renderer = renderer_create(compute, &error);
    measure_require(renderer != NULL, &error);
    const size_t count = (size_t)spec.width * (size_t)spec.height;
    for (uint64_t i = 0; i < FRAMES; i++) {
        Pixel *pixels = NEW_ARRAY(Pixel, count + SIMD_MAX_LANES);
        measure_require((pixels && bench_scene_frame(&snapshot, i * TICKS_PER_FRAME)) ||
                            error_no_memory(&error),
                        &error);
        const RenderRequest request = bench_scene_request(&snapshot, spec);
        const Image *image = renderer_draw(renderer, &request, &error);
        measure_require(image != NULL, &error);
        frames[i] = (Image){spec.width, spec.height, pixels, .background = image->background};
        for (size_t at = 0; at < count; at++) {
            pixels[at] = image->pixels[at];
            pixels[at].alpha = UINT8_MAX;
        }
    }
    renderer_destroy(renderer);
    snapshot_release(&snapshot);
}

static bool is_good_enough(const char *name, Contender contender)
{
    const Encoder *encoder = contender.context;
    const Buffer *bytes = &encoder->encoded.bytes;
    SixelScreen screen = sixel_screen_create(BENCH_WIDTH, BENCH_HEIGHT);
    double worst = INFINITY;
    size_t total = 0;
    Error error;
    for (int i = 0; i < FRAMES; i++) {
        contender.run(contender.context);
        sixel_screen_clear(&screen);
        measure_require(sixel_screen_play(&screen, bytes->bytes, bytes->length) ||
                            error_runtime(&error, "%s: frame %d does not decode", name, i),
                        &error);
        worst = min_double(worst, image_psnr(&encoder->frames[i], &screen.image));
        total += bytes->length;
    }
    sixel_screen_release(&screen);
    fprintf(stderr, "sixel: %s: %zu KB a frame, worst PSNR %.1f dB\n", name, total / FRAMES / 1000,
            worst);
    return worst >= LEAST_PSNR;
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
    Image frames[FRAMES];
    Encoder ours = {.frames = frames};
    Encoder peer = {.frames = frames};
    ours.output = output_open(&sixel_format, &(OutputConfig){compute, .live = true}, &error);
    measure_require(ours.output != NULL, &error);
    set_up_chafa(&peer);
    draw_frames(compute, output_wanted(ours.output, (Area){BENCH_WIDTH, BENCH_HEIGHT}), frames);

    const bool comparable =
        is_good_enough("gravitty", (Contender){encode_ours, &ours}) && tune_chafa(&peer);
    measure_require(comparable || error_runtime(&error, "an encoder is under %g dB", LEAST_PSNR),
                    &error);
    measure_pair("sixel", "libchafa", (Contender){encode_ours, &ours},
                 (Contender){encode_chafa, &peer}, ROUNDS);
    return 0;
}
