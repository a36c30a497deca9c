#include "view/palette.h"

#include "base/scalar.h"

enum {
    GOLDEN_STEP = 34 /* Of PALETTE_COLORS. */
};

/* Pure hues look like plastic. */
#define SATURATION 0.66f

void palette_fill(Palette *palette)
{
    for (int i = 0; i < PALETTE_COLORS; i++) {
        const float share = (float)i / PALETTE_COLORS;
        palette->hues[i] = color_to_linear(color_from_hsv(share, SATURATION, 1.0f));
        /* Blue, through violet and red, to yellow. */
        const float hue = mix_float(0.58f, 1.15f, share);
        palette->ramp[i] =
            color_to_linear(color_from_hsv(hue < 1.0f ? hue : hue - 1.0f, SATURATION, 1.0f));
    }
}

LinearRgb palette_distinct(const Palette *palette, size_t turn)
{
    return palette->hues[turn % PALETTE_COLORS * GOLDEN_STEP % PALETTE_COLORS];
}

LinearRgb palette_ramp(const Palette *palette, double amount)
{
    return palette->ramp[(int)(clamp_double(amount, 0.0, 1.0) * (PALETTE_COLORS - 1) + 0.5)];
}
