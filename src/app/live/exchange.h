/* Frames on their way from the simulation thread, the maker, to the main thread, the viewer. There
 * are three, so that neither waits: one being filled, the newest, and the one that was taken.
 *
 * A large recording has memory for only one snapshot, which goes from frame to frame. The two then
 * take turns with it, in the order in which they ask. */
#ifndef GRAVITTY_APP_LIVE_EXCHANGE_H
#define GRAVITTY_APP_LIVE_EXCHANGE_H

#include <pthread.h>
#include <stdatomic.h>

#include "app/driver.h"

typedef struct Exchange {
    PublishedFrame slots[3];
    PublishedFrame *filling; /* The maker's, */
    bool is_large;           /* and whether the last that it made was. */
    atomic_bool fresh;       /* `newest` has not been taken. Changed only under the lock. */

    pthread_mutex_t lock; /* Guards what follows. */
    pthread_cond_t changed;
    PublishedFrame *newest;
    PublishedFrame *taken;
    bool taken_is_empty; /* Its snapshot has gone into a later frame. */
    uint64_t turns_asked;
    uint64_t turns_ended;
    bool viewing; /* It is the viewer's turn. */
    bool closed;
} Exchange;

void exchange_init(Exchange *self);
void exchange_release(Exchange *self);

/* For the maker: the frame to fill, which may mean waiting for the viewer to look away. */
PublishedFrame *exchange_begin(Exchange *self);

/* Makes that frame the newest. False if the one before it was never taken. */
bool exchange_publish(Exchange *self);

/* The maker has stopped, perhaps with a frame half filled. */
void exchange_close(Exchange *self);

typedef enum Sight {
    SIGHT_KEPT,     /* The frame that was taken is as it was. */
    SIGHT_REPLACED, /* It has lost its snapshot: take the newest before anything else. */
    SIGHT_LOST,     /* The maker failed, and no snapshot may be read. */
} Sight;

/* The viewer takes frames and reads snapshots only between these two. The first waits for no more
 * than one fill. */
Sight exchange_look(Exchange *self);
void exchange_look_away(Exchange *self);

/* The newest frame. It and its text last until the next call. */
const PublishedFrame *exchange_take(Exchange *self);

#endif
