/* Which body's event comes first: a tournament tree over one time for each body. Of equal times
 * the lowest body wins. All zeros is an empty queue, and it keeps its room. */
#ifndef GRAVITTY_MODELS_GRAVITY_EVENTS_EVENT_QUEUE_H
#define GRAVITTY_MODELS_GRAVITY_EVENTS_EVENT_QUEUE_H

#include <stdint.h>

#include "base/memory.h"

typedef struct QueuedEvent {
    double time;
    uint32_t body;
} QueuedEvent;

/* Body i is item count/2 + i, and item k is the earlier of items 2k and 2k + 1. */
typedef LIST_OF(QueuedEvent) EventQueue;

/* With every time infinite. Fails when memory is short. Release it with free(queue->items). */
bool event_queue_reset(EventQueue *queue, size_t bodies);

/* O(log N) at most. */
void event_queue_set(EventQueue *queue, uint32_t body, double time);

/* There is at least one body. */
static inline QueuedEvent event_queue_first(const EventQueue *queue)
{
    return queue->items[1];
}

#endif
