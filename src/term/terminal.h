/* The terminal for the length of a show: the probe, input, paced frames, and the way out. No call
 * blocks but terminal_wait and those that give the terminal back. For the main thread only. */
#ifndef GRAVITTY_TERM_TERMINAL_H
#define GRAVITTY_TERM_TERMINAL_H

#include "term/capabilities.h"
#include "term/display.h"
#include "term/pacer.h"

typedef struct TerminalConfig {
    int fps;
    bool headless;    /* Do without a terminal: there are only the signals and the clock. */
    bool color_given; /* By the user, whose word is taken over the probe's. */
    ColorDepth color_depth;
    bool wants_palette; /* The probe asks for it. */
} TerminalConfig;

typedef enum TerminalEventKind {
    EVENT_INPUT,
    EVENT_PROBED,  /* The size or the traits may be new, and the picture must be drawn anew. */
    EVENT_SUSPEND, /* Answer with terminal_suspend. */
    EVENT_SIGNAL,  /* The program is asked to end. */
    EVENT_GONE,
} TerminalEventKind;

typedef struct TerminalEvent {
    TerminalEventKind kind;
    UserInput input; /* EVENT_INPUT */
    int signal;      /* EVENT_SIGNAL */
} TerminalEvent;

typedef struct Terminal Terminal;

/* Finds the terminal and checks TERM, but changes and sends nothing. */
Terminal *terminal_open(TerminalConfig config, Error *error);

/* Gives it back, if that is still to do. */
void terminal_close(Terminal *terminal);

/* Sends the probe; EVENT_PROBED follows soon, and again if answers come late. Without the
 * screen there is no display, and no input. If it is held already, only EVENT_PROBED follows. */
bool terminal_acquire(Terminal *terminal, bool with_screen, Error *error);

/* Acquires the terminal without the screen, waits for the probe, and gives it back. A signal that
 * asks the program to end does so. */
bool terminal_probe(Terminal *terminal, Error *error);

/* After terminal_probe: writes a picture at the cursor, with the modes that it needs, and waits
 * until the terminal has read it. */
bool terminal_print(Terminal *terminal, const Buffer *picture, Error *error);

/* Leaves the terminal as it was found. What is still queued is dropped. */
void terminal_release(Terminal *terminal);

/* Gives the terminal back, stops the process, and takes it again when that is continued. */
bool terminal_suspend(Terminal *terminal, Error *error);

/* Asks for the palette, unless that has been done. EVENT_PROBED follows an answer. */
void terminal_want_palette(Terminal *terminal);

const Capabilities *terminal_capabilities(const Terminal *terminal);
Display *terminal_display(Terminal *terminal);

/* Any thread may give it to wakeup_send, to end terminal_wait. */
int terminal_wake_fd(const Terminal *terminal);

/* Sends what is queued, and sleeps until something may have happened or `deadline` has come.
 * `others`, unless NULL, are more descriptors to wake for; any may be -1. */
void terminal_wait(Terminal *terminal, const int others[2], double deadline);

/* False when there is none for now. */
bool terminal_next_event(Terminal *terminal, TerminalEvent *event);

/* Whether the probe is over and nothing is queued. */
bool terminal_is_ready(const Terminal *terminal);

/* When to begin the next frame; INFINITY while it is not ready. */
double terminal_frame_due(const Terminal *terminal);

/* What is known of the link. */
const Pacer *terminal_pacer(const Terminal *terminal);

/* Blanks the screen of text and pixels, at the size last probed, in the next frame. */
void terminal_clear(Terminal *terminal);

/* Sends the display's changes and `picture`, which draws from the top left, as one frame that was
 * begun at `begun_at`. Returns its size: 0 when there was nothing to send. */
size_t terminal_send_frame(Terminal *terminal, const Buffer *picture, double begun_at);

/* Whether memory ran short for something that was to be sent. */
bool terminal_lost_output(const Terminal *terminal);

#endif
