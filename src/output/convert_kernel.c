#include "output/convert_kernel.h"

static void to_rgb(const Pixel *restrict pixels, size_t count, uint8_t *restrict rgb)
{
    for (size_t i = 0; i < count; i++) {
        rgb[3 * i] = pixels[i].red;
        rgb[3 * i + 1] = pixels[i].green;
        rgb[3 * i + 2] = pixels[i].blue;
    }
}

enum {
    WEIGHT_BITS = 15
};

static void to_luma(YcbcrMatrix matrix, const Pixel *restrict pixels, size_t count,
                    uint8_t *restrict luma)
{
    for (size_t i = 0; i < count; i++) {
        const int32_t sum = matrix.luma.red * pixels[i].red + matrix.luma.green * pixels[i].green +
                            matrix.luma.blue * pixels[i].blue;
        luma[i] = (uint8_t)((sum + (33 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS); /* + 16.5 */
    }
}

/* It takes the sums of four pixels. */
static inline uint8_t difference(Weights weights, int16_t red, int16_t green, int16_t blue)
{
    const int32_t sum = weights.red * red + weights.green * green + weights.blue * blue;
    return (uint8_t)((sum + (257 << (WEIGHT_BITS + 1))) >> (WEIGHT_BITS + 2)); /* + 128.5 */
}

static void to_chroma(YcbcrMatrix matrix, const Pixel *restrict pixels, size_t count,
                      uint8_t *restrict blue, uint8_t *restrict red)
{
    for (size_t i = 0; i < count; i++) {
        const int16_t r = (int16_t)(4 * pixels[i].red);
        const int16_t g = (int16_t)(4 * pixels[i].green);
        const int16_t b = (int16_t)(4 * pixels[i].blue);
        blue[i] = difference(matrix.blue, r, g, b);
        red[i] = difference(matrix.red, r, g, b);
    }
}

static void to_half_chroma(YcbcrMatrix matrix, const Pixel *restrict upper,
                           const Pixel *restrict lower, size_t count, uint8_t *restrict blue,
                           uint8_t *restrict red)
{
    for (size_t i = 0; i < count; i++) {
        const Pixel *top = &upper[2 * i];
        const Pixel *bottom = &lower[2 * i];
        const int16_t r = (int16_t)(top[0].red + top[1].red + bottom[0].red + bottom[1].red);
        const int16_t g =
            (int16_t)(top[0].green + top[1].green + bottom[0].green + bottom[1].green);
        const int16_t b = (int16_t)(top[0].blue + top[1].blue + bottom[0].blue + bottom[1].blue);
        blue[i] = difference(matrix.blue, r, g, b);
        red[i] = difference(matrix.red, r, g, b);
    }
}

const ConvertKernels SIMD_NAME(convert_kernels) = {to_rgb, to_luma, to_chroma, to_half_chroma};
