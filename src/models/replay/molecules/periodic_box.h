/* A simulation's box as a lattice of images, upright or triclinic. An image is three whole numbers
 * of edges, held in a Vector. */
#ifndef GRAVITTY_MODELS_REPLAY_MOLECULES_PERIODIC_BOX_H
#define GRAVITTY_MODELS_REPLAY_MOLECULES_PERIODIC_BOX_H

#include "base/vector.h"
#include "io/data_frame.h"

#define FARTHEST_IMAGE 0x1p29

typedef struct PeriodicBox {
    bool periodic; /* Along any edge. */
    Vector origin;
    Vector edges[3];   /* Zero for one that does not repeat, */
    Vector normals[3]; /* and so is the unit normal of the sides that it joins. */
    double widths[3];  /* Between those sides. */
} PeriodicBox;

/* It does not repeat where it is walled, or no wider than `narrowest`. */
PeriodicBox periodic_box_of(const SimulationBox *box, double narrowest);

static inline double periodic_share(const PeriodicBox *box, Vector offset, int edge)
{
    return clamp_double(vector_dot(offset, box->normals[edge]) / box->widths[edge], -FARTHEST_IMAGE,
                        FARTHEST_IMAGE);
}

/* In edges from the origin: from 0 to 1 within the box, and 0 where it does not repeat. */
static inline Vector periodic_shares(const PeriodicBox *box, Vector position)
{
    const Vector offset = vector_subtract(position, box->origin);
    return (Vector){periodic_share(box, offset, 0), periodic_share(box, offset, 1),
                    periodic_share(box, offset, 2)};
}

/* Plain x86-64 has no instruction for floor. */
static inline double share_floor(double share)
{
    const int whole = (int)share;
    return whole - (share < whole);
}

static inline Vector shares_floor(Vector shares)
{
    return (Vector){share_floor(shares.x), share_floor(shares.y), share_floor(shares.z)};
}

static inline Vector shares_round(Vector shares)
{
    return shares_floor(vector_add(shares, (Vector){0.5, 0.5, 0.5}));
}

/* The image of the box that holds a position. */
static inline Vector periodic_image(const PeriodicBox *box, Vector position)
{
    return shares_floor(periodic_shares(box, position));
}

/* The way from the box to an image of it. */
static inline Vector periodic_shift(const PeriodicBox *box, Vector image)
{
    return vector_along(vector_along(vector_scale(box->edges[0], image.x), box->edges[1], image.y),
                        box->edges[2], image.z);
}

static inline Vector periodic_wrap(const PeriodicBox *box, Vector position)
{
    return vector_subtract(position, periodic_shift(box, periodic_image(box, position)));
}

#endif
