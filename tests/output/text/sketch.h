/* A text output, an image of the size it wants, and simple shapes to draw on it. Places and
 * lengths are in cell widths, as the eye sees them. Failures fail the test. */
#ifndef GRAVITTY_TESTS_SKETCH_H
#define GRAVITTY_TESTS_SKETCH_H

#include "output/formats.h"
#include "support/screen.h"
#include "support/unit.h"

typedef struct Point {
    double x, y;
} Point;

typedef struct Sketch {
    Output *output;
    Pool *own_pool;
    Area area;
    ImageSpec spec;
    Image image;
    Snapshot snapshot;
    OutputFrame frame;
    Encoded encoded;
    Screen *screen; /* Of the picture's size, and a row more for a single frame's last newline. */
} Sketch;

/* A single frame, on a black terminal whose cells are twice as tall as wide. */
OutputConfig sketch_config(ColorDepth depth);

/* With no pool in `config`, it makes its own. */
Sketch *sketch_create(const OutputType *type, OutputConfig config, Area area);
void sketch_destroy(Sketch *sketch);

/* These leave the image empty. */
void sketch_resize(Sketch *sketch, Area area);
void sketch_clear(Sketch *sketch);

void sketch_disc(Sketch *sketch, Point centre, double radius, Layer layer, Rgb color);
void sketch_line(Sketch *sketch, Point from, Point to, Layer layer, Rgb color);
void sketch_halo(Sketch *sketch, Point centre, double radius, Rgb color);

/* A bit of everything, placed by the seed. */
void sketch_random(Sketch *sketch, uint64_t seed);

/* Encodes the image as the next frame, and feeds the bytes to the screen. */
void sketch_present(Sketch *sketch);

/* The same on a new screen. */
void sketch_show(Sketch *sketch);

uint32_t sketch_glyph(const Sketch *sketch, int column, int row);

/* Of the cells on the screen whose glyph is not a space. */
int sketch_count_glyphs(const Sketch *sketch);

#endif
