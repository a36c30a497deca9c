/* Half blocks and braille, and the background and ink of all the formats. */
#include <stdlib.h>

#include "base/scalar.h"
#include "output/text/sketch.h"

static const OutputType *const formats[] = {&ascii_format, &blocks_format, &braille_format,
                                            &symbols_format};

/* Makes pixel rows [top, bottom) a body. */
static void fill_rows(Sketch *sketch, int top, int bottom, Rgb color)
{
    for (int i = top * sketch->image.width; i < bottom * sketch->image.width; i++) {
        sketch->image.pixels[i] = (Pixel){color.red, color.green, color.blue, 255};
        sketch->image.layers[i] = LAYER_BODY;
    }
}

static void assert_cell(const Sketch *sketch, int row, TextCell expected)
{
    const TextCell cell = screen_cell(sketch->screen, 0, row);
    assert_int_equal(cell.glyph, expected.glyph);
    assert_int_equal(cell.foreground, expected.foreground);
    assert_int_equal(cell.background, expected.background);
}

/* Down one column of three cells: clear, red; green, blue; blue, clear. */
static Sketch *show_stripes(ColorDepth depth)
{
    Sketch *sketch = sketch_create(&blocks_format, sketch_config(depth), (Area){1, 3});
    const int half = sketch->image.height / 6;
    fill_rows(sketch, half, 2 * half, (Rgb){200, 0, 0});
    fill_rows(sketch, 2 * half, 3 * half, (Rgb){0, 200, 0});
    fill_rows(sketch, 3 * half, 5 * half, (Rgb){0, 0, 200});
    sketch_show(sketch);
    return sketch;
}

TEST(each_half_of_a_block_has_its_own_colour)
{
    Sketch *sketch = show_stripes(COLOR_DEPTH_TRUE);
    assert_cell(sketch, 0, (TextCell){U'▄', 0xC80000, CELL_COLOR_DEFAULT});
    assert_cell(sketch, 1, (TextCell){U'▄', 0x0000C8, 0x00C800});
    assert_cell(sketch, 2, (TextCell){U'▀', 0x0000C8, CELL_COLOR_DEFAULT});
    sketch_destroy(sketch);
}

TEST(blocks_with_no_colour_keep_the_shape)
{
    Sketch *sketch = show_stripes(COLOR_DEPTH_NONE);
    assert_int_equal(sketch_glyph(sketch, 0, 0), U'▄');
    assert_int_equal(sketch_glyph(sketch, 0, 1), U'█');
    assert_int_equal(sketch_glyph(sketch, 0, 2), U'▀');
    sketch_destroy(sketch);
}

TEST(blocks_scale_any_image_by_mixing_light)
{
    Sketch *sketch = sketch_create(&blocks_format, sketch_config(COLOR_DEPTH_TRUE), (Area){1, 4});
    for (int y = 0; y < sketch->image.height; y += 2) {
        fill_rows(sketch, y, y + 1, (Rgb){0, 0, 200});
    }
    sketch->output->type->wanted(sketch->output, (Area){1, 1});
    sketch_show(sketch);
    /* Half the light: 200 over the root of 2. */
    assert_int_equal(screen_cell(sketch->screen, 0, 0).background, 141);
    sketch_destroy(sketch);
}

TEST(braille_dots_are_where_unicode_puts_them)
{
    const uint32_t expected[4][2] = {{U'⠁', U'⠈'}, {U'⠂', U'⠐'}, {U'⠄', U'⠠'}, {U'⡀', U'⢀'}};
    Sketch *sketch = sketch_create(&braille_format, sketch_config(COLOR_DEPTH_NONE), (Area){1, 1});
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 2; x++) {
            sketch_clear(sketch);
            sketch_disc(sketch, (Point){0.25 + 0.5 * x, 0.25 + 0.5 * y}, 0.22, LAYER_BODY,
                        (Rgb){255, 255, 255});
            sketch_show(sketch);
            assert_int_equal(sketch_glyph(sketch, 0, 0), expected[y][x]);
        }
    }
    sketch_destroy(sketch);
}

TEST(braille_line_is_one_dot_thick)
{
    Sketch *sketch = sketch_create(&braille_format, sketch_config(COLOR_DEPTH_NONE), (Area){4, 1});
    sketch_line(sketch, (Point){-1, 0.7}, (Point){5, 0.7}, LAYER_GRID, (Rgb){0, 200, 200});
    sketch_show(sketch);
    assert_string_equal(screen_row(sketch->screen, 0), "⠒⠒⠒⠒");
    sketch_destroy(sketch);
}

