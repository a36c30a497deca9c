/* Play inside a real tmux, with a pretender for the terminal outside. tmux_test.sh runs this. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/live/session.h"
#include "base/scalar.h"
#include "base/text.h"

#define TMUX "\"$TMUX_PROGRAM\" $TMUX_OPTIONS "
#define PLAY "\"$GRAVITTY\" --seed 1 "
#define PREFIX "\002"
#define PASSTHROUGH_IS(value) "test \"$(" TMUX "show -pqv -t %0 allow-passthrough)\" = '" value "'"

static const Persona new_kitty = {
    .attributes = "?62;c", .version = "kitty(0.35.2)", .cell_size = "6;20;10t", .kitty = true};

static void use_any_tmux(void)
{
    setenv("TMUX_PROGRAM", "tmux", 1);
}

static void use_new_tmux(void)
{
    const char *program = getenv("NEW_TMUX");
    if (!program || !*program) {
        skip();
        return;
    }
    setenv("TMUX_PROGRAM", program, 1);
}

static Session *start(Persona persona, const char *command)
{
    return session_start((SessionConfig){.command = command,
                                         .persona = persona,
                                         .columns = 60,
                                         .rows = 16,
                                         .pixel_width = 600,
                                         .pixel_height = 320});
}

/* For a shell command that tmux may take a moment to make true. */
static bool holds(Session *session, const char *command)
{
    session_run_for(session, 0.05);
    return session_check(session, command);
}

static int kill_server(void **state)
{
    (void)state;
    const Session anywhere = {.folder = "/"};
    session_check(&anywhere, TMUX "kill-server 2>/dev/null; for i in $(seq 100); do " TMUX
                                  "has-session 2>/dev/null || break; sleep 0.1; done; sleep 0.1");
    return 0;
}

/* Reads a row as kitty's document says: U+10EEEE in the colour of the id's low byte, with
 * marks for the row, the column and the top byte; a bare one continues the cell to its left. */
static bool read_placeholders(Session *session, int row, uint32_t *id, int *image_row, int *columns)
{
    static const uint32_t MARKS[] = {0x305, 0x30D, 0x30E, 0x310}; /* For 0 to 3. */
    Screen *screen = session->terminal.screen;
    const char *text = screen_row(screen, row);
    uint32_t first[4] = {0};
    for (size_t i = 0; i < COUNT_OF(first) && *text; i++) {
        first[i] = text_take_character(&text);
    }
    *image_row = -1;
    for (int i = 0; i < (int)COUNT_OF(MARKS); i++) {
        *image_row = first[1] == MARKS[i] ? i : *image_row;
    }
    *id = (uint32_t)screen_cell(screen, 0, row).foreground;
    for (*columns = 1; *text && text_take_character(&text) == 0x10EEEE; ++*columns) {
        if (screen_cell(screen, *columns, row).foreground != (CellColor)*id) {
            return false;
        }
    }
    return first[0] == 0x10EEEE && first[2] == MARKS[0] && first[3] > 0x300 && *image_row >= 0;
}

/* Each row of cells names its own row of an image that the terminal has, and that is as wide. */
static bool shows_placeholders(Session *session, int rows, int wanted_columns)
{
    int expected_row = 0;
    for (int row = 0; row < rows; row++) {
        uint32_t id;
        int image_row;
        int columns;
        if (!read_placeholders(session, row, &id, &image_row, &columns)) {
            return false;
        }
        const VirtualPlacement placement = session->terminal.placements[id & 0xFF];
        if (image_row != expected_row || columns != wanted_columns ||
            placement.columns != columns || placement.width != 10 * columns ||
            placement.height != 20 * placement.rows) {
            return false;
        }
        expected_row = (image_row + 1) % placement.rows;
    }
    return expected_row == 0;
}

static bool has_placements(const Session *session)
{
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(session->terminal.placements); i++) {
        any |= session->terminal.placements[i].columns > 0;
    }
    return any;
}

