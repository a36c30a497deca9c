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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_take_survives_a_dropped_connection_and_replays),
        cmocka_unit_test(a_restart_begins_another_take_and_w_keeps_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
