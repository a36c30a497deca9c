/* What a tmux server says of our pane, and of the terminals that are attached to it. */
#ifndef GRAVITTY_TERM_TMUX_STATUS_H
#define GRAVITTY_TERM_TMUX_STATUS_H

#include "term/traits.h"

/* The formats for display-message and list-clients. A tmux that is not in a UTF-8 locale would
 * mangle tabs. */
#define TMUX_PANE_FORMAT                                                \
    "pane|#{pane_tty}|#{session_id}|#{window_id}|#{allow-passthrough}|" \
    "#{||:#{pane_in_mode},#{?pane_active,0,#{window_zoomed_flag}}}"
#define TMUX_CLIENT_FORMAT                                            \
    "client|#{client_pid}|#{session_id}|#{window_id}|#{client_utf8}|" \
    "#{client_cell_width}|,#{client_termfeatures},|#{client_termname}|#{client_termtype}"

typedef enum Passthrough {
    PASSTHROUGH_OFF, /* For the window or the server. */
    PASSTHROUGH_ON,
    PASSTHROUGH_REFUSED, /* The user has turned it off for this very pane. */
} Passthrough;

/* The clients that show the pane; or if none does, those that are attached to its session. */
typedef struct TmuxClients {
    int count;
    long pid_sum;  /* Changes when one takes the place of another. */
    char name[64]; /* Of the first one's terminal. Safe to show. */
    bool remote;   /* Any of them came in by SSH. */

    bool true_color; /* These hold for all of them. */
    bool unicode;
    bool sixel;
    bool placeholders;
    GlyphSet glyphs;
} TmuxClients;

/* All zeros when tmux has not been heard from. */
typedef struct TmuxStatus {
    TmuxClients clients; /* While the session is detached, those that it last had. */
    bool visible;
    Passthrough passthrough;
} TmuxStatus;

/* Reads a line in the pane's format, the pane's own allow-passthrough as show-options gives it, and
 * a line for each client; this cuts `text` up. False, with no change, unless the pane is on `tty`:
 * a terminal that was started from tmux inherits its variables. */
bool tmux_status_read(TmuxStatus *status, char *text, const char *tty);

#endif
