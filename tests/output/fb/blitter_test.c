/* Pixels in a framebuffer's memory, for the modes that drivers report. */
#include "output/fb/blitter.h"

#include <linux/fb.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/sixel/rig.h"
#include "support/unit.h"

enum {
    WIDTH = 70,
    HEIGHT = 67,
    MEMORY_BYTES = 40000,
    UNTOUCHED = 0xa5,
};

typedef struct Mode {
    uint32_t bits;
    struct fb_bitfield red, green, blue, alpha;
} Mode;

static const Mode XRGB32 = {32, {16, 8, 0}, {8, 8, 0}, {0, 8, 0}, {0}};
static const Mode ABGR32 = {32, {0, 8, 0}, {8, 8, 0}, {16, 8, 0}, {24, 8, 0}};
static const Mode BGRX32 = {32, {8, 8, 0}, {16, 8, 0}, {24, 8, 0}, {0}};
static const Mode RGB30 = {32, {20, 10, 0}, {10, 10, 0}, {0, 10, 0}, {0}};
static const Mode RGB24 = {24, {16, 8, 0}, {8, 8, 0}, {0, 8, 0}, {0}};
static const Mode BGR24 = {24, {0, 8, 0}, {8, 8, 0}, {16, 8, 0}, {0}};
static const Mode RGB565 = {16, {11, 5, 0}, {5, 6, 0}, {0, 5, 0}, {0}};
static const Mode BGR565 = {16, {0, 5, 0}, {5, 6, 0}, {11, 5, 0}, {0}};
static const Mode RGB555 = {16, {10, 5, 0}, {5, 5, 0}, {0, 5, 0}, {0}};

typedef struct Driver {
    struct fb_fix_screeninfo fixed;
    struct fb_var_screeninfo mode;
    uint8_t memory[MEMORY_BYTES];
} Driver;

/* With a padded stride, and panned both ways. */
static Driver driver_in(Mode mode)
{
    Driver driver = {
        .fixed = {.smem_len = MEMORY_BYTES,
                  .visual = FB_VISUAL_TRUECOLOR,
                  .line_length = (WIDTH + 9) * mode.bits / 8 + 3},
        .mode = {.xres = WIDTH,
                 .yres = HEIGHT,
                 .xoffset = 5,
                 .yoffset = 11,
                 .bits_per_pixel = mode.bits,
                 .red = mode.red,
                 .green = mode.green,
                 .blue = mode.blue,
                 .transp = mode.alpha},
    };
    memset(driver.memory, UNTOUCHED, sizeof driver.memory);
    return driver;
}

static uint8_t *place_of(Driver *driver, int x, int y)
{
    return driver->memory + ((size_t)y + driver->mode.yoffset) * driver->fixed.line_length +
           ((size_t)x + driver->mode.xoffset) * driver->mode.bits_per_pixel / 8;
}

static void draw(FbBlitter *blitter, const Image *image, Driver *driver)
{
    Error error;
    FbLayout layout;
    assert_true(fb_layout_read(&layout, &driver->fixed, &driver->mode, &error));
    assert_true(fb_blit(blitter, image, &layout, driver->memory));
}

static void draw_once(const Image *image, Driver *driver)
{
    FbBlitter blitter = {unit_compute(2), .stale = true};
    draw(&blitter, image, driver);
    fb_blitter_release(&blitter);
    pool_destroy(blitter.compute.pool);
}

static void assert_orange_is(Mode mode, const char *bytes)
{
    Driver driver = driver_in(mode);
    Image image = plain_image(WIDTH, HEIGHT, (Rgb){0xff, 0x80, 0x11});
    draw_once(&image, &driver);
    assert_memory_equal(place_of(&driver, WIDTH - 1, HEIGHT - 1), bytes, mode.bits / 8);
    free(image.pixels);
}

TEST(channels_lie_at_their_offsets)
{
    assert_orange_is(XRGB32, "\x11\x80\xff\x00");
    assert_orange_is(ABGR32, "\xff\x80\x11\xff");
    assert_orange_is(BGRX32, "\x00\xff\x80\x11");
    assert_orange_is(RGB24, "\x11\x80\xff");
    assert_orange_is(BGR24, "\xff\x80\x11");
}

/* From 0 to 255. */
static double channel_at(Driver *driver, int x, int y, struct fb_bitfield field)
{
    uint32_t word = 0;
    memcpy(&word, place_of(driver, x, y), driver->mode.bits_per_pixel / 8);
    const uint32_t full = (1U << field.length) - 1;
    return 255.0 * (word >> field.offset & full) / full;
}

static void assert_within_a_step(Driver *driver, int x, int y, struct fb_bitfield field, int wanted)
{
    const double step = field.length == 8 ? 0.0 : 255.0 / ((1 << field.length) - 1);
    assert_near(channel_at(driver, x, y, field), wanted, step);
}

