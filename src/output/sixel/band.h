/* Writes one band of sixel in few bytes. The background goes down first, as one run. Each other
 * colour is encoded in strokes, and strokes of many colours share each pass of the pen along the
 * band. A writer is one thread's scratch space. */
#ifndef GRAVITTY_OUTPUT_SIXEL_BAND_H
#define GRAVITTY_OUTPUT_SIXEL_BAND_H

#include "base/buffer.h"
#include "output/sixel/indexed_image.h"
#include "output/sixel/marks_kernel.h"

typedef struct BandText {
    Buffer bytes;
    bool uses_index[MAX_COLORS];
} BandText;

typedef struct BandWriter BandWriter;

/* For bands up to `width` wide. NULL when memory is short. */
BandWriter *band_writer_create(int width, SimdLevel simd);
void band_writer_destroy(BandWriter *writer);

/* Replaces `text`. It is empty if there is nothing to draw, and lacks the move to the next band. */
void band_write(BandWriter *writer, const Band *band, BandText *text);

#endif
