/* The live controls and options, as a user meets them. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "app/live/session.h"
#include "base/scalar.h"

#define PROGRAM "\"$GRAVITTY\" "
#define ASCII RUN "-f ascii "

#define UP "\033OA"
#define LEFT "\033[D"
#define SHIFT_RIGHT "\033[1;2C"

enum {
    LEFT_BUTTON = 0,
    MIDDLE_BUTTON = 1,
    RIGHT_BUTTON = 2,
    MOVING = 32,
    NO_BUTTON = 3,
    WHEEL_UP = 64,
};

/* Paused on the first frame. */
static Session *start_paused(const char *command)
{
    Session *session = session_start(
        (SessionConfig){.command = command, .persona = text_persona, .typeahead = " "});
    AWAIT(session, session_shows(session, "paused") && session_picture_cells(session) > 0);
    return session;
}

static void drag(Session *session, int button)
{
    session_mouse(session, button, 30, 18, false);
    session_mouse(session, button + MOVING, 35, 17, false);
    session_mouse(session, button + MOVING, 45, 15, false);
    session_mouse(session, button, 45, 15, true);
}

/* The picture, when the frame that is being read is whole. */
static uint64_t whole_picture(Session *session)
{
    AWAIT(session, session->terminal.bytes == session->terminal.acknowledged_bytes);
    return session_picture_hash(session);
}

