#include "models/gravity/events/events.h"

#include <stdlib.h>

#include "models/gravity/wall.h"

enum {
    /* Inelastic bodies can bounce infinitely often in a finite time. So one that has rattled this
     * often bounces elastically (after Luding and McNamara 1998), */
    ELASTIC_RATTLES = 8,
    /* and one that is wedged with no room at all ignores the others for the rest of the step. */
    WEDGED_RATTLES = 400,
    /* After this many cells and no bounce, plus one for each few bodies, roaming is cheaper. */
    FREE_CROSSINGS = 16,
    BODIES_PER_CROSSING = 8,
    /* A step may hold the sum of these; more would seem to hang. */
    MAX_EVENTS = 20000000,
    MAX_EVENTS_PER_BODY = 2000,
};

/* A bounce is a rattle if the bodies have closed by under this share of their radii since the last.
 */
#define RATTLE_ROOM 1e-3

/* An approach of under this share of the bodies' speeds is rounding error, left by their bounce. */
#define ROUNDING 1e-14

typedef struct Drift {
    Events *events;
    const Scene *scene;
    Bodies *bodies;
    BounceTally *tally;
    double now;
    double dt;
} Drift;

/* The search for one body's next event. */
typedef struct Forecast {
    uint32_t body;
    Vector position;
    Vector velocity;
    double speed;
    double wait;
    EventKind kind;
    uint32_t other;
} Forecast;

static Prediction *course_of(const Drift *drift, size_t body)
{
    return &drift->events->predictions.items[body];
}

static inline Vector position_now(const Drift *drift, size_t body)
{
    const double elapsed = drift->now - course_of(drift, body)->since;
    return vector_along(vector_at(drift->bodies->position, body),
                        vector_at(drift->bodies->velocity, body), elapsed);
}

static void catch_up(const Drift *drift, size_t body)
{
    vector_set_at(drift->bodies->position, body, position_now(drift, body));
    course_of(drift, body)->since = drift->now;
}

static void consider(Forecast *forecast, double wait, EventKind kind, size_t other)
{
    if (wait < forecast->wait) {
        forecast->wait = max_double(wait, 0.0);
        forecast->kind = kind;
        forecast->other = (uint32_t)other;
    }
}

/* The first root of |r + v t| = R, in the form that does not cancel. For a pair that overlaps and
 * approaches it is negative, and they bounce at once. A body does not approach itself. */
static inline void consider_body(const Drift *drift, Forecast *forecast, uint32_t other)
{
    const Bodies *bodies = drift->bodies;
    const Vector r = vector_subtract(position_now(drift, other), forecast->position);
    const Vector v = vector_subtract(vector_at(bodies->velocity, other), forecast->velocity);
    const double radii = bodies->radius[forecast->body] + bodies->radius[other];
    const double closing = -vector_dot(r, v);
    const Vector moment = vector_cross(r, v);
    const double discriminant = radii * radii * vector_dot(v, v) - vector_dot(moment, moment);
    if (min_double(closing, discriminant) > 0.0 &&
        closing > ROUNDING * vector_length(r) * (vector_length(v) + forecast->speed) &&
        course_of(drift, other)->rattles < WEDGED_RATTLES) {
        consider(forecast, (vector_dot(r, r) - radii * radii) / (closing + sqrt(discriminant)),
                 EVENT_BOUNCE, other);
    }
}

static void consider_neighbours(const Drift *drift, Forecast *forecast)
{
    const EventCells *cells = &drift->events->cells;
    const CellEntry *entries = cells->entries.items;
    if (entries[forecast->body].roams) {
        for (uint32_t other = 0; other < drift->bodies->count; other++) {
            consider_body(drift, forecast, other);
        }
        return;
    }
    const CellGrid *grid = &cells->folding;
    const uint32_t rows = grid->layer_stride ? 9 : 3;
    const uint32_t corner =
        entries[forecast->body].bucket - 1 - grid->row_stride - grid->layer_stride;
    for (uint32_t row = 0; row < rows; row++) {
        const uint32_t first = corner + row % 3 * grid->row_stride + row / 3 * grid->layer_stride;
        for (uint32_t column = 0; column < 3; column++) {
            for (uint32_t other = cells->heads.items[(first + column) & grid->bucket_mask];
                 other != NO_BODY; other = entries[other].next) {
                consider_body(drift, forecast, other);
            }
        }
    }
    for (size_t i = 0; i < cells->roamers.count; i++) {
        consider_body(drift, forecast, cells->roamers.items[i]);
    }
}

static void consider_planes(const Drift *drift, Forecast *forecast)
{
    const EventCells *cells = &drift->events->cells;
    const CellEntry *entry = &cells->entries.items[forecast->body];
    const double at[] = {forecast->position.x, forecast->position.y, forecast->position.z};
    const double speeds[] = {forecast->velocity.x, forecast->velocity.y, forecast->velocity.z};
    for (size_t axis = 0; axis < COUNT_OF(at); axis++) {
        const double speed = speeds[axis];
        if (speed != 0.0 && wall_settings(drift->scene)->law == WALL_BOX) {
            const double limit = wall_box_limit(wall_settings(drift->scene), axis,
                                                drift->bodies->radius[forecast->body]);
            consider(forecast, (copysign(limit, speed) - at[axis]) / speed, EVENT_WALL, axis);
        }
        if (speed != 0.0 && !entry->roams) {
            const double side = (entry->cell[axis] + (speed > 0.0)) * cells->size;
            consider(forecast, (side - at[axis]) / speed, EVENT_CROSSING, axis);
        }
    }
}

