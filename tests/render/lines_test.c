/* The grid, trails and wires. */
#include "render/studio.h"

static void add_trail(Studio *studio, uint32_t count, bool guide)
{
    const Trail trail = {(uint32_t)studio->snapshot.trail_points.count, count, RED, guide};
    STUDIO_ADD(studio, trails, trail);
    for (uint32_t i = 0; i < count; i++) {
        STUDIO_ADD(studio, trail_points,
                   vec3f(20.0f * (float)i / (float)(count - 1) - 10, -0.05f, 0));
    }
}

static void add_wire(Studio *studio, vec3s from, vec3s to, float opacity)
{
    STUDIO_ADD(studio, wires, (Wire){from, to, GREEN, opacity});
}

TEST(trail_fades_with_age_and_has_no_gaps)
{
    Studio *studio = studio_open();
    studio->request.look.trails = true;
    add_trail(studio, 150, false);
    studio_draw(studio);
    int before = 0;
    for (int column = -95; column < 100; column++) {
        const Pixel pixel = studio_pixel(studio, 0.1f * (float)column + 0.05f, -0.05f);
        assert_between(pixel.alpha, before, before + 6);
        assert_int_equal(pixel.green + pixel.blue, 0);
        before = pixel.alpha;
    }
    assert_true(before > 220);
    assert_int_equal(studio_layer(studio, 5, -0.05f), LAYER_LINE);
    assert_int_equal(studio_pixel(studio, 5, 0.3f).alpha, 0);
    studio_close(studio);
}

TEST(trail_curves_between_its_points_in_a_large_picture)
{
    Studio *studio = studio_open();
    studio->request.spec.width = 5 * STUDIO_WIDTH;
    studio->request.spec.height = 5 * STUDIO_HEIGHT;
    STUDIO_ADD(studio, trails, (Trail){0, 24, RED, true});
    for (int i = 0; i < 24; i++) {
        const float angle = 0.25f * (float)i - (i % 2 ? 0.23f : 0.0f); /* Short and long steps. */
        STUDIO_ADD(studio, trail_points, vec3f(8 * cosf(angle), 8 * sinf(angle), 0));
    }
    studio_draw(studio);
    /* Halfway between two points a chord would be 12 pixels inside the circle. */
    assert_true(studio_pixel(studio, 7.97f * cosf(2.25f), 7.97f * sinf(2.25f)).alpha > 0);
    assert_int_equal(studio_pixel(studio, 7.75f * cosf(2.25f), 7.75f * sinf(2.25f)).alpha, 0);
    studio_close(studio);
}

TEST(only_a_guide_shows_when_trails_are_off)
{
    Studio *studio = studio_open();
    add_trail(studio, 10, false);
    studio_draw(studio);
    assert_near(studio_coverage(studio), 0, 0);
    add_trail(studio, 2, true);
    studio_draw(studio);
    assert_true(studio_pixel(studio, -9, -0.05f).alpha > 220);
    studio_close(studio);
}

TEST(wire_covers_length_times_width_times_opacity_at_any_angle)
{
    Studio *studio = studio_open();
    studio->request.spec.line_width = 2.5f; /* Wires are a fifth wider. */
    for (int step = 0; step < 12; step++) {
        const vec3s end = vec3f(9 * cosf(0.27f * (float)step), 9 * sinf(0.27f * (float)step), 0);
        studio->snapshot.wires.count = 0;
        add_wire(studio, vec3f_scale(end, -1), end, 0.5f);
        studio_draw(studio);
        assert_near(studio_coverage(studio), 180 * 3 * 0.5, 5.0);
    }
    studio_close(studio);
}

TEST(crossing_wires_do_not_darken)
{
    Studio *studio = studio_open();
    add_wire(studio, vec3f(-5, -0.05f, 0), vec3f(5, -0.05f, 0), 0.5f);
    add_wire(studio, vec3f(0.05f, -5, 0), vec3f(0.05f, 5, 0), 0.5f);
    studio_draw(studio);
    assert_near(studio_pixel(studio, 0.05f, -0.05f).alpha, 128, 1);
    assert_near(studio_pixel(studio, 3, -0.05f).alpha, 128, 1);
    studio_close(studio);
}

TEST(wire_is_hidden_only_where_a_body_is_in_front)
{
    Studio *studio = studio_open();
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(-5, 0, 3), 1.0f, RED);
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(5, 0, -3), 1.0f, RED);
    add_wire(studio, vec3f(-9, -0.05f, 0), vec3f(9, -0.05f, 0), 1.0f);
    studio_draw(studio);
    assert_true(studio_pixel(studio, -5, -0.05f).green < 128);
    assert_int_equal(studio_pixel(studio, 5, -0.05f).green, 255);
    studio_close(studio);
}