static double cpu_seconds(const Session *session)
{
    clockid_t clock;
    struct timespec used;
    assert_int_equal(clock_getcpuclockid(session->job, &clock), 0);
    assert_int_equal(clock_gettime(clock, &used), 0);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static bool rests_for_a_while(Session *session)
{
    const size_t bytes = session->terminal.bytes;
    const double used = cpu_seconds(session);
    session_run_for(session, 0.25);
    return session->terminal.bytes == bytes && cpu_seconds(session) - used < 0.0005;
}

TEST(a_pause_costs_no_bytes_and_no_time)
{
    Session *session = session_run(mlterm_persona, "exec " PROGRAM "-s 160x120");
    AWAIT(session, session->terminal.sixels >= 3);
    session_type(session, " ");
    AWAIT(session, session_shows(session, "paused") && rests_for_a_while(session));
    const size_t before = session->terminal.sixels;
    session_type(session, " ");
    AWAIT(session, session->terminal.sixels >= before + 3);
    session_quit(session);
}

TEST(each_camera_and_look_key_changes_the_picture)
{
    const char *const keys[] = {UP, LEFT, SHIFT_RIGHT, "+", "-", "c", "f", "b", "g"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Session *session = start_paused(ASCII "--color 256");
        const uint64_t before = whole_picture(session);
        session_type(session, "%s", keys[i]);
        AWAIT(session, whole_picture(session) != before);
        session_quit(session);
    }
}

TEST(the_pointer_the_wheel_and_drags_move_the_camera_and_add_nothing)
{
    for (int gesture = 0; gesture < 4; gesture++) {
        /* The orbit camera ignores where the pointer is, so the gesture alone can move it. */
        Session *session = start_paused(gesture == 0 ? ASCII : ASCII "-S camera.mode=orbit");
        const uint64_t before = whole_picture(session);
        if (gesture < 2) {
            session_mouse(session, gesture == 0 ? MOVING + NO_BUTTON : WHEEL_UP, 5, 5, false);
        } else {
            drag(session, gesture == 2 ? LEFT_BUTTON : MIDDLE_BUTTON);
        }
        session_type(session, "w");
        AWAIT(session, whole_picture(session) != before && session_shows(session, "saved"));
        assert_true(session_check(session, "test $(wc -l <gravitty-001.csv) = 38"));
        session_quit(session);
    }
}

TEST(a_click_a_key_and_a_fling_add_planets_and_r_starts_again)
{
    Session *session = start_paused(ASCII);
    session_type(session, "a");
    AWAIT(session, session_shows(session, "38 bodies"));
    session_mouse(session, LEFT_BUTTON, 30, 18, false);
    session_mouse(session, LEFT_BUTTON, 30, 18, true);
    AWAIT(session, session_shows(session, "39 bodies"));
    drag(session, RIGHT_BUTTON);
    AWAIT(session, session_shows(session, "40 bodies"));
    session_type(session, "r");
    AWAIT(session, session_shows(session, "37 bodies"));
    session_quit(session);
}

TEST(the_old_mouse_reports_of_screen_and_tmux_work_too)
{
    Session *session = start_paused("TERM=screen-256color " ASCII);
    /* Each is the button and the place, plus 32: motion, a click, and a right-drag. */
    session_type(session, "\033[MC?3\033[M ?3\033[M#?3");
    AWAIT(session, session_shows(session, "38 bodies"));
    session_type(session, "\033[M\"?3\033[MBD2\033[MBH1\033[M#H1");
    AWAIT(session, session_shows(session, "39 bodies"));
    session_quit(session);
}

/* Steps, saves the water, and starts again. */
static void save_tank_after(Session *session, int number)
{
    char saved[32];
    snprintf(saved, sizeof saved, "saved gravitty-%03d.csv", number);
    session_type(session, "....wr");
    AWAIT(session, session_shows(session, saved));
}

TEST(arrows_and_drags_reach_a_tank)
{
    Session *session = start_paused(ASCII "dam -S fluid.particles=300");
    session_type(session, "r");
    save_tank_after(session, 1);
    save_tank_after(session, 2);
    session_type(session, LEFT);
    save_tank_after(session, 3);
    session_mouse(session, LEFT_BUTTON, 3, 20, false);
    session_mouse(session, LEFT_BUTTON + MOVING, 6, 18, false);
    save_tank_after(session, 4);
    assert_true(session_check(session, "cmp *1.csv *2.csv && ! cmp -s *1.csv *3.csv && "
                                       "! cmp -s *1.csv *4.csv"));
    session_quit(session);
}

TEST(a_tank_takes_the_shape_of_the_window)
{
    Session *session = start_paused(ASCII "floaty -S fluid.particles=300 -S fluid.blobs=0");
    session_type(session, "w");
    AWAIT(session, session_shows(session, "saved gravitty-001"));
    session_resize(session, 40, 40);
    AWAIT(session, screen_find(session->terminal.screen, "paused") == 39);
    session_type(session, "rw");
    AWAIT(session, session_check(session, "test -s gravitty-002.csv"));
    session_type(session, "q");
    AWAIT(session, session->ended);
    /* The area is constant, so the width goes as the root of the aspect: (40/39) / (80/23). */
    assert_true(session_check(
        session, "awk -F, 'FNR == 1 { n++; next } !(n in low) || $8 < low[n] { low[n] = $8 }"
                 " $8 > high[n] { high[n] = $8 } END { r = (high[2] - low[2]) / (high[1] - low[1]);"
                 " exit !(r > 0.48 && r < 0.6) }' *.csv"));
    session_finish(session, 0);
}

/* Skipping 5 frames at 30 a second and stepping 3 ticks comes to tick 13. */
TEST(skip_seed_and_steps_reach_the_state_of_a_batch_run)
{
    Session *session = start_paused("echo mine >gravitty-001.csv; " ASCII "--skip 5");
    session_type(session, "...w");
    AWAIT(session, session_shows(session, "saved gravitty-002.csv"));
    assert_true(session_check(session, "grep -qx mine gravitty-001.csv && " PROGRAM
                                       "-f csv -n 1 --skip 13 | cut -d, -f2- >batch && "
                                       "cut -d, -f2-15 gravitty-002.csv | cmp - batch"));
    session_quit(session);
}

/* Saved at tick 10 and run for 20 more, from another folder, it is the whole run at tick 30. */
TEST(the_scene_that_w_saves_goes_on_as_the_run_would_have)
{
    static const char *const scenes[] = {"solar -S time.integrator=verlet", "splash",
                                         "disc -S scene.count=300"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        char command[512];
        snprintf(command, sizeof command, "echo mine >gravitty-001.ini; " ASCII "--skip 5 %s",
                 scenes[i]);
        Session *session = start_paused(command);
        session_type(session, "w");
        AWAIT(session, session_shows(session, "run gravitty-002.ini"));
        snprintf(
            command, sizeof command,
            "grep -qx mine gravitty-001.ini && mkdir moved && mv gravitty-002.* moved && " PROGRAM
            "%s -f csv -n 1 --skip 30 | cut -d, -f3- >whole && " PROGRAM
            "moved/gravitty-002.ini -f csv -n 1 --skip 20 | cut -d, -f3- | cmp - whole",
            scenes[i]);
        assert_true(session_check(session, command));
        session_quit(session);
    }
}

TEST(w_keeps_the_colours_in_any_model_and_during_a_fling)
{
    static const char *const models[] = {"gravity", "repel"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        char command[256];
        snprintf(command, sizeof command,
                 "printf 'x,y,color\\n0,0,#123456\\n1,0,\\n' >t.csv; " ASCII
                 "t.csv -S scene.model=%s",
                 models[i]);
        Session *session = start_paused(command);
        session_mouse(session, RIGHT_BUTTON, 30, 18, false);
        session_mouse(session, RIGHT_BUTTON + MOVING, 35, 17, false);
        session_type(session, "w");
        AWAIT(session, session_shows(session, "saved gravitty-001.csv"));
        assert_true(session_check(session, "grep -q ',#123456$' gravitty-001.csv && " PROGRAM
                                           "gravitty-001.ini -n 1 -f null"));
        session_quit(session);
    }
}

/* All columns from the id on are the same in the table and in the first frame that resumes it. */
static void assert_resumes_as_saved(const char *command, const char *check)
{
    Session *session = start_paused(command);
    session_type(session, "w");
    AWAIT(session, session_shows(session, "run gravitty-001.ini"));
    assert_true(session_check(session, check));
    assert_true(session_check(session,
                              "cut -d, -f3- gravitty-001.csv >saved && " PROGRAM
                              "gravitty-001.ini -f csv -n 1 2>&1 | cut -d, -f3- | cmp - saved"));
    session_quit(session);
}

TEST(w_keeps_spins_paired)
{
    assert_resumes_as_saved(ASCII "atom -S scene.count=80 --skip 60",
                            "test $(grep -vc ',-1$' gravitty-001.csv) -gt 9");
}

TEST(w_keeps_the_places_of_nodes_whose_names_are_not_utf8)
{
    assert_resumes_as_saved("printf '\\310\\342 \\317\\345\\n\\316\\353 \\300\\355\\n"
                            "\\310\\342 \\300\\355\\n' >cp1251.edges; " ASCII
                            "cp1251.edges --skip 9",
                            "test $(wc -l <gravitty-001.csv) = 5");
}

TEST(tab_keeps_the_background_however_its_key_is_spelt)
{
    Session *session = start_paused(ASCII "thomson -s 16x4 -S ' Look.Background = #102030'");
    session_type(session, "\t");
    AWAIT(session, session_shows(session, "splash3d"));
    session_type(session, "p");
    AWAIT(session, session_shows(session, "saved gravitty-001.png"));
    assert_true(session_check(session, PROGRAM "splash3d -s 160x80 -S look.background=#102030 "
                                               "-o b.png && cmp b.png gravitty-001.png"));
    session_quit(session);
}

TEST(p_saves_the_frame_that_a_batch_run_draws)
{
    Session *session = start_paused(ASCII "-s 16x4");
    session_type(session, "p");
    AWAIT(session, session_shows(session, "saved gravitty-001.png"));
    assert_true(session_check(session, PROGRAM "-s 160x80 -S look.background=black -o b.png && "
                                               "cmp b.png gravitty-001.png"));
    session_quit(session);
}

TEST(p_saves_the_terminals_background)
{
    SessionConfig config = {.command = ASCII "-s 16x4", .persona = text_persona, .typeahead = " "};
    config.persona.background = "rgb:ffff/eeee/dddd";
    Session *session = session_start(config);
    AWAIT(session, session_shows(session, "paused") && session_picture_cells(session) > 0);
    session_type(session, "p");
    AWAIT(session, session_shows(session, "saved gravitty-001.png"));
    assert_true(session_check(session, PROGRAM "-s 160x80 -S look.background=#ffeedd -o b.png && "
                                               "cmp b.png gravitty-001.png"));
    session_quit(session);
}

TEST(a_save_that_fails_says_so_and_the_show_goes_on)
{
    Session *session = start_paused("cd /proc; " ASCII);
    session_type(session, "w");
    AWAIT(session, session_shows(session, "cannot save gravitty-001.csv"));
    session_quit(session);
}

TEST(tab_goes_round_the_scenes_and_back_to_the_users)
{
    Session *session =
        start_paused("printf 'name,x,y\\nAlpha,0,0\\nBeta,1,0\\n' >two.csv; " ASCII "two.csv");
    session_type(session, "\t");
    AWAIT(session, session_shows(session, "splash ") && !session_shows(session, "Alpha"));
    session_type(session, "\t");
    AWAIT(session, session_shows(session, "floaty"));
    session_type(session, "\033[Z\033[Z");
    AWAIT(session, session_shows(session, "Alpha"));
    session_quit(session);
}

TEST(v_goes_round_the_formats_that_work)
{
    const char *const names[] = {"sixel", "symbols", "blocks", "ascii", "braille", "sixel"};
    Session *session = session_run(mlterm_persona, "exec " PROGRAM "-s 160x120");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        AWAIT(session, session_shows(session, names[i]));
        session_type(session, "v");
    }
    session_quit(session);
}

