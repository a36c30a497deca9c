#include "output/sixel/inker.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "output/sixel/palette.h"

typedef LIST_OF(uint8_t) Plane;

struct Inker {
    Compute compute;
    Census census;
    SixelPalette *palette;
    Plane whole;
    Plane changes;
    Inks inks;

    /* Of the last picture. */
    Picture picture;
    uint64_t fingerprint;
    int colors;
};

typedef struct PaintJob {
    const Inker *inker;
    InkTable table;
    uint8_t successors[MAX_INKS]; /* For each ink of the last picture, the new one of its colour. */
} PaintJob;

Inker *inker_create(Compute compute)
{
    Inker *inker = calloc(1, sizeof *inker);
    SixelPalette *palette = inker ? sixel_palette_create(compute.simd) : NULL;
    if (!palette) {
        free(inker);
        return NULL;
    }
    inker->compute = compute;
    inker->palette = palette;
    return inker;
}

void inker_destroy(Inker *inker)
{
    if (inker) {
        census_release(&inker->census);
        sixel_palette_destroy(inker->palette);
        free(inker->whole.items);
        free(inker->changes.items);
        free(inker);
    }
}

static uint8_t ink_of_color(const Inks *inks, Rgb color)
{
    for (int ink = 0; ink < inks->count; ink++) {
        if (memcmp(&inks->colors[ink], &color, sizeof color) == 0) {
            return (uint8_t)ink;
        }
    }
    return INK_NONE;
}

static void paint_span(void *context, Chunk chunk)
{
    const PaintJob *job = context;
    const Inker *inker = job->inker;
    const size_t stretch = (size_t)inker->picture.enlargement;
    const size_t count = (chunk.end - chunk.begin) * stretch;
    uint8_t *restrict whole = inker->whole.items + chunk.begin * stretch;
    SIMD_SELECT(run_kernels, inker->compute.simd)
        ->paint(inker->census.spans[chunk.index], job->table, stretch, whole, whole + count);
    if (inker->picture.changes) {
        uint8_t *restrict changes = inker->changes.items + chunk.begin * stretch;
        for (size_t i = 0; i < count; i++) {
            changes[i] = job->successors[changes[i]];
        }
        for (size_t i = 0; i < count; i++) {
            changes[i] = changes[i] == whole[i] ? INK_NONE : whole[i];
        }
    }
}

static bool paint(Inker *inker, const InkRequest *request, Picture picture, bool with_changes)
{
    if (with_changes) { /* The last picture becomes the changes, in place. */
        const Plane last = inker->whole;
        inker->whole = inker->changes;
        inker->changes = last;
        picture.changes = last.items;
    }
    if (!LIST_RESERVE(&inker->whole, (size_t)picture.width * (size_t)request->image->height)) {
        return false;
    }
    picture.whole = inker->whole.items;
    inker->picture = picture;

    const Inks last_inks = inker->inks;
    PaintJob job = {
        .inker = inker,
        .table = sixel_palette_fit(inker->palette, &inker->census, request->image->background,
                                   request->colors, &inker->inks),
    };
    for (int ink = 0; with_changes && ink < last_inks.count; ink++) {
        job.successors[ink] = ink_of_color(&inker->inks, last_inks.colors[ink]);
    }
    parallel_for(inker->compute.pool, inker->census.pixel_count, CENSUS_SPAN_PIXELS, paint_span,
                 &job);
    return true;
}

bool inker_ink(Inker *inker, const InkRequest *request, Inked *inked)
{
    const Picture picture = {
        .width = request->image->width * request->enlargement,
        .height = request->image->height * request->enlargement,
        .enlargement = request->enlargement,
        .inks = &inker->inks,
    };
    const bool follows = !request->alone && picture.width == inker->picture.width &&
                         picture.height == inker->picture.height &&
                         picture.enlargement == inker->picture.enlargement;
    if (!census_take(&inker->census, request->image, inker->compute)) {
        return false;
    }
    inked->repeated = follows && request->colors == inker->colors &&
                      inker->census.fingerprint == inker->fingerprint;
    if (request->alone) {
        sixel_palette_forget(inker->palette);
    }
    if (inked->repeated) {
        inker->picture.changes = NULL;
    } else if (!paint(inker, request, picture, follows && request->want_changes)) {
        inker->picture = (Picture){0};
        return false;
    }
    inker->fingerprint = inker->census.fingerprint;
    inker->colors = request->colors;
    inked->picture = inker->picture;
    return true;
}
