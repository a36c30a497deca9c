#include "output/deflate/deflater.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/bounds.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "output/convert_kernel.h"
#include "output/deflate/block_kernel.h"

_Static_assert((int)MAX_IMAGE_SIDE <= (int)BLOCK_PIXELS, "a strip holds at least one row");

enum {
    PNG_FILTER_NONE = 0
};

static const uint8_t ZLIB_HEADER[] = {0x78, 0x01}; /* Deflate, a 32 KiB window, fastest. */

typedef struct Worker {
    BlockScratch scratch;
    uint8_t bytes[(1 + sizeof(Pixel)) * BLOCK_PIXELS + 2 * (size_t)BLOCK_PADDING];
    Buffer block;
} Worker;

typedef struct Strip {
    Buffer deflated;
    uint32_t checksum;
    size_t length; /* Before deflating. */
} Strip;

struct Deflater {
    Compute compute;
    Worker *workers;
    LIST_OF(Strip) strips;
};

typedef struct PackJob {
    Deflater *deflater;
    const Image *image;
    PixelLayout layout;
} PackJob;

Deflater *deflater_create(Compute compute)
{
    Deflater *deflater = calloc(1, sizeof *deflater);
    Worker *workers = deflater ? calloc(pool_threads(compute.pool), sizeof *workers) : NULL;
    if (!workers) {
        free(deflater);
        return NULL;
    }
    *deflater = (Deflater){.compute = compute, .workers = workers};
    return deflater;
}

void deflater_destroy(Deflater *deflater)
{
    if (!deflater) {
        return;
    }
    for (size_t i = 0; i < pool_threads(deflater->compute.pool); i++) {
        buffer_release(&deflater->workers[i].block);
    }
    for (size_t i = 0; i < deflater->strips.capacity; i++) {
        buffer_release(&deflater->strips.items[i].deflated);
    }
    free(deflater->strips.items);
    free(deflater->workers);
    free(deflater);
}

static PixelRows lay_out(const PackJob *job, Chunk chunk, uint8_t *bytes)
{
    const size_t width = (size_t)job->image->width, count = chunk.end - chunk.begin;
    const Pixel *pixels = job->image->pixels + chunk.begin * width;
    if (job->layout == LAYOUT_RGB) {
        SIMD_SELECT(convert_kernels, job->deflater->compute.simd)
            ->rgb(pixels, count * width, bytes);
        return (PixelRows){bytes, count, width, 3, 0};
    }
    const size_t row_bytes = width * sizeof(Pixel);
    for (size_t row = 0; row < count; row++) {
        bytes[row * (1 + row_bytes)] = PNG_FILTER_NONE;
        memcpy(&bytes[row * (1 + row_bytes) + 1], pixels + row * width, row_bytes);
    }
    return (PixelRows){bytes, count, width, sizeof(Pixel), 1};
}

static void pack_strip(void *context, Chunk chunk)
{
    const PackJob *job = context;
    const BlockKernels *kernels = SIMD_SELECT(block_kernels, job->deflater->compute.simd);
    Worker *worker = &job->deflater->workers[chunk.worker];
    Strip *strip = &job->deflater->strips.items[chunk.index];
    const PixelRows rows = lay_out(job, chunk, worker->bytes + BLOCK_PADDING);
    strip->length = rows_length(rows);
    strip->checksum = kernels->adler32(rows.bytes, strip->length);
    buffer_clear(&worker->block);
    buffer_clear(&strip->deflated);
    uint8_t *block = buffer_reserve(&worker->block, block_bound(rows));
    strip->deflated.failed = !block;
    if (block) {
        const bool is_last = chunk.index + 1 == job->deflater->strips.count;
        buffer_append(&strip->deflated, block,
                      kernels->deflate(rows, is_last, &worker->scratch, block));
    }
}

bool deflater_compress(Deflater *deflater, const Image *image, PixelLayout layout, Buffer *packed)
{
    const size_t rows_each = BLOCK_PIXELS / (size_t)image->width;
    if (!LIST_RESIZE(&deflater->strips, divide_up((size_t)image->height, rows_each))) {
        return false;
    }
    PackJob job = {deflater, image, layout};
    parallel_for(deflater->compute.pool, (size_t)image->height, rows_each, pack_strip, &job);

    buffer_append(packed, ZLIB_HEADER, sizeof ZLIB_HEADER);
    uLong checksum = adler32(0, NULL, 0);
    for (size_t i = 0; i < deflater->strips.count; i++) {
        const Strip *strip = &deflater->strips.items[i];
        if (strip->deflated.failed) {
            return false;
        }
        buffer_append(packed, strip->deflated.bytes, strip->deflated.length);
        checksum = adler32_combine(checksum, strip->checksum, (z_off_t)strip->length);
    }
    const uint32_t trailer = htonl((uint32_t)checksum);
    buffer_append(packed, &trailer, sizeof trailer);
    return !packed->failed;
}
