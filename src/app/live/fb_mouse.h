/* The machine's own mice, for the framebuffer: a console reports no motion itself. The kernel
 * merges mice, touchpads and tablets into one stream of IntelliMouse PS/2 packets. */
#ifndef GRAVITTY_APP_LIVE_FB_MOUSE_H
#define GRAVITTY_APP_LIVE_FB_MOUSE_H

#include "output/output.h"
#include "term/input.h"

typedef struct FbMouse {
    int fd;  /* -1 when there is none that we may read. */
    float x; /* From 0 to 1 across and down the picture. */
    float y;
    unsigned buttons;      /* As the inputs so far have told. */
    unsigned buttons_sent; /* By the last packet. */
    int notches;           /* Of the wheel, yet to be told; positive is down. */
} FbMouse;

/* -1 without the device, or without the `input` group. */
int fb_mouse_open_device(void);

/* In the middle of the picture, reading from `fd`, which must not block. */
FbMouse fb_mouse_at_rest(int fd);

/* False when there is nothing more for now. */
bool fb_mouse_next(FbMouse *mouse, Area picture, UserInput *input);

#endif
