/* How a snapshot is looked at: the camera, the look, and the actions that change them. */
#ifndef GRAVITTY_APP_VIEWER_H
#define GRAVITTY_APP_VIEWER_H

#include "models/action.h"
#include "models/scene_load.h"
#include "render/renderer.h"
#include "term/traits.h"

struct Viewer {
    Camera camera;
    Look look;
};

extern const Binding viewer_bindings[];

/* As the scene's keys ask. */
Viewer viewer_for_scene(const Scene *scene);

RenderRequest viewer_request(const Viewer *viewer, const Snapshot *snapshot, ImageSpec spec);

/* The mosaics that text.symbols asks for, on a terminal that is known to have `known`. */
GlyphSet viewer_glyphs(SymbolsChoice symbols, GlyphSet known);

#endif
