/* A great many bodies: summed light, and atoms. */
#include "base/random.h"
#include "base/scalar.h"
#include "render/studio.h"

/* An even disc in the xy plane. */
static void add_disc(Studio *studio, Surface surface, int count, float x, float radius,
                     LinearRgb color)
{
    Random random = {.state = studio->snapshot.spheres.count};
    for (int i = 0; i < count; i++) {
        const float distance = radius * sqrtf((float)random_unit(&random));
        const float angle = (float)random_between(&random, 0.0, 2.0 * PI);
        studio_add_sphere(studio, surface,
                          vec3f(x + distance * cosf(angle), distance * sinf(angle), 0), 1e-3f,
                          color);
    }
}

/* Over a square two units wide. */
static double mean_brightness(const Studio *studio, float x, float y)
{
    double sum = 0.0;
    for (int row = -10; row < 10; row++) {
        for (int column = -10; column < 10; column++) {
            sum += studio_brightness(studio, x + 0.1f * (float)column, y + 0.1f * (float)row);
        }
    }
    return sum / 400.0;
}

/* Over five such squares, which evens out the luck of a few hundred sparks. */
static double wide_brightness(const Studio *studio, float x, float y, float spread)
{
    return 0.2 * (mean_brightness(studio, x, y) + mean_brightness(studio, x - spread, y) +
                  mean_brightness(studio, x + spread, y) + mean_brightness(studio, x, y - spread) +
                  mean_brightness(studio, x, y + spread));
}

/* A core, a disc and a tail, each about ten times fainter than the last. */
static Studio *galaxy_of(int count)
{
    Studio *studio = studio_open();
    add_disc(studio, SURFACE_SPARK, count * 50 / 100, -6, 1.2f, WHITE);
    add_disc(studio, SURFACE_SPARK, count * 46 / 100, -6, 4.5f, WHITE);
    add_disc(studio, SURFACE_SPARK, count * 4 / 100, 8, 4.0f, WHITE);
    return studio;
}

TEST(galaxy_looks_alike_at_any_count)
{
    Studio *few = galaxy_of(20000);
    Studio *many = galaxy_of(300000);
    studio_draw(few);
    studio_draw(many);
    const float places[] = {-6, -3, 8};
    const float spreads[] = {0, 0.5f, 2};
    double before = 3 * 255;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const double brightness = wide_brightness(many, places[i], 0, spreads[i]);
        assert_near(wide_brightness(few, places[i], 0, spreads[i]), brightness,
                    0.05 * brightness + 8);
        assert_between(brightness, 15, before - 30);
        before = brightness;
    }
    assert_int_equal(studio_layer(many, -6, 0), LAYER_HAZE);
    assert_int_equal(studio_layer(many, 8, 0), LAYER_HAZE);
    assert_int_equal(studio_layer(many, 15, 9), LAYER_EMPTY);
    assert_int_equal(studio_pixel(many, 15, 9).alpha, 0);
    studio_close(few);
    studio_close(many);
}

TEST(white_sparks_are_dark_ink_on_white)
{
    Studio *studio = galaxy_of(20000);
    studio_set_background(studio, (Rgb){255, 255, 255});
    studio_draw(studio);
    assert_true(mean_brightness(studio, -6, 0) < 0.5 * mean_brightness(studio, -3, 0));
    assert_true(mean_brightness(studio, -3, 0) < mean_brightness(studio, 8, 0) - 60);
    assert_true(mean_brightness(studio, 8, 0) < 3 * 255 - 10);
    studio_close(studio);
}

TEST(sparks_keep_their_hue_and_add_up)
{
    Studio *studio = studio_open();
    add_disc(studio, SURFACE_SPARK, 10000, -3, 6.0f, RED);
    add_disc(studio, SURFACE_SPARK, 10000, 3, 6.0f, BLUE);
    studio_draw(studio);
    assert_true(studio_pixel(studio, -7, 0).red > 4 * studio_pixel(studio, -7, 0).blue);
    assert_true(studio_pixel(studio, 7, 0).blue > 4 * studio_pixel(studio, 7, 0).red);
    assert_true(mean_brightness(studio, 0, 0) > 1.5 * mean_brightness(studio, 6, 0));
    studio_close(studio);
}

/* The picture's centre is on the corner of four tiles when it is 256 by 192. */
TEST(spark_on_the_corner_of_four_tiles_lights_them_all)
{
    Studio *studio = studio_open();
    studio->request.spec.width = 256;
    studio->request.spec.height = 192;
    studio_add_sphere(studio, SURFACE_SPARK, vec3f(0, 0, 0), 0.0f, WHITE);
    studio_draw(studio);
    for (int corner = 0; corner < 4; corner++) {
        const float x = corner % 2 ? 0.05f : -0.05f;
        const float y = corner / 2 ? 0.05f : -0.05f;
        assert_true(studio_brightness(studio, x, y) >
                    studio_brightness(studio, 3 * x, 3 * y) + 100);
    }
    studio_close(studio);
}

