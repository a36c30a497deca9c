#include "base/color.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/portable_math.h"
#include "base/scalar.h"

/* The values are those of CSS. */
static const struct {
    const char *name;
    Rgb color;
} named_colors[] = {
    {"black", {0, 0, 0}},       {"white", {255, 255, 255}}, {"grey", {128, 128, 128}},
    {"gray", {128, 128, 128}},  {"red", {255, 0, 0}},       {"orange", {255, 165, 0}},
    {"yellow", {255, 255, 0}},  {"green", {0, 128, 0}},     {"cyan", {0, 255, 255}},
    {"blue", {0, 0, 255}},      {"navy", {0, 0, 128}},      {"purple", {128, 0, 128}},
    {"magenta", {255, 0, 255}}, {"pink", {255, 192, 203}},  {"brown", {165, 42, 42}},
    {"gold", {255, 215, 0}},
};

bool color_parse(const char *text, Rgb *color)
{
    for (size_t i = 0; i < COUNT_OF(named_colors); i++) {
        if (strcasecmp(text, named_colors[i].name) == 0) {
            *color = named_colors[i].color;
            return true;
        }
    }
    if (text[0] != '#') {
        return false;
    }
    const size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + digits] != '\0' || (digits != 3 && digits != 6)) {
        return false;
    }
    const unsigned long bits = strtoul(text + 1, NULL, 16);
    if (digits == 3) {
        *color = (Rgb){(uint8_t)((bits >> 8) * 17), (uint8_t)((bits >> 4 & 15) * 17),
                       (uint8_t)((bits & 15) * 17)};
    } else {
        *color = (Rgb){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits};
    }
    return true;
}

double color_decode(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : portable_pow((encoded + 0.055) / 1.055, 2.4);
}

double color_encode(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * portable_pow(linear, 1 / 2.4) - 0.055;
}

LinearRgb color_to_linear(Rgb color)
{
    return (LinearRgb){(float)color_decode(color.red / 255.0),
                       (float)color_decode(color.green / 255.0),
                       (float)color_decode(color.blue / 255.0)};
}

static uint8_t hsv_channel(float turns, float saturation, float value)
{
    const float ramp = fabsf(6.0f * (turns - floorf(turns)) - 3.0f) - 1.0f;
    const float level = value * mix_float(1.0f, clamp_float(ramp, 0.0f, 1.0f), saturation);
    return (uint8_t)lrintf(255.0f * level);
}

Rgb color_from_hsv(float hue, float saturation, float value)
{
    return (Rgb){hsv_channel(hue, saturation, value),
                 hsv_channel(hue + 2.0f / 3.0f, saturation, value),
                 hsv_channel(hue + 1.0f / 3.0f, saturation, value)};
}

bool color_is_light(Rgb color)
{
    return 0.299 * color.red + 0.587 * color.green + 0.114 * color.blue > 140.0;
}

static uint8_t encode_byte(float linear)
{
    return (uint8_t)(255.0 * color_encode(clamp_double(linear, 0.0, 1.0)) + 0.5);
}

Rgb color_to_srgb(LinearRgb color)
{
    return (Rgb){encode_byte(color.red), encode_byte(color.green), encode_byte(color.blue)};
}