TEST(help_and_status_come_and_go_and_leave_the_picture_as_it_was)
{
    Session *session = start_paused(ASCII "--color truecolor");
    const uint64_t before = whole_picture(session);
    session_type(session, "?");
    AWAIT(session, session_shows(session, "Fling") && session_shows(session, "Quit") &&
                       session_shows(session, "seed 1"));
    session_type(session, "?");
    AWAIT(session, session_shows(session, "Next colour map") && !session_shows(session, "Fling"));
    session_type(session, "?h");
    AWAIT(session, !session_shows(session, "paused") && !session_shows(session, "colour map"));
    session_type(session, "h");
    AWAIT(session, session_shows(session, "paused") && whole_picture(session) == before);

    screen_feed(session->terminal.screen, "stray words", strlen("stray words"));
    session_type(session, "\f");
    AWAIT(session, whole_picture(session) == before);
    session_quit(session);
}

TEST(the_help_has_a_line_for_each_key_that_acts)
{
    Session *session = start_paused(ASCII "dam -S fluid.particles=300");
    session_type(session, "?");
    AWAIT(session, session_shows(session, "Quit") && session_shows(session, "More"));
    assert_int_equal(screen_find(session->terminal.screen, "Splash") + 1,
                     screen_find(session->terminal.screen, "Make the bodies jump"));
    assert_true(session_shows(session, "Tilt gravity") && session_shows(session, "Zoom out"));
    assert_false(session_shows(session, "Orbit") || session_shows(session, "Steer"));
    session_type(session, "\t");
    AWAIT(session, session_shows(session, "Orbit") && !session_shows(session, "Tilt gravity"));
    session_quit(session);
}

