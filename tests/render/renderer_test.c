/* What holds for any picture: alpha, sizes, and the same bytes everywhere. */
#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"
#include "base/random.h"
#include "base/scalar.h"
#include "render/frame.h"
#include "render/studio.h"

static vec3s random_point(Random *random, double reach)
{
    vec3s point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = (float)random_between(random, -reach, reach);
    }
    return point;
}

/* Some of everything, with `crowd` spheres of each small kind. */
static void fill(Studio *studio, int crowd)
{
    Random random = {.state = 7};
    snapshot_clear(&studio->snapshot);
    studio->snapshot.framing = (Framing){.shape = STAGE_DISC, .radius = STAGE_RADIUS, .turn = 0.3f};
    studio->request.look =
        (Look){.bloom = true, .grid = true, .shadows = true, .trails = true, .labels = true};
    studio_add_star(studio, vec3f(0, 0, 0), 2.0f);
    studio_add_star(studio, vec3f(9, 3, 1), 1.0f);
    for (uint32_t i = 0; i < 40; i++) {
        const vec3s center = random_point(&random, 12.0);
        const LinearRgb color = color_to_linear(color_from_hsv(0.13f * (float)i, 0.7f, 1.0f));
        studio_add_sphere(studio, SURFACE_PLANET, center, 0.04f * (float)i, color);
        STUDIO_ADD(studio, wells, (WellSource){center, 1.0f / 40});
        STUDIO_ADD(studio, labels, (Label){center, 0.5f, color, "Name"});
        STUDIO_ADD(studio, legend, (LegendRow){true, color, .text = "Row"});
        STUDIO_ADD(studio, wires, (Wire){center, vec3f_scale(center, -3.0f), color, 0.5f});
        STUDIO_ADD(studio, trails, (Trail){2 * i, 2, color, false});
        STUDIO_ADD(studio, trail_points, vec3f_scale(center, 0.5f));
        STUDIO_ADD(studio, trail_points, center);
    }
    for (int i = 0; i < crowd; i++) {
        studio_add_sphere(studio, SURFACE_PLAIN,
                          vec3f_add(random_point(&random, 4.0), vec3f(-8, 0, 0)), 0.3f, GREEN);
        studio_add_sphere(studio, SURFACE_PLANET, random_point(&random, 30.0), 0.07f, RED);
        studio_add_sphere(studio, SURFACE_SPARK, random_point(&random, 9.0), 0.0f, BLUE);
    }
}

static uint64_t draw_at(Studio *studio, int width, int height)
{
    studio->request.spec.width = width;
    studio->request.spec.height = height;
    studio_use_camera(studio, CAMERA_POINTER);
    studio_draw(studio);
    return studio_hash(studio);
}

static uint64_t hash_of_pictures(Compute compute)
{
    Studio *studio = studio_open_with(compute);
    fill(studio, 0);
    uint64_t hashes[3] = {draw_at(studio, 333, 187)};
    fill(studio, 6000);
    studio->request.spec.keep_alpha = true;
    hashes[1] = draw_at(studio, 333, 187);
    studio_set_background(studio, (Rgb){250, 245, 230});
    studio->request.spec.pixel_aspect = 1.5f;
    hashes[2] = draw_at(studio, 131, 70);
    studio_close(studio);
    return unit_hash(0, hashes, sizeof hashes);
}

TEST(pixels_are_the_same_at_any_thread_count_and_simd_level)
{
    assert_same_everywhere(hash_of_pictures);
}

TEST(picture_of_any_size_owes_nothing_to_earlier_ones)
{
    static const int sizes[][2] = {{200, 120},
                                   {1, 1},
                                   {2, 1},
                                   {1, 37},
                                   {63, 15},
                                   {65, 17},
                                   {3, 3},
                                   {129, 33},
                                   {MAX_IMAGE_SIDE, 1},
                                   {1, MAX_IMAGE_SIDE},
                                   {17, 5}};
    Studio *used = studio_open();
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const int crowd = i % 2 ? 0 : 700;
        Studio *fresh = studio_open();
        fill(fresh, crowd);
        fill(used, crowd);
        assert_int_equal(draw_at(used, sizes[i][0], sizes[i][1]),
                         draw_at(fresh, sizes[i][0], sizes[i][1]));
        assert_int_equal(used->image->width, sizes[i][0]);
        assert_int_equal(used->image->height, sizes[i][1]);
        assert_true(studio_coverage(used) > 0.0);
        studio_close(fresh);
    }
    studio_close(used);
}

