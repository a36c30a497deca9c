/* A recorded frame as the rows of the csv format. */
#include <stdlib.h>
#include <string.h>

#include "models/replay/state.h"

static const BodyKind kinds[] = {
    [TABLE_KIND_UNSTATED] = BODY_PARTICLE, [TABLE_KIND_STAR] = BODY_STAR,
    [TABLE_KIND_PLANET] = BODY_PLANET,     [TABLE_KIND_PARTICLE] = BODY_PARTICLE,
    [TABLE_KIND_CHUNK] = BODY_CHUNK,       [TABLE_KIND_FLUID] = BODY_FLUID,
    [TABLE_KIND_BLOB] = BODY_BLOB,
};

static int compare_keys(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* A key is an id above a row's number, so rows of one id keep their order. */
static bool sort_by_id(const DataFrame *bodies, SortKeys *keys)
{
    if (!LIST_RESIZE(keys, bodies->count)) {
        return false;
    }
    for (size_t i = 0; i < bodies->count; i++) {
        keys->items[i] = (uint64_t)table_body_get(bodies, i).id << 32 | i;
    }
    if (keys->count > 1) {
        qsort(keys->items, keys->count, sizeof *keys->items, compare_keys);
    }
    return true;
}

bool replay_fill_records(Replay *replay, Snapshot *snapshot)
{
    const DataFrame *frame = replay->frame;
    const ExtraColumns *extras = frame->extras;
    if (!sort_by_id(frame, &replay->sort_keys) || !LIST_RESIZE(&snapshot->records, frame->count) ||
        !LIST_RESIZE(&snapshot->extras, frame->count * extras->count)) {
        return false;
    }
    snapshot->extra_columns = extras->names;
    snapshot->extra_count = extras->count;
    for (size_t i = 0; i < frame->count; i++) {
        const size_t row = (uint32_t)replay->sort_keys.items[i];
        const TableBody stored = table_body_get(frame, row);
        const TableBody *body = &stored;
        BodyRecord *record = &snapshot->records.items[i];
        *record = (BodyRecord){.id = body->id,
                               .group = body->group,
                               .kind = kinds[body->kind],
                               .fixed = body->fixed,
                               .name = body->name,
                               .mass = body->mass,
                               .radius = body->radius};
        memcpy(record->position, body->position, sizeof record->position);
        memcpy(record->velocity, body->velocity, sizeof record->velocity);
        for (size_t j = 0; j < extras->count; j++) {
            snapshot->extras.items[i * extras->count + j] =
                data_frame_value(frame, STANDARD_COLUMNS + j, row);
        }
    }
    return true;
}
