/* The few flat colours of the liquid and of a soft body, as sRGB from 0 to 1. */
#ifndef GRAVITTY_RENDER_LIQUID_COLORS_H
#define GRAVITTY_RENDER_LIQUID_COLORS_H

#include "render/frame.h"

enum {
    DEPTH_BANDS = 5
};

typedef struct FlatColor {
    float red, green, blue;
} FlatColor;

typedef struct WaterColors {
    FlatColor edge;
    FlatColor bands[DEPTH_BANDS]; /* From the shallows down. */
    FlatColor froth;              /* Thin foam. */
    FlatColor foam;
    FlatColor paddle;
} WaterColors;

typedef struct BodyColors {
    FlatColor outline;
    FlatColor shade;
    FlatColor fill;
    FlatColor gloss;
    FlatColor cheek;
    FlatColor feature; /* Pupils, lids and mouth. */
    FlatColor white;
} BodyColors;

typedef struct StoneColors {
    FlatColor outline;
    FlatColor shade;
    FlatColor fill;
    FlatColor moss;
} StoneColors;

StoneColors stone_colors(const Frame *frame);
WaterColors water_colors(const Frame *frame);
BodyColors body_colors(const Frame *frame, LinearRgb color);

#endif
