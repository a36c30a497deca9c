/* ASCII art. A cell shows the foremost thing in it, and each kind of thing has glyphs of its own:
 * specks, then the rims and insides of bodies, then liquid, then strokes, then a stipple of light.
 */
#include <string.h>

#include "base/scalar.h"
#include "output/text/painters.h"
#include "output/text/rims.h"
#include "output/text/shore.h"
#include "output/text/specks.h"
#include "output/text/strokes.h"

enum {
    ZONE_WIDTH = ASCII_CELL_WIDTH / RIM_COLUMNS,
    ZONE_HEIGHT = ASCII_CELL_HEIGHT / RIM_ROWS,
};
_Static_assert(RIM_ZONE_FULL == ZONE_WIDTH * ZONE_HEIGHT, "a zone's cover is its count of pixels");
_Static_assert((LAYER_GRID | LAYER_LINE) > LAYER_LINE, "mixed_layers tells one line from two");

/* From dark to bright. What glows keeps to heavy glyphs, so that it looks solid. */
static const char LIT_RAMP[] = "::+%%#@@@";
static const char GLOWING_RAMP[] = "%%&8#@@";
static const char HALO_RAMP[] = " .::++**";
static const char HAZE_RAMP[] = " ..::-=++**#%@";

/* A liquid's inside is a pattern that stays put, so still water sends no bytes. */
static const char RIPPLES[4][9] = {"~   .   ", "  .   ~ ", " .   ~  ", "   ~   ."};
static const char PLAIN_RIPPLES[4][9] = {".:.:.:.:", ":.:.:.:.", ".:.:.:.:", ":.:.:.:."};

/* Opacities. A halo starts at the first, and from the second it outshines the grid. */
static const float FAINTEST_HALO = 0.1f;
static const float DAZZLING_HALO = 0.22f;

/* A few black pixels on a bright body, such as an eye, are a spot, not a darker shade. */
static const float BRIGHT_BODY = 0.55f;
enum {
    BLACK_LEVEL = 70,
    MIN_SPOT = 8,
};

/* What a cell holds. */
typedef struct Survey {
    Tint tints[2 * LAYER_COUNT]; /* By Specks.layers. */
    uint8_t cover[RIM_ZONES];    /* By bodies that are not specks. */
    int black;                   /* Of those pixels. */
} Survey;

/* A halo is smooth, so one that matters reaches all four corners. */
static bool is_in_halo(const Image *image, int column, int row)
{
    const ptrdiff_t width = image->width;
    const Pixel *top =
        &image->pixels[row * ASCII_CELL_HEIGHT * image->width + column * ASCII_CELL_WIDTH];
    const Pixel *bottom = top + (ASCII_CELL_HEIGHT - 1) * width;
    return top->alpha > 0 && top[ASCII_CELL_WIDTH - 1].alpha > 0 && bottom->alpha > 0 &&
           bottom[ASCII_CELL_WIDTH - 1].alpha > 0;
}

/* The layers that a cell may draw, ORed together: up to LAYER_LINE, that is the one it holds. */
static unsigned mixed_layers(const Canvas *canvas, int column, int row)
{
    const Image *image = canvas->image;
    const int bottom = min_int((row + 1) * ASCII_CELL_HEIGHT + STROKE_REACH_BELOW, image->height);
    uint32_t mixed = 0;
    for (int y = row * ASCII_CELL_HEIGHT; y < bottom; y++) {
        const uint8_t *layers =
            &canvas->specks->layers.items[y * image->width + column * ASCII_CELL_WIDTH];
        uint32_t left = 0;
        uint32_t right = 0;
        memcpy(&left, layers, sizeof left);
        memcpy(&right, layers + ASCII_CELL_WIDTH - sizeof right, sizeof right);
        mixed |= left | right;
    }
    return (mixed | mixed >> 8 | mixed >> 16 | mixed >> 24) & UINT8_MAX;
}

