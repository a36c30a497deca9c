#include "models/gravity/events/event_queue.h"

#include <math.h>

bool event_queue_reset(EventQueue *queue, size_t bodies)
{
    if (!LIST_RESIZE(queue, 2 * bodies)) {
        return false;
    }
    for (size_t i = 0; i < queue->count; i++) {
        queue->items[i] = (QueuedEvent){INFINITY, 0};
    }
    return true;
}

void event_queue_set(EventQueue *queue, uint32_t body, double time)
{
    size_t place = queue->count / 2 + body;
    QueuedEvent winner = {time, body};
    /* Above the first match whose result stands, nothing changes. */
    while (place > 0 &&
           (queue->items[place].time != winner.time || queue->items[place].body != winner.body)) {
        queue->items[place] = winner;
        const QueuedEvent rival = queue->items[place ^ 1];
        if (rival.time < winner.time || (rival.time == winner.time && rival.body < winner.body)) {
            winner = rival;
        }
        place /= 2;
    }
}
