/* An OpenCL device with attract.cl built for it. All zeros holds nothing. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_GPU_DEVICE_H
#define GRAVITTY_PHYSICS_ATTRACTION_GPU_DEVICE_H

#include "physics/attraction/gpu/choice.h"

typedef struct GpuDevice {
    OpenCl cl;
    DeviceFacts facts;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    size_t tile; /* The bodies in a work group. */
} GpuDevice;

/* Takes the best device on which the kernel builds. A failure leaves nothing to close. */
bool gpu_device_open(GpuDevice *device, const GravitySettings *gravity, Precision precision,
                     Error *error);
void gpu_device_close(GpuDevice *device);

#endif
