/* The liquid pass, on snapshots built by hand. */
#include <string.h>

#include "base/random.h"
#include "base/scalar.h"
#include "render/studio.h"

/* The tank fills the studio's picture. */
static const vec2s half_size = {{16.0f, 10.0f}};

/* Fills the tank to y = 0 with a lattice of drops. Those right of `foam_from` are white. */
static void pour(Studio *studio, float spacing, float foam_from)
{
    studio->snapshot.liquid.half_size = half_size;
    studio->snapshot.liquid.spacing = spacing;
    for (int row = 0; row < (int)(half_size.y / spacing + 0.5f); row++) {
        for (int column = 0; column < (int)(2.0f * half_size.x / spacing + 0.5f); column++) {
            const vec2s place = {
                {((float)column + 0.5f) * spacing - half_size.x, -((float)row + 0.5f) * spacing}};
            STUDIO_ADD(studio, liquid.drops, (Drop){place, 1.0f, place.x > foam_from});
        }
    }
}

static void add_ellipse(Studio *studio, vec2s center, float width, float height)
{
    SoftBody body = {.color = RED, .center = center, .right = {{width, 0}}, .up = {{0, height}}};
    for (size_t i = 0; i < OUTLINE_POINTS; i++) {
        const float angle = 2.0f * (float)PI * (float)i / OUTLINE_POINTS;
        body.outline[i] =
            (vec2s){{center.x + width * cosf(angle), center.y + height * sinf(angle)}};
    }
    STUDIO_ADD(studio, liquid.bodies, body);
}

TEST(drops_make_one_body_of_water_of_their_own_area)
{
    static const float spacings[] = {0.5f, 0.25f, 0.0625f};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        Studio *studio = studio_open();
        pour(studio, spacings[i], INFINITY);
        studio_draw(studio);
        assert_near(studio_coverage(studio), 0.5 * STUDIO_WIDTH * STUDIO_HEIGHT, STUDIO_WIDTH);
        /* No gap between drops, and none at a wall or in a corner. */
        for (int at = (STUDIO_HEIGHT / 2 + 1) * STUDIO_WIDTH; at < STUDIO_WIDTH * STUDIO_HEIGHT;
             at++) {
            assert_int_equal(studio->image->layers[at], LAYER_LIQUID);
            assert_int_equal(studio->image->pixels[at].alpha, 255);
        }
        studio_close(studio);
    }
}

TEST(the_edge_is_bright_the_depths_are_dark_and_foam_is_white)
{
    Studio *studio = studio_open();
    pour(studio, 0.5f, 8.0f);
    studio_draw(studio);
    assert_true(studio_brightness(studio, 0, -0.05f) > studio_brightness(studio, 0, -0.6f) + 50);
    assert_true(studio_brightness(studio, 0, -0.6f) > studio_brightness(studio, 0, -2.5f));
    assert_true(studio_brightness(studio, 0, -2.5f) > studio_brightness(studio, 0, -8.0f));
    assert_int_equal(studio_layer(studio, 12, -5), LAYER_FOAM);
    assert_true(studio_brightness(studio, 12, -5) > 700);

    studio_set_background(studio, (Rgb){255, 255, 255});
    studio_draw(studio);
    assert_true(studio_brightness(studio, 0, -0.05f) < studio_brightness(studio, 0, -0.6f) - 50);
    studio_close(studio);
}

/* Takes away the drops between two places across the tank. */
static void dry_out(Studio *studio, float left, float right, float top)
{
    Liquid *liquid = &studio->snapshot.liquid;
    size_t kept = 0;
    for (size_t i = 0; i < liquid->drops.count; i++) {
        const vec2s place = liquid->drops.items[i].position;
        liquid->drops.items[kept] = liquid->drops.items[i];
        kept += place.x < left || place.x > right || place.y > top;
    }
    liquid->drops.count = kept;
}

