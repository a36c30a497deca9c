/* Colours that share a register, and the way to cut them in two. */
#ifndef GRAVITTY_OUTPUT_SIXEL_CLUSTER_H
#define GRAVITTY_OUTPUT_SIXEL_CLUSTER_H

#include "output/sixel/histogram.h"

/* Red, green and blue from 0 to 255, then a zero. */
typedef float Channels __attribute__((vector_size(16)));

static inline float channels_squared_length(Channels channels)
{
    const Channels squares = channels * channels;
    return squares[0] + squares[1] + squares[2];
}

/* The pixels of one bin, as the palette sees them. */
typedef struct Shade {
    Channels color;
    float weight;
    BinCount count;
    unsigned bin : 24;
    unsigned slot : 8;
} Shade;

typedef struct Cluster {
    Shade *shades;
    size_t count;
    float weight;
    float variance;
    size_t cut; /* The shades before this one would go one way, and the rest the other. */
    float gain; /* The weighted squared error that the cut would remove; 0 if there is no cut. */
} Cluster;

/* Measures one or more shades and plans a cut, which reorders them. */
Cluster cluster_measure(Shade *shades, size_t count);

/* The colour to draw it in: a mean that leans hard towards its commonest shades. So a cluster that
 * holds the grid has the grid's colour, whatever else comes and goes in it. */
Channels cluster_color(const Cluster *cluster);

#endif
