/* Colours as files and terminals state them (sRGB bytes), and as light adds up (linear). */
#ifndef GRAVITTY_BASE_COLOR_H
#define GRAVITTY_BASE_COLOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Rgb {
    uint8_t red, green, blue;
} Rgb;

/* 1 is the screen's white; what glows may be brighter. */
typedef struct LinearRgb {
    float red, green, blue;
} LinearRgb;

/* To and from 0xRRGGBB. */
static inline uint32_t color_to_bits(Rgb color)
{
    return (uint32_t)color.red << 16 | (uint32_t)color.green << 8 | color.blue;
}

static inline Rgb color_from_bits(uint32_t bits)
{
    return (Rgb){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits};
}

/* Reads #rgb, #rrggbb or a common name such as "orange". */
bool color_parse(const char *text, Rgb *color);

/* The sRGB transfer curve and its inverse, from 0..1 to 0..1. Slow: make tables of them. */
double color_decode(double encoded);
double color_encode(double linear);

LinearRgb color_to_linear(Rgb color);
Rgb color_to_srgb(LinearRgb color); /* Clips what is brighter than white. */

/* `hue` is in turns from red; the others run from 0 to 1. */
Rgb color_from_hsv(float hue, float saturation, float value);

/* About as two lights would mix. */
Rgb color_mix(Rgb from, Rgb to, float amount);

/* Whether this background wants dark ink. */
bool color_is_light(Rgb color);

/* Bayer's 4 by 4 matrix for an ordered dither, from 0 to 15. A row is a word, and an entry a
 * hexadecimal digit, so that a loop over x vectorizes. */
static inline uint32_t bayer_entry(uint32_t x, uint32_t y)
{
    static const uint32_t rows[] = {0xa280, 0x6e4c, 0x91b3, 0x5d7f};
    return rows[y % 4] >> 4 * (x % 4) & 15;
}

#endif
