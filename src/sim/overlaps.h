/* Finds the pairs of bodies that overlap, in time proportional to their number, however their
 * sizes are mixed. One thread at a time may use an Overlaps. All zeros is ready for use. */
#ifndef GRAVITTY_SIM_OVERLAPS_H
#define GRAVITTY_SIM_OVERLAPS_H

#include "base/compute.h"
#include "base/error.h"
#include "sim/bodies.h"
#include "sim/cell_grid.h"

enum {
    MAX_OVERLAPS = 32000000,
    MAX_SIZE_CLASSES = 16,
};

typedef struct BodyPair {
    uint32_t first;
    uint32_t second;
} BodyPair;

typedef LIST_OF(BodyPair) BodyPairList;

/* Bodies of like radius, in a grid whose cells suit them. */
typedef struct SizeClass {
    double largest;
    IndexList members;
    CellGrid grid;
} SizeClass;

typedef struct Overlaps {
    BodyPairList pairs; /* The result: each pair once, in an order that the bodies alone decide. */

    SizeClass classes[MAX_SIZE_CLASSES]; /* Largest first. */
    size_t class_count;
    IndexList places; /* By body: where its pairs begin. */
} Overlaps;

/* Fails when memory is short, or past MAX_OVERLAPS. */
bool overlaps_find(Overlaps *overlaps, const Bodies *bodies, size_t dimensions, Pool *pool,
                   Error *error);

void overlaps_release(Overlaps *overlaps);

#endif
