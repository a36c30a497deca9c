/* The framebuffer device: $FRAMEBUFFER, or else /dev/fb0. Errors name it. */
#ifndef GRAVITTY_OUTPUT_FB_DEVICE_H
#define GRAVITTY_OUTPUT_FB_DEVICE_H

#include "output/fb/layout.h"

typedef struct FbDevice {
    int fd;
    FbLayout layout;
    uint8_t *memory;
    void *mapping; /* Whole pages; `memory` begins in the first. */
    size_t mapping_bytes;
} FbDevice;

/* Changes nothing on the screen. On failure there is nothing to close. */
bool fb_device_open(FbDevice *device, Error *error);
void fb_device_close(FbDevice *device);

/* Whether it would open. */
bool fb_device_check(Error *error);

/* Reads the mode and the panning again, which are others' to change while a console is hidden. */
bool fb_device_refresh(FbDevice *device, Error *error);

#endif
