/* The one place where a model is given actions, ticked and filled, live or in batch. It keeps no
 * clock and starts no thread: its caller says when. One thread at a time may call it. */
#ifndef GRAVITTY_APP_DRIVER_H
#define GRAVITTY_APP_DRIVER_H

#include "app/run.h"
#include "app/script/director.h"
#include "app/script/take.h"
#include "app/tour/tour.h"

typedef struct PublishedFrame {
    Snapshot snapshot;
    Direction direction;
    SceneCopy settings; /* In a live show. */
    Run *run; /* Held for the snapshot's text. Other threads may read its scene and model type. */
    uint64_t scene_changes; /* So far. A restart is none, unless the model changes. */
    bool skipping;          /* It is not yet at the frame that was aimed at. */
    bool waiting;           /* The model is. */
    bool ended;             /* So has the model, and its last frame is held no longer. */
    const Error *halt;      /* Why the model has halted, or NULL. It has `ended` then. */
    double sim_seconds;     /* Spent on it. */
} PublishedFrame;

void published_frame_release(PublishedFrame *frame);

/* Whether it is of a recording so large that only one snapshot of it should be kept. */
bool published_frame_is_large(const PublishedFrame *frame);

/* For --stats, whose columns are those of the user's scene: another's measures are left out. */
Snapshot published_frame_measured(const PublishedFrame *frame);

typedef struct Driver {
    Playlist playlist;
    int fps;
    Scene *own_scene; /* The user's. The driver changes a scene, and its model only reads it. */
    Run *run;
    Director director;
    Take take;
    Tour tour;
    LIST_OF(Action) queue;
    Ray drag_start;
    bool departed;     /* From the script's path, so its hashes say nothing more. */
    bool theme_chosen; /* By the user, so it outlasts the scene. */
    Error refusal;     /* Of the last "set" that changed nothing. The caller clears its kind. */
    bool has_pictured; /* This run; and these two are of its last picture. */
    Framing framing;
    StagePlacement placement;

    /* The show's clock counts ticks, or the frames for which a trajectory has played or been held,
     * wherever the user has sought to. Actions are stamped by it. */
    uint64_t clock;
    uint64_t stride;      /* What the tick under way will add to it, */
    uint64_t stride_from; /* and the model's ticks before that. */
    uint64_t frame;       /* The one aimed at, */
    uint64_t goal;        /* and the count that it shows. */
    bool seeks_last;      /* It is aimed at the last frame of a pipe, whichever that will be. */
    uint64_t scene_changes;
    double busy_seconds; /* Since it last published. */
    bool loops_later;    /* Once it has found the last frame. */
    bool checked_followed;
} Driver;

/* Starts the user's scene, aimed at --skip. Release the driver whether or not this succeeds. */
bool driver_start(Driver *driver, const Options *options, Scene *scene, ModelConfig config, int fps,
                  Error *error);
void driver_release(Driver *driver);

/* Starts the scene that is `move` places on: 0 is the same again. On failure the old one stays. */
bool driver_change_scene(Driver *driver, int move, Error *error);

/* Loads the scene again with one more key set, and starts it. On failure nothing changes. */
bool driver_restart_with(Driver *driver, const Key *key, const char *value, Error *error);

/* Each frame of a recording is shown once, whatever the rate. */
void driver_aim(Driver *driver, uint64_t frame);
bool driver_is_behind(const Driver *driver);

/* The model has ended, and the camera asks no more of its last frame. */
bool driver_has_ended(const Driver *driver);

/* Applies it at its tick, or at once if that has come, but never in the middle of a simulation's
 * tick. It brings forward any that were given before it. A "set" that is refused is no failure. */
bool driver_act(Driver *driver, Action action, Error *error);

/* The user has moved the camera, as it was after so many of the direction's changes. */
void driver_move_camera(Driver *driver, const CameraSettings *camera, uint64_t changes);

/* One tick, or a part of one that leaves the model waiting; in a recording, a leap to the goal. */
bool driver_tick(Driver *driver, Error *error);

bool driver_publish(Driver *driver, SnapshotParts parts, PublishedFrame *frame, Error *error);

#endif
