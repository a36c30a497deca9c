#include "output/sixel/census.h"

#include <stdlib.h>

#include "base/scalar.h"

static const uint64_t FINGERPRINT_FACTOR = 0x9e3779b97f4a7c15U; /* Any large odd number. */

typedef struct FindJob {
    const RunKernels *kernels;
    const Pixel *pixels;
    Census *census;
} FindJob;

/* The room is for a picture of noise. What a real one leaves untouched never becomes resident. */
static bool make_room(Census *census, size_t pixel_count)
{
    census_release(census);
    census->spans = calloc(divide_up(pixel_count, CENSUS_SPAN_PIXELS), sizeof *census->spans);
    census->run_room = calloc(pixel_count, sizeof *census->run_room);
    census->tallies = calloc(BIN_COUNT, sizeof *census->tallies);
    census->bins = calloc(BIN_COUNT + 1, sizeof *census->bins);
    if (!census->spans || !census->run_room || !census->tallies || !census->bins) {
        return false;
    }
    census->pixel_count = pixel_count;
    return true;
}

static void find_span(void *context, Chunk chunk)
{
    const FindJob *job = context;
    job->census->spans[chunk.index] = job->kernels->find(
        job->pixels + chunk.begin, chunk.end - chunk.begin, job->census->run_room + chunk.begin);
}

static void count_span(Census *census, RunSpan span)
{
    Tally *const tallies = census->tallies;
    uint32_t *next_bin = census->bins + census->bin_count;
    for (size_t i = 0; i < span.count; i++) {
        const Run run = span.runs[i];
        const Tally tally = tallies[run_bin(run)];
        tallies[run_bin(run)] = (Tally){tally.pixels + run_length(run), tally.runs + 1};
        *next_bin = run_bin(run);
        next_bin += tally.runs == 0;
    }
    census->bin_count = (size_t)(next_bin - census->bins);
    census->fingerprint = census->fingerprint * FINGERPRINT_FACTOR + span.hash;
}

bool census_take(Census *census, const Image *image, Compute compute)
{
    const size_t pixel_count = (size_t)image->width * (size_t)image->height;
    if (pixel_count != census->pixel_count && !make_room(census, pixel_count)) {
        return false;
    }
    FindJob job = {SIMD_SELECT(run_kernels, compute.simd), image->pixels, census};
    parallel_for(compute.pool, pixel_count, CENSUS_SPAN_PIXELS, find_span, &job);

    for (size_t i = 0; i < census->bin_count; i++) {
        census->tallies[census->bins[i]] = (Tally){0};
    }
    census->bin_count = 0;
    census->fingerprint = 0;
    for (size_t i = 0; i < divide_up(pixel_count, CENSUS_SPAN_PIXELS); i++) {
        count_span(census, census->spans[i]);
    }
    return true;
}

void census_release(Census *census)
{
    free(census->spans);
    free(census->tallies);
    free(census->run_room);
    free(census->bins);
    *census = (Census){0};
}
