/* The piece of the picture that one thread is drawing. It is small enough to stay in the cache,
 * so the frame as a whole is never held in floats. */
#ifndef GRAVITTY_RENDER_TILE_H
#define GRAVITTY_RENDER_TILE_H

#include "render/frame.h"

enum {
    TILE_WIDTH = 64,
    TILE_HEIGHT = 16,
    TILE_PIXELS = TILE_WIDTH * TILE_HEIGHT,
    SPECIES_SHIFT = 3,
};
_Static_assert(LAYER_GLOWING < 1 << SPECIES_SHIFT, "a layer fits below a species");

typedef struct ColorPlanes {
    float red[TILE_PIXELS];
    float green[TILE_PIXELS];
    float blue[TILE_PIXELS];
} ColorPlanes;

typedef struct Tile {
    _Alignas(MEMORY_ALIGNMENT) ColorPlanes color; /* sRGB, multiplied by the coverage. */
    float coverage[TILE_PIXELS];
    float nearness[TILE_PIXELS]; /* 1 / depth of the nearest solid; 0 where there is none. */
    float layer[TILE_PIXELS];    /* A Layer, with any species above SPECIES_SHIFT. */
    ColorPlanes glow;            /* The linear light that feeds the bloom. */
    float scratch[TILE_PIXELS];  /* Any pass may use it, and leaves it all zeros. */

    size_t index; /* Row by row from the top left. */
    Box box;
    bool drawn;   /* Until it is, the planes hold nothing of meaning. */
    bool glowing; /* The same for `glow`. */
} Tile;

/* A pass calls the first before it draws, and the second too before it adds to the glow. */
void tile_open(Tile *tile);
void tile_open_glow(Tile *tile);

size_t tile_columns(const Frame *frame);
size_t tile_count(const Frame *frame);
Box tile_box(const Frame *frame, size_t index);

/* What the layer plane holds where a body of this colour is. */
static inline int tile_body_layer(const Frame *frame, Rgb color)
{
    return LAYER_BODY | species_of(&frame->species, color) << SPECIES_SHIFT;
}

/* Where the picture's pixel (x, y) is in the planes. */
static inline int tile_offset(const Tile *tile, int x, int y)
{
    return (y - tile->box.top) * TILE_WIDTH + x - tile->box.left;
}

#endif
