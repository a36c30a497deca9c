/* The picture part of the gravity model's snapshots. */
#include <stdio.h>

#include "models/gravity/state.h"
#include "models/gravity/wall.h"

enum {
    /* Half the well sources are for heavy bodies, and half for a sample of the rest. */
    HALF_WELLS = MAX_WELL_SOURCES / 2,
};

static const LinearRgb aim_color = {0.9f, 0.9f, 0.9f};
static const LinearRgb box_color = {0.25f, 0.33f, 0.42f};

static double speed_of(const Gravity *gravity, size_t body)
{
    return vector_length(
        vector_subtract(vector_at(gravity->world.bodies.velocity, body), gravity->stage.drift));
}

/* The r.m.s. speed is in the middle of the ramp: in a gas, that does not change. */
static bool color_by_speed(const Gravity *gravity, Snapshot *snapshot)
{
    static const double legend_shares[] = {1.0, 0.75, 0.5, 0.25, 0.0};
    const Palette *palette = &gravity->cast.palette;
    SphereList *spheres = &snapshot->spheres;
    double squares = 0.0;
    double colored = 0.0;
    for (size_t i = 0; i < spheres->count; i++) {
        if (spheres->items[i].surface != SURFACE_STAR) {
            squares += speed_of(gravity, i) * speed_of(gravity, i);
            colored++;
        }
    }
    const double top_speed = squares > 0.0 ? 2.0 * sqrt(squares / colored) : 1.0;
    for (size_t i = 0; i < spheres->count; i++) {
        if (spheres->items[i].surface != SURFACE_STAR) {
            spheres->items[i].color = palette_ramp(palette, speed_of(gravity, i) / top_speed);
        }
    }
    if (!LIST_RESIZE(&snapshot->legend, 1 + COUNT_OF(legend_shares))) {
        return false;
    }
    snapshot->legend.items[0] = (LegendRow){.text = "speed"};
    for (size_t i = 0; i < COUNT_OF(legend_shares); i++) {
        LegendRow *row = &snapshot->legend.items[1 + i];
        *row = (LegendRow){.has_swatch = true, .color = palette_ramp(palette, legend_shares[i])};
        snprintf(row->text, sizeof row->text, "%.2g", legend_shares[i] * top_speed);
    }
    return true;
}

static Sphere sphere_of(const Cast *cast, CastRole role, vec3s center, size_t id)
{
    return (Sphere){.center = center,
                    .radius = role.radius,
                    .color = role.color,
                    .surface = role.kind == BODY_STAR       ? SURFACE_STAR
                               : role.kind == BODY_PARTICLE ? cast->particle_surface
                                                            : SURFACE_PLANET,
                    .id = (uint32_t)id};
}

static bool add_spheres(const Gravity *gravity, Snapshot *snapshot)
{
    const Cast *cast = &gravity->cast;
    const Bodies *bodies = &gravity->world.bodies;
    const IndexList *absorbers = &gravity->world.merger.absorbers;
    SphereList *spheres = &snapshot->spheres;
    if (!LIST_RESIZE(spheres, bodies->count) ||
        !LIST_RESIZE(&snapshot->absorbers, absorbers->count)) {
        return false;
    }
    for (size_t id = 0; id < absorbers->count; id++) {
        snapshot->absorbers.items[id] = absorbers->items[id];
    }
    for (size_t i = 0; i < spheres->count; i++) {
        spheres->items[i] =
            sphere_of(cast, cast_role(cast, bodies, i, stage_widening(&gravity->stage)),
                      gravity_place(gravity, i), bodies->id[i]);
    }
    return cast->color_by != COLOR_BY_SPEED || color_by_speed(gravity, snapshot);
}

/* A corner's number has a bit for each axis. */
static vec3s box_corner(const Gravity *gravity, unsigned corner)
{
    double at[3] = {0};
    for (size_t axis = 0; axis < gravity->scene->dimensions; axis++) {
        at[axis] = (corner >> axis & 1 ? 1 : -1) *
                   wall_box_limit(wall_settings(gravity->scene), axis, 0.0);
    }
    return stage_from_world(&gravity->stage, (Vector){at[0], at[1], at[2]}, gravity_time(gravity));
}

static bool add_box(const Gravity *gravity, Snapshot *snapshot)
{
    const size_t dimensions = gravity->scene->dimensions;
    vec3s corners[MAX_BOX_CORNERS];
    for (unsigned corner = 0; corner < MAX_BOX_CORNERS; corner++) {
        corners[corner] = box_corner(gravity, corner);
    }
    return snapshot_add_box(snapshot, corners, dimensions,
                            (Wire){.color = box_color, .opacity = 1.0f});
}

/* The heaviest stars, heaviest first. */
static bool add_lights(const Bodies *bodies, Snapshot *snapshot)
{
    const Sphere *spheres = snapshot->spheres.items;
    size_t stars[MAX_LIGHTS + 1];
    size_t count = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        if (spheres[i].surface == SURFACE_STAR) {
            size_t place = count;
            for (; place > 0 && bodies->mass[stars[place - 1]] < bodies->mass[i]; place--) {
                stars[place] = stars[place - 1];
            }
            stars[place] = i;
            count += count < MAX_LIGHTS;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const Light light = {spheres[stars[i]].center, spheres[stars[i]].color};
        if (!LIST_APPEND(&snapshot->lights, light)) {
            return false;
        }
    }
    return true;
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

static bool add_trails(const Trails *trails, const Bodies *bodies, Snapshot *snapshot)
{
    for (size_t i = 0; i < trails->count; i++) {
        const size_t body = bodies_find(bodies, trails->items[i].id);
        const Sphere *sphere = &snapshot->spheres.items[body];
        if (body < bodies->count &&
            !trails_show(trails, i, sphere->center, sphere->color, snapshot)) {
            return false;
        }
    }
    return true;
}

static bool add_labels(const BodyTable *table, Snapshot *snapshot)
{
    for (size_t i = 0; i < min_size(table->rows.count, snapshot->spheres.count) &&
                       snapshot->labels.count < MAX_LABELS;
         i++) {
        const Sphere *sphere = &snapshot->spheres.items[i];
        const Label label = {sphere->center, sphere->radius, sphere->color,
                             body_table_tag(table, sphere->id).name};
        if (label.text[0] != '\0' && !LIST_APPEND(&snapshot->labels, label)) {
            return false;
        }
    }
    return true;
}

/* The planet that is about to be flung, and a line along its way. */
static bool add_aim(const Gravity *gravity, Snapshot *snapshot)
{
    const FlingAim *aim = &gravity->aim;
    const Sphere planet = sphere_of(&gravity->cast, cast_next_planet(&gravity->cast, aim->planet),
                                    aim->from, gravity->world.bodies.next_id);
    return LIST_APPEND(&snapshot->spheres, planet) &&
           snapshot_add_guide(snapshot, aim->from, aim->to, aim_color);
}

bool gravity_fill_picture(const Gravity *gravity, Snapshot *snapshot)
{
    snapshot->framing = gravity->stage.framing;
    return add_spheres(gravity, snapshot) &&
           (wall_settings(gravity->scene)->law != WALL_BOX || add_box(gravity, snapshot)) &&
           add_lights(&gravity->world.bodies, snapshot) &&
           add_wells(&gravity->world.bodies, snapshot) &&
           add_trails(&gravity->trails, &gravity->world.bodies, snapshot) &&
           add_labels(&gravity->scene->data->bodies, snapshot) &&
           (!gravity->aim.under_way || add_aim(gravity, snapshot));
}
