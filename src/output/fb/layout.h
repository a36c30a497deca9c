/* Where a framebuffer keeps the pixels that it shows, and how it spells one. */
#ifndef GRAVITTY_OUTPUT_FB_LAYOUT_H
#define GRAVITTY_OUTPUT_FB_LAYOUT_H

#include <stdint.h>

#include "base/error.h"

typedef struct FbField {
    uint32_t offset; /* In bits, as is the length. */
    uint32_t length;
} FbField;

typedef struct FbLayout {
    int width;
    int height;
    size_t origin; /* The byte of the top left pixel, which panning moves. */
    size_t stride;
    size_t pixel_bytes; /* 2, 3 or 4. */
    FbField red, green, blue, alpha;
} FbLayout;

struct fb_fix_screeninfo;
struct fb_var_screeninfo;

/* From what the driver says. Refuses a mode that is not true colour, or that does not fit. */
bool fb_layout_read(FbLayout *layout, const struct fb_fix_screeninfo *fixed,
                    const struct fb_var_screeninfo *mode, Error *error);

#endif
