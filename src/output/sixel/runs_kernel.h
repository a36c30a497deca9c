/* The loops over pixels and colours. A picture is read once, into runs of like pixels, and all
 * later work is in proportion to those: empty sky costs next to nothing. */
#ifndef GRAVITTY_OUTPUT_SIXEL_RUNS_KERNEL_H
#define GRAVITTY_OUTPUT_SIXEL_RUNS_KERNEL_H

#include "base/simd.h"
#include "output/sixel/color_set.h"
#include "render/image.h"

/* Colour space is cut into cubic bins, and colours in one bin count as alike. */
enum {
    BIN_SIDE = 4,
    BINS_ALONG = 256 / BIN_SIDE,
    BIN_COUNT = BINS_ALONG * BINS_ALONG * BINS_ALONG,
};

static inline uint32_t bin_of(Rgb color)
{
    return (uint32_t)color.red / BIN_SIDE +
           ((uint32_t)color.green / BIN_SIDE + (uint32_t)color.blue / BIN_SIDE * BINS_ALONG) *
               BINS_ALONG;
}

/* Pixels of one bin, in reading order: the bin, and above it their number. A run may go on into
 * the next row. */
typedef uint32_t Run;

enum {
    RUN_LENGTH_SHIFT = 24
};

static inline uint32_t run_bin(Run run)
{
    return run % BIN_COUNT;
}

static inline uint32_t run_length(Run run)
{
    return run >> RUN_LENGTH_SHIFT;
}

typedef struct RunSpan {
    const Run *runs;
    size_t count;
    uint32_t hash;
} RunSpan;

/* A bin belongs to a slot of the palette, and a slot is drawn with a colour. */
typedef struct IndexMap {
    const uint8_t *slot_of_bin;
    const uint8_t *index_of_slot;
} IndexMap;

typedef struct Nearest {
    int index;
    int squared_distance;
} Nearest;

typedef struct RunKernels {
    /* Writes at most `count` runs. Reads up to a vector past the pixels. */
    RunSpan (*find)(const Pixel *pixels, size_t count, Run *runs);
    /* Writes `stretch` indices for each pixel, which fills `indices` up to `end`. */
    void (*paint)(RunSpan span, IndexMap table, size_t stretch, uint8_t *indices,
                  const uint8_t *end);
    /* A channel that is more than 147 away counts as that far. */
    Nearest (*nearest)(const ColorSet *set, Rgb color);
} RunKernels;

SIMD_DECLARE(RunKernels, run_kernels);

#endif