/* A block on the floor, and a wall of no thickness with nothing beyond it. */
static void add_obstacles(Studio *studio)
{
    static const vec2s corners[] = {{{-9, -10}}, {{-4, -10}}, {{-4, -6}},
                                    {{-9, -6}},  {{10, -10}}, {{10, 4}}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        STUDIO_ADD(studio, liquid.corners, corners[i]);
    }
    STUDIO_ADD(studio, liquid.obstacles, (Obstacle){0, 4, 0.0f, 1});
    STUDIO_ADD(studio, liquid.obstacles, (Obstacle){4, 2, 0.0f, 0});
    dry_out(studio, -9.0f, -4.0f, -6.0f);
    dry_out(studio, 10.0f, INFINITY, INFINITY);
}

TEST(water_meets_an_obstacle_with_no_gap_or_halo_and_does_not_show_through_it)
{
    Studio *studio = studio_open();
    pour(studio, 0.5f, INFINITY);
    studio_draw(studio);
    const double deep = studio_brightness(studio, 0, -3.0f);
    add_obstacles(studio);
    studio_draw(studio);
    for (int row = 0; row < 60; row++) {
        for (int column = 0; column < 300; column++) {
            const float x = -15.0f + 0.1f * (float)column;
            const float y = -4.0f - 0.1f * (float)row;
            const Layer layer = studio_layer(studio, x, y);
            const float out =
                min_float(max_float(max_float(-9.0f - x, x + 4.0f), y + 6.0f), fabsf(x - 10.0f));
            if (out < 0.05f) {
                assert_int_equal(layer, LAYER_BODY);
            } else if (x > 10.0f) {
                assert_true(layer == LAYER_EMPTY || (layer == LAYER_BODY && out < 0.5f));
            } else if (layer != LAYER_BODY || out > 0.5f) {
                assert_int_equal(layer, LAYER_LIQUID);
                assert_true(out < 0.45f || studio_brightness(studio, x, y) <= deep);
            }
        }
    }
    studio_close(studio);
}

TEST(a_lone_drop_is_seen_however_fine_the_water)
{
    static const float spacings[] = {0.25f, 0.02f};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        Studio *studio = studio_open();
        studio->snapshot.liquid.half_size = half_size;
        studio->snapshot.liquid.spacing = spacings[i];
        STUDIO_ADD(studio, liquid.drops, (Drop){{{3.0f, 4.0f}}, 2.0f, 0.0f});
        studio_draw(studio);
        assert_between(studio_coverage(studio), 0.5, 16.0);
        assert_true(studio_pixel(studio, 3.0f, 4.0f).alpha > 0);
        studio_close(studio);
    }
}

TEST(a_soft_body_is_filled_outlined_and_has_eyes_that_shut)
{
    Studio *studio = studio_open();
    add_ellipse(studio, (vec2s){{-3.0f, 1.0f}}, 6.0f, 4.0f);
    studio_draw(studio);
    const double area = PI * 6.0 * 4.0 * STUDIO_SCALE * STUDIO_SCALE;
    assert_near((double)studio_count_layer(studio, LAYER_BODY), area, 0.01 * area);
    const Pixel fill = studio_pixel(studio, -3.0f, 1.0f);
    assert_memory_equal(&fill, &((Pixel){255, 0, 0, 255}), sizeof fill);
    assert_true(studio_pixel(studio, -8.85f, 1.0f).red < 160);

    /* The white of the right eye, beside its pupil. */
    assert_int_equal(studio_brightness(studio, -0.2f, 1.6f), 3 * 255);
    studio->snapshot.liquid.bodies.items[0].eyes_shut = true;
    studio_draw(studio);
    assert_true(studio_brightness(studio, -0.2f, 1.6f) <= 255);
    studio_close(studio);
}

