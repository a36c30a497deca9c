/* Small bodies, species and faces, from a snapshot through the renderer to a terminal's screen. */
#include <math.h>

#include "base/scalar.h"
#include "output/text/sketch.h"
#include "render/studio.h"

/* The studio's shape: a unit of its plane is two columns, or one row. */
static const Area AREA = {64, 20};

static const OutputType *const formats[] = {&symbols_format, &ascii_format, &braille_format};

static Sketch *show(Studio *studio, const OutputType *type, ColorDepth depth)
{
    Sketch *sketch = sketch_create(type, sketch_config(depth), AREA);
    studio->request.spec = sketch->spec;
    studio_draw(studio);
    sketch->frame.image = studio->image;
    sketch->frame.snapshot = &studio->snapshot;
    sketch_show(sketch);
    return sketch;
}

/* The middle of a cell. */
static vec3s at_cell(int column, int row, float z)
{
    return vec3f(0.5f * ((float)column + 0.5f) - 16.0f, 9.5f - (float)row, z);
}

TEST(a_small_body_is_one_round_glyph_of_its_colour_wherever_it_is_in_the_cell)
{
    for (int step = -4; step <= 4; step++) {
        Studio *studio = studio_open();
        const vec3s place = vec3f_along(at_cell(20, 7, 0), vec3f(0.05f, 0.1f, 0), (float)step);
        studio_add_sphere(studio, SURFACE_PLANET, place, 0.4f, GREEN);
        Sketch *sketch = show(studio, &symbols_format, COLOR_DEPTH_TRUE);
        const TextCell cell = screen_cell(sketch->screen, 20, 7);
        assert_int_equal(sketch_count_glyphs(sketch), 1);
        assert_int_equal(cell.glyph, U'●');
        assert_int_equal(cell.foreground >> 8 & 255, 255);
        assert_in_range(cell.foreground >> 16, 0, 60);
        assert_near(studio_coverage(studio), 0, 0);
        sketch_destroy(sketch);
        studio_close(studio);
    }
}

TEST(the_nearest_body_shows)
{
    Studio *studio = studio_open();
    studio_add_star(studio, at_cell(32, 10, 0), 4);
    studio_add_sphere(studio, SURFACE_PLANET, at_cell(30, 10, -5), 0.4f, GREEN);
    studio_add_sphere(studio, SURFACE_PLANET, at_cell(34, 10, 6), 0.4f, BLUE);
    studio_add_sphere(studio, SURFACE_PLANET, at_cell(34, 10, 5), 0.4f, RED);
    Sketch *sketch = show(studio, &symbols_format, COLOR_DEPTH_TRUE);
    assert_int_not_equal(sketch_glyph(sketch, 30, 10), U'●');
    assert_int_equal(sketch_glyph(sketch, 34, 10), U'●');
    assert_int_equal(screen_cell(sketch->screen, 34, 10).foreground & 255, 255);
    sketch_destroy(sketch);
    studio_close(studio);
}

TEST(the_far_side_of_a_crowd_is_dots_or_without_colour_nothing)
{
    Studio *studio = studio_open();
    studio->snapshot.sprites.radius = 0.4f;
    studio->snapshot.sprites.depth = 5;
    STUDIO_ADD(studio, sprites.points,
               (Sprite){at_cell(30, 9, 5), {0, 99, 255}, SPRITE_USUAL_SIZE});
    STUDIO_ADD(studio, sprites.points,
               (Sprite){at_cell(34, 9, -5), {0, 99, 255}, SPRITE_USUAL_SIZE});
    Sketch *sketch = show(studio, &ascii_format, COLOR_DEPTH_TRUE);
    assert_string_equal(screen_row(sketch->screen, 9) + 30, "@   .");
    sketch_destroy(sketch);
    sketch = show(studio, &ascii_format, COLOR_DEPTH_NONE);
    assert_string_equal(screen_row(sketch->screen, 9) + 30, "@");
    sketch_destroy(sketch);
    studio_close(studio);
}

TEST(bodies_that_outnumber_the_cells_are_drawn_as_a_mass)
{
    Studio *studio = studio_open();
    for (int i = 0; i <= AREA.width * AREA.height; i++) {
        const int row = i / 40;
        studio_add_sphere(studio, SURFACE_PLAIN,
                          vec3f(0.2f * (float)(i % 40), 0.2f * (float)row, 0), 0.3f, RED);
    }
    Sketch *sketch = show(studio, &symbols_format, COLOR_DEPTH_TRUE);
    assert_int_equal(studio->image->mark_count, 0);
    assert_int_not_equal(screen_cell(sketch->screen, 40, 7).background, CELL_COLOR_DEFAULT);
    sketch_destroy(sketch);
    studio_close(studio);
}

