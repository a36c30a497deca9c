#include "view/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

#define FOR_EACH_LIST(apply)          \
    apply(spheres);                   \
    apply(absorbers);                 \
    apply(globes);                    \
    apply(lights);                    \
    apply(wells);                     \
    apply(trails);                    \
    apply(trail_points);              \
    apply(labels);                    \
    apply(wires);                     \
    apply(legend);                    \
    FOR_EACH_STICKS_LIST(apply);      \
    FOR_EACH_SPRITES_LIST(apply);     \
    FOR_EACH_MESHES_LIST(apply);      \
    FOR_EACH_LIQUID_LIST(apply);      \
    FOR_EACH_ANNOTATIONS_LIST(apply); \
    apply(motions);                   \
    apply(extras);                    \
    apply(extra_texts);               \
    apply(records)

void snapshot_clear(Snapshot *snapshot)
{
    Snapshot empty = {0};
#define KEEP_ROOM(list) (empty.list = snapshot->list, empty.list.count = 0)
    FOR_EACH_LIST(KEEP_ROOM);
    *snapshot = empty;
}

void snapshot_release(Snapshot *snapshot)
{
#define FREE_ROOM(list) free(snapshot->list.items)
    FOR_EACH_LIST(FREE_ROOM);
    *snapshot = (Snapshot){0};
}

/* Zeros at the end are kept, so that the text holds still. */
void snapshot_set_clock(Snapshot *snapshot, double time, const char *unit)
{
    char *clock = snapshot->annotations.clock;
    const char *space = unit[0] ? " " : "";
    if (fabs(time) >= 999.5 && fabs(time) < 1e7) {
        snprintf(clock, CAPTION_BYTES, "t = %.0f%s%s", time, space, unit);
    } else {
        snprintf(clock, CAPTION_BYTES, "t = %#.4g%s%s", time, space, unit);
    }
}

bool snapshot_add_motion(Snapshot *snapshot, BodyMotion motion)
{
    return snapshot->motions.count == MAX_MOTIONS || LIST_APPEND(&snapshot->motions, motion);
}

bool snapshot_add_guide(Snapshot *snapshot, vec3s from, vec3s to, LinearRgb color)
{
    const Trail line = {
        .first = (uint32_t)snapshot->trail_points.count, .count = 2, .color = color, .guide = true};
    return LIST_APPEND(&snapshot->trail_points, from) && LIST_APPEND(&snapshot->trail_points, to) &&
           LIST_APPEND(&snapshot->trails, line);
}
