/* Raw video in Matroska (RFC 9559), with its colours tagged. It is also what ffmpeg is fed for MP4
 * and WebM. The header has one length, and each frame is a cluster that is timed by its number, so
 * the slices of a render join. */
#include <assert.h>
#include <string.h>

#include "output/formats.h"
#include "output/ycbcr.h"

typedef enum Element {
    EBML_HEADER = 0x1A45DFA3,
    DOC_TYPE = 0x4282,
    DOC_TYPE_VERSION = 0x4287,
    DOC_TYPE_READ_VERSION = 0x4285,
    SEGMENT = 0x18538067,
    INFO = 0x1549A966,
    TIMESTAMP_SCALE = 0x2AD7B1,
    MUXING_APP = 0x4D80,
    WRITING_APP = 0x5741,
    TRACKS = 0x1654AE6B,
    TRACK_ENTRY = 0xAE,
    TRACK_NUMBER = 0xD7,
    TRACK_UID = 0x73C5,
    TRACK_TYPE = 0x83,
    DEFAULT_DURATION = 0x23E383,
    CODEC_ID = 0x86,
    VIDEO = 0xE0,
    FLAG_INTERLACED = 0x9A,
    PIXEL_WIDTH = 0xB0,
    PIXEL_HEIGHT = 0xBA,
    UNCOMPRESSED_FOURCC = 0x2EB524,
    COLOUR = 0x55B0,
    MATRIX_COEFFICIENTS = 0x55B1,
    CHROMA_SITING_HORZ = 0x55B7,
    CHROMA_SITING_VERT = 0x55B8,
    RANGE = 0x55B9,
    TRANSFER_CHARACTERISTICS = 0x55BA,
    PRIMARIES = 0x55BB,
    CLUSTER = 0x1F43B675,
    TIMESTAMP = 0xE7,
    SIMPLE_BLOCK = 0xA3,
    VOID = 0xEC,
} Element;

enum {
    HEADER_BYTES = 512, /* gravitty(1) promises it. */
    FIELD_BYTES = 8,    /* Of every number, and of a parent's size. */
    MICROSECONDS = 1000000,
    NANOSECONDS = 1000000000,

    TYPE_VIDEO = 1,
    PROGRESSIVE = 2,
    SITED_HALFWAY = 2,
    RANGE_LIMITED = 1,
    TRANSFER_BT709 = 1, /* As all video has. Told sRGB, mpv converts it, and shifts the colours. */
    PRIMARIES_BT709 = 1,
};

