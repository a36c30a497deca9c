/* An integrator moves bodies through time. It is a table of functions over a state of its own,
 * which begins with an Integrator. One thread at a time may use it. Where it has got to follows
 * from the bodies and the spans asked for, never from where a deadline fell. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_INTEGRATOR_H
#define GRAVITTY_PHYSICS_INTEGRATORS_INTEGRATOR_H

#include "config/settings.h"
#include "physics/overlaps.h"

/* What is being integrated. The model's own state may begin with one. */
typedef struct Dynamics Dynamics;
struct Dynamics {
    Bodies *bodies;
    const GravitySettings *gravity;
    Compute compute;
    double dt;     /* The fixed step. */
    double tick;   /* The time between frames. */
    bool collides; /* Bodies with a radius do not pass through each other. */

    /* The parts of a leapfrog step, which may bring in any force. radau and hermite call none of
     * them: they know Newton's law alone, and halt where bodies collide. */
    bool (*accelerate)(Dynamics *dynamics, Error *error);
    bool (*drift)(Dynamics *dynamics, double dt, Error *error);
    void (*constrain)(Dynamics *dynamics); /* Bounces and limits. */
};

typedef enum Halt {
    HALT_NONE,
    HALT_CONTACT, /* The `contacts` touch. */
    HALT_MEETING, /* The `pair` are about to be at the same place. */
    HALT_STALL,   /* The `pair` keep the step so short that the span would never end. */
    HALT_NO_MEMORY,
} Halt;

/* A stretch of time. It is unfinished while there is time left. */
typedef struct Span {
    double left;
    double deadline; /* By clock_seconds. Some progress is made even if it is past. */
    Halt halt;
    BodyPair pair;
    BodyPairList contacts;
    bool crawls; /* The `pair` are taking over a million steps a tick. */
} Span;

typedef struct Integrator Integrator;

typedef struct IntegratorType {
    size_t bytes;  /* Of its state, which is zeros but for its Integrator until `start`. */
    bool adaptive; /* It picks its own steps, and answers for the energy. */
    bool gravity_only;

    /* Takes in the bodies as they are now. After any change to them, but by the Dynamics' own
     * functions, start another. Fails when memory is short. */
    bool (*start)(Integrator *integrator);
    /* Goes on until the span ends, halts or meets its deadline. At a deadline the bodies may
     * still be as they were when it began. */
    bool (*advance)(Integrator *integrator, Span *span, Error *error);
    void (*release)(Integrator *integrator); /* Even if `start` failed. */
} IntegratorType;

struct Integrator {
    Dynamics *dynamics;
};

#define DECLARE_INTEGRATOR(kind, name) extern const IntegratorType name##_integrator;
FOR_EACH_INTEGRATOR(DECLARE_INTEGRATOR)

/* Verlet, with the fixed step halved as often as the forces need. Only `auto` picks it. */
extern const IntegratorType halving_integrator;

#endif