TEST(kitty_outside_gets_placeholders_that_keep_to_the_pane)
{
    use_any_tmux();
    Session *session = start(new_kitty, "exec " TMUX "new-session '" PLAY "; echo over; exec cat'");
    AWAIT(session, shows_placeholders(session, 15, 60) && session_shows(session, "kitty"));
    assert_true(session_check(session, PASSTHROUGH_IS("on")));
    assert_true(session_check(session, "test \"$(" TMUX "show -gwv allow-passthrough)\" = off"));
    assert_true(session_check(session, TMUX "split-window -dh -l 19 cat"));
    AWAIT(session, shows_placeholders(session, 15, 40));
    session_type(session, "q");
    AWAIT(session, session_shows(session, "over") && !has_placements(session));
    assert_true(session_check(session, PASSTHROUGH_IS("")));
    session_end(session);
}

TEST(passthrough_is_put_back_when_stopped_or_killed)
{
    use_any_tmux();
    Session *session = start(new_kitty, "exec " TMUX "new-session 'sh -i'");
    AWAIT(session, session_picture_cells(session) > 0);
    session_type(session, "sh -c 'echo $$ >pid; exec " PLAY "'\r");
    AWAIT(session, shows_placeholders(session, 15, 60));
    session_type(session, "\032");
    AWAIT(session, session_shows(session, "Stopped"));
    assert_true(session_check(session, PASSTHROUGH_IS("")));
    session_type(session, "fg\r");
    AWAIT(session, shows_placeholders(session, 15, 60) && holds(session, PASSTHROUGH_IS("on")));
    assert_true(session_check(session, "kill -KILL $(cat pid)"));
    AWAIT(session, holds(session, PASSTHROUGH_IS("")));
    session_end(session);
}

TEST(a_pane_that_refuses_passthrough_gets_text_and_keeps_its_setting)
{
    use_any_tmux();
    Session *session = start(new_kitty, "exec " TMUX "new-session 'sleep 1; " PLAY
                                        "; echo over; exec cat' \\; set -p allow-passthrough off");
    AWAIT(session, session_shows(session, "symbols"));
    session_type(session, "q");
    AWAIT(session, session_shows(session, "over"));
    assert_int_equal(session->terminal.kitty_images, 0);
    assert_true(session_check(session, PASSTHROUGH_IS("off")));
    session_end(session);
}

TEST(one_picture_is_left_as_placeholders)
{
    use_any_tmux();
    Session *session = start(new_kitty, "exec " TMUX "new-session 'sleep 1; " PLAY
                                        "-n 1 -s 200x80; echo over; exec cat'");
    AWAIT(session, session_shows(session, "over"));
    assert_true(shows_placeholders(session, 4, 20));
    assert_int_equal(screen_find(session->terminal.screen, "over"), 4);
    assert_true(session_check(session, PASSTHROUGH_IS("")));
    session_end(session);
}

static bool has_true_color(Session *session)
{
    bool found = false;
    for (int i = 0; i < 60 * 15; i++) {
        found |= screen_cell(session->terminal.screen, i % 60, i / 60).foreground > 0xFF;
    }
    return found;
}

TEST(text_is_in_true_colour_when_the_client_has_it)
{
    use_any_tmux();
    Session *session = start(text_persona, "exec " TMUX "-T RGB new-session '" PLAY "'");
    AWAIT(session, session_shows(session, "symbols") && has_true_color(session));
    session_end(session);
}

/* The pretender keeps its replies, as a link does that is full. */
TEST(frames_wait_for_the_outer_terminal)
{
    use_new_tmux();
    Session *session = start(mlterm_persona, "exec " TMUX "new-session '" PLAY "-s 80x60 -r 100'");
    AWAIT(session, session->terminal.sixels > 5 && session->terminal.frames > 5);
    const size_t before = session->terminal.sixels;
    session->holds_replies = true;
    session_run_for(session, 0.4);
    assert_in_range(session->terminal.sixels - before, 0, 20); /* Of the 40 that were due. */
    session->holds_replies = false;
    AWAIT(session, session->terminal.sixels > before + 25);
    session_end(session);
}

TEST(the_clients_are_redrawn_when_a_sixel_pane_shrinks)
{
    use_new_tmux();
    Session *session = start(mlterm_persona, "exec " TMUX "new-session '" PLAY "'");
    AWAIT(session, session->terminal.sixels > 5);
    assert_true(session_check(session, TMUX "split-window -h cat"));
    AWAIT(session, holds(session, TMUX "show-messages | grep -q 'command: refresh-client'"));
    session_end(session);
}

