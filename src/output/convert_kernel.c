#include "output/convert_kernel.h"

static void to_rgb(const Pixel *restrict pixels, size_t count, uint8_t *restrict rgb)
{
    for (size_t i = 0; i < count; i++) {
        rgb[3 * i] = pixels[i].red;
        rgb[3 * i + 1] = pixels[i].green;
        rgb[3 * i + 2] = pixels[i].blue;
    }
}

/* BT.601's weights, times 219/255 (luma) or 224/255 (chroma), in units of 2^-15. Each chroma row
 * adds up to zero, so that grey stays grey. */
enum {
    WEIGHT_BITS = 15
};

static void to_luma(const Pixel *restrict pixels, size_t count, uint8_t *restrict luma)
{
    for (size_t i = 0; i < count; i++) {
        const int32_t sum = 8414 * pixels[i].red + 16519 * pixels[i].green + 3208 * pixels[i].blue;
        luma[i] = (uint8_t)((sum + (33 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS); /* + 16.5 */
    }
}

/* Both take the sums of four pixels. */
static inline uint8_t blue_difference(int16_t red, int16_t green, int16_t blue)
{
    const int32_t sum = -4857 * red - 9535 * green + 14392 * blue;
    return (uint8_t)((sum + (257 << (WEIGHT_BITS + 1))) >> (WEIGHT_BITS + 2)); /* + 128.5 */
}

static inline uint8_t red_difference(int16_t red, int16_t green, int16_t blue)
{
    const int32_t sum = 14392 * red - 12051 * green - 2341 * blue;
    return (uint8_t)((sum + (257 << (WEIGHT_BITS + 1))) >> (WEIGHT_BITS + 2));
}

static void to_chroma(const Pixel *restrict pixels, size_t count, uint8_t *restrict blue,
                      uint8_t *restrict red)
{
    for (size_t i = 0; i < count; i++) {
        const int16_t r = (int16_t)(4 * pixels[i].red);
        const int16_t g = (int16_t)(4 * pixels[i].green);
        const int16_t b = (int16_t)(4 * pixels[i].blue);
        blue[i] = blue_difference(r, g, b);
        red[i] = red_difference(r, g, b);
    }
}

static void to_half_chroma(const Pixel *restrict upper, const Pixel *restrict lower, size_t count,
                           uint8_t *restrict blue, uint8_t *restrict red)
{
    for (size_t i = 0; i < count; i++) {
        const Pixel *top = &upper[2 * i];
        const Pixel *bottom = &lower[2 * i];
        const int16_t r = (int16_t)(top[0].red + top[1].red + bottom[0].red + bottom[1].red);
        const int16_t g =
            (int16_t)(top[0].green + top[1].green + bottom[0].green + bottom[1].green);
        const int16_t b = (int16_t)(top[0].blue + top[1].blue + bottom[0].blue + bottom[1].blue);
        blue[i] = blue_difference(r, g, b);
        red[i] = red_difference(r, g, b);
    }
}

const ConvertKernels SIMD_NAME(convert_kernels) = {to_rgb, to_luma, to_chroma, to_half_chroma};
