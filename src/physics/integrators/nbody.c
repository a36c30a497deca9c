#include "physics/integrators/nbody.h"

#include <stdlib.h>

/* No passing encounter takes this many steps, so their mean length tells of a lasting state. */
enum {
    WINDOW_STEPS = 1 << 16
};

/* In ticks. */
#define CRAWLING_STEP 1e-6
#define STALLED_STEP 1e-9
#define SHORTEST_STEP 1e-15

StepRate step_monitor_add(StepMonitor *monitor, double step, double tick)
{
    if (!(step > SHORTEST_STEP * tick)) {
        return STEPS_STALLED;
    }
    monitor->time += step;
    if (++monitor->steps < WINDOW_STEPS) {
        return STEPS_NORMAL;
    }
    const double mean = monitor->time / WINDOW_STEPS / tick;
    *monitor = (StepMonitor){0};
    return mean < STALLED_STEP ? STEPS_STALLED : mean < CRAWLING_STEP ? STEPS_SLOW : STEPS_NORMAL;
}

bool nbody_start(NBody *nbody, Dynamics *dynamics, BinaryLimits limits)
{
    const Bodies *bodies = dynamics->bodies;
    const size_t sources = bodies_count_massive(bodies);
    *nbody = (NBody){
        .dynamics = dynamics,
        .sources = sources,
        .tracers = bodies->count - sources,
        .body = NEW_ARRAY(uint32_t, bodies->count),
        .halts = NEW_ARRAY(TracerHalt, bodies->count - sources),
        .limits = {limits.tide, limits.time * dynamics->tick, limits.swing * dynamics->tick},
        .softening_square = dynamics->gravity->softening * dynamics->gravity->softening,
    };
    if (!nbody->body || !nbody->halts) {
        return false;
    }
    size_t source = 0, tracer = sources;
    for (size_t i = 0; i < bodies->count; i++) {
        nbody->body[bodies->mass[i] > 0.0 ? source++ : tracer++] = (uint32_t)i;
    }
    return true;
}

void nbody_release(NBody *nbody)
{
    free(nbody->body);
    free(nbody->halts);
    free(nbody->binaries.items);
}

Body nbody_body(const NBody *nbody, size_t slot)
{
    Body body = bodies_at(nbody->dynamics->bodies, nbody->body[slot]);
    body.mass *= nbody->dynamics->gravity->constant;
    body.radius = nbody->dynamics->collides ? body.radius : 0.0;
    return body;
}

bool nbody_checks_contact(const NBody *nbody)
{
    return nbody->dynamics->collides ||
           (nbody->softening_square == 0.0 && nbody->dynamics->gravity->constant > 0.0);
}

Halt nbody_contact_halt(const NBody *nbody)
{
    return nbody->dynamics->collides ? HALT_CONTACT : HALT_MEETING;
}

void nbody_halt(const NBody *nbody, Span *span, Halt halt, size_t a, size_t b)
{
    const uint32_t one = nbody->body[a], other = nbody->body[b];
    const BodyPair pair = {one < other ? one : other, one < other ? other : one};
    if (halt == HALT_CONTACT && !LIST_APPEND(&span->contacts, pair)) {
        halt = HALT_NO_MEMORY;
    }
    if (halt > span->halt) {
        span->halt = halt;
        span->pair = pair;
    }
}

void nbody_halt_on_contact(const NBody *nbody, Span *span, const Bodies *sources, size_t slot)
{
    const size_t other = binary_toucher(sources, slot, bodies_at(sources, slot));
    if (other < sources->count) {
        nbody_halt(nbody, span, nbody_contact_halt(nbody), slot, other);
    }
}

Binary *nbody_join(NBody *nbody, Span *span, const Bodies *sources, size_t a, size_t b, Orbit orbit)
{
    BinaryList *binaries = &nbody->binaries;
    Binary binary;
    const Encounter encounter = binary_of(binaries, a) || binary_of(binaries, b)
                                    ? ENCOUNTER_LOOSE
                                    : binary_join(&binary, sources, a, b, orbit, nbody->limits);
    if (encounter == ENCOUNTER_TIGHT && LIST_APPEND(binaries, binary)) {
        return &binaries->items[binaries->count - 1];
    }
    if (encounter != ENCOUNTER_LOOSE) {
        nbody_halt(nbody, span,
                   encounter == ENCOUNTER_TIGHT ? HALT_NO_MEMORY : nbody_contact_halt(nbody), a, b);
    }
    return NULL;
}

void nbody_report_rate(const NBody *nbody, Span *span, StepRate step_rate, const Bodies *sources,
                       size_t slot, Body body)
{
    if (step_rate == STEPS_NORMAL) {
        return;
    }
    const size_t partner = binary_partner(sources, slot, body);
    if (step_rate == STEPS_STALLED) {
        nbody_halt(nbody, span, HALT_STALL, slot, partner);
    } else if (span->halt == HALT_NONE) {
        span->crawls = true;
        span->pair = (BodyPair){nbody->body[slot], nbody->body[partner]};
    }
}

void nbody_write_binary(const NBody *nbody, const Binary *binary, double later)
{
    Bodies *bodies = nbody->dynamics->bodies;
    const Body center = bodies_at(bodies, nbody->body[binary->slot[0]]);
    const BinaryOffsets offsets = binary_offsets(binary, later);
    for (int member = 0; member < 2; member++) {
        const size_t body = nbody->body[binary->slot[member]];
        vector_set_at(bodies->position, body,
                      vector_add(center.position, offsets.position[member]));
        vector_set_at(bodies->velocity, body,
                      vector_add(center.velocity, offsets.velocity[member]));
    }
}

void nbody_report_stopped(const NBody *nbody, Span *span)
{
    for (size_t i = 0; i < nbody->tracers; i++) {
        if (nbody->halts[i].halt != HALT_NONE) {
            nbody_halt(nbody, span, nbody->halts[i].halt, nbody->sources + i,
                       nbody->halts[i].source);
        }
    }
}
