/* The fb format: draws on the Linux framebuffer, for as long as its console is the one shown. */
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/fb/blitter.h"
#include "output/fb/console.h"
#include "output/fb/device.h"
#include "output/formats.h"

typedef struct FbOutput {
    Output base;
    FbDevice device;
    FbBlitter blitter;
    Buffer underneath; /* A console that is not held will not repaint itself, so we do. */
} FbOutput;

static void close_fb(Output *output)
{
    FbOutput *self = (FbOutput *)output;
    const Buffer *underneath = &self->underneath;
    if (underneath->length > 0 && self->device.mapping && fb_console_is_shown()) {
        memcpy(self->device.mapping, underneath->bytes,
               min_size(underneath->length, self->device.mapping_bytes));
    }
    fb_console_give_back();
    fb_device_close(&self->device);
    fb_blitter_release(&self->blitter);
    buffer_release(&self->underneath);
    free(self);
}

static Output *open_fb(const OutputConfig *config, Error *error)
{
    FbOutput *self = calloc(1, sizeof *self);
    if (!self) {
        error_no_memory(error);
        return NULL;
    }
    if (fb_device_open(&self->device, error)) {
        if (fb_console_take(error)) {
            self->blitter = (FbBlitter){config->compute, .stale = true};
            if (!fb_console_is_held()) {
                buffer_append(&self->underneath, self->device.mapping, self->device.mapping_bytes);
            }
            return &self->base;
        }
        fb_device_close(&self->device);
    }
    free(self);
    return NULL;
}

/* The whole screen, unless the area is smaller. */
static ImageSpec wanted_fb(Output *output, Area area)
{
    const FbLayout *layout = &((FbOutput *)output)->device.layout;
    return (ImageSpec){.width = min_int(area.width, layout->width),
                       .height = min_int(area.height, layout->height)};
}

static bool present_fb(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    (void)encoded;
    FbOutput *self = (FbOutput *)output;
    if (!fb_console_is_shown()) {
        return true;
    }
    /* A console that is not held goes on drawing its text, and scrolls by panning. */
    self->blitter.stale |= frame->redraw || !fb_console_is_held();
    if (self->blitter.stale && !fb_device_refresh(&self->device, error)) {
        return false;
    }
    const FbLayout *layout = &self->device.layout;
    if (frame->image->width > layout->width || frame->image->height > layout->height) {
        return true; /* The mode has just changed; the next image will suit it. */
    }
    return fb_blit(&self->blitter, frame->image, layout, self->device.memory) ||
           error_no_memory(error);
}

const OutputType fb_format = {
    .name = "fb",
    .medium = MEDIUM_SCREEN,
    .open = open_fb,
    .wanted = wanted_fb,
    .present = present_fb,
    .close = close_fb,
};
