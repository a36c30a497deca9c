#include "output/fb/device.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *device_path(void)
{
    const char *path = getenv("FRAMEBUFFER");
    return path && path[0] ? path : "/dev/fb0";
}

static void unmap(FbDevice *device)
{
    if (device->mapping) {
        munmap(device->mapping, device->mapping_bytes);
        device->mapping = NULL;
    }
}

static bool map(FbDevice *device, Error *error)
{
    struct fb_fix_screeninfo fixed;
    struct fb_var_screeninfo mode;
    if (ioctl(device->fd, FBIOGET_FSCREENINFO, &fixed) != 0 ||
        ioctl(device->fd, FBIOGET_VSCREENINFO, &mode) != 0) {
        return error_input(error, "not a framebuffer device");
    }
    if (!fb_layout_read(&device->layout, &fixed, &mode, error)) {
        return false;
    }
    const size_t lead = fixed.smem_start % (size_t)sysconf(_SC_PAGESIZE);
    device->mapping_bytes = lead + fixed.smem_len;
    void *mapping =
        mmap(NULL, device->mapping_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, device->fd, 0);
    if (mapping == MAP_FAILED) {
        return error_runtime(error, "cannot map the framebuffer: %s", strerror(errno));
    }
    device->mapping = mapping;
    device->memory = (uint8_t *)mapping + lead;
    return true;
}

bool fb_device_refresh(FbDevice *device, Error *error)
{
    unmap(device);
    return map(device, error) || error_locate(error, device_path(), 0);
}

bool fb_device_open(FbDevice *device, Error *error)
{
    *device = (FbDevice){.fd = open(device_path(), O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)};
    if (device->fd < 0) {
        return error_input(error,
                           "%s: %s; fb needs a framebuffer device, and a user in the 'video' group",
                           device_path(), strerror(errno));
    }
    if (!fb_device_refresh(device, error)) {
        fb_device_close(device);
        return false;
    }
    return true;
}

void fb_device_close(FbDevice *device)
{
    unmap(device);
    close(device->fd);
}

bool fb_device_check(Error *error)
{
    FbDevice device;
    if (!fb_device_open(&device, error)) {
        return false;
    }
    fb_device_close(&device);
    return true;
}
