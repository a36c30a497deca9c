/* YUV4MPEG2. The header cannot name a colour matrix, so we use BT.601, which ffmpeg assumes.
 * Chroma is 4:2:0, which every player takes once encoded; but encoders refuse 4:2:0 with an odd
 * side, so such a size goes out as 4:4:4. */
#include "output/convert_kernel.h"
#include "output/formats.h"

/* Even, so that no pair of rows is split. */
enum {
    ROWS_PER_CHUNK = 64
};

typedef struct Planes {
    const ConvertKernels *kernels;
    const Image *image;
    bool halved;
    uint8_t *luma;
    uint8_t *blue;
    uint8_t *red;
} Planes;

static void convert_rows(void *context, Chunk rows)
{
    const Planes *planes = context;
    const size_t width = (size_t)planes->image->width;
    for (size_t row = rows.begin; row < rows.end; row++) {
        const size_t start = row * width;
        const Pixel *pixels = planes->image->pixels + start;
        planes->kernels->luma(pixels, width, planes->luma + start);
        if (!planes->halved) {
            planes->kernels->chroma(pixels, width, planes->blue + start, planes->red + start);
        } else if (row % 2 == 0) {
            planes->kernels->half_chroma(pixels, pixels + width, width / 2,
                                         planes->blue + start / 4, planes->red + start / 4);
        }
    }
}

static bool present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    const Image *image = frame->image;
    const bool halved = image->width % 2 == 0 && image->height % 2 == 0;
    if (output->presented == 0) {
        buffer_printf(&encoded->bytes, "YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C%s XCOLORRANGE=LIMITED\n",
                      image->width, image->height, output->config.fps, halved ? "420jpeg" : "444");
    }
    buffer_append_text(&encoded->bytes, "FRAME\n");

    const size_t luma_bytes = (size_t)image->width * (size_t)image->height;
    const size_t chroma_bytes = halved ? luma_bytes / 4 : luma_bytes;
    uint8_t *room = buffer_reserve(&encoded->bytes, luma_bytes + 2 * chroma_bytes);
    if (!room) {
        return error_no_memory(error);
    }
    const Compute compute = output->config.compute;
    Planes planes = {.kernels = SIMD_SELECT(convert_kernels, compute.simd),
                     .image = image,
                     .halved = halved,
                     .luma = room,
                     .blue = room + luma_bytes,
                     .red = room + luma_bytes + chroma_bytes};
    parallel_for(compute.pool, (size_t)image->height, ROWS_PER_CHUNK, convert_rows, &planes);
    encoded->bytes.length += luma_bytes + 2 * chroma_bytes;
    return true;
}

const OutputType y4m_format = {
    .name = "y4m",
    .extensions = {"y4m"},
    .medium = MEDIUM_STREAM,
    .present = present,
};
