/* An output format is a table of functions over a state of its own, which begins with an Output.
 * It turns frames into bytes or cells, and the caller sends them on: so a format needs no file or
 * terminal to be tested, and never blocks. One thread at a time may call into an output. */
#ifndef GRAVITTY_OUTPUT_OUTPUT_H
#define GRAVITTY_OUTPUT_OUTPUT_H

#include "base/buffer.h"
#include "base/compute.h"
#include "base/error.h"
#include "render/image.h"
#include "term/cells.h"
#include "term/traits.h"
#include "view/snapshot.h"

typedef enum Medium {
    MEDIUM_STREAM,          /* Frames of pixels, one after another. */
    MEDIUM_STILL,           /* The same, but a file of this kind usually holds one. */
    MEDIUM_STREAM_OF_CELLS, /* A film in characters, for a player; sizes are in cells. */
    MEDIUM_TERMINAL_PIXELS, /* Escape sequences that draw pixels. */
    MEDIUM_TERMINAL_CELLS,  /* Characters; sizes are in cells. */
    MEDIUM_SCREEN,          /* It draws on a device itself, and gives no bytes; only live. */
    MEDIUM_RECORDS,         /* The bodies; nothing is rendered. */
    MEDIUM_NOTHING,         /* The picture is rendered and dropped. */
} Medium;

/* What ffmpeg is to make of a format's bytes; see app/files/ffmpeg.h. */
typedef enum Codec {
    CODEC_NONE,
    CODEC_H264,
    CODEC_VP9,
    CODEC_GIF,
} Codec;

typedef struct OutputType OutputType;

typedef struct OutputConfig {
    Compute compute;
    int fps;
    /* Live, a terminal format draws from the top left of a screen that it may assume it has to
     * itself. Otherwise it writes a stream that `cat` can play. */
    bool live;
    bool single_frame;             /* Only one will come, so draw it at the cursor, as a picture. */
    bool use_libsixel;             /* Rather than the live encoder. */
    TerminalTraits traits;         /* When not live: what is assumed of whoever plays the stream. */
    const OutputType *cast_format; /* The text format inside a cast; NULL for the usual one. */
} OutputConfig;

/* The room for the picture: cells for MEDIUM_TERMINAL_CELLS, pixels for the rest. */
typedef struct Area {
    int width;
    int height;
} Area;

typedef struct OutputFrame {
    uint64_t number;
    const Snapshot *snapshot;
    const Image *image; /* Drawn to the spec last asked for; NULL for MEDIUM_RECORDS. */
    bool redraw;        /* Live: the screen no longer shows the frame before. */
    /* Live: what the link has time for, or 0. Text leaves changes past it for the next frame. */
    size_t max_bytes;
} OutputFrame;

/* What a frame becomes. The caller owns it, and empties it between frames. */
typedef struct Encoded {
    Buffer bytes;
    /* Live, a text format may hand its cells to ncurses instead; they last until its next call. */
    const TextGrid *cells;
    bool unfinished; /* Changes were held back for want of bytes. A redraw is always whole. */
} Encoded;

typedef struct Output Output;

struct OutputType {
    const char *name;
    const char *extensions[3]; /* Without the dot; the unused ones are NULL. */
    Medium medium;
    Codec codec;
    int usual_fps; /* These two are 0 unless the format has its own. */
    int max_fps;
    bool one_per_file;      /* Readers of such a file would not see a second frame. */
    int last_quality_level; /* 0 if it has only its best. */

    /* With no `open`, its state is `bytes` of zeros, or a bare Output; with no `close`, freed. */
    size_t bytes;
    Output *(*open)(const OutputConfig *config, Error *error);
    /* The image it wants for this area, which may change between live frames. NULL for the whole
     * area, with a clear background as black unless it `keeps_alpha`. */
    bool keeps_alpha;
    ImageSpec (*wanted)(Output *output, Area area);
    /* Appends a frame, and before the first any header. */
    bool (*present)(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error);
    /* Appends what follows the last frame; may be NULL. */
    void (*finish)(Output *output, Buffer *bytes);
    void (*close)(Output *output);
};

struct Output {
    const OutputType *type;
    OutputConfig config;
    uint64_t presented; /* Frames so far. */
    int quality_level;  /* For the format to read; see output_set_quality. */
};

/* All the formats in turn; NULL past the last. */
const OutputType *output_type_at(size_t index);

/* In any letter case; NULL when there is none. */
const OutputType *output_type_named(const char *name);
const OutputType *output_type_for_path(const char *path);

Output *output_open(const OutputType *type, const OutputConfig *config, Error *error);
/* Asks for fewer bytes a frame at the cost of a worse picture. 0 is the best picture, and each
 * level up to the type's last_quality_level is cheaper than the one before; higher ones count as
 * that. It may change before any frame, but before output_wanted, since the image may shrink. What
 * costs the picture nothing, such as sending only what has changed, is done at every level. */
void output_set_quality(Output *output, int quality_level);
ImageSpec output_wanted(Output *output, Area area);
/* Also reports a buffer that ran out of memory. */
bool output_present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error);
void output_close(Output *output);

/* For a format that draws pixels on a terminal: puts the cursor where the frame begins. True if
 * the frame is one of a film, which begins at the top left; a lone one stays at the cursor. */
bool output_begin_frame(const OutputConfig *config, const OutputFrame *frame, Buffer *bytes);

/* Whether the format draws on a terminal. */
bool output_type_is_terminal(const OutputType *type);

#endif
