#include "output/pixel_quality.h"

#include "base/scalar.h"

typedef struct Level {
    int scale;
    Shading shading;
    int colors;
    int line_levels;
    float line_width; /* In the image's pixels; 0 leaves it to the renderer. */
    int grid_lines;   /* About how many lie across the picture; 0 leaves it to the renderer. */
} Level;

static const Level LEVELS[LAST_PIXEL_QUALITY_LEVEL + 1] = {
    {1, SHADING_SMOOTH, 255, 0, 0.0f, 0},   {1, SHADING_SMOOTH, 128, 2, 0.9f, 0},
    {1, SHADING_TWO_TONE, 64, 2, 0.9f, 26}, {1, SHADING_TWO_TONE, 36, 2, 0.9f, 17},
    {1, SHADING_FLAT, 28, 1, 0.9f, 17},     {2, SHADING_FLAT, 24, 1, 0.9f, 13},
    {2, SHADING_FLAT, 14, 1, 0.9f, 9},
};

bool pixel_quality_is_halved(int quality_level)
{
    return LEVELS[quality_level].scale > 1;
}

PixelQuality pixel_quality_at(int quality_level, Area area, Rgb backdrop)
{
    const Level *level = &LEVELS[quality_level];
    const int scale = clamp_int(min_int(area.width, area.height), 1, level->scale);
    const int width = area.width / scale;
    const ImageSpec spec = {
        .width = width,
        .height = area.height / scale,
        .shading = level->shading,
        .backdrop = backdrop,
        .line_width = level->line_width,
        .grid_spacing = level->grid_lines > 0 ? (float)width / (float)level->grid_lines : 0.0f,
        .line_levels = level->line_levels,
    };
    return (PixelQuality){spec, scale, level->colors};
}
