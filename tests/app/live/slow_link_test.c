/* A terminal that reads or answers slowly. */
#include "app/live/session.h"

TEST(frames_wait_for_the_terminals_replies)
{
    Session *session = session_run_sixel(RUN "-s 80x60 -r 100");
    const size_t before = session->terminal.sixels;
    session->holds_replies = true;
    session_run_for(session, 0.4);
    assert_in_range(session->terminal.sixels - before, 0, 20); /* Of the 40 that were due. */
    session->holds_replies = false;
    AWAIT(session, session->terminal.sixels > before + 25);
    session_quit(session);
}

TEST(keys_act_while_a_write_is_blocked)
{
    Session *session = session_run_blocked();
    session_type(session, "w");
    AWAIT(session, session_check(session, "test -s gravitty-001.csv"));
    session->stalled = false;
    session_quit(session);
}

TEST(a_narrow_link_turns_pixels_to_text_and_a_wide_one_back)
{
    Session *session = session_run(mlterm_persona, "SSH_CONNECTION=yes " RUN "-s 400x240");
    session->bytes_per_second = 50e3;
    AWAIT(session, session_shows(session, "symbols*"));
    session->bytes_per_second = 0.0;
    AWAIT(session, session_shows(session, "sixel"));
    session_quit(session);
}

TEST(a_low_quality_picture_is_sent_again_at_its_best_once_it_rests)
{
    Session *session =
        session_start((SessionConfig){.command = "SSH_CONNECTION=yes " RUN "-s 160x120",
                                      .persona = mlterm_persona,
                                      .typeahead = " "});
    AWAIT(session, session_shows(session, "sixel*"));
    AWAIT(session, session_shows(session, "sixel ") && session->terminal.sixels >= 2);
    session_quit(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_wait_for_the_terminals_replies),
        cmocka_unit_test(keys_act_while_a_write_is_blocked),
        cmocka_unit_test(a_narrow_link_turns_pixels_to_text_and_a_wide_one_back),
        cmocka_unit_test(a_low_quality_picture_is_sent_again_at_its_best_once_it_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
