#include "output/fb/row_kernel.h"

#include <string.h>

#include "base/color.h"

/* `threshold` is below 255, so a value that the field can state is never moved. */
static inline uint32_t spell_channel(uint32_t value, FbField field, uint32_t threshold)
{
    return (value * ((1U << field.length) - 1) + threshold) / 255 << field.offset;
}

/* Without a dither, a halo at 16 bits is rings of changing hue. */
static void spell_words(FbLayout layout, const Pixel *restrict pixels, uint32_t count, uint32_t y,
                        uint32_t *restrict words)
{
    const uint32_t opaque = spell_channel(255, layout.alpha, 0);
    for (uint32_t x = 0; x < count; x++) {
        const uint32_t threshold = 16 * bayer_entry(x, y) + 7;
        words[x] = opaque | spell_channel(pixels[x].red, layout.red, threshold) |
                   spell_channel(pixels[x].green, layout.green, threshold) |
                   spell_channel(pixels[x].blue, layout.blue, threshold);
    }
}

/* Closes up the words' low bytes, in place. */
static inline void narrow(uint32_t *words, size_t count, size_t pixel_bytes)
{
    const size_t skipped = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof *words - pixel_bytes : 0;
    for (size_t x = 0; x < count; x++) {
        const uint32_t word = words[x];
        memcpy((uint8_t *)words + x * pixel_bytes, (const uint8_t *)&word + skipped, pixel_bytes);
    }
}

static void spell(const FbLayout *layout, const Pixel *pixels, size_t count, size_t y,
                  uint32_t *words)
{
    spell_words(*layout, pixels, (uint32_t)count, (uint32_t)y, words);
    if (layout->pixel_bytes == 2) {
        narrow(words, count, 2);
    } else if (layout->pixel_bytes == 3) {
        narrow(words, count, 3);
    }
}

const FbRowKernels SIMD_NAME(fb_row_kernels) = {spell};
