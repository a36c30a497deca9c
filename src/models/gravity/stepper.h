/* Moves a World through time with the scene's integrator, and deals with whatever halts that. */
#ifndef GRAVITTY_MODELS_GRAVITY_STEPPER_H
#define GRAVITTY_MODELS_GRAVITY_STEPPER_H

#include "models/gravity/world.h"
#include "physics/integrators/integrator.h"

typedef struct Stepper {
    Dynamics dynamics;
    World *world;
    const IntegratorType *type;
    Integrator *integrator; /* NULL until it is next needed. */
    Span span;
    double end;  /* The time at which the span ends, */
    double owed; /* and how long before that the bodies are. */
    bool warned;
} Stepper;

/* For a world that has its bodies, and that stays where it is. The clock starts at `time`. */
void stepper_start(Stepper *stepper, World *world, double time);
void stepper_release(Stepper *stepper);

/* Call it on changing the bodies, even within a span. */
void stepper_restart(Stepper *stepper);

/* Begins a span of this many times time.dt, and at most a tick. */
void stepper_begin(Stepper *stepper, size_t steps);

/* Goes on with the span until it ends, or until soon after the deadline. Fails if the motion cannot
 * be kept right, and then says which bodies are the cause. */
bool stepper_continue(Stepper *stepper, double deadline, Error *error);

static inline bool stepper_is_busy(const Stepper *stepper)
{
    return stepper->span.left > 0.0;
}

/* Any number of steps, with no deadline. */
bool stepper_advance(Stepper *stepper, size_t steps, Error *error);

#endif
