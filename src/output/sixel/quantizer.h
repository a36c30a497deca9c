/* Turns images into indexed images, and keeps the last one, to tell what has changed. */
#ifndef GRAVITTY_OUTPUT_SIXEL_QUANTIZER_H
#define GRAVITTY_OUTPUT_SIXEL_QUANTIZER_H

#include "base/compute.h"
#include "output/sixel/indexed_image.h"
#include "render/image.h"

typedef struct QuantizeRequest {
    const Image *image;
    int colors; /* From 2 to MAX_COLORS. */
    int scale;
    bool alone;        /* The result must not depend on earlier frames. */
    bool want_changes; /* Fill IndexedImage.changes, if the last picture had this shape. */
} QuantizeRequest;

typedef struct Quantized {
    IndexedImage picture; /* Lasts until the next call. */
    bool repeated; /* It is the last picture again. Never so for a frame that stands alone. */
} Quantized;

typedef struct Quantizer Quantizer;

/* NULL when memory is short. */
Quantizer *quantizer_create(Compute compute);
void quantizer_destroy(Quantizer *quantizer);

/* False when memory is short. */
bool quantizer_run(Quantizer *quantizer, const QuantizeRequest *request, Quantized *quantized);

#endif
