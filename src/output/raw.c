/* Uncompressed pixels: bare (rgb), behind a Netpbm header (ppm, pam), or thrown away (null).
 * ffmpeg is fed ppm for a GIF. */
#include "output/convert_kernel.h"
#include "output/formats.h"

static size_t pixel_count(const Image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static bool present_rgb(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    const size_t count = pixel_count(frame->image);
    uint8_t *room = buffer_reserve(&encoded->bytes, 3 * count);
    if (!room) {
        return error_no_memory(error);
    }
    SIMD_SELECT(convert_kernels, output->config.compute.simd)
        ->rgb(frame->image->pixels, count, room);
    encoded->bytes.length += 3 * count;
    return true;
}

static bool present_ppm(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    buffer_printf(&encoded->bytes, "P6\n%d %d\n255\n", frame->image->width, frame->image->height);
    return present_rgb(output, frame, encoded, error);
}

static bool present_pam(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    (void)output;
    (void)error;
    const Image *image = frame->image;
    buffer_printf(&encoded->bytes,
                  "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
                  image->width, image->height);
    buffer_append(&encoded->bytes, image->pixels, pixel_count(image) * sizeof(Pixel));
    return true;
}

static bool present_nothing(Output *output, const OutputFrame *frame, Encoded *encoded,
                            Error *error)
{
    (void)output;
    (void)frame;
    (void)encoded;
    (void)error;
    return true;
}

const OutputType rgb_format = {
    .name = "rgb",
    .extensions = {"rgb"},
    .medium = MEDIUM_STREAM,
    .present = present_rgb,
};

const OutputType ppm_format = {
    .name = "ppm",
    .extensions = {"ppm", "pnm"},
    .medium = MEDIUM_STILL,
    .present = present_ppm,
};

/* A GIF counts hundredths of a second, and viewers slow down a frame of less than two. */
const OutputType gif_format = {
    .name = "gif",
    .extensions = {"gif"},
    .medium = MEDIUM_STREAM,
    .codec = CODEC_GIF,
    .usual_fps = 25,
    .max_fps = 50,
    .present = present_ppm,
};

const OutputType pam_format = {
    .name = "pam",
    .extensions = {"pam"},
    .medium = MEDIUM_STILL,
    .keeps_alpha = true,
    .present = present_pam,
};

const OutputType null_format = {
    .name = "null",
    .medium = MEDIUM_NOTHING,
    .present = present_nothing,
};
