#include "app/live/simulator.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/save.h"
#include "base/clock.h"
#include "base/scalar.h"
#include "base/system/pipes.h"
#include "base/system/system.h"
#include "base/text.h"

/* Seconds. Ticks that are later than MAX_ARREARS are given up, and the show slows down. */
static const double MAX_ARREARS = 0.1;
static const double STOP_TIMEOUT = 0.25;

/* However fast the ticks, a frame that was not taken is replaced no oftener than this. */
static const double REFILL_SECONDS = 0.75 / TICKS_PER_SECOND;

/* While a recording waits for its input, its status is brought up to date this often. */
static const double PROGRESS_SECONDS = 0.2;

typedef LIST_OF(Request) RequestList;

struct Simulator {
    SimulatorConfig config;
    Exchange exchange;

    /* The simulation thread's. */
    Driver driver;
    RequestList serving;
    double speed;
    bool stepping;      /* A single tick was asked for, and is finished even while paused. */
    const Key *awaited; /* Its new value is told once the driver has taken it. */
    double tick_due;
    double filled_at;
    double fill_seconds;
    Error failure; /* Until `failed`. */

    pthread_t thread;
    atomic_bool stopping;
    atomic_size_t writes_owed;
    pthread_mutex_t lock; /* Guards what follows. */
    pthread_cond_t changed;
    RequestList requests;
    SimulatorStatus status;
    bool failed;
    bool finished;
};

static void tell(Simulator *self, const Error *message)
{
    pthread_mutex_lock(&self->lock);
    self->status = (SimulatorStatus){.has_message = true, .message = *message};
    pthread_mutex_unlock(&self->lock);
    wakeup_send(self->config.wake_fd);
}

static void tell_of_settings(Simulator *self)
{
    Driver *driver = &self->driver;
    if (driver->refusal.kind != ERROR_NONE) {
        tell(self, &driver->refusal);
        driver->refusal.kind = ERROR_NONE;
        self->awaited = NULL;
    }
    if (self->awaited && driver->queue.count == 0) {
        Error outcome = {.kind = ERROR_NONE};
        const int length =
            snprintf(outcome.message, SETTING_WORD_BYTES, "%s = ", self->awaited->name);
        scene_value(driver->run->scene, self->awaited, outcome.message + length,
                    SETTING_WORD_BYTES);
        text_make_safe(outcome.message);
        tell(self, &outcome);
        self->awaited = NULL;
    }
}

static bool publish(Simulator *self, Error *error)
{
    tell_of_settings(self);
    PublishedFrame *frame = exchange_begin(&self->exchange);
    const SnapshotParts parts =
        SNAPSHOT_PICTURE | (self->config.options->stats_path ? SNAPSHOT_MEASURES : 0);
    const double start = clock_seconds();
    if (!driver_publish(&self->driver, parts, frame, error)) {
        return false;
    }
    self->filled_at = clock_seconds();
    self->fill_seconds = self->filled_at - start;
    if (exchange_publish(&self->exchange)) {
        wakeup_send(self->config.wake_fd);
    }
    return true;
}

