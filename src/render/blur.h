/* A cheap wide blur on an image pyramid. Tiles add their light to a low-resolution image. That is
 * downsampled repeatedly, and the levels are weighted and summed on the way back up. Each tile then
 * reads its part of the result. All zeros is ready to use. */
#ifndef GRAVITTY_RENDER_BLUR_H
#define GRAVITTY_RENDER_BLUR_H

#include "render/tile.h"

enum {
    MAX_BLUR_LEVELS = 10,
    BLUR_OCTAVES = 5,
};

/* Red, green, blue and a spare. */
typedef float LightCell __attribute__((vector_size(16)));

/* Sizes are shares of the picture's, so a blur looks the same at any resolution. */
typedef struct BlurStyle {
    float largest_cell;
    float widest;
    float weights[BLUR_OCTAVES]; /* Of the widest blur, of one half as wide, and so on. */
    bool goes_on;                /* The light goes on past the picture's edge; else it is dark. */
} BlurStyle;

typedef struct BlurLevel {
    LightCell *cells; /* The first one; a border lies round them. */
    int width;
    int height;
    ptrdiff_t stride;
    float weight;
} BlurLevel;

typedef struct Blur {
    LIST_OF(LightCell) cells;
    BlurLevel levels[MAX_BLUR_LEVELS]; /* The first covers whole tiles. */
    int level_count;
    int cell_width; /* In pixels, at the first level. Each is a power of two. */
    int cell_height;
    bool goes_on;
} Blur;

/* False when memory is short. */
bool blur_begin(Blur *blur, const Frame *frame, const BlurStyle *style);

/* Blackens the cells of the tile with this box, and returns the first; rows of them are the first
 * level's stride apart. Call it for every tile, from any thread. */
LightCell *blur_open_tile(const Blur *blur, Box box);

/* `finish`, unless it is NULL, is then run over the rows of the first level, its context. */
void blur_spread(Blur *blur, Pool *pool, ChunkFunction *finish);

void blur_release(Blur *blur);

static inline LightCell *blur_row(const BlurLevel *level, int y)
{
    return level->cells + y * level->stride;
}

#endif
