#include "physics/attraction/gpu.h"

static bool refuse(Error *error)
{
    return error_input(error, "gravity.solver=gpu needs OpenCL, and gravitty was built without it");
}

Gpu *gpu_create(const GravitySettings *gravity, Precision precision, Error *error)
{
    (void)gravity, (void)precision;
    refuse(error);
    return NULL;
}

void gpu_destroy(Gpu *gpu)
{
    (void)gpu;
}

bool gpu_run(Gpu *gpu, Bodies *bodies, BodyPairList *pairs, Error *error)
{
    (void)gpu, (void)bodies, (void)pairs;
    return refuse(error);
}
