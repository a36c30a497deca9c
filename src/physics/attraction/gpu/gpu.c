/* The GPU solver: every pair's attraction and the list of overlapping pairs, in one OpenCL pass.
 * Its results may differ in their last bits from one device to another. */
#include <float.h>
#include <stdlib.h>

#include "physics/attraction/gpu/device.h"
#include "physics/attraction/solver.h"
#include "physics/attraction/units.h"

/* A desktop's driver ends a kernel that runs for seconds, so each launch takes about this many
 * pairs: all the bodies, which keeps the device full, and some whole tiles of the sources. */
#define PAIRS_PER_LAUNCH 2e9
enum {
    SOURCES_ARGUMENT = 8,
    FIRST_PAIR_ROOM = 1024,
};

/* Rounding moves a body, and spoils a distance, by less than this many epsilons of its size. */
#define ROUNDING_EPSILONS 4.0

typedef struct DeviceArray {
    cl_mem memory;
    size_t bytes;
} DeviceArray;

typedef struct Gpu {
    Solver base;
    bool single;
    GpuDevice device;
    DeviceArray places, reaches, pulls, pairs, found;
    LIST_OF(double) staging; /* It holds floats instead, in single precision. */
} Gpu;

static bool start(Solver *solver, Error *error)
{
    Gpu *gpu = (Gpu *)solver;
    gpu->single = solver->precision == PRECISION_SINGLE;
    solver->device = gpu->device.facts.name;
    return gpu_device_open(&gpu->device, solver->gravity, solver->precision, error);
}

static void release(const Gpu *gpu, DeviceArray *array)
{
    if (array->memory) {
        gpu->device.cl.clReleaseMemObject(array->memory);
    }
    *array = (DeviceArray){0};
}

static void stop(Solver *solver)
{
    Gpu *gpu = (Gpu *)solver;
    DeviceArray *arrays[] = {&gpu->places, &gpu->reaches, &gpu->pulls, &gpu->pairs, &gpu->found};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        release(gpu, arrays[i]);
    }
    gpu_device_close(&gpu->device);
    free(gpu->staging.items);
}

/* What it held is lost if it grows. */
static bool reserve(const Gpu *gpu, DeviceArray *array, size_t bytes, Error *error)
{
    if (bytes <= array->bytes) {
        return true;
    }
    release(gpu, array);
    cl_int status;
    array->memory =
        gpu->device.cl.clCreateBuffer(gpu->device.context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    array->bytes = array->memory ? bytes : 0;
    return opencl_succeeded(status, "find enough memory", error);
}

static bool upload(const Gpu *gpu, DeviceArray *array, const void *from, size_t bytes, Error *error)
{
    return reserve(gpu, array, bytes, error) &&
           opencl_succeeded(gpu->device.cl.clEnqueueWriteBuffer(gpu->device.queue, array->memory,
                                                                CL_TRUE, 0, bytes, from, 0, NULL,
                                                                NULL),
                            "send the bodies", error);
}

static bool download(const Gpu *gpu, const DeviceArray *array, void *to, size_t bytes, Error *error)
{
    return bytes == 0 || opencl_succeeded(gpu->device.cl.clEnqueueReadBuffer(
                                              gpu->device.queue, array->memory, CL_TRUE, 0, bytes,
                                              to, 0, NULL, NULL),
                                          "fetch the results", error);
}

static size_t real_bytes(const Gpu *gpu)
{
    return gpu->single ? sizeof(float) : sizeof(double);
}

static void stage(const Gpu *gpu, size_t index, double value)
{
    if (gpu->single) {
        ((float *)gpu->staging.items)[index] = (float)value;
    } else {
        gpu->staging.items[index] = value;
    }
}

static double staged(const Gpu *gpu, size_t index)
{
    return gpu->single ? ((const float *)gpu->staging.items)[index] : gpu->staging.items[index];
}

static Vector scaled_place(const Bodies *bodies, size_t body, Units units)
{
    return vector_scale(vector_subtract(vector_at(bodies->position, body), units.origin),
                        1.0 / units.length);
}

static bool send_bodies(Gpu *gpu, const Bodies *bodies, Units units, Error *error)
{
    const size_t padded = round_up(bodies->count, gpu->device.tile);
    if (!LIST_RESERVE(&gpu->staging, 4 * padded)) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < padded; i++) {
        const Vector at = i < bodies->count ? scaled_place(bodies, i, units) : (Vector){0};
        stage(gpu, 4 * i, at.x);
        stage(gpu, 4 * i + 1, at.y);
        stage(gpu, 4 * i + 2, at.z);
        stage(gpu, 4 * i + 3, i < bodies->count ? bodies->mass[i] / units.mass : 0.0);
    }
    if (!upload(gpu, &gpu->places, gpu->staging.items, 4 * padded * real_bytes(gpu), error)) {
        return false;
    }
    const double rounding = ROUNDING_EPSILONS * (gpu->single ? FLT_EPSILON : DBL_EPSILON);
    for (size_t i = 0; i < bodies->count; i++) {
        const double radius = bodies->radius[i] / units.length;
        stage(gpu, 2 * i, radius);
        stage(gpu, 2 * i + 1,
              radius + rounding * (radius + vector_length(scaled_place(bodies, i, units))));
    }
    for (size_t i = 2 * bodies->count; i < 2 * padded; i++) {
        stage(gpu, i, 0.0);
    }
    return upload(gpu, &gpu->reaches, gpu->staging.items, 2 * padded * real_bytes(gpu), error) &&
           reserve(gpu, &gpu->pulls, 4 * padded * real_bytes(gpu), error);
}

