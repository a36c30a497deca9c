#include "app/producer.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"

enum {
    /* One being drawn and one being filled. A large recording makes do with one, and is still read
     * while the last frame is drawn. */
    SLOTS = 2
};

/* How long the model is ticked before the caller hears of it, for its progress line. */
static const double slice_seconds = 0.1;

struct Producer {
    ProducerConfig config;
    PublishedFrame slots[SLOTS];
    Error failure;
    atomic_uint_fast64_t ticks;
    atomic_bool stopping;

    pthread_t thread;
    pthread_mutex_t lock; /* Guards what follows. */
    pthread_cond_t changed;
    size_t slot_count;
    uint64_t made;
    uint64_t handed;
    uint64_t returned;
    uint64_t slices;
    Production state; /* PRODUCTION_PENDING while there is more to make. */
};

/* Ticks towards the next frame for one slice of time, and fills its slot on getting there. */
static Production advance(Producer *producer, bool has_room)
{
    Driver *driver = producer->config.driver;
    const double end = clock_seconds() + slice_seconds;
    while (driver_is_behind(driver)) {
        if (clock_seconds() > end || producer->stopping) {
            return PRODUCTION_PENDING;
        }
        if (!driver_tick(driver, &producer->failure)) {
            return PRODUCTION_FAILED;
        }
        atomic_store_explicit(&producer->ticks, driver->tour.elapsed + driver->clock,
                              memory_order_relaxed);
    }
    const uint64_t ticks = driver->tour.elapsed + driver->run->model->ticks;
    const uint64_t last =
        driver->tour.over ? ((ticks + 1) * (uint64_t)driver->fps - 1) / TICKS_PER_SECOND : ticks;
    if (driver->clock < driver->goal) {
        error_input(&producer->failure, "--skip %" PRIu64 ": the %s's last frame is %" PRIu64,
                    driver->frame, driver->tour.over ? "tour" : "recording", last);
        return producer->made > 0 ? PRODUCTION_ENDED : PRODUCTION_FAILED;
    }
    if (!has_room) {
        return PRODUCTION_PENDING;
    }
    PublishedFrame *slot = &producer->slots[producer->made % producer->slot_count];
    if (!driver_publish(driver, producer->config.parts, slot, &producer->failure)) {
        return PRODUCTION_FAILED;
    }
    driver_aim(driver, driver->frame + 1);
    return PRODUCTION_READY;
}

/* Called with the lock held, which it lets go of while it works. */
static void work_one_slice(Producer *producer)
{
    const bool has_room = producer->made - producer->returned < producer->slot_count;
    pthread_mutex_unlock(&producer->lock);
    const Production result = advance(producer, has_room);
    pthread_mutex_lock(&producer->lock);
    if (producer->made == 0 && result == PRODUCTION_READY &&
        published_frame_is_large(&producer->slots[0])) {
        producer->slot_count = 1;
    }
    if (result != PRODUCTION_READY) {
        producer->state = result;
    } else if (++producer->made == producer->config.frames) {
        producer->state = PRODUCTION_ENDED;
    }
    producer->slices++;
    pthread_cond_broadcast(&producer->changed);
}

static void *produce(void *context)
{
    Producer *producer = context;
    pthread_mutex_lock(&producer->lock);
    while (producer->state == PRODUCTION_PENDING && !producer->stopping) {
        if (producer->made - producer->returned < producer->slot_count ||
            (producer->slot_count < SLOTS && driver_is_behind(producer->config.driver))) {
            work_one_slice(producer);
        } else {
            pthread_cond_wait(&producer->changed, &producer->lock);
        }
    }
    pthread_mutex_unlock(&producer->lock);
    return NULL;
}

Producer *producer_start(const ProducerConfig *config, Error *error)
{
    Producer *producer = calloc(1, sizeof *producer);
    if (!producer) {
        error_no_memory(error);
        return NULL;
    }
    producer->config = *config;
    producer->slot_count = SLOTS;
    producer->state = PRODUCTION_PENDING;
    pthread_mutex_init(&producer->lock, NULL);
    pthread_cond_init(&producer->changed, NULL);
    if (config->threaded && !thread_start(&producer->thread, produce, producer, error)) {
        producer->config.threaded = false;
        producer_stop(producer);
        return NULL;
    }
    return producer;
}

Production producer_next(Producer *producer, const PublishedFrame **frame, Error *error)
{
    pthread_mutex_lock(&producer->lock);
    producer->returned = producer->handed;
    pthread_cond_broadcast(&producer->changed);
    const uint64_t slices = producer->slices;
    while (producer->handed == producer->made && producer->state == PRODUCTION_PENDING &&
           producer->slices == slices) {
        if (producer->config.threaded) {
            pthread_cond_wait(&producer->changed, &producer->lock);
        } else {
            work_one_slice(producer);
        }
    }
    Production result = producer->state;
    if (producer->handed < producer->made) {
        *frame = &producer->slots[producer->handed++ % producer->slot_count];
        result = PRODUCTION_READY;
    } else if (result == PRODUCTION_FAILED) {
        *error = producer->failure;
    }
    pthread_mutex_unlock(&producer->lock);
    return result;
}

uint64_t producer_ticks(const Producer *producer)
{
    return producer->ticks;
}

void producer_stop(Producer *producer)
{
    if (!producer) {
        return;
    }
    if (producer->config.threaded) {
        pthread_mutex_lock(&producer->lock);
        producer->stopping = true;
        pthread_cond_broadcast(&producer->changed);
        pthread_mutex_unlock(&producer->lock);
        pthread_join(producer->thread, NULL);
    }
    for (size_t i = 0; i < SLOTS; i++) {
        published_frame_release(&producer->slots[i]);
    }
    pthread_cond_destroy(&producer->changed);
    pthread_mutex_destroy(&producer->lock);
    free(producer);
}
