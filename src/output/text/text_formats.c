/* The three text formats. They differ only in the image they ask for and in how it is painted. */
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "output/formats.h"
#include "output/text/escapes.h"
#include "output/text/labels.h"
#include "output/text/painters.h"
#include "output/text/stamps.h"

/* For a terminal that does not give its cell's size. */
static const float USUAL_CELL_ASPECT = 2.0f;

/* A wider picture spends its room half on more grid lines, half on more space between them. */
static const float USUAL_COLUMNS = 80.0f;

/* Live in true colour, by quality level: how far a channel may be from what it should be. The eye
 * misses the first, which halves the bytes. */
static const int color_tolerances[] = {3, 12, 32};

typedef struct TextForm {
    bool (*paint)(Canvas *canvas);
    bool unicode;
    int cell_width; /* The image's pixels in a cell. */
    int cell_height;
    float smallest_radius; /* These three are as in ImageSpec, but in cell widths. */
    float line_width;
    float grid_spacing;
} TextForm;

static const TextForm ascii_style = {
    .paint = ascii_paint,
    .cell_width = ASCII_CELL_WIDTH,
    .cell_height = ASCII_CELL_HEIGHT,
    .smallest_radius = 0.4f,
    .line_width = 0.3f,
    .grid_spacing = 10.0f,
};

static const TextForm blocks_style = {
    .paint = blocks_paint,
    .unicode = true,
    .cell_width = 3,
    .cell_height = 6,
    .smallest_radius = 0.95f,
    .line_width = 0.34f,
    .grid_spacing = 8.0f,
};

static const TextForm braille_style = {
    .paint = braille_paint,
    .unicode = true,
    .cell_width = BRAILLE_CELL_WIDTH,
    .cell_height = BRAILLE_CELL_HEIGHT,
    .smallest_radius = 0.7f,
    .line_width = 0.5f,
    .grid_spacing = 8.0f,
};

typedef LIST_OF(TextCell) CellList;
typedef LIST_OF(bool) FlagList;

typedef struct TextOutput {
    Output base;
    const TextForm *style;
    OutputConfig config;
    Area area;       /* As last asked for. */
    Area shown_area; /* Of `shown`. */
    CellList cells;
    CellList shown; /* What the screen holds, when changes alone are sent. */
    FlagList labelled;
    Stamps stamps;
    Canvas canvas;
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
        .cell_aspect = cell_is_known ? (float)traits->cell_height / (float)traits->cell_width
                                     : USUAL_CELL_ASPECT,
    };
    text_palette_init(&text->palette, traits->color_depth);
    return &text->base;
}

static void text_close(Output *output)
{
    TextOutput *text = (TextOutput *)output;
    free(text->cells.items);
    free(text->shown.items);
    free(text->labelled.items);
    stamps_release(&text->stamps);
    free(text);
}

static ImageSpec text_wanted(Output *output, Area area)
{
    TextOutput *text = (TextOutput *)output;
    const TextForm *style = text->style;
    const float cell_width = (float)style->cell_width;
    text->area = area;
    return (ImageSpec){
        .width = area.width * style->cell_width,
        .height = area.height * style->cell_height,
        .pixel_aspect = text->canvas.cell_aspect * cell_width / (float)style->cell_height,
        .backdrop = text->config.traits.background,
        .smallest_radius = style->smallest_radius * cell_width,
        .line_width = style->line_width * cell_width,
        .grid_spacing = style->grid_spacing * cell_width * sqrtf((float)area.width / USUAL_COLUMNS),
        .want_layers = true,
        .labels_as_text = true,
    };
}

static bool paint(TextOutput *text, const OutputFrame *frame)
{
    const Image *image = frame->image;
    assert(text->area.width > 0 && text->area.height > 0);
    const size_t count = (size_t)text->area.width * (size_t)text->area.height;
    if (!LIST_RESIZE(&text->cells, count) || !LIST_RESIZE(&text->labelled, count)) {
        return false;
    }
    Canvas *canvas = &text->canvas;
    canvas->image = image;
    canvas->grid = (TextGrid){text->area.width, text->area.height, text->cells.items};
    canvas->background =
        image->clear ? CELL_COLOR_DEFAULT : text_palette_color(&text->palette, image->background);
    canvas->light = color_is_light(image->background);
    if (!text->style->paint(canvas)) {
        return false;
    }
    labels_write(canvas, &frame->snapshot->legend, text->style->unicode, text->labelled.items);
    return true;
}

static bool write_changes(TextOutput *text, bool redraw, Buffer *bytes)
{
    if (!LIST_RESIZE(&text->shown, text->cells.count)) {
        return false;
    }
    if (redraw || text->shown_area.width != text->area.width ||
        text->shown_area.height != text->area.height) {
        memset(text->shown.items, 0, text->shown.count * sizeof(TextCell));
        text->shown_area = text->area;
    }
    escapes_write_changes(&text->canvas.grid, text->shown.items,
                          color_tolerances[text->base.quality_level], bytes);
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
    } else if (text->palette.depth != COLOR_DEPTH_TRUE) {
        encoded->cells = &text->canvas.grid;
    } else if (!write_changes(text, frame->redraw, &encoded->bytes)) {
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

#define TEXT_FUNCTIONS                                                               \
    .medium = MEDIUM_TERMINAL_CELLS, .wanted = text_wanted, .present = text_present, \
    .close = text_close, .last_quality_level = COUNT_OF(color_tolerances) - 1

const OutputType ascii_format = {
    .name = "ascii", .extensions = {"txt"}, .open = ascii_open, TEXT_FUNCTIONS};
const OutputType blocks_format = {
    .name = "blocks", .extensions = {"ans"}, .open = blocks_open, TEXT_FUNCTIONS};
const OutputType braille_format = {.name = "braille", .open = braille_open, TEXT_FUNCTIONS};
