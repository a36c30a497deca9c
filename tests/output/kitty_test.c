/* Kitty graphics, read back as the protocol's specification says, with zlib and libpng. */
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/scalar.h"
#include "output/formats.h"
#include "output/kitty/placeholders.h"
#include "output/sixel/rig.h"
#include "output/sixel/show.h"
#include "support/unit.h"

typedef struct Kitty {
    Compute compute;
    Output *output;
    Encoded encoded;
    OutputFrame next;
    char keys[128]; /* Of the last frame's first chunk, with a comma at each end. */
    Buffer rgb;
} Kitty;

static Kitty kitty_open(OutputConfig config)
{
    Error error;
    config.compute = unit_compute(2);
    config.traits.cell_width = 10;
    config.traits.cell_height = 20;
    const Kitty kitty = {config.compute, .output = output_open(&kitty_format, &config, &error)};
    assert_non_null(kitty.output);
    return kitty;
}

static void kitty_close(Kitty *kitty)
{
    output_close(kitty->output);
    pool_destroy(kitty->compute.pool);
    buffer_release(&kitty->encoded.bytes);
    buffer_release(&kitty->rgb);
}

/* -1 if the key is not given. */
static long key_value(const Kitty *kitty, char key)
{
    const char *found = strstr(kitty->keys, (char[]){',', key, '=', '\0'});
    return found ? strtol(found + 3, NULL, 10) : -1;
}

static void decode_base64(const char *text, size_t length, Buffer *bytes)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0;
    for (size_t i = 0; i < length && text[i] != '='; i++) {
        const char *digit = strchr(DIGITS, text[i]);
        assert_non_null(digit);
        bits = bits << 6 | (unsigned)(digit - DIGITS);
        if (i % 4 > 0) {
            buffer_append(bytes, &(uint8_t){(uint8_t)(bits >> (6 - 2 * (i % 4)))}, 1);
        }
    }
}

static void unpack(Kitty *kitty, const Buffer *packed)
{
    const uLong wanted = (uLong)(3 * key_value(kitty, 's') * key_value(kitty, 'v'));
    uint8_t *rgb = buffer_reserve(&kitty->rgb, wanted);
    if (key_value(kitty, 'f') == 100) {
        png_image png = {.version = PNG_IMAGE_VERSION};
        assert_true(png_image_begin_read_from_memory(&png, packed->bytes, packed->length));
        png.format = PNG_FORMAT_RGB;
        assert_true(png.width == key_value(kitty, 's') && png.height == key_value(kitty, 'v'));
        assert_true(png_image_finish_read(&png, NULL, rgb, 0, NULL));
    } else {
        uLong length = wanted;
        assert_true(key_value(kitty, 'f') == 24 && strstr(kitty->keys, ",o=z,"));
        assert_int_equal(uncompress(rgb, &length, packed->bytes, packed->length), Z_OK);
        assert_int_equal(length, wanted);
    }
}

static void decode(Kitty *kitty, const char *text)
{
    Buffer packed = {0};
    bool more = true;
    for (const char *at = strstr(text, "\033_G"); at; at = strstr(at + 1, "\033_G")) {
        const char *payload = at + strcspn(at, ";") + 1;
        const size_t length = strcspn(payload, "\033");
        assert_true(more && length <= 4096 && length % 4 == 0 && payload[length + 1] == '\\');
        if (packed.length == 0) {
            snprintf(kitty->keys, sizeof kitty->keys, ",%.*s,", (int)(payload - at - 4), at + 3);
        }
        more = strncmp(payload - 4, "m=1;", 4) == 0;
        decode_base64(payload, length, &packed);
    }
    assert_false(more);
    assert_true(strstr(kitty->keys, ",a=T,") && key_value(kitty, 'q') == 2);
    unpack(kitty, &packed);
    buffer_release(&packed);
}

/* Returns the frame's bytes as a string. */
static const char *kitty_show(Kitty *kitty, const Image *image)
{
    Error error;
    Buffer *bytes = &kitty->encoded.bytes;
    buffer_clear(bytes);
    kitty->next.image = image;
    assert_true(output_present(kitty->output, &kitty->next, &kitty->encoded, &error));
    kitty->next = (OutputFrame){.number = kitty->next.number + 1};
    buffer_append(bytes, "", 1);
    if (bytes->length > 1) {
        decode(kitty, (const char *)bytes->bytes);
    }
    return (const char *)bytes->bytes;
}

