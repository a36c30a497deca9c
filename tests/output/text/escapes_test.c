/* The bytes of the text formats, played on a terminal. */
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/text/sketch.h"

static const OutputType *const formats[] = {&ascii_format, &blocks_format, &braille_format,
                                            &symbols_format};
static const Area AREA = {36, 18};

/* The most that a live colour may be off by, in any channel. */
static const int LIVE_TOLERANCE = 3;

static Sketch *stream_sketch(const OutputType *type, ColorDepth depth, bool live, Area area)
{
    OutputConfig config = sketch_config(depth);
    config.single_frame = false;
    config.live = live;
    return sketch_create(type, config, area);
}

static void assert_color_near(CellColor shown, CellColor wanted, int tolerance)
{
    assert_int_equal(shown < 0, wanted < 0);
    for (int shift = 0; shift < 24 && wanted >= 0; shift += 8) {
        assert_near(shown >> shift & 255, wanted >> shift & 255, tolerance);
    }
}

static void assert_cell_near(TextCell shown, TextCell wanted, int tolerance)
{
    assert_int_equal(shown.glyph, wanted.glyph);
    assert_color_near(shown.background, wanted.background, tolerance);
    if (wanted.glyph != ' ') {
        assert_color_near(shown.foreground, wanted.foreground, tolerance);
    }
}

static void assert_screens_near(const Sketch *shown, const Sketch *wanted, int tolerance)
{
    for (int row = 0; row < wanted->area.height; row++) {
        for (int column = 0; column < wanted->area.width; column++) {
            assert_cell_near(screen_cell(shown->screen, column, row),
                             screen_cell(wanted->screen, column, row), tolerance);
        }
    }
    assert_int_equal(screen_state(shown->screen).scrolled_rows, 0);
}

static void assert_colors_are_reset(Screen *screen)
{
    screen_feed(screen, "\033[Hx", 4);
    assert_cell_near(screen_cell(screen, 0, 0),
                     (TextCell){'x', CELL_COLOR_DEFAULT, CELL_COLOR_DEFAULT}, 0);
}

/* Plays frames one over another, and holds each against the same picture drawn alone. */
static void check_playing(const OutputType *type, ColorDepth depth, bool live, Area area)
{
    Sketch *stream = stream_sketch(type, depth, live, area);
    Sketch *alone = sketch_create(type, sketch_config(depth), area);
    for (uint64_t seed = 0; seed < 4; seed++) {
        sketch_random(stream, seed);
        sketch_present(stream);
        sketch_random(alone, seed);
        sketch_show(alone);
        assert_screens_near(stream, alone, live && depth == COLOR_DEPTH_TRUE ? LIVE_TOLERANCE : 0);
    }
    assert_colors_are_reset(stream->screen);
    assert_colors_are_reset(alone->screen);
    sketch_destroy(stream);
    sketch_destroy(alone);
}

TEST(stream_plays_each_frame_in_place)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (ColorDepth depth = COLOR_DEPTH_16; depth <= COLOR_DEPTH_TRUE; depth++) {
            check_playing(formats[i], depth, false, AREA);
        }
    }
}

TEST(live_changes_add_up_to_the_whole_frame)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        check_playing(formats[i], COLOR_DEPTH_TRUE, true, AREA);
    }
    check_playing(&ascii_format, COLOR_DEPTH_256, true, AREA);
    for (ColorDepth depth = COLOR_DEPTH_NONE; depth <= COLOR_DEPTH_256; depth++) {
        check_playing(&symbols_format, depth, true, AREA);
    }
}

TEST(smallest_and_narrowest_pictures_play)
{
    const Area areas[] = {{1, 1}, {1, 9}, {9, 1}, {1100, 1}};
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(areas); i++) {
        const OutputType *type = formats[i / COUNT_OF(areas)];
        check_playing(type, COLOR_DEPTH_TRUE, true, areas[i % COUNT_OF(areas)]);
        check_playing(type, COLOR_DEPTH_256, false, areas[i % COUNT_OF(areas)]);
    }
}

TEST(live_cells_for_ncurses_are_what_the_escapes_draw)
{
    const struct {
        const OutputType *type;
        ColorDepth deepest;
    } users[] = {{&ascii_format, COLOR_DEPTH_16},
                 {&braille_format, COLOR_DEPTH_16},
                 {&blocks_format, COLOR_DEPTH_256}};
    for (size_t i = 0; i < COUNT_OF(users); i++) {
        for (ColorDepth depth = COLOR_DEPTH_NONE; depth <= users[i].deepest; depth++) {
            Sketch *live = stream_sketch(users[i].type, depth, true, AREA);
            Sketch *alone = sketch_create(users[i].type, sketch_config(depth), AREA);
            sketch_random(live, 5);
            sketch_present(live);
            sketch_random(alone, 5);
            sketch_show(alone);
            assert_int_equal(live->encoded.bytes.length, 0);
            assert_non_null(live->encoded.cells);
            for (int cell = 0; cell < AREA.width * AREA.height; cell++) {
                assert_cell_near(screen_cell(alone->screen, cell % AREA.width, cell / AREA.width),
                                 live->encoded.cells->cells[cell], 0);
            }
            sketch_destroy(live);
            sketch_destroy(alone);
        }
    }
}

