/* From two faces that meet to the few points that stand for the whole patch between them. */
#ifndef GRAVITTY_SIM_IMPACT_MANIFOLD_H
#define GRAVITTY_SIM_IMPACT_MANIFOLD_H

#include "sim/impact/collide_kernel.h"

/* Adds to a manifold whose normal is set the points, within `margin`, where a face of the first
 * hull and one of the second overlap as seen along it. There may be none. */
void manifold_clip(Manifold *manifold, const HullPair *pair, size_t first_face, size_t second_face,
                   double margin);

#endif
