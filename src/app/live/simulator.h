/* The simulation, on a thread of its own that keeps to the clock. It publishes frames, of which
 * the main thread takes the newest, and serves requests between ticks. No call waits for a tick. */
#ifndef GRAVITTY_APP_LIVE_SIMULATOR_H
#define GRAVITTY_APP_LIVE_SIMULATOR_H

#include "app/inspection.h"
#include "app/live/exchange.h"

typedef struct SimulatorConfig {
    const Options *options;
    Scene *scene;
    ModelConfig model;
    int fps;
    int wake_fd; /* For wakeup_send, when the status changes. */
} SimulatorConfig;

typedef enum RequestKind {
    REQUEST_ACTION,  /* Stamped anew, with the tick that the model has reached. */
    REQUEST_SETTING, /* A "set" whose outcome is told, and that restarts the scene if it must. */
    REQUEST_PACE,    /* Run at `speed` times the usual pace; 0 pauses. It begins paused. */
    REQUEST_CAMERA,  /* As driver_move_camera. */
    REQUEST_INSPECT,
    REQUEST_TICK,
    REQUEST_TOUCH, /* The user is there, so a tour waits. */
    REQUEST_START, /* Start the scene that is `move` places on: 0 is the same again. */
    REQUEST_WRITE, /* Save the bodies as a table. */
    REQUEST_FIT,   /* Fit scenes to `cells`, as Playlist does. */
} RequestKind;

typedef struct Request {
    RequestKind kind;
    Action action;
    double speed;
    int move;
    Area cells;
    CameraSettings camera;
    uint64_t camera_changes;
    Inspection inspection;
} Request;

typedef struct SimulatorStatus {
    bool has_frame;
    bool has_message; /* What came of a request, for the user. */
    Error message;
} SimulatorStatus;

typedef struct Simulator Simulator;

/* Creates the first model before it returns, so a scene that cannot run is refused here. */
Simulator *simulator_start(const SimulatorConfig *config, Error *error);

/* Ends the thread and frees everything. Returns false, having freed nothing, if a long tick is in
 * the way; the process should then exit. A table that was asked for is always finished. */
bool simulator_stop(Simulator *self);

void simulator_request(Simulator *self, Request request);

/* False once the model has failed. A message is told once. */
bool simulator_status(Simulator *self, SimulatorStatus *status, Error *error);

/* Where its frames are taken from. There always is one. */
Exchange *simulator_exchange(Simulator *self);

#endif
