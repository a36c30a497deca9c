/* The prompt and the panel: their logic, and then the program on a pty. */
#include <stdio.h>
#include <string.h>

#include "app/live/knobs/panel.h"
#include "app/live/knobs/prompt.h"
#include "app/live/session.h"
#include "base/scalar.h"
#include "models/rig.h"

#define PROGRAM "\"$GRAVITTY\" "
#define ASCII RUN "-f ascii "
#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define LEFT "\033[D"

enum {
    LEFT_BUTTON = 0,
    MOVING = 32,
    WHEEL_UP = 64,
};

/* < and > stand for the arrows, ^ and ! for up and down, and ~ for Backspace. */
static void type(Prompt *prompt, const Scene *scene, const char *keys)
{
    const char marks[] = "<>^!~\r";
    const Button buttons[] = {BUTTON_LEFT, BUTTON_RIGHT,     BUTTON_UP,
                              BUTTON_DOWN, BUTTON_BACKSPACE, BUTTON_ENTER};
    prompt_open(prompt, "");
    for (; *keys; keys++) {
        const char *mark = strchr(marks, *keys);
        prompt_press(prompt, scene, mark ? buttons[mark - marks] : (Button)(unsigned char)*keys);
    }
}

TEST(the_line_is_completed_edited_and_recalled)
{
    const char *const lines[][2] = {
        {"grav\t", "gravity."},
        {"coll\tre\t", "collisions.restitution="},
        {"rest\t\t", "collisions.restitution=1"},
        {"collisions.s\t", "collisions.static_"},
        {"collisions.s\t\t\t", "collisions.static_turn="},
        {"Collisions.Method = m\t", "Collisions.Method = merge"},
        {"look.grid=\t\t\t", "look.grid=off"},
        {"flu\t", "flu"},
        {"abc<<X>>~", "aXb"},
        {"a\xc3\xa9\xe2\x98\x85<~", "a\xe2\x98\x85"},
        {"wall.law=box\027\027", "wall."},
        {"one two\001>\013", "o"},
        {"one two<\025", "o"},
        {"first\r", "first"},
        {"second\r", "second"},
        {"second\r", "second"},
        {"new^^^", "first"},
        {"new^^!!!", "new"},
    };
    Scene *scene = LOAD_SCENE("splash");
    static Prompt prompt;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        type(&prompt, scene, lines[i][0]);
        assert_string_equal(prompt.text, lines[i][1]);
    }
    scene_destroy(scene);
}

static void change(Scene *scene, Setting setting)
{
    char *value = setting.text;
    const char *name = strsep(&value, "=");
    const KeyTable *table;
    const Key *key = value ? schema_find(scene->schema, name, &table) : NULL;
    Error error;
    if (key && key->live && !scene_change(scene, name, value, &error)) {
        fail_msg("%s", error.message);
    }
}

TEST(any_input_keeps_both_in_bounds_and_the_panel_asks_only_for_valid_values)
{
    const Button buttons[] = {'\t',        '\t',         BUTTON_SHIFT_TAB, BUTTON_LEFT,
                              BUTTON_UP,   BUTTON_DOWN,  BUTTON_RIGHT,     BUTTON_RIGHT,
                              BUTTON_LEFT, BUTTON_ENTER, BUTTON_BACKSPACE};
    Random random = {1};
    static Prompt prompt;
    for (size_t place = 0; scene_builtin_name(place); place++) {
        Scene *scene = LOAD_SCENE(scene_builtin_name(place));
        Panel panel = {0};
        for (int i = 0; i < 200; i++) {
            const uint64_t bits = random_bits(&random);
            const Button button =
                bits % 8 ? buttons[(bits >> 8) % COUNT_OF(buttons)] : (Button)(bits >> 56);
            const int size = (int)((bits >> 16) % 90);
            prompt_press(&prompt, scene, button);
            const Hints hints = prompt_hints(&prompt, scene, size);
            assert_true(prompt.cursor <= strlen(prompt.text));
            assert_true((size_t)(hints.chosen_start + hints.chosen_length) <=
                        strlen(hints.rows[hints.chosen_row]));

            panel_follow(&panel, scene, i == 0);
            assert_non_null(panel_selected_key(&panel, scene));
            Setting setting = {""};
            const UserInput click = {INPUT_PRESS, BUTTON_MOUSE_LEFT, (float)((bits >> 24) % 30),
                                     (float)((bits >> 32) % 12), true};
            if (!panel_press(&panel, scene, button, &setting)) {
                panel_point(&panel, scene, size, click, &setting);
            }
            change(scene, setting);
            PanelLines lines;
            panel_compose(&panel, scene, size, true, &lines);
            assert_true(lines.count <= size);
            for (int row = 0; row < lines.count; row++) {
                assert_true(strlen(lines.items[row].text) < PANEL_COLUMNS);
            }
        }
        scene_destroy(scene);
    }
}

