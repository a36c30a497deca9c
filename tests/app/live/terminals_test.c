/* Every terminal gets a picture that it can show. */
#include <stdio.h>
#include <string.h>

#include "app/live/session.h"
#include "base/scalar.h"

static void expect_text_picture(Session *session, const char *format)
{
    AWAIT(session, session_shows(session, format) && session_picture_cells(session) > 50);
    assert_int_equal(session->terminal.sixels + session->terminal.kitty_images, 0);
}

TEST(a_terminal_that_never_answers_gets_a_show)
{
    Session *session = session_run((Persona){0}, RUN);
    expect_text_picture(session, "symbols");
    const uint64_t first = session_picture_hash(session);
    AWAIT(session, session_picture_hash(session) != first);
    session_quit(session);
}

/* The screensaver would quit at any byte that it took for a key. */
TEST(late_answers_are_used_and_are_not_keys)
{
    Session *session = session_run(mlterm_persona, RUN "--screensaver -s 80x60");
    session->holds_replies = true;
    AWAIT(session, session_picture_cells(session) > 50);
    session->holds_replies = false;
    AWAIT(session, session->terminal.sixels >= 3 || session->ended);
    assert_false(session->ended);
    session_type(session, "x");
    session_finish(session, 0);
}

TEST(the_cell_comes_from_the_terminal_then_the_tty_then_custom)
{
    const struct {
        const char *cell_size;
        int pixel_width, pixel_height;
        int picture_width;
    } cases[] = {
        {"6;12;6t", 0, 0, 20 * 6}, {"6;12;6t", 640, 480, 20 * 6}, {NULL, 160, 160, 20 * 8},
        {NULL, 640, 480, 20 * 10}, {NULL, 0, 0, 20 * 10},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Session *session = session_start(
            (SessionConfig){.command = RUN,
                            .persona = {.attributes = "?62;4c", .cell_size = cases[i].cell_size},
                            .columns = 20,
                            .rows = 10,
                            .pixel_width = cases[i].pixel_width,
                            .pixel_height = cases[i].pixel_height});
        AWAIT(session, session->terminal.sixels > 0);
        assert_int_equal(session->terminal.sixel_width, cases[i].picture_width);
        session_quit(session);
    }
}

TEST(only_a_whole_parameter_of_4_means_sixel)
{
    const char *const replies[] = {"?62;22c", "?64;1;42c", "?4;6c"};
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        Session *session = session_run((Persona){.attributes = replies[i]}, RUN);
        expect_text_picture(session, "symbols");
        session_quit(session);
    }
}

TEST(a_window_wider_than_the_largest_image_is_tiled)
{
    Session *session = session_start((SessionConfig){
        .command = RUN, .persona = xterm_persona, .columns = 130, .rows = 7, .typeahead = " "});
    AWAIT(session, session->terminal.sixels >= 2);
    assert_int_equal(session->terminal.widest_sixel, 1000);
    assert_int_equal(session->terminal.sixel_width, 300);
    session_quit(session);
}

TEST(more_registers_are_asked_for_and_given_back)
{
    Persona persona = xterm_persona;
    persona.registers = "?1;0;16S";
    Session *session = session_run(persona, RUN "-s 80x60");
    AWAIT(session, session->terminal.sixels > 0);
    assert_int_equal(session->terminal.registers_set, 256);
    session_type(session, "q");
    AWAIT(session, session->ended);
    assert_int_equal(session->terminal.registers_set, 16);
    session_end(session);
}

