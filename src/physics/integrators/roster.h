/* What radau and hermite both keep. Each body has a slot: first the sources, which have mass, and
 * then the tracers, which have none. Nothing that a source does depends on a tracer. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_ROSTER_H
#define GRAVITTY_PHYSICS_INTEGRATORS_ROSTER_H

#include "physics/integrators/binary.h"
#include "physics/integrators/integrator.h"

/* How a tracer's flight ended, if it has. */
typedef struct Landing {
    Halt halt;
    uint32_t source;
} Landing;

typedef struct Roster {
    Dynamics *dynamics;
    size_t sources;
    size_t tracers;
    uint32_t *body;    /* By slot. */
    Landing *landings; /* By tracer. */
    BinaryList binaries;
    BinaryLimits limits;
    double softening_square;
} Roster;

/* Watches for steps that have become hopelessly short. All zeros is ready for use. */
typedef struct Pace {
    uint32_t steps;
    double time;
} Pace;

typedef enum Gait {
    GAIT_MOVES,
    GAIT_CRAWLS,
    GAIT_STALLS,
} Gait;

Gait pace_step(Pace *pace, double step, double tick);

/* Fails when memory is short. Release it even so. `limits.time` is in ticks. */
bool roster_start(Roster *roster, Dynamics *dynamics, BinaryLimits limits);
void roster_release(Roster *roster);

/* With G times its mass, and a radius only if it can collide. */
Body roster_body(const Roster *roster, size_t slot);

/* Whether bodies that touch, or are at one place, must be looked for. */
bool roster_minds_touch(const Roster *roster);

/* Whether a body that passes or circles another at this rate may be part of a tight pair. */
static inline bool roster_is_tight(const Roster *roster, double rate_square)
{
    return rate_square * roster->limits.time * roster->limits.time > 1.0 &&
           roster->softening_square == 0.0;
}

/* Bodies that touch merge if they can. Otherwise they are points at the same place. */
Halt roster_touch(const Roster *roster);

/* Halts the span for two slots. Fails when memory is short. */
bool roster_halt(const Roster *roster, Span *span, Halt halt, size_t a, size_t b);

/* Tells the span of a gait that is the doing of `body`, which is in `slot`. */
void roster_pace(const Roster *roster, Span *span, Gait gait, const Bodies *sources, size_t slot,
                 Body body);

/* Once every slot's state is in the bodies: parts each binary, which is `later` than its age, and
 * reports the tracers that have landed. Fails when memory is short. */
void roster_part(const Roster *roster, const Binary *binary, double later);
bool roster_report_landings(const Roster *roster, Span *span);

#endif
