/* The tmux server that our pane belongs to, asked through its own program, since a pane cannot ask
 * the outer terminal: the reply would be typed into whichever pane is active when it comes.
 * No call blocks but tmux_restore. For the main thread only. */
#ifndef GRAVITTY_TERM_TMUX_H
#define GRAVITTY_TERM_TMUX_H

#include <sys/types.h>

#include "base/buffer.h"
#include "term/tmux_status.h"

/* A tmux command that is running, and our end of a pipe to it. The pid is 0 when there is none. */
typedef struct TmuxCommand {
    pid_t pid;
    int pipe;
} TmuxCommand;

typedef struct Tmux {
    TmuxStatus status;

    char program[32]; /* Empty when there is no server of ours to ask. */
    char socket[128];
    char pane[16];
    char tty[64];
    TmuxCommand query;
    Buffer answer;
    TmuxCommand restorer;
    TmuxCommand refresher;
} Tmux;

/* Reads the environment, and starts nothing. */
void tmux_open(Tmux *tmux, int tty);

/* Begins to renew the status, unless that is under way or there is no server. */
void tmux_ask(Tmux *tmux);

/* What to poll for the answer; -1 when none is awaited. */
int tmux_answer_fd(const Tmux *tmux);

/* Reads what has come; true once the status is renewed. If the clients could show kitty's graphics,
 * passthrough is turned on for this pane first, until tmux_restore or the end of the process. */
bool tmux_collect(Tmux *tmux);

/* Has tmux redraw its clients' screens. */
void tmux_refresh(Tmux *tmux);

/* Drops any question, and leaves the pane's options as they were found. It may be asked again. */
void tmux_restore(Tmux *tmux);

/* Appends `bytes` so that tmux hands them to the outer terminal unread. tmux drops more than 1 MiB
 * at once. They must draw no reply. */
void tmux_pass_through(Buffer *wrapped, const Buffer *bytes);

#endif