static Survey survey_cell(const Canvas *canvas, int column, int row)
{
    const Image *image = canvas->image;
    Survey survey = {0};
    for (int y = 0; y < ASCII_CELL_HEIGHT; y++) {
        const int first = (row * ASCII_CELL_HEIGHT + y) * image->width + column * ASCII_CELL_WIDTH;
        for (int x = 0; x < ASCII_CELL_WIDTH; x++) {
            const int layer = canvas->specks->layers.items[first + x];
            tint_add(&survey.tints[layer], image->pixels[first + x]);
            if (layer == LAYER_BODY || layer == LAYER_GLOWING) {
                survey.cover[y / ZONE_HEIGHT * RIM_COLUMNS + x / ZONE_WIDTH]++;
                const Pixel pixel = image->pixels[first + x];
                survey.black += max_int(pixel.red, max_int(pixel.green, pixel.blue)) < BLACK_LEVEL;
            }
        }
    }
    return survey;
}

static uint32_t ramp_glyph(const char *ramp, float level)
{
    const int steps = (int)strlen(ramp);
    return (uint32_t)ramp[clamp_int((int)(level * (float)steps), 0, steps - 1)];
}

static bool paint_body(const Canvas *canvas, const Survey *survey, TextCell *cell)
{
    const bool glowing = survey->tints[LAYER_GLOWING].count > survey->tints[LAYER_BODY].count;
    const Layer layer = glowing ? LAYER_GLOWING : LAYER_BODY;
    const Tint *tint = &survey->tints[layer];
    const char rim = tint->count == 0 ? ' ' : rim_glyph(survey->cover);
    if (rim == ' ') {
        return false;
    }
    const Rgb background = canvas->image->background;
    cell->glyph = (uint32_t)rim;
    cell->ink = canvas_layer_ink(canvas, layer, tint);
    if (rim == RIM_INSIDE) {
        const float brightness = tint_brightness(tint, background);
        const bool spotted = survey->black >= MIN_SPOT && brightness > BRIGHT_BODY;
        cell->glyph = spotted ? 'o' : ramp_glyph(glowing ? GLOWING_RAMP : LIT_RAMP, brightness);
        if (spotted) {
            cell->ink = canvas_ink(canvas, (Rgb){UINT8_MAX, UINT8_MAX, UINT8_MAX}, 1.0f);
        }
    }
    return true;
}

static bool paint_stroke(const Canvas *canvas, Layer layer, int column, int row)
{
    const StrokeMark mark = stroke_mark(canvas->image, layer, column, row);
    if (mark.glyph == ' ') {
        return false;
    }
    Tint tint = {0};
    tint_add(&tint, mark.pixel);
    TextCell *cell = canvas_cell(canvas, column, row);
    cell->glyph = (uint32_t)mark.glyph;
    cell->ink = canvas_layer_ink(canvas, layer, &tint);
    return true;
}

static void paint_halo(const Canvas *canvas, const Tint *halo, int column, int row)
{
    const float opacity = tint_opacity(halo);
    if (opacity < FAINTEST_HALO) {
        return;
    }
    const float step = 1.0f / (float)strlen(HALO_RAMP);
    TextCell *cell = canvas_cell(canvas, column, row);
    cell->glyph =
        ramp_glyph(HALO_RAMP, opacity - FAINTEST_HALO + step * dither_threshold(column, row));
    if (cell->glyph != ' ') {
        cell->ink = canvas_layer_ink(canvas, LAYER_EMPTY, halo);
    }
}

