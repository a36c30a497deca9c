/* What goes wrong in programs that draw on terminals: slow links, ways out, and odd terminals. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

#include "app/live/session.h"
#include "base/scalar.h"

#define RUN "exec \"$GRAVITTY\" --seed 1 "

static Session *start(Persona persona, const char *command)
{
    return session_start((SessionConfig){.command = command, .persona = persona});
}

static Session *start_sixel(const char *command)
{
    Session *session = start(mlterm_persona, command);
    AWAIT(session, session->terminal.sixels >= 2);
    return session;
}

/* Stops reading in the middle of an image that is far larger than a pty holds. */
static Session *start_blocked(void)
{
    Session *session = session_start(
        (SessionConfig){.command = RUN, .persona = mlterm_persona, .columns = 120, .rows = 40});
    AWAIT(session, session->terminal.state == PRETENDER_STRING && session->terminal.length > 200);
    session->stalled = true;
    return session;
}

static void expect_text_picture(Session *session, const char *format)
{
    AWAIT(session, session_shows(session, format) && session_picture_cells(session) > 50);
    assert_int_equal(session->terminal.sixels + session->terminal.kitty_images, 0);
}

static void expect_death_by(Session *session, int signal_number)
{
    AWAIT(session, session->ended);
    assert_true(WIFSIGNALED(session->status));
    assert_int_equal(WTERMSIG(session->status), signal_number);
    session_assert_restored(session);
    session_end(session);
}

TEST(frames_wait_for_the_terminals_replies)
{
    Session *session = start_sixel(RUN "-s 80x60 -r 200");
    const size_t before = session->terminal.sixels;
    session->holds_replies = true;
    session_run_for(session, 0.4);
    assert_in_range(session->terminal.sixels - before, 0, 20); /* Of the 80 that were due. */
    session->holds_replies = false;
    AWAIT(session, session->terminal.sixels > before + 30);
    session_quit(session);
}

TEST(keys_act_while_a_write_is_blocked)
{
    Session *session = start_blocked();
    session_type(session, "w");
    AWAIT(session, session_check(session, "test -s gravitty-001.csv"));
    session->stalled = false;
    session_quit(session);
}

TEST(a_narrow_link_turns_pixels_to_text_and_a_wide_one_back)
{
    Session *session = start(mlterm_persona, "SSH_CONNECTION=yes " RUN "-s 400x240");
    session->bytes_per_second = 50e3;
    AWAIT(session, session_shows(session, "blocks*") || session_shows(session, "ascii*"));
    session->bytes_per_second = 0.0;
    AWAIT(session, session_shows(session, "sixel"));
    session_quit(session);
}

TEST(a_thrifty_picture_is_sent_again_at_its_best_once_it_rests)
{
    Session *session =
        session_start((SessionConfig){.command = "SSH_CONNECTION=yes " RUN "-s 160x120",
                                      .persona = mlterm_persona,
                                      .typeahead = " "});
    AWAIT(session, session_shows(session, "sixel*"));
    AWAIT(session, session_shows(session, "sixel ") && session->terminal.sixels >= 2);
    session_quit(session);
}

TEST(no_late_reply_reaches_the_shell)
{
    Session *session = start_sixel(RUN "-s 80x60");
    session->holds_replies = true;
    AWAIT(session, session->terminal.replies.length > 0);
    session_type(session, "q");
    AWAIT(session, !screen_state(session->terminal.screen).alternate);
    session_run_for(session, 0.4);
    session->holds_replies = false;
    AWAIT(session, session->ended && session->terminal.replies.length == 0);

    struct termios modes = session->found_modes;
    modes.c_lflag &= ~(tcflag_t)ICANON;
    assert_int_equal(tcsetattr(session->slave, TCSANOW, &modes), 0);
    assert_int_equal(poll(&(struct pollfd){.fd = session->slave, .events = POLLIN}, 1, 50), 0);
    session_end(session);
}

TEST(ctrl_c_quits)
{
    Session *session = start_sixel(RUN "-s 80x60");
    session_type(session, "\003");
    session_finish(session, 0);
}

TEST(a_second_ctrl_c_ends_a_blocked_write_and_closes_the_image)
{
    Session *session = start_blocked();
    while (!session->ended) {
        kill(session->job, SIGINT);
        session_run_for(session, 0.05);
    }
    session_assert_restored(session);
    session_end(session);
}

TEST(signals_and_crashes_restore_the_terminal)
{
    const int signals[] = {SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        /* A sanitizer would turn a crash into an exit. */
        Session *session = start_sixel("ulimit -c 0; ASAN_OPTIONS=handle_segv=0 "
                                       "TSAN_OPTIONS=handle_segv=0 " RUN "-s 80x60");
        kill(session->job, signals[i]);
        expect_death_by(session, signals[i]);
    }
}

TEST(sigterm_in_the_middle_of_an_image_closes_it)
{
    Session *session = start_blocked();
    kill(session->job, SIGTERM);
    session->stalled = false;
    expect_death_by(session, SIGTERM);
}

TEST(ctrl_z_gives_the_terminal_back_and_fg_takes_it_again)
{
    Session *session = start_sixel(RUN "-s 80x60");
    session_type(session, "\032");
    AWAIT(session, session->stopped);
    session_assert_restored(session);

    const size_t before = session->terminal.sixels;
    session_resize(session, 60, 20);
    session_continue(session);
    AWAIT(session, session->terminal.sixels > before + 1);
    const ScreenState screen = screen_state(session->terminal.screen);
    assert_true(screen.alternate && screen.cursor_hidden && screen.reports_mouse);
    assert_int_equal(screen_find(session->terminal.screen, "splash"), 19);
    session_quit(session);
}

