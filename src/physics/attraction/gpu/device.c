#include "physics/attraction/gpu/device.h"

#include <stdio.h>

#include "base/scalar.h"
#include "physics/attraction/units.h"
#include "physics/overlaps.h"

enum {
    /* Several warps or wavefronts on any GPU, in 12 KB of local memory at most. */
    WANTED_TILE = 256,
    OPTIONS_BYTES = 256,
    LOG_BYTES = 16384,
};

/* The text of attract.cl. */
extern const unsigned char attract_source[];

static void release_kernel(GpuDevice *device)
{
    if (device->kernel) {
        device->cl.clReleaseKernel(device->kernel);
    }
    if (device->program) {
        device->cl.clReleaseProgram(device->program);
    }
    device->kernel = NULL;
    device->program = NULL;
}

static bool build(GpuDevice *device, GravityLaw law, bool single, Error *error)
{
    const OpenCl *cl = &device->cl;
    const char *real = single ? "float" : "double";
    char options[OPTIONS_BYTES];
    snprintf(options, sizeof options,
             "-w -DReal=%s -DReal2=%s2 -DReal4=%s4 -DNEWTON=%d -DTILE=%zu -DMAX_PAIRS=%d "
             "-DCLOSEST=%a%s",
             real, real, real, law == GRAVITY_NEWTON, device->tile, MAX_OVERLAPS,
             single ? CLOSEST_IN_FLOAT : CLOSEST_IN_DOUBLE, single ? "f" : "");
    cl_int status;
    const char *source = (const char *)attract_source;
    release_kernel(device);
    device->program = cl->clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    if (!opencl_succeeded(status, "take the kernel", error)) {
        return false;
    }
    if (cl->clBuildProgram(device->program, 1, &device->facts.id, options, NULL, NULL) !=
        CL_SUCCESS) {
        char log[LOG_BYTES] = "";
        cl->clGetProgramBuildInfo(device->program, device->facts.id, CL_PROGRAM_BUILD_LOG,
                                  sizeof log - 1, log, NULL);
        return error_runtime(error, "OpenCL could not build the kernel: %s", log);
    }
    device->kernel = cl->clCreateKernel(device->program, "attract", &status);
    return opencl_succeeded(status, "load the kernel", error);
}

/* A kernel's own limit on a work group may be below the device's, and is known once it is built. */
static bool build_to_fit(GpuDevice *device, GravityLaw law, bool single, Error *error)
{
    size_t limit = clamp_size(device->facts.max_group_size, 1, WANTED_TILE);
    do {
        device->tile = limit;
        if (!build(device, law, single, error) ||
            !opencl_succeeded(device->cl.clGetKernelWorkGroupInfo(device->kernel, device->facts.id,
                                                                  CL_KERNEL_WORK_GROUP_SIZE,
                                                                  sizeof limit, &limit, NULL),
                              "size a work group", error)) {
            return false;
        }
    } while (limit > 0 && limit < device->tile);
    return true;
}

static bool open_chosen(GpuDevice *device, GravityLaw law, Precision precision, Error *error)
{
    cl_int status;
    device->context = device->cl.clCreateContext(NULL, 1, &device->facts.id, NULL, NULL, &status);
    if (!opencl_succeeded(status, "open the device", error)) {
        return false;
    }
    device->queue = device->cl.clCreateCommandQueue(device->context, device->facts.id, 0, &status);
    return opencl_succeeded(status, "make a queue", error) &&
           build_to_fit(device, law, precision == PRECISION_SINGLE, error);
}

bool gpu_device_open(GpuDevice *device, const GravitySettings *gravity, Precision precision,
                     Error *error)
{
    DeviceList devices;
    if (!opencl_load(&device->cl, error)) {
        return false;
    }
    devices_find(&devices, &device->cl);
    if (!devices_choose(&devices, gravity->device, precision, error)) {
        return false;
    }
    for (size_t i = 0; i < devices.count; i++) {
        Error of_a_lesser_device;
        device->facts = devices.items[i];
        if (open_chosen(device, gravity->law, precision, i == 0 ? error : &of_a_lesser_device)) {
            return true;
        }
        gpu_device_close(device);
    }
    return error_locate(error, devices.items[0].name, 0);
}

void gpu_device_close(GpuDevice *device)
{
    release_kernel(device);
    if (device->queue) {
        device->cl.clReleaseCommandQueue(device->queue);
    }
    if (device->context) {
        device->cl.clReleaseContext(device->context);
    }
    *device = (GpuDevice){.cl = device->cl};
}
