/* The file that names the atoms of a scene's trajectory. */
#ifndef GRAVITTY_MODELS_SCENE_TOPOLOGY_H
#define GRAVITTY_MODELS_SCENE_TOPOLOGY_H

#include "config/scene_builder.h"

/* Where none is stated, takes it out of the files of bodies, as in `gravitty top.pdb run.xtc`. */
bool scene_topology_find(SceneBuilder *builder, Error *error);

/* Reads it, if there is one, for a recording that has not begun. */
bool scene_topology_attach(Scene *scene, Error *error);

#endif
