#include "physics/integrators/roster.h"

#include <stdlib.h>

/* No passing encounter takes this many steps, so their mean length tells of a lasting state. */
enum {
    PACE_STEPS = 1 << 16
};

/* In ticks. */
#define CRAWLING_STEP 1e-6
#define STALLED_STEP 1e-9
#define SHORTEST_STEP 1e-15

Gait pace_step(Pace *pace, double step, double tick)
{
    if (!(step > SHORTEST_STEP * tick)) {
        return GAIT_STALLS;
    }
    pace->time += step;
    if (++pace->steps < PACE_STEPS) {
        return GAIT_MOVES;
    }
    const double mean = pace->time / PACE_STEPS / tick;
    *pace = (Pace){0};
    return mean < STALLED_STEP ? GAIT_STALLS : mean < CRAWLING_STEP ? GAIT_CRAWLS : GAIT_MOVES;
}

bool roster_start(Roster *roster, Dynamics *dynamics, BinaryLimits limits)
{
    const Bodies *bodies = dynamics->bodies;
    const size_t sources = bodies_count_massive(bodies);
    *roster = (Roster){
        .dynamics = dynamics,
        .sources = sources,
        .tracers = bodies->count - sources,
        .body = NEW_ARRAY(uint32_t, bodies->count),
        .landings = NEW_ARRAY(Landing, bodies->count - sources),
        .limits = {limits.tide, limits.time * dynamics->tick},
        .softening_square = dynamics->gravity->softening * dynamics->gravity->softening,
    };
    if (!roster->body || !roster->landings) {
        return false;
    }
    size_t source = 0, tracer = sources;
    for (size_t i = 0; i < bodies->count; i++) {
        roster->body[bodies->mass[i] > 0.0 ? source++ : tracer++] = (uint32_t)i;
    }
    return true;
}

void roster_release(Roster *roster)
{
    free(roster->body);
    free(roster->landings);
    free(roster->binaries.items);
}

Body roster_body(const Roster *roster, size_t slot)
{
    Body body = bodies_at(roster->dynamics->bodies, roster->body[slot]);
    body.mass *= roster->dynamics->gravity->constant;
    body.radius = roster->dynamics->collides ? body.radius : 0.0;
    return body;
}

bool roster_minds_touch(const Roster *roster)
{
    return roster->dynamics->collides ||
           (roster->softening_square == 0.0 && roster->dynamics->gravity->constant > 0.0);
}

Halt roster_touch(const Roster *roster)
{
    return roster->dynamics->collides ? HALT_CONTACT : HALT_MEETING;
}

bool roster_halt(const Roster *roster, Span *span, Halt halt, size_t a, size_t b)
{
    const uint32_t one = roster->body[a], other = roster->body[b];
    const BodyPair pair = {one < other ? one : other, one < other ? other : one};
    if (halt > span->halt) {
        span->halt = halt;
        span->pair = pair;
    }
    return halt != HALT_CONTACT || LIST_APPEND(&span->contacts, pair);
}

void roster_pace(const Roster *roster, Span *span, Gait gait, const Bodies *sources, size_t slot,
                 Body body)
{
    if (gait == GAIT_MOVES) {
        return;
    }
    const size_t partner = binary_partner(sources, slot, body);
    if (gait == GAIT_STALLS) {
        roster_halt(roster, span, HALT_STALL, slot, partner);
    } else if (span->halt == HALT_NONE) {
        span->crawls = true;
        span->pair = (BodyPair){roster->body[slot], roster->body[partner]};
    }
}

void roster_part(const Roster *roster, const Binary *binary, double later)
{
    Bodies *bodies = roster->dynamics->bodies;
    const Body center = bodies_at(bodies, roster->body[binary->slot[0]]);
    const BinaryOffsets offsets = binary_offsets(binary, later);
    for (int member = 0; member < 2; member++) {
        const size_t body = roster->body[binary->slot[member]];
        vector_set_at(bodies->position, body,
                      vector_add(center.position, offsets.position[member]));
        vector_set_at(bodies->velocity, body,
                      vector_add(center.velocity, offsets.velocity[member]));
    }
}

bool roster_report_landings(const Roster *roster, Span *span)
{
    for (size_t i = 0; i < roster->tracers; i++) {
        const Landing landing = roster->landings[i];
        if (landing.halt != HALT_NONE &&
            !roster_halt(roster, span, landing.halt, roster->sources + i, landing.source)) {
            return false;
        }
    }
    return true;
}
