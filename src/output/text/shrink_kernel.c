#include "output/text/shrink_kernel.h"

#include <math.h>
#include <string.h>

#include "base/bounds.h"
#include "base/scalar.h"

enum {
    CHANNELS = sizeof(Pixel)
};

/* Pixels [first, end) of the image. */
typedef struct Span {
    size_t first, end;
} Span;

/* What lies under part `index` of `parts`: at least one pixel. */
static Span span_under(int index, int parts, int pixels)
{
    const int first = index * pixels / parts;
    return (Span){(size_t)first, (size_t)max_int((index + 1) * pixels / parts, first + 1)};
}

static void add_squares(const uint8_t *restrict bytes, size_t count, int32_t *restrict sums)
{
    for (size_t i = 0; i < count; i++) {
        sums[i] += (uint16_t)(bytes[i] * bytes[i]);
    }
}

static Pixel root_mean(const int32_t *sums, Span across, size_t rows)
{
    float totals[CHANNELS] = {0};
    for (size_t x = across.first; x < across.end; x++) {
#pragma GCC unroll 1 /* Kept as a loop, the channels become one vector. */
        for (size_t channel = 0; channel < CHANNELS; channel++) {
            totals[channel] += (float)sums[x * CHANNELS + channel];
        }
    }
    const float count = (float)(int)(rows * (across.end - across.first));
    int32_t means[CHANNELS];
#pragma GCC unroll 1
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        means[channel] = (int32_t)(sqrtf(totals[channel] / count) + 0.5f);
    }
    return (Pixel){(uint8_t)means[0], (uint8_t)means[1], (uint8_t)means[2], (uint8_t)means[3]};
}

static void shrink_row(const Image *image, int width, int height, int row, Pixel *shrunk)
{
    const size_t row_bytes = (size_t)image->width * CHANNELS;
    const Span down = span_under(row, height, image->height);
    int32_t sums[MAX_IMAGE_SIDE * CHANNELS];
    memset(sums, 0, row_bytes * sizeof *sums);
    for (size_t y = down.first; y < down.end; y++) {
        add_squares((const uint8_t *)image->pixels + y * row_bytes, row_bytes, sums);
    }
    for (int x = 0; x < width; x++) {
        shrunk[x] = root_mean(sums, span_under(x, width, image->width), down.end - down.first);
    }
}

const ShrinkKernels SIMD_NAME(shrink_kernels) = {shrink_row};
