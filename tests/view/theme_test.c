/* Colour grades, and the themes that are made of them. */
#include "view/theme.h"

#include <stdlib.h>

#include "base/random.h"
#include "base/scalar.h"
#include "support/unit.h"

static int difference(Rgb a, Rgb b)
{
    return max_int(abs(a.red - b.red), max_int(abs(a.green - b.green), abs(a.blue - b.blue)));
}

static Rgb corner_color(int corner, uint8_t low)
{
    return (Rgb){corner & 1 ? 255 : low, corner & 2 ? 255 : low, corner & 4 ? 255 : low};
}

TEST(the_corners_of_the_cube_leave_every_colour_as_it_is)
{
    Rgb corners[CORNER_COUNT];
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        corners[corner] = corner_color(corner, 0);
    }
    const Grade grade = grade_make(corners);
    Random random = {.state = 1};
    for (int i = 0; i < 10000; i++) {
        const Rgb color = color_from_bits((uint32_t)random_bits(&random));
        assert_int_equal(difference(grade_apply(&grade, color), color), 0);
    }
}

TEST(the_usual_tints_become_the_terminals_own_colours)
{
    const Rgb palette[CORNER_COUNT] = {{0},
                                       {243, 139, 168},
                                       {166, 237, 161},
                                       {249, 226, 175},
                                       {137, 180, 250},
                                       {245, 194, 231},
                                       {148, 236, 213}};
    const Rgb backdrop = {30, 30, 46};
    const Theme theme = theme_make(THEME_TERMINAL, palette, backdrop);
    assert_false(theme.has_background);
    assert_int_equal(difference(grade_apply(&theme.grade, (Rgb){0}), backdrop), 0);
    for (int corner = CORNER_RED; corner <= CORNER_CYAN; corner++) {
        const Rgb tint = corner_color(corner, 77);
        assert_in_range(difference(grade_apply(&theme.grade, tint), palette[corner]), 0, 1);
    }
}

TEST(in_every_theme_six_hues_stand_apart_from_each_other_and_the_background)
{
    for (int choice = 0; choice < THEME_COUNT; choice++) {
        const Theme theme = theme_make((ThemeChoice)choice, NULL, (Rgb){0});
        for (int one = CORNER_RED; one <= CORNER_CYAN; one++) {
            const Rgb color = grade_apply(&theme.grade, corner_color(one, 77));
            assert_in_range(difference(color, theme.background), 100, 255);
            for (int other = CORNER_RED; other < one; other++) {
                const Rgb rival = grade_apply(&theme.grade, corner_color(other, 77));
                assert_in_range(difference(color, rival), 40, 255);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corners_of_the_cube_leave_every_colour_as_it_is),
        cmocka_unit_test(the_usual_tints_become_the_terminals_own_colours),
        cmocka_unit_test(in_every_theme_six_hues_stand_apart_from_each_other_and_the_background),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
