/* One picture, left above the prompt. */
#include <string.h>

#include "app/live/session.h"
#include "base/scalar.h"

#define STILL "\"$GRAVITTY\" -n 1 "
#define THEN_PROMPT " && printf 'prompt$'"

static Session *print(Persona persona, const char *command)
{
    Session *session = session_start((SessionConfig){.command = command,
                                                     .persona = persona,
                                                     .columns = 140,
                                                     .pixel_width = 1400,
                                                     .pixel_height = 480});
    AWAIT(session, session->ended);
    assert_int_equal(session->status, 0);
    assert_false(screen_state(session->terminal.screen).alternate);
    return session;
}

TEST(the_best_format_is_left_above_the_prompt)
{
    Session *session = print(mlterm_persona, STILL "-s 80x60" THEN_PROMPT);
    assert_int_equal(session->terminal.sixels, 1);
    session_finish(session, 0);

    session = print(kitty_persona, STILL "-s 80x60" THEN_PROMPT);
    assert_true(session->terminal.kitty_shown && session->terminal.kitty_deletions == 0);
    session_end(session);

    session = print(text_persona, STILL "-s 40x10" THEN_PROMPT);
    assert_true(session_picture_cells(session) > 30 && session->terminal.bytes_past_ascii > 0);
    assert_string_equal(screen_row(session->terminal.screen, 10), "prompt$");
    session_finish(session, 0);
}

TEST(a_format_that_cannot_be_shown_gives_text_and_a_warning)
{
    const char *const commands[] = {STILL "-f sixel -s 300x200", STILL "-f kitty -s 300x200",
                                    "STY=yes TERM=screen-256color " STILL "-f kitty -s 300x200"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Session *session = print(text_persona, commands[i]);
        assert_true(session_shows(session, "this is symbols instead"));
        assert_int_equal(session->terminal.sixels + session->terminal.kitty_images, 0);
        assert_in_range(session->terminal.longest_string, 0, 64);
        session_finish(session, 0);
    }
}

TEST(a_wide_picture_is_tiled_with_the_modes_that_it_needs)
{
    Persona persona = xterm_persona;
    persona.registers = "?1;0;16S";
    persona.sixel_mode = true;
    Session *session = print(persona, STILL "-f sixel -s 1300x300" THEN_PROMPT);
    const Pretender *terminal = &session->terminal;
    assert_true(terminal->sixels == 2 && terminal->widest_sixel == 1000 &&
                terminal->sixel_width == 300);
    assert_true(terminal->sixel_registers == 256 && terminal->sixels_at_corner == 0);
    assert_int_equal(terminal->registers_set, 16);
    assert_string_equal(screen_row(terminal->screen, 15), "prompt$");
    session_finish(session, 0);
}

TEST(text_on_white_is_drawn_for_white)
{
    Persona persona = text_persona;
    persona.background = "rgb:ffff/ffff/ffff";
    Session *session = print(persona, STILL "solar -f ascii --color truecolor");
    int glyphs = 0;
    for (int i = 0; i < 140 * 23; i++) {
        const TextCell cell = screen_cell(session->terminal.screen, i % 140, i / 140);
        const int lightness =
            (cell.foreground >> 16) + (cell.foreground >> 8 & 255) + (cell.foreground & 255);
        assert_true(cell.background == CELL_COLOR_DEFAULT || cell.background > 0x808080);
        assert_true(cell.glyph == ' ' || lightness < 3 * 215);
        glyphs += cell.glyph != ' ';
    }
    assert_true(glyphs > 20);
    session_finish(session, 0);
}

TEST(a_terminal_that_cannot_be_asked_still_gets_the_named_format)
{
    const char *const commands[] = {"TERM=dumb " STILL "-f sixel -s 80x60",
                                    "set -m; " STILL "-f sixel -s 80x60 & wait $!"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Session *session = print(text_persona, commands[i]);
        assert_int_equal(session->terminal.sixels, 1);
        session_finish(session, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_format_is_left_above_the_prompt),
        cmocka_unit_test(a_format_that_cannot_be_shown_gives_text_and_a_warning),
        cmocka_unit_test(a_wide_picture_is_tiled_with_the_modes_that_it_needs),
        cmocka_unit_test(text_on_white_is_drawn_for_white),
        cmocka_unit_test(a_terminal_that_cannot_be_asked_still_gets_the_named_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
