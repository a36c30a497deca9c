/* The text formats. They differ only in the image they ask for and in how it is painted. */
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "output/formats.h"
#include "output/text/braille.h"
#include "output/text/damage.h"
#include "output/text/escapes.h"
#include "output/text/faces.h"
#include "output/text/marks.h"
#include "output/text/overlay/labels.h"
#include "output/text/painters.h"
#include "output/text/stamps.h"

/* For a terminal that does not give its cell's size. */
static const float USUAL_CELL_ASPECT = 2.0f;

/* A wider picture spends its room half on more grid lines, half on more space between them. */
static const float USUAL_COLUMNS = 80.0f;

/* With no colour to set it back, the grid is this much more open. */
static const float UNCOLORED_GRID_SPACING = 1.4f;

typedef struct TextQuality {
    DamageLimits limits;
    int flatness; /* As in Canvas. */
} TextQuality;

/* The eye misses the first tolerance, which halves the bytes. The last levels hold a frame to what
 * a link of 1 Mbit/s carries 17, 22 and 30 times a second. */
static const TextQuality qualities[] = {
    {{3, 0, 0}, 2},       {{10, 12, 0}, 12},    {{20, 32, 0}, 24},
    {{24, 36, 7000}, 32}, {{28, 40, 5500}, 40}, {{32, 44, 4000}, 48},
};

static const TextQuality blocks_qualities[] = {{{3, 0, 0}, 0}, {{12, 0, 0}, 0}, {{32, 0, 0}, 0}};

typedef struct TextForm {
    bool (*paint)(Canvas *canvas);
    Alphabet alphabet;
    const TextQuality *qualities;
    /* Live, the fewest colours at which we write the escapes. With fewer, ncurses does. */
    ColorDepth own_escapes_from;
    int cell_width; /* The image's pixels in a cell. */
    int cell_height;
    float smallest_radius; /* These six are as in ImageSpec, but in cell widths. */
    float line_width;
    float grid_spacing;
    float mark_radius;
    float face_radius;
    float stick_radius;
} TextForm;

static const TextForm ascii_style = {
    .paint = ascii_paint,
    .alphabet = ALPHABET_ASCII,
    .qualities = qualities,
    .own_escapes_from = COLOR_DEPTH_256,
    .cell_width = ASCII_CELL_WIDTH,
    .cell_height = ASCII_CELL_HEIGHT,
    .smallest_radius = 0.55f,
    .line_width = 0.3f,
    .grid_spacing = 12.0f,
    .mark_radius = 1.3f,
    .face_radius = 16.0f,
    .stick_radius = 1.6f,
};

static const TextForm blocks_style = {
    .paint = blocks_paint,
    .alphabet = ALPHABET_BLOCKS,
    .qualities = blocks_qualities,
    .own_escapes_from = COLOR_DEPTH_TRUE,
    .cell_width = 3,
    .cell_height = 6,
    .smallest_radius = 0.95f,
    .line_width = 0.34f,
    .grid_spacing = 8.0f,
};

static const TextForm braille_style = {
    .paint = braille_paint,
    .alphabet = ALPHABET_BRAILLE,
    .qualities = qualities,
    .own_escapes_from = COLOR_DEPTH_256,
    .cell_width = BRAILLE_CELL_WIDTH,
    .cell_height = BRAILLE_CELL_HEIGHT,
    .smallest_radius = 0.5f,
    .line_width = 0.3f,
    .grid_spacing = 8.0f,
    .mark_radius = 1.1f,
    .face_radius = 16.0f,
    .stick_radius = 0.45f,
};

