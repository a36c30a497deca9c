#include "app/viewer.h"

#include "view/theme.h"

static const double SLOW_SPIN = 12.0; /* Degrees a second. */

/* The rows of a ramp are those with a swatch and no category. */
static bool shows_named_colormap(const Snapshot *snapshot)
{
    const LegendRowList *legend = &snapshot->legend;
    const LegendRow *last = legend->count > 0 ? &legend->items[legend->count - 1] : NULL;
    return snapshot->colormap != COLORMAP_AUTO && last && last->has_swatch &&
           !last->category.word[0];
}

/* A named colour map is chosen for its exact colours, so under one a theme is only a background. */
static Look look_for(const Viewer *viewer, const Snapshot *snapshot)
{
    const LookSettings *look = &viewer->look;
    const TerminalTraits *traits = viewer->traits ? viewer->traits : &(const TerminalTraits){0};
    const Theme theme =
        theme_make(look->theme, traits->has_palette ? traits->palette : NULL, traits->background);
    const bool is_themed = look->background.kind == BACKGROUND_AUTO && theme.has_background;
    return (Look){.bloom = look->bloom,
                  .grid = look->grid,
                  .shadows = look->shadows,
                  .trails = look->trails,
                  .labels = look->labels,
                  .stars = look->stars,
                  .opaque = is_themed || look->background.kind == BACKGROUND_COLOR,
                  .background = is_themed ? theme.background : look->background.color,
                  .grade = shows_named_colormap(snapshot) ? (Grade){0} : theme.grade,
                  .fade = viewer->fade};
}

void viewer_direct(Viewer *viewer, const Direction *direction, const Snapshot *snapshot)
{
    if (viewer->look_changes != direction->look_changes) {
        viewer->look_changes = direction->look_changes;
        viewer->look = direction->look;
    }
    if (viewer->camera_changes != direction->camera_changes) {
        viewer->camera_changes = direction->camera_changes;
        camera_set(&viewer->camera, &direction->camera, direction->course, snapshot,
                   viewer->aspect);
        viewer->told = camera_settings(&viewer->camera, snapshot, viewer->aspect);
    }
    viewer->camera.spun = direction->course.spun;
    viewer->camera.tilt = direction->course.tilt;
    viewer->camera.approach = direction->course.approach;
    viewer->fade = direction->fade;
}

bool viewer_has_moved(Viewer *viewer, const Snapshot *snapshot, CameraSettings *camera)
{
    *camera = camera_settings(&viewer->camera, snapshot, viewer->aspect);
    const bool moved = !camera_settings_equal(camera, &viewer->told);
    viewer->told = *camera;
    return moved;
}

