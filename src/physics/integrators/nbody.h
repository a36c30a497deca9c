/* State shared by radau and hermite. Each body has a slot: first the sources (massive bodies), then
 * the tracers (test particles). A source's motion never depends on a tracer. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_NBODY_H
#define GRAVITTY_PHYSICS_INTEGRATORS_NBODY_H

#include "physics/integrators/binary.h"
#include "physics/integrators/integrator.h"

/* Why a tracer stopped, if it has, and at which source. */
typedef struct TracerHalt {
    Halt halt;
    uint32_t source;
} TracerHalt;

typedef struct NBody {
    Dynamics *dynamics;
    size_t sources;
    size_t tracers;
    uint32_t *body;    /* By slot. */
    TracerHalt *halts; /* By tracer. */
    BinaryList binaries;
    BinaryLimits limits;
    double softening_square;
} NBody;

/* Detects steps that have become too short to make progress. All zeros is ready for use. */
typedef struct StepMonitor {
    uint32_t steps;
    double time;
} StepMonitor;

typedef enum StepRate {
    STEPS_NORMAL,
    STEPS_SLOW,
    STEPS_STALLED,
} StepRate;

StepRate step_monitor_add(StepMonitor *monitor, double step, double tick);

/* Fails when memory is short. Release it even so. The times of `limits` are in ticks. */
bool nbody_start(NBody *nbody, Dynamics *dynamics, BinaryLimits limits);
void nbody_release(NBody *nbody);

/* With G times its mass, and a radius only if it can collide. */
Body nbody_body(const NBody *nbody, size_t slot);

/* Whether bodies that touch, or are at one place, must be looked for. */
bool nbody_checks_contact(const NBody *nbody);

/* Whether a body that passes or circles another at this rate may be part of a tight pair. */
static inline bool nbody_is_tight(const NBody *nbody, double rate_square)
{
    return rate_square * nbody->limits.time * nbody->limits.time > 1.0 &&
           nbody->softening_square == 0.0;
}

/* Bodies that touch merge if they can. Otherwise they are points at the same place. */
Halt nbody_contact_halt(const NBody *nbody);

/* Halts the span for two slots, or for a source and the one that it touches. */
void nbody_halt(const NBody *nbody, Span *span, Halt halt, size_t a, size_t b);
void nbody_halt_on_contact(const NBody *nbody, Span *span, const Bodies *sources, size_t slot);

/* Lists two sources as a binary if they are tight, and halts the span if they meet. */
Binary *nbody_join(NBody *nbody, Span *span, const Bodies *sources, size_t a, size_t b,
                   Orbit orbit);

/* Reports to the span that `body`, in `slot`, is slowing or stalling the integration. */
void nbody_report_rate(const NBody *nbody, Span *span, StepRate step_rate, const Bodies *sources,
                       size_t slot, Body body);

/* Call these once every slot's state is in the bodies. The first splits a binary, `later` than its
 * age. The second reports the tracers that have stopped. */
void nbody_write_binary(const NBody *nbody, const Binary *binary, double later);
void nbody_report_stopped(const NBody *nbody, Span *span);

#endif