TEST(wire_that_leaves_the_view_or_passes_the_eye_is_cut)
{
    Studio *studio = studio_open();
    add_wire(studio, vec3f(-1e6f, -0.05f, 0), vec3f(1e6f, -0.05f, 0), 1.0f);
    add_wire(studio, vec3f(0, 5, 0), vec3f(0, 5, 2 * STUDIO_DISTANCE), 1.0f);
    studio_draw(studio);
    assert_int_equal(studio_pixel(studio, -15.9f, -0.05f).alpha, 255);
    assert_int_equal(studio_pixel(studio, 15.9f, -0.05f).alpha, 255);
    assert_true(studio_pixel(studio, 0.01f, 9.9f).alpha > 128);
    assert_int_equal(studio_pixel(studio, 0.01f, 3).alpha, 0);
    assert_int_equal(studio_pixel(studio, 0.01f, -7).alpha, 0);
    studio_close(studio);
}

TEST(pale_lines_are_darkened_on_white)
{
    Studio *studio = studio_open();
    studio_set_background(studio, (Rgb){255, 255, 255});
    STUDIO_ADD(studio, wires, (Wire){vec3f(-5, -0.05f, 0), vec3f(5, -0.05f, 0), WHITE, 1.0f});
    studio_draw(studio);
    assert_true(studio_brightness(studio, 0, -0.05f) < 3 * 170);
    studio_close(studio);
}

static Studio *grid_studio(void)
{
    Studio *studio = studio_open();
    studio->request.look.grid = true;
    STUDIO_ADD(studio, wells, (WellSource){.weight = 1.0f});
    return studio;
}

TEST(grid_has_its_colour_and_fades_towards_the_wall)
{
    Studio *studio = grid_studio();
    studio->request.spec.keep_alpha = true;
    studio->request.spec.line_width = 2.0f;
    studio_draw(studio);
    const Pixel near = studio_pixel(studio, 5.6f, -0.05f);
    assert_near(near.red, 0x41, 2);
    assert_near(near.green, 0x7b, 2);
    assert_near(near.blue, 0x6d, 2);
    /* 1 - (r / 20)^4; the nearer point is deeper, and so a little fainter. */
    assert_near((double)studio_pixel(studio, 15.6f, -0.05f).alpha / near.alpha, 0.63 / 0.994, 0.04);
    studio_close(studio);
}

/* How far below the xy plane the lowest line is seen in this column. */
static float lowest_line(const Studio *studio, float x)
{
    for (int row = 99; row > 0; row--) {
        const float y = -0.1f * (float)row - 0.05f;
        if (studio_pixel(studio, x, y).alpha > 0) {
            return -y;
        }
    }
    return 0.0f;
}

TEST(grid_sinks_as_the_root_of_the_potential)
{
    Studio *studio = grid_studio();
    studio->snapshot.wells.items[0] = (WellSource){vec3f(-5, 0, 0), 0.8f};
    STUDIO_ADD(studio, wells, (WellSource){vec3f(5, 0, 0), 0.2f});
    View *view = &studio->request.view;
    view->eye = vec3f(0, -STUDIO_DISTANCE, 0);
    view->up = vec3f(0, 0, 1);
    view->forward = vec3f(0, 1, 0);
    studio_draw(studio);
    for (int x = -11; x <= 11; x += 2) {
        const double potential = 0.8 / (1 + (x + 5) * (x + 5)) + 0.2 / (1 + (x - 5) * (x - 5));
        assert_near(lowest_line(studio, (float)x), 7.0 * sqrt(potential), 0.25);
    }
    studio_close(studio);
}

TEST(grid_needs_both_its_switch_and_a_mass)
{
    Studio *studio = grid_studio();
    studio->request.look.grid = false;
    studio_draw(studio);
    assert_near(studio_coverage(studio), 0, 0);
    studio->request.look.grid = true;
    studio->snapshot.wells.count = 0;
    studio_draw(studio);
    assert_near(studio_coverage(studio), 0, 0);
    studio_close(studio);
}

TEST(line_levels_limit_the_opacities)
{
    Studio *studio = grid_studio();
    studio_use_camera(studio, CAMERA_POINTER);
    studio->request.spec.line_levels = 3;
    studio_draw(studio);
    bool seen[256] = {false};
    int distinct = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        distinct += !seen[studio->image->pixels[i].alpha];
        seen[studio->image->pixels[i].alpha] = true;
    }
    assert_int_equal(distinct, 1 + 3);
    studio_close(studio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trail_fades_with_age_and_has_no_gaps),
        cmocka_unit_test(trail_curves_between_its_points_in_a_large_picture),
        cmocka_unit_test(only_a_guide_shows_when_trails_are_off),
        cmocka_unit_test(wire_covers_length_times_width_times_opacity_at_any_angle),
        cmocka_unit_test(crossing_wires_do_not_darken),
        cmocka_unit_test(wire_is_hidden_only_where_a_body_is_in_front),
        cmocka_unit_test(wire_that_leaves_the_view_or_passes_the_eye_is_cut),
        cmocka_unit_test(pale_lines_are_darkened_on_white),
        cmocka_unit_test(grid_has_its_colour_and_fades_towards_the_wall),
        cmocka_unit_test(grid_sinks_as_the_root_of_the_potential),
        cmocka_unit_test(grid_needs_both_its_switch_and_a_mass),
        cmocka_unit_test(line_levels_limit_the_opacities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
