/* What is sent, and where it lands. The tests that take an encoder run once for each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/formats.h"
#include "output/pixel_quality.h"
#include "output/sixel/rig.h"
#include "support/unit.h"

static const Rgb BLACK = {0};
static const Area AREA = {320, 180};
static const TerminalTraits KEEPS_UNDER = {
    .cell_width = 7, .cell_height = 13, .sixel_keeps_under = true};

#define ENCODER_TEST(name)               \
    static void name(bool use_libsixel); \
    TEST(name##_live)                    \
    {                                    \
        name(false);                     \
    }                                    \
    TEST(name##_libsixel)                \
    {                                    \
        name(true);                      \
    }                                    \
    static void name(bool use_libsixel)
#define BOTH_ENCODERS(name) cmocka_unit_test(name##_live), cmocka_unit_test(name##_libsixel)

static size_t area_of(const Image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static void assert_same_screens(const Rig *one, const Rig *other)
{
    assert_memory_equal(one->screen.image.pixels, other->screen.image.pixels,
                        area_of(&one->screen.image) * sizeof(Pixel));
}

/* Eight colours that sixel can state exactly, so any error is the encoder's. */
static void paint_primaries(Image *image, uint64_t seed, int longest_run)
{
    paint_noise(image, seed, longest_run);
    for (Pixel *pixel = image->pixels; pixel < image->pixels + area_of(image); pixel++) {
        *pixel = (Pixel){pixel->red & 1 ? 255 : 0, pixel->green & 1 ? 255 : 0,
                         pixel->blue & 1 ? 255 : 0, 255};
    }
}

ENCODER_TEST(every_pixel_lands_in_place_at_any_size)
{
    const Area areas[] = {{1, 1},  {1, 5},  {2, 6},    {3, 7},    {63, 2},   {64, 3},
                          {65, 4}, {1, 99}, {129, 13}, {301, 61}, {8192, 7}, {5, 8192}};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        Rig rig = rig_open((OutputConfig){.use_libsixel = use_libsixel}, areas[i]);
        Image image = plain_image(areas[i].width, areas[i].height, BLACK);
        for (int longest_run = 1; longest_run < 3000; longest_run *= 7) {
            paint_primaries(&image, i, longest_run);
            sixel_screen_clear(&rig.screen);
            rig_show(&rig, &image);
            assert_memory_equal(rig.screen.image.pixels, image.pixels,
                                area_of(&image) * sizeof(Pixel));
        }
        free(image.pixels);
        rig_close(&rig);
    }
}

