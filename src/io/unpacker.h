/* Gzip, bzip2, xz and zstd data, unpacked as it comes and in bounded memory. The data may be a run
 * of streams, as cat or a parallel compressor leaves it. */
#ifndef GRAVITTY_IO_UNPACKER_H
#define GRAVITTY_IO_UNPACKER_H

#include "base/error.h"

typedef struct Codec Codec;
typedef struct Unpacker Unpacker;

/* Bytes to take and room to fill. Each moves on as it is used. */
typedef struct Flow {
    char *in;
    size_t in_count;
    char *out;
    size_t out_room;
} Flow;

/* The codec of data that begins so, or NULL. Sets `undecided` if more bytes might show one. */
const Codec *codec_of(const char *head, size_t length, bool *undecided);

/* The length of a path without an ending such as ".gz", in any letter case. */
size_t codec_stem_length(const char *path);

Unpacker *unpacker_create(const Codec *codec, Error *error);
void unpacker_destroy(Unpacker *unpacker);

/* Gives some bytes, or else takes all that it can. What came before a fault is given first. */
bool unpacker_run(Unpacker *unpacker, Flow *flow, Error *error);

/* For the end of the data: fails if that is within a stream. */
bool unpacker_finish(const Unpacker *unpacker, Error *error);

/* About how many bytes it holds. */
size_t unpacker_memory(const Unpacker *unpacker);

#endif
