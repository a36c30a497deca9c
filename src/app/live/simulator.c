#include "app/live/simulator.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <time.h>

#include "app/live/run.h"
#include "app/producer.h"
#include "app/save.h"
#include "base/clock.h"
#include "base/scalar.h"

/* Seconds. Ticks that are later than MAX_ARREARS are given up, and the show slows down. */
static const double MAX_ARREARS = 0.1;
static const double STOP_TIMEOUT = 0.25;

/* However fast the ticks, a moment that was not taken is replaced no oftener than this. */
static const double REFILL_SECONDS = 0.75 / TICKS_PER_SECOND;

/* While a recording waits for its input, its status is brought up to date this often. */
static const double PROGRESS_SECONDS = 0.2;

typedef struct Slot {
    Moment moment;
    Run *run;
} Slot;

typedef LIST_OF(Order) OrderList;

struct Simulator {
    SimulatorConfig config;
    Slot slots[3];
    Slot *taken; /* The main thread's. */

    /* The simulation thread's. */
    Playlist playlist;
    Run *run;
    Slot *filling;
    OrderList obeying;
    uint64_t scene_changes;
    uint64_t skip_to; /* A tick. */
    double speed;
    bool stepping; /* A single tick was ordered, and is finished even while paused. */
    double tick_due;
    double unreported_seconds;
    double filled_at;
    double fill_seconds;
    Error failure; /* Until `failed`. */

    pthread_t thread;
    atomic_bool fresh; /* `newest` has not been taken. Changed only under the lock. */
    atomic_bool stopping;
    atomic_size_t writes_owed;
    pthread_mutex_t lock; /* Guards what follows. */
    pthread_cond_t changed;
    Slot *newest;
    OrderList orders;
    News news;
    bool failed;
    bool finished;
};

static bool is_skipping(const Simulator *self)
{
    return self->run->model->ticks < self->skip_to;
}

static bool start_scene(Simulator *self, int move, Error *error);

static bool publish(Simulator *self, Error *error)
{
    if (run_is_outdated(self->run) && !start_scene(self, 0, error)) {
        return false;
    }
    Slot *slot = self->filling;
    Model *model = self->run->model;
    Moment *moment = &slot->moment;
    const SnapshotParts parts =
        SNAPSHOT_PICTURE |
        (self->config.options->stats_path && !model->halted ? SNAPSHOT_MEASURES : 0);
    const double start = clock_seconds();
    if (!model_fill(model, parts, &moment->snapshot, error)) {
        return false;
    }
    self->filled_at = clock_seconds();
    self->fill_seconds = self->filled_at - start;
    Run *before = slot->run;
    slot->run = run_hold(self->run);
    run_let_go(before);
    moment->scene = self->run->scene;
    moment->type = model->type;
    moment->scene_changes = self->scene_changes;
    moment->skipping = is_skipping(self);
    moment->waiting = model->waiting;
    moment->ended = model->ended;
    moment->halt = model->halted ? &self->run->halt : NULL;
    moment->sim_seconds = self->unreported_seconds + self->fill_seconds;
    self->unreported_seconds = 0.0;

    pthread_mutex_lock(&self->lock);
    const bool missed = atomic_exchange(&self->fresh, true);
    moment->sim_seconds += missed ? self->newest->moment.sim_seconds : 0.0;
    self->filling = self->newest;
    self->newest = slot;
    pthread_mutex_unlock(&self->lock);
    if (!missed) {
        eventfd_write(self->config.wake_fd, 1);
    }
    return true;
}

static void tell(Simulator *self, const Error *message)
{
    pthread_mutex_lock(&self->lock);
    self->news = (News){.has_message = true, .message = *message};
    pthread_mutex_unlock(&self->lock);
    eventfd_write(self->config.wake_fd, 1);
}

static double tick_interval(const Simulator *self)
{
    const int rate = self->run->model->type->recorded ? self->config.fps : TICKS_PER_SECOND;
    return 1.0 / (rate * self->speed);
}

/* On a multiple of the interval, as frames are. */
static void set_pace(Simulator *self, double speed)
{
    self->speed = speed;
    self->stepping = false;
    if (speed > 0.0) {
        const double interval = tick_interval(self);
        self->tick_due = (floor(clock_seconds() / interval) + 1.0) * interval;
    }
}