TEST(size_past_the_limits_is_refused)
{
    Studio *studio = studio_open();
    Error error;
    studio->request.spec.width = MAX_IMAGE_SIDE + 1;
    assert_null(renderer_draw(studio->renderer, &studio->request, &error));
    assert_non_null(strstr(error.message, "8192"));
    studio->request.spec.width = 0;
    assert_null(renderer_draw(studio->renderer, &studio->request, &error));
    studio_close(studio);
}

TEST(empty_picture_is_all_background)
{
    Studio *studio = studio_open();
    studio->request.spec.backdrop = (Rgb){10, 20, 30};
    studio_draw(studio);
    assert_true(studio->image->clear);
    assert_memory_equal(&((Pixel){10, 20, 30, 0}), &studio->image->pixels[777], sizeof(Pixel));

    studio_set_background(studio, (Rgb){1, 2, 3});
    studio->request.spec.keep_alpha = true;
    studio_draw(studio);
    assert_false(studio->image->clear);
    assert_memory_equal(&((Pixel){1, 2, 3, 255}), &studio->image->pixels[777], sizeof(Pixel));
    studio_close(studio);
}

TEST(straight_alpha_holds_the_light_of_the_blended_picture)
{
    enum {
        AREA = STUDIO_WIDTH * STUDIO_HEIGHT,
        ROUNDING = 3, /* Half a step each for two colours and alpha, before the halo and after. */
    };
    Studio *studio = studio_open();
    fill(studio, 700);
    studio->request.look.labels = false; /* On a clear picture they take another ink. */
    const Rgb under = {40, 10, 70};
    studio->request.spec.backdrop = under;
    draw_at(studio, STUDIO_WIDTH, STUDIO_HEIGHT);
    Pixel *blended = NEW_ARRAY(Pixel, AREA);
    assert_non_null(blended);
    memcpy(blended, studio->image->pixels, AREA * sizeof(Pixel));

    studio->request.spec.keep_alpha = true;
    studio_draw(studio);
    for (int i = 0; i < AREA; i++) {
        /* Pale pixels are made more opaque, for white pages, but add the same light. */
        const Pixel pixel = studio->image->pixels[i];
        const float alpha = (float)pixel.alpha / 255.0f;
        const float clear = 1.0f - (float)blended[i].alpha / 255.0f;
        assert_between(pixel.alpha, blended[i].alpha, 2 * blended[i].alpha);
        assert_near(under.red * clear + pixel.red * alpha, blended[i].red, ROUNDING);
        assert_near(under.green * clear + pixel.green * alpha, blended[i].green, ROUNDING);
        assert_near(under.blue * clear + pixel.blue * alpha, blended[i].blue, ROUNDING);
    }
    free(blended);
    studio_close(studio);
}

TEST(line_colours_follow_the_srgb_curve)
{
    Studio *studio = studio_open();
    const Frame frame = frame_begin(&studio->request, (Compute){0}, NULL);
    for (int level = 0; level < 256; level++) {
        const LinearRgb color = color_to_linear((Rgb){.red = (uint8_t)level});
        assert_int_equal(frame_flat_color(&frame, color, 1.0f).red, level);
    }
    studio_close(studio);
}

/* The sanitizers watch this one too. */
TEST(wild_numbers_far_away_leave_the_picture_alone)
{
    Studio *studio = studio_open();
    fill(studio, 700);
    studio->snapshot.labels.count = 0;
    const size_t first = studio->snapshot.spheres.count;
    for (int i = 0; i < 12; i++) {
        studio_add_sphere(studio, (Surface)(i % 4), vec3f(0, -1e3f, 0), 0.0f, WHITE);
    }
    const uint64_t tame = draw_at(studio, 200, 120);
    const float places[] = {1e9f, 1e20f, 3e38f};
    for (size_t i = 0; i < 12; i++) {
        const vec3s far = vec3f(places[i / 4], -places[i / 4], places[i / 4]);
        studio->snapshot.spheres.items[first + i].center = far;
        STUDIO_ADD(studio, labels, (Label){far, 1.0f, WHITE, "Far"});
        STUDIO_ADD(studio, wires, (Wire){far, far, WHITE, 1.0f});
    }
    assert_int_equal(draw_at(studio, 200, 120), tame);
    studio_close(studio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_are_the_same_at_any_thread_count_and_simd_level),
        cmocka_unit_test(picture_of_any_size_owes_nothing_to_earlier_ones),
        cmocka_unit_test(size_past_the_limits_is_refused),
        cmocka_unit_test(empty_picture_is_all_background),
        cmocka_unit_test(straight_alpha_holds_the_light_of_the_blended_picture),
        cmocka_unit_test(line_colours_follow_the_srgb_curve),
        cmocka_unit_test(wild_numbers_far_away_leave_the_picture_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
