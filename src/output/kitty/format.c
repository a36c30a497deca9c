/* The kitty graphics protocol: true colour, deflated or in shared memory; or, to save bytes, PNG in
 * the colours that sixel would choose. Live, a picture is cut into strips, each an image of its
 * own, and only those that have changed are sent. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "base/text.h"
#include "output/convert_kernel.h"
#include "output/deflate/deflater.h"
#include "output/formats.h"
#include "output/kitty/placeholders.h"
#include "output/pixel_quality.h"
#include "output/sixel/quantizer.h"
#include "term/kitty.h"
#include "term/tmux.h"

enum {
    MIN_STRIP_ROWS = 4, /* Of cells. Each strip starts its compression afresh. */
    /* tmux drops a string of more than 1 MiB. In fewer, a frame is lost whole or not at all. */
    PASSTHROUGH_BYTES = 900000,
};

/* The old image is gone from the first chunk of the new one, so the terminal must not paint. */
static const char HOLD_PAINT[] = "\033[?2026h";
static const char RESUME_PAINT[] = "\033[?2026l";

typedef struct Strip {
    int top; /* In the image's pixels. */
    int height;
    int first_row; /* In cells. */
    int rows;
    uint32_t id;
    bool changed;
    const char *form; /* The keys that say what the payload is. */
    Buffer payload;
} Strip;

typedef struct KittyOutput {
    Output base;
    OutputConfig config;
    Area area;
    PixelQuality quality;
    Deflater *deflater;
    Quantizer *quantizer;
    Quantized quantized;
    Rgb background;
    Buffer commands; /* Before they are wrapped for tmux. */

    Strip strips[KITTY_IMAGE_IDS];
    size_t strip_count;
    /* What the terminal has. */
    LIST_OF(Pixel) shown;
    Area shown_area;
    int shown_level;
    size_t shown_strips;
} KittyOutput;

static void close_kitty(Output *output)
{
    KittyOutput *self = (KittyOutput *)output;
    deflater_destroy(self->deflater);
    quantizer_destroy(self->quantizer);
    for (size_t i = 0; i < COUNT_OF(self->strips); i++) {
        buffer_release(&self->strips[i].payload);
    }
    buffer_release(&self->commands);
    free(self->shown.items);
    free(self);
}

