#include "sim/attraction/attraction.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "sim/attraction/direct.h"
#include "sim/attraction/tree_sum.h"

#define Real double
#include "sim/attraction/laws.h"

/* Up to here, packing bodies into vectors costs more than it saves. */
enum {
    FEW_BODIES = 8
};

struct Attraction {
    GravitySettings gravity;
    Pool *pool;
    Direct direct;
    TreeSum tree;
};

Attraction *attraction_create(const GravitySettings *gravity, Precision precision, Compute compute,
                              Error *error)
{
    Attraction *attraction = malloc(sizeof *attraction);
    if (!attraction) {
        error_no_memory(error);
        return NULL;
    }
    *attraction = (Attraction){*gravity, compute.pool, direct_start(precision, compute),
                               tree_sum_start(compute)};
    return attraction;
}

void attraction_destroy(Attraction *attraction)
{
    if (attraction) {
        direct_release(&attraction->direct);
        tree_sum_release(&attraction->tree);
        free(attraction);
    }
}

static inline double pair_pull(const GravitySettings *gravity, double square, double radii)
{
    if (square == 0.0) {
        return 0.0;
    }
    return gravity->law == GRAVITY_NEWTON
               ? newton_pull(square + gravity->softening * gravity->softening)
               : shifted_pull(square, radii, gravity->shift);
}

static void accelerate_few(const GravitySettings *gravity, Bodies *bodies)
{
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector here = vector_at(bodies->position, i);
        Vector sum = {0};
        for (size_t j = 0; j < i; j++) {
            const Vector toward = vector_subtract(vector_at(bodies->position, j), here);
            const double pull =
                gravity->constant * pair_pull(gravity, vector_dot(toward, toward),
                                              bodies->radius[i] + bodies->radius[j]);
            sum = vector_add(sum, vector_scale(toward, pull * bodies->mass[j]));
            vector_add_at(bodies->acceleration, j, toward, -pull * bodies->mass[i]);
        }
        vector_set_at(bodies->acceleration, i, sum);
    }
}

static bool uses_tree(const Attraction *attraction, const Bodies *bodies)
{
    return bodies->count > FEW_BODIES && gravity_uses_tree(&attraction->gravity, bodies->count);
}

bool attraction_accelerate(Attraction *attraction, Bodies *bodies, Error *error)
{
    if (attraction->gravity.constant == 0.0 && bodies->count > 0) {
        for (int axis = 0; axis < 3; axis++) {
            memset(bodies->acceleration[axis], 0, bodies->count * sizeof(double));
        }
        return true;
    }
    if (bodies->count <= FEW_BODIES) {
        accelerate_few(&attraction->gravity, bodies);
        return true;
    }
    return (uses_tree(attraction, bodies)
                ? tree_sum_accelerate(&attraction->tree, &attraction->gravity, bodies)
                : direct_accelerate(&attraction->direct, &attraction->gravity, bodies)) ||
           error_no_memory(error);
}

bool attraction_accelerate_and_overlap(Attraction *attraction, Bodies *bodies, size_t dimensions,
                                       Overlaps *overlaps, Error *error)
{
    return overlaps_find(overlaps, bodies, dimensions, attraction->pool, error) &&
           attraction_accelerate(attraction, bodies, error);
}

bool attraction_energy(Attraction *attraction, const Bodies *bodies, double *energy, Error *error)
{
    if (attraction->gravity.constant == 0.0) {
        *energy = 0.0;
        return true;
    }
    return (uses_tree(attraction, bodies)
                ? tree_sum_energy(&attraction->tree, &attraction->gravity, bodies, energy)
                : direct_energy(&attraction->direct, &attraction->gravity, bodies, energy)) ||
           error_no_memory(error);
}
