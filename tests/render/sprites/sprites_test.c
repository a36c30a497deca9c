#include "base/random.h"
#include "base/scalar.h"
#include "render/studio.h"

static const Rgb dim_red = {120, 0, 0};
static const Rgb dim_green = {0, 120, 0};

static Studio *open_with_sprites(float radius)
{
    Studio *studio = studio_open();
    studio->request.spec.want_layers = false;
    studio->snapshot.sprites.radius = radius;
    return studio;
}

static void add(Studio *studio, vec3s center, Rgb color)
{
    STUDIO_ADD(studio, sprites.points, (Sprite){center, color, SPRITE_USUAL_SIZE});
}

TEST(a_sprite_is_a_bright_core_in_a_glow_that_ends)
{
    Studio *studio = open_with_sprites(1.0f);
    add(studio, vec3f(3.0f, 2.0f, 0.0f), dim_red);
    studio_draw(studio);
    assert_int_equal(studio_pixel(studio, 3.0f, 2.0f).alpha, 255);
    for (int step = 0; step < 5; step++) {
        const float out = 0.55f * (float)step;
        assert_true(studio_brightness(studio, 3.0f + out, 2.0f) >
                    studio_brightness(studio, 3.55f + out, 2.0f));
    }
    assert_near(studio_pixel(studio, 3.05f, 3.55f).red, studio_pixel(studio, 4.55f, 2.05f).red,
                1.0);
    assert_int_equal(studio_pixel(studio, 6.5f, 2.0f).alpha, 0);
    studio_close(studio);
}

TEST(light_adds_up_and_hides_nothing)
{
    Studio *studio = open_with_sprites(1.0f);
    add(studio, vec3f(-1.0f, 0.0f, 0.0f), dim_red);
    studio_draw(studio);
    const Pixel alone = studio_pixel(studio, 0.3f, 0.0f);
    add(studio, vec3f(1.2f, 0.0f, 5.0f), dim_green);
    studio_draw(studio);
    const Pixel both = studio_pixel(studio, 0.3f, 0.0f);
    assert_true(alone.red > 20 && alone.green == 0);
    assert_true(both.red >= alone.red && both.green > 20);
    studio_close(studio);
}

TEST(the_far_side_is_dimmer_and_smaller)
{
    Studio *studio = open_with_sprites(1.0f);
    studio->snapshot.sprites.depth = 10.0f;
    add(studio, vec3f(-8.0f, 0.0f, 10.0f), dim_red);
    add(studio, vec3f(0.0f, 0.0f, 0.0f), dim_red);
    add(studio, vec3f(8.0f, 0.0f, -10.0f), dim_red);
    studio_draw(studio);
    assert_true(studio_brightness(studio, -8.0f, 0.0f) > studio_brightness(studio, 0.0f, 0.0f));
    assert_true(studio_brightness(studio, 0.0f, 0.0f) > studio_brightness(studio, 8.0f, 0.0f));
    assert_true(studio_brightness(studio, 8.0f, 0.0f) > 10);
    assert_true(studio_pixel(studio, -8.0f, 2.3f).alpha > 0);
    assert_int_equal(studio_pixel(studio, 8.0f, 2.3f).alpha, 0);
    studio_close(studio);
}

TEST(a_solid_in_front_hides_a_sprite)
{
    Studio *studio = open_with_sprites(1.0f);
    studio->request.spec.want_layers = true;
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(0.0f, 0.0f, 0.0f), 6.0f, BLUE);
    studio_draw(studio);
    const uint64_t bare = studio_hash(studio);
    add(studio, vec3f(0.0f, 0.0f, -9.0f), dim_red);
    add(studio, vec3f(0.0f, 0.0f, 2.0f * STUDIO_DISTANCE), dim_red);
    studio_draw(studio);
    assert_int_equal(studio_hash(studio), bare);
    add(studio, vec3f(0.0f, 0.0f, 9.0f), dim_red);
    studio_draw(studio);
    assert_int_not_equal(studio_hash(studio), bare);
    studio_close(studio);
}

