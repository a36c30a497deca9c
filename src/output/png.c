/* PNG, with the clear background as alpha. */
#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "output/deflate/deflater.h"
#include "output/formats.h"

typedef struct PngOutput {
    Output base;
    Deflater *deflater;
} PngOutput;

static Output *open_png(const OutputConfig *config, Error *error)
{
    PngOutput *self = calloc(1, sizeof *self);
    if (self && (self->deflater = deflater_create(config->compute))) {
        return &self->base;
    }
    free(self);
    error_no_memory(error);
    return NULL;
}

static void close_png(Output *output)
{
    deflater_destroy(((PngOutput *)output)->deflater);
    free(output);
}

static void append_number(Buffer *bytes, uint32_t number)
{
    buffer_append(bytes, &(uint32_t){htonl(number)}, sizeof number);
}

/* Returns where the chunk's type is. */
static size_t begin_chunk(Buffer *bytes, const char type[4])
{
    append_number(bytes, 0);
    buffer_append(bytes, type, 4);
    return bytes->length - 4;
}

/* Its length goes before it, and its CRC after. */
static void end_chunk(Buffer *bytes, size_t start)
{
    if (!bytes->failed) {
        const size_t length = bytes->length - start;
        memcpy(bytes->bytes + start - 4, &(uint32_t){htonl((uint32_t)length - 4)}, 4);
        append_number(bytes, (uint32_t)crc32(0, bytes->bytes + start, (uInt)length));
    }
}

static bool present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    static const uint8_t eight_bit_rgba[] = {8, 6, 0, 0, 0};
    static const uint8_t perceptual_intent = 0;
    Buffer *bytes = &encoded->bytes;
    buffer_append_text(bytes, "\211PNG\r\n\032\n");
    size_t chunk = begin_chunk(bytes, "IHDR");
    append_number(bytes, (uint32_t)frame->image->width);
    append_number(bytes, (uint32_t)frame->image->height);
    buffer_append(bytes, eight_bit_rgba, sizeof eight_bit_rgba);
    end_chunk(bytes, chunk);

    chunk = begin_chunk(bytes, "sRGB");
    buffer_append(bytes, &perceptual_intent, 1);
    end_chunk(bytes, chunk);

    chunk = begin_chunk(bytes, "IDAT");
    if (!deflater_compress(((PngOutput *)output)->deflater, frame->image, LAYOUT_PNG_RGBA, bytes)) {
        return error_no_memory(error);
    }
    end_chunk(bytes, chunk);
    end_chunk(bytes, begin_chunk(bytes, "IEND"));
    return true;
}

const OutputType png_format = {
    .name = "png",
    .extensions = {"png"},
    .medium = MEDIUM_STILL,
    .one_per_file = true,
    .keeps_alpha = true,
    .open = open_png,
    .present = present,
    .close = close_png,
};
