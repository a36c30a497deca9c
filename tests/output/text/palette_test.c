/* Mapping colours down. */
#include <math.h>

#include "base/scalar.h"
#include "output/text/palette.h"
#include "support/unit.h"

static TextPalette palette;

/* xterm's 6x6x6 cube. */
static Rgb cube_color(CellColor index)
{
    static const uint8_t levels[] = {0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF};
    assert_between(index, 16, 231);
    return (Rgb){levels[(index - 16) / 36], levels[(index - 16) / 6 % 6], levels[(index - 16) % 6]};
}

static double hue_degrees(Rgb color)
{
    return atan2(sqrt(3) * (color.green - color.blue), 2 * color.red - color.green - color.blue) *
           180 / PI;
}

TEST(colours_of_the_cube_map_to_themselves)
{
    text_palette_init(&palette, COLOR_DEPTH_256);
    for (CellColor index = 16; index <= 231; index++) {
        const bool grey = (index - 16) % 43 == 0;
        assert_true(grey || text_palette_color(&palette, cube_color(index)) == index);
    }
}

TEST(hue_is_kept_at_256_colours)
{
    text_palette_init(&palette, COLOR_DEPTH_256);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        for (int tenths = 5; tenths <= 10; tenths++) {
            const Rgb color = color_from_hsv((float)degrees / 360, 0.6f, (float)tenths / 10);
            const Rgb mapped = cube_color(text_palette_color(&palette, color));
            assert_near(remainder(hue_degrees(mapped) - hue_degrees(color), 360), 0, 25);
        }
    }
}

TEST(star_is_not_pink_and_grid_is_not_grey)
{
    text_palette_init(&palette, COLOR_DEPTH_256);
    const Rgb star = cube_color(text_palette_color(&palette, (Rgb){0xAA, 0x5B, 0x32}));
    assert_true(star.red > star.green && star.green > star.blue);
    const Rgb grid = cube_color(text_palette_color(&palette, (Rgb){0x41, 0x7B, 0x6D}));
    assert_true(grid.green > grid.red && grid.blue > grid.red);
}

TEST(greys_stay_grey)
{
    text_palette_init(&palette, COLOR_DEPTH_256);
    for (uint8_t level = 8; level < 240; level++) {
        const CellColor index = text_palette_color(&palette, (Rgb){level, level, level});
        const int shown = index >= 232 ? 8 + 10 * (index - 232) : cube_color(index).red;
        assert_true(index >= 232 || (index - 16) % 43 == 0);
        assert_near(shown, level, 12);
    }
}

TEST(sixteen_colours_go_by_hue)
{
    /* Red, yellow, green, cyan, blue and magenta, as ECMA-48 numbers them. */
    const CellColor by_hue[] = {1, 3, 2, 6, 4, 5};
    text_palette_init(&palette, COLOR_DEPTH_16);
    for (int sixth = 0; sixth < 6; sixth++) {
        const float hue = (float)sixth / 6;
        assert_int_equal(text_palette_color(&palette, color_from_hsv(hue, 0.7f, 0.6f)),
                         by_hue[sixth]);
        assert_int_equal(text_palette_color(&palette, color_from_hsv(hue, 0.7f, 1)),
                         8 + by_hue[sixth]);
    }
    assert_int_equal(text_palette_color(&palette, (Rgb){0x41, 0x7B, 0x6D}), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_of_the_cube_map_to_themselves),
        cmocka_unit_test(hue_is_kept_at_256_colours),
        cmocka_unit_test(star_is_not_pink_and_grid_is_not_grey),
        cmocka_unit_test(greys_stay_grey),
        cmocka_unit_test(sixteen_colours_go_by_hue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
