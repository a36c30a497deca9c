/* The recent paths of bodies, in stage units. A path keeps a point only where it has bent or run
 * far, so it is smooth and covers most of an orbit whether that takes a second or an hour. All
 * zeros is an empty set. */
#ifndef GRAVITTY_VIEW_TRAILS_H
#define GRAVITTY_VIEW_TRAILS_H

#include "view/snapshot.h"

enum {
    MAX_TRAILS = 256, /* More would hide the bodies. */
    PATH_POINTS = 128,
};

typedef struct Path {
    vec3s points[PATH_POINTS]; /* A ring. */
    uint32_t id;               /* Of its body. */
    uint32_t newest;
    uint32_t count;
} Path;

typedef LIST_OF(Path) Trails;

/* Tells a body's path where the body is now: the more often, the smoother it is. The path, or a new
 * one, is moved to `slot`. Fill the slots in turn, from 0, and then set the count. Fails when
 * memory is short. Release the paths with free(trails->items). */
bool trails_record(Trails *trails, size_t slot, uint32_t id, vec3s position);

/* Adds a path to the snapshot, ending at `position`, unless it has no length. The more paths
 * there are, the shorter each is. Fails when memory is short. */
bool trails_show(const Trails *trails, size_t index, vec3s position, LinearRgb color,
                 Snapshot *snapshot);

#endif