static Output *open_kitty(const OutputConfig *config, Error *error)
{
    KittyOutput *self = calloc(1, sizeof *self);
    if (self) {
        self->config = *config;
        self->config.traits.cell_width = max_int(config->traits.cell_width, 1);
        self->config.traits.cell_height = max_int(config->traits.cell_height, 1);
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
    const TerminalTraits *traits = &self->config.traits;
    if (traits->kitty_placeholders) { /* They stand for whole cells. */
        area.width = max_int(area.width / traits->cell_width, 1) * traits->cell_width;
        area.height =
            clamp_int(area.height / traits->cell_height, 1, KITTY_IMAGE_IDS * KITTY_DIACRITICS) *
            traits->cell_height;
    }
    self->area = area;
    self->quality = pixel_quality_at(output->quality_level, area, traits->background);
    return self->quality.spec;
}

static bool uses_shared_memory(const KittyOutput *self)
{
    return self->config.live && self->config.traits.kitty_shared_memory &&
           self->base.quality_level == 0;
}

/* Strips that the terminal stretched would show their seams. */
static int rows_per_strip(const KittyOutput *self, int rows)
{
    const TerminalTraits *traits = &self->config.traits;
    if (self->config.live && self->quality.scale == 1 && !uses_shared_memory(self) &&
        (traits->cell_is_exact || traits->kitty_placeholders)) {
        return max_int((int)divide_up((size_t)rows, KITTY_IMAGE_IDS), MIN_STRIP_ROWS);
    }
    return traits->kitty_placeholders ? KITTY_DIACRITICS : rows;
}

static void cut_strips(KittyOutput *self, const Image *image)
{
    const TerminalTraits *traits = &self->config.traits;
    const int scale = max_int(self->quality.scale, 1);
    const int rows = max_int(self->area.height / traits->cell_height, 1);
    const int each = rows_per_strip(self, rows);
    /* A lone picture stays in the scrollback, so it is best that no later one has its id. */
    const uint32_t turn =
        traits->kitty_placeholders && !self->config.live ? (uint32_t)getpid() / 2048 : 0;
    self->strip_count = divide_up((size_t)rows, (size_t)each);
    for (size_t i = 0; i < self->strip_count; i++) {
        Strip *strip = &self->strips[i];
        strip->first_row = (int)i * each;
        strip->rows = min_int(each, rows - strip->first_row);
        strip->top = strip->first_row * traits->cell_height / scale;
        strip->height = i + 1 < self->strip_count ? each * traits->cell_height / scale
                                                  : image->height - strip->top;
        strip->id =
            kitty_first_id(traits->kitty_placeholders) + (turn + (uint32_t)i) % KITTY_IMAGE_IDS;
    }
}

/* Marks the strips that the terminal lacks, and returns whether there are any. */
static bool find_changes(KittyOutput *self, const Image *image, bool all)
{
    bool any = false;
    for (size_t i = 0; i < self->strip_count; i++) {
        Strip *strip = &self->strips[i];
        const size_t first = (size_t)strip->top * (size_t)image->width;
        const size_t size = (size_t)strip->height * (size_t)image->width * sizeof(Pixel);
        strip->changed = all || memcmp(self->shown.items + first, image->pixels + first, size) != 0;
        if (strip->changed && self->config.live) {
            memcpy(self->shown.items + first, image->pixels + first, size);
        }
        any |= strip->changed;
    }
    return any;
}

static void write_png(void *context, Chunk chunk)
{
    KittyOutput *self = context;
    const IndexedImage *picture = &self->quantized.picture;
    Strip *strip = &self->strips[chunk.index];
    if (!strip->changed) {
        return;
    }
    ColorTable table = *picture->color_table;
    table.colors[INDEX_BACKGROUND] = self->background; /* Not rounded to sixel's percent. */
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)picture->width,
                     .height = (png_uint_32)strip->height,
                     .format = PNG_FORMAT_RGB_COLORMAP,
                     .colormap_entries = (png_uint_32)table.count};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    const uint8_t *indices = picture->whole + (size_t)strip->top * (size_t)picture->width;
    buffer_clear(&strip->payload);
    uint8_t *room = buffer_reserve(&strip->payload, length);
    const bool written =
        room && png_image_write_to_memory(&png, room, &length, 0, indices, 0, table.colors);
    strip->payload.length = written ? length : 0;
    strip->payload.failed = !written;
    strip->form = "f=100";
}

static bool share(KittyOutput *self, const Image *image, Strip *strip)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    char name[KITTY_NAME_BYTES];
    buffer_clear(&strip->payload);
    uint8_t *rgb = buffer_reserve(&strip->payload, 3 * count);
    if (!rgb) {
        return false;
    }
    SIMD_SELECT(convert_kernels, self->config.compute.simd)->rgb(image->pixels, count, rgb);
    if (!kitty_share(rgb, 3 * count, name)) {
        return false;
    }
    buffer_append_text(&strip->payload, name);
    strip->form = "f=24,t=s";
    return true;
}

/* False when memory is short. */
static bool make_payloads(KittyOutput *self, const Image *image)
{
    if (self->base.quality_level > 0) {
        const QuantizeRequest request = {
            .image = image, .colors = self->quality.colors, .scale = 1};
        if (!quantizer_run(self->quantizer, &request, &self->quantized)) {
            return false;
        }
        self->background = image->background;
        parallel_for(self->config.compute.pool, self->strip_count, 1, write_png, self);
        return true;
    }
    if (uses_shared_memory(self) && share(self, image, &self->strips[0])) {
        return true;
    }
    for (Strip *strip = self->strips; strip < self->strips + self->strip_count; strip++) {
        const Image part = {.width = image->width,
                            .height = strip->height,
                            .pixels = image->pixels + (size_t)strip->top * (size_t)image->width};
        strip->form = "f=24,o=z";
        buffer_clear(&strip->payload);
        if (strip->changed &&
            !deflater_compress(self->deflater, &part, LAYOUT_RGB, &strip->payload)) {
            return false;
        }
    }
    return true;
}

/* Transmits and shows (a), with no reply (q). In a film an id and a placement (i, p) are replaced
 * each time, so the terminal's memory stays flat, and the cursor stays (C), so nothing scrolls. */
