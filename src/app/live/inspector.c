#include "app/live/inspector.h"

#include <stdio.h>
#include <string.h>

#include "view/targets.h"

/* Of the way through the scene, for a key; and for a drag across the window. */
#define SWEEP_STEP 0.025
#define SWEEP_PER_WINDOW 1.25
#define SLAB_FACTOR 1.5

/* A body is pointed at from this far off, in heights of the window: about half a row of text. */
static const float POINTER_REACH = 0.025f;

static View view_of(const Player *player)
{
    return camera_view(&player->viewer.camera, &player->frame->snapshot, player->painter.aspect);
}

static void request(Player *player, Inspection inspection)
{
    inspection.is_flat = framing_is_flat(&player->frame->snapshot.framing);
    simulator_request(player->simulator, (Request){REQUEST_INSPECT, .inspection = inspection});
}

static void point_at(Player *player, OptionalId body)
{
    Inspector *inspector = &player->inspector;
    if (body.is_set != inspector->pointed.is_set ||
        (body.is_set && body.id != inspector->pointed.id)) {
        inspector->pointed = body;
        request(player, (Inspection){INSPECT_POINT, .body = body});
    }
}

static bool is_near(const View *view, Ray ray, vec3s center, float radius)
{
    const vec3s offset = vec3f_subtract(center, ray.origin);
    const float along = vec3f_dot(offset, ray.direction);
    return vec3f_length(vec3f_along(offset, ray.direction, -along)) - radius <=
           POINTER_REACH * 2.0f * view->half_height * along;
}

/* With `reaches`, the nearest, however far off it is. */
static OptionalId body_along(const Player *player, Ray ray, bool reaches)
{
    const View view = view_of(player);
    Target target = {.id = 0};
    const bool found = target_pick(&player->frame->snapshot, ray, &target) &&
                       (reaches || is_near(&view, ray, target.center, target.radius));
    return (OptionalId){found, target.id};
}

static bool is_in(Hotspot hotspot, float x, float y)
{
    return x >= hotspot.left && x < hotspot.right && y >= hotspot.top && y < hotspot.bottom;
}

/* NULL unless the pointer is on a category. */
static const LegendRow *legend_row_under(const Player *player)
{
    const Hotspots *hotspots = &player->painter.hotspots;
    const LegendRowList *legend = &player->frame->snapshot.legend;
    const Hotspot box = hotspots->legend;
    if (!player->pointer.seen || !is_in(box, player->pointer.x, player->pointer.y)) {
        return NULL;
    }
    const size_t row = (size_t)((player->pointer.y - box.top) / (box.bottom - box.top) *
                                (float)hotspots->legend_rows);
    return row < legend->count && legend->items[row].category.word[0] ? &legend->items[row] : NULL;
}

static bool pointer_has_left(const Player *player, const View *view, Ray ray)
{
    const Readout *readout = &player->frame->snapshot.annotations.readout;
    const Pin *pin = readout->pin_count > 0 ? &readout->pins[readout->pin_count - 1] : NULL;
    return pin && !pin->letter && !is_near(view, ray, pin->position, pin->radius);
}

/* A pointer that rests takes up no passing body. One that steers the camera points at nothing. */
void inspector_follow_pointer(Player *player)
{
    Inspector *inspector = &player->inspector;
    const Pointer *pointer = &player->pointer;
    if (inspector->run != player->frame->run) {
        inspector->run = player->frame->run;
        inspector->pointed.is_set = false;
    }
    const bool moved = inspector->pointer_moved;
    inspector->pointer_moved = false;
    if (!pointer->seen || player->options->screensaver || !(moved || inspector->pointed.is_set)) {
        return;
    }
    const View view = view_of(player);
    const Ray ray = view_ray(&view, pointer->x, pointer->y);
    const bool points = inspector->has_cursor ||
                        (player->viewer.camera.settings.mode == CAMERA_ORBIT &&
                         !pointer->dragging && !inspector->seeking && !legend_row_under(player));
    if (moved && points) {
        point_at(player, body_along(player, ray, inspector->has_cursor));
    } else if (!points || (!inspector->has_cursor && pointer_has_left(player, &view, ray))) {
        point_at(player, (OptionalId){.is_set = false});
    }
}

/* A seek finds the first frame that begins past a share of the file. For the frame whose place on
 * the bar is nearest, that share is half a frame earlier. */
static void seek(Player *player, double along, DragPhase phase)
{
    const double frames = max_double(player->frame->snapshot.annotations.timeline.frames, 1.0);
    const double frame = round(along * (frames - 1.0));
    const Action action = {"seek", .phase = phase,
                           .amount = along < 1.0 ? max_double(frame - 0.5, 0.0) / frames : 1.0};
    simulator_request(player->simulator, (Request){REQUEST_ACTION, .action = action});
}

bool inspector_handle(Player *player, UserInput input)
{
    Inspector *inspector = &player->inspector;
    const Hotspot bar = player->painter.hotspots.timeline;
    if (input.kind == INPUT_PRESS) {
        /* Beyond either end it goes to that end. Below the picture is the status line. */
        inspector->seeking = input.button == BUTTON_MOUSE_LEFT && input.placed &&
                             player->pointer.held == BUTTON_NONE && bar.bottom > 0.0f &&
                             input.y >= bar.top && input.y <= 1.0f && input.x <= 1.0f;
    }
    inspector->pointer_moved |= input.placed && input.kind == INPUT_MOTION;
    if (!inspector->seeking || input.kind == INPUT_KEY || input.kind == INPUT_WHEEL) {
        return false;
    }
    inspector->seeking = input.kind != INPUT_RELEASE;
    if (input.placed && input.kind != INPUT_RELEASE && bar.right > bar.left) {
        seek(player, (input.x - bar.left) / (bar.right - bar.left),
             input.kind == INPUT_MOTION ? DRAG_MOVE : DRAG_NONE);
        player->pointer = (Pointer){.seen = true,
                                    .x = clamp_float(input.x, 0.0f, 1.0f),
                                    .y = clamp_float(input.y, 0.0f, 1.0f)};
    }
    return true;
}

