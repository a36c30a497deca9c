/* The sixel format: decides what part of a frame to send, and where on the screen it goes. */
#include <stdlib.h>

#include "base/scalar.h"
#include "output/formats.h"
#include "output/pixel_quality.h"
#include "output/sixel/encoder.h"
#include "output/sixel/marks_kernel.h"
#include "output/sixel/quantizer.h"

enum {
    /* Each level of a line's opacity is another colour to draw along its whole length. */
    LINE_LEVELS = 3,
    LINE_LEVELS_ON_LIGHT = 4, /* Dark lines on a light ground show their steps more. */
    /* xterm repaints an uncovered window from its last 16 images: they must hold every pixel. */
    IMAGES_KEPT = 16,
    MIN_COLORS = 2,
};

/* A line a little thinner than a pixel touches fewer of them, and looks no different. */
static const float THINNEST_LINE = 0.9f;
static const float LINE_WIDTH_PER_WIDTH = THINNEST_LINE / 1000.0f;

/* Square pixels; and what is not painted is left alone, so that nothing flashes. */
static const char IMAGE_OPENING[] = "\033P9;1";
static const char IMAGE_TERMINATOR[] = "\033\\";

typedef struct SixelOutput {
    Output base;
    OutputConfig config;
    PixelQuality quality; /* Of the image last wanted. */
    int images_in_view;   /* Those of the last whole frame, and all since. */
    Quantizer *quantizer;
    LiveEncoder *live_encoder;
    Buffer library_scratch;
} SixelOutput;

static void close_sixel(Output *output)
{
    SixelOutput *self = (SixelOutput *)output;
    quantizer_destroy(self->quantizer);
    live_encoder_destroy(self->live_encoder);
    buffer_release(&self->library_scratch);
    free(self);
}

static Output *open_sixel(const OutputConfig *config, Error *error)
{
    SixelOutput *self = malloc(sizeof *self);
    if (self) {
        *self = (SixelOutput){
            .base.type = &sixel_format,
            .config = *config,
            .quantizer = quantizer_create(config->compute),
            .live_encoder = live_encoder_create(config->compute),
        };
        if (self->quantizer && self->live_encoder) {
            return &self->base;
        }
        close_sixel(&self->base);
    }
    error_no_memory(error);
    return NULL;
}

static ImageSpec wanted_sixel(Output *output, Area area)
{
    SixelOutput *self = (SixelOutput *)output;
    if (self->config.live && area.height > BAND_ROWS) {
        /* Some terminals count a last short band as whole, and scroll to make room for it. */
        area.height -= area.height % BAND_ROWS;
    }
    if (self->config.live && area.width > 1) {
        area.width -= area.width % 2; /* Else doubled pixels would leave the last column stale. */
    }
    const Rgb backdrop = self->config.traits.background;
    self->quality = pixel_quality_at(output->quality_level, area, backdrop);
    ImageSpec spec = self->quality.spec;
    if (spec.line_levels == 0) {
        spec.line_levels = color_is_light(backdrop) ? LINE_LEVELS_ON_LIGHT : LINE_LEVELS;
        spec.line_width = max_float(THINNEST_LINE, (float)spec.width * LINE_WIDTH_PER_WIDTH);
    }
    return spec;
}

/* The longest side of a tile. Tiles begin on cells, since only the cursor can place them. */
static int tile_side(int picture_side, int limit, int cell_side)
{
    if (limit <= 0 || picture_side <= limit || cell_side <= 0) {
        return picture_side;
    }
    return max_int(limit / cell_side, 1) * cell_side;
}

/* The first tile. A stream cannot know the size of a cell where it is played, so it has one. */
static SixelTile first_tile(const OutputConfig *config, int width, int height)
{
    if (!config->live) {
        return (SixelTile){.width = width, .height = height};
    }
    const TerminalTraits *traits = &config->traits;
    SixelTile tile = {
        .width = tile_side(width, traits->sixel_max_width, traits->cell_width),
        .height = tile_side(height, traits->sixel_max_height, traits->cell_height),
    };
    /* If it can, a tile ends on a band too: then so does the last, which must not scroll. */
    for (int side = tile.height; tile.height < height && side > 0; side -= traits->cell_height) {
        if (side % BAND_ROWS == 0) {
            tile.height = side;
            break;
        }
    }
    return tile;
}

