/* Particles as the rows of the csv format. */
#include <stdlib.h>
#include <string.h>

#include "view/particle_view.h"

/* Rows of one id keep their order. */
static int compare_records(const void *first, const void *second)
{
    const BodyRecord *a = first;
    const BodyRecord *b = second;
    return record_id(a) != record_id(b)
               ? (record_id(a) > record_id(b)) - (record_id(a) < record_id(b))
               : (a->index > b->index) - (a->index < b->index);
}

static BodyRecord record_of(const Colors *colors, const ParticleData *data, size_t i)
{
    BodyRecord record = {
        .id = particle_id(data, i),
        .id_high = (uint32_t)(particle_full_id(data, i) >> 32),
        .index = (uint32_t)i,
        .group = (uint32_t)particle_value(data, COLUMN_GROUP, i),
        .kind = particle_kind(data, i),
        .fixed = particle_value(data, COLUMN_FIXED, i) != 0.0,
        .has_color =
            particle_is_celestial(data, i) || !isnan(particle_value(data, COLUMN_COLOR, i)),
        .color = colors_own(colors, data, i),
        .name = particle_name(data, i),
        .mass = particle_value(data, COLUMN_MASS, i),
        .radius = particle_value(data, COLUMN_RADIUS, i),
    };
    for (size_t axis = 0; axis < 3; axis++) {
        record.position[axis] = particle_value(data, COLUMN_X + axis, i);
        record.velocity[axis] = particle_value(data, COLUMN_VX + axis, i);
    }
    return record;
}

/* Only a recording has columns of texts, so a record's index is its row. */
static bool record_texts(const DataFrame *frame, Snapshot *snapshot)
{
    const size_t width = snapshot->extra_count;
    const bool has_texts = memchr(frame->extras->is_text, true, width) != NULL;
    if (!LIST_RESIZE(&snapshot->extra_texts, has_texts ? snapshot->extras.count : 0)) {
        return false;
    }
    for (size_t i = 0; i < snapshot->extra_texts.count; i++) {
        const size_t column = STANDARD_COLUMNS + i % width;
        snapshot->extra_texts.items[i] =
            data_frame_is_text(frame, column)
                ? data_frame_text(frame, column, snapshot->records.items[i / width].index)
                : NULL;
    }
    return true;
}

bool particle_view_record(const Colors *colors, const ParticleData *data, size_t extra_count,
                          Snapshot *snapshot)
{
    if (!LIST_RESIZE(&snapshot->records, data->count) ||
        !LIST_RESIZE(&snapshot->extras, data->count * extra_count)) {
        return false;
    }
    BodyRecord *records = snapshot->records.items;
    bool in_order = true;
    for (size_t i = 0; i < data->count; i++) {
        records[i] = record_of(colors, data, i);
        in_order &= i == 0 || record_id(&records[i - 1]) <= record_id(&records[i]);
    }
    if (!in_order) {
        qsort(records, data->count, sizeof *records, compare_records);
    }
    snapshot->extra_columns = data->frame->extras->names;
    snapshot->extra_count = extra_count;
    for (size_t i = 0; i < data->count * extra_count; i++) {
        snapshot->extras.items[i] = particle_value(data, STANDARD_COLUMNS + i % extra_count,
                                                   records[i / extra_count].index);
    }
    return record_texts(data->frame, snapshot);
}