/* Only a body's first event is kept. A pair is looked at whenever either of them turns or changes
 * cell, and a body whose event is off looks again when its time comes, so none is missed. */
static void foresee(const Drift *drift, uint32_t body)
{
    const double left = drift->dt - drift->now;
    Prediction *prediction = course_of(drift, body);
    Forecast forecast = {.body = body,
                         .position = position_now(drift, body),
                         .velocity = vector_at(drift->bodies->velocity, body),
                         .wait = INFINITY};
    forecast.speed = vector_length(forecast.velocity);
    consider_planes(drift, &forecast);
    if (prediction->rattles < WEDGED_RATTLES) {
        consider_neighbours(drift, &forecast);
    }
    prediction->kind = forecast.kind;
    prediction->other = forecast.other;
    prediction->other_turns =
        forecast.kind == EVENT_BOUNCE ? course_of(drift, forecast.other)->turns : 0;
    event_queue_set(&drift->events->queue, body,
                    forecast.wait <= left ? drift->now + forecast.wait : INFINITY);
}

static void note_turn(Prediction *prediction)
{
    prediction->turns++;
    prediction->crossings = 0;
}

/* Returns whether it has rattled long enough to turn elastic. */
static bool note_bounce(const Drift *drift, size_t body, double rattle_time)
{
    Prediction *prediction = course_of(drift, body);
    if (drift->bodies->fixed[body]) {
        return false;
    }
    prediction->rattles =
        drift->now - prediction->last_bounce < rattle_time ? prediction->rattles + 1 : 0;
    prediction->last_bounce = drift->now;
    note_turn(prediction);
    return prediction->rattles >= ELASTIC_RATTLES;
}

static void bounce(const Drift *drift, BodyPair pair)
{
    Bodies *bodies = drift->bodies;
    catch_up(drift, pair.first);
    catch_up(drift, pair.second);
    const double speed = vector_distance(vector_at(bodies->velocity, pair.first),
                                         vector_at(bodies->velocity, pair.second));
    const double rattle_time =
        RATTLE_ROOM * (bodies->radius[pair.first] + bodies->radius[pair.second]) / speed;
    const bool first_rattles = note_bounce(drift, pair.first, rattle_time);
    const bool second_rattles = note_bounce(drift, pair.second, rattle_time);
    collisions_bounce_pair(
        bodies, pair,
        first_rattles || second_rattles ? 1.0 : collision_settings(drift->scene)->restitution,
        drift->tally);
    if (!bodies->fixed[pair.second]) {
        foresee(drift, pair.second);
    }
}

static void cross(const Drift *drift, uint32_t body, size_t axis)
{
    EventCells *cells = &drift->events->cells;
    if (++course_of(drift, body)->crossings >
        FREE_CROSSINGS + drift->bodies->count / BODIES_PER_CROSSING) {
        event_cells_set_roaming(cells, body);
    } else {
        event_cells_cross(cells, body, axis, drift->bodies->velocity[axis][body] > 0.0 ? 1 : -1);
    }
}

/* A fixed body has no events of its own: the others find it. */
static void happen(const Drift *drift, uint32_t body)
{
    Prediction *prediction = course_of(drift, body);
    if (prediction->kind == EVENT_CROSSING) {
        cross(drift, body, prediction->other);
    } else if (prediction->kind == EVENT_WALL) {
        catch_up(drift, body);
        drift->bodies->velocity[prediction->other][body] *= -1.0;
        note_turn(prediction);
    } else if (prediction->other_turns == course_of(drift, prediction->other)->turns) {
        bounce(drift, (BodyPair){body, prediction->other});
    }
    foresee(drift, body);
}

static bool begin(const Drift *drift)
{
    Events *events = drift->events;
    const Bodies *bodies = drift->bodies;
    if (!event_cells_fill(&events->cells, bodies, drift->scene->dimensions, drift->dt) ||
        !event_queue_reset(&events->queue, bodies->count) ||
        !LIST_RESIZE(&events->predictions, bodies->count)) {
        return false;
    }
    for (size_t i = 0; i < bodies->count; i++) {
        events->predictions.items[i] = (Prediction){.last_bounce = -INFINITY};
    }
    for (uint32_t i = 0; i < bodies->count; i++) {
        if (!bodies->fixed[i]) {
            foresee(drift, i);
        }
    }
    return true;
}

bool events_drift(Events *events, const Scene *scene, double dt, Bodies *bodies, BounceTally *tally,
                  Error *error)
{
    Drift drift = {events, scene, bodies, tally, 0.0, dt};
    if (bodies->count == 0) {
        return true;
    }
    if (!begin(&drift)) {
        return error_no_memory(error);
    }
    const size_t most = MAX_EVENTS + MAX_EVENTS_PER_BODY * bodies->count;
    for (size_t count = 0; isfinite(event_queue_first(&events->queue).time); count++) {
        if (count == most) {
            return error_runtime(
                error, "one step holds more than %zu events: try a smaller time.dt", most);
        }
        const QueuedEvent due = event_queue_first(&events->queue);
        drift.now = due.time;
        happen(&drift, due.body);
    }
    drift.now = dt;
    for (size_t i = 0; i < bodies->count; i++) {
        catch_up(&drift, i);
    }
    return true;
}

void events_release(Events *events)
{
    event_cells_release(&events->cells);
    free(events->queue.items);
    free(events->predictions.items);
}