RenderRequest viewer_request(const Viewer *viewer, const Snapshot *snapshot, ImageSpec spec)
{
    return (RenderRequest){.snapshot = snapshot,
                           .view = camera_view(&viewer->camera, snapshot, image_spec_aspect(&spec)),
                           .look = look_for(viewer, snapshot),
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
    camera_zoom_towards(&viewer->camera, snapshot, viewer->aspect, (float)action->amount, action->x,
                        action->y);
    return NULL;
}

VIEWER_ACTION(switch_camera)
{
    const bool orbits = viewer->camera.settings.mode != CAMERA_ORBIT;
    camera_set_mode(&viewer->camera, orbits ? CAMERA_ORBIT : CAMERA_POINTER);
    return orbits ? "orbit camera" : "pointer camera";
}

VIEWER_ACTION(follow)
{
    const bool follows = camera_toggle_follow(&viewer->camera, snapshot, action->ray);
    return follows ? "following a body" : "following nothing";
}

/* The same key again goes round to the other side. */
VIEWER_ACTION(view_from_axis)
{
    static const char *const notices[] = {"usual view",   "view from +x", "view from +y",
                                          "view from +z", "view from -x", "view from -y",
                                          "view from -z"};
    if (snapshot->framing.shape == STAGE_TANK && action->amount > 0.0) {
        return "a tank is always seen square on";
    }
    CameraSettings settings = camera_settings(&viewer->camera, snapshot, viewer->aspect);
    const CameraView view = (CameraView)action->amount;
    const CameraCourse course = {viewer->camera.spun, viewer->camera.following,
                                 viewer->camera.followed_id, viewer->camera.tilt,
                                 viewer->camera.approach};
    settings.view = view != VIEW_AUTO && view == settings.view ? view + VIEW_Z : view;
    settings.zoom = view == VIEW_AUTO ? 1.0 : settings.zoom;
    camera_square_up(&settings, course);
    camera_set(&viewer->camera, &settings, course, snapshot, viewer->aspect);
    return notices[settings.view];
}

VIEWER_ACTION(toggle_spin)
{
    if (snapshot->framing.shape == STAGE_TANK) {
        return "a tank is always seen square on";
    }
    double *spin = &viewer->camera.settings.spin;
    *spin = *spin == 0.0 ? SLOW_SPIN : 0.0;
    return *spin == 0.0 ? "spin off" : "spin on";
}

VIEWER_ACTION(toggle_projection)
{
    const bool flattens = viewer->camera.settings.projection == PROJECTION_PERSPECTIVE;
    viewer->camera.settings.projection =
        flattens ? PROJECTION_ORTHOGRAPHIC : PROJECTION_PERSPECTIVE;
    return flattens ? "orthographic" : "perspective";
}

static bool toggle(Viewer *viewer, bool *flag, const char *key)
{
    *flag = !*flag;
    viewer->setting = action_set(key, *flag ? "on" : "off");
    return *flag;
}

VIEWER_ACTION(toggle_bloom)
{
    return toggle(viewer, &viewer->look.bloom, "look.bloom") ? "bloom on" : "bloom off";
}

VIEWER_ACTION(toggle_grid)
{
    return toggle(viewer, &viewer->look.grid, "look.grid") ? "grid on" : "grid off";
}

VIEWER_ACTION(toggle_trails)
{
    return toggle(viewer, &viewer->look.trails, "look.trails") ? "trails on" : "trails off";
}

VIEWER_ACTION(next_theme)
{
    viewer->look.theme = (viewer->look.theme + 1) % THEME_COUNT;
    viewer->setting = action_set("look.theme", theme_names[viewer->look.theme]);
    return theme_names[viewer->look.theme];
}

/* Molecules go back to auto, which leaves their ions and their water alone. */
VIEWER_ACTION(toggle_bonds)
{
    const Sticks *sticks = &snapshot->sticks;
    if (!sticks->possible) {
        return "only a trajectory's atoms have bonds";
    }
    const bool shown = sticks->radius > 0.0f;
    viewer->setting = action_set("look.bonds", shown ? "off" : sticks->usual ? "auto" : "on");
    return shown ? "bonds off" : "bonds on";
}

const Binding viewer_bindings[] = {
    {"steer", {"Pointer"}, "Steer the camera", .to_viewer = steer},
    {"orbit", {"Drag", "Arrows"}, "Orbit", .to_viewer = orbit},
    {"pan", {"Middle-drag"}, "Pan", .to_viewer = pan},
    {"pan", {"Shift-arrows"}, "Pan", .to_viewer = pan},
    {"zoom", {"+", "Wheel up", "="}, "Zoom in", .to_viewer = zoom, .amount = 1},
    {"zoom", {"-", "Wheel down", "_"}, "Zoom out", .to_viewer = zoom, .amount = -1},
    {"camera", {"c"}, "Other camera", .to_viewer = switch_camera},
    {"view", {"X"}, "View along x", .to_viewer = view_from_axis, .amount = VIEW_X},
    {"view", {"Y"}, "View along y", .to_viewer = view_from_axis, .amount = VIEW_Y},
    {"view", {"Z"}, "View along z", .to_viewer = view_from_axis, .amount = VIEW_Z},
    {"view", {"C"}, "The usual view", .to_viewer = view_from_axis},
    {"spin", {"S"}, "Spin slowly", .to_viewer = toggle_spin},
    {"projection", {"O"}, "Orthographic", .to_viewer = toggle_projection},
    {"follow", {"f"}, "Follow a body", .to_viewer = follow},
    {"bloom", {"b"}, "Bloom", .to_viewer = toggle_bloom},
    {"grid", {"g"}, "Grid", .to_viewer = toggle_grid},
    {"trails", {"t"}, "Trails", .to_viewer = toggle_trails},
    {"theme", {"T"}, "Next theme", .to_viewer = next_theme},
    {"bonds", {"B"}, "Bonds", .to_viewer = toggle_bonds},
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
