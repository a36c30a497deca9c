#include "term/governor.h"

#include <math.h>

#include "base/scalar.h"

/* A verdict takes this many seconds of frames; but if the link is nearly idle, a few frames do. */
static const double SAMPLE_SECONDS = 0.6;
static const double FEW_FRAMES = 3.0;
static const double NEARLY_IDLE = 0.25;

/* A level is climbed to only if it should run this much faster than its minimum rate. */
static const double HEADROOM = 1.25;

/* What one level is taken to cost over the next, until both have been seen. */
static const double USUAL_RATIO = 1.5;

/* A frame that takes less than this many seconds tells nothing of the link but its jitter. The
 * level above is then tried blindly, after a longer wait. */
static const double UNMEASURABLE = 0.008;

/* Seconds. A step down within TRIAL of a step up shows that that failed. */
static const double TRIAL = 10.0;
static const double FIRST_BACKOFF = 2.0;
static const double MAX_BACKOFF = 64.0;
static const double BACKOFF_GROWTH = 4.0;

/* Those in flight belong to the old level, and the new one's first is a whole picture. */
static void move_to(Governor *governor, size_t level, const Pacer *pacer)
{
    governor->previous = governor->level;
    governor->level = level;
    governor->skip_frames = pacer->total.frames + 1.0;
    for (size_t i = 0; i < pacer->in_flight; i++) {
        governor->skip_frames += pacer->flights[i].bytes > 0;
    }
    governor->measuring = governor->trusted = false;
}

void governor_start(Governor *governor, size_t level, const Pacer *pacer)
{
    governor->level = level;
    move_to(governor, level, pacer);
    governor->trusted = level == 0;
    governor->climbed_at = -INFINITY;
    governor->backoff = FIRST_BACKOFF;
}

static double ratio_to_next(const Governor *governor, size_t level)
{
    const double measured = governor->levels[level].next_ratio;
    return measured > 0.0 ? measured : USUAL_RATIO;
}

static void note_size(Governor *governor, double frame_bytes)
{
    GovernorLevel *levels = governor->levels;
    const size_t better = min_size(governor->level, governor->previous);
    const size_t worse = max_size(governor->level, governor->previous);
    levels[governor->level].frame_bytes = frame_bytes;
    if (worse == better + 1) {
        levels[better].next_ratio =
            max_double(levels[better].frame_bytes / levels[worse].frame_bytes, 1.0);
    }
    governor->previous = governor->level;
}

/* As far down as it takes, by the ratios; but the last level before a lower minimum rate is tried.
 */
static size_t level_that_fits(const Governor *governor, double rate)
{
    const GovernorLevel *levels = governor->levels;
    size_t level = governor->level;
    while (level + 1 < governor->count && rate < levels[level].min_rate) {
        rate *= ratio_to_next(governor, level++);
        if (levels[level].min_rate < levels[level - 1].min_rate) {
            break;
        }
    }
    return level;
}

/* As far up as should fit; but after a failure, a level at a time. */
static size_t level_within_reach(const Governor *governor, double rate, double now)
{
    const size_t from = governor->level;
    const size_t highest = governor->backoff > FIRST_BACKOFF ? from - 1 : 0;
    const bool worth_a_try = rate * UNMEASURABLE > 1.0 &&
                             now >= governor->held_until + BACKOFF_GROWTH * governor->backoff;
    size_t level = from;
    for (; level > highest; level--) {
        rate /= ratio_to_next(governor, level - 1);
        if (rate < HEADROOM * governor->levels[level - 1].min_rate) {
            break;
        }
    }
    return level == from && worth_a_try ? from - 1 : level;
}

/* `rate` is the frames a second that the link could carry at this level. */
static size_t judge(Governor *governor, double rate, double now)
{
    const size_t lower = level_that_fits(governor, rate);
    const bool was_trusted = governor->trusted;
    governor->trusted = lower == governor->level;
    if (lower != governor->level && was_trusted) {
        return governor->level;
    }
    if (lower != governor->level) {
        const bool failed = now < governor->climbed_at + TRIAL;
        governor->backoff =
            failed ? min_double(governor->backoff * BACKOFF_GROWTH, MAX_BACKOFF) : FIRST_BACKOFF;
        governor->held_until = now + governor->backoff;
        return lower;
    }
    if (governor->level == 0 || now < governor->held_until) {
        return governor->level;
    }
    const size_t higher = level_within_reach(governor, rate, now);
    if (higher != governor->level) {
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
    const size_t level = judge(governor, frames / busy, now);
    if (level == governor->level) {
        return false;
    }
    move_to(governor, level, pacer);
    return true;
}
