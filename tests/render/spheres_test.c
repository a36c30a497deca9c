/* Solids, their light and shadows, and the bloom. */
#include "base/random.h"
#include "base/scalar.h"
#include "render/studio.h"

static const LinearRgb GREY = {0.5f, 0.5f, 0.5f};

TEST(rim_coverage_adds_up_to_the_area_of_the_disc)
{
    Studio *studio = studio_open();
    Random random = {.state = 1};
    for (int round = 0; round < 20; round++) {
        const float radius = (float)random_between(&random, 0.4, 4.0);
        const float x = (float)random_between(&random, -5.0, 5.0);
        const float y = (float)random_between(&random, -5.0, 5.0);
        studio->snapshot.spheres.count = 0;
        studio_add_sphere(studio, SURFACE_PLANET, vec3f(x, y, 0), radius, WHITE);
        studio_draw(studio);
        const double pixels = radius * STUDIO_SCALE;
        assert_near(studio_coverage(studio), PI * pixels * pixels, 1.5);
        assert_int_equal(studio_pixel(studio, x, y).alpha, 255);
        assert_int_equal(studio_layer(studio, x, y), LAYER_BODY);
    }
    studio_close(studio);
}

TEST(pixel_that_the_rim_halves_is_half_opaque)
{
    Studio *studio = studio_open();
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(0, -0.05f, 0), 5.05f, WHITE);
    studio_draw(studio);
    assert_int_equal(studio_pixel(studio, 4.95f, -0.05f).alpha, 255);
    assert_near(studio_pixel(studio, 5.05f, -0.05f).alpha, 128, 3);
    assert_int_equal(studio_pixel(studio, 5.15f, -0.05f).alpha, 0);
    studio_close(studio);
}

TEST(sphere_stays_round_on_tall_pixels)
{
    Studio *studio = studio_open();
    studio->request.spec.height = STUDIO_HEIGHT / 2;
    studio->request.spec.pixel_aspect = 2.0f;
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(0, 0, 0), 4.0f, WHITE);
    studio_draw(studio);
    assert_near(studio_coverage(studio), PI * 40 * 20, 5.0);
    assert_int_equal(studio_pixel(studio, 0, 3.7f).alpha, 255);
    assert_int_equal(studio_pixel(studio, 0, 4.3f).alpha, 0);
    studio_close(studio);
}

TEST(speck_is_enlarged_to_the_smallest_radius)
{
    Studio *studio = studio_open();
    studio->request.spec.smallest_radius = 3.0f;
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(1.23f, 0.4f, 0), 1e-9f, WHITE);
    studio_draw(studio);
    assert_near(studio_coverage(studio), PI * 9, 1.0);
    studio_close(studio);
}

TEST(nearer_sphere_wins_in_either_order)
{
    for (int order = 0; order < 2; order++) {
        Studio *studio = studio_open();
        for (int i = 0; i < 2; i++) {
            const bool left = i == order;
            studio_add_sphere(studio, SURFACE_PLAIN, vec3f(left ? -1.0f : 1.0f, 0, 0), 3.0f,
                              left ? RED : BLUE);
        }
        studio_draw(studio);
        /* They cut through each other at x = 0. */
        assert_true(studio_pixel(studio, -0.2f, 0).red > 2 * studio_pixel(studio, -0.2f, 0).blue);
        assert_true(studio_pixel(studio, 0.2f, 0).blue > studio_pixel(studio, 0.2f, 0).red + 50);
        studio_close(studio);
    }
}

TEST(planet_shows_phases)
{
    Studio *studio = studio_open();
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(0, 0, 0), 0.6f, GREY);
    STUDIO_ADD(studio, lights, (Light){vec3f(0, 0, 50), WHITE});
    studio_draw(studio);
    const int full = studio_brightness(studio, 0.35f, 0);
    assert_near(studio_brightness(studio, -0.35f, 0), full, 5);

    studio->snapshot.lights.items[0].position = vec3f(-50, 0, 0);
    studio_draw(studio);
    const int night = studio_brightness(studio, 0.35f, 0);
    assert_true(studio_brightness(studio, -0.35f, 0) > 2 * night);
    assert_between(night, 60, 0.5 * full);

    studio->snapshot.lights.items[0].position = vec3f(0, 0, -50);
    studio_draw(studio);
    assert_true(studio_brightness(studio, 0, 0) < full / 2);
    studio_close(studio);
}

