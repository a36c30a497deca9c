/* The first phase of a step: gravity, and which bodies may meet before the step is over. */
#ifndef GRAVITTY_SIM_IMPACT_INTERSECTIONS_H
#define GRAVITTY_SIM_IMPACT_INTERSECTIONS_H

#include "sim/attraction/attraction.h"
#include "sim/impact/rigids.h"
#include "sim/overlaps.h"

/* Bodies closer than this share of the smaller's size are in contact, however slowly they move. */
#define CONTACT_MARGIN 0.04

typedef struct Intersections {
    Attraction *attraction;
    Overlaps overlaps;

    /* The result: body i may meet the later bodies partners[starts[i]] up to starts[i + 1]. */
    IndexList starts;
    IndexList partners;
    double haste; /* The highest speed of one of a pair against the other, over the smaller size. */
    IndexList breaking; /* Whole bodies that are about to touch something. Some come twice. */
} Intersections;

/* Sets each body's acceleration, and finds the pairs for a step of `dt`. */
bool intersections_find(Intersections *found, Rigids *rigids, double dt, Error *error);

void intersections_release(Intersections *found);

#endif
