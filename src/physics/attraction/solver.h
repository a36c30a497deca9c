/* One way to sum the attractions. Its state begins with a Solver, and is otherwise zeros until
 * `start`. Each function takes at least one body. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_SOLVER_H
#define GRAVITTY_PHYSICS_ATTRACTION_SOLVER_H

#include "config/settings.h"
#include "physics/overlaps.h"

typedef struct Solver {
    const GravitySettings *gravity;
    Precision precision;
    Compute compute;
    const char *device; /* Its name, if that is not the CPU. */
} Solver;

typedef struct SolverType {
    size_t bytes;
    bool (*start)(Solver *solver, Error *error); /* May be NULL. */
    void (*release)(Solver *solver);             /* Even if that failed. */

    /* If `lists_pairs`, and `pairs` is not NULL, it gets each pair that overlaps, in no order, and
     * some that miss by a rounding error: see overlaps_confirm. */
    bool lists_pairs;
    bool (*accelerate)(Solver *solver, Bodies *bodies, BodyPairList *pairs, Error *error);
    /* NULL leaves it to the solver that `auto` would pick. */
    bool (*energy)(Solver *solver, const Bodies *bodies, double *energy, Error *error);
} SolverType;

#define DECLARE_SOLVER(kind, name) extern const SolverType name##_solver;
FOR_EACH_SOLVER(DECLARE_SOLVER)

#endif