static Session *start_paused(const char *command)
{
    Session *session = session_start(
        (SessionConfig){.command = command, .persona = text_persona, .typeahead = " "});
    AWAIT(session, session_shows(session, "paused") && session_picture_cells(session) > 0);
    return session;
}

static void expect(Session *session, const char *keys, const char *words)
{
    session_type(session, "%s", keys);
    AWAIT(session, session_shows(session, words));
}

TEST(a_typed_key_acts_at_once_and_a_bad_one_is_only_a_message)
{
    Session *session = start_paused(ASCII "eight");
    expect(session, ":G=", "now 1, from 0");
    expect(session, "q\1772\r", "gravity.G = 2");
    expect(session, ":G=-1\r", "gravity.G is out of range");
    expect(session, ":gravty.G=3\r", "did you mean");
    expect(session, ":fluid.tension=3\r", "does not read fluid.tension");
    expect(session, ":scene.dimensions=7\r", "scene.dimensions is out of range");
    expect(session, ":G\r", "gravity.G is 2");
    expect(session, "...w", "saved");
    assert_true(session_check(session, PROGRAM
                              "eight -S gravity.G=2 -S \"time.dt=$(sed -n 's/^dt = //p' *.ini)\" "
                              "-S \"time.substeps=$(sed -n 's/^substeps = //p' *.ini)\" "
                              "-f csv -n 1 --skip 3 | cut -d, -f2-15 >batch && "
                              "cut -d, -f2-15 gravitty-001.csv | cmp - batch"));
    session_quit(session);
}

TEST(a_key_that_needs_a_restart_says_so_and_keeps_the_other_changes)
{
    Session *session = start_paused(ASCII);
    expect(session, ":restitution=0.25\r:scene.count=", "(Restarts)");
    expect(session, "5\r", "restarted with scene.count=5");
    expect(session, ":system.lightest=1e9\r", "above system.heaviest");
    expect(session, "rw", "saved");
    assert_true(session_check(
        session, "grep -qx 'restitution = 0.25' *.ini && test $(wc -l <gravitty-001.csv) = 7"));
    expect(session, "\tw", "saved gravitty-002");
    assert_true(session_check(session, "test $(wc -l <gravitty-002.csv) -gt 7"));
    session_quit(session);
}

TEST(another_model_gets_its_own_knobs)
{
    Session *session = start_paused(ASCII "disc");
    expect(session, ":scene.model=gravity\r", "restarted with scene.model=gravity");
    expect(session, "K", "Backspace resets");
    expect(session, ":G=3\r", "gravity.G = 3");
    expect(session, "\177", "gravity.G = 1 ");
    expect(session, DOWN RIGHT, "collisions.method = ");
    expect(session, "\177", "collisions.method = none");
    session_quit(session);
}

