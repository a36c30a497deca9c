#include "view/targets.h"

#include <math.h>

#include "base/vector.h"

static size_t target_count(const Snapshot *snapshot)
{
    const size_t meshes = snapshot->meshes.list.count;
    const size_t sprites = snapshot->sprites.points.count;
    return meshes > 0 ? meshes : sprites > 0 ? sprites : snapshot->spheres.count;
}

static Target target_at(const Snapshot *snapshot, size_t index)
{
    if (snapshot->meshes.list.count > 0) {
        const Mesh *mesh = &snapshot->meshes.list.items[index];
        return (Target){mesh->center, mesh->radius, mesh->id};
    }
    const Sprites *sprites = &snapshot->sprites;
    if (sprites->points.count > 0) {
        const Sprite *sprite = &sprites->points.items[index];
        return (Target){sprite->center, sprites->radius * (float)sprite->size / SPRITE_USUAL_SIZE,
                        sprites->ids.count > 0 ? sprites->ids.items[index] : (uint32_t)index};
    }
    const Sphere *sphere = &snapshot->spheres.items[index];
    return (Target){sphere->center, sphere->radius, sphere->id};
}

bool target_pick(const Snapshot *snapshot, Ray ray, Target *target)
{
    const size_t count = target_count(snapshot);
    float best = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const Target candidate = target_at(snapshot, i);
        const vec3s offset = vec3f_subtract(candidate.center, ray.origin);
        const float along = vec3f_dot(offset, ray.direction);
        const float miss =
            vec3f_length(vec3f_along(offset, ray.direction, -along)) - candidate.radius;
        const float score = (miss > 0.0f ? miss : -1.0f) / along;
        if (along > 0.0f && score < best) {
            best = score;
            *target = candidate;
        }
    }
    return best < INFINITY;
}

/* Sparks count only where there is nothing else, as they may be the water round a protein. */
static bool find_middle(const Snapshot *snapshot, Target *target)
{
    const size_t count = target_count(snapshot);
    const bool of_spheres = snapshot->meshes.list.count + snapshot->sprites.points.count == 0;
    Vector sums[2] = {{0}};
    double counts[2] = {0.0};
    for (size_t i = 0; i < count; i++) {
        const bool spark = of_spheres && snapshot->spheres.items[i].surface == SURFACE_SPARK;
        sums[spark] = vector_add(sums[spark], vector_of_floats(target_at(snapshot, i).center));
        counts[spark]++;
    }
    const bool sparks = counts[0] == 0.0;
    const Vector middle = vector_scale(sums[sparks], 1.0 / max_double(counts[sparks], 1.0));
    *target = (Target){vec3f_of(middle), 0.0f, SELECTION_ID};
    return count > 0;
}

bool target_find(const Snapshot *snapshot, uint32_t id, Target *target)
{
    if (id == SELECTION_ID) {
        return find_middle(snapshot, target);
    }
    while (id < snapshot->absorbers.count && snapshot->absorbers.items[id] != id) {
        id = snapshot->absorbers.items[id];
    }
    const FollowedBody *followed = &snapshot->followed;
    if (followed->body.is_set && followed->body.id == id) {
        *target = (Target){followed->center, followed->radius, id};
        return true;
    }
    const size_t count = target_count(snapshot);
    for (size_t i = 0; i < count; i++) {
        *target = target_at(snapshot, i);
        if (target->id == id) {
            return true;
        }
    }
    return false;
}
