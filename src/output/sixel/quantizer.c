#include "output/sixel/quantizer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "output/sixel/palette.h"

typedef LIST_OF(uint8_t) Plane;

struct Quantizer {
    Compute compute;
    Histogram histogram;
    SixelPalette *palette;
    Plane whole;
    Plane changes;
    ColorTable color_table;

    /* Of the last picture. */
    IndexedImage picture;
    uint64_t fingerprint;
    int colors;
};

typedef struct PaintJob {
    const Quantizer *quantizer;
    IndexMap table;
    uint8_t successors[MAX_COLORS]; /* Maps the last picture's indices to the new ones. */
} PaintJob;

Quantizer *quantizer_create(Compute compute)
{
    Quantizer *quantizer = calloc(1, sizeof *quantizer);
    SixelPalette *palette = quantizer ? sixel_palette_create(compute.simd) : NULL;
    if (!palette) {
        free(quantizer);
        return NULL;
    }
    quantizer->compute = compute;
    quantizer->palette = palette;
    return quantizer;
}

void quantizer_destroy(Quantizer *quantizer)
{
    if (quantizer) {
        histogram_release(&quantizer->histogram);
        sixel_palette_destroy(quantizer->palette);
        free(quantizer->whole.items);
        free(quantizer->changes.items);
        free(quantizer);
    }
}

static uint8_t index_of_color(const ColorTable *color_table, Rgb color)
{
    for (int index = 0; index < color_table->count; index++) {
        if (memcmp(&color_table->colors[index], &color, sizeof color) == 0) {
            return (uint8_t)index;
        }
    }
    return INDEX_TRANSPARENT;
}

static void paint_span(void *context, Chunk chunk)
{
    const PaintJob *job = context;
    const Quantizer *quantizer = job->quantizer;
    const size_t stretch = (size_t)quantizer->picture.scale;
    const size_t count = (chunk.end - chunk.begin) * stretch;
    uint8_t *restrict whole = quantizer->whole.items + chunk.begin * stretch;
    SIMD_SELECT(run_kernels, quantizer->compute.simd)
        ->paint(quantizer->histogram.spans[chunk.index], job->table, stretch, whole, whole + count);
    if (quantizer->picture.changes) {
        uint8_t *restrict changes = quantizer->changes.items + chunk.begin * stretch;
        for (size_t i = 0; i < count; i++) {
            changes[i] = job->successors[changes[i]];
        }
        for (size_t i = 0; i < count; i++) {
            changes[i] = changes[i] == whole[i] ? INDEX_TRANSPARENT : whole[i];
        }
    }
}

static bool paint(Quantizer *quantizer, const QuantizeRequest *request, IndexedImage picture,
                  bool with_changes)
{
    if (with_changes) { /* The last picture becomes the changes, in place. */
        const Plane last = quantizer->whole;
        quantizer->whole = quantizer->changes;
        quantizer->changes = last;
        picture.changes = last.items;
    }
    if (!LIST_RESERVE(&quantizer->whole, (size_t)picture.width * (size_t)request->image->height)) {
        return false;
    }
    picture.whole = quantizer->whole.items;
    quantizer->picture = picture;

    const ColorTable last_colors = quantizer->color_table;
    PaintJob job = {
        .quantizer = quantizer,
        .table =
            sixel_palette_fit(quantizer->palette, &quantizer->histogram, request->image->background,
                              request->colors, &quantizer->color_table),
    };
    for (int index = 0; with_changes && index < last_colors.count; index++) {
        job.successors[index] = index_of_color(&quantizer->color_table, last_colors.colors[index]);
    }
    parallel_for(quantizer->compute.pool, quantizer->histogram.pixel_count, HISTOGRAM_SPAN_PIXELS,
                 paint_span, &job);
    return true;
}

bool quantizer_run(Quantizer *quantizer, const QuantizeRequest *request, Quantized *quantized)
{
    const IndexedImage picture = {
        .width = request->image->width * request->scale,
        .height = request->image->height * request->scale,
        .scale = request->scale,
        .color_table = &quantizer->color_table,
    };
    const bool follows = !request->alone && picture.width == quantizer->picture.width &&
                         picture.height == quantizer->picture.height &&
                         picture.scale == quantizer->picture.scale;
    if (!histogram_build(&quantizer->histogram, request->image, quantizer->compute)) {
        return false;
    }
    quantized->repeated = follows && request->colors == quantizer->colors &&
                          quantizer->histogram.fingerprint == quantizer->fingerprint;
    if (request->alone) {
        sixel_palette_forget(quantizer->palette);
    }
    if (quantized->repeated) {
        quantizer->picture.changes = NULL;
    } else if (!paint(quantizer, request, picture, follows && request->want_changes)) {
        quantizer->picture = (IndexedImage){0};
        return false;
    }
    quantizer->fingerprint = quantizer->histogram.fingerprint;
    quantizer->colors = request->colors;
    quantized->picture = quantizer->picture;
    return true;
}
