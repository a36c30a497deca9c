/* Bodies that touch become one, with the sum of their masses, momenta and volumes. One thread at a
 * time may use a Merger. All zeros is ready for use. */
#ifndef GRAVITTY_MODELS_GRAVITY_MERGE_H
#define GRAVITTY_MODELS_GRAVITY_MERGE_H

#include "physics/overlaps.h"

typedef struct Merger {
    Overlaps overlaps;   /* Its `pairs` are what merge_find found. */
    IndexList absorbers; /* By id: the body that it merged into, or itself. May end early. */

    LIST_OF(double) scratch;
    IndexList groups; /* A union-find forest over the bodies, with the survivors at its roots. */
    IndexList sizes;  /* How many bodies a survivor holds so far. */
} Merger;

/* Lists the pairs that have touched in the last `span` of time, taking each body to have come in a
 * straight line at its present velocity. With a span of 0, those that overlap now. A path ends at
 * the first body that is at least as heavy. Fails as overlaps_find does. */
bool merge_find(Merger *merger, const Bodies *bodies, double span, size_t dimensions,
                Compute compute, Error *error);

/* Merges the pairs, and so each chain of them, and closes the gaps in order. A fixed body survives,
 * or else the heaviest, or else the first. Two fixed bodies stay apart, as do two massive ones that
 * only massless bodies link. The accelerations are stale afterwards, if the count has fallen. Fails
 * when memory is short, and then changes nothing. */
bool merge_bodies(Merger *merger, Bodies *bodies, const BodyPairList *pairs, Error *error);

void merge_release(Merger *merger);

#endif