#define HEAD_ON "printf 'x,y\\n-1,0\\n1,0\\n' >t.csv; " ASCII "t.csv --skip 100000"

TEST(a_halt_pauses_says_why_and_leaves_the_keys_working)
{
    Session *session = session_run(text_persona, HEAD_ON);
    AWAIT(session, session_shows(session, "paused") && session_shows(session, "meet at t = 2.22") &&
                       session_shows(session, "collisions.method=merge"));
    session_type(session, " r");
    AWAIT(session, session_shows(session, "t = 0 ") && !session_shows(session, " meet "));
    session_quit(session);

    session = session_run(text_persona, HEAD_ON " -n 5");
    AWAIT(session, session->ended);
    assert_true(session_shows(session, "gravitty: body 0 and body 1 meet"));
    session_finish(session, 1);
}

TEST(the_status_line_tells_the_pace_and_the_rates)
{
    Session *session = session_run(text_persona, ASCII);
    AWAIT(session, session_shows(session, " fps ") && session_shows(session, " kB/s"));
    session_type(session, "]]");
    AWAIT(session, session_shows(session, " x4 "));
    session_type(session, "[[[");
    AWAIT(session, session_shows(session, " x1/2 "));
    session_quit(session);
}

TEST(the_picture_follows_the_window_and_never_scrolls)
{
    Session *session = session_start((SessionConfig){
        .command = "exec " PROGRAM, .persona = mlterm_persona, .columns = 20, .rows = 7});
    AWAIT(session, session->terminal.sixel_width == 200 && session->terminal.sixel_height == 120);
    session_resize(session, 40, 10);
    AWAIT(session, session->terminal.sixel_width == 400 && session->terminal.sixel_height == 180);
    assert_int_equal(screen_find(session->terminal.screen, "splash"), 9);
    assert_int_equal(session_picture_cells(session), 0);
    session_quit(session);
}

TEST(keys_work_while_the_data_comes_on_standard_input)
{
    Session *session = start_paused("printf 'name,x,y\\nAlpha,0,0\\nBeta,1,0\\n' | " ASCII "-");
    session_type(session, "r?");
    AWAIT(session, session_shows(session, "Quit"));
    session_quit(session);
}

TEST(frames_and_duration_end_the_show)
{
    Session *session = session_run(text_persona, ASCII "-n 5 --skip 2 --stats s.csv");
    AWAIT(session, session->ended);
    assert_true(session_check(session,
                              "test \"$(cut -d, -f1 s.csv | xargs)\" = 'frame 2 3 4 5 6' &&"
                              "awk -F, 'NR == 2 { exit !($2 == 37 && $6 > 500) }' s.csv"));
    session_finish(session, 0);

    const double began = clock_seconds();
    session_finish(session_run(text_persona, ASCII "--duration 0.3"), 0);
    assert_true(clock_seconds() - began >= 0.3);
}

