#include "output/fb/layout.h"

#include <linux/fb.h>

#include "base/bounds.h"

enum {
    WIDEST_CHANNEL = 10, /* Bits. */
};

static bool field_fits(struct fb_bitfield field, uint32_t pixel_bits)
{
    return field.length <= WIDEST_CHANNEL && field.offset < pixel_bits &&
           field.offset + field.length <= pixel_bits && !field.msb_right;
}

static bool is_true_color(const struct fb_fix_screeninfo *fixed,
                          const struct fb_var_screeninfo *mode)
{
    const uint32_t bits = mode->bits_per_pixel;
    return fixed->type == FB_TYPE_PACKED_PIXELS && fixed->visual == FB_VISUAL_TRUECOLOR &&
           (bits == 16 || bits == 24 || bits == 32) && field_fits(mode->red, bits) &&
           field_fits(mode->green, bits) && field_fits(mode->blue, bits) &&
           (mode->transp.length == 0 || field_fits(mode->transp, bits));
}

bool fb_layout_read(FbLayout *layout, const struct fb_fix_screeninfo *fixed,
                    const struct fb_var_screeninfo *mode, Error *error)
{
    if (!is_true_color(fixed, mode)) {
        return error_input(error,
                           "its %u-bit mode is not true colour at 16, 24 or 32 bits; "
                           "try 'fbset -depth 32'",
                           mode->bits_per_pixel);
    }
    if (mode->xres == 0 || mode->yres == 0 || mode->xres > MAX_IMAGE_SIDE ||
        mode->yres > MAX_IMAGE_SIDE) {
        return error_input(error, "it is %ux%u pixels; a side must be from 1 to %d", mode->xres,
                           mode->yres, MAX_IMAGE_SIDE);
    }
    const size_t pixel_bytes = mode->bits_per_pixel / 8;
    /* Some old drivers leave the stride out. */
    const size_t stride =
        fixed->line_length ? fixed->line_length : mode->xres_virtual * pixel_bytes;
    const size_t origin = mode->yoffset * stride + mode->xoffset * pixel_bytes;
    const size_t row_bytes = mode->xres * pixel_bytes;
    if (row_bytes > stride || origin + (mode->yres - 1) * stride + row_bytes > fixed->smem_len) {
        return error_input(error, "what it shows lies outside its memory");
    }
    *layout = (FbLayout){
        .width = (int)mode->xres,
        .height = (int)mode->yres,
        .origin = origin,
        .stride = stride,
        .pixel_bytes = pixel_bytes,
        .red = {mode->red.offset, mode->red.length},
        .green = {mode->green.offset, mode->green.length},
        .blue = {mode->blue.offset, mode->blue.length},
        .alpha = {mode->transp.length > 0 ? mode->transp.offset : 0, mode->transp.length},
    };
    return true;
}
