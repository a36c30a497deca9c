/* The pointer and the text of the framebuffer. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/live/fb_mouse.h"
#include "app/live/fb_overlay.h"
#include "output/sixel/rig.h"
#include "support/unit.h"

static const Area PICTURE = {200, 100};
static const Rgb BLUE = {0, 0, 100};

static void expect_input(FbMouse *mouse, InputKind kind, Button button, float x, float y)
{
    UserInput input;
    assert_true(fb_mouse_next(mouse, PICTURE, &input));
    assert_true(input.kind == kind && input.button == button && input.placed);
    assert_near(input.x, x, 1e-6);
    assert_near(input.y, y, 1e-6);
}

TEST(packets_become_moves_buttons_and_notches_in_order)
{
    /* Bit 3 is always set; then left, right and middle, and the signs of the moves. */
    const int8_t packets[][4] = {{0x08, 0, 0, 0},       {0x09, 20, 10, 0}, {0x0e, 0, 0, 0},
                                 {0x3e, -127, -127, 0}, {0x0e, 0, 0, -2},  {0x0a, 0, 0, 1}};
    int ends[2];
    assert_int_equal(pipe2(ends, O_NONBLOCK), 0);
    assert_int_equal(write(ends[1], packets, sizeof packets), sizeof packets);
    FbMouse mouse = fb_mouse_at_rest(ends[0]);
    expect_input(&mouse, INPUT_MOTION, BUTTON_NONE, 0.6f, 0.4f);
    expect_input(&mouse, INPUT_PRESS, BUTTON_MOUSE_LEFT, 0.6f, 0.4f);
    expect_input(&mouse, INPUT_RELEASE, BUTTON_MOUSE_LEFT, 0.6f, 0.4f);
    expect_input(&mouse, INPUT_PRESS, BUTTON_MOUSE_RIGHT, 0.6f, 0.4f);
    expect_input(&mouse, INPUT_PRESS, BUTTON_MOUSE_MIDDLE, 0.6f, 0.4f);
    expect_input(&mouse, INPUT_MOTION, BUTTON_NONE, 0, 1);
    expect_input(&mouse, INPUT_WHEEL, BUTTON_WHEEL_UP, 0, 1);
    expect_input(&mouse, INPUT_WHEEL, BUTTON_WHEEL_UP, 0, 1);
    expect_input(&mouse, INPUT_RELEASE, BUTTON_MOUSE_MIDDLE, 0, 1);
    expect_input(&mouse, INPUT_WHEEL, BUTTON_WHEEL_DOWN, 0, 1);
    assert_false(fb_mouse_next(&mouse, PICTURE, &(UserInput){0}));
    close(ends[0]);
    close(ends[1]);
}

static int count_changed(const Image *image, int top, int bottom)
{
    int count = 0;
    for (int i = top * image->width; i < bottom * image->width; i++) {
        count += memcmp(&image->pixels[i], &BLUE, sizeof BLUE) != 0;
    }
    return count;
}

TEST(a_place_in_the_picture_is_found_in_the_text_that_is_drawn_there)
{
    FbOverlay overlay = {0};
    Image picture = plain_image(1024, 768, BLUE);
    const Image *drawn =
        fb_overlay_draw(&overlay, &picture, &(FbMarks){"", .help = "        \n\n     #  \n"});
    int lit = 0;
    for (int row = 0; row < drawn->height; row++) {
        for (int column = 0; column < drawn->width; column++) {
            float x = ((float)column + 0.5f) / 1024.0f, y = ((float)row + 0.5f) / 768.0f;
            fb_overlay_locate(&overlay, &x, &y);
            if (drawn->pixels[row * drawn->width + column].red > 128) {
                assert_true((int)x == 5 && (int)y == 2);
                lit++;
            }
        }
    }
    assert_true(lit > 0);
    free(picture.pixels);
    free(overlay.pixels.items);
}

TEST(status_line_covers_the_bottom_and_leaves_the_rest)
{
    FbOverlay overlay = {0};
    Image picture = plain_image(1024, 768, BLUE);
    const Image *drawn = fb_overlay_draw(&overlay, &picture, &(FbMarks){"splash", .help = ""});
    assert_int_equal(count_changed(drawn, 0, 746), 0);
    assert_int_equal(count_changed(drawn, 746, 768), 1024 * 22);
    assert_int_equal(count_changed(&picture, 0, 768), 0);
    drawn = fb_overlay_draw(&overlay, &picture, &(FbMarks){"", .help = ""});
    assert_int_equal(count_changed(drawn, 0, 768), 0);
    free(picture.pixels);
    free(overlay.pixels.items);
}

TEST(marks_are_cut_off_at_the_edge_of_any_screen)
{
    const char *text = "a line that is far too long for the screen\n\n\xff\x01\nand more";
    for (int side = 1; side < 60; side += 7) {
        FbOverlay overlay = {0};
        Image picture = plain_image(side, side, BLUE);
        const Image *drawn =
            fb_overlay_draw(&overlay, &picture, &(FbMarks){text, text, true, 1, 1});
        assert_int_equal(pixel_difference(pixel_at(drawn, side - 1, side - 1), (Pixel){0}), 0);
        assert_int_equal(pixel_at(drawn, 0, side).alpha, 0); /* The spare room after it. */
        free(picture.pixels);
        free(overlay.pixels.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packets_become_moves_buttons_and_notches_in_order),
        cmocka_unit_test(a_place_in_the_picture_is_found_in_the_text_that_is_drawn_there),
        cmocka_unit_test(status_line_covers_the_bottom_and_leaves_the_rest),
        cmocka_unit_test(marks_are_cut_off_at_the_edge_of_any_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
