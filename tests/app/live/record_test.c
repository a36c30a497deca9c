/* --record, on a pty. A take that played to another state would say so on standard error. */
#include "app/live/session.h"

#define REPLAYS(take) \
    "\"$GRAVITTY\" " take " -s 64x64 -j 3 --skip last -o last.png 2>err && test ! -s err"

static void await_in_take(Session *session, const char *command)
{
    AWAIT(session, session_check(session, command));
}

TEST(a_take_survives_a_dropped_connection_and_replays)
{
    Session *session = session_run(
        text_persona, "exec \"$GRAVITTY\" floaty -S fluid.particles=600 --record t.ini");
    AWAIT(session, session_shows(session, "floaty"));
    session_mouse(session, 0, 30, 18, false);
    for (int column = 32; column < 50; column += 3) {
        session_mouse(session, 32, column, 18, false);
        session_run_for(session, 0.03);
    }
    session_mouse(session, 0, 50, 18, true);
    session_resize(session, 60, 30);
    await_in_take(session, "grep -q 'do = resize' t.ini");
    session_type(session, "ab+");
    await_in_take(session, "grep -q 'do = add' t.ini && grep -q 'do = grab end' t.ini && "
                           "grep -q 'look.bloom = ' t.ini && grep -q camera.zoom t.ini");
    session_hang_up(session);
    AWAIT(session, session->ended);
    assert_true(session_check(session, "tail -n 1 t.ini | grep -Eq '^hash = [0-9a-f]{16}$'"));
    assert_true(session_check(session, REPLAYS("t.ini")));
    assert_true(session_check(session, "sed -i '/do = add/d' t.ini; ! { " REPLAYS(
                                           "t.ini") "; } && "
                                                    "grep -q 't.ini:[0-9]*: .*another path' err"));
    session_end(session);
}

TEST(a_restart_begins_another_take_and_w_keeps_the_view)
{
    Session *session = session_run(text_persona, RUN "splash --record t.ini");
    AWAIT(session, session_shows(session, "splash"));
    session_type(session, "aXO");
    await_in_take(session, "grep -q 'do = add' t.ini && grep -q 'camera.view = x' t.ini");
    session_type(session, "wr");
    await_in_take(session, "test -s t-2.ini");
    session_type(session, "\003");
    AWAIT(session, session->ended);
    assert_true(session_check(session, REPLAYS("t.ini") " && " REPLAYS("t-2.ini")));
    assert_true(session_check(session, "grep -qx 'view = x' gravitty-001.ini && "
                                       "grep -qx 'projection = orthographic' gravitty-001.ini"));
    session_finish(session, 0);
}

TEST(a_take_begun_on_coming_back_to_a_trajectory_starts_where_that_was_left)
{
    Session *session = session_start((SessionConfig){
        .command =
            "for i in $(seq 40); do printf '2\\n\\nC 0 0 0\\nC %d 0 0\\n' $i; done >t.xyz; " RUN
            "t.xyz --record t.ini",
        .persona = text_persona,
        .typeahead = " "});
    AWAIT(session, session_shows(session, "paused"));
    session_type(session, ">");
    AWAIT(session, session_shows(session, "frame 1"));
    session_type(session, "\t");
    AWAIT(session, !session_shows(session, "t.xyz"));
    session_type(session, "\033[Z");
    AWAIT(session, session_shows(session, "t.xyz"));
    session_type(session, "q");
    AWAIT(session, session->ended);
    assert_true(session_check(
        session,
        "grep -l t.xyz t-*.ini | xargs -I{} cp {} back.ini && "
        "grep -q 'do = step 1' back.ini && mkdir moved && mv back.ini t.xyz moved && " REPLAYS(
            "moved/back.ini")));
    session_finish(session, 0);
}

TEST(a_refused_command_leaves_the_old_take_alone_and_no_new_one)
{
    Session *session = session_run(
        text_persona, "echo precious >t.ini; for take in t.ini new.ini; do "
                      "for fault in --stats=nowhere/s.csv -Scamera.follow=99 --record=t.mp4; do "
                      "\"$GRAVITTY\" eight --record $take $fault; echo $? >>statuses; done; done");
    AWAIT(session, session->ended);
    assert_true(session_check(session,
                              "test \"$(cat statuses t.ini | xargs)\" = '2 2 2 2 2 2 precious' "
                              "&& test ! -e new.ini -a ! -e t.mp4"));
    session_end(session);
}

TEST(a_restart_leaves_no_jump_of_the_camera_at_the_end_of_a_take)
{
    Session *session = session_run(text_persona, RUN "splash -S camera.spin=300 --record t.ini");
    AWAIT(session, session_shows(session, "splash"));
    session_type(session, "a");
    await_in_take(session, "grep -q 'do = add' t.ini");
    session_run_for(session, 0.2);
    session_type(session, "r");
    await_in_take(session, "test -s t-2.ini");
    assert_true(session_check(session, "! grep -q camera.azimuth t.ini"));
    session_type(session, "\003");
    AWAIT(session, session->ended);
    session_finish(session, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_take_survives_a_dropped_connection_and_replays),
        cmocka_unit_test(a_restart_begins_another_take_and_w_keeps_the_view),
        cmocka_unit_test(a_take_begun_on_coming_back_to_a_trajectory_starts_where_that_was_left),
        cmocka_unit_test(a_refused_command_leaves_the_old_take_alone_and_no_new_one),
        cmocka_unit_test(a_restart_leaves_no_jump_of_the_camera_at_the_end_of_a_take),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