PLAYER_ACTION(toggle_category)
{
    const LegendCategory *category = &legend_row_under(player)->category;
    Inspection inspection = {INSPECT_TOGGLE_CATEGORY, .category = *category};
    snprintf(inspection.name, sizeof inspection.name, "%s", category->name ? category->name : "");
    request(player, inspection);
}

/* With an amount of 1 it is a key, which need not be aimed. */
PLAYER_ACTION(pick)
{
    const Inspector *inspector = &player->inspector;
    const bool is_key = action->amount > 0.0;
    const OptionalId body = is_key && inspector->pointed.is_set
                                ? inspector->pointed
                                : body_along(player, action->ray, is_key || inspector->has_cursor);
    if (body.is_set) {
        request(player, (Inspection){INSPECT_TOGGLE_PICK, .body = body});
    }
}

PLAYER_ACTION(toggle_cursor)
{
    const bool opens = player->inspector.has_cursor = !player->inspector.has_cursor;
    point_at(player, opens ? body_along(player, action->ray, true) : (OptionalId){.is_set = false});
    caption_notice(&player->caption, "%s",
                   !opens                             ? "cursor off"
                   : player->inspector.pointed.is_set ? "arrows move, Enter picks, i leaves"
                   : player->frame->snapshot.liquid.drops.count > 0
                       ? "d shows particles to point at; i leaves"
                       : "no body is in view; i leaves");
}

PLAYER_ACTION(move_cursor)
{
    const Snapshot *snapshot = &player->frame->snapshot;
    const OptionalId from = player->inspector.pointed;
    const View view = view_of(player);
    const vec3s way = vec3f_along(vec3f_scale(view.right, action->x), view.up, -action->y);
    Target target;
    if (!from.is_set || !target_find(snapshot, from.id, &target)) {
        point_at(player, body_along(player, view_ray(&view, 0.5f, 0.5f), true));
    } else if (target_step(snapshot, (Ray){view.eye, view.forward},
                           vec3f_scale(way, 1.0f / vec3f_length(way)), &target)) {
        point_at(player, (OptionalId){true, target.id});
    }
}

PLAYER_ACTION(next_cut)
{
    request(player, (Inspection){.kind = INSPECT_NEXT_CUT});
}

/* A drag down or to the right goes deeper. */
PLAYER_ACTION(sweep)
{
    const double amount = action->amount + SWEEP_PER_WINDOW * (action->x + action->y);
    if (amount != 0.0) {
        request(player, (Inspection){INSPECT_SWEEP, .amount = amount});
    }
}

PLAYER_ACTION(thicken)
{
    request(player, (Inspection){INSPECT_THICKEN, .amount = action->amount});
}

PLAYER_ACTION(clear)
{
    request(player, (Inspection){.kind = INSPECT_CLEAR});
}

PLAYER_ACTION(next_colormap)
{
    request(player, (Inspection){.kind = INSPECT_NEXT_COLORMAP});
}

const Binding inspector_bindings[] = {
    {"cut", {"/"}, "Cut, or the next axis", .to_player = next_cut},
    {"sweep", {")"}, "Cut deeper", .to_player = sweep, .amount = SWEEP_STEP},
    {"sweep", {"("}, "Cut less", .to_player = sweep, .amount = -SWEEP_STEP},
    {"sweep", {"Right-drag"}, "Sweep the cut", .to_player = sweep},
    {"slab", {"{"}, "Thinner slab", .to_player = thicken, .amount = 1.0 / SLAB_FACTOR},
    {"slab", {"}"}, "Thicker slab", .to_player = thicken, .amount = SLAB_FACTOR},
    {"cursor", {"i"}, "Point with the arrows", .to_player = toggle_cursor},
    {"pick", {"Click"}, "Pick, or hide a type", .to_player = pick},
    {"pick", {"Enter"}, "Pick, to measure", .to_player = pick, .amount = 1},
    {"clear", {"u"}, "Show all, pick none", .to_player = clear},
    {"colormap", {"M"}, "Next colour map", .to_player = next_colormap},
    {0},
};

const Binding *inspector_claim(const Player *player, const char *key)
{
    static const Binding on_legend = {"legend", .to_player = toggle_category};
    static const Binding with_cursor[] = {
        {"move", {"Arrows"}, .to_player = move_cursor},
        {"pick", {"Click"}, .to_player = pick},
        {"sweep", {"Right-drag"}, .to_player = sweep},
        {"cursor", {"Escape"}, .to_player = toggle_cursor},
        {0},
    };
    if (strcmp(key, "Click") == 0 && legend_row_under(player)) {
        return &on_legend;
    }
    const bool is_for_panel =
        strcmp(key, "Escape") == 0 && (player->caption.help_open || player->caption.panel.open);
    return player->inspector.has_cursor && !is_for_panel
               ? binding_for_key((const Binding *const[]){with_cursor, NULL}, key)
               : NULL;
}
