/* The built-in scenes through sixel and libsixel's decoder: how true they are, and how large. */
#include "base/scalar.h"
#include "output/pixel_quality.h"
#include "output/sixel/rig.h"
#include "output/sixel/show.h"
#include "support/unit.h"

static const Area AREA = {960, 540};
static const double MIN_PSNR_TO_GIVEN = 38.0;
static const double MIN_PSNR_TO_PPM = 34.0;

enum {
    MAX_SPLASH_BYTES = 130000
};

/* Returns the size of the frame. */
static size_t assert_true_picture(Show *show, Rig *rig)
{
    const Image *given = show_draw(show, rig->spec);
    const size_t length = rig_show(rig, given);
    assert_between(image_psnr(given, &rig->screen.image), MIN_PSNR_TO_GIVEN, 99.0);
    const Image *ppm = show_draw(show, (ImageSpec){.width = AREA.width, .height = AREA.height});
    assert_between(image_psnr(ppm, &rig->screen.image), MIN_PSNR_TO_PPM, 99.0);
    return length;
}

TEST(splash_is_true_and_at_most_130_kb_from_both_encoders)
{
    Rig live = rig_open((OutputConfig){.live = true}, AREA);
    Rig library = rig_open((OutputConfig){.use_libsixel = true}, AREA);
    for (uint64_t seed = 1; seed <= 2; seed++) {
        Show show = show_open("splash", seed);
        for (int frame = 0; frame < 2; frame++) {
            assert_between((double)assert_true_picture(&show, &live), 1, MAX_SPLASH_BYTES);
            assert_between((double)assert_true_picture(&show, &library), 1, MAX_SPLASH_BYTES);
            show_advance(&show, 200);
        }
        show_close(&show);
    }
    rig_close(&live);
    rig_close(&library);
}

TEST(trails_and_swarms_are_true_too)
{
    const char *const names[] = {"splash3d", "solar", "eight"};
    Rig rig = rig_open((OutputConfig){.live = true}, AREA);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Show show = show_open(names[i], 1);
        show_advance(&show, 100);
        assert_true_picture(&show, &rig);
        show_close(&show);
    }
    rig_close(&rig);
}

/* On a terminal that needs whole frames. */
TEST(each_quality_level_is_cheaper_down_to_a_quarter_of_a_second_at_one_megabit)
{
    Show show = show_open("splash", 1);
    Rig rig = rig_open((OutputConfig){.live = true}, AREA);
    double last = MAX_SPLASH_BYTES / 0.9;
    for (int quality_level = 0; quality_level <= rig.output->type->last_quality_level;
         quality_level++) {
        output_set_quality(rig.output, quality_level);
        const ImageSpec spec = output_wanted(rig.output, AREA);
        assert_true(2 * spec.width >= AREA.width && 2 * spec.height >= AREA.height);
        const double length = (double)rig_show(&rig, show_draw(&show, spec));
        assert_int_equal(rig.screen.painted, AREA.width * AREA.height);
        assert_between(length, 1, 0.9 * last);
        last = length;
    }
    assert_between(last, 1, 1e6 / 8 / 4);
    rig_close(&rig);
    show_close(&show);
}

static size_t bytes_at(Show *show, Rig *rig, int quality_level)
{
    output_set_quality(rig->output, quality_level);
    return rig_show(rig, show_draw(show, output_wanted(rig->output, AREA)));
}

/* These are the busiest: discs, glowing particles, haze and rubble. */
TEST(flat_tones_fit_twenty_frames_a_second_in_ten_megabits)
{
    const struct {
        const char *name;
        int ticks;
        int quality_level;
        double frame_rate;
    } cases[] = {{"splash", 0, 4, 30.0},
                 {"gas", 0, 4, 20.0},
                 {"disc", 20, 4, 20.0},
                 {"galaxy", 0, 6, 20.0},
                 {"impact", 170, 6, 20.0}};
    Rig rig = rig_open((OutputConfig){.live = true}, AREA);
    assert_false(pixel_quality_is_halved(4));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Show show = show_open(cases[i].name, 1);
        show_advance(&show, cases[i].ticks);
        assert_between((double)bytes_at(&show, &rig, cases[i].quality_level), 5000,
                       10e6 / 8 / cases[i].frame_rate);
        show_close(&show);
    }
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splash_is_true_and_at_most_130_kb_from_both_encoders),
        cmocka_unit_test(trails_and_swarms_are_true_too),
        cmocka_unit_test(
            each_quality_level_is_cheaper_down_to_a_quarter_of_a_second_at_one_megabit),
        cmocka_unit_test(flat_tones_fit_twenty_frames_a_second_in_ten_megabits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
