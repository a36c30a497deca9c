/* Looking inside a run with the keys and the mouse, on a pty. */
#include "app/live/session.h"

/* 21 frames of a sheet of copper, 5 by 5, over one of iron. The copper's row is its id, the middle
 * one is 12, and the one to its right slides away by 0.01 a frame. */
#define SHEETS                                                                                   \
    "awk 'BEGIN { for (f = 0; f <= 20; f++) { print 50; print \"\"; for (i = 0; i < 50; i++) "   \
    "printf \"%s %.2f %d %d\\n\", i < 25 ? \"Cu\" : \"Fe\", 4 * (i % 5) + (i == 13) * f / 100, " \
    "4 * (int(i / 5) % 5), i < 25 ? 9 : 1 } }' >a.xyz; " RUN                                     \
    "a.xyz -S camera.view=z -S camera.projection=orthographic "

static Session *start(Persona persona, const char *command)
{
    Session *session =
        session_start((SessionConfig){.command = command, .persona = persona, .typeahead = " "});
    AWAIT(session, session_shows(session, "paused"));
    return session;
}

static void expect_after(Session *session, const char *keys, const char *text)
{
    session_type(session, "%s", keys);
    AWAIT(session, session_shows(session, text));
}

static void click(Session *session, int column, int row)
{
    session_mouse(session, 0, column, row, false);
    session_mouse(session, 0, column, row, true);
}

TEST(keys_sweep_a_cut_and_a_take_and_w_keep_it)
{
    Session *session = start(text_persona, SHEETS "-f ascii --record t.ini");
    expect_after(session, "/", "sight <= 0");
    expect_after(session, "/", "x <= 8");
    expect_after(session, "))))))))))", "x <= 4 "); /* A quarter of the way through. */
    expect_after(session, "{", "2 <= x <= 6");
    AWAIT(session, session_shows(session, "10 of 50 shown"));
    expect_after(session, "..w", "saved");
    assert_true(session_check(session, "\"$GRAVITTY\" gravitty-001.ini -n 1 -f csv >w.csv && "
                                       "test $(grep -c '^0,2,' w.csv) = 10"));
    expect_after(session, " ", " end ");
    session_type(session, "q");
    AWAIT(session, session->ended);
    assert_true(
        session_check(session, "test $(\"$GRAVITTY\" t.ini --skip last -n 1 -f csv | wc -l) = 11"));
    session_end(session);
}

TEST(a_right_drag_sweeps_and_u_shows_all)
{
    Session *session = start(text_persona, SHEETS "-f ascii");
    session_mouse(session, 2, 30, 12, false);
    session_mouse(session, 34, 50, 12, false);
    session_mouse(session, 2, 50, 12, true);
    AWAIT(session, session_shows(session, "25 of 50 shown"));
    expect_after(session, "i\r", "Fe #39");
    session_type(session, "iu");
    AWAIT(session, !session_shows(session, "Fe #39"));
    expect_after(session, "i", "name Cu");
    session_quit(session);
}

TEST(a_click_on_the_legend_hides_a_type_and_shows_it_again)
{
    Session *session = start(text_persona, SHEETS "-f ascii");
    click(session, 4, 0);
    AWAIT(session, session_shows(session, "element!=Cu") && session_shows(session, "- Cu (25)"));
    click(session, 4, 1);
    AWAIT(session, session_shows(session, "element!=Cu, element!=Fe"));
    click(session, 4, 0);
    AWAIT(session, session_shows(session, "where = element!=Fe"));
    session_quit(session);

    session = start(xterm_persona, SHEETS);
    click(session, 2, 0);
    AWAIT(session, session_shows(session, "element!=Cu"));
    session_quit(session);
}

TEST(the_pointer_reads_a_body_and_a_click_picks_it)
{
    Session *session = start(text_persona, SHEETS "-f ascii");
    session_mouse(session, 35, 40, 11, false);
    AWAIT(session, session_shows(session, "id   12") && session_shows(session, "z    9"));
    click(session, 40, 11);
    AWAIT(session, session_shows(session, "Cu #12"));
    click(session, 40, 11);
    session_mouse(session, 35, 2, 15, false);
    AWAIT(session, !session_shows(session, "Cu #12") && !session_shows(session, "id   12"));
    session_quit(session);
}

TEST(the_arrows_pick_three_and_the_measures_keep_up)
{
    Session *session = start(text_persona, SHEETS "-f ascii");
    expect_after(session, "i", "id   12");
    expect_after(session, "\033[A", "id   17");
    expect_after(session, "\r\033[B", "id   12");
    expect_after(session, "\r\033[C", "id   13");
    expect_after(session, "\r", "A-B-C 90.00 deg");
    assert_true(session_shows(session, "B-C   4.0000"));
    expect_after(session, " ", "B-C   4.2000");
    session_quit(session);
}

TEST(a_click_still_adds_a_body_unless_the_cursor_is_on)
{
    /* The pointer camera would swing between the two clicks. */
    Session *session =
        start(text_persona, RUN "splash -f ascii -S scene.count=5 -S camera.mode=orbit");
    AWAIT(session, session_shows(session, "6 bodies"));
    click(session, 20, 8);
    AWAIT(session, session_shows(session, "7 bodies"));
    session_type(session, "i");
    click(session, 20, 8);
    AWAIT(session, session_shows(session, "#6") && session_shows(session, "7 bodies"));
    session_quit(session);
}

TEST(the_timeline_seeks_where_it_is_clicked_or_dragged)
{
    const Persona personas[] = {text_persona, xterm_persona};
    for (size_t i = 0; i < 2; i++) {
        Session *session = start(personas[i], SHEETS);
        session_mouse(session, 0, 79, 22, false);
        AWAIT(session, session_shows(session, "frame 20"));
        session_mouse(session, 32, 0, 15, false);
        session_mouse(session, 0, 0, 15, true);
        AWAIT(session, session_shows(session, "frame 0"));
        click(session, i == 0 ? 31 : 34, 22);
        AWAIT(session, session_shows(session, "frame 10"));
        session_quit(session);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_sweep_a_cut_and_a_take_and_w_keep_it),
        cmocka_unit_test(a_right_drag_sweeps_and_u_shows_all),
        cmocka_unit_test(a_click_on_the_legend_hides_a_type_and_shows_it_again),
        cmocka_unit_test(the_pointer_reads_a_body_and_a_click_picks_it),
        cmocka_unit_test(the_arrows_pick_three_and_the_measures_keep_up),
        cmocka_unit_test(a_click_still_adds_a_body_unless_the_cursor_is_on),
        cmocka_unit_test(the_timeline_seeks_where_it_is_clicked_or_dragged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