/* Replies pile up, and then come between the prefix and its key, or after the switch. */
static void type_amid_replies(Session *session, const char *key)
{
    session->holds_replies = true;
    session_type(session, PREFIX);
    session_run_for(session, 0.1);
    session->holds_replies = false;
    session_run_for(session, 0.05);
    session->holds_replies = true;
    session_run_for(session, 0.1);
    session_type(session, "%s", key);
    session_run_for(session, 0.05);
    session->holds_replies = false;
}

#define ACTIVE_PANE_IS(id) "test \"$(" TMUX "display -p '#{pane_id}')\" = " id
#define RECORDER "'stty raw -echo; exec cat >>typed'"

static void expect_no_stray_reply(void)
{
    Session *first = start(mlterm_persona, "SSH_CONNECTION=yes exec " TMUX "new-session '" PLAY
                                           "-s 80x60' \\; split-window -dh -l 5 " RECORDER);
    AWAIT(first, session_shows(first, "fps") && holds(first, "test -e typed"));
    type_amid_replies(first, "o");
    AWAIT(first, holds(first, ACTIVE_PANE_IS("%1")));

    Session *second = start(mlterm_persona, "exec " TMUX "attach");
    AWAIT(second, (session_pump(first), session_shows(second, "fps")));
    type_amid_replies(first, "d");
    AWAIT(first, (session_pump(second), first->ended));
    const size_t bytes = second->terminal.bytes;
    AWAIT(second, second->terminal.bytes > bytes + 20000);
    session_type(second, "!");
    AWAIT(second, holds(second, "true") && session_check(first, "test -s typed"));
    assert_true(session_check(first, "test \"$(cat typed)\" = '!'"));
    session_end(first);
    session_end(second);
}

TEST(no_reply_lands_in_another_pane_of_a_new_tmux)
{
    use_new_tmux();
    expect_no_stray_reply();
}

TEST(no_reply_lands_in_another_pane_of_any_tmux)
{
    use_any_tmux();
    expect_no_stray_reply();
}

TEST(a_client_without_sixel_turns_the_picture_to_text_while_it_stays)
{
    use_new_tmux();
    Session *first = start(mlterm_persona, "exec " TMUX "new-session '" PLAY "-s 160x120'");
    AWAIT(first, session_shows(first, "sixel"));
    Session *second = start(text_persona, "exec " TMUX "attach");
    AWAIT(second, (session_pump(first), session_shows(second, "symbols")));
    session_type(second, PREFIX "d");
    AWAIT(first, (session_pump(second), second->ended && session_shows(first, "sixel")));
    session_end(first);
    session_end(second);
}

/* The reply would come from the outer terminal after we have gone, and be typed at the prompt. */
TEST(gnu_screen_gets_one_picture_as_text_and_passes_no_question_on)
{
    Session *session = start(xterm_persona, "mkdir -m 700 sockets; SCREENDIR=$PWD/sockets exec "
                                            "screen -c /dev/null sh -c '" PLAY
                                            "-n 1 -f sixel -s 300x100; echo over; "
                                            "head -n 1 >typed'");
    session->holds_replies = true;
    AWAIT(session, session_shows(session, "over"));
    assert_true(session_shows(session, "sixel: the terminal does not list it"));
    session->holds_replies = false;
    session_run_for(session, 0.1);
    session_type(session, "!\r");
    AWAIT(session, session->ended);
    assert_true(session->terminal.sixels == 0 &&
                session_check(session, "test \"$(cat typed)\" = '!'"));
    session_end(session);
}

#define CASE(name) cmocka_unit_test_teardown(name, kill_server)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(kitty_outside_gets_placeholders_that_keep_to_the_pane),
        CASE(passthrough_is_put_back_when_stopped_or_killed),
        CASE(a_pane_that_refuses_passthrough_gets_text_and_keeps_its_setting),
        CASE(one_picture_is_left_as_placeholders),
        CASE(text_is_in_true_colour_when_the_client_has_it),
        CASE(frames_wait_for_the_outer_terminal),
        CASE(the_clients_are_redrawn_when_a_sixel_pane_shrinks),
        CASE(no_reply_lands_in_another_pane_of_a_new_tmux),
        CASE(no_reply_lands_in_another_pane_of_any_tmux),
        CASE(a_client_without_sixel_turns_the_picture_to_text_while_it_stays),
        cmocka_unit_test(gnu_screen_gets_one_picture_as_text_and_passes_no_question_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
