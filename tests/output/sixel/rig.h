/* A sixel output joined to a screen, and pictures to send through it. */
#ifndef GRAVITTY_TESTS_OUTPUT_SIXEL_RIG_H
#define GRAVITTY_TESTS_OUTPUT_SIXEL_RIG_H

#include "output/output.h"
#include "support/sixel_screen.h"

typedef struct Rig {
    Output *output;
    Pool *own_pool;
    ImageSpec spec;
    SixelScreen screen; /* The size of the area. */
    Encoded encoded;    /* The last frame. */
    OutputFrame next;
} Rig;

/* A config with no pool gets one. */
Rig rig_open(OutputConfig config, Area area);
void rig_close(Rig *rig);

/* Encodes a frame, plays it, and returns how many bytes it took. */
size_t rig_show(Rig *rig, const Image *image);

/* One colour all over. Release it with free(image.pixels). */
Image plain_image(int width, int height, Rgb background);

/* Random colours, each in a run of up to `longest_run` pixels. */
void paint_noise(Image *image, uint64_t seed, int longest_run);

/* A ball, lit from the left. */
void paint_planet(Image *image, int x, int y, int radius, Rgb color);

/* Replaces the picture: a halo, a grid, and `planets` of every hue that move with `frame`. */
void paint_sky(Image *image, int planets, int frame);

Pixel pixel_at(const Image *image, int x, int y);

/* The greatest difference in any channel. */
int pixel_difference(Pixel one, Pixel other);

#endif
