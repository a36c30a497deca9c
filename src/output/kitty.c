/* The kitty graphics protocol, in base64 chunks: true colour, deflated in parallel; or, to save
 * bytes, a PNG in the colours that sixel would choose. */
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/deflater.h"
#include "output/formats.h"
#include "output/pixel_quality.h"
#include "output/sixel/quantizer.h"

enum {
    CHUNK_BYTES = 3072, /* In base64, the 4096 characters that a chunk may hold. */
};

/* Transmit and show (a), with no reply (q). */
static const char COMMAND[] = "a=T,q=2";
static const char AS_DEFLATED_RGB[] = ",f=24,o=z";
static const char AS_PNG[] = ",f=100";
/* One image and one placement, replaced each time, so the terminal's memory stays flat. It leaves
 * the cursor where it is (C), so nothing scrolls. */
static const char AS_FILM[] = ",i=1,p=1,C=1";
/* The old image is gone from the first chunk of the new one, so the terminal must not paint. */
static const char HOLD_PAINT[] = "\033[?2026h";
static const char RESUME_PAINT[] = "\033[?2026l";

typedef struct KittyOutput {
    Output base;
    OutputConfig config;
    Area area;
    PixelQuality quality;
    Deflater *deflater;
    Quantizer *quantizer;
    Buffer packed;
    Buffer shown; /* The last frame that was packed, and the area that it filled. */
    Area shown_area;
} KittyOutput;

static void close_kitty(Output *output)
{
    KittyOutput *self = (KittyOutput *)output;
    deflater_destroy(self->deflater);
    quantizer_destroy(self->quantizer);
    buffer_release(&self->packed);
    buffer_release(&self->shown);
    free(self);
}

static Output *open_kitty(const OutputConfig *config, Error *error)
{
    KittyOutput *self = calloc(1, sizeof *self);
    if (self) {
        self->config = *config;
        self->deflater = deflater_create(config->compute);
        self->quantizer = quantizer_create(config->compute);
        if (self->deflater && self->quantizer) {
            return &self->base;
        }
        close_kitty(&self->base);
    }
    error_no_memory(error);
    return NULL;
}

static ImageSpec wanted_kitty(Output *output, Area area)
{
    KittyOutput *self = (KittyOutput *)output;
    self->area = area;
    self->quality = pixel_quality_at(output->quality_level, area, self->config.traits.background);
    return self->quality.spec;
}

static void append_base64(Buffer *text, const uint8_t *bytes, size_t length)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t digit_count = 4 * divide_up(length, 3);
    uint8_t *out = buffer_reserve(text, digit_count);
    if (!out) {
        return;
    }
    for (size_t at = 0; at < length; at += 3) {
        const unsigned second = at + 1 < length ? bytes[at + 1] : 0;
        const unsigned third = at + 2 < length ? bytes[at + 2] : 0;
        const unsigned group = (unsigned)bytes[at] << 16 | second << 8 | third;
        for (int shift = 18; shift >= 0; shift -= 6) {
            *out++ = (uint8_t)DIGITS[group >> shift & 63];
        }
    }
    const size_t padding = round_up(length, 3) - length;
    memset(out - padding, '=', padding);
    text->length += digit_count;
}

static void append_keys(const KittyOutput *self, const Image *image, bool film, Buffer *bytes)
{
    buffer_printf(bytes, "%s%s,s=%d,v=%d%s", COMMAND,
                  self->base.quality_level > 0 ? AS_PNG : AS_DEFLATED_RGB, image->width,
                  image->height, film ? AS_FILM : "");
    if (self->quality.scale > 1) { /* The terminal stretches it over so many cells. */
        const TerminalTraits *traits = &self->config.traits;
        buffer_printf(bytes, ",c=%d,r=%d",
                      max_int(self->area.width / max_int(traits->cell_width, 1), 1),
                      max_int(self->area.height / max_int(traits->cell_height, 1), 1));
    }
}

static void append_image(const KittyOutput *self, const Image *image, bool film, Buffer *bytes)
{
    const Buffer *packed = &self->packed;
    for (size_t at = 0; at < packed->length; at += CHUNK_BYTES) {
        const size_t length = min_size(CHUNK_BYTES, packed->length - at);
        buffer_append_text(bytes, "\033_G");
        if (at == 0) {
            append_keys(self, image, film, bytes);
        } else {
            buffer_append_text(bytes, "q=2");
        }
        buffer_append_text(bytes, at + length < packed->length ? ",m=1;" : ",m=0;");
        append_base64(bytes, packed->bytes + at, length);
        buffer_append_text(bytes, "\033\\");
    }
}

/* False when memory is short. */
static bool pack_png(KittyOutput *self, const Image *image)
{
    const QuantizeRequest request = {.image = image, .colors = self->quality.colors, .scale = 1};
    Quantized quantized;
    if (!quantizer_run(self->quantizer, &request, &quantized)) {
        return false;
    }
    ColorTable color_table = *quantized.picture.color_table;
    color_table.colors[INDEX_BACKGROUND] = image->background; /* Not rounded to sixel's percent. */
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB_COLORMAP,
                     .colormap_entries = (png_uint_32)color_table.count,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    buffer_clear(&self->packed);
    uint8_t *room = buffer_reserve(&self->packed, length);
    if (!room || !png_image_write_to_memory(&png, room, &length, 0, quantized.picture.whole, 0,
                                            color_table.colors)) {
        return false;
    }
    self->packed.length = length;
    return true;
}

static bool is_on_screen(const KittyOutput *self)
{
    return self->area.width == self->shown_area.width &&
           self->area.height == self->shown_area.height &&
           self->packed.length == self->shown.length &&
           memcmp(self->packed.bytes, self->shown.bytes, self->packed.length) == 0;
}

static bool present_kitty(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    KittyOutput *self = (KittyOutput *)output;
    const OutputConfig *config = &self->config;
    const Buffer older = self->shown;
    self->shown = self->packed;
    self->packed = older;
    const bool packed = output->quality_level > 0
                            ? pack_png(self, frame->image)
                            : deflater_compress(self->deflater, frame->image, &self->packed);
    if (!packed) {
        return error_no_memory(error);
    }
    if (config->live && !frame->redraw && is_on_screen(self)) {
        return true;
    }
    self->shown_area = self->area;
    const bool film = output_begin_frame(config, frame, &encoded->bytes);
    buffer_append_text(&encoded->bytes, film ? HOLD_PAINT : "");
    append_image(self, frame->image, film, &encoded->bytes);
    buffer_append_text(&encoded->bytes, film ? RESUME_PAINT : "\r\n");
    return true;
}

const OutputType kitty_format = {
    .name = "kitty",
    .extensions = {"kitty"},
    .medium = MEDIUM_TERMINAL_PIXELS,
    .last_quality_level = LAST_PIXEL_QUALITY_LEVEL,
    .open = open_kitty,
    .wanted = wanted_kitty,
    .present = present_kitty,
    .close = close_kitty,
};
