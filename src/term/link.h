/* How frames are acknowledged, and what is assumed of the link when they cannot be.
 *
 * A multiplexer on this machine answers a request for status itself, so that says nothing of a slow
 * link beyond it. But since 3.6 tmux asks the outer terminal for a palette colour that it lacks,
 * brings the reply back to the pane that asked, and holds later replies until then. So there a
 * frame ends with both questions. Nothing here reads or writes. */
#ifndef GRAVITTY_TERM_LINK_H
#define GRAVITTY_TERM_LINK_H

#include "base/buffer.h"
#include "term/capabilities.h"
#include "term/pacer.h"

/* A question that times the round trip. */
typedef struct Ping {
    double asked_at; /* 0 until it is asked. */
    bool answered;
    double round_trip;
} Ping;

/* Start with the pacer's interval, and zeros. */
typedef struct Link {
    Pacer pacer;
    Ping near;         /* To whatever is on the other end of the tty. */
    Ping outer;        /* Through tmux. */
    bool through_tmux; /* Frames are acknowledged by the outer terminal. */
    double seen_rate;  /* Bytes a second, when the pane was last known to be in view. */
    int palette_index;
} Link;

/* Each appends a question, whose answer goes to link_hear. */
void link_ping(Link *link, double now, Buffer *bytes);
void link_ping_outer(Link *link, double now, Buffer *bytes);
void link_request_acknowledgement(Link *link, Buffer *bytes);

/* A reply came at some time from `earliest` to `latest`. True if there is news for link_choose.
 * It may append a ping, which should be written at once. */
bool link_hear(Link *link, Reply reply, double earliest, double latest, Buffer *bytes);

/* Sets the pacer to go by replies, or by a rate. `relayed`: a multiplexer on this machine stands
 * between; `hidden`: it is not showing our pane. */
void link_choose(Link *link, const Capabilities *caps, bool relayed, bool hidden, double now);

#endif
