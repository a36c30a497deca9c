/* The number of particles that a built-in scene takes in a window of text. */
#include "app/live/fit.h"

#include "app/live/session.h"
#include "base/scalar.h"

static Session *start_in(int columns, int rows, Persona persona, const char *command)
{
    return session_start(
        (SessionConfig){.command = command, .persona = persona, .columns = columns, .rows = rows});
}

/* A picture of 80x23 cells holds a square of 46 cell widths, and the disc needs 16 squares each. */
TEST(a_scene_follows_the_window_up_to_its_own_count)
{
    Session *session = start_in(80, 24, text_persona, RUN "disc -f ascii");
    AWAIT(session, session_shows(session, " 132 bodies"));
    session_resize(session, 200, 61);
    AWAIT(session, session_shows(session, "disc  500 bodies"));
    session_quit(session);
}

TEST(a_count_that_was_asked_for_is_kept_as_are_pixels_and_blocks)
{
    const char *const commands[] = {
        RUN "disc -f ascii -S ' Scene.count = 500'", RUN "disc -f sixel", RUN "disc -f blocks",
        "\"$GRAVITTY\" disc --print-scene >disc.ini; " RUN "disc.ini -f ascii"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Session *session = start_in(80, 24, xterm_persona, commands[i]);
        AWAIT(session, session_shows(session, " bodies"));
        session_run_for(session, 0.3);
        assert_true(session_shows(session, " 500 bodies"));
        session_quit(session);
    }
}

TEST(a_resize_does_not_undo_what_the_user_did)
{
    Session *session = start_in(80, 24, text_persona, RUN "disc -f ascii");
    AWAIT(session, session_shows(session, " 132 bodies"));
    session_type(session, "a"); /* A fortieth more. */
    AWAIT(session, session_shows(session, " 135 bodies"));
    session_resize(session, 200, 61);
    session_run_for(session, 0.3);
    AWAIT(session, session_shows(session, " 135 bodies"));
    session_type(session, "r");
    AWAIT(session, session_shows(session, " 500 bodies"));
    session_quit(session);
}

TEST(every_scene_loads_at_the_count_of_the_smallest_window)
{
    int fitted = 0;
    for (size_t i = 0; scene_builtin_name(i); i++) {
        const SceneRequest request = {.source = scene_builtin_name(i)};
        Error error;
        Scene *full = scene_load(&request, &error);
        assert_non_null(full);
        const size_t count = fit_count(&request, full, (Area){1, 1});
        scene_destroy(full);
        if (count != SIZE_MAX) {
            Scene *scene = fit_load(&request, count, &error);
            assert_non_null(scene);
            assert_int_equal(scene->count, count);
            scene_destroy(scene);
            fitted++;
        }
    }
    assert_true(fitted >= 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_follows_the_window_up_to_its_own_count),
        cmocka_unit_test(a_count_that_was_asked_for_is_kept_as_are_pixels_and_blocks),
        cmocka_unit_test(a_resize_does_not_undo_what_the_user_did),
        cmocka_unit_test(every_scene_loads_at_the_count_of_the_smallest_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
