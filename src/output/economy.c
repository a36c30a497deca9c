#include "output/economy.h"

#include "base/scalar.h"

typedef struct Level {
    int enlargement;
    int colors;
    int line_levels;
    float line_width; /* In the image's pixels; 0 leaves it to the renderer. */
    int grid_lines;   /* About how many lie across the picture; 0 leaves it to the renderer. */
} Level;

/* Each takes about three quarters of the bytes of the one before. */
static const Level LEVELS[ECONOMY_MOST_THRIFT + 1] = {
    {1, 255, 0, 0.0f, 0}, {1, 128, 2, 0.9f, 0}, {1, 96, 2, 0.9f, 26},
    {1, 64, 2, 0.9f, 17}, {2, 48, 2, 0.8f, 17}, {2, 28, 2, 0.8f, 11},
};

Economy economy_at(int thrift, Area area, Rgb backdrop)
{
    const Level *level = &LEVELS[thrift];
    const int enlargement = clamp_int(min_int(area.width, area.height), 1, level->enlargement);
    const int width = area.width / enlargement;
    const ImageSpec spec = {
        .width = width,
        .height = area.height / enlargement,
        .backdrop = backdrop,
        .line_width = level->line_width,
        .grid_spacing = level->grid_lines > 0 ? (float)width / (float)level->grid_lines : 0.0f,
        .line_levels = level->line_levels,
    };
    return (Economy){spec, enlargement, level->colors};
}
