/* What a terminal would show beside the picture, drawn into it: a console in graphics mode has no
 * text, and no pointer. */
#ifndef GRAVITTY_APP_LIVE_FB_OVERLAY_H
#define GRAVITTY_APP_LIVE_FB_OVERLAY_H

#include "base/memory.h"
#include "render/image.h"

typedef struct FbMarks {
    const char *status; /* ASCII, in lines; "" for none. */
    const char *help;   /* The same. */
    bool pointer;
    float pointer_x; /* From 0 to 1 across and down the picture. */
    float pointer_y;
} FbMarks;

/* All zeros at first. Release it with free(overlay.pixels.items). */
typedef struct FbOverlay {
    LIST_OF(Pixel) pixels;
    Image image;
    int help_left; /* In pixels, as last drawn. */
} FbOverlay;

/* A copy of the picture with the marks on it, until the next call. NULL when memory is short. */
const Image *fb_overlay_draw(FbOverlay *overlay, const Image *picture, const FbMarks *marks);

/* Turns a place, from 0 to 1 across and down the picture, into a column and a row of the help. */
void fb_overlay_locate(const FbOverlay *overlay, float *x, float *y);

#endif
