/* Planets from near by: surfaces, air, rings, and the stars behind them. */
#include <stdlib.h>

#include "render/studio.h"

static const LinearRgb TAN = {0.7f, 0.5f, 0.3f};

/* A planet of radius 4 at the origin, with its pole to the camera. */
static Globe *add_planet(Studio *studio, PlanetSurface surface, vec3s light)
{
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(0, 0, 0), 4.0f, TAN);
    const Sphere *sphere = &studio->snapshot.spheres.items[studio->snapshot.spheres.count - 1];
    STUDIO_ADD(studio, lights, (Light){light, WHITE});
    STUDIO_ADD(studio, globes,
               (Globe){sphere->id, sphere->center, sphere->radius, TAN, surface,
                       .pole = vec3f(0, 0, 1), .rotation = 10.0f});
    return studio->snapshot.globes.items;
}

static uint64_t hash_at(Studio *studio, uint64_t tick)
{
    studio->snapshot.tick = tick;
    studio_draw(studio);
    return studio_hash(studio);
}

TEST(a_surface_turns_anticlockwise_once_in_its_period)
{
    Studio *studio = studio_open();
    add_planet(studio, PLANET_ROCKY, vec3f(0, 0, 1e4f));
    const uint64_t first = hash_at(studio, 0);
    int before[20];
    int spread = 0;
    for (int i = 0; i < 20; i++) {
        before[i] = studio_brightness(studio, 0.55f + 0.1f * (float)i, 0.05f);
        spread = max_int(spread, abs(before[i] - before[0]));
    }
    assert_true(spread > 30);
    assert_true(hash_at(studio, 150) != first);
    for (int i = 0; i < 20; i++) {
        assert_near(studio_brightness(studio, -0.05f, 0.55f + 0.1f * (float)i), before[i], 9);
    }
    assert_true(hash_at(studio, 600) == first);
    studio_close(studio);
}

TEST(on_a_slow_link_no_surface_moves_by_itself)
{
    for (PlanetSurface surface = PLANET_ROCKY; surface <= PLANET_HAZY; surface++) {
        Studio *studio = studio_open();
        add_planet(studio, surface, vec3f(50, 0, 50));
        assert_true(hash_at(studio, 0) != hash_at(studio, 77));
        studio->request.spec.still_surfaces = true;
        assert_true(hash_at(studio, 0) == hash_at(studio, 77));
        studio->request.spec.still_surfaces = false;
        studio->request.spec.line_levels = 2;
        for (Shading shading = SHADING_SMOOTH; shading <= SHADING_FLAT; shading++) {
            studio->request.spec.shading = shading;
            assert_true(hash_at(studio, 0) == hash_at(studio, 77));
        }
        studio_close(studio);
    }
}

TEST(air_shines_beyond_the_limb_by_day)
{
    Studio *studio = studio_open();
    Globe *globe = add_planet(studio, PLANET_PLAIN, vec3f(1e3f, 0, 0));
    studio_draw(studio);
    assert_int_equal(studio_pixel(studio, 4.05f, 0).alpha, 0);
    globe->atmosphere = 1.0f;
    studio_draw(studio);
    assert_true(studio_pixel(studio, 4.05f, 0).alpha > 80);
    assert_int_equal(studio_pixel(studio, -4.05f, 0).alpha, 0);
    assert_int_equal(studio_pixel(studio, 4.45f, 0).alpha, 0);
    studio_close(studio);
}

/* The dense ring lies from 6.2 to 7.1. With the light 20 degrees below it, its shadow falls where
 * x + 2.75 z of the planet is in that range. */
TEST(rings_cast_a_shadow_and_take_one)
{
    Studio *studio = studio_open();
    Globe *globe = add_planet(studio, PLANET_PLAIN, vec3f(940.0f, 0, -342.0f));
    globe->ring_inner = 1.25f;
    globe->ring_outer = 2.0f;
    studio_draw(studio);
    const int ring = studio_brightness(studio, 0.0f, 6.6f);
    const int ground = studio_brightness(studio, 3.85f, 0.0f);
    assert_true(ring > 300 && ground > 300);
    assert_near(studio_brightness(studio, -6.6f, 0.0f), ring, 40);
    assert_int_equal(studio_pixel(studio, 0.0f, 4.5f).alpha, 0);
    assert_int_equal(studio_pixel(studio, 0.0f, 8.3f).alpha, 0);

    studio->request.look.shadows = true;
    studio_draw(studio);
    assert_int_equal(studio_brightness(studio, 0.0f, 6.6f), ring);
    assert_true(studio_brightness(studio, -6.6f, 0.0f) < ring / 2);
    assert_true(studio_brightness(studio, 3.85f, 0.0f) < ground * 2 / 3);
    studio_close(studio);
}

