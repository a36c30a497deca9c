/* The config file and the themes, on a pty. */
#include "app/live/session.h"
#include "base/color.h"
#include "base/scalar.h"

#define WRITE(path, text) "mkdir -p $(dirname " path ") && printf '" text "' >" path "; "
#define CONFIG(text) "export XDG_CONFIG_HOME=$PWD; " WRITE("gravitty/config.ini", text)
#define LOOKS CONFIG("[look]\\ntheme=dusk\\ngrid=off\\nbloom=off\\n")
#define SAVED(number, line) "grep -qx '" line "' gravitty-00" #number ".ini"

static void save(Session *session, const char *keys, const char *notice)
{
    session_type(session, "%s", keys);
    AWAIT(session, session_shows(session, notice));
}

TEST(probe_names_the_first_file_that_the_xdg_rules_find)
{
#define FILES                                             \
    WRITE("own/gravitty/config.ini", "[live]\\nfps=7\\n") \
    WRITE("home/.config/gravitty/config.ini", "")         \
    WRITE("b/gravitty/config.ini", "") "export HOME=$PWD/home XDG_CONFIG_DIRS=own:$PWD/a:$PWD/b; "
#define PROBE(before, after) FILES before " " RUN "--probe -o report " after
    const char *const cases[][2] = {
        {PROBE("XDG_CONFIG_HOME=$PWD/own", ""),
         "grep -qx \"config  *$PWD/own/gravitty/config.ini\" report && grep -q 'fps = 7' report"},
        {PROBE("XDG_CONFIG_HOME=own", ""), "grep -q '^config .*/home/.config/gravitty/' report"},
        {PROBE("XDG_CONFIG_HOME=$PWD/a", ""), "grep -q '^config .*/b/gravitty/' report"},
        {PROBE("XDG_CONFIG_HOME=$PWD/a XDG_CONFIG_DIRS=/dev/null", ""),
         "grep -q '^config  *none; there is no .*/a/gravitty/config.ini' report"},
        {PROBE("XDG_CONFIG_HOME=$PWD/own", "--no-config"), "grep -qx 'config  *none' report"},
        {PROBE("XDG_CONFIG_HOME=$PWD/own", "--config /dev/null"),
         "grep -qx 'config  */dev/null' report"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Session *session = session_run(text_persona, cases[i][0]);
        AWAIT(session, session->ended);
        assert_true(session_check(session, cases[i][1]));
        session_finish(session, 0);
    }
}

TEST(a_bad_line_leaves_the_terminal_untouched)
{
    Session *session = session_run(xterm_persona, CONFIG("[look]\\ngrid=maybe\\n") RUN "2>err");
    AWAIT(session, session->ended);
    assert_int_equal(session->terminal.bytes, 0);
    assert_true(session_check(session, "grep -q 'gravitty/config.ini:2: .*maybe' err"));
    session_finish(session, 2);
}

TEST(it_sets_the_format_unless_an_option_does)
{
    Session *session = session_run(mlterm_persona, CONFIG("[live]\\nformat=braille\\n") RUN);
    AWAIT(session, session_shows(session, "braille"));
    session_quit(session);
    session = session_run(text_persona, CONFIG("[live]\\nformat=braille\\n") RUN "-f auto");
    AWAIT(session, session_shows(session, "symbols"));
    session_quit(session);
}

/* splash.ini asks for the grid. */
TEST(it_comes_after_set_and_before_a_built_in_scene_and_is_saved)
{
    Session *session = session_run(text_persona, LOOKS RUN "-S look.bloom=on --record t.ini");
    AWAIT(session, session_shows(session, "splash"));
    save(session, "w", "saved gravitty-001");
    assert_true(session_check(session, SAVED(1, "theme = dusk") " && " SAVED(
                                           1, "grid = off") " && " SAVED(1, "bloom = on")));
    assert_true(session_check(session, "grep -qx 'theme = dusk' t.ini"));
    save(session, "\tw", "saved gravitty-002");
    assert_true(session_check(session, SAVED(2, "theme = dusk") " && " SAVED(2, "bloom = on")));
    session_quit(session);
}

TEST(the_users_scene_file_comes_first_and_a_model_skips_what_it_does_not_read)
{
    Session *session =
        session_run(text_persona, LOOKS WRITE("s.ini", "[scene]\\nmodel=repel\\ncount=9\\n"
                                                       "[look]\\ntheme=neon\\n") RUN "s.ini");
    AWAIT(session, session_shows(session, "s.ini"));
    save(session, "w", "saved gravitty-001");
    assert_true(session_check(session, SAVED(1, "theme = neon") " && " SAVED(1, "bloom = off")));
    save(session, "\tw", "saved gravitty-002");
    assert_true(session_check(session, SAVED(2, "theme = dusk")));
    session_quit(session);
}

TEST(a_theme_that_is_chosen_by_key_outlasts_the_scene)
{
    Session *session = session_run(text_persona, LOOKS RUN);
    AWAIT(session, session_shows(session, "splash"));
    save(session, "T", "neon");
    save(session, "\tw", "saved gravitty-001");
    assert_true(session_check(session, SAVED(1, "theme = neon")));
    session_quit(session);
}

static bool shows_green(Session *session)
{
    size_t green = 0;
    for (int row = 0; row < 23; row++) {
        for (int column = 0; column < 80; column++) {
            const CellColor bits = screen_cell(session->terminal.screen, column, row).background;
            const Rgb color = color_from_bits((uint32_t)bits);
            green += color.green > color.red + 60 && color.green > color.blue + 60;
        }
    }
    return green > 100;
}

/* Each colour of the pretender's palette is green, and so then is the water. */
TEST(the_terminal_is_asked_for_its_palette_when_its_theme_is_wanted)
{
#define WATER RUN "floaty -S fluid.particles=300 -f blocks --color truecolor "
    Session *session = session_run(text_persona, WATER "-S look.theme=terminal");
    AWAIT(session, shows_green(session));
    session_quit(session);
    session = session_run(text_persona, WATER);
    AWAIT(session, session_shows(session, "floaty") && session->terminal.frames > 2);
    assert_false(shows_green(session));
    session_type(session, ":theme=terminal\r");
    AWAIT(session, shows_green(session));
    session_quit(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(probe_names_the_first_file_that_the_xdg_rules_find),
        cmocka_unit_test(a_bad_line_leaves_the_terminal_untouched),
        cmocka_unit_test(it_sets_the_format_unless_an_option_does),
        cmocka_unit_test(it_comes_after_set_and_before_a_built_in_scene_and_is_saved),
        cmocka_unit_test(the_users_scene_file_comes_first_and_a_model_skips_what_it_does_not_read),
        cmocka_unit_test(a_theme_that_is_chosen_by_key_outlasts_the_scene),
        cmocka_unit_test(the_terminal_is_asked_for_its_palette_when_its_theme_is_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
