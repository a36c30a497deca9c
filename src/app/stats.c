#include "app/stats.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/files/sink.h"
#include "base/text.h"

struct Stats {
    Sink sink;
    Buffer row;
    bool wrote_header;
    size_t measure_count;
};

Stats *stats_open(const char *path, Error *error)
{
    Stats *stats = calloc(1, sizeof *stats);
    if (!stats) {
        error_no_memory(error);
        return NULL;
    }
    if (!sink_open(&stats->sink, path, error)) {
        free(stats);
        return NULL;
    }
    return stats;
}

static void write_header(Stats *stats, const Snapshot *snapshot)
{
    buffer_append_text(&stats->row, "frame,bodies,sim_ms,render_ms,encode_ms,bytes,energy");
    for (size_t i = 0; i < snapshot->measure_count; i++) {
        buffer_printf(&stats->row, ",%s", snapshot->measures[i].column);
    }
    buffer_append_text(&stats->row, ",drift\n");
    stats->measure_count = snapshot->measure_count;
    stats->wrote_header = true;
}

static void write_real(Stats *stats, double value)
{
    char text[REAL_TEXT_BYTES];
    text_from_real(value, text);
    buffer_printf(&stats->row, ",%s", text);
}

bool stats_write(Stats *stats, uint64_t frame, const Snapshot *snapshot, FrameCost cost,
                 Error *error)
{
    if (!stats) {
        return true;
    }
    buffer_clear(&stats->row);
    if (!stats->wrote_header) {
        write_header(stats, snapshot);
    }
    buffer_printf(&stats->row, "%" PRIu64 ",%zu,%.3f,%.3f,%.3f,%zu", frame, snapshot->body_count,
                  1e3 * cost.sim_seconds, 1e3 * cost.render_seconds, 1e3 * cost.encode_seconds,
                  cost.bytes);
    write_real(stats, snapshot->energy);
    for (size_t i = 0; i < stats->measure_count; i++) {
        if (i < snapshot->measure_count) {
            write_real(stats, snapshot->measures[i].value);
        } else {
            buffer_append_text(&stats->row, ",");
        }
    }
    write_real(stats, snapshot->drift);
    buffer_append_text(&stats->row, "\n");
    Sink *sink = &stats->sink;
    return sink_write(sink, &stats->row, error) && sink_checkpoint(sink, error) &&
           (!sink->reader_left || error_runtime(error, "%s: %s", sink->path, strerror(EPIPE)));
}

bool stats_close(Stats *stats, Error *error)
{
    if (!stats) {
        return true;
    }
    const bool closed = sink_close(&stats->sink, error);
    buffer_release(&stats->row);
    free(stats);
    return closed;
}