TEST(the_program_ends_with_its_terminal_though_sighup_is_ignored)
{
    const char *const typeaheads[] = {"", " "}; /* Playing, and paused. */
    for (size_t i = 0; i < COUNT_OF(typeaheads); i++) {
        Session *session = session_start((SessionConfig){
            .command = "trap '' HUP; " RUN, .persona = text_persona, .typeahead = typeaheads[i]});
        expect_text_picture(session, "blocks");
        session_hang_up(session);
        AWAIT(session, session->ended);
        assert_true(WIFEXITED(session->status) && WEXITSTATUS(session->status) == 1);
        session_end(session);
    }
}

TEST(quitting_does_not_wait_for_a_long_tick)
{
    Session *session = start(text_persona, RUN "-S time.substeps=1000000 -S scene.count=400 "
                                               "-S time.warmup=0");
    expect_text_picture(session, "blocks");
    session_run_for(session, 0.05);
    session_type(session, "b");
    AWAIT(session, session_shows(session, "bloom off"));
    session_quit(session);
}

TEST(a_terminal_that_never_answers_gets_a_show)
{
    Session *session = start((Persona){0}, RUN);
    expect_text_picture(session, "blocks");
    const uint64_t first = session_picture_hash(session);
    AWAIT(session, session_picture_hash(session) != first);
    session_quit(session);
}

/* The screensaver would quit at any byte that it took for a key. */
TEST(late_answers_are_used_and_are_not_keys)
{
    Session *session = start(mlterm_persona, RUN "--screensaver -s 80x60");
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
        Session *session = start((Persona){.attributes = replies[i]}, RUN);
        expect_text_picture(session, "blocks");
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
    Session *session = start(persona, RUN "-s 80x60");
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
        Session *session = start(cases[i].persona, cases[i].command);
        AWAIT(session, session_picture_cells(session) > 50);
        assert_int_equal(session->terminal.sixels + session->terminal.kitty_images, 0);
        assert_in_range(session->terminal.longest_string, 0, 64);
        session_quit(session);
    }
}

TEST(without_a_utf8_locale_the_picture_is_ascii)
{
    const char *const commands[] = {"LANG=C " RUN, "LANG=tlh_QO.UTF-8 " RUN,
                                    "LANG=C " RUN "-f braille", "LANG=C TERM=linux " RUN,
                                    "TERM=vt100 " RUN};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Session *session = start(text_persona, commands[i]);
        expect_text_picture(session, "ascii");
        assert_int_equal(session->terminal.bytes_past_ascii, 0);
        session_quit(session);
    }
}

TEST(kitty_gets_one_image_again_and_again)
{
    Session *session = start(kitty_persona, RUN "-s 80x60 -r 120");
    AWAIT(session, session->terminal.kitty_images >= 10);
    assert_int_equal(session->terminal.kitty_id_changes, 0);
    session_quit(session);
}

TEST(a_closed_pipe_is_silent_and_a_full_disk_is_not)
{
    Session *session = start(text_persona, RUN "-s 64x36 | head -c 9");
    AWAIT(session, session->ended);
    assert_int_equal(session->terminal.bytes, sizeof "YUV4MPEG2" - 1);
    session_finish(session, 0);

    session = start(text_persona, RUN "--stats /dev/full");
    AWAIT(session, session_shows(session, "gravitty: /dev/full: No space"));
    session_finish(session, 1);
}

TEST(bad_input_is_refused_before_the_screen_is_taken)
{
    const char *const commands[] = {RUN "-S scene.count=-1", "TERM=dumb " RUN, "TERM=nonesuch " RUN,
                                    RUN "--stats missing/stats.csv"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Session *session = start(text_persona, commands[i]);
        AWAIT(session, session->ended);
        assert_true(session_shows(session, "gravitty: "));
        assert_int_equal(session->terminal.length, 0); /* No sequence was ever begun. */
        session_finish(session, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_wait_for_the_terminals_replies),
        cmocka_unit_test(keys_act_while_a_write_is_blocked),
        cmocka_unit_test(a_narrow_link_turns_pixels_to_text_and_a_wide_one_back),
        cmocka_unit_test(a_thrifty_picture_is_sent_again_at_its_best_once_it_rests),
        cmocka_unit_test(no_late_reply_reaches_the_shell),
        cmocka_unit_test(ctrl_c_quits),
        cmocka_unit_test(a_second_ctrl_c_ends_a_blocked_write_and_closes_the_image),
        cmocka_unit_test(signals_and_crashes_restore_the_terminal),
        cmocka_unit_test(sigterm_in_the_middle_of_an_image_closes_it),
        cmocka_unit_test(ctrl_z_gives_the_terminal_back_and_fg_takes_it_again),
        cmocka_unit_test(the_program_ends_with_its_terminal_though_sighup_is_ignored),
        cmocka_unit_test(quitting_does_not_wait_for_a_long_tick),
        cmocka_unit_test(a_terminal_that_never_answers_gets_a_show),
        cmocka_unit_test(late_answers_are_used_and_are_not_keys),
        cmocka_unit_test(the_cell_comes_from_the_terminal_then_the_tty_then_custom),
        cmocka_unit_test(only_a_whole_parameter_of_4_means_sixel),
        cmocka_unit_test(a_window_wider_than_the_largest_image_is_tiled),
        cmocka_unit_test(more_registers_are_asked_for_and_given_back),
        cmocka_unit_test(a_multiplexer_always_gets_a_picture_and_no_long_string),
        cmocka_unit_test(without_a_utf8_locale_the_picture_is_ascii),
        cmocka_unit_test(kitty_gets_one_image_again_and_again),
        cmocka_unit_test(a_closed_pipe_is_silent_and_a_full_disk_is_not),
        cmocka_unit_test(bad_input_is_refused_before_the_screen_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