TEST(rings_pass_before_the_planet_and_behind_it)
{
    Studio *studio = studio_open();
    Globe *globe = add_planet(studio, PLANET_PLAIN, vec3f(0, 500.0f, 500.0f));
    globe->pole = vec3f(0.0f, 0.96f, 0.28f);
    studio_draw(studio);
    const int above = studio_brightness(studio, 0.0f, 1.85f);
    const int below = studio_brightness(studio, 0.0f, -1.85f);
    globe->ring_inner = 1.25f;
    globe->ring_outer = 2.0f;
    studio_draw(studio);
    assert_int_equal(studio_brightness(studio, 0.0f, 1.85f), above);
    assert_true(studio_brightness(studio, 0.0f, -1.85f) > below + 40);
    studio_close(studio);
}

TEST(stars_are_behind_all_and_stay_put_as_the_camera_slides)
{
    Studio *studio = studio_open();
    studio->request.spec.want_layers = false;
    studio->request.look.stars = true;
    studio_draw(studio);
    const double sky = studio_coverage(studio);
    assert_between(sky, 5.0, 300.0);
    studio->request.view.eye.x += 3.0f;
    studio_draw(studio);
    assert_true(studio_coverage(studio) == sky);

    add_planet(studio, PLANET_PLAIN, vec3f(0, 0, 1e4f));
    studio->snapshot.spheres.items[0].radius = 30.0f;
    const size_t bytes = sizeof(Pixel) * STUDIO_WIDTH * STUDIO_HEIGHT;
    studio_draw(studio);
    const uint64_t starry = unit_hash(0, studio->image->pixels, bytes);
    studio->request.look.stars = false;
    studio_draw(studio);
    assert_true(unit_hash(0, studio->image->pixels, bytes) == starry);
    studio_close(studio);
}

static uint64_t draw_every_kind(Compute compute)
{
    static const GlobeMap maps[PLANET_HAZY + 1] = {
        [PLANET_ROCKY] = MAP_MOON, [PLANET_OCEAN] = MAP_EARTH};
    uint64_t hash = 0;
    Studio *studio = studio_open_with(compute);
    Globe *globe = add_planet(studio, PLANET_PLAIN, vec3f(40.0f, 10.0f, 30.0f));
    *globe = (Globe){globe->id,          globe->center,
                     globe->radius,      TAN,
                     .atmosphere = 0.7f, .pole = vec3f(0.36f, 0.8f, 0.48f),
                     .rotation = 7.0f,   .ring_inner = 1.3f,
                     .ring_outer = 2.2f};
    studio->request.look.shadows = true;
    for (globe->surface = PLANET_PLAIN; globe->surface <= PLANET_HAZY; globe->surface++) {
        globe->map = maps[globe->surface];
        for (Shading shading = SHADING_SMOOTH; shading <= SHADING_TWO_TONE; shading++) {
            studio->request.spec.shading = shading;
            hash = 31 * hash + hash_at(studio, 100);
        }
    }
    studio_close(studio);
    return hash;
}

TEST(planets_are_the_same_everywhere)
{
    assert_same_everywhere(draw_every_kind);
}

int main(void)
{
    unit_keep_threaded_tests();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surface_turns_anticlockwise_once_in_its_period),
        cmocka_unit_test(on_a_slow_link_no_surface_moves_by_itself),
        cmocka_unit_test(air_shines_beyond_the_limb_by_day),
        cmocka_unit_test(rings_cast_a_shadow_and_take_one),
        cmocka_unit_test(rings_pass_before_the_planet_and_behind_it),
        cmocka_unit_test(stars_are_behind_all_and_stay_put_as_the_camera_slides),
        cmocka_unit_test(planets_are_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
