/* What the repel tests measure, by plain sums over a snapshot's records. */
#ifndef GRAVITTY_TESTS_MODELS_REPEL_CHECKS_H
#define GRAVITTY_TESTS_MODELS_REPEL_CHECKS_H

#include "models/rig.h"

enum {
    A_MINUTE = 60 * TICKS_PER_SECOND
};

/* A built-in scene with nothing set but its count. Release it with scene_destroy. */
Scene *scene_with_count(const char *name, size_t count);

double distance_between(const Rig *rig, size_t one, size_t other);

/* The particle that is nearest to this one. */
size_t nearest_to(const Rig *rig, size_t particle);

/* The value of one of the snapshot's measures. */
double measure_named(const Rig *rig, const char *column);

/* The sum of 1/d after a minute of `thomson`. Fails if a particle is seen off the sphere, or if
 * the snapshot gives another energy or separation. */
double thomson_energy(size_t count, uint64_t seed);

/* Fails unless the scene is at rest and evenly spread after a minute. */
void assert_settles(const char *name, size_t count, uint64_t seed);

#endif