TEST(planet_hides_the_sparks_behind_it)
{
    Studio *studio = studio_open();
    studio_add_sphere(studio, SURFACE_PLANET, vec3f(0, 0, 5), 2.0f, RED);
    studio_draw(studio);
    const double alone = mean_brightness(studio, 0, 0);
    add_disc(studio, SURFACE_SPARK, 20000, 0, 5.0f, WHITE);
    studio_draw(studio);
    assert_near(mean_brightness(studio, 0, 0), alone, 0);
    studio->snapshot.spheres.items[0].center.z = -5;
    studio_draw(studio);
    assert_true(mean_brightness(studio, 0, 0) > alone + 50);
    assert_int_equal(studio_layer(studio, 0, 0), LAYER_BODY);
    studio_close(studio);
}

TEST(specks_shrink_with_their_number_and_then_turn_to_haze)
{
    Studio *studio = studio_open();
    studio->request.spec.smallest_radius = 2.0f;
    add_disc(studio, SURFACE_PLANET, 10, 0, 9.0f, WHITE);
    studio_draw(studio);
    assert_near(studio_coverage(studio), 10 * PI * 4, 10);

    add_disc(studio, SURFACE_PLANET, 790, 0, 9.0f, WHITE);
    studio_draw(studio);
    assert_between(studio_coverage(studio) / (STUDIO_WIDTH * STUDIO_HEIGHT), 0.03, 0.05);
    assert_int_equal(studio_count_layer(studio, LAYER_HAZE), 0);

    add_disc(studio, SURFACE_PLANET, 20000, 0, 9.0f, WHITE);
    studio_draw(studio);
    assert_int_equal(studio_count_layer(studio, LAYER_BODY), 0);
    assert_true((double)studio_count_layer(studio, LAYER_HAZE) > PI * 90 * 90);

    studio_add_sphere(studio, SURFACE_PLANET, vec3f(-5, 0, 0), 0.5f, WHITE);
    studio_add_star(studio, vec3f(5, 0, 0), 1e-3f);
    studio_draw(studio);
    assert_int_equal(studio_layer(studio, -5, 0), LAYER_BODY);
    assert_int_equal(studio_layer(studio, 5, 0), LAYER_GLOWING);
    studio_close(studio);
}

TEST(far_atoms_fade_into_the_background_but_not_on_a_sheet)
{
    Studio *studio = studio_open();
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(-3, 0, 8), 2.0f, RED);
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(3, 0, -8), 2.0f, RED);
    studio_draw(studio);
    assert_true(mean_brightness(studio, 3, 0) < 0.7 * mean_brightness(studio, -3, 0));
    studio_set_background(studio, (Rgb){255, 255, 255});
    studio_draw(studio);
    assert_true(mean_brightness(studio, 3, 0) > 1.5 * mean_brightness(studio, -3, 0));
    studio->snapshot.framing.shape = STAGE_SHEET;
    studio_draw(studio);
    assert_near(mean_brightness(studio, 3, 0), mean_brightness(studio, -3, 0), 8);
    studio_close(studio);
}

static Studio *drop_of_atoms(void)
{
    Studio *studio = studio_open();
    Random random = {.state = 1};
    while (studio->snapshot.spheres.count < 20000) {
        vec3s center;
        for (int axis = 0; axis < 3; axis++) {
            center.raw[axis] = (float)random_between(&random, -8.0, 8.0);
        }
        if (vec3f_length(center) < 8.0f) {
            studio_add_sphere(studio, SURFACE_PLAIN, center, 0.26f, RED);
        }
    }
    return studio;
}

TEST(drop_of_atoms_is_solid_and_lit_as_a_whole)
{
    Studio *studio = drop_of_atoms();
    studio_draw(studio);
    for (int x = -60; x < 60; x++) {
        assert_true(studio_pixel(studio, 0.1f * (float)x, 0).alpha >= 254);
    }
    assert_true(mean_brightness(studio, -4, 4) > 1.4 * mean_brightness(studio, 4, -4));
    studio_close(studio);
}

/* Those at the back are culled before they are shaded; this one must not be. */
TEST(atom_is_seen_through_a_hole_in_a_crowd)
{
    Studio *studio = drop_of_atoms();
    SphereList *atoms = &studio->snapshot.spheres;
    for (size_t i = 0; i < atoms->count; i++) {
        vec3s *center = &atoms->items[i].center;
        center->x += hypotf(center->x - 1, center->y - 1) < 0.5f ? 2.0f : 0.0f;
    }
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(1, 1, -9), 0.26f, GREEN);
    studio_draw(studio);
    assert_true(studio_pixel(studio, 1, 1).green > studio_pixel(studio, 1, 1).red + 30);
    studio_close(studio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(galaxy_looks_alike_at_any_count),
        cmocka_unit_test(white_sparks_are_dark_ink_on_white),
        cmocka_unit_test(sparks_keep_their_hue_and_add_up),
        cmocka_unit_test(spark_on_the_corner_of_four_tiles_lights_them_all),
        cmocka_unit_test(planet_hides_the_sparks_behind_it),
        cmocka_unit_test(specks_shrink_with_their_number_and_then_turn_to_haze),
        cmocka_unit_test(far_atoms_fade_into_the_background_but_not_on_a_sheet),
        cmocka_unit_test(drop_of_atoms_is_solid_and_lit_as_a_whole),
        cmocka_unit_test(atom_is_seen_through_a_hole_in_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
