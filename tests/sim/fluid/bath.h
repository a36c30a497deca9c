/* What the fluid's tests share: a rig with a wide picture, a scripted user, and geometry that is
 * worked out from the records alone. Places are the records': from the lower left corner. */
#ifndef GRAVITTY_TESTS_SIM_FLUID_BATH_H
#define GRAVITTY_TESTS_SIM_FLUID_BATH_H

#include "sim/gravity/rig.h"

#define BATH_ASPECT (16.0f / 9.0f)

/* Ends the run with rig_stop. */
Rig bath_start(const Scene *scene, uint64_t seed);
Rig bath_start_with(const Scene *scene, uint64_t seed, float aspect, Compute compute);

Vector bath_size(const Rig *rig);
Ray bath_ray(const Rig *rig, Vector place);
void bath_key(Rig *rig, char key, Vector place);

/* Presses at `from`, moves evenly to `to` over that many ticks, and lets go. */
void bath_drag(Rig *rig, CommandKind kind, Vector from, Vector to, size_t ticks);

/* Throws a body, often at another, or stirs. Returns the ticks that it took. */
size_t bath_roughhouse(Rig *rig, Random *random);

typedef struct Ring {
    const BodyRecord *points;
    size_t count;
} Ring;

size_t bath_water_count(const Rig *rig);
size_t bath_blob_count(const Rig *rig);
Ring bath_ring(const Rig *rig, size_t blob);

Vector ring_center(Ring ring);
double ring_area(Ring ring);
bool ring_holds(Ring ring, const double point[3]);

/* Whether any ring crosses itself or another, or lies within another. */
bool bath_is_tangled(const Rig *rig);
size_t bath_water_in_bodies(const Rig *rig);

/* Fails unless every particle is finite and between the walls. */
void bath_assert_contained(const Rig *rig);

#endif
