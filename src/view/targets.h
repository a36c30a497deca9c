/* What a camera can follow: a snapshot's meshes, or else its sprites, or else its spheres. */
#ifndef GRAVITTY_VIEW_TARGETS_H
#define GRAVITTY_VIEW_TARGETS_H

#include "view/snapshot.h"

/* Stands for the middle of all that is shown. */
#define SELECTION_ID UINT32_MAX

typedef struct Target {
    vec3s center;
    float radius;
    uint32_t id; /* The same from one snapshot to the next. */
} Target;

/* The one that the ray hits first, or else the one that it misses by the smallest angle. False if
 * there is none ahead. */
bool target_pick(const Snapshot *snapshot, Ray ray, Target *target);

/* Moves to the one that is seen next to it from the eye at the start of `sight`, in the
 * direction `way`, which has length 1 and lies across the sight. False if there is none. */
bool target_step(const Snapshot *snapshot, Ray sight, vec3s way, Target *target);

/* False if it is gone. */
bool target_find(const Snapshot *snapshot, uint32_t id, Target *target);

#endif
