/* An asciicast, played into libvterm. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "support/screen.h"
#include "support/unit.h"

#define SHOW "\"$GRAVITTY\" eight -s 40x12 -r 20 -S 'look.title=a\"\\ 100%s' "

enum {
    COLUMNS = 40,
    ROWS = 12,
    FRAMES = 30,
};

static Buffer output_of(const char *command)
{
    FILE *pipe = popen(command, "r"); /* NOLINT(cert-env33-c) */
    assert_non_null(pipe);
    Buffer bytes = {0};
    for (int byte; (byte = fgetc(pipe)) != EOF;) {
        buffer_append(&bytes, &(uint8_t){(uint8_t)byte}, 1);
    }
    buffer_append(&bytes, "", 1);
    assert_int_equal(pclose(pipe), 0);
    return bytes;
}

/* Undoes a JSON string's escapes in place, and gives what follows its closing quote. */
static const char *unquote(char *text)
{
    const char *from = text;
    for (; *from != '"'; from++) {
        assert_true((uint8_t)*from >= ' ');
        if (*from == '\\' && *++from == 'u') {
            *text++ = (char)strtol((char[]){from[1], from[2], from[3], from[4], 0}, NULL, 16);
            from += 4;
        } else {
            *text++ = *from;
        }
    }
    *text = '\0';
    return from + 1;
}

/* Moves, colours, erasing and the cursor's visibility: nothing that a terminal would answer. */
static void assert_no_queries(const char *text)
{
    while ((text = strchr(text, '\033'))) {
        assert_int_equal(text[1], '[');
        text += 2 + strspn(text + 2, "0123456789;?");
        assert_true(*text && strchr("ABCDGHJKXmhl", *text));
    }
}

static Screen *play(const char *command)
{
    Buffer cast = output_of(command);
    Screen *screen = screen_create(COLUMNS, ROWS);
    char *rest = (char *)cast.bytes;
    assert_non_null(strstr(strsep(&rest, "\n"), "{\"version\": 2, \"width\": 40, \"height\": 12,"));
    for (int event = 0; event <= FRAMES; event++) {
        char *line = strsep(&rest, "\n");
        assert_int_equal(line[0], '[');
        assert_near(strtod(line + 1, &line), event / 20.0, 1e-6);
        assert_memory_equal(line, ", \"o\", \"", 8);
        assert_string_equal(unquote(line + 8), "]");
        assert_no_queries(line + 8);
        screen_feed(screen, line + 8, strlen(line + 8));
    }
    assert_string_equal(rest, "");
    assert_false(screen_state(screen).cursor_hidden);
    assert_int_equal(screen_state(screen).scrolled_rows, 0);
    assert_int_equal(screen_find(screen, "\"\\ 100%s"), 0);
    buffer_release(&cast);
    return screen;
}

static void check_last_frame(const char *cast_command, const char *still_command)
{
    Screen *played = play(cast_command);
    Screen *wanted = screen_create(COLUMNS, ROWS + 1);
    Buffer still = output_of(still_command);
    screen_feed_cooked(wanted, still.bytes, still.length - 1);
    for (int row = 0; row < ROWS; row++) {
        assert_string_equal(screen_row(played, row), screen_row(wanted, row));
    }
    buffer_release(&still);
    screen_destroy(wanted);
    screen_destroy(played);
}

TEST(cast_ends_on_the_frame_that_its_text_format_draws)
{
    check_last_frame(SHOW "-n 30 -f cast --color none", SHOW "--skip 29 -n 1 -f ascii");
    check_last_frame(SHOW "-n 30 -f cast --color 256",
                     SHOW "--skip 29 -n 1 -f symbols --color 256");
    screen_destroy(play(SHOW "-n 30 -f cast"));
}

TEST(another_text_format_goes_into_a_file_named_cast)
{
    check_last_frame("cd \"$(mktemp -d)\" && " SHOW
                     "-n 30 -f braille --color none -o a.cast && cat a.cast && rm -r \"$PWD\"",
                     SHOW "--skip 29 -n 1 -f braille");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cast_ends_on_the_frame_that_its_text_format_draws),
        cmocka_unit_test(another_text_format_goes_into_a_file_named_cast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
