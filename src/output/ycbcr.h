/* An image as the planes of limited-range video. */
#ifndef GRAVITTY_OUTPUT_YCBCR_H
#define GRAVITTY_OUTPUT_YCBCR_H

#include "output/output.h"

/* The values are those of ITU-T H.273. */
typedef enum Colorimetry {
    COLORIMETRY_BT709 = 1,
    COLORIMETRY_BT601 = 6,
} Colorimetry;

/* What players assume of untagged video of this size. */
static inline Colorimetry ycbcr_usual_colorimetry(Area area)
{
    return area.width >= 1280 || area.height > 576 ? COLORIMETRY_BT709 : COLORIMETRY_BT601;
}

/* Chroma is 4:2:0, which every player takes once encoded; but encoders refuse 4:2:0 with an odd
 * side, so such a size is 4:4:4. */
static inline bool ycbcr_is_subsampled(const Image *image)
{
    return image->width % 2 == 0 && image->height % 2 == 0;
}

size_t ycbcr_bytes(const Image *image);

/* Appends Y, Cb and Cr. */
void ycbcr_append(const Image *image, Colorimetry colorimetry, Compute compute, Buffer *bytes);

#endif
