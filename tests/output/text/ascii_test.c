/* The shapes that ASCII draws, read from a terminal's screen. */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "base/scalar.h"
#include "output/text/sketch.h"

enum {
    COLUMNS = 40,
    ROWS = 20,
};

static const Rgb TEAL = {0x41, 0x7B, 0x6D};
static const Rgb ORANGE = {240, 130, 60};

static Sketch *plain_sketch(void)
{
    return sketch_create(&ascii_format, sketch_config(COLOR_DEPTH_NONE), (Area){COLUMNS, ROWS});
}

static bool is_one_of(uint32_t glyph, const char *glyphs)
{
    return strchr(glyphs, (int)glyph) != NULL;
}

/* Right across the picture, through `point`, at an angle anticlockwise from level. */
static void show_line(Sketch *sketch, Point point, double degrees)
{
    const Point reach = {100 * cos(degrees * PI / 180), -100 * sin(degrees * PI / 180)};
    sketch_clear(sketch);
    sketch_line(sketch, (Point){point.x - reach.x, point.y - reach.y},
                (Point){point.x + reach.x, point.y + reach.y}, LAYER_GRID, TEAL);
    sketch_show(sketch);
}

TEST(level_line_takes_the_glyph_at_its_height)
{
    const struct {
        double depth;
        char glyph;
    } heights[] = {{0.25, '\''}, {0.5, '-'}, {0.75, '.'}, {1.0, '_'}};
    Sketch *sketch = plain_sketch();
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        show_line(sketch, (Point){0, 2 * (7 + heights[i].depth)}, 0);
        assert_int_equal(sketch_count_glyphs(sketch), COLUMNS);
        for (int column = 0; column < COLUMNS; column++) {
            assert_int_equal(sketch_glyph(sketch, column, 7), heights[i].glyph);
        }
    }
    sketch_destroy(sketch);
}

/* How far down its cell the ink of each glyph lies in common fonts. */
static double ink_depth(uint32_t glyph)
{
    assert_true(is_one_of(glyph, "'`-._"));
    return glyph == '_' ? 1.0 : glyph == '.' ? 0.78 : glyph == '-' ? 0.55 : 0.25;
}

TEST(shallow_line_has_one_glyph_a_column_whose_ink_lies_on_it)
{
    Sketch *sketch = plain_sketch();
    for (int degrees = -42; degrees <= 42; degrees += 6) {
        show_line(sketch, (Point){20.3, 19.7}, degrees);
        assert_int_equal(sketch_count_glyphs(sketch), COLUMNS);
        for (int column = 0; column < COLUMNS; column++) {
            const double y = (19.7 - (column + 0.5 - 20.3) * tan(degrees * PI / 180)) / 2;
            int row = (int)y - 1 + (y < 1);
            while (sketch_glyph(sketch, column, row) == ' ') {
                row++;
            }
            assert_near(row + ink_depth(sketch_glyph(sketch, column, row)), y, 0.33);
        }
    }
    sketch_destroy(sketch);
}

TEST(steep_line_has_one_glyph_a_row_that_leans_as_it_does)
{
    const struct {
        double degrees;
        char glyph;
    } slopes[] = {{63, '/'}, {72, '/'}, {84, '|'}, {90, '|'}, {96, '|'}, {108, '\\'}, {117, '\\'}};
    Sketch *sketch = plain_sketch();
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        show_line(sketch, (Point){20.3, 20}, slopes[i].degrees);
        assert_int_equal(sketch_count_glyphs(sketch), ROWS);
        for (int row = 0; row < ROWS; row++) {
            const double x = 20.3 - (2 * row + 1 - 20) / tan(slopes[i].degrees * PI / 180);
            assert_true(sketch_glyph(sketch, (int)(x - 0.15), row) == (uint32_t)slopes[i].glyph ||
                        sketch_glyph(sketch, (int)(x + 0.15), row) == (uint32_t)slopes[i].glyph);
        }
    }
    sketch_destroy(sketch);
}

TEST(line_between_shallow_and_steep_misses_no_row)
{
    Sketch *sketch = plain_sketch();
    for (int degrees = 46; degrees <= 62; degrees++) {
        show_line(sketch, (Point){20.3, 20}, degrees);
        for (int row = 1; row < ROWS - 1; row++) {
            assert_non_null(strpbrk(screen_row(sketch->screen, row), "/'-."));
        }
    }
    sketch_destroy(sketch);
}

TEST(lines_that_cross_make_a_plus)
{
    Sketch *sketch = plain_sketch();
    sketch_line(sketch, (Point){8.1, 11}, (Point){12.9, 11}, LAYER_GRID, TEAL);
    sketch_line(sketch, (Point){10.5, 0}, (Point){10.5, 40}, LAYER_GRID, TEAL);
    sketch_show(sketch);
    assert_string_equal(screen_row(sketch->screen, 4), "          |");
    assert_string_equal(screen_row(sketch->screen, 5), "        --+--");
    sketch_destroy(sketch);
}

