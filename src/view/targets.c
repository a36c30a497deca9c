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

/* What is behind a spark is seen through it. */
static bool is_spark(const Snapshot *snapshot, size_t index)
{
    return snapshot->meshes.list.count + snapshot->sprites.points.count == 0 &&
           snapshot->spheres.items[index].surface == SURFACE_SPARK;
}

bool target_pick(const Snapshot *snapshot, Ray ray, Target *target)
{
    const size_t count = target_count(snapshot);
    float best = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const Target candidate = target_at(snapshot, i);
        const vec3s offset = vec3f_subtract(candidate.center, ray.origin);
        const float along = vec3f_dot(offset, ray.direction);
        const float miss = vec3f_length(vec3f_along(offset, ray.direction, -along)) -
                           (is_spark(snapshot, i) ? 0.0f : candidate.radius);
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
    Vector sums[2] = {{0}};
    double counts[2] = {0.0};
    for (size_t i = 0; i < count; i++) {
        const bool spark = is_spark(snapshot, i);
        sums[spark] = vector_add(sums[spark], vector_of_floats(target_at(snapshot, i).center));
        counts[spark]++;
    }
    const bool sparks = counts[0] == 0.0;
    const Vector middle = vector_scale(sums[sparks], 1.0 / max_double(counts[sparks], 1.0));
    *target = (Target){vec3f_of(middle), 0.0f, SELECTION_ID};
    return count > 0;
}

/* Where the line from the eye to it passes at distance 1 ahead; its radius there; and whether it is
 * ahead at all. */
static bool see(Ray sight, Target *target)
{
    const vec3s offset = vec3f_subtract(target->center, sight.origin);
    const float depth = vec3f_dot(offset, sight.direction);
    *target = (Target){vec3f_scale(offset, 1.0f / depth), target->radius / depth, target->id};
    return depth > 0.0f;
}

/* First the nearest place that way, clear of its rim, where a miss to the side counts double. Then
 * whatever is in front there. */
bool target_step(const Snapshot *snapshot, Ray sight, vec3s way, Target *target)
{
    Target from = *target;
    Target best = {.id = 0};
    float least = INFINITY;
    const size_t count = see(sight, &from) ? target_count(snapshot) : 0;
    for (size_t i = 0; i < count; i++) {
        Target candidate = target_at(snapshot, i);
        const bool ahead = see(sight, &candidate);
        const vec3s offset = vec3f_subtract(candidate.center, from.center);
        const float along = vec3f_dot(offset, way);
        const float cost = along + 2.0f * vec3f_length(vec3f_along(offset, way, -along));
        if (ahead && along > from.radius && candidate.id != from.id && cost < least) {
            least = cost;
            best = candidate;
        }
    }
    if (least == INFINITY) {
        return false;
    }
    const Ray ray = {sight.origin, vec3f_scale(best.center, 1.0f / vec3f_length(best.center))};
    return (target_pick(snapshot, ray, target) && target->id != from.id) ||
           target_find(snapshot, best.id, target);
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
