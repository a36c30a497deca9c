/* Chooses a quality level from a list of ever cheaper pictures: the best that the link carries at a
 * minimum rate. It steps down when the link stays short and up when the step should fit, and after
 * a step up that fails it waits ever longer, so that it does not flap. Pure arithmetic: the caller
 * brings the time, in seconds. */
#ifndef GRAVITTY_TERM_GOVERNOR_H
#define GRAVITTY_TERM_GOVERNOR_H

#include "term/pacer.h"

enum {
    GOVERNOR_MAX_LEVELS = 16
};

typedef struct GovernorLevel {
    double min_rate;    /* Frames a second below which the next level is better. */
    double frame_bytes; /* As last measured; 0 until then. */
    double next_ratio;  /* Its frames' size over the next level's; a guess, or 0, until measured. */
} GovernorLevel;

/* Set `levels`, best first, and `count`; zero the rest; then call governor_start. */
typedef struct Governor {
    GovernorLevel levels[GOVERNOR_MAX_LEVELS];
    size_t count;
    size_t level;

    size_t previous;    /* The level it came from, until the new one has been measured. */
    double skip_frames; /* The link's count of frames when this level's first steady one is next. */
    bool measuring;
    bool trusted; /* The last sample was fast enough, so one slow one may be a mere stall. */
    Traffic mark; /* The link's total when the measurement began. */
    double marked_at;
    double climbed_at;
    double backoff; /* Between a step down and the next step up. */
    double held_until;
} Governor;

void governor_start(Governor *governor, size_t level, const Pacer *pacer);

/* The picture is fading, so small frames are no reason to step up; and it is about to be another,
 * so large ones are no stall. */
void governor_expect_change(Governor *governor, double now);

/* Call before each frame. Returns true when the level has changed. */
bool governor_review(Governor *governor, const Pacer *pacer, double now);

#endif
