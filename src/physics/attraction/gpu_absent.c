/* Takes the place of gpu.c in a build without OpenCL. */
#include "physics/attraction/solver.h"

static bool refuse(Solver *solver, Error *error)
{
    (void)solver;
    return error_input(error, "gravity.solver=gpu needs OpenCL, and gravitty was built without it");
}

const SolverType gpu_solver = {.bytes = sizeof(Solver), .start = refuse};