static void write_strip(const KittyOutput *self, const Strip *strip, int width, Buffer *bytes)
{
    const TerminalTraits *traits = &self->config.traits;
    const bool film = self->config.live || !self->config.single_frame;
    char placing[48] = "";
    char cells[48] = "";
    if (traits->kitty_placeholders || film) {
        snprintf(placing, sizeof placing, ",i=%u,p=1,%s", strip->id,
                 traits->kitty_placeholders ? "U=1" : "C=1");
    }
    if (traits->kitty_placeholders || self->quality.scale > 1) { /* It is stretched over these. */
        snprintf(cells, sizeof cells, ",c=%d,r=%d",
                 max_int(self->area.width / traits->cell_width, 1), strip->rows);
    }
    if (!traits->kitty_placeholders && strip->first_row > 0) {
        buffer_printf(bytes, "\033[%dH", strip->first_row + 1);
    }
    char keys[160];
    snprintf(keys, sizeof keys, "a=T,q=2,%s,s=%d,v=%d%s%s", strip->form, width, strip->height,
             placing, cells);
    kitty_command(keys, strip->payload.bytes, strip->payload.length, bytes);
    bytes->failed |= strip->payload.failed;
}

static void write_images(KittyOutput *self, const Image *image, bool holds_paint, Buffer *bytes)
{
    buffer_append_text(bytes, holds_paint ? HOLD_PAINT : "");
    for (size_t i = 0; i < self->strip_count; i++) {
        if (self->strips[i].changed) {
            write_strip(self, &self->strips[i], image->width, bytes);
        }
    }
    for (size_t i = self->strip_count; i < self->shown_strips; i++) {
        buffer_printf(bytes, "\033_Ga=d,d=I,q=2,i=%u\033\\", self->strips[i].id);
    }
    buffer_append_text(bytes, holds_paint ? RESUME_PAINT : "");
}

/* Cut between chunks, since tmux has its own say after each string. */
static void pass_through(const Buffer *commands, Buffer *bytes)
{
    for (size_t at = 0; at < commands->length;) {
        size_t length = commands->length - at;
        if (length > PASSTHROUGH_BYTES) {
            const uint8_t *slash = text_find_last(commands->bytes + at, '\\', PASSTHROUGH_BYTES);
            length = (size_t)(slash + 1 - (commands->bytes + at));
        }
        tmux_pass_through(bytes, &(Buffer){.bytes = commands->bytes + at, .length = length});
        at += length;
    }
    bytes->failed |= commands->failed;
}

static void write_placeholders(const KittyOutput *self, Buffer *bytes)
{
    const int columns = self->area.width / self->config.traits.cell_width;
    for (const Strip *strip = self->strips; strip < self->strips + self->strip_count; strip++) {
        for (int row = 0; row < strip->rows; row++) {
            buffer_append_text(bytes, strip->first_row + row > 0 ? "\r\n" : "");
            placeholders_write_row(strip->id, row, columns, bytes);
        }
    }
}

static bool present_kitty(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    KittyOutput *self = (KittyOutput *)output;
    const OutputConfig *config = &self->config;
    const Image *image = frame->image;
    cut_strips(self, image);
    const bool is_new = !config->live || frame->redraw || self->strip_count != self->shown_strips ||
                        self->area.width != self->shown_area.width ||
                        self->area.height != self->shown_area.height;
    if (config->live && !LIST_RESERVE(&self->shown, (size_t)image->width * (size_t)image->height)) {
        return error_no_memory(error);
    }
    if (!find_changes(self, image, is_new || output->quality_level != self->shown_level)) {
        return true;
    }
    if (!make_payloads(self, image)) {
        return error_no_memory(error);
    }
    const bool film = output_begin_frame(config, frame, &encoded->bytes);
    if (config->traits.kitty_placeholders) {
        buffer_clear(&self->commands);
        write_images(self, image, film, &self->commands);
        pass_through(&self->commands, &encoded->bytes);
        if (is_new) {
            write_placeholders(self, &encoded->bytes);
        }
    } else { /* Live, the terminal holds the whole frame. */
        write_images(self, image, film && !config->live, &encoded->bytes);
    }
    buffer_append_text(&encoded->bytes, film ? "" : "\r\n");
    self->shown_area = self->area;
    self->shown_level = output->quality_level;
    self->shown_strips = self->strip_count;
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
