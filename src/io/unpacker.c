/* Each codec's own library is called. libarchive and gzread would do for a whole file, but on a
 * pipe or a growing file they wait until they have filled a buffer, and libarchive lets an xz
 * stream take any amount of memory. */
#include "io/unpacker.h"

#include <bzlib.h>
#include <lzma.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/scalar.h"

enum {
    GZIP_WINDOW_BITS = MAX_WBITS + 16,
    GZIP_BYTES = 40 << 10,
    BZIP2_BYTES = 3700 << 10, /* With its largest blocks. */
    /* 256 MiB: four times what xz -9 asks for, and twice what zstd --ultra -22 does. */
    MAX_WINDOW_BITS = 28,
    XZ_STATE_BYTES = 1 << 20,
};

typedef enum Outcome {
    OUTCOME_MORE,
    OUTCOME_STREAM_END,
    OUTCOME_DAMAGED, /* From here on they are faults. */
    OUTCOME_TOO_LARGE,
    OUTCOME_NO_MEMORY,
} Outcome;

struct Unpacker {
    const Codec *codec;
    Outcome outcome; /* Of the last call. A stream is open unless it is OUTCOME_STREAM_END. */
    bool was_full;   /* That call ran out of room, so it may have more to give. */
    union {
        z_stream gzip;
        bz_stream bzip2;
        lzma_stream xz;
        ZSTD_DStream *zstd;
    };
};

struct Codec {
    const char *name;
    const char *ending;
    const char *magics[2];
    bool (*open)(Unpacker *unpacker); /* Finds the library's state all zeros. */
    Outcome (*run)(Unpacker *unpacker, Flow *flow);
    size_t (*memory)(const Unpacker *unpacker);
    void (*close)(Unpacker *unpacker);
};

static void move_on(Flow *flow, size_t in_left, size_t out_left)
{
    *flow = (Flow){flow->in + (flow->in_count - in_left), in_left,
                   flow->out + (flow->out_room - out_left), out_left};
}

static bool gzip_open(Unpacker *unpacker)
{
    return inflateInit2(&unpacker->gzip, GZIP_WINDOW_BITS) == Z_OK;
}

static Outcome gzip_run(Unpacker *unpacker, Flow *flow)
{
    z_stream *stream = &unpacker->gzip;
    stream->next_in = (Bytef *)flow->in;
    stream->avail_in = (uInt)flow->in_count;
    stream->next_out = (Bytef *)flow->out;
    stream->avail_out = (uInt)flow->out_room;
    const int status = inflate(stream, Z_NO_FLUSH);
    move_on(flow, stream->avail_in, stream->avail_out);
    return status == Z_OK || status == Z_BUF_ERROR ? OUTCOME_MORE
           : status == Z_STREAM_END                ? OUTCOME_STREAM_END
           : status == Z_MEM_ERROR                 ? OUTCOME_NO_MEMORY
                                                   : OUTCOME_DAMAGED;
}

static size_t gzip_memory(const Unpacker *unpacker)
{
    (void)unpacker;
    return GZIP_BYTES;
}

static void gzip_close(Unpacker *unpacker)
{
    inflateEnd(&unpacker->gzip);
}

static bool bzip2_open(Unpacker *unpacker)
{
    return BZ2_bzDecompressInit(&unpacker->bzip2, 0, 0) == BZ_OK;
}

static Outcome bzip2_run(Unpacker *unpacker, Flow *flow)
{
    bz_stream *stream = &unpacker->bzip2;
    stream->next_in = flow->in;
    stream->avail_in = (unsigned)flow->in_count;
    stream->next_out = flow->out;
    stream->avail_out = (unsigned)flow->out_room;
    const int status = BZ2_bzDecompress(stream);
    move_on(flow, stream->avail_in, stream->avail_out);
    return status == BZ_OK           ? OUTCOME_MORE
           : status == BZ_STREAM_END ? OUTCOME_STREAM_END
           : status == BZ_MEM_ERROR  ? OUTCOME_NO_MEMORY
                                     : OUTCOME_DAMAGED;
}

static size_t bzip2_memory(const Unpacker *unpacker)
{
    (void)unpacker;
    return BZIP2_BYTES;
}

static void bzip2_close(Unpacker *unpacker)
{
    BZ2_bzDecompressEnd(&unpacker->bzip2);
}

static bool xz_open(Unpacker *unpacker)
{
    const uint64_t limit = ((uint64_t)1 << MAX_WINDOW_BITS) + XZ_STATE_BYTES;
    return lzma_stream_decoder(&unpacker->xz, limit, 0) == LZMA_OK;
}

static Outcome xz_run(Unpacker *unpacker, Flow *flow)
{
    lzma_stream *stream = &unpacker->xz;
    stream->next_in = (const uint8_t *)flow->in;
    stream->avail_in = flow->in_count;
    stream->next_out = (uint8_t *)flow->out;
    stream->avail_out = flow->out_room;
    const lzma_ret status = lzma_code(stream, LZMA_RUN);
    move_on(flow, stream->avail_in, stream->avail_out);
    return status == LZMA_OK || status == LZMA_BUF_ERROR ? OUTCOME_MORE
           : status == LZMA_STREAM_END                   ? OUTCOME_STREAM_END
           : status == LZMA_MEMLIMIT_ERROR               ? OUTCOME_TOO_LARGE
           : status == LZMA_MEM_ERROR                    ? OUTCOME_NO_MEMORY
                                                         : OUTCOME_DAMAGED;
}

static size_t xz_memory(const Unpacker *unpacker)
{
    return (size_t)lzma_memusage(&unpacker->xz);
}

