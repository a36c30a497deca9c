#include "physics/attraction/gpu/choice.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"

enum {
    MAX_PLATFORMS = 16,
    NAMES_BYTES = 600,
};

typedef enum Rank {
    RANK_UNFIT,
    RANK_SOFTWARE,
    RANK_ACCELERATOR,
    RANK_INTEGRATED_GPU,
    RANK_DISCRETE_GPU,
} Rank;

static DeviceFacts facts_of(const OpenCl *cl, cl_device_id id)
{
    DeviceFacts facts = {.id = id};
    cl_uint available = 0, compiles = 0, shares = 0;
    cl_bitfield doubles = 0;
#define ASK(what, answer) cl->clGetDeviceInfo(id, what, sizeof(answer), &(answer), NULL)
    ASK(CL_DEVICE_NAME, facts.name);
    ASK(CL_DEVICE_TYPE, facts.type);
    ASK(CL_DEVICE_MAX_COMPUTE_UNITS, facts.compute_units);
    ASK(CL_DEVICE_MAX_WORK_GROUP_SIZE, facts.max_group_size);
    ASK(CL_DEVICE_AVAILABLE, available);
    ASK(CL_DEVICE_COMPILER_AVAILABLE, compiles);
    ASK(CL_DEVICE_HOST_UNIFIED_MEMORY, shares);
    ASK(CL_DEVICE_DOUBLE_FP_CONFIG, doubles);
    facts.name[sizeof facts.name - 1] = '\0';
    facts.is_ready = available && compiles;
    facts.shares_memory = shares != 0;
    facts.has_doubles = doubles != 0;
    return facts;
}

void devices_find(DeviceList *devices, const OpenCl *cl)
{
    const cl_bitfield types = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR;
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    devices->count = 0;
    cl->clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
    for (size_t p = 0; p < min_size(platform_count, MAX_PLATFORMS); p++) {
        cl_device_id ids[MAX_DEVICES];
        cl_uint count = 0;
        cl->clGetDeviceIDs(platforms[p], types, MAX_DEVICES, ids, &count);
        for (size_t i = 0; i < count && devices->count < MAX_DEVICES; i++) {
            devices->items[devices->count++] = facts_of(cl, ids[i]);
        }
    }
}

static bool is_named(const DeviceFacts *device, const char *part)
{
    const char *at = device->name;
    while (*at && strncasecmp(at, part, strlen(part)) != 0) {
        at++;
    }
    return *at || !*part;
}

static Rank rank_of(const DeviceFacts *device, const char *wanted, Precision precision)
{
    /* These run on the CPU, and may call themselves GPUs. */
    static const char *const emulators[] = {"llvmpipe", "softpipe", "swiftshader", "basic render",
                                            "oclgrind"};
    if (!is_named(device, wanted) || !device->is_ready ||
        (precision == PRECISION_DOUBLE && !device->has_doubles)) {
        return RANK_UNFIT;
    }
    for (size_t i = 0; i < COUNT_OF(emulators); i++) {
        if (is_named(device, emulators[i])) {
            return RANK_SOFTWARE;
        }
    }
    if (device->type & CL_DEVICE_TYPE_GPU) {
        return device->shares_memory ? RANK_INTEGRATED_GPU : RANK_DISCRETE_GPU;
    }
    return device->type & CL_DEVICE_TYPE_ACCELERATOR ? RANK_ACCELERATOR : RANK_SOFTWARE;
}

static bool refuse(const DeviceList *devices, const char *wanted, Error *error)
{
    char names[NAMES_BYTES] = "";
    const DeviceFacts *named = NULL;
    for (const DeviceFacts *device = devices->items; device < devices->items + devices->count;
         device++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? "; " : "", device->name);
        named = is_named(device, wanted) && !(named && named->is_ready) ? device : named;
    }
    if (devices->count == 0) {
        return error_input(error,
                           "gravity.solver=gpu found no OpenCL device: install the driver "
                           "for your GPU, so that clinfo lists it, or choose another solver");
    }
    if (!named) {
        return error_input(error,
                           "gravity.device: no OpenCL device has '%s' in its name; there are: %s",
                           wanted, names);
    }
    return error_input(error, "the OpenCL device %s %s", named->name,
                       named->is_ready ? "has no double precision: set time.precision=single"
                                       : "is not available, or has no compiler");
}

bool devices_choose(DeviceList *devices, const char *wanted, Precision precision, Error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < devices->count; i++) {
        const DeviceFacts device = devices->items[i];
        const Rank rank = rank_of(&device, wanted, precision);
        if (rank == RANK_UNFIT) {
            continue;
        }
        size_t place = kept++;
        for (; place > 0; place--) {
            const DeviceFacts *before = &devices->items[place - 1];
            const Rank theirs = rank_of(before, wanted, precision);
            if (theirs > rank ||
                (theirs == rank && before->compute_units >= device.compute_units)) {
                break;
            }
            devices->items[place] = *before;
        }
        devices->items[place] = device;
    }
    if (kept == 0) {
        return refuse(devices, wanted, error);
    }
    devices->count = kept;
    return true;
}
