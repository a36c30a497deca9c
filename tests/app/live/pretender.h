/* Plays the part of a terminal: keeps a screen of text, takes note of images, and answers questions
 * as its persona would. Nothing here reads or writes. */
#ifndef GRAVITTY_TESTS_PRETENDER_H
#define GRAVITTY_TESTS_PRETENDER_H

#include "base/buffer.h"
#include "support/screen.h"

/* Replies, each without its introducer. NULL gets none. */
typedef struct Persona {
    const char *attributes; /* Without it, nothing at all is answered. */
    const char *version;
    const char *cell_size;
    const char *largest_image;
    const char *registers;
    const char *background; /* NULL is black. */
    bool kitty;
    bool shared_memory; /* It reads kitty's images from there. */
    bool sixel_mode;    /* An earlier program has left DECSDM set. */
} Persona;

/* After the terminals of the same names; the text one has no images. */
extern const Persona xterm_persona, mlterm_persona, kitty_persona, text_persona;

typedef enum PretenderState {
    PRETENDER_TEXT,
    PRETENDER_ESCAPE,
    PRETENDER_CONTROL,
    PRETENDER_STRING,
} PretenderState;

/* An image of kitty's for Unicode placeholders: its pixels, and the cells that it is fitted to. */
typedef struct VirtualPlacement {
    int width;
    int height;
    int columns; /* 0 when there is none. */
    int rows;
} VirtualPlacement;

typedef struct Pretender {
    Persona persona;
    Screen *screen;
    Buffer replies; /* The caller sends and empties it. */

    size_t bytes;
    size_t
        frames; /* Requests for status, or from tmux for a colour, with something to acknowledge. */
    size_t sixels;   /* Whole images. */
    int sixel_width; /* Of the last. */
    int sixel_height;
    int widest_sixel;
    int sixel_registers;     /* As set, when the last was drawn. */
    size_t sixels_at_corner; /* Because of DECSDM. */
    size_t kitty_images;
    int highest_kitty_id;
    bool kitty_shown;
    VirtualPlacement placements[256]; /* By the low byte of the id. */
    size_t cursor_restores;
    size_t longest_string;
    size_t bytes_past_ascii;
    int registers_set;
    size_t shared_images; /* Those of kitty's that were read from shared memory. */
    size_t kitty_deletions;
    bool sixel_mode;
    bool sgr_mouse;
    bool pixel_mouse;
    bool holds_paint;
    size_t unmatched_holds; /* Synchronized output begun twice, or ended without a beginning. */

    PretenderState state;
    char head[128]; /* The start of the sequence that is being read. */
    size_t length;
    size_t acknowledged_bytes;
    Buffer text;
} Pretender;

Pretender pretender_create(Persona persona, int columns, int rows);
void pretender_release(Pretender *pretender);

void pretender_feed(Pretender *pretender, const char *bytes, size_t length);

#endif