TEST(trail_shows_over_the_grid)
{
    Sketch *sketch = plain_sketch();
    sketch_line(sketch, (Point){0, 10.5}, (Point){40, 10.5}, LAYER_GRID, TEAL);
    sketch_line(sketch, (Point){0, 12}, (Point){40, 12}, LAYER_LINE, ORANGE);
    sketch_show(sketch);
    assert_int_equal(strspn(screen_row(sketch->screen, 5), "_"), COLUMNS);
    sketch_destroy(sketch);
}

/* Cells well inside are heavy, cells well outside are empty. */
static void check_disc(const Sketch *sketch, Point centre, double radius, double cell_aspect)
{
    const double margin = 0.5 * hypot(1, cell_aspect);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const double distance =
                hypot(column + 0.5 - centre.x, (row + 0.5) * cell_aspect - centre.y);
            const uint32_t glyph = sketch_glyph(sketch, column, row);
            assert_true(distance > radius - margin || is_one_of(glyph, "@#%&8"));
            assert_true(distance < radius + margin || glyph == ' ');
        }
    }
}

TEST(disc_is_solid_and_round_at_any_cell_aspect)
{
    const int cell_heights[] = {10, 16, 20, 26};
    for (size_t i = 0; i < COUNT_OF(cell_heights); i++) {
        OutputConfig config = sketch_config(COLOR_DEPTH_NONE);
        config.traits.cell_height = cell_heights[i];
        const double aspect = cell_heights[i] / 10.0;
        Sketch *sketch = sketch_create(&ascii_format, config, (Area){COLUMNS, ROWS});
        assert_near(image_spec_aspect(&sketch->spec), COLUMNS / (ROWS * aspect), 1e-5);
        sketch_disc(sketch, (Point){20, 10 * aspect}, 8.5, LAYER_GLOWING, ORANGE);
        sketch_show(sketch);
        check_disc(sketch, (Point){20, 10 * aspect}, 8.5, aspect);
        sketch_destroy(sketch);
    }
}

TEST(edge_glyphs_face_outwards)
{
    /* For the upper left, upper right, lower left and lower right. */
    const char corners[] = "dbYP";
    const char *const allowed[] = {" @_.,oad(", " @_.,oab)", " @\"*`Y(", " @\"*'P)"};
    int corner_counts[4] = {0};
    Sketch *sketch = plain_sketch();
    for (int radius = 4; radius <= 16; radius++) {
        sketch_clear(sketch);
        sketch_disc(sketch, (Point){20, 20}, radius + 0.3, LAYER_GLOWING, ORANGE);
        sketch_show(sketch);
        for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
            const int quarter = 2 * (cell / COLUMNS >= ROWS / 2) + (cell % COLUMNS >= COLUMNS / 2);
            const uint32_t glyph = sketch_glyph(sketch, cell % COLUMNS, cell / COLUMNS);
            assert_true(is_one_of(glyph, allowed[quarter]));
            corner_counts[quarter] += glyph == (uint32_t)corners[quarter];
        }
    }
    for (size_t quarter = 0; quarter < COUNT_OF(corner_counts); quarter++) {
        assert_true(corner_counts[quarter] >= 10);
    }
    sketch_destroy(sketch);
}

TEST(sloping_surface_climbs_through_ever_taller_glyphs)
{
    static const char climb[] = " _.,oad@";
    Sketch *sketch = plain_sketch();
    sketch_disc(sketch, (Point){70, 1020}, 1000, LAYER_BODY, (Rgb){40, 120, 255});
    sketch_show(sketch);
    const char *row = screen_row(sketch->screen, 10);
    assert_int_equal(strspn(row, climb), COLUMNS);
    assert_true(row[0] == ' ' && strchr(row, '_') != NULL && strchr(row, 'o') != NULL);
    for (int column = 1; column < COLUMNS; column++) {
        assert_true(strchr(climb, row[column]) >= strchr(climb, row[column - 1]));
    }
    sketch_destroy(sketch);
}

TEST(small_planet_keeps_one_glyph_wherever_it_is)
{
    const struct {
        double radius;
        char glyph;
    } planets[] = {{0.4, 'o'}, {0.55, 'o'}, {0.61, 'O'}, {0.77, 'O'}, {0.84, '@'}, {1.15, '@'}};
    Sketch *sketch = sketch_create(&ascii_format, sketch_config(COLOR_DEPTH_NONE), (Area){8, 4});
    Random random = {.state = 1};
    for (size_t i = 0; i < 60 * COUNT_OF(planets); i++) {
        const double x = random_between(&random, 2, 6);
        const Point centre = {x, random_between(&random, 2, 6)};
        sketch_clear(sketch);
        sketch_disc(sketch, centre, planets[i / 60].radius, LAYER_BODY, (Rgb){20, 20, 60});
        sketch_show(sketch);
        assert_int_equal(sketch_count_glyphs(sketch), 1);
        const char glyph[] = {planets[i / 60].glyph, '\0'};
        const int row = screen_find(sketch->screen, glyph);
        assert_near(row + 0.5, centre.y / 2, 0.52);
        assert_near((double)strlen(screen_row(sketch->screen, row)) - 0.5, centre.x, 0.54);
    }
    sketch_destroy(sketch);
}

