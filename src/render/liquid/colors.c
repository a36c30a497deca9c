#include "render/liquid/colors.h"

#define HEX(code)                                                                    \
    {                                                                                \
        ((code) >> 16) / 255.0f, ((code) >> 8 & 255) / 255.0f, ((code)&255) / 255.0f \
    }

static const WaterColors on_dark = {
    .edge = HEX(0xB5F1FF),
    .bands = {HEX(0x3FC1F2), HEX(0x27A0E6), HEX(0x1B7FD4), HEX(0x1761BA), HEX(0x15489B)},
    .froth = HEX(0x74D0F7),
    .foam = HEX(0xF2FDFF),
    .paddle = HEX(0xFFE9A8),
};

/* A pale edge would melt into a light background, so there it is a dark one. */
static const WaterColors on_light = {
    .edge = HEX(0x1679C9),
    .bands = {HEX(0x6BD0F7), HEX(0x47B6F0), HEX(0x2F99E3), HEX(0x247CD1), HEX(0x1F62B8)},
    .froth = HEX(0xA5E5FC),
    .foam = HEX(0xE6F9FF),
    .paddle = HEX(0xE8890C),
};

WaterColors water_colors(const Frame *frame)
{
    return frame->light_background ? on_light : on_dark;
}

StoneColors stone_colors(const Frame *frame)
{
    static const StoneColors dark = {HEX(0x3A2C3F), HEX(0x6E5A66), HEX(0x8A7378), HEX(0x6FBF5B)};
    static const StoneColors light = {HEX(0x54414C), HEX(0x9A8384), HEX(0xB39C96), HEX(0x5DB04B)};
    return frame->light_background ? light : dark;
}

static FlatColor blend(FlatColor from, FlatColor to, float amount)
{
    return (FlatColor){mix_float(from.red, to.red, amount), mix_float(from.green, to.green, amount),
                       mix_float(from.blue, to.blue, amount)};
}

BodyColors body_colors(const Frame *frame, LinearRgb color)
{
    const Rgb bytes = frame_flat_color(frame, color, 1.0f);
    const FlatColor fill = {bytes.red / 255.0f, bytes.green / 255.0f, bytes.blue / 255.0f};
    const FlatColor white = HEX(0xFFFFFF);
    const FlatColor night = HEX(0x2A1238);
    const FlatColor rose = HEX(0xFF4F7B);
    return (BodyColors){.outline = blend(fill, night, 0.55f),
                        .shade = blend(fill, night, 0.17f),
                        .fill = fill,
                        .gloss = blend(fill, white, 0.65f),
                        .cheek = blend(fill, rose, 0.5f),
                        .feature = night,
                        .white = white};
}
