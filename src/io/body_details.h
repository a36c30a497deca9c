/* What only some bodies of a table have: an orbit in place of a state, and a planet's looks. */
#ifndef GRAVITTY_IO_BODY_DETAILS_H
#define GRAVITTY_IO_BODY_DETAILS_H

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/body_kind.h"
#include "base/memory.h"

/* Angles are in degrees. What is not given is NaN. */
typedef struct OrbitalElements {
    double a; /* The semi-major axis, which is negative for a hyperbola. */
    double q; /* The distance at periapsis. */
    double e;
    double inclination;
    double node;      /* The longitude of the ascending node. */
    double periapsis; /* Its argument. */
    double anomaly;   /* The true one. */
    double mean_anomaly;
} OrbitalElements;

/* What is left to the program is NaN. */
typedef struct BodyLook {
    PlanetSurface surface;
    double atmosphere; /* From 0 to 1. */
    double tilt;       /* The inclination and the node of its equator, in degrees. */
    double tilt_node;
    double rotation;   /* Seconds of the show; 0 holds it still. */
    double ring_inner; /* In its own radii. */
    double ring_outer;
} BodyLook;

#define AUTOMATIC_LOOK ((BodyLook){PLANET_AUTO, NAN, NAN, NAN, NAN, NAN, NAN})
#define WIDEST_RING 20.0
#define LONGEST_ROTATION 1e9

static inline bool body_look_is_automatic(const BodyLook *look)
{
    return look->surface == PLANET_AUTO && isnan(look->atmosphere) && isnan(look->tilt) &&
           isnan(look->tilt_node) && isnan(look->rotation) && isnan(look->ring_inner) &&
           isnan(look->ring_outer);
}

typedef struct RowOrbit {
    uint32_t row;
    const char *around; /* Names, parted by commas; "" if the table does not say. */
    OrbitalElements elements;
} RowOrbit;

typedef struct RowLook {
    uint32_t row;
    BodyLook look;
} RowLook;

typedef LIST_OF(RowLook) RowLookList;

/* Each list is in the order of the rows. */
typedef struct BodyDetails {
    LIST_OF(RowOrbit) orbits;
    RowLookList looks;
} BodyDetails;

static inline int compare_row_looks(const void *first, const void *second)
{
    const uint32_t a = ((const RowLook *)first)->row;
    const uint32_t b = ((const RowLook *)second)->row;
    return (a > b) - (a < b);
}

static inline BodyLook body_look_of_row(const RowLookList *looks, uint32_t row)
{
    const RowLook *found = looks->count == 0
                               ? NULL
                               : bsearch(&(RowLook){.row = row}, looks->items, looks->count,
                                         sizeof *found, compare_row_looks);
    return found ? found->look : AUTOMATIC_LOOK;
}

static inline void body_details_release(BodyDetails *details)
{
    free(details->orbits.items);
    free(details->looks.items);
}

#endif
