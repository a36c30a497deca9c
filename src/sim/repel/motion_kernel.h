/* One step of the particles under their accelerations, the drag and the walls. */
#ifndef GRAVITTY_SIM_REPEL_MOTION_KERNEL_H
#define GRAVITTY_SIM_REPEL_MOTION_KERNEL_H

#include "base/pool.h"
#include "base/simd.h"
#include "scene/repel_settings.h"
#include "sim/bodies.h"

typedef struct SwarmMotion {
    Bodies *bodies;
    RepelShape shape;
    double radius;
    double pull;
    double drag;
    double dt;
    double top_speed; /* Above 0. */
} SwarmMotion;

typedef struct MotionKernels {
    ChunkFunction *move; /* Its context is a Motion. */
} MotionKernels;

SIMD_DECLARE(MotionKernels, motion_kernels);

#endif
