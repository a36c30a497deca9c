/* Names and the legend. */
#include <string.h>

#include "base/scalar.h"
#include "render/font.h"
#include "render/studio.h"

typedef struct Extent {
    int left, top, right, bottom; /* All inclusive. */
    int count;
} Extent;

static Extent ink_extent(const Studio *studio)
{
    Extent extent = {STUDIO_WIDTH, STUDIO_HEIGHT, -1, -1, 0};
    for (int y = 0; y < STUDIO_HEIGHT; y++) {
        for (int x = 0; x < STUDIO_WIDTH; x++) {
            if (studio->image->layers[y * STUDIO_WIDTH + x] == LAYER_LINE) {
                extent = (Extent){min_int(extent.left, x), min_int(extent.top, y),
                                  max_int(extent.right, x), y, extent.count + 1};
            }
        }
    }
    return extent;
}

static Studio *labelled(float x, const char *text)
{
    Studio *studio = studio_open();
    studio->request.look.labels = true;
    STUDIO_ADD(studio, labels, (Label){vec3f(x, 0, 0), 1.0f, WHITE, text});
    return studio;
}

/* An H is two stems of seven dots and a bar of three. */
enum {
    DOTS_IN_H = 17
};

TEST(name_stands_to_the_right_of_its_body)
{
    Studio *studio = labelled(0, "HH");
    studio_draw(studio);
    const Extent ink = ink_extent(studio);
    assert_int_equal(ink.count, 2 * DOTS_IN_H);
    assert_between(ink.left, 171, 176);
    assert_int_equal(ink.right - ink.left + 1, FONT_ADVANCE + FONT_WIDTH);
    assert_near(0.5 * (ink.top + ink.bottom), 100, 1.5);

    studio->request.look.labels = false;
    studio_draw(studio);
    assert_int_equal(ink_extent(studio).count, 0);
    assert_true(studio->image->legend_hidden);
    studio_close(studio);
}

TEST(name_moves_left_at_the_edge_or_off_another_body)
{
    Studio *studio = labelled(14, "HHHH");
    studio_draw(studio);
    assert_int_equal(ink_extent(studio).count, 4 * DOTS_IN_H);
    assert_true(ink_extent(studio).right < 290);

    studio->snapshot.labels.items[0].position.x = 0;
    STUDIO_ADD(studio, labels, (Label){vec3f(3, 0, 0), 1.0f, WHITE, " "});
    studio_draw(studio);
    assert_true(ink_extent(studio).right < 150);
    studio_close(studio);
}

TEST(line_does_not_strike_out_a_name)
{
    Studio *studio = labelled(0, "H H");
    STUDIO_ADD(studio, wires, (Wire){vec3f(-9, -0.05f, 0), vec3f(9, -0.05f, 0), WHITE, 1.0f});
    studio_draw(studio);
    assert_int_equal(studio_pixel(studio, -2.25f, -0.05f).alpha, 255);
    assert_true(studio_pixel(studio, 2.25f, -0.05f).alpha < 64);
    studio_close(studio);
}

TEST(names_never_overlap_and_the_earlier_win)
{
    Studio *studio = labelled(0, "H");
    for (int i = 1; i < 5000; i++) {
        STUDIO_ADD(studio, labels, (Label){vec3f(0, 0, 0), 1.0f, WHITE, i < 4 ? "H" : "WWW"});
    }
    studio_draw(studio);
    assert_int_equal(ink_extent(studio).count, 4 * DOTS_IN_H);
    studio_close(studio);
}

TEST(any_bytes_make_a_name)
{
    Studio *studio = labelled(-15, "\x1b\xc3\xa9\xe2\x82\xac");
    studio_draw(studio);
    const Extent ink = ink_extent(studio);
    assert_int_equal(ink.right - ink.left + 1, 2 * FONT_ADVANCE + FONT_WIDTH);

    char endless[500] = {0};
    memset(endless, 'H', sizeof endless - 1);
    studio->snapshot.labels.items[0].text = endless;
    studio_draw(studio);
    assert_int_equal(ink_extent(studio).count, 40 * DOTS_IN_H);
    studio_close(studio);
}

