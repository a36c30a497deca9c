/* The picture part of the impact model's snapshots. A whole globe is drawn as the crusts of the
 * chunks that it will break into, so the break changes nothing that is seen. */
#include "base/portable_math.h"
#include "models/impact/state.h"

/* What has strayed this far, in the world's units, is far less than a pixel across. */
#define FARTHEST_SHOWN 2000.0

/* In time units after the break: the molten core shows, the air is gone, and the core has mostly
 * cooled. */
#define CORE_DAWN 0.25f
#define AIR_LIFE 0.7f
#define CORE_LIFE 14.0

/* Heat in squares of the speed of a low orbit: what glows yellow, and what the core has. */
#define YELLOW_HEAT 1.1
#define CORE_HEAT 0.8

/* The sun keeps to the camera's left, and a little behind it, as the camera drifts. */
#define SUN_BEARING (-2.9)
#define SUN_HEIGHT 0.5
#define SUN_DISTANCE 4000.0

static const LinearRgb sunlight = {1.0f, 0.93f, 0.82f};
static const LinearRgb aim_color = {0.9f, 0.9f, 0.9f};

static bool add_shape(Meshes *meshes, Mesh mesh, const Hull *hull, double radius, bool crust_only)
{
    mesh.first_point = (uint32_t)meshes->points.count;
    mesh.first_corner = (uint32_t)meshes->corners.count;
    mesh.first_face = (uint32_t)meshes->faces.count;
    if (!LIST_RESERVE(&meshes->points, mesh.first_point + hull->corner_count) ||
        !LIST_RESERVE(&meshes->corners, mesh.first_corner + 2 * hull->edge_count) ||
        !LIST_RESERVE(&meshes->faces, mesh.first_face + hull->face_count)) {
        return false;
    }
    for (size_t i = 0; i < hull->face_count; i++) {
        const HullFace face = hull->faces[i];
        if (crust_only && !face.crust) {
            continue;
        }
        meshes->faces.items[mesh.first_face + mesh.face_count++] =
            (MeshFace){vec3f_of(hull_normal(hull, i)), face.count, face.crust};
        for (size_t k = face.first; k < (size_t)face.first + face.count; k++) {
            meshes->corners.items[meshes->corners.count++] =
                (MeshCorner){hull->loops[k], hull->smooth[k]};
        }
    }
    if (mesh.face_count == 0) {
        return true;
    }
    for (size_t i = 0; i < hull->corner_count; i++) {
        meshes->points.items[meshes->points.count++] =
            vec3f_of(vector_scale(hull_corner(hull, i), 1.0 / radius));
    }
    meshes->faces.count += mesh.face_count;
    return LIST_APPEND(&meshes->list, mesh);
}

static bool add_mesh(const Impact *impact, const Rigid *rigid, const Hull *hull, Vector position,
                     double heat, Meshes *meshes)
{
    const Parent *globe = &impact->globes[rigid->group];
    const double radius = globe->fracture->radius;
    const Vector *rows = rigid->to_world.rows;
    const Mesh mesh = {
        .center = focus_to_stage(&impact->focus, position),
        .radius = (float)(STAGE_SCALE * hull->radius),
        .axes = {vec3f_of((Vector){rows[0].x, rows[1].x, rows[2].x}),
                 vec3f_of((Vector){rows[0].y, rows[1].y, rows[2].y}),
                 vec3f_of((Vector){rows[0].z, rows[1].z, rows[2].z})},
        .scale = (float)(STAGE_SCALE * radius),
        .home = vec3f_of(vector_scale(hull->center, 1.0 / radius)),
        .terrain = rigid->group == PLANET_GROUP ? TERRAIN_EARTH : TERRAIN_ROCK,
        .pattern = globe->pattern,
        .heat = (float)(1.6 * sqrt(heat / (heat + 1.56 * YELLOW_HEAT))),
        .id = (uint32_t)(rigid - impact->world.rigids.list.items),
    };
    return add_shape(meshes, mesh, hull, radius, rigid->whole != NULL);
}

static bool add_whole(const Impact *impact, const Rigid *rigid, Vector position, Meshes *meshes)
{
    for (size_t i = 0; i < rigid->whole->count; i++) {
        const Hull *hull = rigid->whole->hulls[i];
        const Vector place = vector_add(position, matrix_apply(&rigid->to_world, hull->center));
        if (!add_mesh(impact, rigid, hull, place, 0.0, meshes)) {
            return false;
        }
    }
    return true;
}