TEST(a_multiplexer_always_gets_a_picture_and_no_long_string)
{
    const struct {
        const char *command;
        Persona persona;
    } cases[] = {
        {"TERM=tmux-256color " RUN, {.attributes = "?1;2;4c", .version = "tmux 3.4"}},
        {"TMUX=yes " RUN "-f kitty", {.attributes = "?1;2;4c"}},
        {"ZELLIJ=0 " RUN, {.attributes = "?62;4c"}},
        {RUN, {.attributes = "?62;4c", .version = "Zellij(4001)"}},
        {"STY=yes TERM=screen-256color " RUN "-f sixel", {.attributes = "?1;2c"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Session *session = session_run(cases[i].persona, cases[i].command);
        AWAIT(session, session_picture_cells(session) > 50);
        assert_int_equal(session->terminal.sixels + session->terminal.kitty_images, 0);
        assert_in_range(session->terminal.longest_string, 0, 64);
        session_quit(session);
    }
}

TEST(without_a_utf8_locale_the_picture_is_ascii)
{
    const char *const commands[] = {"LANG=C " RUN, "LANG=tlh_QO.ISO-8859-1 " RUN,
                                    "LANG=C " RUN "-f braille", "LANG=C TERM=linux " RUN,
                                    "TERM=vt100 " RUN};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Session *session = session_run(text_persona, commands[i]);
        expect_text_picture(session, "ascii");
        assert_int_equal(session->terminal.bytes_past_ascii, 0);
        session_quit(session);
    }
}

TEST(a_utf8_locale_need_not_be_installed)
{
    Session *session = session_run(text_persona, "LANG=tlh_QO.UTF-8 " RUN);
    expect_text_picture(session, "symbols");
    assert_true(session->terminal.bytes_past_ascii > 0);
    session_quit(session);
}

TEST(kitty_gets_one_image_again_and_again)
{
    Session *session = session_run(kitty_persona, RUN "-s 80x60 -r 120");
    AWAIT(session, session->terminal.kitty_images >= 10);
    assert_int_equal(session->terminal.highest_kitty_id, 1);
    assert_int_equal(session->terminal.unmatched_holds, 0);
    session_quit(session);
}

TEST(a_terminal_that_terminfo_lacks_passes_for_xterm)
{
    Session *session = session_run(text_persona, "TERM=nonesuch " RUN);
    expect_text_picture(session, "symbols");
    session_quit(session);
}

TEST(a_printed_picture_fits_the_window_and_ends_its_line)
{
    /* Cells of 7 by 15 pixels, and then a tty that does not say. */
    static const struct {
        int tty_width, tty_height, width, height;
    } cases[] = {{564, 364, 80 * 7, 342}, {0, 0, 80 * 6, 294}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Session *session = session_start((SessionConfig){.command = RUN "-f sixel -n 1",
                                                         .persona = xterm_persona,
                                                         .pixel_width = cases[i].tty_width,
                                                         .pixel_height = cases[i].tty_height});
        AWAIT(session, session->terminal.sixels == 1 &&
                           screen_state(session->terminal.screen).cursor_row == 1);
        assert_int_equal(session->terminal.sixel_width, cases[i].width);
        assert_int_equal(session->terminal.sixel_height, cases[i].height);
        session_finish(session, 0);
    }
}

TEST(a_table_may_be_typed_after_a_hint)
{
    Session *session = session_run(text_persona, RUN "- -f csv -n 1");
    AWAIT(session, session_shows(session, "end it with Ctrl-D"));
    session_type(session, "name,x,y\nAlpha,1,2\n\004");
    AWAIT(session, session_shows(session, "0,0,0,Alpha"));
    session_finish(session, 0);
}

TEST(a_printed_disc_is_round_in_cells_of_any_shape)
{
    for (int cell_height = 15; cell_height <= 25; cell_height += 10) {
        Session *session = session_start(
            (SessionConfig){.command = RUN "disc -f ascii --color none --skip 200 -n 1",
                            .persona = xterm_persona,
                            .pixel_width = 80 * 10,
                            .pixel_height = 24 * cell_height});
        Screen *screen = session->terminal.screen;
        AWAIT(session, screen_state(screen).cursor_row == 23);
        size_t left = 80;
        size_t right = 0;
        int rows = 0;
        for (int row = 0; row < 23; row++) {
            const char *text = screen_row(screen, row);
            if (text[0]) {
                left = min_size(left, strspn(text, " "));
                right = max_size(right, strlen(text));
                rows++;
            }
        }
        assert_in_range((right - left) * 10, rows * cell_height * 0.9, rows * cell_height * 1.1);
        session_finish(session, 0);
    }
}

TEST(a_named_format_that_the_terminal_lacks_gives_way_to_one_that_it_has)
{
    Session *session = session_run(text_persona, RUN "-f sixel");
    expect_text_picture(session, "does not list it");
    session_quit(session);
}

TEST(sixel_display_mode_is_off_while_it_plays)
{
    Persona persona = xterm_persona;
    persona.sixel_mode = true;
    Session *session = session_run(persona, RUN "-s 80x60");
    AWAIT(session, session->terminal.sixels >= 2);
    assert_int_equal(session->terminal.sixels_at_corner, 0);
    session_quit(session);
}

static bool left_shared_memory(const Session *session)
{
    char command[64];
    snprintf(command, sizeof command, "ls /dev/shm/gravitty-%08d? 2>/dev/null", (int)session->job);
    return session_check(session, command);
}

TEST(kitty_on_this_machine_gets_shared_memory_and_none_is_left)
{
    Persona persona = kitty_persona;
    persona.shared_memory = true;
    Session *session = session_run(persona, RUN "-s 400x200");
    AWAIT(session, session->terminal.shared_images >= 10);
    assert_int_equal(session->terminal.shared_images, session->terminal.kitty_images);
    session->terminal.persona.shared_memory = false;
    AWAIT(session, session->terminal.longest_string > 4000); /* Every name is taken. */
    assert_true(left_shared_memory(session));
    session_type(session, "q");
    AWAIT(session, session->ended);
    assert_false(left_shared_memory(session));
    session_finish(session, 0);
}

TEST(the_probe_leaves_earlier_pictures_alone)
{
    Session *session = session_run(kitty_persona, RUN "--probe");
    AWAIT(session, session->ended);
    assert_int_equal(session->terminal.kitty_deletions, 0);
    assert_false(left_shared_memory(session));
    session_finish(session, 0);
}

/* A drag from the middle of one cell to its corner turns the camera only if it is seen in pixels.
 * kitty's terminfo entry does not turn SGR reports on. */
TEST(the_mouse_is_reported_past_column_223_and_in_pixels)
{
    Session *session = session_start((SessionConfig){.command = "TERM=kitty " RUN "-f ascii",
                                                     .persona = kitty_persona,
                                                     .columns = 240,
                                                     .rows = 8,
                                                     .typeahead = " "});
    AWAIT(session, session_shows(session, "paused"));
    assert_true(session->terminal.sgr_mouse && session->terminal.pixel_mouse);
    session_type(session, "\033[<0;2305;70M\033[<32;2307;72M\033[<0;2307;72m");
    session_mouse(session, 0, 230, 3, false);
    session_mouse(session, 0, 230, 3, true);
    session_type(session, "b");
    AWAIT(session, session_shows(session, "bloom off"));
    AWAIT(session, session_shows(session, "38 bodies")); /* Of the click alone. */
    session_quit(session);
}

TEST(a_long_warm_up_says_so_and_can_be_quit)
{
    Session *session = session_run(text_persona, RUN "-S time.warmup=1000000000 --stats s.csv");
    AWAIT(session, session_shows(session, "splash: warming up"));
    session_type(session, "q");
    AWAIT(session, session->ended);
    assert_true(session_check(session, "! ls -A | grep -e '^.gravitty' -e s.csv"));
    session_finish(session, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terminal_that_never_answers_gets_a_show),
        cmocka_unit_test(late_answers_are_used_and_are_not_keys),
        cmocka_unit_test(the_cell_comes_from_the_terminal_then_the_tty_then_custom),
        cmocka_unit_test(only_a_whole_parameter_of_4_means_sixel),
        cmocka_unit_test(a_window_wider_than_the_largest_image_is_tiled),
        cmocka_unit_test(more_registers_are_asked_for_and_given_back),
        cmocka_unit_test(a_multiplexer_always_gets_a_picture_and_no_long_string),
        cmocka_unit_test(a_utf8_locale_need_not_be_installed),
        cmocka_unit_test(without_a_utf8_locale_the_picture_is_ascii),
        cmocka_unit_test(kitty_gets_one_image_again_and_again),
        cmocka_unit_test(a_terminal_that_terminfo_lacks_passes_for_xterm),
        cmocka_unit_test(a_printed_picture_fits_the_window_and_ends_its_line),
        cmocka_unit_test(a_printed_disc_is_round_in_cells_of_any_shape),
        cmocka_unit_test(a_table_may_be_typed_after_a_hint),
        cmocka_unit_test(a_named_format_that_the_terminal_lacks_gives_way_to_one_that_it_has),
        cmocka_unit_test(sixel_display_mode_is_off_while_it_plays),
        cmocka_unit_test(kitty_on_this_machine_gets_shared_memory_and_none_is_left),
        cmocka_unit_test(the_probe_leaves_earlier_pictures_alone),
        cmocka_unit_test(the_mouse_is_reported_past_column_223_and_in_pixels),
        cmocka_unit_test(a_long_warm_up_says_so_and_can_be_quit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
