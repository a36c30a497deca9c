#include "app/viewer.h"

Viewer viewer_for_scene(const Scene *scene)
{
    const LookSettings *look = &scene->look;
    Viewer viewer = {.look = {.bloom = look->bloom,
                              .grid = look->grid,
                              .shadows = look->shadows,
                              .trails = look->trails,
                              .labels = look->labels,
                              .opaque = !look->background.clear,
                              .background = look->background.color}};
    camera_reset(&viewer.camera,
                 scene->camera == CAMERA_CHOICE_ORBIT ? CAMERA_ORBIT : CAMERA_POINTER);
    return viewer;
}

RenderRequest viewer_request(const Viewer *viewer, const Snapshot *snapshot, ImageSpec spec)
{
    return (RenderRequest){.snapshot = snapshot,
                           .view = camera_view(&viewer->camera, snapshot, image_spec_aspect(&spec)),
                           .look = viewer->look,
                           .spec = spec};
}

VIEWER_ACTION(steer)
{
    camera_point(&viewer->camera, action->x, action->y);
    return NULL;
}

VIEWER_ACTION(orbit)
{
    camera_orbit(&viewer->camera, action->x, action->y);
    return NULL;
}

VIEWER_ACTION(pan)
{
    camera_pan(&viewer->camera, action->x, action->y);
    return NULL;
}

VIEWER_ACTION(zoom)
{
    camera_zoom(&viewer->camera, (float)action->amount);
    return NULL;
}

VIEWER_ACTION(switch_camera)
{
    const bool orbits = viewer->camera.mode != CAMERA_ORBIT;
    camera_set_mode(&viewer->camera, orbits ? CAMERA_ORBIT : CAMERA_POINTER);
    return orbits ? "orbit camera" : "pointer camera";
}

VIEWER_ACTION(follow)
{
    const bool follows = camera_toggle_follow(&viewer->camera, snapshot, action->ray);
    return follows ? "following a body" : "following nothing";
}

VIEWER_ACTION(toggle_bloom)
{
    return (viewer->look.bloom = !viewer->look.bloom) ? "bloom on" : "bloom off";
}

VIEWER_ACTION(toggle_grid)
{
    return (viewer->look.grid = !viewer->look.grid) ? "grid on" : "grid off";
}

VIEWER_ACTION(toggle_trails)
{
    return (viewer->look.trails = !viewer->look.trails) ? "trails on" : "trails off";
}

const Binding viewer_bindings[] = {
    {"steer", {"Pointer"}, "Steer the camera", .to_viewer = steer},
    {"orbit", {"Drag", "Arrows"}, "Orbit", .to_viewer = orbit},
    {"pan", {"Middle-drag"}, "Pan", .to_viewer = pan},
    {"pan", {"Shift-arrows"}, "Pan", .to_viewer = pan},
    {"zoom", {"+", "Wheel up", "="}, "Zoom in", .to_viewer = zoom, .amount = 1},
    {"zoom", {"-", "Wheel down", "_"}, "Zoom out", .to_viewer = zoom, .amount = -1},
    {"camera", {"c"}, "Other camera", .to_viewer = switch_camera},
    {"follow", {"f"}, "Follow a body", .to_viewer = follow},
    {"bloom", {"b"}, "Bloom", .to_viewer = toggle_bloom},
    {"grid", {"g"}, "Grid", .to_viewer = toggle_grid},
    {"trails", {"t"}, "Trails", .to_viewer = toggle_trails},
    {0},
};

GlyphSet viewer_glyphs(SymbolsChoice symbols, GlyphSet known)
{
    const GlyphSet sets[] = {[SYMBOLS_AUTO] = known,
                             [SYMBOLS_QUADRANTS] = GLYPHS_QUADRANTS,
                             [SYMBOLS_SEXTANTS] = GLYPHS_SEXTANTS,
                             [SYMBOLS_OCTANTS] = GLYPHS_OCTANTS};
    return sets[symbols];
}
