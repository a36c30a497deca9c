/* system.corotate: the stage turns so that one body stays on its x axis. Only the picture changes.
 */
#ifndef GRAVITTY_MODELS_GRAVITY_COROTATION_H
#define GRAVITTY_MODELS_GRAVITY_COROTATION_H

#include "config/scene_builder.h"
#include "view/stage.h"

#define NO_COROTATION UINT32_MAX

/* Refuses a name that no row has, unless the run is resumed: the body may have merged by then. */
bool corotation_check(const SceneBuilder *builder, Error *error);

/* The body's id, or NO_COROTATION. Only while the table has its rows. */
uint32_t corotation_find(const Scene *scene);

void corotation_turn(Stage *stage, const ParticleData *data, uint32_t id, double time);

#endif