TEST(one_planet_shadows_another)
{
    Studio *studio = studio_open();
    studio_add_star(studio, vec3f(-12, 0, 0), 1.0f);
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(8, 0, 0), 4.0f, GREY);
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(-4, 0, 1.0f), 0.5f, GREY);
    /* The ray from the star through the small planet meets the large one at (4.6, 0, 2.1), and the
     * shadow there is 1.04 in radius. */
    studio_draw(studio);
    const int lit = studio_brightness(studio, 4.6f, 0);
    const int beside = studio_brightness(studio, 5.0f, 1.6f);
    const int caster = studio_brightness(studio, -4.3f, 0);

    studio->request.look.shadows = true;
    studio_draw(studio);
    assert_true(studio_brightness(studio, 4.6f, 0) < lit / 2);
    assert_int_equal(studio_brightness(studio, 5.0f, 1.6f), beside);
    assert_int_equal(studio_brightness(studio, -4.3f, 0), caster);

    studio->snapshot.spheres.items[2].surface = SURFACE_PLAIN;
    studio_draw(studio);
    assert_int_equal(studio_brightness(studio, 4.6f, 0), lit);
    studio_close(studio);
}

TEST(largest_caster_keeps_its_shadow_in_a_crowd)
{
    Studio *studio = studio_open();
    studio_add_star(studio, vec3f(-12, 0, 0), 1.0f);
    for (int i = 0; i < 900; i++) {
        studio_add_sphere(studio, SURFACE_PLANET, vec3f(0.01f * (float)i, -9, 0), 0.05f, GREY);
    }
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(8, 0, 0), 4.0f, GREY);
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(-4, 0, 1.0f), 0.5f, GREY);
    studio_draw(studio);
    const int lit = studio_brightness(studio, 4.6f, 0);
    studio->request.look.shadows = true;
    studio_draw(studio);
    assert_true(studio_brightness(studio, 4.6f, 0) < lit / 2);
    studio_close(studio);
}

TEST(star_has_a_halo_that_fades_and_ends)
{
    Studio *studio = studio_open();
    studio_add_star(studio, vec3f(0, 0, 0), 1.5f);
    studio_draw(studio);
    assert_int_equal(studio_brightness(studio, 2, 0), 0);
    assert_int_equal(studio_layer(studio, 0, 0), LAYER_GLOWING);

    studio->request.look.bloom = true;
    studio_draw(studio);
    assert_true(studio_brightness(studio, 2, 0) > studio_brightness(studio, 3, 0));
    assert_true(studio_brightness(studio, 3, 0) > studio_brightness(studio, 5, 0));
    assert_true(studio_brightness(studio, 5, 0) > 0);
    assert_near(studio_brightness(studio, 0, 3), studio_brightness(studio, -3, 0), 15);
    assert_int_equal(studio_pixel(studio, 15, 9).alpha, 0);
    assert_int_equal(studio_layer(studio, 2, 0), LAYER_EMPTY);
    studio_close(studio);
}

TEST(star_surface_drifts)
{
    Studio *studio = studio_open();
    studio_add_star(studio, vec3f(0, 0, 0), 4.0f);
    studio_draw(studio);
    const uint64_t first = studio_hash(studio);
    assert_int_not_equal(studio_brightness(studio, 1, 0), studio_brightness(studio, -1, 0));
    studio->snapshot.tick = 30;
    studio_draw(studio);
    assert_int_not_equal(studio_hash(studio), first);
    studio_close(studio);
}

static bool bloom_changes_picture(Studio *studio)
{
    studio->request.look.bloom = false;
    studio_draw(studio);
    const uint64_t without = studio_hash(studio);
    studio->request.look.bloom = true;
    studio_draw(studio);
    return studio_hash(studio) != without;
}