/* Each species has a small body in row 4 and a large one about row 13. */
static void check_species(const OutputType *type, bool has_legend)
{
    const LinearRgb colors[] = {RED, WHITE, {0.3f, 0.3f, 0.3f}};
    Studio *studio = studio_open();
    for (int i = 0; i < 3; i++) {
        studio_add_sphere(studio, SURFACE_PLAIN, at_cell(16 + 16 * i, 4, 0), 0.3f, colors[i]);
        studio_add_sphere(studio, SURFACE_PLAIN, at_cell(16 + 16 * i, 13, 0), 3.0f, colors[i]);
        if (has_legend) {
            STUDIO_ADD(studio, legend, (LegendRow){true, colors[2 - i], .text = "X"});
        }
    }
    studio->request.look.labels = true;
    Sketch *sketch = show(studio, type, COLOR_DEPTH_NONE);
    for (int i = 0; i < 3; i++) {
        const uint32_t glyph = sketch_glyph(sketch, 16 + 16 * i, 4);
        assert_int_not_equal(glyph, sketch_glyph(sketch, 16 + 16 * ((i + 1) % 3), 4));
        assert_int_equal(sketch_glyph(sketch, 17 + 16 * i, 13), glyph);
        assert_int_equal(sketch_glyph(sketch, 0, 2 - i), has_legend ? glyph : ' ');
    }
    sketch_destroy(sketch);
    studio_close(studio);
}

TEST(with_no_colour_each_species_has_its_own_glyph_and_the_legend_shows_it)
{
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++) {
        check_species(formats[i / 2], i % 2);
    }
}

TEST(the_grid_keeps_clear_of_a_planet)
{
    int cleared = 0;
    for (int column = 20; column < 44; column++) {
        Studio *studio = studio_open();
        studio->request.look.grid = true;
        STUDIO_ADD(studio, wells, (WellSource){vec3f(0, 0, 0), 1});
        Sketch *bare = show(studio, &symbols_format, COLOR_DEPTH_TRUE);
        studio_add_sphere(studio, SURFACE_PLANET, at_cell(column, 10, 0), 0.3f, RED);
        Sketch *sketch = show(studio, &symbols_format, COLOR_DEPTH_TRUE);
        for (int beside = column - 1; beside <= column + 1; beside += 2) {
            assert_int_equal(sketch_glyph(sketch, beside, 10), ' ');
            cleared += sketch_glyph(bare, beside, 10) != ' ';
        }
        sketch_destroy(bare);
        sketch_destroy(sketch);
        studio_close(studio);
    }
    assert_true(cleared > 0);
}

static void add_soft_body(Studio *studio, vec2s center, float radius, bool eyes_shut)
{
    SoftBody body = {.color = RED,
                     .center = center,
                     .right = {{radius, 0}},
                     .up = {{0, radius}},
                     .eyes_shut = eyes_shut};
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        const double angle = 2 * PI * i / OUTLINE_POINTS;
        body.outline[i] =
            (vec2s){{center.x + radius * (float)cos(angle), center.y + radius * (float)sin(angle)}};
    }
    STUDIO_ADD(studio, liquid.bodies, body);
}

TEST(a_soft_body_has_eyes_above_a_mouth)
{
    const char *const faces[][3] = {
        {"●   ●", "╰─╯", "^   ^"}, {"O   O", "\\_/", "^   ^"}, {"●   ●", "╰─╯", "^   ^"}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Studio *studio = studio_open();
        studio->snapshot.liquid.half_size = (vec2s){{16, 10}};
        studio->snapshot.liquid.spacing = 1;
        add_soft_body(studio, (vec2s){{0.2f, 4.1f}}, 2.8f, false);
        add_soft_body(studio, (vec2s){{0.2f, -5.9f}}, 2.8f, true);
        Sketch *sketch = show(studio, formats[i], COLOR_DEPTH_TRUE);
        assert_int_equal(screen_find(sketch->screen, faces[i][0]), 5);
        assert_int_equal(screen_find(sketch->screen, faces[i][1]), 6);
        assert_int_equal(screen_find(sketch->screen, faces[i][2]), 15);
        sketch_destroy(sketch);
        studio_close(studio);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_body_is_one_round_glyph_of_its_colour_wherever_it_is_in_the_cell),
        cmocka_unit_test(the_nearest_body_shows),
        cmocka_unit_test(the_far_side_of_a_crowd_is_dots_or_without_colour_nothing),
        cmocka_unit_test(bodies_that_outnumber_the_cells_are_drawn_as_a_mass),
        cmocka_unit_test(with_no_colour_each_species_has_its_own_glyph_and_the_legend_shows_it),
        cmocka_unit_test(the_grid_keeps_clear_of_a_planet),
        cmocka_unit_test(a_soft_body_has_eyes_above_a_mouth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