static void put_big_endian(Buffer *bytes, uint64_t value, int length)
{
    for (int i = length - 1; i >= 0; i--) {
        buffer_append(bytes, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    }
}

static void put_id(Buffer *bytes, Element id)
{
    put_big_endian(bytes, id, 1 + (id > 0xFF) + (id > 0xFFFF) + (id > 0xFFFFFF));
}

static void put_number(Buffer *bytes, Element id, uint64_t value)
{
    put_id(bytes, id);
    put_big_endian(bytes, 0x80 | FIELD_BYTES, 1);
    put_big_endian(bytes, value, FIELD_BYTES);
}

static void put_text(Buffer *bytes, Element id, const char *text)
{
    put_id(bytes, id);
    put_big_endian(bytes, 0x80 | strlen(text), 1);
    buffer_append_text(bytes, text);
}

/* Returns where its contents begin. Its size is "unknown" until it is ended. */
static size_t begin(Buffer *bytes, Element id)
{
    put_id(bytes, id);
    put_big_endian(bytes, 0x01FFFFFFFFFFFFFF, FIELD_BYTES);
    return bytes->length;
}

static void end(Buffer *bytes, size_t start)
{
    for (size_t i = 0; i < FIELD_BYTES - 1 && !bytes->failed; i++) {
        bytes->bytes[start - 1 - i] = (uint8_t)((uint64_t)(bytes->length - start) >> 8 * i);
    }
}

static void put_video(Buffer *bytes, const Image *image, Colorimetry colorimetry)
{
    const size_t video = begin(bytes, VIDEO);
    put_number(bytes, FLAG_INTERLACED, PROGRESSIVE);
    put_number(bytes, PIXEL_WIDTH, (uint64_t)image->width);
    put_number(bytes, PIXEL_HEIGHT, (uint64_t)image->height);
    put_text(bytes, UNCOMPRESSED_FOURCC, ycbcr_is_subsampled(image) ? "I420" : "444P");
    const size_t colour = begin(bytes, COLOUR);
    put_number(bytes, MATRIX_COEFFICIENTS, colorimetry);
    put_number(bytes, CHROMA_SITING_HORZ, SITED_HALFWAY);
    put_number(bytes, CHROMA_SITING_VERT, SITED_HALFWAY);
    put_number(bytes, RANGE, RANGE_LIMITED);
    put_number(bytes, TRANSFER_CHARACTERISTICS, TRANSFER_BT709);
    put_number(bytes, PRIMARIES, PRIMARIES_BT709);
    end(bytes, colour);
    end(bytes, video);
}

static void put_header(Buffer *bytes, const Image *image, Colorimetry colorimetry, int fps)
{
    const size_t header_end = bytes->length + HEADER_BYTES;
    const size_t header = begin(bytes, EBML_HEADER);
    put_text(bytes, DOC_TYPE, "matroska");
    put_number(bytes, DOC_TYPE_VERSION, 4);
    put_number(bytes, DOC_TYPE_READ_VERSION, 2);
    end(bytes, header);

    begin(bytes, SEGMENT);
    const size_t info = begin(bytes, INFO);
    put_number(bytes, TIMESTAMP_SCALE, NANOSECONDS / MICROSECONDS);
    put_text(bytes, MUXING_APP, "gravitty");
    put_text(bytes, WRITING_APP, "gravitty");
    end(bytes, info);

    const size_t tracks = begin(bytes, TRACKS);
    const size_t track = begin(bytes, TRACK_ENTRY);
    put_number(bytes, TRACK_NUMBER, 1);
    put_number(bytes, TRACK_UID, 1);
    put_number(bytes, TRACK_TYPE, TYPE_VIDEO);
    put_number(bytes, DEFAULT_DURATION, (uint64_t)(NANOSECONDS / fps));
    put_text(bytes, CODEC_ID, "V_UNCOMPRESSED");
    put_video(bytes, image, colorimetry);
    end(bytes, track);
    end(bytes, tracks);

    const size_t padding = begin(bytes, VOID);
    assert(padding <= header_end);
    while (bytes->length < header_end && !bytes->failed) {
        put_big_endian(bytes, 0, 1);
    }
    end(bytes, padding);
}

/* The matrix is the one that players guess, so the colours hold even where the tag is lost. */
static bool present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    static const uint8_t key_frame_of_track_1[] = {0x81, 0, 0, 0x80};
    (void)error;
    const Image *image = frame->image;
    const Colorimetry colorimetry = ycbcr_usual_colorimetry((Area){image->width, image->height});
    Buffer *bytes = &encoded->bytes;
    if (output->presented == 0) {
        put_header(bytes, image, colorimetry, output->config.fps);
    }
    const size_t cluster = begin(bytes, CLUSTER);
    put_number(bytes, TIMESTAMP, frame->number * MICROSECONDS / (uint64_t)output->config.fps);
    const size_t block = begin(bytes, SIMPLE_BLOCK);
    buffer_append(bytes, key_frame_of_track_1, sizeof key_frame_of_track_1);
    ycbcr_append(image, colorimetry, output->config.compute, bytes);
    end(bytes, block);
    end(bytes, cluster);
    return true;
}

/* Browsers and phones play only 4:2:0. */
static ImageSpec wants_even_sides(Output *output, Area area)
{
    (void)output;
    return (ImageSpec){.width = area.width + area.width % 2,
                       .height = area.height + area.height % 2};
}

const OutputType mkv_format = {
    .name = "mkv",
    .extensions = {"mkv"},
    .medium = MEDIUM_STREAM,
    .present = present,
};
const OutputType mp4_format = {
    .name = "mp4",
    .extensions = {"mp4"},
    .codec = CODEC_H264,
    .wanted = wants_even_sides,
    .medium = MEDIUM_STREAM,
    .present = present,
};
const OutputType webm_format = {
    .name = "webm",
    .extensions = {"webm"},
    .codec = CODEC_VP9,
    .wanted = wants_even_sides,
    .medium = MEDIUM_STREAM,
    .present = present,
};
