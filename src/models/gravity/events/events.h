/* Event-driven collisions: bodies coast from one exact time of contact to the next, with each
 * other and with a box wall, so nothing overlaps or tunnels. All zeros is ready for use. */
#ifndef GRAVITTY_MODELS_GRAVITY_EVENTS_EVENTS_H
#define GRAVITTY_MODELS_GRAVITY_EVENTS_EVENTS_H

#include "models/gravity/collisions.h"
#include "models/gravity/events/event_cells.h"
#include "models/gravity/events/event_queue.h"

typedef enum EventKind {
    EVENT_BOUNCE,
    EVENT_WALL,
    EVENT_CROSSING,
} EventKind;

/* A body's course through the step, and the first thing that it is known to meet. */
typedef struct Prediction {
    double since;       /* The time for which its position holds. */
    double last_bounce; /* Minus infinity before the first. */
    uint32_t turns;     /* Changes of velocity so far. */
    uint32_t rattles;   /* Bounces in a row with almost no room between them. */
    uint32_t crossings; /* Since its last turn. */
    EventKind kind;
    uint32_t other;       /* A body for a bounce, and otherwise an axis. */
    uint32_t other_turns; /* The bounce is off if these have changed. */
} Prediction;

typedef struct Events {
    EventCells cells;
    EventQueue queue;
    LIST_OF(Prediction) predictions;
} Events;

/* Moves the bodies on by `dt`, and adds their bounces to `tally`. Fails when memory is
 * short, or if the step holds absurdly many events. */
bool events_drift(Events *events, const Scene *scene, double dt, Bodies *bodies, BounceTally *tally,
                  Error *error);

void events_release(Events *events);

#endif
