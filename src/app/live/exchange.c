#include "app/live/exchange.h"

void exchange_init(Exchange *self)
{
    *self =
        (Exchange){.taken = &self->slots[0], .newest = &self->slots[1], .filling = &self->slots[2]};
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
}

void exchange_release(Exchange *self)
{
    for (size_t i = 0; i < COUNT_OF(self->slots); i++) {
        published_frame_release(&self->slots[i]);
    }
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
}

/* These two are called with the lock held. A turn fails to come if the maker stops in its own. */
static bool await_turn(Exchange *self)
{
    const uint64_t turn = self->turns_asked++;
    while (self->turns_ended != turn && !self->closed) {
        pthread_cond_wait(&self->changed, &self->lock);
    }
    return self->turns_ended == turn;
}

static void end_turn(Exchange *self)
{
    self->turns_ended++;
    pthread_cond_broadcast(&self->changed);
}

PublishedFrame *exchange_begin(Exchange *self)
{
    if (self->is_large) {
        pthread_mutex_lock(&self->lock);
        await_turn(self);
        Snapshot *latest = &(self->fresh ? self->newest : self->taken)->snapshot;
        const Snapshot room = *latest;
        *latest = (Snapshot){0};
        for (size_t i = 0; i < COUNT_OF(self->slots); i++) {
            snapshot_release(&self->slots[i].snapshot);
        }
        self->filling->snapshot = room;
        self->taken_is_empty = true;
        pthread_mutex_unlock(&self->lock);
    }
    return self->filling;
}

bool exchange_publish(Exchange *self)
{
    PublishedFrame *frame = self->filling;
    pthread_mutex_lock(&self->lock);
    const bool missed = atomic_exchange(&self->fresh, true);
    frame->sim_seconds += missed ? self->newest->sim_seconds : 0.0;
    self->filling = self->newest;
    self->newest = frame;
    if (self->is_large) {
        end_turn(self);
    }
    self->is_large = published_frame_is_large(frame);
    pthread_mutex_unlock(&self->lock);
    return !missed;
}

void exchange_close(Exchange *self)
{
    pthread_mutex_lock(&self->lock);
    self->closed = true;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

Sight exchange_look(Exchange *self)
{
    pthread_mutex_lock(&self->lock);
    self->viewing = self->viewing || await_turn(self);
    const Sight sight = !self->viewing         ? SIGHT_LOST
                        : self->taken_is_empty ? SIGHT_REPLACED
                                               : SIGHT_KEPT;
    pthread_mutex_unlock(&self->lock);
    return sight;
}

void exchange_look_away(Exchange *self)
{
    pthread_mutex_lock(&self->lock);
    if (self->viewing) {
        self->viewing = false;
        end_turn(self);
    }
    pthread_mutex_unlock(&self->lock);
}

const PublishedFrame *exchange_take(Exchange *self)
{
    pthread_mutex_lock(&self->lock);
    if (atomic_exchange(&self->fresh, false)) {
        PublishedFrame *newest = self->newest;
        self->newest = self->taken;
        self->taken = newest;
        self->taken_is_empty = false;
    }
    const PublishedFrame *taken = self->taken;
    pthread_mutex_unlock(&self->lock);
    return taken;
}
