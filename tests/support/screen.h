/* A terminal's screen, as libvterm makes it from the bytes it is fed. Columns and rows count from
 * 0 at the top left. Failures fail the test. */
#ifndef GRAVITTY_TESTS_SCREEN_H
#define GRAVITTY_TESTS_SCREEN_H

#include <stdbool.h>
#include <stddef.h>

#include "term/cells.h"

typedef struct Screen Screen;

Screen *screen_create(int columns, int rows);
void screen_destroy(Screen *screen);
void screen_resize(Screen *screen, int columns, int rows);

/* UTF-8, exactly as given: a line feed does not return the carriage. */
void screen_feed(Screen *screen, const void *bytes, size_t length);

/* The same through a tty in its usual mode, which makes each line feed a new line. */
void screen_feed_cooked(Screen *screen, const void *bytes, size_t length);

/* An empty cell holds a space. Colours are as they were set: an index, or 0xRRGGBB. */
TextCell screen_cell(const Screen *screen, int column, int row);

/* A row as UTF-8, without the spaces at its end. It lasts until the next call. */
const char *screen_row(Screen *screen, int row);

/* The first row that holds `text`, or -1. */
int screen_find(Screen *screen, const char *text);

typedef struct ScreenState {
    int columns;
    int rows;
    int cursor_column;
    int cursor_row;
    int scrolled_rows; /* How many have left by the top. */
    bool cursor_hidden;
    bool alternate;
    bool reports_mouse;
} ScreenState;

ScreenState screen_state(const Screen *screen);

#endif
