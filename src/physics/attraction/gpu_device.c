#include "physics/attraction/gpu_device.h"

#include <stdio.h>

#include "base/scalar.h"
#include "physics/attraction/gpu_source.h"
#include "physics/attraction/units.h"
#include "physics/overlaps.h"

enum {
    MAX_PLATFORMS = 16,
    OPTIONS_BYTES = 256,
    LOG_BYTES = 16384,
};

bool gpu_succeeded(cl_int status, const char *what, Error *error)
{
    return status == CL_SUCCESS ||
           error_runtime(error, "OpenCL could not %s (error %d)", what, (int)status);
}

static bool find_device(cl_device_id *id)
{
    static const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS) {
        return false;
    }
    for (size_t type = 0; type < COUNT_OF(types); type++) {
        for (size_t i = 0; i < min_size(count, MAX_PLATFORMS); i++) {
            if (clGetDeviceIDs(platforms[i], types[type], 1, id, NULL) == CL_SUCCESS) {
                return true;
            }
        }
    }
    return false;
}

static bool has_doubles(cl_device_id id)
{
    cl_device_fp_config config = 0;
    clGetDeviceInfo(id, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof config, &config, NULL);
    return config != 0;
}

static bool build(GpuDevice *device, cl_device_id id, GravityLaw law, bool single, Error *error)
{
    const char *real = single ? "float" : "double";
    char options[OPTIONS_BYTES];
    snprintf(options, sizeof options,
             "-w -DReal=%s -DReal2=%s2 -DReal4=%s4 -DNEWTON=%d -DTILE=%d -DMAX_PAIRS=%d "
             "-DCLOSEST=%a%s",
             real, real, real, law == GRAVITY_NEWTON, GPU_TILE, MAX_OVERLAPS,
             single ? CLOSEST_IN_FLOAT : CLOSEST_IN_DOUBLE, single ? "f" : "");
    cl_int status;
    const char *source = gpu_source;
    device->program = clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    if (!gpu_succeeded(status, "take the kernel", error)) {
        return false;
    }
    if (clBuildProgram(device->program, 1, &id, options, NULL, NULL) != CL_SUCCESS) {
        char log[LOG_BYTES] = "";
        clGetProgramBuildInfo(device->program, id, CL_PROGRAM_BUILD_LOG, sizeof log - 1, log, NULL);
        return error_runtime(error, "OpenCL could not build the kernel: %s", log);
    }
    device->kernel = clCreateKernel(device->program, "attract", &status);
    return gpu_succeeded(status, "load the kernel", error);
}

bool gpu_device_open(GpuDevice *device, GravityLaw law, Precision precision, Error *error)
{
    cl_device_id id;
    if (!find_device(&id)) {
        return error_input(error, "gravity.solver=gpu found no OpenCL device: install the driver "
                                  "for your GPU, or choose another solver");
    }
    if (precision == PRECISION_DOUBLE && !has_doubles(id)) {
        return error_input(error,
                           "the OpenCL device has no double precision: set time.precision=single");
    }
    cl_int status;
    device->context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
    if (!gpu_succeeded(status, "open the device", error)) {
        return false;
    }
    device->queue = clCreateCommandQueue(device->context, id, 0, &status);
    return gpu_succeeded(status, "make a queue", error) &&
           build(device, id, law, precision == PRECISION_SINGLE, error);
}

void gpu_device_close(GpuDevice *device)
{
    if (device->kernel) {
        clReleaseKernel(device->kernel);
    }
    if (device->program) {
        clReleaseProgram(device->program);
    }
    if (device->queue) {
        clReleaseCommandQueue(device->queue);
    }
    if (device->context) {
        clReleaseContext(device->context);
    }
}
