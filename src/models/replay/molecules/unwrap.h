/* Undoes the wrapping of a periodic box, so that each body's path is continuous. */
#ifndef GRAVITTY_MODELS_REPLAY_MOLECULES_UNWRAP_H
#define GRAVITTY_MODELS_REPLAY_MOLECULES_UNWRAP_H

#include "models/replay/molecules/bonds.h"

/* Where a body has got to, in 2^-32 of each edge. Whole numbers make a step exactly reversible. */
typedef struct Course {
    int64_t along[3];
    uint32_t id;
} Course;

typedef LIST_OF(Course) CourseList;

/* Follows each body from one frame to the next, taking it to have gone the short way round. All
 * zeros has followed none. */
typedef struct Tracker {
    bool begun;
    bool reversible; /* Every frame so far has had the same bodies. */
    uint64_t frame;  /* The number of the one that `courses` is of. */
    CourseList courses;
    CourseList former;
    IndexList index; /* Of `former`, by id. */
} Tracker;

/* Whether the frame does not say by itself how far its bodies have gone. */
bool unwrap_needs_tracker(const DataFrame *frame);

/* The frame to give it next, on its way to `goal`. */
uint64_t tracker_next(const Tracker *tracker, uint64_t goal);

/* Whether it can step to this frame. */
bool tracker_is_next_to(const Tracker *tracker, uint64_t frame);

/* Begins with the bodies at `places`, each an image of the frame's own. This and the next fail when
 * memory is short. */
bool tracker_start(Tracker *tracker, const DataFrame *frame, double *const places[3]);

/* A body that was not in the last frame starts from where the file has it. */
bool tracker_step(Tracker *tracker, const DataFrame *frame);

void tracker_release(Tracker *tracker);

/* By the frame's own columns, or else by the tracker if that is at this frame. */
void unwrap_frame(const Tracker *tracker, const DataFrame *frame, double *const places[3]);

#endif
