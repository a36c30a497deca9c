/* Names, the legend, and the other things that lie on top of the picture. */
#include <string.h>

#include "base/scalar.h"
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

/* In pixels. A stem can fall between two columns, so it is no whole number. */
static double ink_of_h(void)
{
    Studio *studio = labelled(0, "H");
    studio_draw(studio);
    const double ink = studio_coverage(studio);
    studio_close(studio);
    return ink;
}

#define assert_letters(studio, count) \
    assert_near(studio_coverage(studio) / ink_of_h(), count, 0.08 * (count))

TEST(name_stands_to_the_right_of_its_body)
{
    Studio *studio = labelled(0, "HH");
    studio_draw(studio);
    const Extent ink = ink_extent(studio);
    assert_letters(studio, 2);
    assert_between(ink.left, 171, 177);
    assert_near(ink.right - ink.left + 1, 14, 1); /* 1.29 ems of 11 pixels. */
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
    assert_letters(studio, 4);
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
    assert_true(studio_pixel(studio, 2.38f, -0.05f).alpha < 64);
    studio_close(studio);
}

TEST(names_never_overlap_and_the_earlier_win)
{
    Studio *studio = labelled(0, "H");
    for (int i = 1; i < 5000; i++) {
        STUDIO_ADD(studio, labels, (Label){vec3f(0, 0, 0), 1.0f, WHITE, i < 4 ? "H" : "WWW"});
    }
    studio_draw(studio);
    assert_letters(studio, 4);
    studio_close(studio);
}

static uint64_t hash_of_name(const char *text)
{
    Studio *studio = labelled(-15, text);
    studio_draw(studio);
    const uint64_t hash = studio_hash(studio);
    studio_close(studio);
    return hash;
}

TEST(latin_greek_and_cyrillic_letters_have_their_own_shapes)
{
    const char *const letters[] = {"木", "?", "e", "é", "ő", "ệ", "ß",
                                   "λ",  "Ω", "ά", "Ж", "я", "ї"};
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_true(hash_of_name(letters[i]) != hash_of_name(letters[j]));
        }
    }
    assert_true(hash_of_name("木") == hash_of_name("🪐"));
    assert_true(hash_of_name("\x1b\xc3") == hash_of_name("??"));
}

TEST(endless_name_is_cut)
{
    char endless[500] = {0};
    memset(endless, 'H', sizeof endless - 1);
    Studio *studio = labelled(-15, endless);
    studio_draw(studio);
    assert_between(ink_extent(studio).right - ink_extent(studio).left, 20 * 11, 22 * 11);
    studio_close(studio);
}

/* Noto Sans's H is 0.714 em tall. Its stems are 0.09 wide, and its bar is 0.367 by 0.079. */
TEST(letters_are_smooth_and_grow_with_the_picture)
{
    Studio *studio = labelled(0, "H");
    studio->request.spec.width = studio->request.spec.height = 54 * 40;
    studio_draw(studio);
    double ink = 0.0;
    int partial = 0;
    for (int i = 0; i < studio->image->width * studio->image->height; i++) {
        const int alpha = studio->image->pixels[i].alpha;
        ink += alpha / 255.0;
        partial += alpha > 0 && alpha < 255;
    }
    assert_near(ink / (40 * 40), 2 * 0.714 * 0.09 + 0.367 * 0.079, 0.012);
    assert_true(partial > 40);
    studio_close(studio);
}

static double luminance(Pixel pixel)
{
    const LinearRgb light = color_to_linear((Rgb){pixel.red, pixel.green, pixel.blue});
    return 0.2126 * light.red + 0.7152 * light.green + 0.0722 * light.blue;
}

/* Contrast as WCAG defines it. */
TEST(text_on_a_clear_png_reads_on_white_and_on_black)
{
    const LinearRgb colors[] = {WHITE, BLUE, GREEN, {1.0f, 1.0f, 0.0f}, {0.01f, 0.0f, 0.0f}};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        Studio *studio = labelled(0, "HHH");
        studio->snapshot.labels.items[0].color = colors[i];
        studio->request.spec.keep_alpha = true;
        studio_draw(studio);
        Pixel solid = {0};
        for (int at = 0; at < STUDIO_WIDTH * STUDIO_HEIGHT; at++) {
            solid =
                studio->image->pixels[at].alpha > solid.alpha ? studio->image->pixels[at] : solid;
        }
        assert_int_equal(solid.alpha, 255);
        assert_between(1.05 / (luminance(solid) + 0.05), 3.5, 21);
        assert_between((luminance(solid) + 0.05) / 0.05, 3.5, 21);
        studio_close(studio);
    }
}

TEST(faint_white_line_on_a_clear_png_is_as_plain_on_white_as_on_black)
{
    Studio *studio = studio_open();
    STUDIO_ADD(studio, wires, (Wire){vec3f(-9, -0.05f, 0), vec3f(9, -0.05f, 0), WHITE, 0.3f});
    studio_draw(studio);
    const int on_black = studio_pixel(studio, 0, -0.05f).green;
    studio->request.spec.keep_alpha = true;
    studio_draw(studio);
    const Pixel kept = studio_pixel(studio, 0, -0.05f);
    assert_near(on_black, 0.3 * 255, 2);
    assert_near(kept.green * kept.alpha / 255.0, on_black, 1);
    assert_near((255 - kept.green) * kept.alpha / 255.0, on_black, 2);
    studio_close(studio);
}

