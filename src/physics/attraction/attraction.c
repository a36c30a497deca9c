#include "physics/attraction/attraction.h"

#include <stdlib.h>

#include "base/scalar.h"
#include "physics/attraction/direct.h"
#include "physics/attraction/gpu.h"
#include "physics/attraction/tree_sum.h"

#define Real double
#include "physics/attraction/laws.h"

/* Up to here, packing bodies into vectors costs more than it saves. */
enum {
    FEW_BODIES = 8
};

struct Attraction {
    GravitySettings gravity;
    Compute compute;
    Direct direct;
    TreeSum tree;
    Gpu *gpu; /* NULL unless it was asked for. */
};

Attraction *attraction_create(const GravitySettings *gravity, Precision precision, Compute compute,
                              Error *error)
{
    Attraction *attraction = malloc(sizeof *attraction);
    if (!attraction) {
        error_no_memory(error);
        return NULL;
    }
    *attraction = (Attraction){.gravity = *gravity,
                               .compute = compute,
                               .direct = direct_start(precision, compute),
                               .tree = tree_sum_start(compute)};
    if (gravity->solver == SOLVER_GPU) {
        attraction->gpu = gpu_create(gravity, precision, error);
        if (!attraction->gpu) {
            attraction_destroy(attraction);
            return NULL;
        }
    }
    return attraction;
}

void attraction_destroy(Attraction *attraction)
{
    if (attraction) {
        direct_release(&attraction->direct);
        tree_sum_release(&attraction->tree);
        gpu_destroy(attraction->gpu);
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

/* After the GPU's pass, the energy is still the CPU's work. */
static bool uses_tree(const Attraction *attraction, const Bodies *bodies)
{
    const GravitySolver solver = attraction->gravity.solver;
    return solver != SOLVER_DIRECT &&
           (solver == SOLVER_TREE ? bodies->count > FEW_BODIES : bodies->count >= TREE_FROM_BODIES);
}

bool attraction_accelerate(Attraction *attraction, Bodies *bodies, Error *error)
{
    const GravitySettings *gravity = &attraction->gravity;
    if (bodies->count == 0 || gravity->constant == 0.0) {
        for (size_t i = 0; i < bodies->count; i++) {
            vector_set_at(bodies->acceleration, i, (Vector){0});
        }
        return true;
    }
    if (attraction->gpu) {
        return gpu_run(attraction->gpu, bodies, NULL, error);
    }
    if (bodies->count <= FEW_BODIES) {
        accelerate_few(gravity, bodies);
        return true;
    }
    return (uses_tree(attraction, bodies)
                ? tree_sum_accelerate(&attraction->tree, gravity, bodies)
                : direct_accelerate(&attraction->direct, gravity, bodies)) ||
           error_no_memory(error);
}

bool attraction_accelerate_and_overlap(Attraction *attraction, Bodies *bodies, size_t dimensions,
                                       Overlaps *overlaps, Error *error)
{
    if (!attraction->gpu || bodies->count == 0) {
        return overlaps_find(overlaps, bodies, dimensions, attraction->compute, error) &&
               attraction_accelerate(attraction, bodies, error);
    }
    if (!gpu_run(attraction->gpu, bodies, &overlaps->pairs, error)) {
        return false;
    }
    overlaps_confirm(&overlaps->pairs, bodies);
    return true;
}

bool attraction_energy(Attraction *attraction, const Bodies *bodies, double *energy, Error *error)
{
    const GravitySettings *gravity = &attraction->gravity;
    if (bodies->count == 0 || gravity->constant == 0.0) {
        *energy = 0.0;
        return true;
    }
    return (uses_tree(attraction, bodies)
                ? tree_sum_energy(&attraction->tree, gravity, bodies, energy)
                : direct_energy(&attraction->direct, gravity, bodies, energy)) ||
           error_no_memory(error);
}