TEST(a_bubble_shows_only_under_water_and_the_paddle_anywhere)
{
    Studio *studio = studio_open();
    pour(studio, 0.5f, INFINITY);
    studio_draw(studio);
    const int deep = studio_brightness(studio, 1.0f, -7.0f);
    STUDIO_ADD(studio, liquid.bubbles, (Hoop){{{0.0f, -7.0f}}, 1.0f});
    STUDIO_ADD(studio, liquid.bubbles, (Hoop){{{0.0f, 7.0f}}, 1.0f});
    studio->snapshot.liquid.paddle = (Hoop){{{8.0f, 7.0f}}, 1.0f};
    studio_draw(studio);
    assert_true(studio_brightness(studio, 1.0f, -7.0f) > deep);
    assert_int_equal(studio_pixel(studio, 1.0f, 7.0f).alpha, 0);
    assert_int_equal(studio_layer(studio, 9.0f, 7.0f), LAYER_LINE);
    studio_close(studio);
}

static void splash(Studio *studio)
{
    pour(studio, 0.25f, 6.0f);
    Random random = {.state = 1};
    for (size_t i = 0; i < 2000; i++) {
        Drop drop = {.size = 1.5f};
        drop.position.x = (float)random_between(&random, -16.0, 16.0);
        drop.position.y = (float)random_between(&random, 0.0, 10.0);
        drop.foam = (float)random_unit(&random);
        STUDIO_ADD(studio, liquid.drops, drop);
    }
    STUDIO_ADD(studio, liquid.bubbles, (Hoop){{{2.0f, -3.0f}}, 0.4f});
}

static size_t count_colors(const Image *image)
{
    Pixel seen[256];
    size_t count = 0;
    for (int at = 0; at < image->width * image->height && count < COUNT_OF(seen); at++) {
        size_t i = 0;
        while (i < count && memcmp(&seen[i], &image->pixels[at], sizeof(Pixel)) != 0) {
            i++;
        }
        seen[i] = image->pixels[at];
        count += i == count;
    }
    return count;
}

/* Eight inks, half of each against the air or a bubble, and the background. */
TEST(where_bytes_are_dear_the_water_has_few_colours)
{
    Studio *studio = studio_open();
    splash(studio);
    studio->request.spec.line_levels = 2;
    studio_draw(studio);
    assert_in_range(count_colors(studio->image), 8, 8 * 3 + 1);
    studio_close(studio);
}

static uint64_t hash_splash(Compute compute)
{
    Studio *studio = studio_open_with(compute);
    splash(studio);
    add_ellipse(studio, (vec2s){{14.5f, 0.0f}}, 3.0f, 2.0f);
    studio->snapshot.liquid.paddle = (Hoop){{{-8.0f, 0.0f}}, 1.0f};
    add_obstacles(studio);
    STUDIO_ADD(studio, liquid.chevrons, (Chevron){{{3, 0}}, {{0.5f, 1}}});
    studio_draw(studio);
    uint64_t hash = studio_hash(studio);
    studio->request.spec = (ImageSpec){37, 9, .pixel_aspect = 2.0f, .want_layers = true};
    studio_draw(studio);
    hash ^= studio_hash(studio);
    studio_close(studio);
    return hash;
}

TEST(every_thread_count_and_vector_width_gives_the_same_picture)
{
    assert_same_everywhere(hash_splash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drops_make_one_body_of_water_of_their_own_area),
        cmocka_unit_test(the_edge_is_bright_the_depths_are_dark_and_foam_is_white),
        cmocka_unit_test(water_meets_an_obstacle_with_no_gap_or_halo_and_does_not_show_through_it),
        cmocka_unit_test(a_lone_drop_is_seen_however_fine_the_water),
        cmocka_unit_test(a_soft_body_is_filled_outlined_and_has_eyes_that_shut),
        cmocka_unit_test(a_bubble_shows_only_under_water_and_the_paddle_anywhere),
        cmocka_unit_test(where_bytes_are_dear_the_water_has_few_colours),
        cmocka_unit_test(every_thread_count_and_vector_width_gives_the_same_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