static double tick_interval(const Simulator *self)
{
    const int rate = self->driver.run->model->type->recorded ? self->config.fps : TICKS_PER_SECOND;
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

/* A scene starts again only for text, and only if nothing is lost: the user has neither changed
 * nor paused it. A link that goes between pixels and text thus restarts it once. */
static void fit(Simulator *self, Area cells)
{
    Driver *driver = &self->driver;
    const uint64_t aimed_at = driver->frame;
    const bool paused = self->speed == 0.0 && driver->run->model->ticks > driver->goal;
    driver->playlist.cells = cells;
    Error refusal;
    if (cells.width > 0 && !paused && !driver->run->touched &&
        playlist_misfits(&driver->playlist, driver->run) &&
        driver_change_scene(driver, 0, &refusal)) {
        driver_aim(driver, aimed_at);
        set_pace(self, self->speed);
    }
}

static void write_table(Simulator *self)
{
    Error outcome;
    Scene seen = *self->driver.run->scene;
    seen.camera.azimuth += self->driver.director.direction.course.spun;
    save_table(self->driver.run->model, &seen, self->config.model.compute, &outcome);
    tell(self, &outcome);
    self->writes_owed--;
}

static bool act(Simulator *self, Action action)
{
    action.tick = self->driver.clock;
    if (action.phase == DRAG_MOVE && self->driver.take.file && self->speed > 0.0) {
        action.tick = round_up(action.tick + 1, TICKS_PER_RECORDED_MOVE);
    }
    return driver_act(&self->driver, action, &self->failure);
}

static void restart_with(Simulator *self, const Key *key, const char *value)
{
    Error outcome;
    char origin[ERROR_MESSAGE_BYTES];
    const size_t length =
        (size_t)snprintf(origin, sizeof origin, "--set %s=%s: ", key->name, value);
    if (driver_restart_with(&self->driver, key, value, &outcome)) {
        error_input(&outcome, "restarted with %s=%s", key->name, value);
        set_pace(self, self->speed);
    } else if (strncmp(outcome.message, origin, length) == 0) {
        memmove(outcome.message, outcome.message + length, strlen(outcome.message + length) + 1);
    }
    tell(self, &outcome);
}

/* A run that has halted cannot go on, so a change to its physics starts it again. */
static bool change_key(Simulator *self, Action action)
{
    const Run *run = self->driver.run;
    Action parted = action;
    char *value = parted.setting;
    const KeyTable *table;
    const Key *key = schema_find(run->scene->schema, line_trim(strsep(&value, "=")), &table);
    self->awaited = NULL;
    if (!key || !value || !scene_field(run->scene, key)) {
        return act(self, action);
    }
    value = line_trim(value);
    if (key_needs_restart(key, value) || (run->model->halted && !key_is_of_picture(key))) {
        restart_with(self, key, value);
        return true;
    }
    self->awaited = key;
    self->driver.run->touched |= !key_is_of_picture(key);
    return act(self, action);
}

static bool inspect(Simulator *self, const Inspection *inspection)
{
    Error notice;
    const bool applied = inspection_apply(&self->driver, inspection, &notice, &self->failure);
    if (applied && notice.message[0]) {
        tell(self, &notice);
    }
    return applied;
}

static bool serve(Simulator *self, const Request *request)
{
    switch (request->kind) {
    case REQUEST_ACTION:
        self->driver.run->touched |= strcmp(request->action.name, "resize") != 0;
        return act(self, request->action);
    case REQUEST_SETTING:
        return change_key(self, request->action);
    case REQUEST_CAMERA:
        driver_move_camera(&self->driver, &request->camera, request->camera_changes);
        break;
    case REQUEST_INSPECT:
        return inspect(self, &request->inspection);
    case REQUEST_TICK:
        self->stepping = true;
        return driver_tick(&self->driver, &self->failure);
    case REQUEST_TOUCH:
        tour_touch(&self->driver.tour, self->driver.clock);
        break;
    case REQUEST_PACE:
        set_pace(self, request->speed);
        break;
    case REQUEST_START:
        self->awaited = NULL;
        if (!driver_change_scene(&self->driver, request->move, &self->failure)) {
            tell(self, &self->failure);
        }
        set_pace(self, self->speed);
        break;
    case REQUEST_FIT:
        fit(self, request->cells);
        break;
    case REQUEST_WRITE:
        write_table(self);
        break;
    }
    return true;
}

static double next_tick_at(const Simulator *self)
{
    const Model *model = self->driver.run->model;
    const bool finishes = model->type->recorded || self->speed > 0.0 || self->stepping ||
                          self->driver.queue.count > 0;
    if (driver_is_behind(&self->driver) || (model->waiting && finishes)) {
        return 0.0;
    }
    return self->speed > 0.0 && !driver_has_ended(&self->driver) ? self->tick_due : INFINITY;
}

/* Filling is not free, so while ticks are late a frame that nobody took is not replaced. */
static bool tick_on_time(Simulator *self)
{
    const bool skipped = driver_is_behind(&self->driver);
    const bool waited = self->driver.run->model->waiting;
    if (!driver_tick(&self->driver, &self->failure)) {
        return false;
    }
    const Model *model = self->driver.run->model;
    if (skipped) {
        return driver_is_behind(&self->driver) || publish(self, &self->failure);
    }
    const double now = clock_seconds();
    if (waited) {
        self->tick_due = max_double(self->tick_due, now);
        const bool too_soon =
            model->type->recorded ? now < self->filled_at + PROGRESS_SECONDS : self->exchange.fresh;
        return (model->waiting && too_soon) || publish(self, &self->failure);
    }
    const double arrears = model->type->recorded ? 0.0 : MAX_ARREARS;
    self->tick_due = max_double(self->tick_due + tick_interval(self), now - arrears);
    const bool can_spare =
        now + self->fill_seconds < self->tick_due && now > self->filled_at + REFILL_SECONDS;
    return (self->exchange.fresh && !can_spare && !model->ended) || publish(self, &self->failure);
}

static bool work(Simulator *self)
{
    bool changed = false;
    for (size_t i = 0; i < self->serving.count; i++) {
        const RequestKind kind = self->serving.items[i].kind;
        changed |= kind == REQUEST_CAMERA ? self->driver.run->scene->select.cut == CUT_SIGHT
                                          : kind != REQUEST_TOUCH;
        if ((!self->stopping || self->writes_owed > 0) && !serve(self, &self->serving.items[i])) {
            return false;
        }
    }
    if (self->stopping) {
        return true;
    }
    if (changed && !publish(self, &self->failure)) {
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
        system_condition_wait(&self->changed, &self->lock, deadline);
    }
}

static void *simulate(void *context)
{
    Simulator *self = context;
    pthread_mutex_lock(&self->lock);
    while (!self->failed && (!self->stopping || self->writes_owed > 0)) {
        if (self->requests.count == 0 && clock_seconds() < next_tick_at(self)) {
            sleep_until(self, next_tick_at(self));
            continue;
        }
        const RequestList emptied = {self->serving.items, 0, self->serving.capacity};
        self->serving = self->requests;
        self->requests = emptied;
        pthread_mutex_unlock(&self->lock);
        const bool worked = work(self);
        pthread_mutex_lock(&self->lock);
        self->failed = !worked;
    }
    self->finished = true;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    exchange_close(&self->exchange);
    wakeup_send(self->config.wake_fd);
    return NULL;
}

static void destroy(Simulator *self)
{
    exchange_release(&self->exchange);
    driver_release(&self->driver);
    free(self->requests.items);
    free(self->serving.items);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

Simulator *simulator_start(const SimulatorConfig *config, Error *error)
{
    Simulator *self = calloc(1, sizeof *self);
    if (!self) {
        error_no_memory(error);
        return NULL;
    }
    self->config = *config;
    exchange_init(&self->exchange);
    system_condition_init(&self->changed);
    pthread_mutex_init(&self->lock, NULL);

    if (!driver_start(&self->driver, config->options, config->scene, config->model, config->fps,
                      error) ||
        !publish(self, error) || !thread_start(&self->thread, simulate, self, error)) {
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
    exchange_look_away(&self->exchange);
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
static bool replaces(const Request *request, const Request *earlier)
{
    const Action *action = &request->action;
    return request->kind == REQUEST_ACTION && earlier->kind == REQUEST_ACTION &&
           strcmp(action->name, earlier->action.name) == 0 &&
           (strcmp(action->name, "resize") == 0 ||
            (action->phase == DRAG_MOVE && earlier->action.phase == DRAG_MOVE));
}

void simulator_request(Simulator *self, Request request)
{
    pthread_mutex_lock(&self->lock);
    RequestList *requests = &self->requests;
    if (requests->count > 0 && replaces(&request, &requests->items[requests->count - 1])) {
        requests->count--;
    }
    if (LIST_APPEND(requests, request)) {
        self->writes_owed += request.kind == REQUEST_WRITE;
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

bool simulator_status(Simulator *self, SimulatorStatus *status, Error *error)
{
    pthread_mutex_lock(&self->lock);
    const bool failed = self->failed;
    *status = self->status;
    status->has_frame = self->exchange.fresh;
    self->status.has_message = false;
    pthread_mutex_unlock(&self->lock);
    if (failed) {
        *error = self->failure;
    }
    return !failed;
}

Exchange *simulator_exchange(Simulator *self)
{
    return &self->exchange;
}
