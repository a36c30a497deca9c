/* The one place where a model is given actions, ticked and filled, live or in batch. It keeps no
 * clock and starts no thread: its caller says when. One thread at a time may call it. */
#ifndef GRAVITTY_APP_DRIVER_H
#define GRAVITTY_APP_DRIVER_H

#include "app/run.h"

typedef struct PublishedFrame {
    Snapshot snapshot;
    Run *run; /* Held for the snapshot's text. Other threads may read its scene and model type. */
    uint64_t scene_changes; /* So far. A restart is none. */
    bool skipping;          /* It is not yet at the frame that was aimed at. */
    bool waiting;           /* These two are the model's. */
    bool ended;
    const Error *halt;  /* Why the model has halted, or NULL. It has `ended` then. */
    double sim_seconds; /* Spent on it. */
} PublishedFrame;

void published_frame_release(PublishedFrame *frame);

typedef struct Driver {
    Playlist playlist;
    int fps;
    Run *run;
    LIST_OF(Action) queue;
    uint64_t frame; /* The one aimed at, */
    uint64_t goal;  /* and the tick that it shows. */
    uint64_t scene_changes;
    double busy_seconds; /* Since it last published. */
} Driver;

/* Starts the user's scene, aimed at --skip. Release the driver whether or not this succeeds. */
bool driver_start(Driver *driver, const Options *options, ModelConfig config, int fps,
                  Error *error);
void driver_release(Driver *driver);

/* Starts the scene that is `move` places on: 0 is the same again. On failure the old one stays. */
bool driver_change_scene(Driver *driver, int move, Error *error);

/* Each frame of a recording is shown once, whatever the rate. */
void driver_aim(Driver *driver, uint64_t frame);
bool driver_is_behind(const Driver *driver);

/* Applies it at its tick, or now if that has come. Give them in the order of their ticks. */
bool driver_act(Driver *driver, Action action, Error *error);

/* One tick, or a part of one that leaves the model waiting; in a recording, a leap to the goal. */
bool driver_tick(Driver *driver, Error *error);

bool driver_publish(Driver *driver, SnapshotParts parts, PublishedFrame *frame, Error *error);

#endif