TEST(both_encoders_draw_the_same_picture)
{
    Rig ours = rig_open((OutputConfig){0}, AREA);
    Rig library = rig_open((OutputConfig){.use_libsixel = true}, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    for (int trial = 0; trial < 4; trial++) {
        paint_sky(&image, 50, 0);
        if (trial > 0) {
            paint_noise(&image, (uint64_t)trial, trial * trial * trial);
        }
        rig_show(&ours, &image);
        rig_show(&library, &image);
        assert_same_screens(&ours, &library);
    }
    free(image.pixels);
    rig_close(&ours);
    rig_close(&library);
}

ENCODER_TEST(no_more_registers_are_used_than_the_terminal_has)
{
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    paint_sky(&image, 20, 0);
    double last_psnr = 28.0;
    for (int registers = 16; registers <= 1024; registers *= 4) {
        Rig rig = rig_open(
            (OutputConfig){.use_libsixel = use_libsixel, .traits.sixel_registers = registers},
            AREA);
        rig_show(&rig, &image);
        assert_between(rig.screen.registers, 16, registers);
        assert_int_equal(rig.screen.painted, area_of(&image));
        assert_true(image_psnr(&image, &rig.screen.image) >= last_psnr);
        last_psnr = image_psnr(&image, &rig.screen.image);
        rig_close(&rig);
    }
    free(image.pixels);
}

ENCODER_TEST(window_past_the_largest_image_is_tiled)
{
    OutputConfig config = {.live = true, .use_libsixel = use_libsixel, .traits = KEEPS_UNDER};
    Rig whole = rig_open(config, AREA);
    config.traits.sixel_max_width = 150;
    config.traits.sixel_max_height = 100;
    Rig tiled = rig_open(config, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    for (int frame = 0; frame < 4; frame++) {
        paint_sky(&image, 30, frame);
        rig_show(&whole, &image);
        rig_show(&tiled, &image);
        assert_same_screens(&whole, &tiled);
        assert_int_equal(tiled.screen.widest, 21 * 7);
        assert_int_equal(tiled.screen.tallest, 6 * 13);
    }
    free(image.pixels);
    rig_close(&whole);
    rig_close(&tiled);
}

TEST(live_picture_ends_on_a_whole_band_and_an_even_column)
{
    Rig rig =
        rig_open((OutputConfig){.live = true, .traits.background = {1, 2, 3}}, (Area){99, 299});
    assert_int_equal(rig.spec.width, 98);
    assert_int_equal(rig.spec.height, 294);
    assert_int_equal(rig.spec.backdrop.blue, 3);
    rig_close(&rig);
}

ENCODER_TEST(changes_add_up_to_the_whole_frame)
{
    OutputConfig config = {.live = true, .use_libsixel = use_libsixel};
    Rig whole = rig_open(config, AREA);
    config.traits = KEEPS_UNDER;
    Rig changes = rig_open(config, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    size_t whole_bytes = 0;
    size_t change_bytes = 0;
    for (int frame = 0; frame < 40; frame++) {
        paint_sky(&image, 10 + frame / 10, frame);
        whole_bytes += rig_show(&whole, &image);
        change_bytes += rig_show(&changes, &image);
        assert_int_equal(whole.screen.painted, area_of(&image));
        assert_same_screens(&whole, &changes);
    }
    assert_true(change_bytes < whole_bytes / 2);
    free(image.pixels);
    rig_close(&whole);
    rig_close(&changes);
}

TEST(last_sixteen_images_hold_every_pixel)
{
    OutputConfig config = {.live = true, .traits = KEEPS_UNDER};
    config.traits.sixel_max_width = 150;
    Rig rig = rig_open(config, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    int images_needed = 0;
    int most_needed = 0;
    for (int frame = 0; frame < 30; frame++) {
        paint_sky(&image, 3, frame);
        rig_show(&rig, &image);
        images_needed =
            rig.screen.images + (rig.screen.painted == area_of(&image) ? 0 : images_needed);
        most_needed = max_int(most_needed, images_needed);
    }
    assert_between(most_needed, 14, 16);
    free(image.pixels);
    rig_close(&rig);
}

ENCODER_TEST(unchanged_frame_is_no_bytes_until_a_redraw)
{
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    for (int keeps_under = 0; keeps_under < 2; keeps_under++) {
        Rig rig = rig_open((OutputConfig){.live = true,
                                          .use_libsixel = use_libsixel,
                                          .traits.sixel_keeps_under = keeps_under},
                           AREA);
        for (int frame = 0; frame < 2; frame++) {
            paint_sky(&image, 10, frame);
            assert_true(rig_show(&rig, &image) > 0);
        }
        for (int again = 0; again < 20; again++) {
            assert_int_equal(rig_show(&rig, &image), 0);
        }
        for (int frame = 1; frame < 3; frame++) {
            paint_sky(&image, 10, frame);
            sixel_screen_clear(&rig.screen);
            rig.next.redraw = true;
            rig_show(&rig, &image);
            assert_true(image_psnr(&image, &rig.screen.image) >= 38.0);
        }
        rig_close(&rig);
    }
    free(image.pixels);
}

TEST(resized_window_gets_a_whole_frame)
{
    Rig rig = rig_open((OutputConfig){.live = true, .traits = KEEPS_UNDER}, (Area){400, 400});
    const Area areas[] = {{120, 60}, {60, 120}, {400, 396}, {4, 2}};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        const ImageSpec spec = sixel_format.wanted(rig.output, areas[i]);
        Image image = plain_image(spec.width, spec.height, BLACK);
        rig_show(&rig, &image);
        assert_int_equal(rig.screen.painted, areas[i].width * areas[i].height);
        free(image.pixels);
    }
    rig_close(&rig);
}

ENCODER_TEST(lower_quality_enlarges_pixels_and_spends_fewer_colours)
{
    Rig rig = rig_open(
        (OutputConfig){.live = true, .use_libsixel = use_libsixel, .traits = KEEPS_UNDER}, AREA);
    output_set_quality(rig.output, 99);
    const ImageSpec spec = sixel_format.wanted(rig.output, AREA);
    assert_true(spec.width == AREA.width / 2 && spec.height == AREA.height / 2);
    Image image = plain_image(spec.width, spec.height, BLACK);
    for (uint64_t seed = 0; seed < 3; seed++) {
        paint_primaries(&image, seed, 40);
        rig_show(&rig, &image);
        for (int i = 0; i < AREA.width * AREA.height; i++) {
            const Pixel wanted = pixel_at(&image, i % AREA.width / 2, i / AREA.width / 2);
            assert_int_equal(pixel_difference(rig.screen.image.pixels[i], wanted), 0);
        }
    }
    paint_sky(&image, 10, 0);
    rig_show(&rig, &image);
    assert_int_equal(rig.screen.registers,
                     pixel_quality_at(LAST_PIXEL_QUALITY_LEVEL, AREA, BLACK).colors);
    free(image.pixels);
    rig_close(&rig);
}

static bool begins_with(const Rig *rig, const char *text)
{
    return memcmp(rig->encoded.bytes.bytes, text, strlen(text)) == 0;
}

TEST(stream_overdraws_itself_and_a_lone_frame_stays_at_the_cursor)
{
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    Rig stream = rig_open((OutputConfig){0}, AREA);
    Rig lone = rig_open((OutputConfig){.single_frame = true}, AREA);
    rig_show(&stream, &image);
    assert_true(begins_with(&stream, "\033[2J\033[H\033P"));
    rig_show(&stream, &image);
    assert_true(begins_with(&stream, "\033[H\033P"));
    rig_show(&lone, &image);
    assert_true(begins_with(&lone, "\033P"));
    free(image.pixels);
    rig_close(&stream);
    rig_close(&lone);
}

ENCODER_TEST(stream_frame_depends_on_that_frame_alone)
{
    const OutputConfig config = {.use_libsixel = use_libsixel, .traits = KEEPS_UNDER};
    Rig run = rig_open(config, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    for (int frame = 0; frame < 5; frame++) {
        paint_sky(&image, 60, frame / 2);
        Rig piece = rig_open(config, AREA);
        piece.next.number = (uint64_t)frame;
        const size_t length = rig_show(&run, &image);
        assert_int_equal(rig_show(&piece, &image), length);
        assert_memory_equal(piece.encoded.bytes.bytes, run.encoded.bytes.bytes, length);
        rig_close(&piece);
    }
    free(image.pixels);
    rig_close(&run);
}

static uint64_t hash_of_frames(Compute compute)
{
    const Area area = {331, 174};
    Image image = plain_image(area.width, area.height, (Rgb){30, 30, 46});
    uint64_t hash = 0;
    for (int live = 0; live < 2; live++) {
        Rig rig = rig_open((OutputConfig){compute, .live = live, .traits = KEEPS_UNDER}, area);
        for (int frame = 0; frame < 3; frame++) {
            paint_sky(&image, 150, frame);
            const size_t length = rig_show(&rig, &image);
            hash = unit_hash(hash, rig.encoded.bytes.bytes, length);
        }
        rig_close(&rig);
    }
    free(image.pixels);
    return hash;
}

TEST(bytes_are_the_same_at_any_thread_count_and_simd_level)
{
    assert_same_everywhere(hash_of_frames);
}

TEST(where_nothing_shows_through_only_the_changed_cells_are_drawn_again)
{
    const TerminalTraits traits = {.cell_width = 7, .cell_height = 15, .cell_is_exact = true};
    Rig patched = rig_open((OutputConfig){.live = true, .traits = traits}, AREA);
    Rig whole = rig_open((OutputConfig){.live = true}, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    paint_primaries(&image, 1, 40);
    for (int frame = 0; frame < 12; frame++) {
        Pixel *pixel = &image.pixels[frame * 16 * AREA.width + frame * 29];
        pixel->red ^= 255;
        rig_show(&patched, &image);
        rig_show(&whole, &image);
        assert_same_screens(&patched, &whole);
        /* One column of cells, and as many rows as make whole bands; every pixel of it painted. */
        assert_true(frame == 0 || (patched.screen.widest <= 7 && patched.screen.tallest == 30));
        assert_int_equal(patched.screen.painted, patched.screen.widest * patched.screen.tallest);
    }
    free(image.pixels);
    rig_close(&patched);
    rig_close(&whole);
}

TEST(for_tmux_a_tile_defines_every_register_below_its_highest)
{
    const TerminalTraits traits = {
        .cell_width = 10, .cell_height = 20, .sixel_max_width = 100, .sixel_through_tmux = true};
    Rig rig = rig_open((OutputConfig){.live = true, .traits = traits}, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    paint_sky(&image, 40, 0);
    rig_show(&rig, &image);
    buffer_append(&rig.encoded.bytes, "", 1);
    for (int index = 0; index < rig.screen.registers; index++) {
        char definition[24];
        int count = 0;
        snprintf(definition, sizeof definition, "#%d;2;", index);
        for (char *at = (char *)rig.encoded.bytes.bytes; (at = strstr(at, definition)); at++) {
            count++;
        }
        assert_int_equal(count, 4);
    }
    free(image.pixels);
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOTH_ENCODERS(every_pixel_lands_in_place_at_any_size),
        cmocka_unit_test(both_encoders_draw_the_same_picture),
        BOTH_ENCODERS(no_more_registers_are_used_than_the_terminal_has),
        BOTH_ENCODERS(window_past_the_largest_image_is_tiled),
        cmocka_unit_test(live_picture_ends_on_a_whole_band_and_an_even_column),
        BOTH_ENCODERS(changes_add_up_to_the_whole_frame),
        cmocka_unit_test(last_sixteen_images_hold_every_pixel),
        BOTH_ENCODERS(unchanged_frame_is_no_bytes_until_a_redraw),
        cmocka_unit_test(resized_window_gets_a_whole_frame),
        BOTH_ENCODERS(lower_quality_enlarges_pixels_and_spends_fewer_colours),
        cmocka_unit_test(stream_overdraws_itself_and_a_lone_frame_stays_at_the_cursor),
        BOTH_ENCODERS(stream_frame_depends_on_that_frame_alone),
        cmocka_unit_test(bytes_are_the_same_at_any_thread_count_and_simd_level),
        cmocka_unit_test(where_nothing_shows_through_only_the_changed_cells_are_drawn_again),
        cmocka_unit_test(for_tmux_a_tile_defines_every_register_below_its_highest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
