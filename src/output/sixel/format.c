/* The sixel format. */
#include <sixel.h>
#include <stdlib.h>

#include "output/formats.h"

typedef struct SixelOutput {
    Output base;
    OutputConfig config;
    Buffer rgb;
} SixelOutput;

static Output *open_sixel(const OutputConfig *config, Error *error)
{
    SixelOutput *self = calloc(1, sizeof *self);
    if (!self) {
        error_no_memory(error);
        return NULL;
    }
    self->base.type = &sixel_format;
    self->config = *config;
    return &self->base;
}

static ImageSpec wanted_sixel(Output *output, Area area)
{
    const SixelOutput *self = (const SixelOutput *)output;
    return (ImageSpec){
        .width = area.width, .height = area.height, .backdrop = self->config.traits.background};
}

static int collect(char *bytes, int length, void *buffer)
{
    buffer_append(buffer, bytes, (size_t)length);
    return length;
}

static bool present_sixel(Output *output, const Frame *frame, Encoded *encoded, Error *error)
{
    SixelOutput *self = (SixelOutput *)output;
    const Image *image = frame->image;
    buffer_clear(&self->rgb);
    for (int i = 0; i < image->width * image->height; i++) {
        buffer_append(&self->rgb, &image->pixels[i], 3);
    }
    if (self->config.live || !self->config.single_frame) {
        buffer_append_text(&encoded->bytes, "\033[H");
    }
    sixel_output_t *sink = NULL;
    sixel_dither_t *dither = NULL;
    const bool done =
        !self->rgb.failed && sixel_output_new(&sink, collect, &encoded->bytes, NULL) == SIXEL_OK &&
        sixel_dither_new(&dither, 256, NULL) == SIXEL_OK &&
        sixel_dither_initialize(dither, self->rgb.bytes, image->width, image->height,
                                SIXEL_PIXELFORMAT_RGB888, SIXEL_LARGE_AUTO, SIXEL_REP_AUTO,
                                SIXEL_QUALITY_AUTO) == SIXEL_OK &&
        sixel_encode(self->rgb.bytes, image->width, image->height, 3, dither, sink) == SIXEL_OK;
    sixel_dither_unref(dither);
    sixel_output_unref(sink);
    return done || error_no_memory(error);
}

static void close_sixel(Output *output)
{
    SixelOutput *self = (SixelOutput *)output;
    buffer_release(&self->rgb);
    free(self);
}

const OutputType sixel_format = {
    .name = "sixel",
    .extensions = {"six", "sixel"},
    .medium = MEDIUM_TERMINAL_PIXELS,
    .open = open_sixel,
    .wanted = wanted_sixel,
    .present = present_sixel,
    .close = close_sixel,
};
