#include "physics/attraction/attraction.h"

#include <assert.h>
#include <stdlib.h>

#include "base/scalar.h"
#include "physics/attraction/solver.h"

#define Real double
#include "physics/attraction/laws.h"

/* Up to here, packing bodies into vectors costs more than it saves. */
enum {
    FEW_BODIES = 8
};

#define SOLVER_TYPE(kind, name) [kind] = &name##_solver,
static const SolverType *const types[] = {FOR_EACH_SOLVER(SOLVER_TYPE)};

struct Attraction {
    GravitySettings gravity;
    Compute compute;
    Solver *solvers[COUNT_OF(types)]; /* The one that was asked for, and those of `auto`. */
};

static bool start_solver(Attraction *attraction, size_t kind, Precision precision, Error *error)
{
    Solver *solver = attraction->solvers[kind] = calloc(1, types[kind]->bytes);
    if (!solver) {
        return error_no_memory(error);
    }
    *solver = (Solver){&attraction->gravity, precision, attraction->compute, NULL};
    return !types[kind]->start || types[kind]->start(solver, error);
}

Attraction *attraction_create(const GravitySettings *gravity, Precision precision, Compute compute,
                              Error *error)
{
    Attraction *attraction = malloc(sizeof *attraction);
    if (!attraction) {
        error_no_memory(error);
        return NULL;
    }
    *attraction = (Attraction){.gravity = *gravity, .compute = compute};
    bool started = true;
    for (size_t kind = SOLVER_DIRECT; started && kind < COUNT_OF(types); kind++) {
        started = (kind > SOLVER_TREE && kind != gravity->solver) ||
                  start_solver(attraction, kind, precision, error);
    }
    if (!started) {
        attraction_destroy(attraction);
        return NULL;
    }
    return attraction;
}

void attraction_destroy(Attraction *attraction)
{
    for (size_t kind = SOLVER_DIRECT; attraction && kind < COUNT_OF(types); kind++) {
        if (attraction->solvers[kind] && types[kind]->release) {
            types[kind]->release(attraction->solvers[kind]);
        }
        free(attraction->solvers[kind]);
    }
    free(attraction);
}

bool attraction_replace(Attraction **attraction, const GravitySettings *gravity,
                        Precision precision, Error *error)
{
    Attraction *next = attraction_create(gravity, precision, (*attraction)->compute, error);
    if (next) {
        attraction_destroy(*attraction);
        *attraction = next;
    }
    return next != NULL;
}

void attraction_name_device(const Attraction *attraction, Warnings *warnings)
{
    const Solver *solver = attraction->solvers[attraction->gravity.solver];
    if (solver && solver->device) {
        warnings_add(warnings, "gravity is summed on %s", solver->device);
    } else if (attraction->gravity.device[0]) {
        warnings_add(warnings, "gravity.device has no effect without gravity.solver=gpu");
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
            sum = vector_along(sum, toward, pull * bodies->mass[j]);
            vector_add_at(bodies->acceleration, j, toward, -pull * bodies->mass[i]);
        }
        vector_set_at(bodies->acceleration, i, sum);
    }
}

static GravitySolver solver_for(GravitySolver asked, const Bodies *bodies)
{
    if (asked == SOLVER_AUTO) {
        return bodies->count >= TREE_FROM_BODIES ? SOLVER_TREE : SOLVER_DIRECT;
    }
    return asked == SOLVER_TREE && bodies->count <= FEW_BODIES ? SOLVER_DIRECT : asked;
}

bool attraction_accelerate(Attraction *attraction, Bodies *bodies, Error *error)
{
    const GravitySettings *gravity = &attraction->gravity;
    const GravitySolver kind = solver_for(gravity->solver, bodies);
    if (bodies->count == 0 || gravity->constant == 0.0) {
        for (size_t i = 0; i < bodies->count; i++) {
            vector_set_at(bodies->acceleration, i, (Vector){0});
        }
        return true;
    }
    if (kind == SOLVER_DIRECT && bodies->count <= FEW_BODIES) {
        accelerate_few(gravity, bodies);
        return true;
    }
    return types[kind]->accelerate(attraction->solvers[kind], bodies, NULL, error);
}

bool attraction_accelerate_and_overlap(Attraction *attraction, Bodies *bodies, size_t dimensions,
                                       Overlaps *overlaps, Error *error)
{
    const GravitySolver kind = solver_for(attraction->gravity.solver, bodies);
    if (!types[kind]->lists_pairs || bodies->count == 0) {
        return overlaps_find(overlaps, bodies, dimensions, attraction->compute, error) &&
               attraction_accelerate(attraction, bodies, error);
    }
    if (!types[kind]->accelerate(attraction->solvers[kind], bodies, &overlaps->pairs, error)) {
        return false;
    }
    overlaps_confirm(&overlaps->pairs, bodies);
    return true;
}

bool attraction_energy(Attraction *attraction, const Bodies *bodies, double *energy, Error *error)
{
    GravitySolver kind = solver_for(attraction->gravity.solver, bodies);
    kind = types[kind]->energy ? kind : solver_for(SOLVER_AUTO, bodies);
    assert(types[kind]->energy);
    *energy = 0.0;
    return bodies->count == 0 || attraction->gravity.constant == 0.0 ||
           types[kind]->energy(attraction->solvers[kind], bodies, energy, error);
}
