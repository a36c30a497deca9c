/* Builds a contact manifold by clipping two faces and keeping up to four points. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_MANIFOLD_KERNEL_H
#define GRAVITTY_MODELS_IMPACT_RIGID_MANIFOLD_KERNEL_H

#include "models/impact/rigid/collide_kernel.h"

typedef struct ManifoldKernels {
    /* Adds to a manifold whose normal and gap are set the points, within `margin`, where a face of
     * the first hull and one of the second overlap as seen along it. There may be none. */
    void (*clip)(Manifold *manifold, const HullPair *pair, size_t first_face, size_t second_face,
                 double margin);
} ManifoldKernels;

SIMD_DECLARE(ManifoldKernels, manifold_kernels);

#endif