/* The planet was molten within, and its inner chunks show it. */
static double core_share(const Rigid *rigid)
{
    const float depth = (float)(1.0 - vector_length(rigid->hull->center) / PLANET_RADIUS);
    return rigid->group == PLANET_GROUP ? smooth_step(0.1f, 0.75f, depth) : 0.0;
}

static bool add_bodies(const Impact *impact, Snapshot *snapshot)
{
    Meshes *meshes = &snapshot->meshes;
    const Rigids *rigids = &impact->world.rigids;
    const double per_heat = PLANET_RADIUS / (impact->scene->gravity.constant * PLANET_MASS);
    const double core = CORE_HEAT * smooth_step(0.0f, CORE_DAWN, (float)impact->broken_for) *
                        portable_exp(-min_double(impact->broken_for / CORE_LIFE, 50.0));
    Vector moment = {0};
    double glow = 0.0;
    for (size_t i = 0; i < rigids->list.count; i++) {
        const Rigid *rigid = &rigids->list.items[i];
        const Vector position = vector_at(rigids->bodies.position, i);
        const Vector offset = vector_subtract(position, impact->focus.center);
        const double distance = vector_length(offset);
        if (distance > FARTHEST_SHOWN || !snapshot_shows(snapshot, i)) {
            continue;
        }
        const double heat = rigid->glow * per_heat;
        if (!(rigid->whole ? add_whole(impact, rigid, position, meshes)
                           : add_mesh(impact, rigid, rigid->hull, position,
                                      heat + core * core_share(rigid), meshes))) {
            return false;
        }
        const double weight = rigids->bodies.mass[i] * heat / (1.0 + 0.04 * distance * distance);
        moment = vector_along(moment, offset, weight);
        glow += weight;
    }
    if (glow > 0.0) {
        const Vector center = vector_along(impact->focus.center, moment, 1.0 / glow);
        meshes->fire =
            (Firelight){focus_to_stage(&impact->focus, center),
                        (float)(STAGE_SCALE * PLANET_RADIUS), (float)min_double(glow, 3.0)};
    }
    return true;
}

/* It stays about the planet's own mass, whole or not. */
static Air air_of(const Impact *impact)
{
    const Rigids *rigids = &impact->world.rigids;
    Vector center = {0};
    for (size_t i = 0; i < rigids->list.count; i++) {
        if (rigids->list.items[i].group == PLANET_GROUP) {
            center = vector_along(center, vector_at(rigids->bodies.position, i),
                                  rigids->bodies.mass[i] / PLANET_MASS);
        }
    }
    return (Air){focus_to_stage(&impact->focus, center), (float)(STAGE_SCALE * PLANET_RADIUS),
                 1.0f - smooth_step(0.0f, AIR_LIFE, (float)impact->broken_for)};
}

static bool add_aim(const Aim *aim, Snapshot *snapshot)
{
    const Sphere marker = {.center = aim->from,
                           .radius = 0.6f,
                           .color = aim_color,
                           .surface = SURFACE_PLAIN,
                           .id = UINT32_MAX};
    return LIST_APPEND(&snapshot->spheres, marker) &&
           snapshot_add_guide(snapshot, aim->from, aim->to, aim_color);
}

bool impact_fill_picture(const Impact *impact, Snapshot *snapshot)
{
    const Focus *focus = &impact->focus;
    const double bearing = focus->turn + SUN_BEARING;
    const Vector sunward = {portable_cos(bearing), portable_sin(bearing), SUN_HEIGHT};
    const Light sun = {vec3f_of(vector_scale(sunward, SUN_DISTANCE)), sunlight};
    snapshot->framing = (Framing){.shape = STAGE_BALL,
                                  .radius = (float)(STAGE_SCALE * focus->radius),
                                  .turn = (float)focus->turn};
    snapshot->placement = placement_upright(focus->look_at, STAGE_SCALE);
    /* Air and embers are no bodies, and would hide a selection. */
    const bool whole = !snapshot->is_selected || snapshot->shown_count == snapshot->body_count;
    snapshot->meshes.air = whole ? air_of(impact) : (Air){.density = 0.0f};
    return LIST_APPEND(&snapshot->lights, sun) && add_bodies(impact, snapshot) &&
           (!whole ||
            embers_show(&impact->embers, focus, impact->scene->gravity.constant, snapshot)) &&
           (!impact->aim.under_way || add_aim(&impact->aim, snapshot));
}
