#include "output/sixel/histogram.h"

#include <stdlib.h>

#include "base/scalar.h"

static const uint64_t FINGERPRINT_FACTOR = 0x9e3779b97f4a7c15U; /* Any large odd number. */

typedef struct FindJob {
    const RunKernels *kernels;
    const Pixel *pixels;
    Histogram *histogram;
} FindJob;

/* The room is for a picture of noise. What a real one leaves untouched never becomes resident. */
static bool make_room(Histogram *histogram, size_t pixel_count)
{
    histogram_release(histogram);
    histogram->spans =
        calloc(divide_up(pixel_count, HISTOGRAM_SPAN_PIXELS), sizeof *histogram->spans);
    histogram->run_room = calloc(pixel_count, sizeof *histogram->run_room);
    histogram->counts = calloc(BIN_COUNT, sizeof *histogram->counts);
    histogram->bins = calloc(BIN_COUNT + 1, sizeof *histogram->bins);
    if (!histogram->spans || !histogram->run_room || !histogram->counts || !histogram->bins) {
        return false;
    }
    histogram->pixel_count = pixel_count;
    return true;
}

static void find_span(void *context, Chunk chunk)
{
    const FindJob *job = context;
    job->histogram->spans[chunk.index] = job->kernels->find(
        job->pixels + chunk.begin, chunk.end - chunk.begin, job->histogram->run_room + chunk.begin);
}

static void count_span(Histogram *histogram, RunSpan span)
{
    BinCount *const counts = histogram->counts;
    uint32_t *next_bin = histogram->bins + histogram->bin_count;
    for (size_t i = 0; i < span.count; i++) {
        const Run run = span.runs[i];
        const BinCount count = counts[run_bin(run)];
        counts[run_bin(run)] = (BinCount){count.pixels + run_length(run), count.runs + 1};
        *next_bin = run_bin(run);
        next_bin += count.runs == 0;
    }
    histogram->bin_count = (size_t)(next_bin - histogram->bins);
    histogram->fingerprint = histogram->fingerprint * FINGERPRINT_FACTOR + span.hash;
}

bool histogram_build(Histogram *histogram, const Image *image, Compute compute)
{
    const size_t pixel_count = (size_t)image->width * (size_t)image->height;
    if (pixel_count != histogram->pixel_count && !make_room(histogram, pixel_count)) {
        return false;
    }
    FindJob job = {SIMD_SELECT(run_kernels, compute.simd), image->pixels, histogram};
    parallel_for(compute.pool, pixel_count, HISTOGRAM_SPAN_PIXELS, find_span, &job);

    for (size_t i = 0; i < histogram->bin_count; i++) {
        histogram->counts[histogram->bins[i]] = (BinCount){0};
    }
    histogram->bin_count = 0;
    histogram->fingerprint = 0;
    for (size_t i = 0; i < divide_up(pixel_count, HISTOGRAM_SPAN_PIXELS); i++) {
        count_span(histogram, histogram->spans[i]);
    }
    return true;
}

void histogram_release(Histogram *histogram)
{
    free(histogram->spans);
    free(histogram->counts);
    free(histogram->run_room);
    free(histogram->bins);
    *histogram = (Histogram){0};
}
