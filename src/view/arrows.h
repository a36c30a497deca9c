/* Turns the motions in snapshots into arrows. All zeros is fit to use. */
#ifndef GRAVITTY_VIEW_ARROWS_H
#define GRAVITTY_VIEW_ARROWS_H

#include "view/particle_data.h"
#include "view/stage.h"

/* The motions at a tick, in order of id. */
typedef struct PastMotions {
    BodyMotionList motions;
    uint64_t tick;
    double time;
} PastMotions;

/* For forces that a model does not know: they follow from the change in momentum over a tick. */
typedef struct ForceFinder {
    PastMotions past[2]; /* By the tick's parity. */
} ForceFinder;

/* Fails when memory is short, as the others here do. */
bool force_finder_note(ForceFinder *finder, const Snapshot *snapshot);

/* Sets the forces, unless the snapshot knows them. They are 0 if the tick before was not noted. */
void force_finder_apply(const ForceFinder *finder, Snapshot *snapshot);
void force_finder_release(ForceFinder *finder);

/* The size of a long vector among them, though not of a freak. */
double arrows_typical_size(const Snapshot *snapshot, bool forces);

/* Lengths are in proportion to the vectors, up to a limit, and `typical` gets a handsome one. */
bool arrows_add(Snapshot *snapshot, bool forces, double typical);

/* For a model: the motions of particles that are the snapshot's spheres or sprites, in order.
 * `forces` may be NULL, or lack z; they are accelerations if `per_mass`. */
bool arrows_describe_particles(const ParticleData *data, const Stage *stage,
                               double *const forces[3], bool per_mass, Snapshot *snapshot);

#endif
