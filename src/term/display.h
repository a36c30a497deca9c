/* The screen's text, kept by ncurses. ncurses never touches the terminal: it writes to memory, and
 * the caller queues those bytes beside its own, so that nothing can block. A process has one
 * display at a time, for its main thread. What falls outside the screen is clipped. */
#ifndef GRAVITTY_TERM_DISPLAY_H
#define GRAVITTY_TERM_DISPLAY_H

#include "base/buffer.h"
#include "base/error.h"
#include "term/cells.h"
#include "term/input.h"
#include "term/traits.h"

typedef enum TextStyle {
    STYLE_PLAIN,
    STYLE_QUIET,
    STYLE_ACCENT,
    STYLE_PANEL, /* These have a background of their own, which hides pixels too. */
    STYLE_PANEL_QUIET,
    STYLE_PANEL_ACCENT,
    STYLE_PANEL_CURSOR,
} TextStyle;

typedef struct Display Display;

/* Open it with the terminal guarded, or ncurses installs signal handlers of its own. */
Display *display_open(const char *terminfo_entry, bool colored, Error *error);
void display_close(Display *display);

/* The bytes that take the screen and turn the mouse on, and those that undo that. */
const Buffer *display_init_sequence(const Display *display);
const Buffer *display_restore_sequence(const Display *display);

InputDecoder *display_decoder(Display *display);

/* The most colours that its cells can have. */
ColorDepth display_depth(const Display *display);

/* Blanks the screen, whatever it shows, at this size. */
void display_reset(Display *display, int columns, int rows);

/* From the top left. Colours are palette indices. */
void display_put_cells(Display *display, const TextGrid *grid);

/* Writes `text`, cut or padded with spaces to `width` columns. */
void display_put_text(Display *display, int column, int row, int width, const char *text,
                      TextStyle style);

/* The columns that `text` takes. What the locale cannot show becomes '?'. */
int display_text_width(const char *text);

/* Appends what brings the screen up to date. It begins and ends with the cursor at the top left,
 * and in plain colours. */
void display_flush(Display *display, Buffer *bytes);

#endif
