/* The bodies as a table: one header, then a row for each body in each frame. */
#include <csv.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "output/formats.h"

typedef struct CsvOutput {
    Output base;
    Buffer header; /* Empty until it has been written. */
} CsvOutput;

static void append_reals(Buffer *bytes, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char field[1 + REAL_TEXT_BYTES] = ",";
        buffer_append(bytes, field, 1 + text_from_real(values[i], field + 1));
    }
}

static void append_count(Buffer *bytes, uint64_t value)
{
    char field[1 + REAL_TEXT_BYTES] = ",";
    buffer_append(bytes, field, 1 + text_from_count(value, field + 1));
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
    buffer_append_text(bytes, frame_and_time);
    append_count(bytes, record_id(record));
    buffer_append_text(bytes, ",");
    append_name(bytes, record->name);
    buffer_append_text(bytes, ",");
    buffer_append_text(bytes, body_kind_name(record->kind));
    append_count(bytes, record->group);
    append_count(bytes, record->fixed);
    append_reals(bytes, record->position, 3);
    append_reals(bytes, record->velocity, 3);
    append_reals(bytes, &record->mass, 1);
    append_reals(bytes, &record->radius, 1);
}

static void append_extras(Buffer *bytes, const Snapshot *snapshot, size_t record)
{
    for (size_t i = record * snapshot->extra_count; i < (record + 1) * snapshot->extra_count; i++) {
        if (snapshot->extra_texts.count > 0 && snapshot->extra_texts.items[i]) {
            buffer_append_text(bytes, ",");
            append_name(bytes, snapshot->extra_texts.items[i]);
        } else {
            append_reals(bytes, &snapshot->extras.items[i], 1);
        }
    }
}

/* Only the first is kept: it must suit every frame. */
static bool append_header(CsvOutput *csv, const Snapshot *snapshot, Buffer *bytes, Error *error)
{
    const size_t start = bytes->length;
    buffer_append_text(bytes, "frame,time,id,name,kind,group,fixed,x,y,z,vx,vy,vz,mass,radius");
    for (size_t i = 0; i < snapshot->extra_count; i++) {
        buffer_append_text(bytes, ",");
        append_name(bytes, snapshot->extra_columns[i]);
    }
    buffer_append_text(bytes, "\n");
    if (bytes->failed) {
        return error_no_memory(error);
    }
    const size_t length = bytes->length - start;
    if (csv->header.length == 0) {
        buffer_append(&csv->header, bytes->bytes + start, length);
        return true;
    }
    bytes->length = start;
    return (length == csv->header.length &&
            memcmp(csv->header.bytes, bytes->bytes + start, length) == 0) ||
           error_runtime(error, "the columns have changed, and a table has only one header");
}

static bool present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    const Snapshot *snapshot = frame->snapshot;
    Buffer *bytes = &encoded->bytes;
    if (!append_header((CsvOutput *)output, snapshot, bytes, error)) {
        return false;
    }
    char time[REAL_TEXT_BYTES];
    char frame_and_time[2 * REAL_TEXT_BYTES];
    text_from_real(snapshot->time, time);
    snprintf(frame_and_time, sizeof frame_and_time, "%" PRIu64 ",%s", frame->number, time);
    for (size_t i = 0; i < snapshot->records.count; i++) {
        append_record(bytes, frame_and_time, &snapshot->records.items[i]);
        append_extras(bytes, snapshot, i);
        buffer_append_text(bytes, "\n");
    }
    return true;
}

static void close_csv(Output *output)
{
    buffer_release(&((CsvOutput *)output)->header);
    free(output);
}

const OutputType csv_format = {
    .name = "csv",
    .extensions = {"csv"},
    .medium = MEDIUM_RECORDS,
    .bytes = sizeof(CsvOutput),
    .present = present,
    .close = close_csv,
};