static bool tick(Simulator *self)
{
    const double start = clock_seconds();
    Model *model = self->run->model;
    const bool ticked = model->ended || model_tick(model, &self->failure);
    self->unreported_seconds += clock_seconds() - start;
    if (!ticked && model->halted) {
        self->run->halt = self->failure;
        self->skip_to = 0;
        model->ended = true;
        model->waiting = false;
    }
    return ticked || model->halted;
}

static bool apply(Simulator *self, const Command *command)
{
    if (command->kind == COMMAND_RESHAPE) {
        self->playlist.config.aspect = command->aspect;
    }
    self->run->touched |= command->kind != COMMAND_RESHAPE;
    return model_apply(self->run->model, command, &self->failure);
}

static bool start_scene(Simulator *self, int move, Error *error)
{
    Run *run = playlist_start(&self->playlist, move, error);
    if (!run) {
        return false;
    }
    self->scene_changes += move != 0;
    run_let_go(self->run);
    self->run = run;
    self->skip_to = 0;
    set_pace(self, self->speed);
    return true;
}

/* A scene starts again only for text, and only if nothing is lost: the user has neither changed
 * nor paused it. A link that goes between pixels and text thus restarts it once. */
static void fit(Simulator *self, Area cells)
{
    const uint64_t skip_to = self->skip_to;
    const bool paused = self->speed == 0.0 && self->run->model->ticks > skip_to;
    self->playlist.cells = cells;
    Error refusal;
    if (cells.width > 0 && !paused && !self->run->touched &&
        playlist_misfits(&self->playlist, self->run) && start_scene(self, 0, &refusal)) {
        self->skip_to = skip_to;
    }
}

static void write_table(Simulator *self)
{
    Error outcome;
    save_table(self->run->model, self->run->scene, self->config.model.compute, &outcome);
    tell(self, &outcome);
    self->writes_owed--;
}

static bool obey(Simulator *self, const Order *order)
{
    switch (order->kind) {
    case ORDER_COMMAND:
        return apply(self, &order->command);
    case ORDER_TICK:
        self->stepping = true;
        return tick(self);
    case ORDER_PACE:
        set_pace(self, order->speed);
        break;
    case ORDER_START:
        if (!start_scene(self, order->move, &self->failure)) {
            tell(self, &self->failure); /* The old scene plays on. */
        }
        break;
    case ORDER_FIT:
        fit(self, order->cells);
        break;
    case ORDER_WRITE:
        write_table(self);
        break;
    }
    return true;
}

static double next_tick_at(const Simulator *self)
{
    const Model *model = self->run->model;
    const bool finishes = model->type->recorded || self->speed > 0.0 || self->stepping;
    if (is_skipping(self) || (model->waiting && finishes)) {
        return 0.0;
    }
    return self->speed > 0.0 && !model->ended ? self->tick_due : INFINITY;
}

/* Filling is not free, so while ticks are late a moment that nobody took is not replaced. */
static bool tick_on_time(Simulator *self)
{
    const Model *model = self->run->model;
    const bool skipped = is_skipping(self);
    const bool waited = model->waiting;
    if (!tick(self)) {
        return false;
    }
    if (skipped) {
        return is_skipping(self) || publish(self, &self->failure);
    }
    const double now = clock_seconds();
    if (waited) {
        self->tick_due = max_double(self->tick_due, now);
        const bool too_soon =
            model->type->recorded ? now < self->filled_at + PROGRESS_SECONDS : self->fresh;
        return (model->waiting && too_soon) || publish(self, &self->failure);
    }
    const double arrears = model->type->recorded ? 0.0 : MAX_ARREARS;
    self->tick_due = max_double(self->tick_due + tick_interval(self), now - arrears);
    const bool can_spare =
        now + self->fill_seconds < self->tick_due && now > self->filled_at + REFILL_SECONDS;
    return (self->fresh && !can_spare && !model->ended) || publish(self, &self->failure);
}

static bool work(Simulator *self)
{
    for (size_t i = 0; i < self->obeying.count; i++) {
        if ((!self->stopping || self->writes_owed > 0) && !obey(self, &self->obeying.items[i])) {
            return false;
        }
    }
    if (self->stopping) {
        return true;
    }
    if (self->obeying.count > 0 && !publish(self, &self->failure)) {
        return false;
    }
    return clock_seconds() < next_tick_at(self) || tick_on_time(self);
}

/* Called with the lock held. */
static void sleep_until(Simulator *self, double deadline)
{
    if (isinf(deadline)) {
        pthread_cond_wait(&self->changed, &self->lock);
    } else {
        const struct timespec moment = {(time_t)deadline, (long)(fmod(deadline, 1.0) * 1e9)};
        pthread_cond_timedwait(&self->changed, &self->lock, &moment);
    }
}