TEST(on_white_a_sprite_is_ink)
{
    Studio *studio = open_with_sprites(1.0f);
    studio_set_background(studio, (Rgb){255, 255, 255});
    add(studio, vec3f(0.0f, 0.0f, 0.0f), (Rgb){255, 230, 140});
    studio_draw(studio);
    assert_between(studio_brightness(studio, 0.0f, 0.0f), 0.0, 0.65 * 765);
    studio_close(studio);
}

/* The pixels of a disc of that radius, however tall they are. */
TEST(none_is_smaller_than_the_medium_asks)
{
    for (int tall = 1; tall <= 2; tall++) {
        Studio *studio = open_with_sprites(0.7f);
        studio->request.spec.want_layers = true;
        studio->request.spec.smallest_radius = 10.0f;
        studio->request.spec.pixel_aspect = (float)tall;
        add(studio, vec3f(0.0f, 0.0f, 0.0f), dim_red);
        studio_draw(studio);
        assert_near((double)studio_count_layer(studio, LAYER_BODY), PI * 100.0 / tall, 8.0);
        studio->snapshot.sprites.radius = 0.2f;
        studio_draw(studio);
        assert_near((double)studio_count_layer(studio, LAYER_HAZE), PI * 100.0 / tall, 8.0);
        studio_close(studio);
    }
}

TEST(a_globe_has_an_outline_and_a_clear_middle)
{
    Studio *studio = open_with_sprites(0.0f);
    studio->request.spec.want_layers = true;
    studio->request.spec.line_width = 3.0f;
    studio->snapshot.sprites.globe = 8.0f;
    studio_draw(studio);
    assert_int_equal(studio_layer(studio, 4.8f, -6.4f), LAYER_LINE);
    assert_near((double)studio_count_layer(studio, LAYER_LINE), 2.0 * PI * 80.0 * 3.0, 40.0);
    assert_int_equal(studio_pixel(studio, 0.0f, 0.0f).alpha, 0);
    studio_close(studio);
}

static uint64_t hash_of_crowd(Compute compute)
{
    Studio *studio = studio_open_with(compute);
    studio->request.look.bloom = true;
    studio->snapshot.sprites = (Sprites){.radius = 0.15f, .depth = 9.0f, .globe = 9.0f};
    Random random = {.state = 1};
    for (int i = 0; i < 9000; i++) {
        const uint64_t bits = random_bits(&random);
        const vec3s at = vec3f((float)(bits & 0xfff) / 100.0f - 20.0f,
                               (float)(bits >> 12 & 0xfff) / 100.0f - 20.0f,
                               (float)(bits >> 24 & 0xff) / 10.0f - 12.0f);
        const Rgb color = {(uint8_t)(bits >> 32), (uint8_t)(bits >> 40), (uint8_t)(bits >> 48)};
        STUDIO_ADD(studio, sprites.points, (Sprite){at, color, (uint8_t)(bits >> 58)});
    }
    uint64_t hashes[3];
    for (size_t way = 0; way < COUNT_OF(hashes); way++) {
        studio->request.spec.want_layers = way == 0;
        studio_set_background(studio, way == 2 ? (Rgb){255, 255, 255} : (Rgb){0});
        studio_draw(studio);
        hashes[way] = way == 0 ? studio_hash(studio)
                               : unit_hash(0, studio->image->pixels,
                                           sizeof(Pixel) * STUDIO_WIDTH * STUDIO_HEIGHT);
    }
    studio_close(studio);
    return unit_hash(0, hashes, sizeof hashes);
}

TEST(the_bytes_are_the_same_everywhere)
{
    assert_same_everywhere(hash_of_crowd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_a_bright_core_in_a_glow_that_ends),
        cmocka_unit_test(light_adds_up_and_hides_nothing),
        cmocka_unit_test(the_far_side_is_dimmer_and_smaller),
        cmocka_unit_test(a_solid_in_front_hides_a_sprite),
        cmocka_unit_test(on_white_a_sprite_is_ink),
        cmocka_unit_test(none_is_smaller_than_the_medium_asks),
        cmocka_unit_test(a_globe_has_an_outline_and_a_clear_middle),
        cmocka_unit_test(the_bytes_are_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
