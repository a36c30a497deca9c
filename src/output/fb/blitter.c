#include "output/fb/blitter.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "output/fb/row_kernel.h"

enum {
    ROWS_PER_CHUNK = 32
};

typedef struct BlitJob {
    const FbBlitter *blitter;
    const Image *image;
    const FbLayout *layout;
    uint8_t *corner; /* Where the image's top left pixel goes. */
} BlitJob;

static void blit_rows(void *context, Chunk chunk)
{
    const BlitJob *job = context;
    const FbBlitter *blitter = job->blitter;
    const size_t width = (size_t)job->image->width;
    const size_t row_bytes = width * job->layout->pixel_bytes;
    uint32_t *words = blitter->words.items + chunk.worker * width;
    for (size_t y = chunk.begin; y < chunk.end; y++) {
        SIMD_SELECT(fb_row_kernels, blitter->compute.simd)
            ->spell(job->layout, job->image->pixels + y * width, width, y, words);
        uint8_t *shown = blitter->shown.items + y * row_bytes;
        if (blitter->stale || memcmp(shown, words, row_bytes) != 0) {
            memcpy(shown, words, row_bytes);
            memcpy(job->corner + y * job->layout->stride, words, row_bytes);
        }
    }
}

static void blacken(const FbLayout *layout, uint8_t *memory)
{
    for (size_t y = 0; y < (size_t)layout->height; y++) {
        memset(memory + layout->origin + y * layout->stride, 0,
               (size_t)layout->width * layout->pixel_bytes);
    }
}

bool fb_blit(FbBlitter *blitter, const Image *image, const FbLayout *layout, uint8_t *memory)
{
    assert(image->width <= layout->width && image->height <= layout->height);
    const size_t width = (size_t)image->width;
    const size_t height = (size_t)image->height;
    if (!LIST_RESERVE(&blitter->shown, width * height * layout->pixel_bytes) ||
        !LIST_RESERVE(&blitter->words, width * pool_threads(blitter->compute.pool))) {
        return false;
    }
    blitter->stale |= image->width != blitter->width || image->height != blitter->height;
    if (blitter->stale && (image->width < layout->width || image->height < layout->height)) {
        blacken(layout, memory);
    }
    const size_t left = ((size_t)layout->width - width) / 2;
    const size_t top = ((size_t)layout->height - height) / 2;
    BlitJob job = {blitter, image, layout,
                   memory + layout->origin + top * layout->stride + left * layout->pixel_bytes};
    parallel_for(blitter->compute.pool, height, ROWS_PER_CHUNK, blit_rows, &job);
    blitter->stale = false;
    blitter->width = image->width;
    blitter->height = image->height;
    return true;
}

void fb_blitter_release(FbBlitter *blitter)
{
    free(blitter->shown.items);
    free(blitter->words.items);
}
