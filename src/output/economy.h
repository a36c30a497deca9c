/* What the formats that send pixels to a terminal give up at each level of thrift. Lines make most
 * of the bytes, so they go first; larger pixels look worst, so they come last. */
#ifndef GRAVITTY_OUTPUT_ECONOMY_H
#define GRAVITTY_OUTPUT_ECONOMY_H

#include "output/output.h"

enum {
    ECONOMY_MOST_THRIFT = 5
};

typedef struct Economy {
    ImageSpec spec;  /* Its line_levels is 0 for the best picture. */
    int enlargement; /* Show each pixel of the image as a square of this side. */
    int colors;      /* The most to use. */
} Economy;

Economy economy_at(int thrift, Area area, Rgb backdrop);

#endif