static double psnr_of(const Kitty *kitty, const Image *image)
{
    assert_true(key_value(kitty, 's') == image->width && key_value(kitty, 'v') == image->height);
    Image shown = plain_image(image->width, image->height, (Rgb){0});
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        memcpy(&shown.pixels[i], kitty->rgb.bytes + 3 * i, 3);
    }
    const double psnr = image_psnr(image, &shown);
    free(shown.pixels);
    return psnr;
}

TEST(every_pixel_comes_back_exactly_at_any_size)
{
    const Area areas[] = {{1, 1}, {2, 1}, {1, 3}, {256, 256}, {257, 256}, {8192, 17}, {33, 31}};
    Kitty kitty = kitty_open((OutputConfig){0});
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        const ImageSpec spec = output_wanted(kitty.output, areas[i]);
        Image image = plain_image(spec.width, spec.height, (Rgb){0});
        paint_noise(&image, i, i % 2 ? 1 : 9);
        kitty_show(&kitty, &image);
        assert_true(isinf(psnr_of(&kitty, &image)));
        free(image.pixels);
    }
    kitty_close(&kitty);
}

TEST(film_reuses_one_image_and_a_lone_picture_replaces_none)
{
    Image image = plain_image(64, 48, (Rgb){0});
    Kitty film = kitty_open((OutputConfig){0});
    Kitty lone = kitty_open((OutputConfig){.single_frame = true});
    for (int frame = 0; frame < 3; frame++) {
        const char *opening = frame == 0 ? "\033[2J\033[H" : "\033[H";
        assert_memory_equal(kitty_show(&film, &image), opening, strlen(opening));
        assert_true(key_value(&film, 'i') == 1 && key_value(&film, 'p') == 1);
        assert_int_equal(key_value(&film, 'C'), 1);
    }
    assert_memory_equal(kitty_show(&lone, &image), "\033_G", 3);
    assert_true(key_value(&lone, 'i') == -1 && key_value(&lone, 'C') == -1);
    free(image.pixels);
    kitty_close(&film);
    kitty_close(&lone);
}

TEST(unchanged_live_frame_is_no_bytes_until_a_redraw)
{
    Kitty kitty = kitty_open((OutputConfig){.live = true});
    Image image = plain_image(64, 48, (Rgb){0});
    for (int frame = 0; frame < 3; frame++) {
        output_set_quality(kitty.output, frame);
        output_wanted(kitty.output, (Area){64, 48});
        paint_sky(&image, 3, frame);
        assert_string_not_equal(kitty_show(&kitty, &image), "");
        assert_string_equal(kitty_show(&kitty, &image), "");
        assert_string_equal(kitty_show(&kitty, &image), "");
    }
    kitty.next.redraw = true;
    assert_string_not_equal(kitty_show(&kitty, &image), "");
    free(image.pixels);
    kitty_close(&kitty);
}

TEST(lower_quality_spends_fewer_bytes_and_keeps_the_area_and_the_background)
{
    const Rgb background = {30, 31, 45};
    Show show = show_open("splash", 1);
    Kitty kitty = kitty_open((OutputConfig){.live = true, .traits.background = background});
    double last = 960 * 540;
    for (int quality_level = 0; quality_level <= kitty_format.last_quality_level; quality_level++) {
        output_set_quality(kitty.output, quality_level);
        const Image *image = show_draw(&show, output_wanted(kitty.output, (Area){960, 540}));
        const double length = (double)strlen(kitty_show(&kitty, image));
        assert_between(length, 1, 0.9 * last);
        assert_true(psnr_of(&kitty, image) >= 34.0);
        assert_memory_equal(kitty.rgb.bytes, &background, sizeof background);
        assert_true(image->width == 960 ||
                    (key_value(&kitty, 'c') == 96 && key_value(&kitty, 'r') == 27));
        last = length;
    }
    kitty_close(&kitty);
    show_close(&show);
}

static uint64_t hash_of_frame(Compute compute)
{
    Error error;
    Encoded encoded = {0};
    Image image = plain_image(501, 333, (Rgb){0});
    paint_sky(&image, 50, 0);
    Output *output = output_open(&kitty_format, &(OutputConfig){.compute = compute}, &error);
    assert_true(output &&
                output_present(output, &(OutputFrame){.image = &image}, &encoded, &error));
    const uint64_t hash = unit_hash(0, encoded.bytes.bytes, encoded.bytes.length);
    output_close(output);
    buffer_release(&encoded.bytes);
    free(image.pixels);
    return hash;
}