TEST(changes_last_through_a_restart_of_a_script_and_end_with_tab)
{
    Session *session = start_paused("printf '[scene]\\ncount = 5\\n[at 9]\\nlook.grid = off\\n' "
                                    ">s.ini; " ASCII "s.ini");
    expect(session, ":dt=0.00125\r", "time.dt = 0.00125");
    expect(session, "rw", "saved gravitty-001");
    assert_true(session_check(session, "grep -qx 'dt = 0.00125' gravitty-001.ini"));
    session_quit(session);

    session = start_paused(ASCII "eight");
    expect(session, ":G=2\r", "gravity.G = 2");
    expect(session, "\t\033[Zw", "saved gravitty-001");
    assert_true(session_check(session, "grep -qx 'G = 1' gravitty-001.ini"));
    session_quit(session);
}

TEST(a_scene_that_cannot_be_loaded_again_costs_nothing_else)
{
    Session *session =
        start_paused("mkfifo s.ini; printf '[scene]\\ncount = 5\\n' >s.ini & " ASCII "s.ini");
    expect(session, ":G=2\r", "gravity.G = 2");
    expect(session, "\t\033[Zw", "saved gravitty-001");
    assert_true(session_check(session, "grep -qx 'count = 5' gravitty-001.ini"));
    session_quit(session);

    session = start_paused("printf '[scene]\\ncount = 5\\n' >s.ini; " ASCII "s.ini");
    expect(session, ":G=2\r", "gravity.G = 2");
    expect(session, "\t", "splash");
    assert_true(session_check(session, "echo '[broken' >s.ini"));
    expect(session, "\033[Z", "s.ini:1");
    expect(session, ":scene.count=7\r", "restarted with scene.count=7");
    session_quit(session);
}

TEST(a_view_along_an_axis_lasts_through_restarts)
{
    Session *session = start_paused(ASCII "-S camera.spin=600");
    expect(session, "......:camera.spin=0\r", "camera.spin = 0");
    expect(session, "XOw", "saved gravitty-001");
    expect(session, "rw", "saved gravitty-002");
    expect(session, ":scene.count=5\r", "restarted with scene.count=5");
    expect(session, "w", "saved gravitty-003");
    assert_true(session_check(session, "test $(cat *.ini | grep -cx -e 'view = x' -e 'azimuth = 0' "
                                       "-e 'projection = orthographic') = 9"));
    session_quit(session);
}

/* Bodies 0 and 1 merge at once, so the rows of those after them are one less than their ids. */
TEST(a_saved_run_follows_and_picks_the_same_bodies)
{
    Session *session = start_paused(
        "printf 'mass,x,y,radius\\n1,0,0,1\\n2,0.5,0,1\\n1,50,0,1\\n1,0,50,1\\n' >t.csv; " ASCII
        "t.csv -S collisions.method=merge -S camera.follow=2 -S select.pick=3,2");
    expect(session, "..w", "saved gravitty-001");
    assert_true(session_check(session, "grep -qx 'follow = 1' gravitty-001.ini && "
                                       "grep -qx 'pick = 2,1' gravitty-001.ini"));
    session_quit(session);
}

TEST(the_arrows_and_the_mouse_turn_the_knobs)
{
    Session *session = start_paused(ASCII "floaty -S fluid.particles=300");
    expect(session, "K", "fluid.viscosity");
    expect(session, RIGHT RIGHT, "fluid.gravity = 40");
    expect(session, DOWN LEFT, "fluid.tension = 0.5");
    expect(session, "\177", "fluid.tension = 1");
    const int row = screen_find(session->terminal.screen, "fluid.viscosity") + 1;
    session_mouse(session, LEFT_BUTTON, 77, row, false);
    AWAIT(session, session_shows(session, "fluid.viscosity = 20"));
    session_mouse(session, LEFT_BUTTON + MOVING, 10, 20, false);
    session_mouse(session, LEFT_BUTTON, 10, 20, true);
    AWAIT(session, session_shows(session, "fluid.viscosity = 0"));
    session_mouse(session, WHEEL_UP, 60, row, false);
    AWAIT(session, session_shows(session, "fluid.viscosity = 1"));
    expect(session, "\r7.5\r", "fluid.viscosity = 7.5");
    session_type(session, "K");
    AWAIT(session, !session_shows(session, "fluid.tension"));
    session_quit(session);
}