/* ncurses would drop the mosaics that the C library does not know to be one column wide. */
static const TextForm symbols_style = {
    .paint = symbols_paint,
    .alphabet = ALPHABET_SYMBOLS,
    .qualities = qualities,
    .own_escapes_from = COLOR_DEPTH_NONE,
    .cell_width = BRAILLE_CELL_WIDTH,
    .cell_height = BRAILLE_CELL_HEIGHT,
    .smallest_radius = 0.45f,
    .line_width = 0.3f,
    .grid_spacing = 7.0f,
    .mark_radius = 1.3f,
    .face_radius = 8.0f,
    .stick_radius = 0.45f,
};

typedef struct TextOutput {
    Output base;
    const TextForm *style;
    OutputConfig config;
    Area area; /* As last asked for. */
    CellList cells;
    LIST_OF(uint8_t) layers;
    LIST_OF(bool) labelled;
    Damage damage;
    Stamps stamps;
    Canvas canvas;
    Mosaic mosaic;
    TextPalette palette;
} TextOutput;

static Output *open_style(const OutputType *type, const TextForm *style, const OutputConfig *config,
                          Error *error)
{
    TextOutput *text = NEW_ARRAY(TextOutput, 1);
    if (text == NULL) {
        error_no_memory(error);
        return NULL;
    }
    const TerminalTraits *traits = &config->traits;
    const bool cell_is_known = traits->cell_width > 0 && traits->cell_height > 0;
    text->base.type = type;
    text->style = style;
    text->config = *config;
    text->canvas = (Canvas){
        .compute = config->compute,
        .palette = &text->palette,
        .stamps = &text->stamps,
        .mosaic = &text->mosaic,
        .alphabet = style->alphabet,
        .cell_aspect = cell_is_known ? (float)traits->cell_height / (float)traits->cell_width
                                     : USUAL_CELL_ASPECT,
    };
    text_palette_init(&text->palette, traits->color_depth);
    mosaic_init(&text->mosaic, traits->glyphs);
    return &text->base;
}

static void text_close(Output *output)
{
    TextOutput *text = (TextOutput *)output;
    free(text->cells.items);
    free(text->layers.items);
    damage_release(&text->damage);
    free(text->labelled.items);
    stamps_release(&text->stamps);
    free(text);
}

static ImageSpec text_wanted(Output *output, Area area)
{
    TextOutput *text = (TextOutput *)output;
    const TextForm *style = text->style;
    const float cell_width = (float)style->cell_width;
    const bool has_marks = style->mark_radius > 0.0f;
    const bool uncolored = has_marks && text->palette.depth == COLOR_DEPTH_NONE;
    const float grid_spacing = style->grid_spacing * (uncolored ? UNCOLORED_GRID_SPACING : 1.0f);
    text->area = area;
    return (ImageSpec){
        .width = area.width * style->cell_width,
        .height = area.height * style->cell_height,
        .pixel_aspect = text->canvas.cell_aspect * cell_width / (float)style->cell_height,
        .backdrop = text->config.traits.background,
        .smallest_radius = style->smallest_radius * cell_width,
        .line_width = style->line_width * cell_width,
        .grid_spacing = grid_spacing * cell_width * sqrtf((float)area.width / USUAL_COLUMNS),
        .still_surfaces = output->quality_level > 0,
        .want_layers = true,
        .labels_as_text = true,
        .mark_radius = style->mark_radius * cell_width,
        .max_marks = (size_t)area.width * (size_t)area.height,
        .face_radius = style->face_radius * cell_width,
        .stick_radius = style->stick_radius * cell_width,
        /* Thin letters show their colour poorly. */
        .want_species = uncolored || style->alphabet == ALPHABET_ASCII,
        .crisp = has_marks,
    };
}

