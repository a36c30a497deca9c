/* The GPU phase: every pair's attraction and the list of overlapping pairs, in one OpenCL pass.
 * Its results may differ in their last bits from one device to another. gpu.c is the real thing,
 * and gpu_absent.c takes its place in a build without OpenCL. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_GPU_H
#define GRAVITTY_PHYSICS_ATTRACTION_GPU_H

#include "config/settings.h"
#include "physics/overlaps.h"

typedef struct Gpu Gpu;

/* Takes the first GPU, or failing that any OpenCL device. With none, fails with ERROR_INPUT. */
Gpu *gpu_create(const GravitySettings *gravity, Precision precision, Error *error);
void gpu_destroy(Gpu *gpu);

/* Sets the accelerations of at least one body. Unless `pairs` is NULL, it also gets each pair that
 * overlaps, in no order, and some that miss by a rounding error: see overlaps_confirm. */
bool gpu_run(Gpu *gpu, Bodies *bodies, BodyPairList *pairs, Error *error);

#endif
