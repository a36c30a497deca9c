/* The sticks of a ball-and-stick picture. */
#include "base/random.h"
#include "render/studio.h"

static Studio *one_stick(vec3s from, vec3s to, float radius)
{
    Studio *studio = studio_open();
    studio_add_sphere(studio, SURFACE_PLAIN, from, 0.5f * radius, RED);
    studio_add_sphere(studio, SURFACE_PLAIN, to, 0.5f * radius, BLUE);
    STUDIO_ADD(studio, sticks.list, (Stick){{0, 1}});
    studio->snapshot.sticks.radius = radius;
    studio->snapshot.sticks.length = vec3f_distance(from, to);
    return studio;
}

TEST(a_stick_covers_a_rectangle_and_two_half_discs_from_any_side)
{
    static const vec3s ends[] = {{{6, 0, 0}}, {{3, -4, 0}}, {{0, 2, 7}}, {{0, 0, 5}}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Studio *studio = one_stick(vec3f_scale(ends[i], -1.0f), ends[i], 1.0f);
        studio_draw(studio);
        const double area = (4.0 * hypotf(ends[i].x, ends[i].y) + PI) * STUDIO_SCALE * STUDIO_SCALE;
        assert_near(studio_coverage(studio), area, 0.02 * area);
        studio_close(studio);
    }
}

TEST(each_half_has_the_colour_of_its_ball_and_is_round)
{
    Studio *studio = one_stick(vec3f(-8, 0, 0), vec3f(8, 0, 0), 1.0f);
    studio_draw(studio);
    const Pixel left = studio_pixel(studio, -0.3f, 0);
    const Pixel right = studio_pixel(studio, 0.3f, 0);
    assert_true(left.red > 2 * left.blue && right.blue > 2 * right.red);
    assert_true(studio_brightness(studio, 4, 0.3f) > 1.3 * studio_brightness(studio, 4, -0.8f));
    studio_close(studio);
}

TEST(a_slanting_stick_passes_behind_one_ball_and_before_another)
{
    Studio *studio = one_stick(vec3f(-8, 0, -8), vec3f(8, 0, 8), 0.5f);
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(-4, 0, 0), 1.5f, GREEN);
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(4, 0, 0), 1.5f, GREEN);
    studio_draw(studio);
    assert_true(studio_pixel(studio, -4, 0).green > 2 * studio_pixel(studio, -4, 0).red);
    assert_true(studio_pixel(studio, 4, 0).blue > 2 * studio_pixel(studio, 4, 0).green);
    studio_close(studio);
}

TEST(a_thin_stick_is_a_line_where_the_output_asks_for_that)
{
    Studio *studio = one_stick(vec3f(-8, 0.05f, 0), vec3f(8, 0.05f, 0), 0.3f);
    studio_draw(studio);
    assert_int_equal(studio_layer(studio, 3, 0.05f), LAYER_BODY);
    studio->request.spec.stick_radius = 0.4f * STUDIO_SCALE;
    studio_draw(studio);
    assert_int_equal(studio_layer(studio, 3, 0.05f), LAYER_LINE);
    studio_close(studio);
}

static uint64_t draw_tangle(Compute compute)
{
    Studio *studio = studio_open_with(compute);
    Random random = {.state = 9};
    for (uint32_t i = 0; i < 700; i++) {
        vec3s at;
        for (int axis = 0; axis < 3; axis++) {
            at.raw[axis] = (float)random_between(&random, -17.0, 17.0);
        }
        studio_add_sphere(studio, SURFACE_PLAIN, at, 0.5f, i % 2 ? RED : WHITE);
        STUDIO_ADD(studio, sticks.stubs, (Stub){i, vec3f_scale(at, 1.1f)});
        if (i % 20 == 1) {
            STUDIO_ADD(studio, sticks.list, (Stick){{i - 1, i}});
        }
    }
    studio->snapshot.sticks.radius = 0.2f;
    studio->snapshot.sticks.length = 2.0f;
    studio_draw(studio);
    const uint64_t hash = studio_hash(studio);
    studio_close(studio);
    return hash;
}

TEST(sticks_are_the_same_everywhere)
{
    assert_same_everywhere(draw_tangle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stick_covers_a_rectangle_and_two_half_discs_from_any_side),
        cmocka_unit_test(each_half_has_the_colour_of_its_ball_and_is_round),
        cmocka_unit_test(a_slanting_stick_passes_behind_one_ball_and_before_another),
        cmocka_unit_test(a_thin_stick_is_a_line_where_the_output_asks_for_that),
        cmocka_unit_test(sticks_are_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
