/* What a terminal can do: its answers weighed against its environment and the table of quirks.
 * Nothing here reads or writes. */
#ifndef GRAVITTY_TERM_CAPABILITIES_H
#define GRAVITTY_TERM_CAPABILITIES_H

#include "term/probe.h"
#include "term/quirks.h"
#include "term/tmux_status.h"

/* What the environment and terminfo say. Strings are "" when unset. */
typedef struct Environment {
    const char *term;
    const char *entry; /* Of terminfo: `term`, or a stand-in if that has none. */
    const char *colorterm;
    bool multiplexed; /* A variable of tmux, screen or zellij is set. */
    bool remote;      /* This is an SSH login. */
    bool console;     /* The tty is a virtual console of Linux. */
    bool no_color;
    bool unicode; /* The locale is installed, and is UTF-8. */
    int terminfo_colors;
} Environment;

/* As the tty reports it. Its pixels may be missing or made up. */
typedef struct WindowSize {
    int columns;
    int rows;
    PixelSize pixels;
} WindowSize;

typedef struct Capabilities {
    TerminalTraits traits;
    Answers answers;
    WindowSize window;
    Quirks quirks;
    TmuxClients clients; /* None unless this is a pane of tmux on this machine. */
    bool multiplexed;
    bool remote;
    bool synchronizes; /* It holds back a frame that is marked as such until it is whole. */
    /* How each was decided, as a phrase. */
    const char *color_reason;
    const char *cell_reason;
    const char *sixel_reason;
    const char *kitty_reason;
} Capabilities;

/* The size of a cell by the tty's own account, if that can be believed. */
bool window_cell(WindowSize window, PixelSize *cell);

Capabilities capabilities_detect(const Environment *environment, const Answers *answers,
                                 const TmuxStatus *tmux, WindowSize window);

#endif
