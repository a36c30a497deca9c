/* The values that a script gives one number of the camera or the cut, and the curve through them.
 * It is a monotone cubic (Fritsch and Butland, 1984) that starts and ends at rest: it passes
 * through each keyframe without a jolt, never overshoots, and holds still between two equal values.
 */
#ifndef GRAVITTY_APP_SCRIPT_KEYFRAMES_H
#define GRAVITTY_APP_SCRIPT_KEYFRAMES_H

#include "base/memory.h"
#include "config/key.h"

typedef struct Keyframe {
    double seconds;
    double value[MAX_KEY_PARTS]; /* NaN is auto. */
} Keyframe;

typedef struct Track {
    const Key *key;
    LIST_OF(Keyframe) keyframes; /* In order, from one at 0. Two at the same time make a cut. */
    Keyframe shown;              /* For the caller. */
} Track;

/* Whether a key's changes are eased. */
bool key_eases(const Key *key);

/* `automatic` gives what auto stands for. The result is auto only between two that are. */
Keyframe track_at(const Track *track, double seconds, const double *automatic);

#endif
