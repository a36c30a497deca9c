/* The symbols format, read from a terminal's screen. */
#include <math.h>

#include "base/random.h"
#include "base/scalar.h"
#include "output/text/mosaic.h"
#include "output/text/sketch.h"

enum {
    CELL_WIDTH = 4,
    CELL_HEIGHT = 8,
    /* Two, three and four rows all divide it. */
    SLICES = 3 * CELL_HEIGHT,
};

static const Rgb ORANGE = {240, 130, 60};

static Sketch *symbols_sketch(GlyphSet glyphs, ColorDepth depth, Area area)
{
    OutputConfig config = sketch_config(depth);
    config.traits.glyphs = glyphs;
    return sketch_create(&symbols_format, config, area);
}

/* The Unicode Character Database names each glyph by its parts, counted from 1 in reading order. */
TEST(mosaics_are_where_unicode_puts_them)
{
    const struct {
        GlyphSet set;
        uint32_t glyph;
        const char *parts;
    } named[] = {
        {GLYPHS_QUADRANTS, 0x259A, "14"},     {GLYPHS_QUADRANTS, 0x259F, "234"},
        {GLYPHS_SEXTANTS, 0x1FB00, "1"},      {GLYPHS_SEXTANTS, 0x1FB13, "35"},
        {GLYPHS_SEXTANTS, 0x1FB14, "235"},    {GLYPHS_SEXTANTS, 0x1FB27, "146"},
        {GLYPHS_SEXTANTS, 0x1FB28, "1246"},   {GLYPHS_SEXTANTS, 0x1FB3B, "23456"},
        {GLYPHS_OCTANTS, 0x1CD00, "3"},       {GLYPHS_OCTANTS, 0x1CD03, "4"},
        {GLYPHS_OCTANTS, 0x1CD09, "5"},       {GLYPHS_OCTANTS, 0x1CD36, "17"},
        {GLYPHS_OCTANTS, 0x1CD71, "18"},      {GLYPHS_OCTANTS, 0x1CDA7, "124568"},
        {GLYPHS_OCTANTS, 0x1CDE5, "2345678"}, {GLYPHS_OCTANTS, 0x2586, "345678"},
    };
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        Mosaic mosaic;
        mosaic_init(&mosaic, named[i].set);
        uint32_t mask = 0;
        for (const char *part = named[i].parts; *part; part++) {
            mask |= 1U << (*part - '1');
        }
        assert_int_equal(mosaic.glyphs[mask], named[i].glyph);
    }
}

static bool slice_is_on(const Mosaic *mosaic, uint32_t mask, int x, int slice)
{
    return mask >> (2 * (slice * mosaic->rows / SLICES) + 2 * x / CELL_WIDTH) & 1;
}

static double channel_at(const Image *image, int column, int x, int slice, int channel)
{
    const Pixel pixel = image->pixels[slice / 3 * image->width + column * CELL_WIDTH + x];
    return channel == 0 ? pixel.red : channel == 1 ? pixel.green : pixel.blue;
}

/* The mean squared error of a cell in these colours, or in the best ones if there are none. */
static double error_of(const Image *image, int column, const Mosaic *mosaic, uint32_t mask,
                       const CellColor *colors)
{
    double error = 0.0;
    for (int channel = 0; channel < 3; channel++) {
        double counts[2] = {0};
        double sums[2] = {0};
        for (int at = 0; at < SLICES * CELL_WIDTH; at++) {
            const double value =
                channel_at(image, column, at % CELL_WIDTH, at / CELL_WIDTH, channel);
            const bool on = slice_is_on(mosaic, mask, at % CELL_WIDTH, at / CELL_WIDTH);
            counts[on]++;
            sums[on] += value;
            error += value * value;
        }
        for (int on = 0; on < 2; on++) {
            const double level =
                colors ? colors[on] >> (16 - 8 * channel) & 255 : sums[on] / fmax(counts[on], 1.0);
            error += level * (level * counts[on] - 2.0 * sums[on]);
        }
    }
    return error / (3 * SLICES * CELL_WIDTH);
}

static uint32_t mask_of(const Mosaic *mosaic, uint32_t glyph)
{
    uint32_t mask = 0;
    while (mosaic->glyphs[mask] != glyph) {
        assert_true(mask++ < mosaic->full_mask);
    }
    return mask;
}

