/* PNG, with the clear background as alpha. */
#include <png.h>

#include "output/formats.h"

static bool present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    (void)output;
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)frame->image->width,
                     .height = (png_uint_32)frame->image->height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *room = buffer_reserve(&encoded->bytes, length);
    if (!room) {
        return error_no_memory(error);
    }
    if (!png_image_write_to_memory(&png, room, &length, 0, frame->image->pixels, 0, NULL)) {
        return error_runtime(error, "cannot make a PNG: %s", png.message);
    }
    encoded->bytes.length += length;
    return true;
}

const OutputType png_format = {
    .name = "png",
    .extensions = {"png"},
    .medium = MEDIUM_STILL,
    .one_per_file = true,
    .keeps_alpha = true,
    .present = present,
};
