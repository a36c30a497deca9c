#include "term/display.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include <curses.h>

#include "base/safe_text.h"
#include "base/scalar.h"
#include "base/system/pipes.h"
#include "base/system/system.h"
#include "term/pairs.h"

/* Presses, drags, then all motion where the terminal has it; reported as SGR, which has no last
 * column. ncurses would leave that to terminfo, and many entries omit it. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1003h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1003l\033[?1002l\033[?1000l"
#define CLEAR_SCREEN "\033[m\033[H\033[J"

/* ncurses starts by confining scrolling, and with it images, to the rows of its terminfo entry. */
#define SCROLL_WHOLE_SCREEN "\033[r"

enum {
    BASIC_COLORS = 8,
    PALETTE_COLORS = 256,
    /* From the palette of 256; the first two read on dark and light background alike. */
    STAR_ORANGE = 173,
    MIDDLE_GREY = 244,
    PANEL_BACKGROUND = 234,
    PANEL_FOREGROUND = 252,
};

static const struct {
    CellColor foreground;
    CellColor background;
    attr_t without_color;
} styles[] = {
    [STYLE_PLAIN] = {CELL_COLOR_DEFAULT, CELL_COLOR_DEFAULT, A_NORMAL},
    [STYLE_QUIET] = {MIDDLE_GREY, CELL_COLOR_DEFAULT, A_DIM},
    [STYLE_ACCENT] = {STAR_ORANGE, CELL_COLOR_DEFAULT, A_BOLD},
    [STYLE_PANEL] = {PANEL_FOREGROUND, PANEL_BACKGROUND, A_REVERSE},
    [STYLE_PANEL_QUIET] = {MIDDLE_GREY, PANEL_BACKGROUND, A_REVERSE},
    [STYLE_PANEL_ACCENT] = {STAR_ORANGE, PANEL_BACKGROUND, A_REVERSE | A_BOLD},
    [STYLE_PANEL_CURSOR] = {PANEL_BACKGROUND, STAR_ORANGE, A_UNDERLINE},
};

struct Display {
    FILE *written; /* By ncurses. */
    FILE *typed;   /* The pipe that ncurses reads. */
    int feed;
    SCREEN *screen;
    InputDecoder *decoder;
    bool colored;
    Buffer init_sequence;
    Buffer restore_sequence;
    Pairs pairs;
};

static void collect(Display *display, Buffer *bytes)
{
    const int file = fileno(display->written);
    fflush(display->written);
    const size_t length = (size_t)lseek(file, 0, SEEK_CUR);
    uint8_t *room = buffer_reserve(bytes, length);
    if (room && pread(file, room, length, 0) == (ssize_t)length) {
        bytes->length += length;
    }
    lseek(file, 0, SEEK_SET);
}

static bool start_ncurses(Display *display, const char *terminfo_entry)
{
    int ends[2];
    if (!pipe_open(ends, O_NONBLOCK)) {
        return false;
    }
    display->feed = ends[1];
    display->typed = fdopen(ends[0], "r");
    display->written = system_scratch_file();
    use_env(FALSE);
    use_tioctl(TRUE); /* Else an entry with no size, as the Linux console's, is refused. */
    if (!display->typed || !display->written ||
        !(display->screen = newterm(terminfo_entry, display->written, display->typed))) {
        return false;
    }
    cbreak();
    noecho();
    nonl();
    typeahead(-1);
    idcok(stdscr, FALSE);
    curs_set(0);
    if (display->colored) {
        start_color();
        use_default_colors();
    }
    display->decoder = input_decoder_create(display->feed);
    return display->decoder != NULL;
}

/* Has ncurses take the screen and leave it once, to learn the bytes that do so. A signal handler
 * can then leave without it. */
static void record_sequences(Display *display)
{
    refresh();
    collect(display, &display->init_sequence);
    buffer_append_text(&display->init_sequence, SCROLL_WHOLE_SCREEN);
    if (tigetstr("kmous")) {
        buffer_append_text(&display->init_sequence, MOUSE_ON);
        buffer_append_text(&display->restore_sequence, MOUSE_OFF);
    }
    buffer_append_text(&display->restore_sequence, CLEAR_SCREEN);
    endwin();
    collect(display, &display->restore_sequence);
    if (!tigetstr("rmcup")) {
        buffer_append_text(&display->restore_sequence, CLEAR_SCREEN);
    }

    Buffer unwanted = {0};
    refresh();
    collect(display, &unwanted);
    buffer_release(&unwanted);
}

