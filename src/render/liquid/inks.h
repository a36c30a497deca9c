/* The few flat colours of the liquid and of a soft body, as sRGB from 0 to 1. */
#ifndef GRAVITTY_RENDER_LIQUID_INKS_H
#define GRAVITTY_RENDER_LIQUID_INKS_H

#include "render/frame.h"

enum {
    DEPTH_BANDS = 5
};

typedef struct Ink {
    float red, green, blue;
} Ink;

typedef struct WaterInks {
    Ink edge;
    Ink bands[DEPTH_BANDS]; /* From the shallows down. */
    Ink froth;              /* Thin foam. */
    Ink foam;
    Ink paddle;
} WaterInks;

typedef struct BodyInks {
    Ink outline;
    Ink shade;
    Ink fill;
    Ink gloss;
    Ink cheek;
    Ink feature; /* Pupils, lids and mouth. */
    Ink white;
} BodyInks;

WaterInks water_inks(const Frame *frame);
BodyInks body_inks(const Frame *frame, LinearRgb color);

#endif
