/* The part of a set of bodies that is worth keeping in view. It goes by places and masses alone, so
 * it suits any law of motion. */
#ifndef GRAVITTY_VIEW_BULK_H
#define GRAVITTY_VIEW_BULK_H

#include "physics/bodies.h"

typedef struct Bulk {
    Vector center;   /* Of mass. */
    Vector velocity; /* Of that centre; zero if a body in it is fixed. */
    double radius;   /* 0 when there is nothing, or all is at one point. */
    bool partial;    /* Some bodies have been left out for being beyond the leash. */
} Bulk;

/* All of a few bodies, but for far strays; most of a crowd, and its heavy bodies. */
Bulk bulk_of(const Bodies *bodies);

/* What a view that is already running asks of the bulk. */
typedef struct Outlook {
    double leash;  /* Bodies farther from the core are left out, if enough remain to watch. */
    Vector center; /* Of two cores that are much alike, the one near here is kept. */
    Vector height; /* An offset along this counts for more, as a disc's view is low. May be 0. */
} Outlook;

Bulk bulk_within(const Bodies *bodies, Outlook outlook);

/* The axis that most bodies go round, or z if they agree on none. It never points down, so data
 * that lies in xy is not mirrored. */
Vector bulk_axis(const Bodies *bodies, Bulk bulk);

/* Whether it is more like a disc about that axis than a ball. */
bool bulk_is_flat(const Bodies *bodies, Bulk bulk, Vector axis);

#endif
