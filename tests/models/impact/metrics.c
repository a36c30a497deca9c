#include "models/impact/metrics.h"

#include <stdlib.h>

#include "models/impact/settings.h"

Totals metrics_totals(const Rigids *rigids)
{
    const Bodies *bodies = &rigids->bodies;
    Totals totals = {0};
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector momentum = vector_scale(vector_at(bodies->velocity, i), bodies->mass[i]);
        const Vector orbital = vector_cross(vector_at(bodies->position, i), momentum);
        totals.mass += bodies->mass[i];
        totals.momentum = vector_add(totals.momentum, momentum);
        totals.angular_momentum = vector_add(totals.angular_momentum,
                                             vector_add(orbital, rigids->list.items[i].momentum));
    }
    return totals;
}

Depths metrics_depths(const Rigids *rigids)
{
    const CollideKernels *kernels = SIMD_SELECT(collide_kernels, simd_best_level());
    const Rigid *list = rigids->list.items;
    Depths depths = {0};
    double count = 0.0;
    for (size_t i = 0; i < rigids->list.count; i++) {
        for (size_t j = 0; list[i].hull && j < i; j++) {
            const Vector offset = vector_subtract(vector_at(rigids->bodies.position, i),
                                                  vector_at(rigids->bodies.position, j));
            const double reach = list[i].radius + list[j].radius;
            if (!list[j].hull || vector_dot(offset, offset) > reach * reach) {
                continue;
            }
            const HullPair pair = contacts_pair(rigids, j, i);
            Manifold manifold;
            kernels->collide(&pair, 0.0, &manifold);
            const double depth = -manifold.gap / min_double(list[i].size, list[j].size);
            if (depth > 0.0) {
                depths.deepest = max_double(depths.deepest, depth);
                depths.mean += (depth - depths.mean) / ++count;
            }
        }
    }
    return depths;
}

static size_t root_of(size_t *parents, size_t body)
{
    while (parents[body] != body) {
        body = parents[body] = parents[parents[body]];
    }
    return body;
}

/* Each body's mass if it is in the pile, else 0. The caller frees them. */
static double *pile_masses(const RigidWorld *world)
{
    const Bodies *bodies = &world->rigids.bodies;
    size_t *parents = NEW_ARRAY(size_t, bodies->count);
    double *masses = NEW_ARRAY(double, bodies->count);
    if (!parents || !masses) {
        abort();
    }
    for (size_t i = 0; i < bodies->count; i++) {
        parents[i] = i;
    }
    for (size_t i = 0; i < world->contacts.list.count; i++) {
        const Contact *contact = &world->contacts.list.items[i];
        if (contact->count > 0) {
            const size_t root = root_of(parents, contact->second);
            parents[root_of(parents, contact->first)] = root;
        }
    }
    size_t heaviest = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        const size_t root = root_of(parents, i);
        masses[root] += bodies->mass[i];
        heaviest = masses[root] > masses[heaviest] ? root : heaviest;
    }
    for (size_t i = 0; i < bodies->count; i++) {
        masses[i] = root_of(parents, i) == heaviest ? bodies->mass[i] : 0.0;
    }
    free(parents);
    return masses;
}

/* The angular velocity of the chunks' centres about `center`, by Cramer's rule. */
static Vector common_spin(const Bodies *bodies, const double *masses, Vector center)
{
    const Vector axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Vector inertia[3] = {{0}};
    Vector momentum = {0};
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector arm = vector_subtract(vector_at(bodies->position, i), center);
        momentum =
            vector_along(momentum, vector_cross(arm, vector_at(bodies->velocity, i)), masses[i]);
        for (size_t k = 0; k < 3; k++) {
            inertia[k] =
                vector_along(inertia[k], vector_cross(arm, vector_cross(axes[k], arm)), masses[i]);
        }
    }
    const Matrix adjugate = {{vector_cross(inertia[1], inertia[2]),
                              vector_cross(inertia[2], inertia[0]),
                              vector_cross(inertia[0], inertia[1])}};
    return vector_scale(matrix_apply(&adjugate, momentum),
                        1.0 / vector_dot(inertia[0], adjugate.rows[0]));
}

/* By bisection. `masses` are 0 outside the pile. */
static double speed_holding(const double *masses, const double *speeds, size_t count, double wanted)
{
    double low = 0.0;
    double high = 100.0;
    for (int round = 0; round < 32; round++) {
        const double middle = 0.5 * (low + high);
        double held = 0.0;
        for (size_t i = 0; i < count; i++) {
            held += speeds[i] <= middle ? masses[i] : 0.0;
        }
        *(held >= wanted ? &high : &low) = middle;
    }
    return high;
}

Pile metrics_pile(const RigidWorld *world)
{
    const Bodies *bodies = &world->rigids.bodies;
    double *masses = pile_masses(world);
    double mass = 0.0;
    Vector center = {0};
    Vector velocity = {0};
    for (size_t i = 0; i < bodies->count; i++) {
        mass += masses[i];
        center = vector_along(center, vector_at(bodies->position, i), masses[i]);
        velocity = vector_along(velocity, vector_at(bodies->velocity, i), masses[i]);
    }
    center = vector_scale(center, 1.0 / mass);
    velocity = vector_scale(velocity, 1.0 / mass);
    const Vector spin = common_spin(bodies, masses, center);

    const double total = bodies_total_mass(bodies);
    double *speeds = NEW_ARRAY(double, bodies->count);
    if (!speeds) {
        abort();
    }
    Pile pile = {.share = mass / total};
    for (size_t i = 0; i < bodies->count; i++) {
        const Rigid *rigid = &world->rigids.list.items[i];
        const Vector arm = vector_subtract(vector_at(bodies->position, i), center);
        const Vector expected = vector_add(velocity, vector_cross(spin, arm));
        speeds[i] = vector_length(vector_subtract(vector_at(bodies->velocity, i), expected)) +
                    vector_length(vector_subtract(rigid->spin, spin)) * rigid->radius;
        pile.clear += vector_length(arm) > 2.0 * PLANET_RADIUS ? bodies->mass[i] / total : 0.0;
    }
    pile.unrest = speed_holding(masses, speeds, bodies->count, 0.7 * total);
    free(speeds);
    free(masses);
    return pile;
}
