/* Which OpenCL device to use. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_GPU_CHOICE_H
#define GRAVITTY_PHYSICS_ATTRACTION_GPU_CHOICE_H

#include "config/settings.h"
#include "physics/attraction/gpu/opencl.h"

enum {
    MAX_DEVICES = 64,
    DEVICE_NAME_BYTES = 256,
};

typedef struct DeviceFacts {
    cl_device_id id;
    char name[DEVICE_NAME_BYTES];
    cl_bitfield type;
    cl_uint compute_units;
    size_t max_group_size;
    bool is_ready; /* It is available, and has a compiler. */
    bool has_doubles;
    bool shares_memory; /* With the CPU. */
} DeviceFacts;

typedef struct DeviceList {
    DeviceFacts items[MAX_DEVICES];
    size_t count;
} DeviceList;

/* Those of every platform. */
void devices_find(DeviceList *devices, const OpenCl *cl);

/* Keeps those that can do the job and have `wanted` in their names, in any letter case, with the
 * best first: a graphics card, a GPU within the CPU, an accelerator, and then any other. Fails,
 * naming the devices, if none is left. */
bool devices_choose(DeviceList *devices, const char *wanted, Precision precision, Error *error);

#endif
