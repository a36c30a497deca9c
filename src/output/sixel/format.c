/* The sixel format: decides what part of a frame to send, and where on the screen it goes. */
#include <stdlib.h>

#include "base/scalar.h"
#include "output/formats.h"
#include "output/pixel_quality.h"
#include "output/sixel/encoder.h"
#include "output/sixel/marks_kernel.h"
#include "output/sixel/quantizer.h"
#include "term/probe.h"

enum {
    /* Each level of a line's opacity is another colour to draw along its whole length. */
    LINE_LEVELS = 3,
    LINE_LEVELS_ON_LIGHT = 4, /* Dark lines on a light ground show their steps more. */
    /* xterm repaints an uncovered window from its last 16 images: they must hold every pixel. */
    IMAGES_KEPT = 16,
    IMAGES_KEPT_BY_TMUX = 8, /* At least 10, but for all its panes together. */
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
            .live_encoder = live_encoder_create(config->compute, config->traits.sixel_through_tmux),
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

/* The first tile. A stream knows no limits of the terminal where it is played, so it has one. */
static SixelTile first_tile(const OutputConfig *config, int width, int height)
{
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

static int round_down_to(int value, int step)
{
    return value - value % step;
}

/* The part of a tile that holds its changes, with no width if it has none. The part begins on a
 * cell, and ends on a cell and a band or at the tile's edge. */
static SixelTile changed_part(const IndexedImage *picture, SixelTile tile, PixelSize cell)
{
    int left = tile.width;
    int right = 0;
    int top = tile.height;
    int bottom = 0;
    for (int y = 0; y < tile.height; y++) {
        const uint8_t *row = picture_row(picture, picture->changes, tile, y);
        uint8_t common_bits = INDEX_TRANSPARENT;
        for (int x = 0; x < tile.width; x++) {
            common_bits &= row[x];
        }
        if (common_bits == INDEX_TRANSPARENT) {
            continue;
        }
        top = min_int(top, y);
        bottom = y + 1;
        for (int x = 0; x < left; x++) {
            left = row[x] == INDEX_TRANSPARENT ? left : x;
        }
        for (int x = tile.width; x > right; x--) {
            right = row[x - 1] == INDEX_TRANSPARENT ? right : x;
        }
    }
    if (bottom == 0) {
        return (SixelTile){0};
    }
    int step = cell.height;
    while (step % BAND_ROWS != 0) {
        step += cell.height;
    }
    left = round_down_to(left, cell.width);
    top = round_down_to(top, step);
    right = min_int(round_down_to(right + cell.width - 1, cell.width), tile.width);
    bottom = min_int(round_down_to(bottom + step - 1, step), tile.height);
    return (SixelTile){tile.left + left, tile.top + top, right - left, bottom - top};
}

static bool write_image(SixelOutput *self, const IndexedImage *picture, SixelTile tile,
                        Buffer *bytes)
{
    buffer_append_text(bytes, IMAGE_OPENING);
    const bool written = self->config.use_libsixel
                             ? library_encoder_write(&self->library_scratch, picture, tile, bytes)
                             : live_encoder_write(self->live_encoder, picture, tile, bytes);
    buffer_append_text(bytes, IMAGE_TERMINATOR);
    return written;
}

static SixelTile tile_at(const IndexedImage *picture, SixelTile first, int left, int top)
{
    return (SixelTile){left, top, min_int(first.width, picture->width - left),
                       min_int(first.height, picture->height - top)};
}

static PixelSize cell_of(const TerminalTraits *traits)
{
    return (PixelSize){max_int(traits->cell_width, 1), max_int(traits->cell_height, 1)};
}

/* Where transparent pixels would wipe the screen, the changes only say what part to draw again. */
static bool write_film_tile(SixelOutput *self, IndexedImage picture, SixelTile tile, Buffer *bytes)
{
    const TerminalTraits *traits = &self->config.traits;
    const PixelSize cell = cell_of(traits);
    const SixelTile changed = picture.changes ? changed_part(&picture, tile, cell) : tile;
    if (changed.width == 0) {
        return true;
    }
    if (!traits->sixel_keeps_under) {
        picture.changes = NULL;
        tile = changed;
    }
    if (tile.left > 0 || tile.top > 0) {
        buffer_printf(bytes, "\033[%d;%dH", tile.top / cell.height + 1, tile.left / cell.width + 1);
    }
    self->images_in_view++;
    return write_image(self, &picture, tile, bytes);
}

static bool write_film_frame(SixelOutput *self, const IndexedImage *picture, SixelTile first,
                             Buffer *bytes)
{
    bool written = true;
    if (!picture->changes) {
        self->images_in_view = 0;
    }
    for (int top = 0; top < picture->height; top += first.height) {
        for (int left = 0; written && left < picture->width; left += first.width) {
            written = write_film_tile(self, *picture, tile_at(picture, first, left, top), bytes);
        }
    }
    return written;
}

/* At the cursor, wherever that is. For each row of tiles the screen is first scrolled to make room,
 * and the tiles are then placed from the saved position of its corner. */
static bool write_lone_picture(SixelOutput *self, const IndexedImage *picture, SixelTile first,
                               Buffer *bytes)
{
    const PixelSize cell = cell_of(&self->config.traits);
    bool written = true;
    if (first.width == picture->width && first.height == picture->height) {
        written = write_image(self, picture, first, bytes);
        /* The cursor is left on the picture's last row, where a prompt would cover it. */
        buffer_append_text(bytes, "\r\n");
        return written;
    }
    for (int top = 0; top < picture->height; top += first.height) {
        const int rows = (tile_at(picture, first, 0, top).height - 1) / cell.height + 1;
        for (int row = 0; row < rows; row++) {
            buffer_append_text(bytes, "\r\n");
        }
        buffer_printf(bytes, "\033[%dA\0337", rows);
        for (int left = 0; written && left < picture->width; left += first.width) {
            buffer_printf(bytes, "\033[%dG", left / cell.width + 1);
            written = write_image(self, picture, tile_at(picture, first, left, top), bytes);
            buffer_append_text(bytes, "\0338");
        }
        buffer_printf(bytes, "\033[%dB", rows);
    }
    return written;
}

/* Whether only what has changed may be sent. */
static bool may_patch(const SixelOutput *self, int tile_count)
{
    const TerminalTraits *traits = &self->config.traits;
    const int kept = traits->sixel_through_tmux ? IMAGES_KEPT_BY_TMUX : IMAGES_KEPT;
    return (traits->sixel_keeps_under || traits->cell_is_exact) &&
           self->images_in_view + tile_count <= kept;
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
        .want_changes = !frame->redraw && may_patch(self, tile_count),
    };
    Quantized quantized;
    if (!quantizer_run(self->quantizer, &request, &quantized)) {
        return error_no_memory(error);
    }
    if (quantized.repeated && !frame->redraw) {
        return true;
    }
    const bool written = output_begin_frame(config, frame, &encoded->bytes)
                             ? write_film_frame(self, &quantized.picture, first, &encoded->bytes)
                             : write_lone_picture(self, &quantized.picture, first, &encoded->bytes);
    return written || error_no_memory(error);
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
