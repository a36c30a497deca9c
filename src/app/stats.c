#include "app/stats.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct Stats {
    FILE *file;
    const char *path;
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
    stats->path = path;
    stats->file = fopen(path, "we");
    if (!stats->file) {
        error_input(error, "%s: cannot write: %s", path, strerror(errno));
        free(stats);
        return NULL;
    }
    /* Whole rows reach the file at once, so it can be watched, and a killed run loses none. */
    setvbuf(stats->file, NULL, _IOLBF, 0);
    return stats;
}

static void write_header(Stats *stats, const Snapshot *snapshot)
{
    fputs("frame,bodies,sim_ms,render_ms,encode_ms,bytes,energy", stats->file);
    for (size_t i = 0; i < snapshot->measure_count; i++) {
        fprintf(stats->file, ",%s", snapshot->measures[i].column);
    }
    fputc('\n', stats->file);
    stats->measure_count = snapshot->measure_count;
    stats->wrote_header = true;
}

static void write_real(Stats *stats, double value)
{
    char text[REAL_TEXT_BYTES];
    text_from_real(value, text);
    fprintf(stats->file, ",%s", text);
}

bool stats_write(Stats *stats, uint64_t frame, const Snapshot *snapshot, FrameCost cost,
                 Error *error)
{
    if (!stats) {
        return true;
    }
    if (!stats->wrote_header) {
        write_header(stats, snapshot);
    }
    fprintf(stats->file, "%" PRIu64 ",%zu,%.3f,%.3f,%.3f,%zu", frame, snapshot->body_count,
            1e3 * cost.sim_seconds, 1e3 * cost.render_seconds, 1e3 * cost.encode_seconds,
            cost.bytes);
    write_real(stats, snapshot->energy);
    for (size_t i = 0; i < stats->measure_count; i++) {
        if (i < snapshot->measure_count) {
            write_real(stats, snapshot->measures[i].value);
        } else {
            fputc(',', stats->file);
        }
    }
    fputc('\n', stats->file);
    return !ferror(stats->file) || error_runtime(error, "%s: %s", stats->path, strerror(errno));
}

bool stats_close(Stats *stats, Error *error)
{
    if (!stats) {
        return true;
    }
    const bool closed =
        fclose(stats->file) == 0 || error_runtime(error, "%s: %s", stats->path, strerror(errno));
    free(stats);
    return closed;
}