TEST(no_mosaic_in_any_colours_is_nearer_to_the_pixels)
{
    Random random = {.state = 1};
    for (GlyphSet set = GLYPHS_QUADRANTS; set <= GLYPHS_OCTANTS; set++) {
        Mosaic mosaic;
        mosaic_init(&mosaic, set);
        Sketch *sketch = symbols_sketch(set, COLOR_DEPTH_TRUE, (Area){70, 1});
        Image *image = &sketch->image;
        for (int i = 0; i < image->width * image->height; i++) {
            const Rgb color = color_from_hsv((float)random_unit(&random), 0.9f, 1.0f);
            image->pixels[i] = (Pixel){color.red, color.green, color.blue, 255};
            image->layers[i] = LAYER_BODY;
        }
        sketch_show(sketch);
        for (int column = 0; column < sketch->area.width; column++) {
            double least = INFINITY;
            for (uint32_t mask = 0; mask <= mosaic.full_mask; mask++) {
                least = fmin(least, error_of(image, column, &mosaic, mask, NULL));
            }
            const TextCell cell = screen_cell(sketch->screen, column, 0);
            const CellColor colors[] = {cell.background, cell.foreground};
            /* Rounding a colour to bytes costs at most a quarter. */
            assert_near(error_of(image, column, &mosaic, mask_of(&mosaic, cell.glyph), colors),
                        least, 0.25);
        }
        sketch_destroy(sketch);
    }
}

TEST(a_lone_corner_keeps_the_terminals_background)
{
    Sketch *sketch = symbols_sketch(GLYPHS_OCTANTS, COLOR_DEPTH_TRUE, (Area){1, 1});
    sketch_disc(sketch, (Point){0.25, 0.25}, 0.25, LAYER_BODY, ORANGE);
    sketch_show(sketch);
    assert_int_equal(sketch_glyph(sketch, 0, 0), U'⠁');
    assert_int_equal(screen_cell(sketch->screen, 0, 0).background, CELL_COLOR_DEFAULT);
    sketch_destroy(sketch);
}

TEST(a_line_is_braille_on_the_terminals_background)
{
    for (ColorDepth depth = COLOR_DEPTH_NONE; depth <= COLOR_DEPTH_TRUE; depth++) {
        Sketch *sketch = symbols_sketch(GLYPHS_OCTANTS, depth, (Area){4, 1});
        sketch_line(sketch, (Point){-1, 1.3}, (Point){5, 1.3}, LAYER_LINE, ORANGE);
        sketch_show(sketch);
        assert_string_equal(screen_row(sketch->screen, 0), "⠤⠤⠤⠤");
        assert_int_equal(screen_cell(sketch->screen, 2, 0).background, CELL_COLOR_DEFAULT);
        sketch_destroy(sketch);
    }
}

/* Blending the edge would give it colours between the disc's and the background's. */
TEST(in_256_colours_a_flat_disc_has_just_one)
{
    const Rgb cube_orange = {255, 135, 0};
    Sketch *sketch = symbols_sketch(GLYPHS_SEXTANTS, COLOR_DEPTH_256, (Area){20, 10});
    sketch_disc(sketch, (Point){10.2, 9.7}, 7.3, LAYER_BODY, cube_orange);
    sketch_show(sketch);
    int edges = 0;
    for (int i = 0; i < 200; i++) {
        const TextCell cell = screen_cell(sketch->screen, i % 20, i / 20);
        if (cell.glyph != ' ' && cell.background == CELL_COLOR_DEFAULT) {
            assert_int_equal(cell.foreground, 208);
            edges++;
        }
    }
    assert_in_range(edges, 25, 45);
    sketch_destroy(sketch);
}

TEST(with_no_colour_a_body_is_shaded_by_its_brightness)
{
    Sketch *sketch = symbols_sketch(GLYPHS_QUADRANTS, COLOR_DEPTH_NONE, (Area){12, 3});
    sketch_disc(sketch, (Point){3, 3}, 2.5, LAYER_BODY, (Rgb){250, 250, 250});
    sketch_disc(sketch, (Point){9, 3}, 2.5, LAYER_BODY, (Rgb){0, 0, 70});
    sketch_show(sketch);
    assert_int_equal(sketch_glyph(sketch, 3, 1), U'█');
    assert_int_equal(sketch_glyph(sketch, 9, 1), U'░');
    sketch_destroy(sketch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mosaics_are_where_unicode_puts_them),
        cmocka_unit_test(no_mosaic_in_any_colours_is_nearer_to_the_pixels),
        cmocka_unit_test(a_lone_corner_keeps_the_terminals_background),
        cmocka_unit_test(a_line_is_braille_on_the_terminals_background),
        cmocka_unit_test(in_256_colours_a_flat_disc_has_just_one),
        cmocka_unit_test(with_no_colour_a_body_is_shaded_by_its_brightness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