TEST(round_planet_of_a_few_cells_keeps_its_figure_as_it_moves)
{
    Sketch *sketch = sketch_create(&ascii_format, sketch_config(COLOR_DEPTH_NONE), (Area){10, 5});
    for (int step = 0; step < 40; step++) {
        sketch_clear(sketch);
        sketch_disc(sketch, (Point){4 + 0.07 * step, 4 + 0.05 * step}, 1.95, LAYER_BODY, TEAL);
        sketch_show(sketch);
        assert_int_equal(sketch_count_glyphs(sketch), 8);
        assert_int_equal(screen_find(sketch->screen, "Y@@P"),
                         screen_find(sketch->screen, "d@@b") + 1);
    }
    sketch_destroy(sketch);
}

TEST(body_of_a_few_cells_that_is_not_round_keeps_its_own_shape)
{
    Sketch *sketch = plain_sketch();
    for (int i = 0; i < 8; i++) {
        sketch_disc(sketch, (Point){11 + 0.5 * i, 11}, 1, LAYER_BODY, ORANGE);
    }
    sketch_show(sketch);
    assert_in_range(sketch_count_glyphs(sketch), 5, 6);
    assert_int_equal(screen_find(sketch->screen, "@@@"), 5);
    sketch_destroy(sketch);
}

TEST(planet_shows_in_front_of_the_star)
{
    Sketch *sketch = plain_sketch();
    sketch_disc(sketch, (Point){20, 20}, 8, LAYER_GLOWING, ORANGE);
    sketch_disc(sketch, (Point){22.5, 21}, 0.45, LAYER_BODY, TEAL);
    sketch_show(sketch);
    assert_int_equal(sketch_glyph(sketch, 22, 10), 'o');
    assert_int_equal(sketch_glyph(sketch, 21, 10), '@');
    sketch_destroy(sketch);
}

TEST(halo_thins_out_with_distance)
{
    Sketch *sketch = plain_sketch();
    sketch_halo(sketch, (Point){20, 20}, 16, ORANGE);
    sketch_show(sketch);
    assert_true(is_one_of(sketch_glyph(sketch, 21, 10), "+*"));
    assert_true(is_one_of(sketch_glyph(sketch, 31, 10), ".:"));
    assert_int_equal(sketch_glyph(sketch, 37, 10), ' ');
    sketch_destroy(sketch);
}

TEST(only_printable_ascii_is_used)
{
    Sketch *sketch = plain_sketch();
    for (uint64_t seed = 0; seed < 10; seed++) {
        sketch_random(sketch, seed);
        sketch_show(sketch);
        assert_int_equal(sketch->encoded.bytes.length, (COLUMNS + 1) * ROWS);
        for (size_t i = 0; i < sketch->encoded.bytes.length; i++) {
            const uint8_t byte = sketch->encoded.bytes.bytes[i];
            assert_true(i % (COLUMNS + 1) == COLUMNS ? byte == '\n' : byte >= ' ' && byte <= '~');
        }
    }
    sketch_destroy(sketch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_line_takes_the_glyph_at_its_height),
        cmocka_unit_test(shallow_line_has_one_glyph_a_column_whose_ink_lies_on_it),
        cmocka_unit_test(steep_line_has_one_glyph_a_row_that_leans_as_it_does),
        cmocka_unit_test(line_between_shallow_and_steep_misses_no_row),
        cmocka_unit_test(lines_that_cross_make_a_plus),
        cmocka_unit_test(trail_shows_over_the_grid),
        cmocka_unit_test(disc_is_solid_and_round_at_any_cell_aspect),
        cmocka_unit_test(edge_glyphs_face_outwards),
        cmocka_unit_test(sloping_surface_climbs_through_ever_taller_glyphs),
        cmocka_unit_test(small_planet_keeps_one_glyph_wherever_it_is),
        cmocka_unit_test(round_planet_of_a_few_cells_keeps_its_figure_as_it_moves),
        cmocka_unit_test(body_of_a_few_cells_that_is_not_round_keeps_its_own_shape),
        cmocka_unit_test(planet_shows_in_front_of_the_star),
        cmocka_unit_test(halo_thins_out_with_distance),
        cmocka_unit_test(only_printable_ascii_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
