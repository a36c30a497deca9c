/* Convex pieces of globes, under the first of the frame's lamps. */
#include <stdlib.h>

#include "render/meshes/meshes_kernel.h"
#include "render/pass.h"

/* In framing radii: how far out shadows are cast, and from how far the sun's map is drawn. */
static const float SHADOW_REACH = 1.25f;
static const float SUN_DISTANCE = 30.0f;

enum {
    LARGEST_SHADOW_MAP = 2048,
    TILES_PER_CHUNK = 8,
};

static vec3s unit(vec3s a)
{
    return vec3f_scale(a, 1.0f / max_float(vec3f_length(a), 1e-12f));
}

static View sun_view(const Frame *frame, vec3s to_sun)
{
    const View *view = &frame->view;
    const Framing *framing = &frame->snapshot->framing;
    const vec3s forward =
        vec3f_along(vec3f_along(vec3f_scale(view->right, -to_sun.x), view->up, to_sun.y),
                    view->forward, -to_sun.z);
    const vec3s right =
        unit(vec3f_cross(forward, fabsf(forward.z) < 0.9f ? vec3f(0, 0, 1) : vec3f(0, 1, 0)));
    return (View){
        .eye = vec3f_along(framing->center, forward, -SUN_DISTANCE * framing_radius(framing)),
        .right = right,
        .up = vec3f_cross(right, forward),
        .forward = forward,
        .half_width = SHADOW_REACH / SUN_DISTANCE,
        .half_height = SHADOW_REACH / SUN_DISTANCE,
    };
}

static bool cast_shadows(MeshScene *scene, const Frame *frame)
{
    ShadowMap *map = &scene->shadows;
    const size_t side =
        min_size(round_up((size_t)(0.7f * frame->size) + 1, TILE_WIDTH), LARGEST_SHADOW_MAP);
    const RenderRequest request = {.snapshot = frame->snapshot,
                                   .view = sun_view(frame, scene->to_sun),
                                   .spec = {.width = (int)side, .height = (int)side}};
    map->frame = frame_begin(&request, frame->compute, NULL);
    const View *sun = &map->frame.view;
    map->axes[0] = frame_turn_to_eye(frame, sun->right);
    map->axes[1] = frame_turn_to_eye(frame, vec3f_scale(sun->up, -1.0f));
    map->axes[2] = frame_turn_to_eye(frame, sun->forward);
    map->origin = frame_to_eye(&map->frame, frame->view.eye);
    map->texel = 2.0f * SHADOW_REACH * framing_radius(&frame->snapshot->framing) / (float)side;
    if (!LIST_RESERVE(&map->nearness, side * side) ||
        !facets_prepare(&scene->facets, &map->frame, vec3f(0, 0, -1))) {
        return false;
    }
    parallel_for(frame->compute.pool, tile_count(&map->frame), TILES_PER_CHUNK,
                 SIMD_SELECT(mesh_kernels, frame->compute.simd)->cast_shadows, scene);
    return true;
}

static bool prepare(void *state, const Frame *frame)
{
    MeshScene *scene = state;
    const Snapshot *snapshot = frame->snapshot;
    if (snapshot->meshes.list.count == 0) {
        return true;
    }
    lighting_prepare(&scene->lighting, frame);
    const vec3s center = frame_to_eye(frame, snapshot->framing.center);
    scene->to_sun = unit(vec3f_subtract(scene->lighting.lamps[0].position, center));
    scene->air_center = frame_to_eye(frame, snapshot->meshes.air.center);
    scene->fire_center = frame_to_eye(frame, snapshot->meshes.fire.center);
    scene->pixel = max_float(vec3f_length(center), NEAREST_DEPTH) / frame->focal_x;
    scene->shadows.frame = (Frame){0};
    return (!frame->look.shadows || cast_shadows(scene, frame)) &&
           facets_prepare(&scene->facets, frame, scene->to_sun);
}

static void draw(const void *state, const Frame *frame, Tile *tile)
{
    if (frame->snapshot->meshes.list.count > 0) {
        SIMD_SELECT(mesh_kernels, frame->compute.simd)->draw(state, frame, tile);
    }
}

static void release(void *state)
{
    MeshScene *scene = state;
    facets_release(&scene->facets);
    free(scene->shadows.nearness.items);
}

const Pass mesh_pass = {sizeof(MeshScene), prepare, draw, release};
