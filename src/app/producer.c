#include "app/producer.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"

/* One being drawn and one being filled. */
enum {
    SLOTS = 2
};

/* How long the model is ticked before the caller hears of it, for its progress line. */
static const double spell_seconds = 0.1;

struct Producer {
    ProducerConfig config;
    Produced slots[SLOTS];
    double frame_seconds; /* Spent so far on the frame being made. */
    Error failure;
    atomic_uint_fast64_t ticks;
    atomic_bool stopping;

    pthread_t thread;
    pthread_mutex_t lock; /* Guards what follows. */
    pthread_cond_t changed;
    uint64_t made;
    uint64_t handed;
    uint64_t returned;
    uint64_t spells;
    Production state; /* PRODUCTION_PENDING while there is more to make. */
};

uint64_t frame_tick(uint64_t frame, int fps)
{
    return frame * TICKS_PER_SECOND / (uint64_t)fps;
}

uint64_t model_frame_tick(const Model *model, uint64_t frame, int fps)
{
    return model->type->recorded ? frame : frame_tick(frame, fps);
}

/* A recording can pass over frames faster than it can show them. */
static bool move_towards(Model *model, uint64_t goal, Error *error)
{
    const uint64_t gap = goal - model->ticks;
    if (!model->type->recorded || model->waiting || gap == 1) {
        return model_tick(model, error);
    }
    const Command leap = {.kind = COMMAND_STEP, .frames = gap > INT_MAX ? INT_MAX : (int)gap};
    return model_apply(model, &leap, error);
}

static Production end_recording(Producer *producer)
{
    if (producer->made > 0) {
        return PRODUCTION_ENDED;
    }
    error_input(&producer->failure, "--skip %" PRIu64 ": the recording's last frame is %" PRIu64,
                producer->config.first_frame, producer->config.model->ticks);
    return PRODUCTION_FAILED;
}

/* Ticks towards the next frame for one spell, and fills its slot on getting there. */
static Production advance(Producer *producer)
{
    const ProducerConfig *config = &producer->config;
    Model *model = config->model;
    const uint64_t goal =
        model_frame_tick(model, config->first_frame + producer->made, config->fps);
    const double start = clock_seconds();
    while (model->ticks < goal) {
        if (!move_towards(model, goal, &producer->failure)) {
            return PRODUCTION_FAILED;
        }
        if (model->ended && model->ticks < goal) {
            return end_recording(producer);
        }
        atomic_store_explicit(&producer->ticks, model->ticks, memory_order_relaxed);
        const double spent = clock_seconds() - start;
        if (spent > spell_seconds || producer->stopping) {
            producer->frame_seconds += spent;
            return PRODUCTION_PENDING;
        }
    }
    Produced *slot = &producer->slots[producer->made % SLOTS];
    if (!model_fill(model, config->parts, &slot->snapshot, &producer->failure)) {
        return PRODUCTION_FAILED;
    }
    slot->sim_seconds = producer->frame_seconds + (clock_seconds() - start);
    producer->frame_seconds = 0.0;
    return PRODUCTION_READY;
}

/* Called with the lock held, which it lets go of while it works. */
static void work_one_spell(Producer *producer)
{
    pthread_mutex_unlock(&producer->lock);
    const Production result = advance(producer);
    pthread_mutex_lock(&producer->lock);
    if (result != PRODUCTION_READY) {
        producer->state = result;
    } else if (++producer->made == producer->config.frames) {
        producer->state = PRODUCTION_ENDED;
    }
    producer->spells++;
    pthread_cond_broadcast(&producer->changed);
}

static void *produce(void *context)
{
    Producer *producer = context;
    pthread_mutex_lock(&producer->lock);
    while (producer->state == PRODUCTION_PENDING && !producer->stopping) {
        if (producer->made - producer->returned < SLOTS) {
            work_one_spell(producer);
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

Production producer_next(Producer *producer, const Produced **produced, Error *error)
{
    pthread_mutex_lock(&producer->lock);
    producer->returned = producer->handed;
    pthread_cond_broadcast(&producer->changed);
    const uint64_t spells = producer->spells;
    while (producer->handed == producer->made && producer->state == PRODUCTION_PENDING &&
           producer->spells == spells) {
        if (producer->config.threaded) {
            pthread_cond_wait(&producer->changed, &producer->lock);
        } else {
            work_one_spell(producer);
        }
    }
    Production result = producer->state;
    if (producer->handed < producer->made) {
        *produced = &producer->slots[producer->handed++ % SLOTS];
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
        snapshot_release(&producer->slots[i].snapshot);
    }
    pthread_cond_destroy(&producer->changed);
    pthread_mutex_destroy(&producer->lock);
    free(producer);
}
