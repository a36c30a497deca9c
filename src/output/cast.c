/* asciicast v2: a line of JSON for the header, then one for each frame, with what a text format
 * would send to a live terminal. */
#include <inttypes.h>
#include <stdlib.h>

#include "output/formats.h"
#include "output/text/escapes.h"

enum {
    MICROSECONDS = 1000000
};

typedef struct Cast {
    Output base;
    Output *text;
    Area area;
    Encoded frame;
} Cast;

static void cast_close(Output *output)
{
    Cast *cast = (Cast *)output;
    output_close(cast->text);
    buffer_release(&cast->frame.bytes);
    free(cast);
}

static Output *cast_open(const OutputConfig *config, Error *error)
{
    Cast *cast = calloc(1, sizeof *cast);
    if (!cast) {
        error_no_memory(error);
        return NULL;
    }
    const OutputType *usual =
        config->traits.color_depth >= COLOR_DEPTH_256 ? &symbols_format : &ascii_format;
    OutputConfig live = *config;
    live.live = true;
    cast->text = output_open(config->cast_format ? config->cast_format : usual, &live, error);
    if (!cast->text) {
        cast_close(&cast->base);
        return NULL;
    }
    return &cast->base;
}

static ImageSpec cast_wanted(Output *output, Area area)
{
    Cast *cast = (Cast *)output;
    cast->area = area;
    return output_wanted(cast->text, area);
}

/* Of the bytes in `cast->frame`. */
static void write_event(const Cast *cast, Buffer *bytes)
{
    const uint64_t time = cast->base.presented * MICROSECONDS / (uint64_t)cast->base.config.fps;
    buffer_printf(bytes, "[%" PRIu64 ".%06" PRIu64 ", \"o\", \"", time / MICROSECONDS,
                  time % MICROSECONDS);
    for (size_t i = 0; i < cast->frame.bytes.length; i++) {
        const uint8_t byte = cast->frame.bytes.bytes[i];
        if (byte < ' ') {
            buffer_printf(bytes, "\\u%04x", byte);
        } else {
            buffer_append_text(bytes, byte == '"' || byte == '\\' ? "\\" : "");
            buffer_append(bytes, &byte, 1);
        }
    }
    buffer_append_text(bytes, "\"]\n");
    bytes->failed |= cast->frame.bytes.failed;
}

static bool cast_present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    Cast *cast = (Cast *)output;
    OutputFrame live = *frame;
    live.redraw = cast->base.presented == 0;
    buffer_clear(&cast->frame.bytes);
    if (live.redraw) {
        buffer_printf(&encoded->bytes,
                      "{\"version\": 2, \"width\": %d, \"height\": %d, "
                      "\"env\": {\"TERM\": \"xterm-256color\"}}\n",
                      cast->area.width, cast->area.height);
        buffer_append_text(&cast->frame.bytes, "\033[?25l\033[2J");
    }
    if (!output_present(cast->text, &live, &cast->frame, error)) {
        return false;
    }
    if (cast->frame.cells) {
        escapes_write_screen(cast->frame.cells, output->config.traits.color_depth,
                             &cast->frame.bytes);
    }
    write_event(cast, &encoded->bytes);
    return true;
}

/* Gives the last frame its time, and the player's terminal its cursor. */
static void cast_finish(Output *output, Buffer *bytes)
{
    Cast *cast = (Cast *)output;
    buffer_clear(&cast->frame.bytes);
    buffer_printf(&cast->frame.bytes, "\033[%d;1H\033[?25h", cast->area.height);
    write_event(cast, bytes);
}

const OutputType cast_format = {
    .name = "cast",
    .extensions = {"cast"},
    .medium = MEDIUM_STREAM_OF_CELLS,
    .usual_fps = 30,
    .open = cast_open,
    .wanted = cast_wanted,
    .present = cast_present,
    .finish = cast_finish,
    .close = cast_close,
};
