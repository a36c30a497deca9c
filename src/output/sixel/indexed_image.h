/* A frame in the colours of a palette: what both encoders start from. */
#ifndef GRAVITTY_OUTPUT_SIXEL_INDEXED_IMAGE_H
#define GRAVITTY_OUTPUT_SIXEL_INDEXED_IMAGE_H

#include <stddef.h>

#include "base/color.h"

/* A palette index is the number of a colour register. */
enum {
    INDEX_BACKGROUND = 0,
    INDEX_TRANSPARENT = 255, /* Leave the pixel as it is. */
    MAX_COLORS = 255,
};

/* The busiest come first, since a short number saves bytes at each change of colour. */
typedef struct ColorTable {
    int count;
    Rgb colors[MAX_COLORS];
} ColorTable;

/* Sixel states a channel in whole percent. */
static inline int percent_of_channel(float channel)
{
    return (int)(channel * (100.0f / 255.0f) + 0.5f);
}

typedef struct IndexedImage {
    int width; /* In the terminal's pixels. */
    int height;
    int scale; /* Each row is stored once, and shown this many times. */
    const ColorTable *color_table;
    const uint8_t *whole;
    const uint8_t *changes; /* Transparent where the screen is right already; NULL to draw all. */
} IndexedImage;

/* The part of a picture that goes into one sixel image. */
typedef struct SixelTile {
    int left;
    int top;
    int width;
    int height;
} SixelTile;

/* Row `y` of a tile, in `whole` or in `changes`. */
static inline const uint8_t *picture_row(const IndexedImage *picture, const uint8_t *plane,
                                         SixelTile tile, int y)
{
    const size_t stored_row = (size_t)((tile.top + y) / picture->scale);
    return plane + stored_row * (size_t)picture->width + tile.left;
}

#endif
