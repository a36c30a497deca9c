#include "term/link.h"

/* Bytes a second. The first leaves a link of 1 Mbit/s room for what a multiplexer and SSH add. The
 * second is for a terminal on this machine, for which tmux would queue images without limit. */
static const double MODEST_RATE = 75e3;
static const double LOCAL_RATE = 3e6;

/* Users seldom give these to a pane. Each question has the next, so that tmux notices a lost one.
 */
enum {
    FIRST_PALETTE_INDEX = 128,
    PALETTE_INDICES = 128,
};

static void ask_palette(Link *link, Buffer *bytes)
{
    link->palette_index = (link->palette_index + 1) % PALETTE_INDICES;
    buffer_printf(bytes, ASK_PALETTE, FIRST_PALETTE_INDEX + link->palette_index);
}

void link_ping(Link *link, double now, Buffer *bytes)
{
    link->near = (Ping){.asked_at = now};
    buffer_append_text(bytes, ASK_STATUS);
}

void link_ping_outer(Link *link, double now, Buffer *bytes)
{
    link->outer = (Ping){.asked_at = now};
    ask_palette(link, bytes);
}

void link_request_acknowledgement(Link *link, Buffer *bytes)
{
    if (link->through_tmux) {
        ask_palette(link, bytes);
    }
    buffer_append_text(bytes, link->pacer.expects_replies ? ASK_STATUS : "");
}

bool link_hear(Link *link, Reply reply, double earliest, double latest, Buffer *bytes)
{
    Ping *ping = reply == REPLY_PALETTE ? &link->outer : &link->near;
    if (ping->asked_at > 0.0 && !ping->answered) {
        ping->answered = true;
        ping->round_trip = latest - ping->asked_at;
        return true;
    }
    Pacer *pacer = &link->pacer;
    if (reply != REPLY_STATUS || pacer->in_flight == 0) {
        return false;
    }
    const bool was_frame = pacer->flights[0].bytes > 0;
    pacer_acknowledged(pacer, earliest, latest);
    /* Written with the next frame, it would share an SSH packet and come back late. */
    if (was_frame && pacer_wants_ping(pacer, latest)) {
        link_request_acknowledgement(link, bytes);
        pacer_sent(pacer, 0, latest);
    }
    return false;
}

/* 0 when frames can go by the nearest replies, or by the clock. */
static double rate_to_assume(const Link *link, const Capabilities *caps, bool relayed)
{
    if (caps->remote && (relayed || !link->near.answered)) {
        return MODEST_RATE;
    }
    return relayed && (caps->traits.sixel || caps->traits.kitty) ? LOCAL_RATE : 0.0;
}

void link_choose(Link *link, const Capabilities *caps, bool relayed, bool hidden, double now)
{
    Pacer *pacer = &link->pacer;
    /* tmux asks only one of its clients. */
    const bool hears_all = link->outer.answered && (caps->clients.count == 1 || !caps->remote);
    const bool was_through_tmux = link->through_tmux;
    link->through_tmux = hears_all && !hidden;
    double rate = link->through_tmux ? 0.0 : rate_to_assume(link, caps, relayed);
    if (link->through_tmux && was_through_tmux) {
        link->seen_rate = pacer_measured_rate(pacer);
    }
    /* Frames that tmux does not pass on cost nothing, but the picture must not grow to suit. */
    if (hears_all && hidden && link->seen_rate > 0.0) {
        rate = link->seen_rate;
    }

    const Ping *ping = link->through_tmux ? &link->outer : &link->near;
    if (rate > 0.0 || !ping->answered) {
        pacer_assume_rate(pacer, rate);
    } else if (!pacer->expects_replies || link->through_tmux != was_through_tmux) {
        pacer_expect_replies(pacer, ping->round_trip, now);
    }
}
