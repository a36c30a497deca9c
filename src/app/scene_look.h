/* A scene's keys, in the terms of the renderer, which knows nothing of scenes. */
#ifndef GRAVITTY_APP_SCENE_LOOK_H
#define GRAVITTY_APP_SCENE_LOOK_H

#include "models/scene_load.h"
#include "render/renderer.h"
#include "term/traits.h"

Look scene_look(const Scene *scene);
CameraMode scene_camera_mode(const Scene *scene);

/* The mosaics that text.symbols asks for, on a terminal that is known to have `known`. */
GlyphSet scene_glyphs(const Scene *scene, GlyphSet known);

#endif
