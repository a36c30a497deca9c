#include "term/governor.h"

#include <math.h>

#include "base/scalar.h"

/* A verdict takes this many seconds of frames; but if the link is nearly idle, a few frames do,
 * until a step up has failed. */
static const double SAMPLE_SECONDS = 0.6;
static const double FEW_FRAMES = 3.0;
static const double NEARLY_IDLE = 0.25;

/* A step up is taken back at once if it would run at less than this share of its minimum rate. */
static const double HOPELESS = 0.7;

/* A level is climbed to only if it should run this much faster than its minimum rate. */
static const double HEADROOM = 1.25;

/* Frames that have grown this much explain a slow sample, so it is no stall to be waited out. */
static const double SWELLING = 1.3;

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

void governor_expect_change(Governor *governor, double now)
{
    governor->held_until = max_double(governor->held_until, now + 2.0 * SAMPLE_SECONDS);
    governor->trusted = false;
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
    /* After a leap, the levels in between share the ratio equally until they are seen. */
    for (size_t i = better; i < worse; i++) {
        const double ratio =
            max_double(levels[better].frame_bytes / levels[worse].frame_bytes, 1.0);
        if (worse == better + 1 || levels[i].next_ratio == 0.0) {
            levels[i].next_ratio = pow(ratio, 1.0 / (double)(worse - better));
        }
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
static size_t level_within_reach(const Governor *governor, double rate)
{
    const size_t from = governor->level;
    const size_t highest = governor->backoff > FIRST_BACKOFF ? from - 1 : 0;
    size_t level = from;
    for (; level > highest; level--) {
        rate /= ratio_to_next(governor, level - 1);
        if (rate < HEADROOM * governor->levels[level - 1].min_rate) {
            break;
        }
    }
    return level;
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
    const size_t higher = level_within_reach(governor, rate);
    const bool worth_a_try = rate * UNMEASURABLE > 1.0 &&
                             now >= governor->held_until + BACKOFF_GROWTH * governor->backoff;
    if (higher == governor->level && !worth_a_try) {
        return higher;
    }
    governor->climbed_at = now;
    return min_size(higher, governor->level - 1);
}

static void begin_sample(Governor *governor, const Pacer *pacer, double now)
{
    governor->measuring = true;
    governor->mark = pacer->total;
    governor->marked_at = now;
}

/* The frames a second at this level, if a sample is complete; else 0. */
static double finish_sample(Governor *governor, const Pacer *pacer, double now)
{
    const double frames = pacer->total.frames - governor->mark.frames;
    const double busy = pacer->total.seconds - governor->mark.seconds;
    const double elapsed = now - governor->marked_at;
    const bool nearly_idle =
        governor->backoff == FIRST_BACKOFF && busy < NEARLY_IDLE * frames * pacer->interval;
    const bool enough = frames >= FEW_FRAMES ? elapsed >= SAMPLE_SECONDS || nearly_idle
                                             : frames > 1.0 && busy >= SAMPLE_SECONDS;
    if (!enough) {
        return 0.0;
    }
    const double frame_bytes = (pacer->total.bytes - governor->mark.bytes) / frames;
    const double before = governor->levels[governor->level].frame_bytes;
    governor->trusted &= before == 0.0 || frame_bytes < SWELLING * before;
    note_size(governor, frame_bytes);
    return frames / busy;
}

/* After a step up, the first frame has timed the link, and the size of a later one is known as soon
 * as it is sent. The frames a second that they foretell, if that is hopeless; else 0. */
static double foresee_failure(Governor *governor, const Pacer *pacer)
{
    const bool on_trial =
        governor->previous > governor->level &&
        ((pacer->in_flight > 0 && pacer->flights[pacer->in_flight - 1].bytes > 0) ||
         pacer->total.frames > governor->mark.frames);
    const double rate = pacer_measured_rate(pacer) / (double)max_size(pacer->last_bytes, 1);
    if (!on_trial || rate >= HOPELESS * governor->levels[governor->level].min_rate) {
        return 0.0;
    }
    note_size(governor, (double)pacer->last_bytes);
    return rate;
}

bool governor_review(Governor *governor, const Pacer *pacer, double now)
{
    if (!governor->measuring) {
        if (pacer->total.frames < governor->skip_frames) {
            return false;
        }
        begin_sample(governor, pacer, now);
    }
    double rate = foresee_failure(governor, pacer);
    rate = rate > 0.0 ? rate : finish_sample(governor, pacer, now);
    if (rate == 0.0) {
        return false;
    }
    begin_sample(governor, pacer, now);
    const size_t level = judge(governor, rate, now);
    if (level == governor->level) {
        return false;
    }
    move_to(governor, level, pacer);
    return true;
}
