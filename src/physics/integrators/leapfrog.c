/* Kick, drift, kick: euler and verlet at the fixed step, and verlet at a step that halves. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "physics/attraction/units.h"
#include "physics/integrators/binary.h"
#include "physics/integrators/integrator.h"

/* In a halved step, a body's acceleration may change by this share for each body that there is, up
 * to the second share: a few bodies can afford far shorter steps, and need them. */
#define CHANGE_PER_BODY 1e-4
#define LARGEST_CHANGE 0.03

/* Or by so little that it ends this share of the softening, or of its radius, from where a steady
 * pull would have put it. */
#define STRAY_SHARE 2e-3

/* A massless body shortens the shared step only when it needs one this many times shorter. */
#define MASSLESS_PATIENCE 4.0

enum {
    MAX_HALVINGS = 48,
    /* From so short a first step, the right one is reached in as many. */
    FIRST_HALVINGS = 6,
    /* Bodies moved between looks at the clock. */
    BODIES_PER_LOOK = 256,
};

typedef struct Leapfrog {
    Integrator base;
    int halvings;
    uint64_t phase;         /* Into the fixed step, which is 2^MAX_HALVINGS long. */
    LIST_OF(Vector) before; /* By id: the accelerations a step ago. */
} Leapfrog;

static void kick(Bodies *bodies, double dt)
{
    for (size_t i = 0; i < bodies->count; i++) {
        vector_add_at(bodies->velocity, i, vector_at(bodies->acceleration, i), dt);
    }
}

/* Begins and ends with the accelerations current. `first` is the first kick's share. */
static bool step(Dynamics *dynamics, double dt, double first, Error *error)
{
    kick(dynamics->bodies, first * dt);
    if (!dynamics->drift(dynamics, dt, error) || !dynamics->accelerate(dynamics, error)) {
        return false;
    }
    if (first < 1.0) {
        kick(dynamics->bodies, (1.0 - first) * dt);
    }
    dynamics->constrain(dynamics);
    return true;
}

static bool is_late(const Dynamics *dynamics, const Span *span, size_t *work)
{
    *work += dynamics->bodies->count + 1;
    if (*work < BODIES_PER_LOOK) {
        return false;
    }
    *work = 0;
    return clock_seconds() > span->deadline;
}

static bool advance_fixed(Dynamics *dynamics, Span *span, double first, Error *error)
{
    uint64_t steps = (uint64_t)llround(span->left / dynamics->dt);
    if (!dynamics->accelerate(dynamics, error)) {
        return false;
    }
    for (size_t work = 0; steps > 0;) {
        if (!step(dynamics, dynamics->dt, first, error)) {
            return false;
        }
        if (--steps > 0 && is_late(dynamics, span, &work)) {
            break;
        }
    }
    span->left = (double)steps * dynamics->dt;
    return true;
}

static bool advance_euler(Integrator *integrator, Span *span, Error *error)
{
    return advance_fixed(integrator->dynamics, span, 1.0, error);
}

static bool advance_verlet(Integrator *integrator, Span *span, Error *error)
{
    return advance_fixed(integrator->dynamics, span, 0.5, error);
}

/* How many times too long the last step was, and for which body. */
static double overrun_of(const Leapfrog *leapfrog, double dt, size_t *worst)
{
    const Dynamics *dynamics = leapfrog->base.dynamics;
    const Bodies *bodies = dynamics->bodies;
    const double massive = (double)bodies_count_massive(bodies);
    const double share = min_double(CHANGE_PER_BODY * max_double(massive, 2.0), LARGEST_CHANGE);
    double typical = 0.0, overrun = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        typical += bodies->mass[i] > 0.0
                       ? vector_length(vector_at(bodies->acceleration, i)) / massive
                       : 0.0;
    }
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector now = vector_at(bodies->acceleration, i);
        const double change =
            vector_length(vector_subtract(now, leapfrog->before.items[bodies->id[i]]));
        const double core = max_double(core_length(dynamics->gravity),
                                       dynamics->collides ? bodies->radius[i] : 0.0);
        const double by_change = change / (share * (vector_length(now) + typical));
        const double by_stray = sqrt(change * dt * dt / (STRAY_SHARE * core));
        const double own =
            min_double(by_stray, by_change) / (bodies->mass[i] > 0.0 ? 1.0 : MASSLESS_PATIENCE);
        if (own > overrun) {
            overrun = own;
            *worst = i;
        }
    }
    return overrun;
}

static bool take_halved_step(Leapfrog *leapfrog, Span *span, Error *error)
{
    Dynamics *dynamics = leapfrog->base.dynamics;
    const Bodies *bodies = dynamics->bodies;
    const double dt = ldexp(dynamics->dt, -leapfrog->halvings);
    if (!LIST_RESERVE(&leapfrog->before, bodies->next_id)) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < bodies->count; i++) {
        leapfrog->before.items[bodies->id[i]] = vector_at(bodies->acceleration, i);
    }
    const size_t count = bodies->count;
    if (!step(dynamics, dt, 0.5, error)) {
        return false;
    }
    const uint64_t length = UINT64_C(1) << (MAX_HALVINGS - leapfrog->halvings);
    leapfrog->phase += length;
    size_t worst = 0;
    /* A merge changes the pulls at a stroke, however short the step. */
    const double overrun = bodies->count < count ? 1.0 : overrun_of(leapfrog, dt, &worst);
    if (overrun > 1.0) {
        leapfrog->halvings += overrun > 2.0 ? 2 : 1;
    } else if (overrun < 0.35 && leapfrog->halvings > 0 && leapfrog->phase % (2 * length) == 0) {
        leapfrog->halvings--;
    }
    if (leapfrog->halvings > MAX_HALVINGS) {
        span->halt = HALT_STALL;
        span->pair = (BodyPair){(uint32_t)worst,
                                (uint32_t)binary_partner(bodies, worst, bodies_at(bodies, worst))};
    }
    return true;
}

static bool advance_halving(Integrator *integrator, Span *span, Error *error)
{
    Leapfrog *leapfrog = (Leapfrog *)integrator;
    Dynamics *dynamics = integrator->dynamics;
    uint64_t steps = (uint64_t)llround(span->left / dynamics->dt);
    if (!dynamics->accelerate(dynamics, error)) {
        return false;
    }
    for (size_t work = 0; steps > 0 && span->halt == HALT_NONE;) {
        if (!take_halved_step(leapfrog, span, error)) {
            return false;
        }
        if (leapfrog->phase >> MAX_HALVINGS) {
            leapfrog->phase = 0;
            steps--;
        }
        if (is_late(dynamics, span, &work)) {
            break;
        }
    }
    span->left = (double)steps * dynamics->dt;
    return true;
}

static bool start(Integrator *integrator)
{
    Leapfrog *leapfrog = (Leapfrog *)integrator;
    Dynamics *dynamics = integrator->dynamics;
    leapfrog->halvings = dynamics->gravity->constant > 0.0 ? FIRST_HALVINGS : 0;
    return true;
}

static void release(Integrator *integrator)
{
    free(((Leapfrog *)integrator)->before.items);
}

const IntegratorType euler_integrator = {
    .bytes = sizeof(Leapfrog), .start = start, .advance = advance_euler, .release = release};
const IntegratorType verlet_integrator = {
    .bytes = sizeof(Leapfrog), .start = start, .advance = advance_verlet, .release = release};
const IntegratorType halving_integrator = {.adaptive = true,
                                           .bytes = sizeof(Leapfrog),
                                           .start = start,
                                           .advance = advance_halving,
                                           .release = release};
