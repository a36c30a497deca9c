#include "support/screen.h"

#include <stdlib.h>
#include <string.h>

#include <vterm.h>

#include "base/buffer.h"
#include "support/unit.h"

struct Screen {
    VTerm *terminal;
    VTermScreen *cells;
    ScreenState state;
    Buffer row;
};

static int note_property(VTermProp property, VTermValue *value, void *context)
{
    ScreenState *state = context;
    if (property == VTERM_PROP_CURSORVISIBLE) {
        state->cursor_hidden = !value->boolean;
    } else if (property == VTERM_PROP_ALTSCREEN) {
        state->alternate = value->boolean;
    } else if (property == VTERM_PROP_MOUSE) {
        state->reports_mouse = value->number != VTERM_PROP_MOUSE_NONE;
    }
    return 1;
}

static int note_scroll(int columns, const VTermScreenCell *cells, void *context)
{
    (void)columns;
    (void)cells;
    ScreenState *state = context;
    state->scrolled_rows++;
    return 1;
}

static void drop_reply(const char *bytes, size_t length, void *context)
{
    (void)bytes;
    (void)length;
    (void)context;
}

Screen *screen_create(int columns, int rows)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = note_property,
                                                   .sb_pushline = note_scroll};
    Screen *screen = calloc(1, sizeof *screen);
    assert_non_null(screen);
    screen->terminal = vterm_new(rows, columns);
    vterm_set_utf8(screen->terminal, true);
    vterm_output_set_callback(screen->terminal, drop_reply, NULL);
    screen->cells = vterm_obtain_screen(screen->terminal);
    vterm_screen_set_callbacks(screen->cells, &callbacks, &screen->state);
    vterm_screen_enable_altscreen(screen->cells, true);
    vterm_screen_reset(screen->cells, true);
    return screen;
}

void screen_destroy(Screen *screen)
{
    vterm_free(screen->terminal);
    buffer_release(&screen->row);
    free(screen);
}

void screen_resize(Screen *screen, int columns, int rows)
{
    vterm_set_size(screen->terminal, rows, columns);
}

void screen_feed(Screen *screen, const void *bytes, size_t length)
{
    /* libvterm puts an array as long as its input on the stack. */
    enum {
        PIECE_BYTES = 4096
    };
    for (size_t done = 0; done < length; done += PIECE_BYTES) {
        const size_t left = length - done;
        vterm_input_write(screen->terminal, (const char *)bytes + done,
                          left < PIECE_BYTES ? left : PIECE_BYTES);
    }
}

void screen_feed_cooked(Screen *screen, const void *bytes, size_t length)
{
    const char *rest = bytes;
    const char *const end = rest + length;
    const char *feed;
    while (rest < end && (feed = memchr(rest, '\n', (size_t)(end - rest)))) {
        screen_feed(screen, rest, (size_t)(feed - rest));
        screen_feed(screen, "\r\n", 2);
        rest = feed + 1;
    }
    screen_feed(screen, rest, (size_t)(end - rest));
}

static CellColor cell_color(const VTermColor *color)
{
    if (color->type & VTERM_COLOR_DEFAULT_MASK) {
        return CELL_COLOR_DEFAULT;
    }
    if (VTERM_COLOR_IS_INDEXED(color)) {
        return color->indexed.idx;
    }
    return color->rgb.red << 16 | color->rgb.green << 8 | color->rgb.blue;
}

TextCell screen_cell(const Screen *screen, int column, int row)
{
    VTermScreenCell cell;
    assert_true(vterm_screen_get_cell(screen->cells, (VTermPos){row, column}, &cell));
    return (TextCell){cell.chars[0] ? cell.chars[0] : ' ', cell_color(&cell.fg),
                      cell_color(&cell.bg)};
}

const char *screen_row(Screen *screen, int row)
{
    const int columns = screen_state(screen).columns;
    const size_t room = (size_t)columns * VTERM_MAX_CHARS_PER_CELL * 4;
    char *text = (char *)buffer_reserve(&screen->row, room + 1);
    assert_non_null(text);
    const VTermRect line = {.start_row = row, .end_row = row + 1, .end_col = columns};
    size_t length = vterm_screen_get_text(screen->cells, text, room, line);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    text[length] = '\0';
    return text;
}

int screen_find(Screen *screen, const char *text)
{
    for (int row = 0; row < screen_state(screen).rows; row++) {
        if (strstr(screen_row(screen, row), text)) {
            return row;
        }
    }
    return -1;
}

ScreenState screen_state(const Screen *screen)
{
    ScreenState state = screen->state;
    VTermPos cursor;
    vterm_get_size(screen->terminal, &state.rows, &state.columns);
    vterm_state_get_cursorpos(vterm_obtain_state(screen->terminal), &cursor);
    state.cursor_column = cursor.col;
    state.cursor_row = cursor.row;
    return state;
}
