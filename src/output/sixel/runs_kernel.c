#include "output/sixel/runs_kernel.h"

#include "base/scalar.h"
#include "base/simd/lanes.h"

/* No run crosses a block, so a block's run ends fit one word and a run one wide store. */
enum {
    BLOCK_PIXELS = 64
};

/* A bit for each pixel that is the last of its run. */
static inline uint64_t find_run_ends(const Pixel *pixels, size_t count)
{
    const Pixel bin_part = {256 - BIN_SIDE, 256 - BIN_SIDE, 256 - BIN_SIDE, 0};
    uint32_t bin_bits;
    memcpy(&bin_bits, &bin_part, sizeof bin_bits);

    uint64_t alike = 0;
    for (size_t at = 0; at < count; at += LANES) {
        BitLanes here;
        BitLanes next;
        memcpy(&here, pixels + at, sizeof here);
        memcpy(&next, pixels + at + 1, sizeof next);
        alike |= (uint64_t)lanes_bits(((here ^ next) & bin_bits) == 0) << at;
    }
    const uint64_t last = (uint64_t)1 << (count - 1);
    return (~alike & (last - 1)) | last;
}

/* Notes each run as its last pixel, with the length in place of alpha. */
static inline Run *find_in_block(const Pixel *pixels, size_t count, Run *runs)
{
    size_t begin = 0;
    for (uint64_t ends = find_run_ends(pixels, count); ends != 0; ends &= ends - 1) {
        const size_t last = (size_t)__builtin_ctzll(ends);
        memcpy(runs, &pixels[last], sizeof(Pixel));
        ((uint8_t *)runs++)[offsetof(Pixel, alpha)] = (uint8_t)(last + 1 - begin);
        begin = last + 1;
    }
    return runs;
}

/* Turns the notes into runs. The hash is a sum, so that it vectorizes, of each run scrambled with
 * its place by two large odd multipliers. */
static RunSpan finish_runs(Run *runs, size_t count)
{
    uint32_t hash = 0;
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        const uint32_t note = runs[i];
        const Rgb color = {(uint8_t)note, (uint8_t)(note >> 8), (uint8_t)(note >> 16)};
        runs[i] = bin_of(color) | note >> 24 << RUN_LENGTH_SHIFT;
        uint32_t mixed = runs[i] + i * 0x9e3779b9U;
        mixed = (mixed ^ mixed >> 16) * 0x85ebca6bU;
        mixed = (mixed ^ mixed >> 13) * 0x9e3779b9U;
        hash += mixed ^ mixed >> 16;
    }
    return (RunSpan){runs, count, hash};
}

static RunSpan find(const Pixel *pixels, size_t count, Run *runs)
{
    Run *next = runs;
    size_t at = 0;
    for (; at + BLOCK_PIXELS <= count; at += BLOCK_PIXELS) {
        next = find_in_block(pixels + at, BLOCK_PIXELS, next);
    }
    if (at < count) {
        next = find_in_block(pixels + at, count - at, next);
    }
    return finish_runs(runs, (size_t)(next - runs));
}

static inline uint8_t index_of_run(IndexMap table, Run run)
{
    return table.index_of_slot[table.slot_of_bin[run_bin(run)]];
}

static void paint(RunSpan span, IndexMap table, size_t stretch, uint8_t *indices,
                  const uint8_t *end)
{
    const Run *run = span.runs;
    /* A fixed size is one store. Later runs cover the excess. */
    for (; stretch == 1 && end - indices >= BLOCK_PIXELS; run++) {
        const Run here = *run;
        memset(indices, index_of_run(table, here), BLOCK_PIXELS);
        indices += run_length(here);
    }
    for (; run < span.runs + span.count; run++) {
        const size_t length = run_length(*run) * stretch;
        memset(indices, index_of_run(table, *run), length);
        indices += length;
    }
}

/* Capped so that three fit 16 bits, which doubles the lanes. */
static inline uint16_t squared_gap(uint16_t a, uint16_t b)
{
    const int16_t gap = (int16_t)(a - b);
    return min_uint16((uint16_t)(gap * gap), UINT16_MAX / 3 - 1);
}

static Nearest nearest(const ColorSet *set, Rgb color)
{
    uint16_t squares[COLOR_SET_SIZE];
    uint16_t best = UINT16_MAX;
    for (int i = 0; i < COLOR_SET_SIZE; i++) {
        squares[i] = (uint16_t)(squared_gap(set->red[i], color.red) +
                                squared_gap(set->green[i], color.green) +
                                squared_gap(set->blue[i], color.blue)) |
                     set->vacancy[i];
        best = min_uint16(best, squares[i]);
    }
    uint16_t index = UINT16_MAX;
    for (uint16_t i = 0; i < (uint16_t)COLOR_SET_SIZE; i++) {
        index = min_uint16(index, i | (uint16_t) - (squares[i] != best));
    }
    return (Nearest){index, best};
}

const RunKernels SIMD_NAME(run_kernels) = {find, paint, nearest};
