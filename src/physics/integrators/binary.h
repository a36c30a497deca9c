/* Tight pairs, for radau and hermite. Two bodies that are very close, and that nothing disturbs,
 * are joined: one body at their centre of mass stands for both, and they follow Kepler's orbit
 * about it. That takes a plunge of any depth, and any number of laps, in one step.
 *
 * `sources` are the bodies that have mass, with G times that mass as their `mass`. */
#ifndef GRAVITTY_PHYSICS_INTEGRATORS_BINARY_H
#define GRAVITTY_PHYSICS_INTEGRATORS_BINARY_H

#include <stdint.h>

#include "base/memory.h"
#include "physics/bodies.h"
#include "physics/integrators/kepler.h"

/* The placeholder for an empty slot: too far away to attract or touch anything. */
static inline Body parked_body(void)
{
    return (Body){.position = {1e90, 1e90, 1e90}, .fixed = true};
}

typedef struct BinaryLimits {
    double tide;  /* The largest tidal perturbation, relative to the pair's force and energy. */
    double time;  /* A radian of a circle at the pair's distance takes no longer than this. */
    double swing; /* The same for a test particle's flyby, whose skipped time is lost. */
} BinaryLimits;

typedef struct Binary {
    uint32_t slot[2]; /* The first holds the centre, and is the fixed one if either is. */
    double mass[2];
    double share;        /* The centre is this far from the first towards the second. */
    Orbit entry;         /* Of the second about the first, when they were joined. */
    double tidal_energy; /* Of that orbit then, per unit of its reduced mass. */
    double age;
    double apocenter;
    double size;         /* They are no farther apart than this before the next review, */
    double longest_step; /* which is due within this time. */
} Binary;

typedef LIST_OF(Binary) BinaryList;

typedef enum Encounter {
    ENCOUNTER_LOOSE,   /* Go on with ordinary steps. */
    ENCOUNTER_TIGHT,   /* Kepler's orbit takes over. */
    ENCOUNTER_MEETING, /* They fall straight at each other, to within rounding. */
} Encounter;

/* The source, other than `self`, with which a body has its fastest orbit or flyby. For a body that
 * is not a source, pass `self` = sources->count. That value is also returned if there is none. */
size_t binary_partner(const Bodies *sources, size_t self, Body body);

/* The same for the first source that it touches. With no radii, that is at the same place. */
size_t binary_toucher(const Bodies *sources, size_t self, Body body);

/* `orbit` is that of source `b` about `a`; its mu is not read. Fills `binary` if they are tight. */
Encounter binary_join(Binary *binary, const Bodies *sources, size_t a, size_t b, Orbit orbit,
                      BinaryLimits limits);

/* Once the centre has moved. False when the pair must be split, by binary_offsets. */
bool binary_review(Binary *binary, const Bodies *sources, BinaryLimits limits);

/* Where a member is, and how it moves, beside the centre, `later` than its age. */
typedef struct BinaryOffsets {
    Vector position[2];
    Vector velocity[2];
} BinaryOffsets;

BinaryOffsets binary_offsets(const Binary *binary, double later);

/* Whether a massless body this far from the centre must see two bodies there. If so, its steps
 * must suit binary_rate_square too. */
bool binary_is_near(const Binary *binary, Vector offset);
double binary_rate_square(const Binary *binary);

/* The binary that a slot is part of, or NULL. */
Binary *binary_of(const BinaryList *binaries, size_t slot);

/* A massless body on `orbit` about a source at `place`. If the rest of its way round the
 * pericentre takes next to no time, and clears `radii`, it is put on the far side. */
Encounter binary_swing(Orbit *orbit, Vector place, double radii, BinaryLimits limits);

#endif
