/* One step of the particles under their accelerations, the drag and the walls. */
#ifndef GRAVITTY_MODELS_REPEL_MOTION_KERNEL_H
#define GRAVITTY_MODELS_REPEL_MOTION_KERNEL_H

#include "base/pool.h"
#include "base/simd.h"
#include "models/repel/settings.h"
#include "physics/bodies.h"

typedef struct ParticleMotion {
    Bodies *bodies;
    RepelShape shape;
    double radius;
    double pull;
    double drag;
    double dt;
    double top_speed; /* Above 0. */
} ParticleMotion;

typedef struct MotionKernels {
    ChunkFunction *move; /* Its context is a Motion. */
} MotionKernels;

SIMD_DECLARE(MotionKernels, motion_kernels);

#endif
