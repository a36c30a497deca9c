/* The picture part of the replay model's snapshots. */
#include "models/replay/state.h"

/* Shows on dark and on light. */
static const LinearRgb box_color = {0.3f, 0.36f, 0.45f};
#define BOX_OPACITY 0.85f

static bool add_spheres(const Replay *replay, Snapshot *snapshot)
{
    const DataFrame *bodies = replay->frame;
    if (!LIST_RESIZE(&snapshot->spheres, bodies->count)) {
        return false;
    }
    for (size_t i = 0; i < bodies->count; i++) {
        const TableBody stored = table_body_get(bodies, i);
        const TableBody *body = &stored;
        snapshot->spheres.items[i] = (Sphere){
            .center = setting_place(&replay->setting, vector_of(body->position)),
            .surface = body->kind == TABLE_KIND_STAR     ? SURFACE_STAR
                       : body->kind == TABLE_KIND_PLANET ? SURFACE_PLANET
                                                         : SURFACE_PLAIN,
            .id = body->id,
        };
    }
    replay_size_spheres(replay, &snapshot->spheres);
    return replay_color_spheres(replay, snapshot);
}

/* Round a flat recording the box is a frame, halfway up its nominal height. */
static bool add_box(const Replay *replay, Snapshot *snapshot)
{
    SimulationBox box = replay->frame->box;
    if (replay->setting.flat) {
        box.origin[2] = replay->setting.first.center.z;
    }
    vec3s corners[MAX_BOX_CORNERS];
    for (unsigned corner = 0; corner < MAX_BOX_CORNERS; corner++) {
        corners[corner] = setting_place(&replay->setting, box_corner(&box, corner));
    }
    return snapshot_add_box(snapshot, corners, replay->setting.flat ? 2 : 3,
                            (Wire){.color = box_color, .opacity = BOX_OPACITY});
}

/* Lights, names and trails, for the stars and planets of our own csv. */
static bool add_heavens(const Replay *replay, Snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->spheres.count; i++) {
        const Sphere *sphere = &snapshot->spheres.items[i];
        if (sphere->surface == SURFACE_PLAIN && replay->trails.count == 0) {
            continue;
        }
        const Light light = {sphere->center, {1.0f, 1.0f, 1.0f}};
        const Label label = {sphere->center, sphere->radius, sphere->color,
                             data_frame_name(replay->frame, i)};
        const size_t trail = replay_trail_of(replay, sphere->id);
        const bool shines = sphere->surface == SURFACE_STAR && snapshot->lights.count < MAX_LIGHTS;
        const bool named = label.text[0] && snapshot->labels.count < MAX_LABELS;
        if ((shines && !LIST_APPEND(&snapshot->lights, light)) ||
            (named && !LIST_APPEND(&snapshot->labels, label)) ||
            (trail < replay->trails.count &&
             !trails_show(&replay->trails, trail, sphere->center, sphere->color, snapshot))) {
            return false;
        }
    }
    return true;
}

bool replay_fill_picture(const Replay *replay, Snapshot *snapshot)
{
    const ReplaySettings *settings = replay_settings(replay->scene);
    snapshot->framing = setting_framing(&replay->setting, replay->frame);
    if (!add_spheres(replay, snapshot) || !add_heavens(replay, snapshot)) {
        return false;
    }
    if (!settings->legend) {
        snapshot->legend.count = 0;
    }
    return !settings->box || !replay->frame->box.present || add_box(replay, snapshot);
}
