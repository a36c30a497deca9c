/* Which colours a picture holds, and how much of each. Every pixel is counted, so the smallest
 * planet is too. */
#ifndef GRAVITTY_OUTPUT_SIXEL_HISTOGRAM_H
#define GRAVITTY_OUTPUT_SIXEL_HISTOGRAM_H

#include "base/compute.h"
#include "output/sixel/runs_kernel.h"

/* The pixels of one bin. */
typedef struct BinCount {
    uint32_t pixels;
    uint32_t runs;
} BinCount;

/* Pixels in one thread's share of the work: some tens of microseconds. */
enum {
    HISTOGRAM_SPAN_PIXELS = 16384
};

/* All zeros is an empty histogram. */
typedef struct Histogram {
    size_t pixel_count;
    RunSpan *spans; /* One for each HISTOGRAM_SPAN_PIXELS. */
    Run *run_room;
    BinCount *counts; /* By bin. */
    uint32_t *bins;   /* Those that hold any pixel, in order of first appearance. */
    size_t bin_count;
    uint64_t fingerprint; /* A hash of the runs. */
} Histogram;

/* False when memory is short. It takes memory only when the image's size has changed. */
bool histogram_build(Histogram *histogram, const Image *image, Compute compute);

void histogram_release(Histogram *histogram);

#endif
