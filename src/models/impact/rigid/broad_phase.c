#include "models/impact/rigid/broad_phase.h"

#include <stdlib.h>
#include <string.h>

static Vector mean_velocity(const Bodies *bodies)
{
    Vector sum = {0};
    for (size_t i = 0; i < bodies->count; i++) {
        sum = vector_along(sum, vector_at(bodies->velocity, i), bodies->mass[i]);
    }
    return vector_scale(sum, 1.0 / bodies_total_mass(bodies));
}

/* Each sphere holds its body all through the step, as seen from the centre of mass. */
static void sweep_spheres(Rigids *rigids, double dt)
{
    Bodies *bodies = &rigids->bodies;
    const Vector drift = mean_velocity(bodies);
    for (size_t i = 0; i < bodies->count; i++) {
        const Rigid *rigid = &rigids->list.items[i];
        const double speed = vector_distance(vector_at(bodies->velocity, i), drift);
        bodies->radius[i] = rigid->radius + 0.5 * CONTACT_MARGIN * rigid->size + speed * dt;
    }
}

static bool sort_pairs(BroadPhase *found, const BodyPairList *pairs, size_t count)
{
    if (!LIST_RESIZE(&found->starts, count + 1) || !LIST_RESIZE(&found->partners, pairs->count)) {
        return false;
    }
    uint32_t *starts = found->starts.items;
    memset(starts, 0, (count + 1) * sizeof *starts);
    for (size_t i = 0; i < pairs->count; i++) {
        starts[min_size(pairs->items[i].first, pairs->items[i].second)]++;
    }
    for (size_t body = 0; body < count; body++) {
        starts[body + 1] += starts[body];
    }
    for (size_t i = pairs->count; i-- > 0;) {
        const BodyPair pair = pairs->items[i];
        found->partners.items[--starts[min_size(pair.first, pair.second)]] =
            (uint32_t)max_size(pair.first, pair.second);
    }
    return true;
}

/* Whether `offset` comes within `reach` of zero as it moves by `travel`. */
static bool will_touch(Vector offset, Vector travel, double reach)
{
    const double when =
        clamp_double(-vector_dot(offset, travel) / vector_dot(travel, travel), 0.0, 1.0);
    return vector_length(vector_along(offset, travel, when)) <= reach;
}

static bool examine_pairs(BroadPhase *found, const Rigids *rigids, double dt)
{
    const Bodies *bodies = &rigids->bodies;
    double most = 0.0;
    found->breaking.count = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        const Rigid *first = &rigids->list.items[i];
        for (size_t k = found->starts.items[i]; k < found->starts.items[i + 1]; k++) {
            const uint32_t j = found->partners.items[k];
            const Rigid *second = &rigids->list.items[j];
            const Vector velocity =
                vector_subtract(vector_at(bodies->velocity, j), vector_at(bodies->velocity, i));
            const double size = min_double(first->size, second->size);
            if (vector_dot(velocity, velocity) > most * size * size) {
                most = vector_dot(velocity, velocity) / (size * size);
            }
            if (!first->whole && !second->whole) {
                continue;
            }
            const Vector offset =
                vector_subtract(vector_at(bodies->position, j), vector_at(bodies->position, i));
            if (will_touch(offset, vector_scale(velocity, dt), first->radius + second->radius) &&
                ((first->whole && !LIST_APPEND(&found->breaking, i)) ||
                 (second->whole && !LIST_APPEND(&found->breaking, j)))) {
                return false;
            }
        }
    }
    found->max_relative_speed = sqrt(most);
    return true;
}

bool broad_phase_find(BroadPhase *found, Rigids *rigids, double dt, Error *error)
{
    Bodies *bodies = &rigids->bodies;
    sweep_spheres(rigids, dt);
    if (!attraction_accelerate_and_overlap(found->attraction, bodies, 3, &found->overlaps, error)) {
        return false;
    }
    return (sort_pairs(found, &found->overlaps.pairs, bodies->count) &&
            examine_pairs(found, rigids, dt)) ||
           error_no_memory(error);
}

void broad_phase_release(BroadPhase *found)
{
    attraction_destroy(found->attraction);
    overlaps_release(&found->overlaps);
    free(found->starts.items);
    free(found->partners.items);
    free(found->breaking.items);
    *found = (BroadPhase){0};
}