TEST(changes_are_recorded_and_replay_to_the_same_state)
{
    Session *session = start_paused(ASCII "floaty -S fluid.particles=300 --record take.ini");
    expect(session, "..:fluid.gravity=100\r", "fluid.gravity = 100");
    expect(session, "..K" DOWN RIGHT, "fluid.tension = 1.5");
    expect(session, "..w", "saved");
    session_type(session, "q");
    AWAIT(session, session->ended);
    assert_true(session_check(session, PROGRAM
                              "take.ini -f csv -n 1 --skip 6 2>&1 | cut -d, -f2-15 >batch && "
                              "cut -d, -f2-15 gravitty-001.csv | cmp - batch"));
    session_finish(session, 0);
}

TEST(a_halted_run_starts_again_with_the_remedy)
{
    Session *session =
        session_run(text_persona, "printf 'mass,x,y\\n1,0,0\\n1,1,0\\n' >t.csv; " ASCII
                                  "t.csv -S time.substeps=5000");
    AWAIT(session, session_shows(session, "meet at"));
    expect(session, ":softening=0.1\r", "restarted with gravity.softening=0.1");
    AWAIT(session, !session_shows(session, "meet at"));
    session_quit(session);

    session = session_run(text_persona,
                          ASCII "-S time.speed_limit=0 -S wall.law=none -S look.color_by=speed");
    AWAIT(session, session_shows(session, "splash"));
    expect(session, ":G=1e60\r:dt=1e100\r", "no longer finite");
    expect(session, ":G\r", "gravity.G is 1e");
    session_type(session, "q");
    AWAIT(session, session->ended);
    session_finish(session, 0);
}

TEST(typed_utf8_stays_whole)
{
    Session *session = session_run(text_persona, ASCII "eight --record u.ini && "
                                                       "grep -q '= *é Ж$' u.ini");
    AWAIT(session, session_shows(session, "eight"));
    /* Without its high bit, the second byte of ё is Q. */
    expect(session, "ё:look.title=é €\177Жё\177\r", "? ?"); /* The title, in ASCII. */
    session_quit(session);

    static Prompt prompt;
    char keys[SETTING_BYTES + 8] = "";
    memset(keys, 'a', SETTING_BYTES - 3);
    memcpy(keys + SETTING_BYTES - 3, "€é", sizeof "€é");
    type(&prompt, NULL, keys);
    assert_string_equal(prompt.text + SETTING_BYTES - 3, "é");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_line_is_completed_edited_and_recalled),
        cmocka_unit_test(any_input_keeps_both_in_bounds_and_the_panel_asks_only_for_valid_values),
        cmocka_unit_test(a_typed_key_acts_at_once_and_a_bad_one_is_only_a_message),
        cmocka_unit_test(a_key_that_needs_a_restart_says_so_and_keeps_the_other_changes),
        cmocka_unit_test(another_model_gets_its_own_knobs),
        cmocka_unit_test(changes_last_through_a_restart_of_a_script_and_end_with_tab),
        cmocka_unit_test(a_scene_that_cannot_be_loaded_again_costs_nothing_else),
        cmocka_unit_test(a_view_along_an_axis_lasts_through_restarts),
        cmocka_unit_test(a_saved_run_follows_and_picks_the_same_bodies),
        cmocka_unit_test(the_arrows_and_the_mouse_turn_the_knobs),
        cmocka_unit_test(changes_are_recorded_and_replay_to_the_same_state),
        cmocka_unit_test(a_halted_run_starts_again_with_the_remedy),
        cmocka_unit_test(typed_utf8_stays_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
