/* When to send the next frame. A write that succeeds says only that some buffer took the bytes,
 * and what waits in buffers is lag; so the terminal acknowledges each frame, and the next is timed
 * to reach the link as it falls free. "The link" includes the terminal's own drawing.
 * Pure arithmetic: the caller brings the time, in seconds. */
#ifndef GRAVITTY_TERM_PACER_H
#define GRAVITTY_TERM_PACER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PACER_MAX_IN_FLIGHT = 64
};

/* A frame that is not yet acknowledged; or, with no bytes, a ping. */
typedef struct Flight {
    double sent_at;
    size_t bytes;
} Flight;

/* What the link has carried, and how long that kept it busy. */
typedef struct Traffic {
    double frames;
    double bytes;
    double seconds;
} Traffic;

/* Start with {.interval = 1.0 / fps}, which goes by the clock alone. */
typedef struct Pacer {
    double interval;
    double clock_due;
    size_t last_bytes;     /* Of the last frame that was sent. */
    double making_seconds; /* What the last frame took to draw. */

    double byte_rate; /* Assumed of a link that gives no replies; 0 for no limit. */
    double free_at;   /* At that rate. */

    bool expects_replies;
    double round_trip; /* Of an empty link. */
    double last_ping;  /* What the last ping took. */
    double pinged_at;
    double acknowledged_at;
    Traffic recent; /* Older frames count for less. */
    Traffic total;
    Flight flights[PACER_MAX_IN_FLIGHT]; /* Oldest first. */
    size_t in_flight;
} Pacer;

/* The terminal answered a short query after `round_trip`, so frames will be acknowledged. */
void pacer_expect_replies(Pacer *pacer, double round_trip, double now);

/* No replies are to be had, so the link is taken to carry `byte_rate` bytes a second. */
void pacer_assume_rate(Pacer *pacer, double byte_rate);

/* Bytes a second, as lately measured, or else as assumed; 0 if neither. */
double pacer_measured_rate(const Pacer *pacer);

/* The earliest time to begin the next frame. An acknowledgement may bring it forward. */
double pacer_due(const Pacer *pacer);

/* A frame has been drawn, whether or not it came to any bytes. */
void pacer_frame_made(Pacer *pacer, double begun_at, double now);

/* Whether a ping should go ahead of the next frame, to time the empty link. */
bool pacer_wants_ping(const Pacer *pacer, double now);

/* A frame or a ping went out; with a request for acknowledgement, if replies are expected. */
void pacer_sent(Pacer *pacer, size_t bytes, double now);

/* The oldest in flight was acknowledged at some time from `earliest` to `latest`. */
void pacer_acknowledged(Pacer *pacer, double earliest, double latest);

#endif
