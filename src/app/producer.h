/* The simulation side of a batch run: it ticks a model and hands over a snapshot for each frame,
 * in order, dropping none. On a thread of its own it works a frame ahead of the caller. */
#ifndef GRAVITTY_APP_PRODUCER_H
#define GRAVITTY_APP_PRODUCER_H

#include "models/model.h"

typedef struct ProducerConfig {
    Model *model; /* The producer's alone until it is stopped. */
    SnapshotParts parts;
    uint64_t first_frame;
    uint64_t frames; /* 0: endless. */
    int fps;
    bool threaded;
} ProducerConfig;

typedef struct Produced {
    Snapshot snapshot;
    double sim_seconds;
} Produced;

typedef enum Production {
    PRODUCTION_READY,
    PRODUCTION_PENDING, /* The frame is far off, or its ticks are slow: ask again. */
    PRODUCTION_ENDED,
    PRODUCTION_FAILED,
} Production;

typedef struct Producer Producer;

Producer *producer_start(const ProducerConfig *config, Error *error);

/* Waits a short while for the next frame, which lasts until the next call. */
Production producer_next(Producer *producer, const Produced **produced, Error *error);

/* The ticks done so far. */
uint64_t producer_ticks(const Producer *producer);

/* Waits for the tick under way. */
void producer_stop(Producer *producer);

/* The tick that a frame shows. */
uint64_t frame_tick(uint64_t frame, int fps);

/* The same, but each frame of a recording is shown once, whatever the rate. */
uint64_t model_frame_tick(const Model *model, uint64_t frame, int fps);

#endif
