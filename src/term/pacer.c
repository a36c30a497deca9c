#include "term/pacer.h"

#include <math.h>
#include <string.h>

#include "base/scalar.h"

/* A reply that is this many seconds overdue is lost: something else has read it. */
static const double LOST_AFTER = 5.0;

/* What is left of the recent traffic's weight after one more frame. */
static const double MEMORY = 0.75;

/* No frame is expected to take more than this many usual ones. */
static const double FURTHEST_GUESS = 16.0;

/* A reply that came while nobody listened is taken to have needed this share of the usual time, so
 * that slow drawing is never blamed on the link. */
static const double OPTIMISM = 0.8;

/* Seconds between pings when the link happens to be empty; and before a link that is the limit is
 * left to empty for one. A longer route would otherwise pass for a narrower link for ever. */
static const double PING_PERIOD = 0.5;
static const double DRAIN_PERIOD = 4.0;

/* Draining delays a key by a round trip, so it is only for frames that take this many intervals. */
static const double DRAIN_SHORTFALL = 1.5;

/* Frames fall due this long after whole multiples of the interval. Ticks begin on multiples of
 * their own, so each frame finds as many new ones as the last, and the motion is even. */
static const double FRAME_PHASE = 0.012;

void pacer_expect_replies(Pacer *pacer, double round_trip, double now)
{
    pacer->expects_replies = true;
    pacer->byte_rate = pacer->free_at = 0.0;
    pacer->in_flight = 0;
    pacer->recent = (Traffic){0};
    pacer->round_trip = pacer->last_ping = round_trip;
    pacer->pinged_at = now - PING_PERIOD; /* The terminal was busy starting: ask again. */
}

void pacer_assume_rate(Pacer *pacer, double byte_rate)
{
    pacer->expects_replies = false;
    pacer->byte_rate = byte_rate;
    pacer->in_flight = 0;
}

double pacer_measured_rate(const Pacer *pacer)
{
    return pacer->expects_replies && pacer->recent.seconds > 0.0
               ? pacer->recent.bytes / pacer->recent.seconds
               : pacer->byte_rate;
}

/* How long a frame takes up the link. */
static double usual_service(const Pacer *pacer)
{
    return pacer->recent.frames > 0.0 ? pacer->recent.seconds / pacer->recent.frames : 0.0;
}

/* Enough frames to fill the round trip, and one being served. Until one is timed, just one. */
static size_t window(const Pacer *pacer)
{
    const double service = usual_service(pacer);
    const bool draining = service > DRAIN_SHORTFALL * pacer->interval &&
                          pacer->acknowledged_at > pacer->pinged_at + DRAIN_PERIOD;
    if (service == 0.0 || draining) {
        return 1;
    }
    const double filling = ceil(pacer->round_trip / max_double(pacer->interval, service));
    return (size_t)clamp_double(filling + 1.0, 1.0, PACER_MAX_IN_FLIGHT - 1);
}

/* How long these bytes take at the recent rate; but a run of small frames tells more of the link's
 * jitter than of its rate. */
static double service_of(const Pacer *pacer, size_t bytes)
{
    const Traffic *recent = &pacer->recent;
    const double per_byte = recent->bytes > 0.0 ? recent->seconds / recent->bytes : 0.0;
    return min_double((double)bytes * per_byte, FURTHEST_GUESS * usual_service(pacer));
}

/* When a frame must be sent to find the link free. */
static double link_free_at(const Pacer *pacer)
{
    double free_at = max_double(pacer->acknowledged_at - pacer->round_trip, pacer->free_at);
    for (size_t i = 0; i < pacer->in_flight; i++) {
        const Flight *flight = &pacer->flights[i];
        free_at = max_double(free_at, flight->sent_at) + service_of(pacer, flight->bytes);
    }
    return free_at;
}

static double lost_at(const Pacer *pacer)
{
    return link_free_at(pacer) + pacer->round_trip + LOST_AFTER;
}

double pacer_due(const Pacer *pacer)
{
    const bool full = pacer->in_flight >= window(pacer);
    return max_double(pacer->clock_due,
                      full ? lost_at(pacer) : link_free_at(pacer) - pacer->making_seconds);
}

void pacer_frame_made(Pacer *pacer, double begun_at, double now)
{
    const double beats = floor((begun_at - FRAME_PHASE) / pacer->interval + 1e-6);
    pacer->clock_due = (beats + 1.0) * pacer->interval + FRAME_PHASE;
    pacer->making_seconds = now - begun_at;
    if (pacer->in_flight > 0 && begun_at >= lost_at(pacer)) {
        pacer->in_flight = 0;
    }
}

bool pacer_wants_ping(const Pacer *pacer, double now)
{
    return pacer->expects_replies && pacer->in_flight == 0 && now >= pacer->pinged_at + PING_PERIOD;
}

static void add_frame(Traffic *traffic, double kept, size_t bytes, double seconds)
{
    traffic->frames = kept * traffic->frames + 1.0;
    traffic->bytes = kept * traffic->bytes + (double)bytes;
    traffic->seconds = kept * traffic->seconds + seconds;
}

void pacer_sent(Pacer *pacer, size_t bytes, double now)
{
    if (bytes == 0) {
        pacer->pinged_at = now;
    } else {
        pacer->last_bytes = bytes;
    }
    if (pacer->byte_rate > 0.0) {
        const double seconds = (double)bytes / pacer->byte_rate;
        pacer->free_at = max_double(pacer->free_at, now) + seconds;
        add_frame(&pacer->total, 1.0, bytes, seconds);
    }
    if (pacer->expects_replies && pacer->in_flight < PACER_MAX_IN_FLIGHT) {
        pacer->flights[pacer->in_flight++] = (Flight){now, bytes};
    }
}

void pacer_acknowledged(Pacer *pacer, double earliest, double latest)
{
    if (pacer->in_flight == 0) {
        return;
    }
    const Flight flight = pacer->flights[0];
    const double begun = max_double(flight.sent_at + pacer->round_trip, pacer->acknowledged_at);
    const double hoped = begun + OPTIMISM * service_of(pacer, flight.bytes);
    const double now = clamp_double(hoped, earliest, latest);
    const double taken = now - flight.sent_at;
    pacer->in_flight--;
    memmove(pacer->flights, pacer->flights + 1, pacer->in_flight * sizeof flight);

    if (flight.bytes == 0) {
        pacer->round_trip = min_double(taken, pacer->last_ping);
        pacer->last_ping = taken;
    } else {
        pacer->round_trip = min_double(pacer->round_trip, taken);
        const double service = max_double(now - begun, 1e-6);
        add_frame(&pacer->recent, MEMORY, flight.bytes, service);
        add_frame(&pacer->total, 1.0, flight.bytes, service);
    }
    pacer->acknowledged_at = now;
}
