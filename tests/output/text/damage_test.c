/* Live text on a slow link. */
#include "base/random.h"
#include "base/scalar.h"
#include "output/text/sketch.h"

static const Area AREA = {60, 20};

/* What a link of 1 Mbit/s carries in a twelfth of a second. */
static const size_t SLOW_LINK_BYTES = 1000000 / 8 / 12;

static Sketch *live_sketch(const OutputType *type, ColorDepth depth, int level)
{
    OutputConfig config = sketch_config(depth);
    config.single_frame = false;
    config.live = true;
    Sketch *sketch = sketch_create(type, config, AREA);
    sketch->output->type = type;
    output_set_quality(sketch->output, level);
    return sketch;
}

/* Each cell in a colour of its own, no brighter than `value`. */
static void fill_with_confetti(Sketch *sketch, uint64_t seed, float value)
{
    const Image *image = &sketch->image;
    for (int i = 0; i < image->width * image->height; i++) {
        const int column = i % image->width * AREA.width / image->width;
        const int row = i / image->width * AREA.height / image->height;
        Random random = {.state = seed << 32 | (uint64_t)(row * AREA.width + column)};
        const Rgb color = color_from_hsv((float)random_unit(&random), 1.0f, value);
        image->pixels[i] = (Pixel){color.red, color.green, color.blue, 255};
        image->layers[i] = LAYER_BODY;
    }
}

TEST(the_last_level_fits_a_slow_link_when_every_cell_changes)
{
    const OutputType *const formats[] = {&symbols_format, &ascii_format, &braille_format};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Sketch *best = live_sketch(formats[i], COLOR_DEPTH_TRUE, 0);
        Sketch *last = live_sketch(formats[i], COLOR_DEPTH_TRUE, formats[i]->last_quality_level);
        for (uint64_t seed = 0; seed < 3; seed++) {
            fill_with_confetti(best, seed, 1.0f);
            fill_with_confetti(last, seed, 1.0f);
            sketch_present(best);
            sketch_present(last);
        }
        assert_false(output_wanted(best->output, AREA).still_surfaces);
        assert_true(output_wanted(last->output, AREA).still_surfaces);
        assert_true(best->encoded.bytes.length > SLOW_LINK_BYTES);
        assert_in_range(last->encoded.bytes.length, SLOW_LINK_BYTES / 4, SLOW_LINK_BYTES / 2);
        sketch_destroy(best);
        sketch_destroy(last);
    }
}

TEST(the_best_level_keeps_to_what_the_link_has_time_for)
{
    Sketch *sketch = live_sketch(&symbols_format, COLOR_DEPTH_TRUE, 0);
    sketch->frame.max_bytes = SLOW_LINK_BYTES;
    for (uint64_t seed = 0; seed < 2; seed++) {
        fill_with_confetti(sketch, seed, 1.0f);
        sketch_present(sketch);
    }
    assert_in_range(sketch->encoded.bytes.length, SLOW_LINK_BYTES / 2, SLOW_LINK_BYTES);
    assert_true(sketch->encoded.unfinished);
    sketch->frame.redraw = true;
    sketch_present(sketch);
    assert_false(sketch->encoded.unfinished);
    sketch_destroy(sketch);
}

TEST(a_picture_at_rest_arrives_whole_and_then_costs_nothing)
{
    Sketch *slow = live_sketch(&symbols_format, COLOR_DEPTH_256, symbols_format.last_quality_level);
    Sketch *fresh = live_sketch(&symbols_format, COLOR_DEPTH_256, 0);
    fill_with_confetti(slow, 1, 1.0f);
    sketch_present(slow);
    fill_with_confetti(slow, 2, 1.0f);
    fill_with_confetti(fresh, 2, 1.0f);
    sketch_present(fresh);
    for (int frame = 0; frame < 15; frame++) {
        sketch_present(slow);
    }
    assert_int_equal(slow->encoded.bytes.length, 0);
    for (int i = 0; i < AREA.width * AREA.height; i++) {
        assert_int_equal(screen_cell(slow->screen, i % AREA.width, i / AREA.width).background,
                         screen_cell(fresh->screen, i % AREA.width, i / AREA.width).background);
    }
    sketch_destroy(slow);
    sketch_destroy(fresh);
}

TEST(the_greatest_change_goes_first)
{
    Sketch *sketch =
        live_sketch(&symbols_format, COLOR_DEPTH_TRUE, symbols_format.last_quality_level);
    fill_with_confetti(sketch, 1, 0.5f);
    sketch_present(sketch);
    fill_with_confetti(sketch, 2, 0.5f);
    sketch_disc(sketch, (Point){30.5, 21}, 3, LAYER_BODY, (Rgb){255, 255, 255});
    sketch_present(sketch);
    assert_true(sketch->encoded.bytes.length > SLOW_LINK_BYTES / 4);
    assert_in_range(screen_cell(sketch->screen, 30, 10).background & 0xFF, 220, 255);
    assert_in_range(screen_cell(sketch->screen, 30, 10).background >> 16, 220, 255);
    sketch_destroy(sketch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_level_fits_a_slow_link_when_every_cell_changes),
        cmocka_unit_test(the_best_level_keeps_to_what_the_link_has_time_for),
        cmocka_unit_test(a_picture_at_rest_arrives_whole_and_then_costs_nothing),
        cmocka_unit_test(the_greatest_change_goes_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
