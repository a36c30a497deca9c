/* What the formats that send pixels to a terminal give up at each quality level. Soft lines and
 * smooth shading make most of the bytes, so they go first; larger pixels look worst, so they come
 * last. */
#ifndef GRAVITTY_OUTPUT_PIXEL_QUALITY_H
#define GRAVITTY_OUTPUT_PIXEL_QUALITY_H

#include "output/output.h"

enum {
    LAST_PIXEL_QUALITY_LEVEL = 6
};

typedef struct PixelQuality {
    ImageSpec spec; /* Its line_levels is 0 for the best picture. */
    int scale;      /* Show each pixel of the image as a square of this side. */
    int colors;     /* The most to use. */
} PixelQuality;

PixelQuality pixel_quality_at(int quality_level, Area area, Rgb backdrop);

/* Whether it has half the resolution. */
bool pixel_quality_is_halved(int quality_level);

#endif
