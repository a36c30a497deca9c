/* A screen that plays sixel as a terminal would, with libsixel as its decoder. It follows cursor
 * moves, shows older pixels through transparent ones, and passes over all else. */
#ifndef GRAVITTY_TESTS_SIXEL_SCREEN_H
#define GRAVITTY_TESTS_SIXEL_SCREEN_H

#include "render/image.h"

typedef struct SixelScreen {
    Image image; /* Alpha is 0 where nothing has been drawn, and 255 elsewhere. */
    int cell_width;
    int cell_height;
    int cursor_x; /* In pixels. */
    int cursor_y;

    /* Of the bytes last played. */
    int images;
    int widest;
    int tallest;
    int registers; /* One more than the highest that painted a pixel. */
    size_t painted;
} SixelScreen;

/* Blank, with cells of 10 by 20 pixels. Aborts when memory is short. */
SixelScreen sixel_screen_create(int width, int height);
void sixel_screen_release(SixelScreen *screen);

void sixel_screen_clear(SixelScreen *screen);

/* False if an image is cut short, will not decode, or does not fit on the screen. */
bool sixel_screen_play(SixelScreen *screen, const uint8_t *bytes, size_t length);

/* Peak signal-to-noise ratio of the colours of two images of one size, in dB; infinite if they
 * are equal. */
double image_psnr(const Image *one, const Image *other);

#endif
