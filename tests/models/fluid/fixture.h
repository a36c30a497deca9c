/* What the fluid's tests share: a rig with a wide picture, a scripted user, and geometry that is
 * worked out from the records alone. Places are the records': from the lower left corner. */
#ifndef GRAVITTY_TESTS_MODELS_FLUID_FIXTURE_H
#define GRAVITTY_TESTS_MODELS_FLUID_FIXTURE_H

#include "models/fluid/settings.h"
#include "models/rig.h"

#define BATH_ASPECT (16.0f / 9.0f)

/* Ends the run with rig_stop. */
Rig fixture_start(const Scene *scene, uint64_t seed);
Rig fixture_start_with(const Scene *scene, uint64_t seed, float aspect, Compute compute);

Vector fixture_size(const Rig *rig);
Ray fixture_ray(const Rig *rig, Vector place);
void fixture_key(Rig *rig, char key, Vector place);

/* Presses at `from`, moves evenly to `to` over that many ticks, and lets go. */
void fixture_drag(Rig *rig, const char *name, Vector from, Vector to, size_t ticks);

/* Throws a body, often at another, or stirs. Returns the ticks that it took. */
size_t fixture_roughhouse(Rig *rig, Random *random);

typedef struct Ring {
    const BodyRecord *points;
    size_t count;
} Ring;

size_t fixture_water_count(const Rig *rig);
size_t fixture_blob_count(const Rig *rig);
Ring fixture_ring(const Rig *rig, size_t blob);

Vector ring_center(Ring ring);
double ring_area(Ring ring);
bool ring_holds(Ring ring, const double point[3]);

/* Whether any ring crosses itself or another, or lies within another. */
bool fixture_is_tangled(const Rig *rig);
size_t fixture_water_in_bodies(const Rig *rig);

/* Fails unless every particle is finite and between the walls. */
void fixture_assert_contained(const Rig *rig);

#endif