TEST(background_is_the_terminals_own_unless_the_scene_has_a_background)
{
    OutputConfig config = sketch_config(COLOR_DEPTH_TRUE);
    config.traits.background = (Rgb){0x10, 0x20, 0x30};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Sketch *sketch = sketch_create(formats[i], config, (Area){1, 1});
        sketch_show(sketch);
        assert_cell(sketch, 0, (TextCell){' ', CELL_COLOR_DEFAULT, CELL_COLOR_DEFAULT});
        sketch->image.clear = false;
        sketch_show(sketch);
        assert_cell(sketch, 0, (TextCell){' ', CELL_COLOR_DEFAULT, 0x102030});
        sketch_destroy(sketch);
    }
}

TEST(glow_tints_the_background_and_a_planet_only_under_itself)
{
    Sketch *sketch = sketch_create(&ascii_format, sketch_config(COLOR_DEPTH_TRUE), (Area){30, 1});
    sketch_halo(sketch, (Point){0, 1}, 12, (Rgb){200, 0, 0});
    sketch_disc(sketch, (Point){24, 1}, 5, LAYER_BODY, (Rgb){0, 200, 0});
    sketch_show(sketch);
    for (int column = 1; column < 10; column++) {
        assert_between(screen_cell(sketch->screen, column, 0).background, 1,
                       screen_cell(sketch->screen, column - 1, 0).background - 1);
    }
    for (int column = 13; column < 30; column++) {
        const CellColor background = screen_cell(sketch->screen, column, 0).background;
        if (column < 19 || column > 28) {
            assert_int_equal(background, CELL_COLOR_DEFAULT);
        } else {
            assert_int_equal(background & ~0xFF00, 0);
            assert_between(background >> 8, 1, 100);
        }
    }
    sketch_destroy(sketch);
}

TEST(dim_teal_block_stays_teal_at_256_colours)
{
    Sketch *sketch = sketch_create(&blocks_format, sketch_config(COLOR_DEPTH_256), (Area){1, 1});
    fill_rows(sketch, 0, sketch->image.height, (Rgb){0x41 / 3, 0x7B / 3, 0x6D / 3});
    sketch_show(sketch);
    assert_int_equal(screen_cell(sketch->screen, 0, 0).background, 23); /* #005F5F */
    sketch_destroy(sketch);
}

static CellColor planet_foreground(uint8_t background, Rgb color)
{
    OutputConfig config = sketch_config(COLOR_DEPTH_TRUE);
    config.traits.background = (Rgb){background, background, background};
    Sketch *sketch = sketch_create(&ascii_format, config, (Area){3, 1});
    sketch_disc(sketch, (Point){1.5, 1}, 0.5, LAYER_BODY, color);
    sketch_show(sketch);
    const CellColor foreground = screen_cell(sketch->screen, 1, 0).foreground;
    sketch_destroy(sketch);
    return foreground;
}

TEST(dim_foreground_is_lifted_on_black_and_bright_foreground_darkened_on_white)
{
    const CellColor lifted = planet_foreground(0, (Rgb){0, 40, 0});
    assert_int_equal(lifted & 0xFF00FF, 0);
    assert_between(lifted >> 8, 160, 255);

    const CellColor darkened = planet_foreground(255, (Rgb){255, 255, 0});
    assert_int_equal(darkened >> 16, darkened >> 8 & 255);
    assert_between(darkened >> 16, 64, 160);
    assert_between(darkened & 255, 0, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_half_of_a_block_has_its_own_colour),
        cmocka_unit_test(blocks_with_no_colour_keep_the_shape),
        cmocka_unit_test(blocks_scale_any_image_by_mixing_light),
        cmocka_unit_test(braille_dots_are_where_unicode_puts_them),
        cmocka_unit_test(braille_line_is_one_dot_thick),
        cmocka_unit_test(background_is_the_terminals_own_unless_the_scene_has_a_background),
        cmocka_unit_test(glow_tints_the_background_and_a_planet_only_under_itself),
        cmocka_unit_test(dim_teal_block_stays_teal_at_256_colours),
        cmocka_unit_test(dim_foreground_is_lifted_on_black_and_bright_foreground_darkened_on_white),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
