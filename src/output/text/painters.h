/* The ways of filling a canvas. Each sets every cell, and fails only when memory is short. */
#ifndef GRAVITTY_OUTPUT_TEXT_PAINTERS_H
#define GRAVITTY_OUTPUT_TEXT_PAINTERS_H

#include "output/text/canvas.h"

/* The pixels in a cell. */
enum {
    ASCII_CELL_WIDTH = 6,
    ASCII_CELL_HEIGHT = 12,
};

/* These two need the image's layers, and just that many pixels to a cell. */
bool ascii_paint(Canvas *canvas);
bool braille_paint(Canvas *canvas);

/* This takes the same pixels to a cell as braille. With no layers, every cell is a mosaic. */
bool symbols_paint(Canvas *canvas);

/* In true colour, this takes an image of any size up to MAX_IMAGE_SIDE, and needs no layers. */
bool blocks_paint(Canvas *canvas);

#endif
