/* What the sixel format offers beyond the table of functions in output/output.h. */
#ifndef GRAVITTY_OUTPUT_SIXEL_FORMAT_H
#define GRAVITTY_OUTPUT_SIXEL_FORMAT_H

#include "output/output.h"

/* Ways to spend fewer bytes on a frame. Zero asks for the best picture. */
typedef struct SixelEconomy {
    int colors;      /* The most to use, if the terminal has that many registers. */
    int enlargement; /* Draw a smaller image, and show each pixel as a square of this side. */
} SixelEconomy;

/* For an output of `sixel_format`. Ask for the wanted image again afterwards. */
void sixel_set_economy(Output *output, SixelEconomy economy);

#endif
