#include "output/kitty/deflater.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "output/convert_kernel.h"

enum {
    STRIP_PIXELS = 65536, /* Six of deflate's windows, so starting afresh costs little. */
    RAW_DEFLATE = -MAX_WBITS,
    MEMORY_LEVEL = 8, /* zlib's default. */
    FLUSH_BYTES = 16, /* What a flush may add to deflateBound. */
};

static const uint8_t ZLIB_HEADER[] = {0x78, 0x01}; /* Deflate, a 32 KiB window, fastest. */

typedef struct Worker {
    z_stream stream;
    uint8_t rgb[3 * STRIP_PIXELS];
} Worker;

typedef struct Strip {
    Buffer deflated;
    uLong checksum;
    size_t rgb_length;
} Strip;

struct Deflater {
    Compute compute;
    Worker *workers;
    LIST_OF(Strip) strips;
};

typedef struct PackJob {
    Deflater *deflater;
    const Image *image;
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
    for (size_t i = 0; i < pool_threads(compute.pool); i++) {
        if (deflateInit2(&workers[i].stream, Z_BEST_SPEED, Z_DEFLATED, RAW_DEFLATE, MEMORY_LEVEL,
                         Z_DEFAULT_STRATEGY) != Z_OK) {
            deflater_destroy(deflater);
            return NULL;
        }
    }
    return deflater;
}

void deflater_destroy(Deflater *deflater)
{
    if (!deflater) {
        return;
    }
    for (size_t i = 0; i < pool_threads(deflater->compute.pool); i++) {
        deflateEnd(&deflater->workers[i].stream);
    }
    for (size_t i = 0; i < deflater->strips.capacity; i++) {
        buffer_release(&deflater->strips.items[i].deflated);
    }
    free(deflater->strips.items);
    free(deflater->workers);
    free(deflater);
}

/* A flush ends a strip on a whole byte, so the next can simply follow it. */
static void pack_strip(void *context, Chunk chunk)
{
    const PackJob *job = context;
    Worker *worker = &job->deflater->workers[chunk.worker];
    Strip *strip = &job->deflater->strips.items[chunk.index];
    const size_t count = chunk.end - chunk.begin;
    SIMD_SELECT(convert_kernels, job->deflater->compute.simd)
        ->rgb(job->image->pixels + chunk.begin, count, worker->rgb);
    strip->rgb_length = 3 * count;
    strip->checksum = adler32_z(adler32(0, NULL, 0), worker->rgb, strip->rgb_length);

    z_stream *stream = &worker->stream;
    deflateReset(stream);
    stream->next_in = worker->rgb;
    stream->avail_in = (uInt)strip->rgb_length;
    stream->avail_out = (uInt)deflateBound(stream, stream->avail_in) + FLUSH_BYTES;
    buffer_clear(&strip->deflated);
    stream->next_out = buffer_reserve(&strip->deflated, stream->avail_out);
    if (stream->next_out) {
        deflate(stream, chunk.index + 1 < job->deflater->strips.count ? Z_SYNC_FLUSH : Z_FINISH);
        strip->deflated.length = stream->total_out;
    }
}

bool deflater_compress(Deflater *deflater, const Image *image, Buffer *packed)
{
    const size_t pixel_count = (size_t)image->width * (size_t)image->height;
    if (!LIST_RESIZE(&deflater->strips, divide_up(pixel_count, STRIP_PIXELS))) {
        return false;
    }
    PackJob job = {deflater, image};
    parallel_for(deflater->compute.pool, pixel_count, STRIP_PIXELS, pack_strip, &job);

    buffer_clear(packed);
    buffer_append(packed, ZLIB_HEADER, sizeof ZLIB_HEADER);
    uLong checksum = adler32(0, NULL, 0);
    for (size_t i = 0; i < deflater->strips.count; i++) {
        const Strip *strip = &deflater->strips.items[i];
        if (strip->deflated.failed) {
            return false;
        }
        buffer_append(packed, strip->deflated.bytes, strip->deflated.length);
        checksum = adler32_combine(checksum, strip->checksum, (z_off_t)strip->rgb_length);
    }
    const uint32_t trailer = htonl((uint32_t)checksum);
    buffer_append(packed, &trailer, sizeof trailer);
    return !packed->failed;
}
