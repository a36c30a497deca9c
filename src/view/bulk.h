/* The part of a set of bodies that is worth keeping in view. It goes by places and masses alone, so
 * it suits any law of motion. */
#ifndef GRAVITTY_VIEW_BULK_H
#define GRAVITTY_VIEW_BULK_H

#include "view/particle_data.h"

typedef struct Bulk {
    Vector center;    /* Of mass. */
    Vector velocity;  /* Of that centre; zero if a body in it is fixed. */
    double radius;    /* 0 when there is nothing, or all is at one point. */
    Vector half_size; /* Along each axis; only from bulk_bounds. */
    bool partial;     /* Some bodies have been left out for being beyond the leash. */
} Bulk;

/* All of a few bodies, but for far strays; most of a crowd, and its heavy bodies. */
Bulk bulk_of(const ParticleData *data);

/* What a view that is already running asks of the bulk. */
typedef struct Outlook {
    double leash;  /* Bodies farther from the core are left out, if enough remain to watch. */
    Vector center; /* Of two cores that are much alike, the one near here is kept. */
    Vector height; /* An offset along this counts for more, as a disc's view is low. May be 0. */
} Outlook;

Bulk bulk_within(const ParticleData *data, Outlook outlook);

/* For what holds its shape, as a crystal or a graph does: the box round the corners, and round the
 * particles that are within so many deviations of their mean. Its centre is the middle of that. */
Bulk bulk_bounds(const ParticleData *data, const Vector *corners, size_t corner_count,
                 double deviations);

/* The axis that most bodies go round, or z if they agree on none. It never points down, so data
 * that lies in xy is not mirrored. */
Vector bulk_axis(const ParticleData *data, Bulk bulk);

/* Whether it is more like a disc about that axis than a ball. */
bool bulk_is_flat(const ParticleData *data, Bulk bulk, Vector axis);

#endif
