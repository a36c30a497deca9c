/* Sixel draws a band of six rows at a time, one colour at a time. This finds what each colour has
 * to draw in a band. Equal neighbouring columns are taken together, as one slab. */
#ifndef GRAVITTY_OUTPUT_SIXEL_MARKS_KERNEL_H
#define GRAVITTY_OUTPUT_SIXEL_MARKS_KERNEL_H

#include <stddef.h>
#include <stdint.h>

#include "base/simd.h"

enum {
    BAND_ROWS = 6
};

typedef struct Band {
    const uint8_t *rows[BAND_ROWS]; /* Those below the picture repeat the first. */
    int row_count;
    int width;
    uint8_t base; /* The colour that needs no marks: the background's, or INDEX_TRANSPARENT. */
} Band;

/* The pixels of one colour in one slab. */
typedef struct Mark {
    uint16_t paint; /* The colour, and above it a bit for each row, the top one lowest. */
    uint16_t slab;
} Mark;

enum {
    MARK_ROWS_SHIFT = 8
};

/* The caller gives the room, for a band one column wider than its widest. */
typedef struct Marks {
    Mark *marks; /* From left to right; BAND_ROWS for each column. */
    size_t mark_count;
    uint16_t *edges;   /* Where each slab begins, then the band's width. */
    uint16_t *scratch; /* BAND_ROWS for each column. */
} Marks;

typedef struct MarkKernels {
    void (*find)(const Band *band, Marks *marks);
} MarkKernels;

SIMD_DECLARE(MarkKernels, mark_kernels);

#endif
