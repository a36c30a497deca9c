/* Our deflate, read back by zlib. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/random.h"
#include "base/scalar.h"
#include "output/deflate/deflater.h"
#include "output/deflate/huffman.h"
#include "support/unit.h"

typedef enum Pattern {
    PATTERN_BLANK,
    PATTERN_NOISE,
    PATTERN_COPIES, /* Of every length, from near and from beyond deflate's window. */
    PATTERN_SKEWED, /* Each value is half as common as the one before, which makes long codes. */
    PATTERN_COUNT
} Pattern;

static Image image_of(Pattern pattern, int width, int height)
{
    const size_t count = (size_t)width * (size_t)height;
    Random random = {.state = count};
    Pixel *pixels = calloc(count, sizeof *pixels);
    for (size_t i = 0; pattern != PATTERN_BLANK && i < count;) {
        const uint64_t bits = random_bits(&random);
        if (pattern == PATTERN_COPIES && i > 0 && bits % 3 == 0) {
            const size_t back = 1 + (bits >> 8) % min_size(i, (size_t)1 << (bits >> 32) % 15);
            for (const size_t end = min_size(count, i + (bits >> 48) % 150); i < end; i++) {
                pixels[i] = pixels[i - back];
            }
            continue;
        }
        memcpy(&pixels[i], &bits, sizeof *pixels);
        if (pattern == PATTERN_SKEWED) {
            pixels[i] =
                (Pixel){(uint8_t)__builtin_ctzll(bits | 1ULL << 40), pixels[i].alpha & 15, 0, 0};
        }
        i++;
    }
    return (Image){.width = width, .height = height, .pixels = pixels};
}

static uint64_t check_round_trip(Deflater *deflater, const Image *image, PixelLayout layout)
{
    const size_t size = layout == LAYOUT_RGB ? 3 : 4, lead = layout == LAYOUT_RGB ? 0 : 1;
    const size_t width = (size_t)image->width, row_bytes = lead + size * width;
    uLongf length = row_bytes * (size_t)image->height + 1;
    uint8_t *bytes = malloc(length);
    Buffer packed = {0};
    assert_true(deflater_compress(deflater, image, layout, &packed));
    assert_int_equal(uncompress(bytes, &length, packed.bytes, packed.length), Z_OK);
    assert_int_equal(length, row_bytes * (size_t)image->height);
    size_t wrong = 0;
    for (size_t i = 0; i < width * (size_t)image->height; i++) {
        const uint8_t *row = &bytes[i / width * row_bytes];
        wrong += (lead && row[0] != 0) ||
                 memcmp(row + lead + i % width * size, &image->pixels[i], size) != 0;
    }
    assert_int_equal(wrong, 0);
    const uint64_t hash = unit_hash(0, packed.bytes, packed.length);
    buffer_release(&packed);
    free(bytes);
    return hash;
}

static uint64_t hash_round_trips(Compute compute)
{
    static const int sizes[][2] = {{1, 1}, {2, 3}, {1, 8192}, {8192, 9}, {333, 401}};
    Deflater *deflater = deflater_create(compute);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(sizes) * PATTERN_COUNT; i++) {
        const Image image =
            image_of(i % PATTERN_COUNT, sizes[i / PATTERN_COUNT][0], sizes[i / PATTERN_COUNT][1]);
        hash = 3 * hash + check_round_trip(deflater, &image, LAYOUT_RGB);
        hash = 3 * hash + check_round_trip(deflater, &image, LAYOUT_PNG_RGBA);
        free((void *)image.pixels);
    }
    deflater_destroy(deflater);
    return hash;
}

TEST(any_image_inflates_to_itself_and_has_the_same_bytes_everywhere)
{
    assert_same_everywhere(hash_round_trips);
}

/* Fibonacci counts make the deepest tree. Kraft's sum is 1 for a complete code. */
TEST(codes_are_complete_and_within_the_limit)
{
    uint32_t counts[30] = {1, 1};
    HuffmanCode codes[COUNT_OF(counts)];
    for (size_t i = 2; i < COUNT_OF(counts); i++) {
        counts[i] = counts[i - 1] + counts[i - 2];
    }
    huffman_build(counts, COUNT_OF(counts), codes);
    double sum = 0.0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_in_range(codes[i].length, 1, HUFFMAN_MAX_BITS);
        sum += 1.0 / (1 << codes[i].length);
    }
    assert_near(sum, 1.0, 0.0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_image_inflates_to_itself_and_has_the_same_bytes_everywhere),
        cmocka_unit_test(codes_are_complete_and_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
