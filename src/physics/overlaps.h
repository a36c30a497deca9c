/* Finds the pairs of bodies that overlap, in time proportional to their number, however their
 * sizes are mixed. One thread at a time may use an Overlaps. All zeros is ready for use. */
#ifndef GRAVITTY_PHYSICS_OVERLAPS_H
#define GRAVITTY_PHYSICS_OVERLAPS_H

#include "base/compute.h"
#include "base/error.h"
#include "physics/bodies.h"
#include "physics/cell_grid.h"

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
    uint32_t first; /* Its place in the order. */
    CellGrid grid;
} SizeClass;

typedef struct Overlaps {
    BodyPairList pairs; /* The result: each pair once, in an order that the bodies alone decide. */

    SizeClass classes[MAX_SIZE_CLASSES]; /* Largest first. */
    size_t class_count;
    IndexList members;           /* Of the class that is being sorted. */
    IndexList order;             /* The bodies by class, and then by cell. */
    LIST_OF(double) columns;     /* Their centres and radii, in that order. */
    LIST_OF(BodyPairList) parts; /* What each chunk found. */
} Overlaps;

/* Fails when memory is short, or past MAX_OVERLAPS. */
bool overlaps_find(Overlaps *overlaps, const Bodies *bodies, size_t dimensions, Compute compute,
                   Error *error);

/* For pairs found elsewhere. The first fails past MAX_OVERLAPS. The second keeps those that
 * overlaps_find would list, and sorts them. */
bool overlaps_allow(size_t count, Error *error);
void overlaps_confirm(BodyPairList *pairs, const Bodies *bodies);

void overlaps_release(Overlaps *overlaps);

#endif
