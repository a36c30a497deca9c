#include "term/governor.h"

#include <math.h>

#include "base/scalar.h"

/* A verdict takes this many seconds of frames; but if the link is nearly idle, a few frames do. */
static const double SAMPLE_SECONDS = 0.6;
static const double FEW_FRAMES = 3.0;
static const double NEARLY_IDLE = 0.25;

/* A rung is climbed to only if it should run this much faster than its fair rate. */
static const double HEADROOM = 1.25;

/* What one rung is taken to cost over the next, until both have been seen. */
static const double USUAL_RATIO = 1.5;

/* A frame that takes less than this many seconds tells nothing of the link but its jitter. The
 * rung above is then tried blindly, after a longer wait. */
static const double UNMEASURABLE = 0.008;

/* Seconds. A step down within TRIAL of a step up shows that that failed. */
static const double TRIAL = 10.0;
static const double FIRST_PATIENCE = 2.0;
static const double MOST_PATIENCE = 64.0;
static const double PATIENCE_GROWTH = 4.0;

/* Those in flight belong to the old rung, and the new one's first is a whole picture. */
static void move_to(Governor *governor, size_t rung, const Pacer *pacer)
{
    governor->previous = governor->rung;
    governor->rung = rung;
    governor->skip_frames = pacer->total.frames + 1.0;
    for (size_t i = 0; i < pacer->in_flight; i++) {
        governor->skip_frames += pacer->flights[i].bytes > 0;
    }
    governor->measuring = governor->trusted = false;
}

void governor_start(Governor *governor, size_t rung, const Pacer *pacer)
{
    governor->rung = rung;
    move_to(governor, rung, pacer);
    governor->trusted = rung == 0;
    governor->climbed_at = -INFINITY;
    governor->patience = FIRST_PATIENCE;
}

static double ratio_to_next(const Governor *governor, size_t rung)
{
    const double measured = governor->rungs[rung].next_ratio;
    return measured > 0.0 ? measured : USUAL_RATIO;
}

static void note_size(Governor *governor, double frame_bytes)
{
    GovernorRung *rungs = governor->rungs;
    const size_t better = min_size(governor->rung, governor->previous);
    const size_t worse = max_size(governor->rung, governor->previous);
    rungs[governor->rung].frame_bytes = frame_bytes;
    if (worse == better + 1) {
        rungs[better].next_ratio =
            max_double(rungs[better].frame_bytes / rungs[worse].frame_bytes, 1.0);
    }
    governor->previous = governor->rung;
}

/* As far down as it takes, by the ratios; but the last rung before a lower fair rate is tried. */
static size_t rung_that_fits(const Governor *governor, double rate)
{
    const GovernorRung *rungs = governor->rungs;
    size_t rung = governor->rung;
    while (rung + 1 < governor->count && rate < rungs[rung].fair_rate) {
        rate *= ratio_to_next(governor, rung++);
        if (rungs[rung].fair_rate < rungs[rung - 1].fair_rate) {
            break;
        }
    }
    return rung;
}

/* As far up as should fit; but after a failure, a rung at a time. */
static size_t rung_within_reach(const Governor *governor, double rate, double now)
{
    const size_t from = governor->rung;
    const size_t highest = governor->patience > FIRST_PATIENCE ? from - 1 : 0;
    const bool worth_a_try = rate * UNMEASURABLE > 1.0 &&
                             now >= governor->held_until + PATIENCE_GROWTH * governor->patience;
    size_t rung = from;
    for (; rung > highest; rung--) {
        rate /= ratio_to_next(governor, rung - 1);
        if (rate < HEADROOM * governor->rungs[rung - 1].fair_rate) {
            break;
        }
    }
    return rung == from && worth_a_try ? from - 1 : rung;
}

/* `rate` is the frames a second that the link could carry at this rung. */
static size_t judge(Governor *governor, double rate, double now)
{
    const size_t lower = rung_that_fits(governor, rate);
    const bool was_trusted = governor->trusted;
    governor->trusted = lower == governor->rung;
    if (lower != governor->rung && was_trusted) {
        return governor->rung;
    }
    if (lower != governor->rung) {
        const bool failed = now < governor->climbed_at + TRIAL;
        governor->patience = failed
                                 ? min_double(governor->patience * PATIENCE_GROWTH, MOST_PATIENCE)
                                 : FIRST_PATIENCE;
        governor->held_until = now + governor->patience;
        return lower;
    }
    if (governor->rung == 0 || now < governor->held_until) {
        return governor->rung;
    }
    const size_t higher = rung_within_reach(governor, rate, now);
    if (higher != governor->rung) {
        governor->climbed_at = now;
    }
    return higher;
}

static void begin_sample(Governor *governor, const Pacer *pacer, double now)
{
    governor->measuring = true;
    governor->mark = pacer->total;
    governor->marked_at = now;
}

bool governor_review(Governor *governor, const Pacer *pacer, double now)
{
    if (!governor->measuring) {
        if (pacer->total.frames >= governor->skip_frames) {
            begin_sample(governor, pacer, now);
        }
        return false;
    }
    const double frames = pacer->total.frames - governor->mark.frames;
    const double busy = pacer->total.seconds - governor->mark.seconds;
    const double elapsed = now - governor->marked_at;
    const bool nearly_idle = busy < NEARLY_IDLE * frames * pacer->interval;
    const bool enough = frames >= FEW_FRAMES ? elapsed >= SAMPLE_SECONDS || nearly_idle
                                             : frames > 1.0 && busy >= SAMPLE_SECONDS;
    if (!enough) {
        return false;
    }
    note_size(governor, (pacer->total.bytes - governor->mark.bytes) / frames);
    begin_sample(governor, pacer, now);
    const size_t rung = judge(governor, frames / busy, now);
    if (rung == governor->rung) {
        return false;
    }
    move_to(governor, rung, pacer);
    return true;
}
