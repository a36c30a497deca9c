/* The picture part of the gravity model's snapshots. */
#include "models/gravity/state.h"
#include "models/gravity/wall.h"

enum {
    /* Half the well sources are for heavy bodies, and half for a sample of the rest. */
    HALF_WELLS = MAX_WELL_SOURCES / 2,
};

static const LinearRgb aim_color = {0.9f, 0.9f, 0.9f};
static const Wire box_side = {.color = {0.25f, 0.33f, 0.42f}, .opacity = 1.0f};

static bool add_box(const Gravity *gravity, Snapshot *snapshot)
{
    const WallSettings *wall = wall_settings(gravity->scene);
    const Vector half = {wall_box_limit(wall, 0, 0.0), wall_box_limit(wall, 1, 0.0),
                         wall_box_limit(wall, 2, 0.0)};
    return wall->law != WALL_BOX ||
           stage_add_centered_box(&gravity->view.stage, half, gravity->scene->dimensions, box_side,
                                  snapshot);
}

/* A heavy body is a source of its own. Light ones are pooled in runs, each at its last body. */
static bool add_wells(const Bodies *bodies, Snapshot *snapshot)
{
    const double total = bodies_total_mass(bodies);
    const size_t run = divide_up(bodies->count, HALF_WELLS);
    double pooled = 0.0;
    size_t last_light = 0;
    for (size_t i = 0; total > 0.0 && i < bodies->count; i++) {
        const double weight = bodies->mass[i] / total;
        if (weight * HALF_WELLS > 1.0) {
            const WellSource well = {snapshot->spheres.items[i].center, (float)weight};
            if (!LIST_APPEND(&snapshot->wells, well)) {
                return false;
            }
        } else if (weight > 0.0) {
            pooled += weight;
            last_light = i;
        }
        if (pooled > 0.0 && ((i + 1) % run == 0 || i + 1 == bodies->count)) {
            const WellSource well = {snapshot->spheres.items[last_light].center, (float)pooled};
            if (!LIST_APPEND(&snapshot->wells, well)) {
                return false;
            }
            pooled = 0.0;
        }
    }
    return true;
}

/* The planet that is about to be flung, the drag, and the path that it would take. */
static bool add_aim(const Gravity *gravity, Snapshot *snapshot)
{
    const FlingAim *aim = &gravity->aim;
    const ParticleView *view = &gravity->view;
    const uint32_t id = gravity->world.bodies.next_id;
    const double radius = view->sizes.is_true ? aim->planet.radius * view->stage.scale : 0.0;
    const Sphere planet = {
        .center = aim->from,
        .radius = radius > 0.0 ? (float)radius : ADDED_RADIUS,
        .color = colors_to_linear(&view->colors,
                                  colors_distinct(&view->colors, view->colors.first_hue + id)),
        .surface =
            gravity_newcomer_kind(gravity->scene) == BODY_STAR ? SURFACE_STAR : SURFACE_PLANET,
        .id = id};
    return LIST_APPEND(&snapshot->spheres, planet) &&
           snapshot_add_guide(snapshot, aim->from, aim->to, aim_color) &&
           gravity_add_fling_path(gravity, snapshot);
}

bool gravity_fill_picture(Gravity *gravity, Snapshot *snapshot)
{
    const ParticleData data = gravity_particles(gravity);
    const IndexList *absorbers = &gravity->world.merger.absorbers;
    if (!LIST_RESIZE(&snapshot->absorbers, absorbers->count)) {
        return false;
    }
    for (size_t id = 0; id < absorbers->count; id++) {
        snapshot->absorbers.items[id] = absorbers->items[id];
    }
    return particle_view_draw(&gravity->view, &data, snapshot) && add_box(gravity, snapshot) &&
           add_wells(&gravity->world.bodies, snapshot) &&
           (!gravity->aim.under_way || add_aim(gravity, snapshot));
}