Display *display_open(const char *terminfo_entry, bool colored, Error *error)
{
    Display *display = calloc(1, sizeof *display);
    if (!display) {
        error_no_memory(error);
        return NULL;
    }
    display->feed = -1;
    display->colored = colored;
    if (!start_ncurses(display, terminfo_entry)) {
        error_runtime(error, "cannot start ncurses for %s: %s", terminfo_entry, strerror(errno));
        display_close(display);
        return NULL;
    }
    record_sequences(display);
    return display;
}

void display_close(Display *display)
{
    if (!display) {
        return;
    }
    input_decoder_destroy(display->decoder);
    if (display->screen) {
        endwin();
        delscreen(display->screen);
    }
    if (display->written) {
        fclose(display->written);
    }
    if (display->typed) {
        fclose(display->typed);
    }
    close(display->feed);
    buffer_release(&display->init_sequence);
    buffer_release(&display->restore_sequence);
    free(display);
}

const Buffer *display_init_sequence(const Display *display)
{
    return &display->init_sequence;
}

const Buffer *display_restore_sequence(const Display *display)
{
    return &display->restore_sequence;
}

InputDecoder *display_decoder(Display *display)
{
    return display->decoder;
}

ColorDepth display_depth(const Display *display)
{
    if (!display->colored) {
        return COLOR_DEPTH_NONE;
    }
    return COLORS == PALETTE_COLORS ? COLOR_DEPTH_256 : COLOR_DEPTH_16;
}

void display_reset(Display *display, int columns, int rows)
{
    (void)display;
    resize_term(rows, columns);
    clear();
}

static void put_cell(Display *display, int column, int row, TextCell cell, attr_t attributes)
{
    /* With eight colours, bold is the way to the bright eight. */
    if (COLORS == BASIC_COLORS) {
        attributes |= cell.foreground >= BASIC_COLORS ? A_BOLD : A_NORMAL;
        cell.foreground %= BASIC_COLORS;
        cell.background %= BASIC_COLORS;
    }
    const int pair = pairs_find(&display->pairs, cell.foreground, cell.background);
    const wchar_t glyph[] = {(wchar_t)cell.glyph, L'\0'};
    cchar_t character;
    setcchar(&character, glyph, attributes, 0, &pair);
    mvadd_wchnstr(row, column, &character, 1);
}

void display_put_cells(Display *display, const TextGrid *grid)
{
    pairs_recycle(&display->pairs);
    for (int row = 0; row < min_int(grid->rows, LINES); row++) {
        for (int column = 0; column < min_int(grid->columns, COLS); column++) {
            put_cell(display, column, row, grid->cells[row * grid->columns + column], A_NORMAL);
        }
    }
}

static wchar_t next_glyph(const char **text)
{
    const wchar_t glyph = (wchar_t)text_take_character(text);
    return wcwidth(glyph) >= 0 ? glyph : L'?';
}

int display_text_width(const char *text)
{
    int width = 0;
    while (*text) {
        width += wcwidth(next_glyph(&text));
    }
    return width;
}

void display_put_text(Display *display, int column, int row, int width, const char *text,
                      TextStyle style)
{
    const bool in_color = display_depth(display) == COLOR_DEPTH_256;
    int pair = in_color
                   ? pairs_find(&display->pairs, styles[style].foreground, styles[style].background)
                   : 0;
    if (move(row, column) != OK) {
        return;
    }
    attr_set(in_color ? A_NORMAL : styles[style].without_color, 0, &pair);
    for (int left = min_int(width, COLS - column); left > 0;) {
        wchar_t glyph = *text ? next_glyph(&text) : L' ';
        glyph = wcwidth(glyph) > left ? L' ' : glyph;
        addnwstr(&glyph, 1);
        left -= wcwidth(glyph);
    }
    attr_set(A_NORMAL, 0, NULL);
}

void display_flush(Display *display, Buffer *bytes)
{
    move(0, 0);
    refresh();
    collect(display, bytes);
}