static void *simulate(void *context)
{
    Simulator *self = context;
    pthread_mutex_lock(&self->lock);
    while (!self->failed && (!self->stopping || self->writes_owed > 0)) {
        if (self->orders.count == 0 && clock_seconds() < next_tick_at(self)) {
            sleep_until(self, next_tick_at(self));
            continue;
        }
        const OrderList emptied = {self->obeying.items, 0, self->obeying.capacity};
        self->obeying = self->orders;
        self->orders = emptied;
        pthread_mutex_unlock(&self->lock);
        const bool worked = work(self);
        pthread_mutex_lock(&self->lock);
        self->failed = !worked;
    }
    self->finished = true;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    eventfd_write(self->config.wake_fd, 1);
    return NULL;
}

static void destroy(Simulator *self)
{
    for (size_t i = 0; i < COUNT_OF(self->slots); i++) {
        snapshot_release(&self->slots[i].moment.snapshot);
        run_let_go(self->slots[i].run);
    }
    run_let_go(self->run);
    playlist_release(&self->playlist);
    free(self->orders.items);
    free(self->obeying.items);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static bool begin_skip(Simulator *self, Error *error)
{
    const uint64_t skip = self->config.options->skip;
    if (self->run->model->type->recorded) {
        const Command step = {.kind = COMMAND_STEP, .frames = (int)min_size(skip, INT_MAX)};
        return skip == 0 || model_apply(self->run->model, &step, error);
    }
    self->skip_to = frame_tick(skip, self->config.fps);
    return true;
}

Simulator *simulator_start(const SimulatorConfig *config, Error *error)
{
    Simulator *self = calloc(1, sizeof *self);
    if (!self) {
        error_no_memory(error);
        return NULL;
    }
    self->config = *config;
    self->taken = &self->slots[0];
    self->newest = &self->slots[1];
    self->filling = &self->slots[2];
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&self->changed, &monotonic);
    pthread_mutex_init(&self->lock, NULL);

    self->playlist = playlist_make(config->options, config->model);
    self->run = playlist_start(&self->playlist, 0, error);
    if (!self->run || !begin_skip(self, error) || !publish(self, error) ||
        !thread_start(&self->thread, simulate, self, error)) {
        destroy(self);
        return NULL;
    }
    return self;
}

bool simulator_stop(Simulator *self)
{
    const double deadline = clock_seconds() + STOP_TIMEOUT;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_broadcast(&self->changed);
    while (!self->finished && (self->writes_owed > 0 || clock_seconds() < deadline)) {
        sleep_until(self, clock_seconds() + STOP_TIMEOUT);
    }
    const bool finished = self->finished;
    pthread_mutex_unlock(&self->lock);
    if (finished) {
        pthread_join(self->thread, NULL);
        destroy(self);
    }
    return finished;
}

/* Of a run of drags or of resizes, only the last matters. */
static bool replaces(const Order *order, const Order *earlier)
{
    const Command *command = &order->command;
    return order->kind == ORDER_COMMAND && earlier->kind == ORDER_COMMAND &&
           command->kind == earlier->command.kind &&
           (command->kind == COMMAND_RESHAPE ||
            (command->phase == DRAG_MOVE && earlier->command.phase == DRAG_MOVE));
}

void simulator_order(Simulator *self, Order order)
{
    pthread_mutex_lock(&self->lock);
    OrderList *orders = &self->orders;
    if (orders->count > 0 && replaces(&order, &orders->items[orders->count - 1])) {
        orders->count--;
    }
    if (LIST_APPEND(orders, order)) {
        self->writes_owed += order.kind == ORDER_WRITE;
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

bool simulator_news(Simulator *self, News *news, Error *error)
{
    pthread_mutex_lock(&self->lock);
    const bool failed = self->failed;
    *news = self->news;
    news->has_moment = self->fresh;
    self->news.has_message = false;
    pthread_mutex_unlock(&self->lock);
    if (failed) {
        *error = self->failure;
    }
    return !failed;
}

const Moment *simulator_take(Simulator *self)
{
    pthread_mutex_lock(&self->lock);
    if (atomic_exchange(&self->fresh, false)) {
        Slot *newest = self->newest;
        self->newest = self->taken;
        self->taken = newest;
    }
    pthread_mutex_unlock(&self->lock);
    return &self->taken->moment;
}
