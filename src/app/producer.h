/* The simulation side of a batch run: it hands over the driver's frames
 * in order, dropping none. On a thread of its own it works a frame ahead of the caller. */
#ifndef GRAVITTY_APP_PRODUCER_H
#define GRAVITTY_APP_PRODUCER_H

#include "app/driver.h"

typedef struct ProducerConfig {
    Driver *driver; /* Aimed at the first frame, and the producer's alone until it is stopped. */
    SnapshotParts parts;
    uint64_t frames; /* 0: endless. */
    bool threaded;
} ProducerConfig;

typedef enum Production {
    PRODUCTION_READY,
    PRODUCTION_PENDING, /* The frame is far off, or its ticks are slow: ask again. */
    PRODUCTION_ENDED,
    PRODUCTION_FAILED,
} Production;

typedef struct Producer Producer;

Producer *producer_start(const ProducerConfig *config, Error *error);

/* Waits a short while for the next frame, which lasts until the next call. */
Production producer_next(Producer *producer, const PublishedFrame **frame, Error *error);

/* The ticks done so far. */
uint64_t producer_ticks(const Producer *producer);

/* Waits for the tick under way. */
void producer_stop(Producer *producer);

#endif