static bool paint(TextOutput *text, const OutputFrame *frame)
{
    const Image *image = frame->image;
    assert(text->area.width > 0 && text->area.height > 0);
    const size_t count = (size_t)text->area.width * (size_t)text->area.height;
    if (!LIST_RESIZE(&text->cells, count) || !LIST_RESIZE(&text->layers, count) ||
        !LIST_RESIZE(&text->labelled, count)) {
        return false;
    }
    Canvas *canvas = &text->canvas;
    canvas->image = image;
    canvas->layers = memset(text->layers.items, LAYER_EMPTY, count);
    canvas->flatness = text->style->qualities[text->base.quality_level].flatness;
    canvas->grid = (TextGrid){text->area.width, text->area.height, text->cells.items};
    canvas->background =
        image->clear ? CELL_COLOR_DEFAULT : text_palette_nearest(&text->palette, image->background);
    canvas->light = color_is_light(image->background);
    if (!text->style->paint(canvas)) {
        return false;
    }
    marks_draw(canvas);
    faces_draw(canvas);
    labels_write(canvas, frame->snapshot, text->labelled.items);
    canvas_dissolve(canvas);
    return true;
}

static bool write_changes(TextOutput *text, const OutputFrame *frame, Encoded *encoded)
{
    const size_t start = encoded->bytes.length;
    DamageLimits limits = text->style->qualities[text->base.quality_level].limits;
    if (limits.max_bytes == 0 && text->style->alphabet != ALPHABET_BLOCKS) {
        limits.max_bytes = frame->max_bytes;
    }
    if (!damage_repair(&text->damage, &text->canvas, limits, frame->redraw, &encoded->bytes)) {
        return false;
    }
    encoded->unfinished = text->damage.unfinished;
    if (text->palette.depth < text->style->own_escapes_from) {
        encoded->bytes.length = start; /* They only measured the frame. */
        encoded->cells = &text->damage.screen;
    }
    return true;
}

static void write_whole(const TextOutput *text, uint64_t frame_number, Buffer *bytes)
{
    const ColorDepth depth = text->palette.depth;
    if (text->config.single_frame) {
        escapes_write_lines(&text->canvas.grid, depth, bytes);
    } else if (depth == COLOR_DEPTH_NONE) {
        /* By the frame's number, not its place in this run, so that runs can be joined. */
        if (frame_number > 0) {
            buffer_append_text(bytes, "\f");
        }
        escapes_write_lines(&text->canvas.grid, depth, bytes);
    } else {
        escapes_write_screen(&text->canvas.grid, depth, bytes);
    }
}

static bool text_present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    TextOutput *text = (TextOutput *)output;
    if (!paint(text, frame)) {
        return error_no_memory(error);
    }
    if (!text->config.live) {
        write_whole(text, frame->number, &encoded->bytes);
    } else if (!write_changes(text, frame, encoded)) {
        return error_no_memory(error);
    }
    return true;
}

static Output *ascii_open(const OutputConfig *config, Error *error)
{
    return open_style(&ascii_format, &ascii_style, config, error);
}

static Output *blocks_open(const OutputConfig *config, Error *error)
{
    return open_style(&blocks_format, &blocks_style, config, error);
}

static Output *braille_open(const OutputConfig *config, Error *error)
{
    return open_style(&braille_format, &braille_style, config, error);
}

static Output *symbols_open(const OutputConfig *config, Error *error)
{
    return open_style(&symbols_format, &symbols_style, config, error);
}

#define TEXT_FUNCTIONS(levels)                                                       \
    .medium = MEDIUM_TERMINAL_CELLS, .wanted = text_wanted, .present = text_present, \
    .close = text_close, .last_quality_level = COUNT_OF(levels) - 1

const OutputType ascii_format = {
    .name = "ascii", .extensions = {"txt"}, .open = ascii_open, TEXT_FUNCTIONS(qualities)};
const OutputType blocks_format = {
    .name = "blocks", .extensions = {"ans"}, .open = blocks_open, TEXT_FUNCTIONS(blocks_qualities)};
const OutputType braille_format = {
    .name = "braille", .open = braille_open, TEXT_FUNCTIONS(qualities)};
const OutputType symbols_format = {
    .name = "symbols", .open = symbols_open, TEXT_FUNCTIONS(qualities)};
