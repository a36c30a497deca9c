/* However the program ends or stops, the shell gets its terminal back as it was. */
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

#include "app/live/session.h"
#include "base/scalar.h"

/* A tick of a million orbits and more, which softening keeps from being solved in one step. The
 * integrator's name follows. */
#define SLOW_PAIR                                               \
    "printf 'x,y,vy\\n-0.5,0,-0.7\\n0.5,0,0.7\\n' >t.csv; " RUN \
    "t.csv -S gravity.softening=1e-3 -S time.dt=1e5 -S time.substeps=1000 -S time.integrator="

static void expect_death_by(Session *session, int signal_number)
{
    AWAIT(session, session->ended);
    assert_true(WIFSIGNALED(session->status));
    assert_int_equal(WTERMSIG(session->status), signal_number);
    session_assert_restored(session);
    session_end(session);
}

TEST(no_late_reply_reaches_the_shell)
{
    Session *session = session_run_sixel(RUN "-s 80x60");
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
    Session *session = session_run_sixel(RUN "-s 80x60");
    session_type(session, "\003");
    session_finish(session, 0);
}

TEST(a_second_ctrl_c_ends_a_blocked_write_and_closes_the_image)
{
    Session *session = session_run_blocked();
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
        Session *session = session_run_sixel("ulimit -c 0; ASAN_OPTIONS=handle_segv=0 "
                                             "TSAN_OPTIONS=handle_segv=0 " RUN "-s 80x60");
        kill(session->job, signals[i]);
        expect_death_by(session, signals[i]);
    }
}

TEST(sigterm_in_the_middle_of_an_image_closes_it)
{
    Session *session = session_run_blocked();
    kill(session->job, SIGTERM);
    session->stalled = false;
    expect_death_by(session, SIGTERM);
}

TEST(ctrl_z_gives_the_terminal_back_and_fg_takes_it_again)
{
    Session *session = session_run_sixel(RUN "-s 80x60");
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
        AWAIT(session, session_picture_cells(session) > 0);
        session_hang_up(session);
        AWAIT(session, session->ended);
        assert_true(WIFEXITED(session->status) && WEXITSTATUS(session->status) == 1);
        session_end(session);
    }
}

TEST(quitting_does_not_wait_for_a_long_tick)
{
    Session *session = session_run(text_persona, RUN "-S time.substeps=1000000 -S scene.count=400 "
                                                     "-S time.warmup=0");
    AWAIT(session, session_picture_cells(session) > 0);
    session_run_for(session, 0.05);
    session_type(session, "b");
    AWAIT(session, session_shows(session, "bloom off"));
    session_quit(session);
}

TEST(quitting_does_not_wait_for_the_steps_of_an_adaptive_integrator)
{
    const char *const commands[] = {SLOW_PAIR "radau", SLOW_PAIR "hermite",
                                    SLOW_PAIR "auto -S time.speed_limit=9"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Session *session = session_run(text_persona, commands[i]);
        AWAIT(session, session_shows(session, "t = 0 "));
        session_type(session, "b");
        AWAIT(session, session_shows(session, "bloom off"));
        session_quit(session);
    }
}

TEST(bodies_that_meet_pause_the_show_with_a_message)
{
    Session *session = session_run(
        text_persona, "printf 'name,x,y\\nA,-1,0\\nB,1,0\\n' >t.csv; " RUN
                      "t.csv -S time.integrator=auto -S time.dt=0.5 -S time.substeps=1");
    AWAIT(session, session_shows(session, "'A' and 'B' meet at t = 2.22") &&
                       session_shows(session, "paused"));
    assert_true(session_shows(session, "collisions.method=merge"));
    session_quit(session);
}

TEST(a_closed_pipe_is_silent_and_a_full_disk_is_not)
{
    Session *session = session_run(text_persona, RUN "-s 64x36 | head -c 9");
    AWAIT(session, session->ended);
    assert_int_equal(session->terminal.bytes, sizeof "YUV4MPEG2" - 1);
    session_finish(session, 0);

    session = session_run(text_persona, RUN "--stats /dev/full");
    AWAIT(session, session_shows(session, "gravitty: /dev/full: No space"));
    session_finish(session, 1);
}

TEST(old_statistics_are_replaced_only_if_the_show_ends_well)
{
    const int signals[] = {SIGTERM, SIGUSR1};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        Session *session = session_run(text_persona, "echo old >s.csv; " RUN "--stats s.csv");
        AWAIT(session, session->terminal.frames >= 3);
        kill(session->job, signals[i]);
        AWAIT(session, session->ended);
        assert_true(session_check(session, "test $(ls -A) = s.csv"));
        assert_int_equal(session_check(session, "grep -q old s.csv"), signals[i] == SIGUSR1);
        expect_death_by(session, signals[i]);
    }
}

TEST(bad_input_is_refused_before_the_screen_is_taken)
{
    const char *const commands[] = {RUN "-S scene.count=-1", "TERM=dumb " RUN,
                                    RUN "--stats missing/stats.csv", RUN "--stats /dev/stderr"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Session *session = session_run(text_persona, commands[i]);
        AWAIT(session, session->ended);
        assert_true(session_shows(session, "gravitty: "));
        assert_int_equal(session->terminal.length, 0); /* No sequence was ever begun. */
        session_finish(session, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_late_reply_reaches_the_shell),
        cmocka_unit_test(ctrl_c_quits),
        cmocka_unit_test(a_second_ctrl_c_ends_a_blocked_write_and_closes_the_image),
        cmocka_unit_test(signals_and_crashes_restore_the_terminal),
        cmocka_unit_test(sigterm_in_the_middle_of_an_image_closes_it),
        cmocka_unit_test(ctrl_z_gives_the_terminal_back_and_fg_takes_it_again),
        cmocka_unit_test(the_program_ends_with_its_terminal_though_sighup_is_ignored),
        cmocka_unit_test(quitting_does_not_wait_for_a_long_tick),
        cmocka_unit_test(quitting_does_not_wait_for_the_steps_of_an_adaptive_integrator),
        cmocka_unit_test(bodies_that_meet_pause_the_show_with_a_message),
        cmocka_unit_test(a_closed_pipe_is_silent_and_a_full_disk_is_not),
        cmocka_unit_test(old_statistics_are_replaced_only_if_the_show_ends_well),
        cmocka_unit_test(bad_input_is_refused_before_the_screen_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
