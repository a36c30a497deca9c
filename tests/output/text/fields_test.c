/* Liquid, haze and the legend as text, and quality level. */
#include <string.h>

#include "base/scalar.h"
#include "output/text/sketch.h"

static const Area area = {24, 8};

/* Fills what lies below the line y = level + slope x, in cell widths. */
static void fill_below(Sketch *sketch, double level, double slope, Layer layer, Pixel pixel)
{
    Image *image = &sketch->image;
    const double pixel_width = (double)area.width / image->width;
    const double pixel_height = 2.0 * area.height / image->height;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if ((y + 0.5) * pixel_height > level + slope * (x + 0.5) * pixel_width) {
                image->pixels[y * image->width + x] = pixel;
                image->layers[y * image->width + x] = (uint8_t)layer;
            }
        }
    }
}

static Sketch *show_water(double level, double slope, ColorDepth depth)
{
    Sketch *sketch = sketch_create(&ascii_format, sketch_config(depth), area);
    fill_below(sketch, level, slope, LAYER_LIQUID, (Pixel){30, 110, 220, 255});
    sketch_show(sketch);
    return sketch;
}

static uint32_t top_glyph(const Sketch *sketch, int column)
{
    int row = 0;
    while (row + 1 < area.height && sketch_glyph(sketch, column, row) == ' ') {
        row++;
    }
    return sketch_glyph(sketch, column, row);
}

TEST(level_water_is_one_line_whose_glyph_follows_its_height)
{
    const struct {
        double level;
        const char *row;
    } cases[] = {{7.9, "________________________"},
                 {7.4, "------------------------"},
                 {7.0, "~~~~~~~~~~~~~~~~~~~~~~~~"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sketch *sketch = show_water(cases[i].level, 0, COLOR_DEPTH_NONE);
        assert_string_equal(screen_row(sketch->screen, 2), "");
        assert_string_equal(screen_row(sketch->screen, 3), cases[i].row);
        assert_null(strchr(screen_row(sketch->screen, 4), ' '));
        sketch_destroy(sketch);
    }
}

TEST(steep_water_leans_the_way_that_it_slopes)
{
    Sketch *falling = show_water(-16, 2, COLOR_DEPTH_NONE);
    Sketch *rising = show_water(32, -2, COLOR_DEPTH_NONE);
    for (int column = 10; column < 14; column++) {
        assert_int_equal(top_glyph(falling, column), '\\');
        assert_int_equal(top_glyph(rising, column), '/');
    }
    sketch_destroy(falling);
    sketch_destroy(rising);
}

TEST(a_drop_is_round)
{
    Sketch *sketch = sketch_create(&ascii_format, sketch_config(COLOR_DEPTH_NONE), area);
    sketch_disc(sketch, (Point){5.5, 7}, 0.45, LAYER_LIQUID, (Rgb){30, 110, 220});
    sketch_show(sketch);
    assert_string_equal(screen_row(sketch->screen, 3), "     o");
    assert_int_equal(sketch_count_glyphs(sketch), 1);
    sketch_destroy(sketch);
}

TEST(brighter_haze_takes_more_ink)
{
    int before = 0;
    for (int light = 8; light < 256; light *= 3) {
        Sketch *sketch = sketch_create(&braille_format, sketch_config(COLOR_DEPTH_NONE), area);
        const uint8_t level = (uint8_t)(light + 8);
        fill_below(sketch, 0, 0, LAYER_HAZE, (Pixel){level, level, level, level});
        sketch_show(sketch);
        int dots = 0;
        for (int cell = 0; cell < area.width * area.height; cell++) {
            const uint32_t glyph = sketch_glyph(sketch, cell % area.width, cell / area.width);
            dots += glyph == ' ' ? 0 : __builtin_popcount(glyph & 0xFF);
        }
        assert_true(dots > before);
        before = dots;
        sketch_destroy(sketch);
    }
}

TEST(legend_is_text_at_the_top_left)
{
    LegendRow rows[] = {{.text = "type"}, {true, {1, 0, 0}, .text = "O\033[2J"}};
    Sketch *sketch = sketch_create(&ascii_format, sketch_config(COLOR_DEPTH_TRUE), area);
    sketch->snapshot.legend = (LegendRowList){.items = rows, .count = COUNT_OF(rows)};
    sketch_show(sketch);
    assert_string_equal(screen_row(sketch->screen, 0), "type");
    assert_string_equal(screen_row(sketch->screen, 1), "@ O?[2J");
    sketch->image.legend_hidden = true;
    sketch_show(sketch);
    assert_string_equal(screen_row(sketch->screen, 0), "");
    sketch_destroy(sketch);
}

TEST(lower_quality_lets_a_small_change_of_colour_pass)
{
    OutputConfig config = sketch_config(COLOR_DEPTH_TRUE);
    config.live = true;
    for (int quality_level = 0; quality_level < 2; quality_level++) {
        Sketch *sketch = sketch_create(&blocks_format, config, area);
        output_set_quality(sketch->output, quality_level);
        for (uint8_t green = 100; green <= 108; green += 8) {
            fill_below(sketch, 4, 0, LAYER_LIQUID, (Pixel){30, green, 220, 255});
            sketch_present(sketch);
        }
        assert_int_equal(sketch->encoded.bytes.length == 0, quality_level);
        sketch_destroy(sketch);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_water_is_one_line_whose_glyph_follows_its_height),
        cmocka_unit_test(steep_water_leans_the_way_that_it_slopes),
        cmocka_unit_test(a_drop_is_round),
        cmocka_unit_test(brighter_haze_takes_more_ink),
        cmocka_unit_test(legend_is_text_at_the_top_left),
        cmocka_unit_test(lower_quality_lets_a_small_change_of_colour_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
