/* The bodies as a table: one header, then a row for each body in each frame. */
#include <csv.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "output/formats.h"
#include "output/plain.h"

static const char *const kind_names[] = {
    [BODY_STAR] = "star",   [BODY_PLANET] = "planet", [BODY_PARTICLE] = "particle",
    [BODY_CHUNK] = "chunk", [BODY_FLUID] = "fluid",   [BODY_BLOB] = "blob",
};

static void append_reals(Buffer *bytes, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char field[1 + REAL_TEXT_BYTES] = ",";
        buffer_append(bytes, field, 1 + text_from_real(values[i], field + 1));
    }
}

/* Names are quoted when they hold what some reader takes for a separator. An apostrophe goes
 * before one that a spreadsheet would run as a formula; the table reader takes it off again, so
 * a name that begins with an apostrophe gets a second. */
static void append_name(Buffer *bytes, const char *name)
{
    const bool guarded = name[0] != '\0' && strchr("=+-@'", name[0]);
    if (!strpbrk(name, ",;\" ")) {
        buffer_append_text(bytes, guarded ? "'" : "");
        buffer_append_text(bytes, name);
        return;
    }
    const size_t length = strlen(name);
    const size_t quoted_length = csv_write(NULL, 0, name, length);
    uint8_t *room = buffer_reserve(bytes, guarded + quoted_length);
    if (room) {
        csv_write(room + guarded, quoted_length, name, length);
        if (guarded) {
            room[0] = '"';
            room[1] = '\'';
        }
        bytes->length += guarded + quoted_length;
    }
}

static void append_record(Buffer *bytes, const char *frame_and_time, const BodyRecord *record)
{
    buffer_printf(bytes, "%s,%" PRIu32 ",", frame_and_time, record->id);
    append_name(bytes, record->name);
    buffer_printf(bytes, ",%s,%" PRIu32 ",%d", kind_names[record->kind], record->group,
                  record->fixed);
    append_reals(bytes, record->position, 3);
    append_reals(bytes, record->velocity, 3);
    append_reals(bytes, &record->mass, 1);
    append_reals(bytes, &record->radius, 1);
}

static bool present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    (void)error;
    PlainOutput *plain = (PlainOutput *)output;
    const Snapshot *snapshot = frame->snapshot;
    Buffer *bytes = &encoded->bytes;
    if (!plain->wrote_header) {
        buffer_append_text(bytes, "frame,time,id,name,kind,group,fixed,x,y,z,vx,vy,vz,mass,radius");
        for (size_t i = 0; i < snapshot->extra_count; i++) {
            buffer_append_text(bytes, ",");
            append_name(bytes, snapshot->extra_columns[i]);
        }
        buffer_append_text(bytes, "\n");
        plain->wrote_header = true;
    }
    char time[REAL_TEXT_BYTES];
    char frame_and_time[2 * REAL_TEXT_BYTES];
    text_from_real(snapshot->time, time);
    snprintf(frame_and_time, sizeof frame_and_time, "%" PRIu64 ",%s", frame->number, time);
    for (size_t i = 0; i < snapshot->records.count; i++) {
        append_record(bytes, frame_and_time, &snapshot->records.items[i]);
        if (snapshot->extra_count > 0) {
            append_reals(bytes, &snapshot->extras.items[i * snapshot->extra_count],
                         snapshot->extra_count);
        }
        buffer_append_text(bytes, "\n");
    }
    return true;
}

const OutputType csv_format = {
    .name = "csv",
    .extensions = {"csv"},
    .medium = MEDIUM_RECORDS,
    .open = plain_open,
    .wanted = plain_wants_opaque,
    .present = present,
    .close = plain_close,
};
