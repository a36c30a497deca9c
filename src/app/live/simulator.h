/* The simulation, on a thread of its own that keeps to the clock. It publishes moments, of which
 * the main thread takes the newest, and obeys orders between ticks. No call waits for a tick. */
#ifndef GRAVITTY_APP_LIVE_SIMULATOR_H
#define GRAVITTY_APP_LIVE_SIMULATOR_H

#include "app/options.h"
#include "models/model.h"

typedef struct SimulatorConfig {
    const Options *options;
    ModelConfig model;
    int fps;
    int wake_fd; /* An eventfd, written when there is news. */
} SimulatorConfig;

typedef struct Moment {
    Snapshot snapshot;
    const Scene *scene;
    const ModelType *type;
    uint64_t scene_changes; /* So far. A restart is none. */
    bool skipping;          /* It is not yet at the first frame to be shown. */
    bool waiting;           /* These two are the model's. */
    bool ended;
    const Error *halt;  /* Why the model has halted, or NULL. It has `ended` then. */
    double sim_seconds; /* Spent since the moment that was taken before. */
} Moment;

typedef enum OrderKind {
    ORDER_COMMAND,
    ORDER_PACE, /* Run at `speed` times the usual pace; 0 pauses. It begins paused. */
    ORDER_TICK,
    ORDER_START, /* Start the scene that is `move` places on: 0 is the same again. */
    ORDER_WRITE, /* Save the bodies as a table. */
    ORDER_FIT,   /* Fit scenes to `cells`, as Playlist does. */
} OrderKind;

typedef struct Order {
    OrderKind kind;
    Command command;
    double speed;
    int move;
    Area cells;
} Order;

typedef struct News {
    bool has_moment;
    bool has_message; /* What came of an order, for the user. */
    Error message;
} News;

typedef struct Simulator Simulator;

/* Creates the first model before it returns, so a scene that cannot run is refused here. */
Simulator *simulator_start(const SimulatorConfig *config, Error *error);

/* Ends the thread and frees everything. Returns false, having freed nothing, if a long tick is in
 * the way; the process should then exit. A table that was ordered is always finished. */
bool simulator_stop(Simulator *self);

void simulator_order(Simulator *self, Order order);

/* False once the model has failed. A message is told once. */
bool simulator_news(Simulator *self, News *news, Error *error);

/* The newest moment; there always is one. It and its text last until the next call. */
const Moment *simulator_take(Simulator *self);

#endif
