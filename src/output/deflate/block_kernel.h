/* Deflate (RFC 1951) for rows of pixels. It looks for matches only between whole pixels, at one
 * earlier place each, and so is several times as fast as zlib or libdeflate at their fastest.
 * ISA-L is faster still, but its bytes depend on the CPU. */
#ifndef GRAVITTY_OUTPUT_DEFLATE_BLOCK_KERNEL_H
#define GRAVITTY_OUTPUT_DEFLATE_BLOCK_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/simd.h"

enum {
    BLOCK_PIXELS =
        65536, /* At most. That is six of deflate's windows, so starting afresh costs little. */
    BLOCK_PADDING = 8, /* This many bytes may be read on either side of the rows. */
};

typedef struct PixelRows {
    const uint8_t *bytes;
    size_t count;
    size_t width;
    size_t pixel_bytes; /* 3 or 4 */
    size_t lead_bytes;  /* Before each row's pixels: 0 or 1. */
} PixelRows;

/* Some bytes as they are, and then a copy of earlier ones. */
typedef struct Match {
    uint32_t literals;
    uint16_t length;
    uint16_t distance;
} Match;

typedef struct BlockScratch {
    Match matches[BLOCK_PIXELS + 1];
} BlockScratch;

static inline size_t rows_length(PixelRows rows)
{
    return rows.count * (rows.lead_bytes + rows.width * rows.pixel_bytes);
}

/* No byte takes more than two, and the tables take fewer than 200. */
static inline size_t block_bound(PixelRows rows)
{
    return 2 * rows_length(rows) + 256;
}

typedef struct BlockKernels {
    /* Writes a block that ends on a whole byte, so that the next can simply follow it. Returns its
     * length. */
    size_t (*deflate)(PixelRows rows, bool is_last, BlockScratch *scratch, uint8_t *block);
    uint32_t (*adler32)(const uint8_t *bytes, size_t length);
} BlockKernels;

SIMD_DECLARE(BlockKernels, block_kernels);

#endif