static void xz_close(Unpacker *unpacker)
{
    lzma_end(&unpacker->xz);
}

static bool zstd_open(Unpacker *unpacker)
{
    unpacker->zstd = ZSTD_createDStream();
    return unpacker->zstd && !ZSTD_isError(ZSTD_DCtx_setParameter(
                                 unpacker->zstd, ZSTD_d_windowLogMax, MAX_WINDOW_BITS));
}

static Outcome zstd_run(Unpacker *unpacker, Flow *flow)
{
    ZSTD_inBuffer in = {flow->in, flow->in_count, 0};
    ZSTD_outBuffer out = {flow->out, flow->out_room, 0};
    const size_t status = ZSTD_decompressStream(unpacker->zstd, &out, &in);
    const ZSTD_ErrorCode fault = ZSTD_getErrorCode(status);
    move_on(flow, in.size - in.pos, out.size - out.pos);
    return status == 0                                         ? OUTCOME_STREAM_END
           : fault == ZSTD_error_no_error                      ? OUTCOME_MORE
           : fault == ZSTD_error_frameParameter_windowTooLarge ? OUTCOME_TOO_LARGE
           : fault == ZSTD_error_memory_allocation             ? OUTCOME_NO_MEMORY
                                                               : OUTCOME_DAMAGED;
}

static size_t zstd_memory(const Unpacker *unpacker)
{
    return ZSTD_sizeof_DStream(unpacker->zstd);
}

static void zstd_close(Unpacker *unpacker)
{
    ZSTD_freeDStream(unpacker->zstd);
}

#define CALLS(name) name##_open, name##_run, name##_memory, name##_close

static const Codec codecs[] = {
    {"gzip", ".gz", {"\x1F\x8B"}, CALLS(gzip)},
    {"bzip2", ".bz2", {"BZh"}, CALLS(bzip2)},
    {"xz", ".xz", {"\3757zXZ"}, CALLS(xz)},
    /* pzstd begins with a skippable frame. */
    {"zstd", ".zst", {"\x28\xB5\x2F\xFD", "\x50\x2A\x4D\x18"}, CALLS(zstd)},
};

const Codec *codec_of(const char *head, size_t length, bool *undecided)
{
    for (const Codec *codec = codecs; codec < codecs + COUNT_OF(codecs); codec++) {
        for (size_t i = 0; i < COUNT_OF(codec->magics) && codec->magics[i]; i++) {
            const size_t wanted = strlen(codec->magics[i]);
            const bool fits = memcmp(head, codec->magics[i], min_size(length, wanted)) == 0;
            if (fits && length >= wanted) {
                return codec;
            }
            *undecided |= fits;
        }
    }
    return NULL;
}

size_t codec_stem_length(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(codecs); i++) {
        if (strcasecmp(dot, codecs[i].ending) == 0) {
            return (size_t)(dot - path);
        }
    }
    return strlen(path);
}

Unpacker *unpacker_create(const Codec *codec, Error *error)
{
    Unpacker *unpacker = calloc(1, sizeof *unpacker);
    if (!unpacker) {
        error_no_memory(error);
        return NULL;
    }
    unpacker->codec = codec;
    unpacker->outcome = OUTCOME_STREAM_END;
    return unpacker;
}

void unpacker_destroy(Unpacker *unpacker)
{
    if (unpacker && unpacker->outcome != OUTCOME_STREAM_END) {
        unpacker->codec->close(unpacker);
    }
    free(unpacker);
}

/* Tapes and some archivers fill the last block with zeros. */
static void begin_stream(Unpacker *unpacker, Flow *flow)
{
    for (; flow->in_count > 0 && *flow->in == '\0'; flow->in_count--) {
        flow->in++;
    }
    if (flow->in_count > 0) {
        const Codec *codec = unpacker->codec;
        memset(unpacker, 0, sizeof *unpacker);
        unpacker->codec = codec;
        unpacker->outcome = codec->open(unpacker) ? OUTCOME_MORE : OUTCOME_NO_MEMORY;
    }
}

bool unpacker_run(Unpacker *unpacker, Flow *flow, Error *error)
{
    const Codec *codec = unpacker->codec;
    const size_t room = flow->out_room;
    while (unpacker->outcome < OUTCOME_DAMAGED && flow->out_room == room &&
           (flow->in_count > 0 || unpacker->was_full)) {
        if (unpacker->outcome == OUTCOME_STREAM_END) {
            begin_stream(unpacker, flow);
            continue;
        }
        unpacker->outcome = codec->run(unpacker, flow);
        unpacker->was_full = unpacker->outcome == OUTCOME_MORE && flow->out_room == 0;
        if (unpacker->outcome == OUTCOME_STREAM_END) {
            codec->close(unpacker);
        }
    }
    if (flow->out_room < room || unpacker->outcome < OUTCOME_DAMAGED) {
        return true;
    }
    if (unpacker->outcome == OUTCOME_TOO_LARGE) {
        return error_input(error,
                           "the %s data needs a dictionary past the limit of %d MiB; unpack it "
                           "through a pipe",
                           codec->name, 1 << (MAX_WINDOW_BITS - 20));
    }
    return unpacker->outcome == OUTCOME_DAMAGED
               ? error_input(error, "the %s data is damaged", codec->name)
               : error_no_memory(error);
}

bool unpacker_finish(const Unpacker *unpacker, Error *error)
{
    return unpacker->outcome == OUTCOME_STREAM_END ||
           error_input(error, "the %s data is cut short", unpacker->codec->name);
}

size_t unpacker_memory(const Unpacker *unpacker)
{
    return unpacker->outcome == OUTCOME_STREAM_END ? 0 : unpacker->codec->memory(unpacker);
}
