#include "view/snapshot.h"

#include <stdlib.h>

#define FOR_EACH_LIST(apply)      \
    apply(spheres);               \
    apply(absorbers);             \
    apply(lights);                \
    apply(wells);                 \
    apply(trails);                \
    apply(trail_points);          \
    apply(labels);                \
    apply(wires);                 \
    apply(legend);                \
    FOR_EACH_SPRITES_LIST(apply); \
    FOR_EACH_MESHES_LIST(apply);  \
    FOR_EACH_LIQUID_LIST(apply);  \
    apply(extras);                \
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

bool snapshot_add_guide(Snapshot *snapshot, vec3s from, vec3s to, LinearRgb color)
{
    const Trail line = {
        .first = (uint32_t)snapshot->trail_points.count, .count = 2, .color = color, .guide = true};
    return LIST_APPEND(&snapshot->trail_points, from) && LIST_APPEND(&snapshot->trail_points, to) &&
           LIST_APPEND(&snapshot->trails, line);
}