static bool set_arguments(const Gpu *gpu, cl_uint count, double core, cl_uint room, Error *error)
{
    const double double_core = max_double(core, CLOSEST_IN_DOUBLE);
    const float float_core = (float)max_double(core, CLOSEST_IN_FLOAT);
    const struct {
        size_t bytes;
        const void *value;
    } arguments[] = {
        {sizeof(cl_mem), &gpu->places.memory},
        {sizeof(cl_mem), &gpu->reaches.memory},
        {sizeof count, &count},
        {real_bytes(gpu), gpu->single ? (const void *)&float_core : &double_core},
        {sizeof(cl_mem), &gpu->pulls.memory},
        {sizeof(cl_mem), &gpu->pairs.memory},
        {sizeof room, &room},
        {sizeof(cl_mem), &gpu->found.memory},
    };
    cl_int status = CL_SUCCESS;
    for (cl_uint i = 0; status == CL_SUCCESS && i < COUNT_OF(arguments); i++) {
        status = gpu->device.cl.clSetKernelArg(gpu->device.kernel, i, arguments[i].bytes,
                                               arguments[i].value);
    }
    return opencl_succeeded(status, "set up the kernel", error);
}

/* With no `room`, pairs are not looked for. */
static bool run_pass(Gpu *gpu, size_t count, double core, size_t room, cl_uint *found, Error *error)
{
    const size_t tile = gpu->device.tile;
    const size_t padded = round_up(count, tile);
    const size_t launch = round_up((size_t)(PAIRS_PER_LAUNCH / (double)count), tile);
    *found = 0;
    if (!upload(gpu, &gpu->found, found, sizeof *found, error) ||
        !reserve(gpu, &gpu->pairs, room * sizeof(BodyPair), error) ||
        !set_arguments(gpu, (cl_uint)count, core, (cl_uint)room, error)) {
        return false;
    }
    cl_int status = CL_SUCCESS;
    for (size_t first = 0; status == CL_SUCCESS && first < count; first += launch) {
        const cl_uint sources[2] = {(cl_uint)first, (cl_uint)min_size(first + launch, count)};
        status = gpu->device.cl.clSetKernelArg(gpu->device.kernel, SOURCES_ARGUMENT, sizeof sources,
                                               sources);
        if (status == CL_SUCCESS) {
            status = gpu->device.cl.clEnqueueNDRangeKernel(gpu->device.queue, gpu->device.kernel, 1,
                                                           NULL, &padded, &tile, 0, NULL, NULL);
        }
    }
    return opencl_succeeded(status, "run the kernel", error) &&
           download(gpu, &gpu->found, found, sizeof *found, error);
}

/* A list that overflows is made larger, and the pass is run again. */
static bool find_pairs(Gpu *gpu, size_t count, double core, BodyPairList *pairs, Error *error)
{
    const size_t room = max_size(gpu->pairs.bytes / sizeof(BodyPair), FIRST_PAIR_ROOM);
    cl_uint found;
    return run_pass(gpu, count, core, room, &found, error) && overlaps_allow(found, error) &&
           (found <= room || run_pass(gpu, count, core, found + found / 2, &found, error)) &&
           (LIST_RESIZE(pairs, found) || error_no_memory(error)) &&
           download(gpu, &gpu->pairs, pairs->items, found * sizeof(BodyPair), error);
}

static bool accelerate(Solver *solver, Bodies *bodies, BodyPairList *pairs, Error *error)
{
    Gpu *gpu = (Gpu *)solver;
    const Units units = units_of(gpu->base.gravity, bodies);
    const double core = core_length(gpu->base.gravity) / units.length;
    cl_uint found;
    if (!send_bodies(gpu, bodies, units, error) ||
        !(pairs ? find_pairs(gpu, bodies->count, core, pairs, error)
                : run_pass(gpu, bodies->count, core, 0, &found, error)) ||
        !download(gpu, &gpu->pulls, gpu->staging.items, 4 * bodies->count * real_bytes(gpu),
                  error)) {
        return false;
    }
    const double unit = units_acceleration(units, gpu->base.gravity);
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector pull = {staged(gpu, 4 * i), staged(gpu, 4 * i + 1), staged(gpu, 4 * i + 2)};
        vector_set_at(bodies->acceleration, i, vector_scale(pull, unit));
    }
    return true;
}

const SolverType gpu_solver = {sizeof(Gpu), start, stop, true, accelerate, NULL};