static bool paint_liquid(const Canvas *canvas, const Survey *survey, int column, int row)
{
    const Tint *foam = &survey->tints[LAYER_FOAM];
    const Tint wet = tint_sum(survey->tints[LAYER_LIQUID], *foam);
    TextCell *cell = canvas_cell(canvas, column, row);
    const char shore = wet.count > 0 ? shore_glyph(canvas->image, column, row) : SHORE_NONE;
    if (shore == SHORE_NONE && wet.count <= survey->tints[LAYER_EMPTY].count) {
        return false;
    }
    const bool foamy = 2 * foam->count > wet.count;
    const bool washed = cell->paper != canvas->paper;
    const char ripple = (washed ? RIPPLES : PLAIN_RIPPLES)[row % 4][column % 8];
    cell->glyph = (uint32_t)(shore != SHORE_NONE ? shore : foamy ? '*' : ripple);
    cell->ink =
        canvas_layer_ink(canvas, foamy || shore != SHORE_NONE ? LAYER_FOAM : LAYER_LIQUID, &wet);
    return true;
}

static void paint_haze(const Canvas *canvas, const Survey *survey, int column, int row)
{
    const Tint haze = tint_sum(survey->tints[LAYER_HAZE], survey->tints[LAYER_EMPTY]);
    const float step = 1.0f / (float)strlen(HAZE_RAMP);
    TextCell *cell = canvas_cell(canvas, column, row);
    cell->glyph = ramp_glyph(HAZE_RAMP, tint_opacity(&haze) + step * dither_threshold(column, row));
    cell->ink = canvas_layer_ink(canvas, LAYER_HAZE, &haze);
}

/* A speck does not hide the glow, since its stamp leaves most of the paper showing. It adds its own
 * only within a halo: alone, that would show as a box. */
static CellColor paper_of(const Canvas *canvas, const Survey *survey)
{
    LayerTints tints;
    memcpy(tints.of, survey->tints, sizeof tints.of);
    const Tint *speck = &survey->tints[LAYER_COUNT + LAYER_GLOWING];
    if (tint_opacity(&tints.of[LAYER_EMPTY]) >= FAINTEST_HALO || tints.of[LAYER_EMPTY].count == 0) {
        tints.of[LAYER_GLOWING] = tint_sum(tints.of[LAYER_GLOWING], *speck);
    }
    return canvas_paper(canvas, &tints);
}

static void paint_busy_cell(const Canvas *canvas, int column, int row)
{
    TextCell *cell = canvas_cell(canvas, column, row);
    const Survey survey = survey_cell(canvas, column, row);
    const Tint *halo = &survey.tints[LAYER_EMPTY];
    const Tint *specks = &survey.tints[LAYER_COUNT];
    cell->paper = paper_of(canvas, &survey);
    if (paint_body(canvas, &survey, cell) || paint_stroke(canvas, LAYER_LINE, column, row) ||
        paint_liquid(canvas, &survey, column, row)) {
        return;
    }
    if (survey.tints[LAYER_HAZE].count > 0) {
        paint_haze(canvas, &survey, column, row);
        return;
    }
    /* The grid keeps clear of bodies, whose outlines it would spoil. */
    const bool crowded = survey.tints[LAYER_BODY].count + specks[LAYER_BODY].count > 0;
    if (crowded || tint_opacity(halo) >= DAZZLING_HALO ||
        !paint_stroke(canvas, LAYER_GRID, column, row)) {
        paint_halo(canvas, halo, column, row);
    }
}

/* Most cells hold nothing or one kind of line, and need no survey. */
static void paint_cell(const Canvas *canvas, int column, int row)
{
    *canvas_cell(canvas, column, row) = canvas_blank(canvas);
    const unsigned layers = mixed_layers(canvas, column, row);
    if (layers > LAYER_LINE || is_in_halo(canvas->image, column, row)) {
        paint_busy_cell(canvas, column, row);
    } else if (layers != LAYER_EMPTY) {
        paint_stroke(canvas, (Layer)layers, column, row);
    }
}

bool ascii_paint(Canvas *canvas)
{
    if (!specks_find(canvas->specks, canvas)) {
        return false;
    }
    canvas_paint_cells(canvas, paint_cell);
    specks_stamp(canvas->specks, canvas);
    return true;
}
