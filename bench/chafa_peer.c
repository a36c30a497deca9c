#include "chafa_peer.h"

enum {
    TICKS_PER_FRAME = 2
};

/* Forwards, then backwards: as in a show, each frame is much like the one before. */
static const Image *next_frame(Encoder *encoder)
{
    const uint64_t step = encoder->turn++ % (2 * REEL_FRAMES - 2);
    buffer_clear(&encoder->encoded.bytes);
    return &encoder->frames[step < REEL_FRAMES ? step : 2 * REEL_FRAMES - 2 - step];
}

void encode_ours(void *context)
{
    Encoder *encoder = context;
    static const Snapshot no_legend;
    const OutputFrame frame = {.snapshot = &no_legend, .image = next_frame(encoder)};
    Error error;
    measure_require(output_present(encoder->output, &frame, &encoder->encoded, &error), &error);
}

void encode_chafa(void *context)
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

void reel_draw(Compute compute, ImageSpec spec, Image frames[REEL_FRAMES])
{
    Error error;
    Snapshot snapshot = {0};
    Renderer *renderer = renderer_create(compute, &error);
    measure_require(renderer != NULL, &error);
    const size_t count = (size_t)spec.width * (size_t)spec.height;
    for (uint64_t i = 0; i < REEL_FRAMES; i++) {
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

Encoder chafa_encoder(const Image *frames)
{
    chafa_set_n_threads(1);
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_canvas_config_set_dither_mode(config, CHAFA_DITHER_MODE_NONE);
    chafa_canvas_config_set_preprocessing_enabled(config, FALSE);
    chafa_canvas_config_set_work_factor(config, 0.0f);
    return (Encoder){.frames = frames,
                     .config = config,
                     .terminal = chafa_term_db_get_fallback_info(chafa_term_db_get_default())};
}
