/* Stands for device.c and console.c where there is no Linux. No device opens, so the rest has
 * nothing to do. */
#include "output/fb/console.h"
#include "output/fb/device.h"

bool fb_device_check(Error *error)
{
    return error_input(error, "fb needs the Linux framebuffer, which this build leaves out");
}

bool fb_device_open(FbDevice *device, Error *error)
{
    (void)device;
    return fb_device_check(error);
}

bool fb_device_refresh(FbDevice *device, Error *error)
{
    return fb_device_open(device, error);
}

void fb_device_close(FbDevice *device)
{
    (void)device;
}

bool fb_console_take(Error *error)
{
    return fb_device_check(error);
}

bool fb_console_is_held(void)
{
    return false;
}

int fb_console_wake_fd(void)
{
    return -1;
}

bool fb_console_serve(void)
{
    return false;
}

bool fb_console_is_shown(void)
{
    return false;
}

void fb_console_restore(void)
{
}

void fb_console_give_back(void)
{
}