TEST(live_sends_only_what_changed_unless_told_to_redraw)
{
    Sketch *sketch = stream_sketch(&ascii_format, COLOR_DEPTH_TRUE, true, AREA);
    sketch_random(sketch, 1);
    sketch_present(sketch);
    const size_t whole = sketch->encoded.bytes.length;
    sketch_present(sketch);
    assert_int_equal(sketch->encoded.bytes.length, 0);
    sketch->frame.redraw = true;
    sketch_present(sketch);
    assert_int_equal(sketch->encoded.bytes.length, whole);
    sketch->frame.redraw = false;
    sketch_disc(sketch, (Point){3.5, 3}, 0.4, LAYER_BODY, (Rgb){255, 0, 255});
    sketch_present(sketch);
    assert_between((double)sketch->encoded.bytes.length, 1, 100);
    sketch_destroy(sketch);
}

TEST(slow_fade_is_sent_seldom_and_never_drifts)
{
    Sketch *sketch = stream_sketch(&blocks_format, COLOR_DEPTH_TRUE, true, (Area){2, 2});
    int sent = 0;
    for (uint8_t level = 100; level < 200; level++) {
        sketch_disc(sketch, (Point){0, 0}, 10, LAYER_BODY, (Rgb){level, 0, 0});
        sketch_present(sketch);
        sent += sketch->encoded.bytes.length > 0;
        assert_color_near(screen_cell(sketch->screen, 1, 1).background, level << 16,
                          LIVE_TOLERANCE);
    }
    assert_int_equal(sent, 100 / (LIVE_TOLERANCE + 1));
    sketch_destroy(sketch);
}

TEST(live_picture_of_a_new_shape_is_drawn_in_full)
{
    Sketch *sketch = stream_sketch(&blocks_format, COLOR_DEPTH_TRUE, true, (Area){6, 6});
    const Area areas[] = {{6, 2}, {2, 6}};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        sketch_resize(sketch, areas[i]);
        sketch_disc(sketch, (Point){0, 0}, 30, LAYER_BODY, (Rgb){0, 0, 200});
        sketch_present(sketch);
    }
    assert_int_equal(screen_cell(sketch->screen, 1, 5).background, 200);
    sketch_destroy(sketch);
}

TEST(frame_is_the_same_bytes_wherever_its_run_began)
{
    for (ColorDepth depth = COLOR_DEPTH_NONE; depth <= COLOR_DEPTH_TRUE; depth++) {
        Sketch *whole = stream_sketch(&ascii_format, depth, false, AREA);
        Sketch *part = stream_sketch(&ascii_format, depth, false, AREA);
        for (uint64_t seed = 0; seed <= 2; seed++) {
            sketch_random(whole, seed);
            sketch_present(whole);
        }
        part->frame.number = 2;
        sketch_random(part, 2);
        sketch_present(part);
        const Buffer *bytes = &part->encoded.bytes;
        assert_int_equal(bytes->length, whole->encoded.bytes.length);
        assert_memory_equal(bytes->bytes, whole->encoded.bytes.bytes, bytes->length);
        sketch_destroy(whole);
        sketch_destroy(part);
    }
}

TEST(stream_with_no_colour_is_plain_lines_with_form_feeds_between)
{
    const char *const frames[] = {" o \n   \n", "\f o \n   \n"};
    Sketch *sketch = stream_sketch(&ascii_format, COLOR_DEPTH_NONE, false, (Area){3, 2});
    sketch_disc(sketch, (Point){1.5, 1}, 0.4, LAYER_BODY, (Rgb){255, 0, 0});
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        sketch_present(sketch);
        assert_int_equal(sketch->encoded.bytes.length, strlen(frames[i]));
        assert_memory_equal(sketch->encoded.bytes.bytes, frames[i], strlen(frames[i]));
    }
    sketch_destroy(sketch);
}

TEST(single_frame_is_drawn_at_the_cursor)
{
    Sketch *sketch = sketch_create(&ascii_format, sketch_config(COLOR_DEPTH_256), (Area){3, 1});
    screen_resize(sketch->screen, 10, 5);
    screen_feed_cooked(sketch->screen, "prompt\n", 7);
    sketch_disc(sketch, (Point){1.5, 1}, 0.4, LAYER_BODY, (Rgb){255, 0, 0});
    sketch_present(sketch);
    assert_string_equal(screen_row(sketch->screen, 0), "prompt");
    assert_string_equal(screen_row(sketch->screen, 1), " o");
    assert_int_equal(screen_state(sketch->screen).cursor_row, 2);
    sketch_destroy(sketch);
}

static uint64_t hash_of_all_formats(Compute compute)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++) {
        OutputConfig config = sketch_config(i % 2 ? COLOR_DEPTH_TRUE : COLOR_DEPTH_NONE);
        config.compute = compute;
        Sketch *sketch = sketch_create(formats[i / 2], config, (Area){23, 27});
        sketch_random(sketch, 3);
        sketch_present(sketch);
        hash = unit_hash(hash, sketch->encoded.bytes.bytes, sketch->encoded.bytes.length);
        sketch_destroy(sketch);
    }
    return hash;
}

TEST(bytes_are_the_same_everywhere)
{
    assert_same_everywhere(hash_of_all_formats);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stream_plays_each_frame_in_place),
        cmocka_unit_test(live_changes_add_up_to_the_whole_frame),
        cmocka_unit_test(smallest_and_narrowest_pictures_play),
        cmocka_unit_test(live_cells_for_ncurses_are_what_the_escapes_draw),
        cmocka_unit_test(live_sends_only_what_changed_unless_told_to_redraw),
        cmocka_unit_test(slow_fade_is_sent_seldom_and_never_drifts),
        cmocka_unit_test(live_picture_of_a_new_shape_is_drawn_in_full),
        cmocka_unit_test(frame_is_the_same_bytes_wherever_its_run_began),
        cmocka_unit_test(stream_with_no_colour_is_plain_lines_with_form_feeds_between),
        cmocka_unit_test(single_frame_is_drawn_at_the_cursor),
        cmocka_unit_test(bytes_are_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
