#include "output/ycbcr.h"

#include "output/convert_kernel.h"

/* Even, so that no pair of rows is split. */
enum {
    ROWS_PER_CHUNK = 64
};

/* The standards' weights, times 219/255 (luma) or 224/255 (chroma). Each chroma row adds up to
 * zero, so that grey stays grey. */
static const YcbcrMatrix bt601 = {
    {8414, 16519, 3208}, {-4857, -9535, 14392}, {14392, -12051, -2341}};
static const YcbcrMatrix bt709 = {
    {5983, 20127, 2032}, {-3298, -11094, 14392}, {14392, -13072, -1320}};

typedef struct Planes {
    const ConvertKernels *kernels;
    const Image *image;
    YcbcrMatrix matrix;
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
        planes->kernels->luma(planes->matrix, pixels, width, planes->luma + start);
        if (!ycbcr_is_subsampled(planes->image)) {
            planes->kernels->chroma(planes->matrix, pixels, width, planes->blue + start,
                                    planes->red + start);
        } else if (row % 2 == 0) {
            planes->kernels->half_chroma(planes->matrix, pixels, pixels + width, width / 2,
                                         planes->blue + start / 4, planes->red + start / 4);
        }
    }
}

size_t ycbcr_bytes(const Image *image)
{
    const size_t pixels = (size_t)image->width * (size_t)image->height;
    return ycbcr_is_subsampled(image) ? pixels + pixels / 2 : 3 * pixels;
}

void ycbcr_append(const Image *image, Colorimetry colorimetry, Compute compute, Buffer *bytes)
{
    const size_t luma_bytes = (size_t)image->width * (size_t)image->height;
    const size_t chroma_bytes = (ycbcr_bytes(image) - luma_bytes) / 2;
    uint8_t *room = buffer_reserve(bytes, ycbcr_bytes(image));
    if (!room) {
        return;
    }
    Planes planes = {.kernels = SIMD_SELECT(convert_kernels, compute.simd),
                     .image = image,
                     .matrix = colorimetry == COLORIMETRY_BT709 ? bt709 : bt601,
                     .luma = room,
                     .blue = room + luma_bytes,
                     .red = room + luma_bytes + chroma_bytes};
    parallel_for(compute.pool, (size_t)image->height, ROWS_PER_CHUNK, convert_rows, &planes);
    bytes->length += ycbcr_bytes(image);
}