TEST(every_pixel_lands_in_place_and_nothing_else_is_touched)
{
    const Mode modes[] = {XRGB32, ABGR32, BGRX32, RGB30, RGB24, BGR24, RGB565, BGR565, RGB555};
    Image image = plain_image(WIDTH, HEIGHT, (Rgb){0});
    paint_noise(&image, 1, 1);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Driver driver = driver_in(modes[i]);
        draw_once(&image, &driver);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            const int x = at % WIDTH;
            const int y = at / WIDTH;
            assert_within_a_step(&driver, x, y, modes[i].red, image.pixels[at].red);
            assert_within_a_step(&driver, x, y, modes[i].green, image.pixels[at].green);
            assert_within_a_step(&driver, x, y, modes[i].blue, image.pixels[at].blue);
            memset(place_of(&driver, x, y), UNTOUCHED, modes[i].bits / 8);
        }
        const Driver fresh = driver_in(modes[i]);
        assert_memory_equal(driver.memory, fresh.memory, MEMORY_BYTES);
    }
    free(image.pixels);
}

TEST(sixteen_bits_keep_the_mean_of_a_shade)
{
    for (int shade = 0; shade <= 255; shade += 5) {
        Driver driver = driver_in(RGB565);
        Image image = plain_image(WIDTH, HEIGHT, (Rgb){.red = (uint8_t)shade});
        draw_once(&image, &driver);
        double sum = 0.0;
        for (int i = 0; i < 16; i++) {
            sum += channel_at(&driver, i % 4, i / 4, RGB565.red);
        }
        assert_near(sum / 16, shade, shade % 255 == 0 ? 0.0 : 0.5);
        free(image.pixels);
    }
}

TEST(only_changed_rows_are_written_until_the_memory_is_stale)
{
    Driver driver = driver_in(XRGB32);
    FbBlitter blitter = {unit_compute(1), .stale = true};
    Image image = plain_image(WIDTH, HEIGHT, (Rgb){9, 9, 9});
    draw(&blitter, &image, &driver);
    memset(driver.memory, UNTOUCHED, MEMORY_BYTES);
    image.pixels[41 * WIDTH - 1].red = 200;
    draw(&blitter, &image, &driver);
    for (int y = 0; y < HEIGHT; y++) {
        assert_int_equal(*place_of(&driver, 0, y), y == 40 ? 9 : UNTOUCHED);
    }
    blitter.stale = true;
    draw(&blitter, &image, &driver);
    assert_int_equal(*place_of(&driver, 0, 0), 9);
    free(image.pixels);
    fb_blitter_release(&blitter);
    pool_destroy(blitter.compute.pool);
}

TEST(small_picture_lies_in_the_middle_of_a_black_screen)
{
    Driver driver = driver_in(RGB24);
    Image image = plain_image(WIDTH - 20, HEIGHT - 10, (Rgb){9, 9, 9});
    draw_once(&image, &driver);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const int x = at % WIDTH;
        const int y = at / WIDTH;
        const bool inside = x >= 10 && x < WIDTH - 10 && y >= 5 && y < HEIGHT - 5;
        assert_int_equal(*place_of(&driver, x, y), inside ? 9 : 0);
    }
    free(image.pixels);
}

static void assert_refused(const Driver *driver, const char *cause)
{
    Error error;
    FbLayout layout;
    assert_false(fb_layout_read(&layout, &driver->fixed, &driver->mode, &error));
    assert_non_null(strstr(error.message, cause));
}

TEST(mode_that_cannot_be_drawn_is_refused)
{
    Driver driver = driver_in(XRGB32);
    driver.fixed.visual = FB_VISUAL_PSEUDOCOLOR;
    assert_refused(&driver, "not true colour");
    driver = driver_in(RGB565);
    driver.mode.red.offset = 12;
    assert_refused(&driver, "not true colour");
    driver = driver_in(XRGB32);
    driver.mode.yoffset = 100;
    assert_refused(&driver, "outside its memory");
    driver.mode.xres = 8193;
    assert_refused(&driver, "8192");
}

static uint64_t hash_of_memory(Compute compute)
{
    Driver driver = driver_in(RGB565);
    FbBlitter blitter = {compute, .stale = true};
    Image image = plain_image(WIDTH, HEIGHT, (Rgb){0});
    paint_noise(&image, 2, 3);
    draw(&blitter, &image, &driver);
    free(image.pixels);
    fb_blitter_release(&blitter);
    return unit_hash(0, driver.memory, MEMORY_BYTES);
}

TEST(bytes_are_the_same_at_any_thread_count_and_simd_level)
{
    assert_same_everywhere(hash_of_memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_lie_at_their_offsets),
        cmocka_unit_test(every_pixel_lands_in_place_and_nothing_else_is_touched),
        cmocka_unit_test(sixteen_bits_keep_the_mean_of_a_shade),
        cmocka_unit_test(only_changed_rows_are_written_until_the_memory_is_stale),
        cmocka_unit_test(small_picture_lies_in_the_middle_of_a_black_screen),
        cmocka_unit_test(mode_that_cannot_be_drawn_is_refused),
        cmocka_unit_test(bytes_are_the_same_at_any_thread_count_and_simd_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