TEST(the_screensaver_has_no_status_line_and_quits_at_any_key)
{
    Session *session = session_run(text_persona, ASCII "--screensaver");
    AWAIT(session, session->terminal.frames >= 3);
    assert_false(session_shows(session, "splash"));
    session_type(session, UP);
    session_finish(session, 0);
}

TEST(the_probe_says_what_it_found_why_it_chose_and_what_would_help)
{
    Persona plain_xterm = xterm_persona;
    plain_xterm.attributes = "?64;1;2;6;9;15;22c";
    const struct {
        Persona persona;
        const char *patterns;
    } cases[] = {
        {xterm_persona, "auto *sixel|at most 1000x1000|XTerm\\(379\\)"},
        {kitty_persona, "auto *kitty|10x20 pixels \\(as the terminal says|sixel *no: "},
        {plain_xterm, "auto *symbols|hint.*-ti vt340|colours *truecolor"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Session *session = session_start((SessionConfig){
            .command = "exec " PROGRAM "--probe >report", .persona = cases[i].persona});
        AWAIT(session, session->ended);
        Buffer check = {0};
        buffer_printf(&check, "test $(grep -cE '%s' report) = 3%c", cases[i].patterns, '\0');
        assert_true(session_check(session, (const char *)check.bytes));
        buffer_release(&check);
        session_finish(session, 0);
    }
}

TEST(a_small_window_keeps_numbers_whole_and_the_way_out)
{
    Session *session = session_start((SessionConfig){.command = ASCII "solar --skip 100",
                                                     .persona = text_persona,
                                                     .columns = 41,
                                                     .rows = 8,
                                                     .typeahead = " "});
    AWAIT(session,
          session_shows(session, "paused  t = 10.95 yr") && session_shows(session, "ascii"));
    assert_false(session_shows(session, "yr  G"));
    session_type(session, "?");
    AWAIT(session, session_shows(session, "Quit"));
    session_quit(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pause_costs_no_bytes_and_no_time),
        cmocka_unit_test(each_camera_and_look_key_changes_the_picture),
        cmocka_unit_test(the_pointer_the_wheel_and_drags_move_the_camera_and_add_nothing),
        cmocka_unit_test(a_click_a_key_and_a_fling_add_planets_and_r_starts_again),
        cmocka_unit_test(the_old_mouse_reports_of_screen_and_tmux_work_too),
        cmocka_unit_test(arrows_and_drags_reach_a_tank),
        cmocka_unit_test(a_tank_takes_the_shape_of_the_window),
        cmocka_unit_test(skip_seed_and_steps_reach_the_state_of_a_batch_run),
        cmocka_unit_test(the_scene_that_w_saves_goes_on_as_the_run_would_have),
        cmocka_unit_test(w_keeps_the_colours_in_any_model_and_during_a_fling),
        cmocka_unit_test(w_keeps_spins_paired),
        cmocka_unit_test(w_keeps_the_places_of_nodes_whose_names_are_not_utf8),
        cmocka_unit_test(tab_keeps_the_background_however_its_key_is_spelt),
        cmocka_unit_test(p_saves_the_frame_that_a_batch_run_draws),
        cmocka_unit_test(p_saves_the_terminals_background),
        cmocka_unit_test(a_save_that_fails_says_so_and_the_show_goes_on),
        cmocka_unit_test(tab_goes_round_the_scenes_and_back_to_the_users),
        cmocka_unit_test(v_goes_round_the_formats_that_work),
        cmocka_unit_test(help_and_status_come_and_go_and_leave_the_picture_as_it_was),
        cmocka_unit_test(the_help_has_a_line_for_each_key_that_acts),
        cmocka_unit_test(a_halt_pauses_says_why_and_leaves_the_keys_working),
        cmocka_unit_test(the_status_line_tells_the_pace_and_the_rates),
        cmocka_unit_test(the_picture_follows_the_window_and_never_scrolls),
        cmocka_unit_test(keys_work_while_the_data_comes_on_standard_input),
        cmocka_unit_test(frames_and_duration_end_the_show),
        cmocka_unit_test(the_screensaver_has_no_status_line_and_quits_at_any_key),
        cmocka_unit_test(the_probe_says_what_it_found_why_it_chose_and_what_would_help),
        cmocka_unit_test(a_small_window_keeps_numbers_whole_and_the_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
