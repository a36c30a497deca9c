/* Summing points of light into a tile, and mapping the sum to what is shown. */
#ifndef GRAVITTY_RENDER_SPHERES_HAZE_KERNEL_H
#define GRAVITTY_RENDER_SPHERES_HAZE_KERNEL_H

#include "render/blur.h"

enum {
    SPARK_FRACTION_BITS = 8
};

/* A point of light, shared among the two by two pixels round it. Its home is the tile that has the
 * lower right one. */
typedef struct Spark {
    uint16_t light[4]; /* The upper halves of the floats of a LightCell. */
    uint16_t x, y;     /* Fixed point: that pixel's place in the tile, and its share. */
    float nearness;
} Spark;

typedef struct SparkRun {
    const Spark *begin;
    const Spark *end;
} SparkRun;

/* A tile's sparks are of two kinds. */
typedef enum SparkPlace {
    SPARK_INNER,
    SPARK_EDGE, /* In its top row or left column, and so lighting a neighbour too. */
    SPARK_PLACES,
} SparkPlace;

/* The snapshot's spheres are cut into slices, and each slice's sparks are sorted by tile and place
 * on their own. So threads share nothing, and every sum runs in the order of the slices. */
typedef struct Haze {
    LIST_OF(Spark) sparks;    /* `slice_size` for each slice. */
    LIST_OF(uint32_t) starts; /* `key_count` + 1 for each slice, counted from its first spark. */
    size_t slice_size;
    size_t slice_count; /* 0 when there is nothing to draw. */
    size_t key_count;
    Blur blur;
} Haze;

static inline SparkRun haze_run(const Haze *haze, size_t slice, size_t tile, SparkPlace first,
                                SparkPlace last)
{
    const Spark *sparks = haze->sparks.items + slice * haze->slice_size;
    const uint32_t *starts =
        haze->starts.items + slice * (haze->key_count + 1) + tile * SPARK_PLACES;
    return (SparkRun){sparks + starts[first], sparks + starts[last + 1]};
}

typedef struct HazeKernels {
    /* Gives the blur its share of one tile's sparks. */
    void (*feed)(const Haze *haze, const Frame *frame, size_t tile);

    void (*draw)(const Haze *haze, const Frame *frame, Tile *tile);
} HazeKernels;

SIMD_DECLARE(HazeKernels, haze_kernels);

#endif