static bool has_changes(const IndexedImage *picture, SixelTile tile)
{
    uint8_t common_bits = INDEX_TRANSPARENT;
    for (int y = 0; y < tile.height && common_bits == INDEX_TRANSPARENT; y++) {
        const uint8_t *row = picture_row(picture, picture->changes, tile, y);
        for (int x = 0; x < tile.width; x++) {
            common_bits &= row[x];
        }
    }
    return common_bits != INDEX_TRANSPARENT;
}

static bool write_tile(SixelOutput *self, const IndexedImage *picture, SixelTile tile,
                       Buffer *bytes)
{
    const TerminalTraits *traits = &self->config.traits;
    if (tile.left > 0 || tile.top > 0) {
        buffer_printf(bytes, "\033[%d;%dH", tile.top / max_int(traits->cell_height, 1) + 1,
                      tile.left / max_int(traits->cell_width, 1) + 1);
    }
    buffer_append_text(bytes, IMAGE_OPENING);
    const bool written = self->config.use_libsixel
                             ? library_encoder_write(&self->library_scratch, picture, tile, bytes)
                             : live_encoder_write(self->live_encoder, picture, tile, bytes);
    buffer_append_text(bytes, IMAGE_TERMINATOR);
    return written;
}

static bool write_tiles(SixelOutput *self, const IndexedImage *picture, SixelTile first,
                        Buffer *bytes)
{
    if (!picture->changes) {
        self->images_in_view = 0;
    }
    for (int top = 0; top < picture->height; top += first.height) {
        for (int left = 0; left < picture->width; left += first.width) {
            const SixelTile tile = {left, top, min_int(first.width, picture->width - left),
                                    min_int(first.height, picture->height - top)};
            if (picture->changes && !has_changes(picture, tile)) {
                continue;
            }
            if (!write_tile(self, picture, tile, bytes)) {
                return false;
            }
            self->images_in_view++;
        }
    }
    return true;
}

static int colors_allowed(const SixelOutput *self)
{
    const int registers = self->config.traits.sixel_registers;
    const int colors = self->quality.colors;
    return registers > 0 ? clamp_int(registers, MIN_COLORS, colors) : colors;
}

static bool present_sixel(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    SixelOutput *self = (SixelOutput *)output;
    const OutputConfig *config = &self->config;
    const int width = frame->image->width * self->quality.scale;
    const int height = frame->image->height * self->quality.scale;
    const SixelTile first = first_tile(config, width, height);
    const int tile_count = ((width - 1) / first.width + 1) * ((height - 1) / first.height + 1);
    const QuantizeRequest request = {
        .image = frame->image,
        .colors = colors_allowed(self),
        .scale = self->quality.scale,
        .alone = !config->live,
        .want_changes = config->traits.sixel_keeps_under && !frame->redraw &&
                        self->images_in_view + tile_count <= IMAGES_KEPT,
    };
    Quantized quantized;
    if (!quantizer_run(self->quantizer, &request, &quantized)) {
        return error_no_memory(error);
    }
    if (quantized.repeated && !frame->redraw) {
        return true;
    }
    const bool film = output_begin_frame(config, frame, &encoded->bytes);
    if (!write_tiles(self, &quantized.picture, first, &encoded->bytes)) {
        return error_no_memory(error);
    }
    /* The cursor is left on the picture's last row, where a prompt would cover it. */
    buffer_append_text(&encoded->bytes, film ? "" : "\r\n");
    return true;
}

const OutputType sixel_format = {
    .name = "sixel",
    .extensions = {"six", "sixel"},
    .medium = MEDIUM_TERMINAL_PIXELS,
    .last_quality_level = LAST_PIXEL_QUALITY_LEVEL,
    .open = open_sixel,
    .wanted = wanted_sixel,
    .present = present_sixel,
    .close = close_sixel,
};