TEST(planet_in_front_of_the_star_blocks_its_bloom)
{
    Studio *studio = studio_open();
    studio_add_star(studio, vec3f(0, 0, 0), 1.5f);
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(0, 0, -5), 1.8f, WHITE);
    assert_true(bloom_changes_picture(studio));
    const int whole = studio_brightness(studio, 0, 3);

    studio->snapshot.spheres.items[1].center = vec3f(1.8f, 0, 5);
    studio_draw(studio);
    assert_between(studio_brightness(studio, 0, 3), 0.5 * whole, 0.92 * whole);

    studio->snapshot.spheres.items[1].center = vec3f(0, 0, 5);
    assert_false(bloom_changes_picture(studio));
    studio_close(studio);
}

TEST(grid_neither_adds_bloom_nor_blocks_it)
{
    Studio *studio = studio_open();
    studio->request.look.grid = true;
    STUDIO_ADD(studio, wells, (WellSource){.weight = 1.0f});
    assert_false(bloom_changes_picture(studio));
    assert_true(studio_count_layer(studio, LAYER_GRID) > 1000);

    /* Under the grid. The points looked at lie between its lines. */
    studio_add_star(studio, vec3f(0, 0, -12), 1.5f);
    studio_draw(studio);
    const int with_grid = studio_brightness(studio, 1.9f, 0.6f);
    studio->request.look.grid = false;
    studio_draw(studio);
    assert_true(with_grid > 50);
    assert_int_equal(studio_brightness(studio, 1.9f, 0.6f), with_grid);
    studio_close(studio);
}

TEST(halo_shows_on_white)
{
    Studio *studio = studio_open();
    studio->request.look.bloom = true;
    studio_set_background(studio, (Rgb){255, 255, 255});
    studio_add_star(studio, vec3f(0, 0, 0), 1.5f);
    studio_draw(studio);
    const Pixel halo = studio_pixel(studio, 2, 0);
    assert_true(halo.red > 240 && halo.blue < 200);
    studio_close(studio);
}

TEST(camera_inside_a_body_sees_out)
{
    Studio *studio = studio_open();
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(0, 0, 0), 2.0f, RED);
    studio_draw(studio);
    const uint64_t alone = studio_hash(studio);
    studio_add_sphere(studio, SURFACE_PLANET, studio->request.view.eye, 5.0f, BLUE);
    studio_add_sphere(studio, SURFACE_STAR, vec3f(1, 0, STUDIO_DISTANCE - 2), 5.0f, BLUE);
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(0, 0, STUDIO_DISTANCE + 10), 5.0f, BLUE);
    studio_draw(studio);
    assert_int_equal(studio_hash(studio), alone);
    studio_close(studio);
}

/* Part of it is behind the eye. */
TEST(body_beside_the_eye_fills_its_side_of_the_view)
{
    Studio *studio = studio_open();
    studio->request.view.half_width = 1.6f;
    studio->request.view.half_height = 1.0f;
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(5, 0, STUDIO_DISTANCE - 1), 4.0f, RED);
    studio_draw(studio);
    /* The tangent from the eye is atan(5) - asin(4 / sqrt(26)) = 27.0 degrees off the axis. */
    const float edge = 10.0f * tanf(27.0f * (float)PI / 180.0f);
    assert_int_equal(studio_pixel(studio, edge + 0.2f, 0).alpha, 255);
    assert_int_equal(studio_pixel(studio, edge - 0.2f, 0).alpha, 0);
    studio_close(studio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rim_coverage_adds_up_to_the_area_of_the_disc),
        cmocka_unit_test(pixel_that_the_rim_halves_is_half_opaque),
        cmocka_unit_test(sphere_stays_round_on_tall_pixels),
        cmocka_unit_test(speck_is_enlarged_to_the_smallest_radius),
        cmocka_unit_test(nearer_sphere_wins_in_either_order),
        cmocka_unit_test(planet_shows_phases),
        cmocka_unit_test(one_planet_shadows_another),
        cmocka_unit_test(largest_caster_keeps_its_shadow_in_a_crowd),
        cmocka_unit_test(star_has_a_halo_that_fades_and_ends),
        cmocka_unit_test(star_surface_drifts),
        cmocka_unit_test(planet_in_front_of_the_star_blocks_its_bloom),
        cmocka_unit_test(grid_neither_adds_bloom_nor_blocks_it),
        cmocka_unit_test(halo_shows_on_white),
        cmocka_unit_test(camera_inside_a_body_sees_out),
        cmocka_unit_test(body_beside_the_eye_fills_its_side_of_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
