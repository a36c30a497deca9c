/* An OpenCL device with the GPU phase's kernel built for it. All zeros holds nothing. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_GPU_DEVICE_H
#define GRAVITTY_PHYSICS_ATTRACTION_GPU_DEVICE_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "base/error.h"
#include "config/settings.h"

/* Bodies in a work group: whole warps or wavefronts on any GPU. */
enum {
    GPU_TILE = 64
};

typedef struct GpuDevice {
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
} GpuDevice;

/* Close it even if this fails. */
bool gpu_device_open(GpuDevice *device, GravityLaw law, Precision precision, Error *error);
void gpu_device_close(GpuDevice *device);

/* True for CL_SUCCESS. Otherwise the error says that OpenCL could not do `what`. */
bool gpu_succeeded(cl_int status, const char *what, Error *error);

#endif
