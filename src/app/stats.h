/* The --stats file: a row of CSV for each frame. Writing to or closing NULL does nothing. */
#ifndef GRAVITTY_APP_STATS_H
#define GRAVITTY_APP_STATS_H

#include "base/error.h"
#include "view/snapshot.h"

typedef struct FrameCost {
    double sim_seconds;
    double render_seconds;
    double encode_seconds;
    size_t bytes;
} FrameCost;

typedef struct Stats Stats;

Stats *stats_open(const char *path, Error *error);

/* The snapshot must have its SNAPSHOT_MEASURES. The first row fixes the columns. */
bool stats_write(Stats *stats, uint64_t frame, const Snapshot *snapshot, FrameCost cost,
                 Error *error);

bool stats_close(Stats *stats, Error *error);

#endif