TEST(names_in_view_are_listed_for_text_and_nothing_is_drawn)
{
    Studio *studio = labelled(2, "Io");
    studio->request.spec.labels_as_text = true;
    STUDIO_ADD(studio, labels, (Label){vec3f(50, 0, 0), 1.0f, WHITE, "Aside"});
    STUDIO_ADD(studio, labels, (Label){vec3f(0, 0, 2 * STUDIO_DISTANCE), 1.0f, WHITE, "Behind"});
    STUDIO_ADD(studio, legend, (LegendRow){true, RED, "Fe"});
    studio_draw(studio);
    assert_int_equal(studio->image->label_count, 1);
    assert_string_equal(studio->image->labels[0].text, "Io");
    assert_near(studio->image->labels[0].x, 191, 1);
    assert_near(studio->image->labels[0].y, 100, 1);
    assert_near(studio_coverage(studio), 0, 0);
    studio_close(studio);
}

TEST(legend_shows_its_swatches_in_the_top_left_corner)
{
    Studio *studio = studio_open();
    studio->request.look.labels = true;
    STUDIO_ADD(studio, legend, (LegendRow){false, GREEN, "H"});
    STUDIO_ADD(studio, legend, (LegendRow){true, RED, "H"});
    studio_draw(studio);
    int red = 0;
    int green = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        const Pixel pixel = studio->image->pixels[i];
        red += pixel.red == 255 && pixel.green == 0;
        green += pixel.green == 255 && pixel.red == 0;
    }
    const Extent ink = ink_extent(studio);
    assert_between(red, 25, 49);
    assert_int_equal(green, 0);
    assert_int_equal(ink.count, 2 * DOTS_IN_H + red);
    assert_true(ink.right < 40 && ink.bottom < 40);
    studio_close(studio);
}

static int count_red(const Studio *studio)
{
    int count = 0;
    for (int y = 6; y < 30; y++) {
        for (int x = 6; x < 28; x++) {
            const Pixel pixel = studio->image->pixels[y * STUDIO_WIDTH + x];
            count += pixel.red > pixel.blue;
        }
    }
    return count;
}

TEST(legend_hides_what_is_behind_it)
{
    Studio *studio = studio_open();
    studio->request.look.labels = true;
    const float radius = 0.9f * vec3f_length(studio->request.view.eye);
    STUDIO_ADD(studio, spheres, (Sphere){vec3f(0, 0, 0), radius, RED, SURFACE_PLAIN, 0});
    studio_draw(studio);
    assert_int_equal(count_red(studio), 24 * 22);
    STUDIO_ADD(studio, legend, (LegendRow){false, GREEN, "H"});
    STUDIO_ADD(studio, legend, (LegendRow){true, GREEN, "H"});
    studio_draw(studio);
    assert_int_equal(count_red(studio), 0);
    studio_close(studio);
}

TEST(swatch_in_the_colour_of_the_background_has_a_rim)
{
    Studio *studio = studio_open();
    studio->request.look.labels = true;
    STUDIO_ADD(studio, legend, (LegendRow){true, {0, 0, 0}, ""});
    studio_draw(studio);
    int bright = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        bright += studio->image->pixels[i].green > 128;
    }
    assert_between(bright, 12, 24);
    studio_close(studio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(name_stands_to_the_right_of_its_body),
        cmocka_unit_test(name_moves_left_at_the_edge_or_off_another_body),
        cmocka_unit_test(line_does_not_strike_out_a_name),
        cmocka_unit_test(names_never_overlap_and_the_earlier_win),
        cmocka_unit_test(any_bytes_make_a_name),
        cmocka_unit_test(names_in_view_are_listed_for_text_and_nothing_is_drawn),
        cmocka_unit_test(legend_shows_its_swatches_in_the_top_left_corner),
        cmocka_unit_test(legend_hides_what_is_behind_it),
        cmocka_unit_test(swatch_in_the_colour_of_the_background_has_a_rim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
