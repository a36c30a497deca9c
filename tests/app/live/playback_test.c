/* A recording, played live. */
#include "app/live/session.h"

/* Frames of two atoms, from `first` to `last`. */
#define FRAMES(first, last) \
    "for i in $(seq " #first " " #last "); do printf '2\\n\\nAr 0 0 0\\nAr %d 9 0\\n' $i; done"

static void expect_frame_after(Session *session, const char *keys, const char *status)
{
    session_type(session, "%s", keys);
    AWAIT(session, session_shows(session, status));
}

TEST(keys_step_jump_and_seek)
{
    Session *session =
        session_start((SessionConfig){.command = FRAMES(0, 100) " >a.xyz; " RUN "a.xyz --skip 3",
                                      .persona = text_persona,
                                      .typeahead = " "});
    expect_frame_after(session, "", "frame 3");
    expect_frame_after(session, "..", "frame 5");
    expect_frame_after(session, ",", "frame 4");
    expect_frame_after(session, ">>", "frame 24");
    expect_frame_after(session, "<", "frame 14");
    expect_frame_after(session, "5", "frame 5"); /* About half way through the file. */
    expect_frame_after(session, "\t", "splash");
    expect_frame_after(session, "\033[Z", "paused  frame 5");
    expect_frame_after(session, "\033[F", "frame 100");
    expect_frame_after(session, "r", "frame 0");
    session_quit(session);
}

TEST(the_last_frame_stays_and_the_camera_still_works)
{
    Session *session = session_run(text_persona, FRAMES(0, 4) " | " RUN "--input-format xyz -");
    AWAIT(session, session_shows(session, " end ") && session_shows(session, "frame 4"));
    assert_true(session_picture_cells(session) > 0);
    const uint64_t before = session_picture_hash(session);
    session_type(session, "---");
    AWAIT(session, session_picture_hash(session) != before);
    session_quit(session);
}

/* So many atoms that one snapshot serves the viewer and the model by turns. */
#define LARGE_FRAMES                                                                         \
    "awk 'BEGIN { for (f = 0; f < 2; f++) { print 500001 \"\\n\"; for (i = 0; i <= 500000; " \
    "i++) print \"Ar\", i % 100, int(i / 100) % 100, (1 + f) * int(i / 10000) } }' >a.xyz; "

TEST(a_large_recording_is_drawn_to_its_last_frame_and_answers_keys)
{
    Session *session = session_start((SessionConfig){
        .command = LARGE_FRAMES RUN "a.xyz -f ascii", .persona = text_persona, .typeahead = " "});
    AWAIT(session, session_shows(session, "frame 0") && session_picture_cells(session) > 0);
    expect_frame_after(session, ".", "frame 1");
    const size_t whole = session_picture_cells(session);
    assert_true(whole > 0);
    expect_frame_after(session, ":select.where=x<10, y<10\r", "select.where = ");
    AWAIT(session, session_picture_cells(session) < whole);
    session_quit(session);
}

TEST(a_limit_past_the_end_stops_at_the_end)
{
    session_finish(session_run(text_persona, FRAMES(0, 2) " >a.xyz; " RUN "a.xyz -n 1000"), 0);
}

TEST(keys_work_while_a_pipe_is_stalled)
{
    Session *session =
        session_run(text_persona, "mkfifo pipe; exec 3<>pipe; " RUN "--input-format xyz - <pipe");
    expect_frame_after(session, "", "waiting");
    expect_frame_after(session, "?", "Ten frames");
    assert_true(session_check(session, FRAMES(0, 2) " >pipe"));
    expect_frame_after(session, "", "frame 2");
    session_quit(session);
}

TEST(waiting_for_a_pipe_is_not_a_frame)
{
    Session *session = session_run(text_persona, "mkfifo pipe; exec 3<>pipe; " RUN
                                                 "--input-format xyz - -n 3 --stats s.csv <pipe");
    expect_frame_after(session, "", "waiting");
    assert_true(session_check(session, FRAMES(0, 5) " >pipe"));
    AWAIT(session, session->ended);
    assert_true(session_check(session, "test $(cut -d, -f2 s.csv | grep -cx 2) = 3"));
    session_finish(session, 0);
}

TEST(a_bad_line_is_reported_on_the_restored_screen)
{
    Session *session = session_run(
        text_persona, "{ " FRAMES(0, 2) "; printf '2\\n\\nAr 0 0 0\\nAr x 0 0\\n'; " FRAMES(
                          0, 1) "; } >a.xyz; " RUN "a.xyz");
    AWAIT(session, session->ended);
    assert_true(session_shows(session, "a.xyz:16:"));
    session_finish(session, 2);
}

TEST(a_warning_shows_whole_at_once_and_again_on_the_restored_screen)
{
    Session *session = session_start((SessionConfig){
        .command = "{ " FRAMES(0, 2) "; printf '2\\n\\nAr 0 0 0\\n'; } >a.xyz; " RUN "a.xyz",
        .persona = text_persona,
        .columns = 40});
    AWAIT(session, session_shows(session, "a.xyz:15: the last frame is cut short,") &&
                       session_shows(session, "and is left out"));
    assert_false(session_shows(session, "gravitty: warning"));
    session_type(session, "q");
    AWAIT(session, session->ended);
    assert_true(session_shows(session, "gravitty: warning: a.xyz:15:"));
    session_finish(session, 0);
}

TEST(a_followed_file_that_is_written_anew_plays_from_its_start)
{
    Session *session = session_run(text_persona, FRAMES(0, 4) " >a.xyz; " RUN "a.xyz --follow");
    expect_frame_after(session, "", "frame 4");
    assert_true(session_check(session, FRAMES(7, 8) " >a.xyz"));
    AWAIT(session, session_shows(session, "frame 1 ") && session_shows(session, "been rewritten"));
    assert_true(session_check(session, FRAMES(1, 3) " >b.xyz; mv b.xyz a.xyz"));
    expect_frame_after(session, "", "frame 2 ");
    session_quit(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_step_jump_and_seek),
        cmocka_unit_test(the_last_frame_stays_and_the_camera_still_works),
        cmocka_unit_test(a_large_recording_is_drawn_to_its_last_frame_and_answers_keys),
        cmocka_unit_test(a_limit_past_the_end_stops_at_the_end),
        cmocka_unit_test(keys_work_while_a_pipe_is_stalled),
        cmocka_unit_test(waiting_for_a_pipe_is_not_a_frame),
        cmocka_unit_test(a_bad_line_is_reported_on_the_restored_screen),
        cmocka_unit_test(a_warning_shows_whole_at_once_and_again_on_the_restored_screen),
        cmocka_unit_test(a_followed_file_that_is_written_anew_plays_from_its_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
