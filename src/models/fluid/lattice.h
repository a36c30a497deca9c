/* Where the particles of a scene's [water] sections start: on a square lattice over the tank. */
#ifndef GRAVITTY_MODELS_FLUID_LATTICE_H
#define GRAVITTY_MODELS_FLUID_LATTICE_H

#include "config/scene_builder.h"

/* A square lattice at the rest spacing is a little denser than the rest density, by the kernel's
 * measure, and would spring apart. A particle starts with this much more room. */
#define LATTICE_ROOM 1.02f

/* Returns whether to go on. */
typedef bool SiteVisitor(void *context, PlanePoint site);

/* Visits the site of each of fluid.particles. False if it was told to stop. */
bool lattice_visit(const Scene *scene, SiteVisitor *visit, void *context);

/* Sets the spacing at which fluid.particles fill the water. Unless that count is `given`, it is set
 * too, for water as fine as usual. Refuses water that would be too fine, or have no particle. */
bool lattice_fit(const SceneBuilder *builder, bool given, Error *error);

#endif