TEST(arrow_runs_from_the_rim_for_its_length)
{
    Studio *studio = studio_open();
    studio->snapshot.annotations.arrow_color = GREEN;
    STUDIO_ADD(studio, annotations.arrows, (Arrow){vec3f(1, 2, 0), 0.5f, vec3f(0, 4, 0)});
    studio_draw(studio);
    const Extent ink = ink_extent(studio);
    assert_near(ink.bottom, 100 - 25, 1.5);
    assert_near(ink.top, 100 - 65, 1.5);
    assert_near(0.5 * (ink.left + ink.right + 1), 170, 0.5);
    assert_true(studio_pixel(studio, 1.15f, 5.95f).green > 128);
    assert_int_equal(studio_pixel(studio, 1.15f, 3.0f).green, 0);
    studio_close(studio);
}

static uint64_t hash_of_everything(Compute compute)
{
    Studio *studio = studio_open_with(compute);
    Annotations *annotations = &studio->snapshot.annotations;
    *annotations = (Annotations){
        "Τίτλος", "t = 1", {.heading = "y", .low = "0", .high = "1"}, .arrow_color = RED};
    for (int i = 0; i <= 10; i++) {
        const float x = (float)i / 10.0f;
        STUDIO_ADD(studio, annotations.plot.points, (vec2s){{x, x * x}});
        STUDIO_ADD(studio, annotations.arrows, (Arrow){vec3f(9 * x, 0, 0), x, vec3f(x, 5, 1)});
    }
    studio_draw(studio);
    const uint64_t hash = studio_hash(studio);
    studio_close(studio);
    return hash;
}

TEST(annotations_are_the_same_bytes_everywhere)
{
    assert_same_everywhere(hash_of_everything);
}

TEST(names_in_view_are_listed_for_text_and_nothing_is_drawn)
{
    Studio *studio = labelled(2, "Io");
    studio->request.spec.labels_as_text = true;
    STUDIO_ADD(studio, labels, (Label){vec3f(50, 0, 0), 1.0f, WHITE, "Aside"});
    STUDIO_ADD(studio, labels, (Label){vec3f(0, 0, 2 * STUDIO_DISTANCE), 1.0f, WHITE, "Behind"});
    STUDIO_ADD(studio, legend, (LegendRow){true, RED, .text = "Fe"});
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
    STUDIO_ADD(studio, legend, (LegendRow){false, GREEN, .text = "H"});
    STUDIO_ADD(studio, legend, (LegendRow){true, RED, .text = "H"});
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
    assert_true(ink.count > red + 20);
    assert_true(ink.right < 40 && ink.bottom < 40);
    studio_close(studio);
}

static int count_red(const Studio *studio)
{
    int count = 0;
    for (int y = 8; y < 32; y++) {
        for (int x = 8; x < 30; x++) {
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
    STUDIO_ADD(studio, legend, (LegendRow){false, GREEN, .text = "H"});
    STUDIO_ADD(studio, legend, (LegendRow){true, GREEN, .text = "H"});
    studio_draw(studio);
    assert_int_equal(count_red(studio), 0);
    studio_close(studio);
}

TEST(swatch_in_the_colour_of_the_background_has_a_rim)
{
    Studio *studio = studio_open();
    studio->request.look.labels = true;
    STUDIO_ADD(studio, legend, (LegendRow){true, {0, 0, 0}, .text = ""});
    studio_draw(studio);
    int bright = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        bright += studio->image->pixels[i].green > 128;
    }
    assert_between(bright, 12, 32);
    studio_close(studio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(name_stands_to_the_right_of_its_body),
        cmocka_unit_test(name_moves_left_at_the_edge_or_off_another_body),
        cmocka_unit_test(line_does_not_strike_out_a_name),
        cmocka_unit_test(names_never_overlap_and_the_earlier_win),
        cmocka_unit_test(latin_greek_and_cyrillic_letters_have_their_own_shapes),
        cmocka_unit_test(endless_name_is_cut),
        cmocka_unit_test(letters_are_smooth_and_grow_with_the_picture),
        cmocka_unit_test(text_on_a_clear_png_reads_on_white_and_on_black),
        cmocka_unit_test(faint_white_line_on_a_clear_png_is_as_plain_on_white_as_on_black),
        cmocka_unit_test(arrow_runs_from_the_rim_for_its_length),
        cmocka_unit_test(annotations_are_the_same_bytes_everywhere),
        cmocka_unit_test(names_in_view_are_listed_for_text_and_nothing_is_drawn),
        cmocka_unit_test(legend_shows_its_swatches_in_the_top_left_corner),
        cmocka_unit_test(legend_hides_what_is_behind_it),
        cmocka_unit_test(swatch_in_the_colour_of_the_background_has_a_rim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
