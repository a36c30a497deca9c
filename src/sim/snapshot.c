#include "sim/snapshot.h"

#include <stdlib.h>

#define FOR_EACH_LIST(apply)      \
    apply(spheres);               \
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
