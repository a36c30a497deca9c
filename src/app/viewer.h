/* How a snapshot is looked at: the camera, the look, and the actions that change them. */
#ifndef GRAVITTY_APP_VIEWER_H
#define GRAVITTY_APP_VIEWER_H

#include "app/script/director.h"
#include "render/renderer.h"
#include "term/traits.h"

struct Viewer {
    Camera camera;
    LookSettings look;
    float fade;
    const TerminalTraits *traits; /* For the terminal's own theme; NULL where there is none. */
    float aspect;                 /* The picture's. */
    uint64_t camera_changes;      /* The direction's, as last taken up. */
    uint64_t look_changes;
    CameraSettings told; /* The camera as the scene has it. */
    Action setting;      /* If it has a name: a key that an action has changed, for the scene. */
};

extern const Binding viewer_bindings[];

/* Takes up the scene's camera and look, each if it has changed. A viewer starts as its aspect. */
void viewer_direct(Viewer *viewer, const Direction *direction, const Snapshot *snapshot);

/* Whether the user has moved the camera since this was last asked, and if so to where. */
bool viewer_has_moved(Viewer *viewer, const Snapshot *snapshot, CameraSettings *camera);

RenderRequest viewer_request(const Viewer *viewer, const Snapshot *snapshot, ImageSpec spec);

/* The mosaics that text.symbols asks for, on a terminal that is known to have `known`. */
GlyphSet viewer_glyphs(SymbolsChoice symbols, GlyphSet known);

#endif
