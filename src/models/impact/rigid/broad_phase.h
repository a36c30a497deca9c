/* The first phase of a step: gravity, and the broad phase, which finds the pairs that may touch. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_BROAD_PHASE_H
#define GRAVITTY_MODELS_IMPACT_RIGID_BROAD_PHASE_H

#include "models/impact/rigid/rigids.h"
#include "physics/attraction/attraction.h"
#include "physics/overlaps.h"

/* Bodies closer than this share of the smaller's size are in contact, however slowly they move. */
#define CONTACT_MARGIN 0.04

typedef struct BroadPhase {
    Attraction *attraction;
    Overlaps overlaps;

    /* The result: body i may meet the later bodies partners[starts[i]] up to starts[i + 1]. */
    IndexList starts;
    IndexList partners;
    double max_relative_speed; /* The highest speed of one of a pair against the other, over the
                                  smaller size. */
    IndexList breaking; /* Whole bodies that are about to touch something. Some come twice. */
} BroadPhase;

/* Sets each body's acceleration, and finds the pairs for a step of `dt`. */
bool broad_phase_find(BroadPhase *found, Rigids *rigids, double dt, Error *error);

void broad_phase_release(BroadPhase *found);

#endif
