/* The colours that reach the screen, frame after frame. */
#include <stdlib.h>

#include "base/scalar.h"
#include "output/sixel/rig.h"
#include "support/unit.h"

static const Rgb BLACK = {0};
static const Area AREA = {480, 270};

TEST(background_is_the_nearest_colour_that_sixel_can_state)
{
    /* Each with its channels in whole percent, as a terminal turns them back into bytes. */
    const Rgb backgrounds[][2] = {{{0, 0, 0}, {0, 0, 0}},
                                  {{255, 255, 255}, {255, 255, 255}},
                                  {{30, 30, 46}, {31, 31, 46}},
                                  {{253, 246, 227}, {252, 245, 227}}};
    Rig rig = rig_open((OutputConfig){.live = true, .traits.sixel_registers = 16}, AREA);
    for (size_t i = 0; i < COUNT_OF(backgrounds); i++) {
        const Rgb given = backgrounds[i][0];
        Image image = plain_image(AREA.width, AREA.height, given);
        paint_sky(&image, 100, 0);
        image.pixels[0] = (Pixel){given.red, given.green, given.blue, 0};
        rig_show(&rig, &image);
        assert_memory_equal(&rig.screen.image.pixels[0], &backgrounds[i][1], sizeof(Rgb));
        free(image.pixels);
    }
    rig_close(&rig);
}

/* The share of pixels that change on the screen though they stayed the same in the picture. */
static double shimmer_of(OutputConfig config)
{
    enum {
        SETTLING = 5,
        FRAMES = 30
    };
    const int pixels = AREA.width * AREA.height;
    Rig rig = rig_open(config, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    Image last = plain_image(AREA.width, AREA.height, BLACK);
    Image last_shown = plain_image(AREA.width, AREA.height, BLACK);
    int moved = 0;
    for (int frame = -SETTLING; frame < FRAMES; frame++) {
        paint_sky(&image, 150, frame + SETTLING);
        rig_show(&rig, &image);
        for (int i = 0; i < pixels; i++) {
            moved += frame >= 0 && pixel_difference(image.pixels[i], last.pixels[i]) == 0 &&
                     pixel_difference(rig.screen.image.pixels[i], last_shown.pixels[i]) > 0;
            last.pixels[i] = image.pixels[i];
            last_shown.pixels[i] = rig.screen.image.pixels[i];
        }
    }
    free(image.pixels);
    free(last.pixels);
    free(last_shown.pixels);
    rig_close(&rig);
    return (double)moved / pixels / FRAMES;
}

TEST(still_parts_of_a_moving_picture_do_not_shimmer)
{
    assert_between(shimmer_of((OutputConfig){.live = true}), 0.0, 0.002);
    assert_between(shimmer_of((OutputConfig){.live = false}), 0.0, 0.02);
}

TEST(new_planet_has_its_hue_at_once_though_every_register_is_taken)
{
    Rig rig = rig_open((OutputConfig){.live = true, .traits.sixel_registers = 64}, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    for (int frame = 0; frame < 5; frame++) {
        paint_sky(&image, 20, frame);
        rig_show(&rig, &image);
    }
    assert_int_equal(rig.screen.registers, 64);
    paint_planet(&image, 50, 50, 3, (Rgb){0, 0, 255});
    rig_show(&rig, &image);
    assert_between(pixel_difference(pixel_at(&image, 50, 50), pixel_at(&rig.screen.image, 50, 50)),
                   0, 24);
    free(image.pixels);
    rig_close(&rig);
}

TEST(next_scene_is_right_from_its_first_frame)
{
    Rig rig = rig_open((OutputConfig){.live = true}, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    for (int frame = 0; frame < 6; frame++) {
        paint_sky(&image, 100, frame);
        for (int i = 0; frame >= 3 && i < AREA.width * AREA.height; i++) {
            const Pixel pixel = image.pixels[i];
            image.pixels[i] = (Pixel){pixel.blue, pixel.red, pixel.green, pixel.alpha};
        }
        rig_show(&rig, &image);
        assert_true(image_psnr(&image, &rig.screen.image) >= 38.0);
    }
    free(image.pixels);
    rig_close(&rig);
}

TEST(palette_keeps_up_with_a_spreading_fire)
{
    Rig rig = rig_open((OutputConfig){.live = true}, AREA);
    Image image = plain_image(AREA.width, AREA.height, BLACK);
    for (int frame = 0; frame < 30; frame++) {
        paint_sky(&image, 100, frame);
        paint_planet(&image, 150, 130, 1 + 4 * frame, (Rgb){255, (uint8_t)(255 - 8 * frame), 20});
        rig_show(&rig, &image);
        assert_true(image_psnr(&image, &rig.screen.image) >= 38.0);
    }
    free(image.pixels);
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(background_is_the_nearest_colour_that_sixel_can_state),
        cmocka_unit_test(still_parts_of_a_moving_picture_do_not_shimmer),
        cmocka_unit_test(new_planet_has_its_hue_at_once_though_every_register_is_taken),
        cmocka_unit_test(next_scene_is_right_from_its_first_frame),
        cmocka_unit_test(palette_keeps_up_with_a_spreading_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