TEST(bytes_are_the_same_at_any_thread_count_and_simd_level)
{
    assert_same_everywhere(hash_of_frame);
}

TEST(only_the_strip_that_has_changed_is_sent_again)
{
    Kitty kitty = kitty_open((OutputConfig){.live = true, .traits.cell_is_exact = true});
    Image image = plain_image(50, 210, (Rgb){0});
    Error error;
    output_wanted(kitty.output, (Area){50, 210});
    paint_noise(&image, 1, 9);
    assert_true(
        output_present(kitty.output, &(OutputFrame){.image = &image}, &kitty.encoded, &error));
    for (int strip = 0; strip < 3; strip++) { /* Of four rows of cells, but for the last. */
        const Image part = {50, strip < 2 ? 80 : 50, .pixels = image.pixels + 50 * 80 * strip};
        part.pixels[50 * part.height - 1].red ^= 1;
        const char *cursor[] = {"\033[H\033_G", "\033[5H\033_G", "\033[9H\033_G"};
        assert_non_null(strstr(kitty_show(&kitty, &image), cursor[strip]));
        assert_int_equal(key_value(&kitty, 'i'), 1 + strip);
        assert_true(isinf(psnr_of(&kitty, &part)));
    }
    free(image.pixels);
    kitty_close(&kitty);
}

/* The marks are those of the protocol's table: 0x305, 0x30D and 0x30E stand for 0, 1 and 2. */
TEST(placeholders_name_the_image_that_was_passed_through)
{
    Kitty kitty =
        kitty_open((OutputConfig){.single_frame = true, .traits.kitty_placeholders = true});
    const ImageSpec spec = output_wanted(kitty.output, (Area){8005, 419});
    Image image = plain_image(spec.width, spec.height, (Rgb){0});
    Error error;
    paint_noise(&image, 1, 30);
    paint_noise(&(Image){spec.width, 50, .pixels = image.pixels}, 2, 1);
    assert_true(
        output_present(kitty.output, &(OutputFrame){.image = &image}, &kitty.encoded, &error));
    buffer_append(&kitty.encoded.bytes, "", 1);

    Buffer outer = {0};
    const char *at = (const char *)kitty.encoded.bytes.bytes;
    int strings = 0;
    for (; strncmp(at, "\033Ptmux;", 7) == 0; at += 2, strings++) {
        const size_t before = outer.length;
        for (at += 7; at[0] != '\033' || at[1] != '\\'; at++) {
            at += at[0] == '\033';
            buffer_append(&outer, at, 1);
        }
        assert_in_range(outer.length - before, 1, 1 << 20);
    }
    buffer_append(&outer, "", 1);
    decode(&kitty, (const char *)outer.bytes);
    assert_true(strings > 1 && isinf(psnr_of(&kitty, &image)));
    assert_true(key_value(&kitty, 'U') == 1 && key_value(&kitty, 'c') == 800 &&
                key_value(&kitty, 'r') == 20);

    char cell[64];
    const long id = key_value(&kitty, 'i');
    snprintf(cell, sizeof cell, "\r\n\033[38;5;%ldm\U0010EEEE\u030E\u0305", id & 255);
    assert_true((id & 0xFFFF00) == 0 && strstr(at, cell));
    /* The top byte's mark is the one that the row of that number has. */
    Buffer row = {0};
    placeholders_write_row(16, (int)(id >> 24), 1, &row);
    const char *mark = (const char *)row.bytes + strlen("\033[38;5;16m\U0010EEEE");
    assert_memory_equal(strstr(at, cell) + strlen(cell), mark, 2);
    buffer_release(&row);
    buffer_release(&outer);
    free(image.pixels);
    kitty_close(&kitty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_comes_back_exactly_at_any_size),
        cmocka_unit_test(film_reuses_one_image_and_a_lone_picture_replaces_none),
        cmocka_unit_test(unchanged_live_frame_is_no_bytes_until_a_redraw),
        cmocka_unit_test(lower_quality_spends_fewer_bytes_and_keeps_the_area_and_the_background),
        cmocka_unit_test(bytes_are_the_same_at_any_thread_count_and_simd_level),
        cmocka_unit_test(only_the_strip_that_has_changed_is_sent_again),
        cmocka_unit_test(placeholders_name_the_image_that_was_passed_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
