/* ASCII art. A cell shows the foremost thing in it, and each kind of thing has glyphs of its own:
 * small bodies, then the rims and insides of bodies, then liquid, then strokes, then a stipple of
 * light.
 */
#include <string.h>

#include "base/scalar.h"
#include "output/text/edges.h"
#include "output/text/painters.h"
#include "output/text/stamps.h"
#include "output/text/strokes.h"
#include "output/text/waterline.h"

enum {
    ZONE_WIDTH = ASCII_CELL_WIDTH / EDGE_COLUMNS,
    ZONE_HEIGHT = ASCII_CELL_HEIGHT / EDGE_ROWS,
};
_Static_assert(EDGE_ZONE_FULL == ZONE_WIDTH * ZONE_HEIGHT, "a zone's cover is its count of pixels");
_Static_assert((LAYER_GRID | LAYER_LINE) > LAYER_LINE, "mixed_layers tells one line from two");

/* From dark to bright. What glows keeps to heavy glyphs, so that it looks solid. */
static const char LIT_RAMP[] = "::+%%#@@@";
static const char GLOWING_RAMP[] = "%%&8#@@";
static const char HALO_RAMP[] = " .::++**";
static const char HAZE_RAMP[] = "++++**##%%@@";
static const char FAINT_HAZE_RAMP[] = " ..::";

/* A liquid's inside is a pattern that stays put, so still water sends no bytes. */
static const char RIPPLES[4][9] = {"~   .   ", "  .   ~ ", " .   ~  ", "   ~   ."};
static const char PLAIN_RIPPLES[4][9] = {".:.:.:.:", ":.:.:.:.", ".:.:.:.:", ":.:.:.:."};

/* Opacities. A halo starts at the first, and from the second it outshines the grid. */
static const float FAINTEST_HALO = 0.1f;
static const float DAZZLING_HALO = 0.22f;

/* Haze from this alpha is drawn as a mass with an edge, which gives a spiral arm its shape. Fainter
 * haze is a stipple. */
enum {
    MASSIVE_HAZE = 72
};

/* What a cell holds. */
typedef struct CellStats {
    PixelSum sums[2 * LAYER_COUNT]; /* By Stamps.layers. */
    uint8_t cover[EDGE_ZONES];      /* By bodies that are not stamped. */
    uint8_t haze_cover[EDGE_ZONES];
} CellStats;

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
            &canvas->stamps->layers.items[y * image->width + column * ASCII_CELL_WIDTH];
        uint32_t left = 0;
        uint32_t right = 0;
        memcpy(&left, layers, sizeof left);
        memcpy(&right, layers + ASCII_CELL_WIDTH - sizeof right, sizeof right);
        mixed |= left | right;
    }
    return (mixed | mixed >> 8 | mixed >> 16 | mixed >> 24) & UINT8_MAX;
}

static CellStats measure_cell(const Canvas *canvas, int column, int row)
{
    const Image *image = canvas->image;
    CellStats stats = {0};
    for (int y = 0; y < ASCII_CELL_HEIGHT; y++) {
        const int first = (row * ASCII_CELL_HEIGHT + y) * image->width + column * ASCII_CELL_WIDTH;
        for (int x = 0; x < ASCII_CELL_WIDTH; x++) {
            const int layer = canvas->stamps->layers.items[first + x];
            sum_add(&stats.sums[layer], image->pixels[first + x]);
            const int zone = y / ZONE_HEIGHT * EDGE_COLUMNS + x / ZONE_WIDTH;
            if (layer == LAYER_BODY || layer == LAYER_GLOWING) {
                stats.cover[zone]++;
            } else if (layer == LAYER_HAZE && image->pixels[first + x].alpha >= MASSIVE_HAZE) {
                stats.haze_cover[zone]++;
            }
        }
    }
    return stats;
}

static uint32_t ramp_glyph(const char *ramp, float level)
{
    const int steps = (int)strlen(ramp);
    return (uint32_t)ramp[clamp_int((int)(level * (float)steps), 0, steps - 1)];
}

static bool paint_body(const Canvas *canvas, const CellStats *stats, int column, int row)
{
    const bool glowing = stats->sums[LAYER_GLOWING].count > stats->sums[LAYER_BODY].count;
    const Layer layer = glowing ? LAYER_GLOWING : LAYER_BODY;
    const PixelSum *sum = &stats->sums[layer];
    const char rim = sum->count == 0 ? ' ' : edge_glyph(stats->cover);
    if (rim == ' ') {
        return false;
    }
    const float brightness = sum_brightness(sum, canvas->image->background);
    const uint32_t inside = ramp_glyph(glowing ? GLOWING_RAMP : LIT_RAMP, brightness);
    canvas_put(canvas, column, row, layer, rim == EDGE_INSIDE ? inside : (uint32_t)rim,
               canvas_layer_foreground(canvas, layer, sum));
    return true;
}

static bool paint_stroke(const Canvas *canvas, Layer layer, int column, int row)
{
    const StrokeMark mark = stroke_mark(canvas->image, layer, column, row);
    if (mark.glyph == ' ' ||
        (layer == LAYER_GRID && mark.pixel.alpha < canvas_faintest_grid(canvas))) {
        return false;
    }
    PixelSum sum = {0};
    sum_add(&sum, mark.pixel);
    canvas_put(canvas, column, row, layer, (uint32_t)mark.glyph,
               canvas_layer_foreground(canvas, layer, &sum));
    return true;
}

static void paint_halo(const Canvas *canvas, const PixelSum *halo, int column, int row)
{
    const float opacity = sum_opacity(halo);
    if (opacity < FAINTEST_HALO) {
        return;
    }
    const float step = 1.0f / (float)strlen(HALO_RAMP);
    TextCell *cell = canvas_cell(canvas, column, row);
    cell->glyph =
        ramp_glyph(HALO_RAMP, opacity - FAINTEST_HALO + step * dither_threshold(column, row));
    if (cell->glyph != ' ') {
        cell->foreground = canvas_layer_foreground(canvas, LAYER_EMPTY, halo);
    }
}

static bool paint_liquid(const Canvas *canvas, const CellStats *stats, int column, int row)
{
    const PixelSum *foam = &stats->sums[LAYER_FOAM];
    const PixelSum wet = sum_merge(stats->sums[LAYER_LIQUID], *foam);
    TextCell *cell = canvas_cell(canvas, column, row);
    const char waterline =
        wet.count > 0 ? waterline_glyph(canvas->image, column, row) : WATERLINE_NONE;
    if (waterline == WATERLINE_NONE && wet.count <= stats->sums[LAYER_EMPTY].count) {
        return false;
    }
    const bool foamy = 2 * foam->count > wet.count;
    const bool tinted = cell->background != canvas->background;
    const char ripple = (tinted ? RIPPLES : PLAIN_RIPPLES)[row % 4][column % 8];
    cell->glyph = (uint32_t)(waterline != WATERLINE_NONE ? waterline : foamy ? '*' : ripple);
    cell->foreground = canvas_layer_foreground(
        canvas, foamy || waterline != WATERLINE_NONE ? LAYER_FOAM : LAYER_LIQUID, &wet);
    return true;
}

static void paint_haze(const Canvas *canvas, const CellStats *stats, int column, int row)
{
    const PixelSum haze = sum_merge(stats->sums[LAYER_HAZE], stats->sums[LAYER_EMPTY]);
    const float opacity = sum_opacity(&haze);
    const char edge = edge_glyph(stats->haze_cover);
    uint32_t glyph = edge == EDGE_INSIDE ? ramp_glyph(HAZE_RAMP, opacity) : (uint32_t)edge;
    if (edge == ' ') {
        const float step = 1.0f / (float)strlen(FAINT_HAZE_RAMP);
        glyph =
            ramp_glyph(FAINT_HAZE_RAMP, opacity + step * (dither_threshold(column, row) - 0.25f));
    }
    canvas_put(canvas, column, row, LAYER_HAZE, glyph,
               canvas_layer_foreground(canvas, LAYER_HAZE, &haze));
}

/* A small body does not hide the glow, since its stamp leaves most of the background showing. It
 * adds its own only within a halo: alone, that would show as a box. */
static CellColor background_of(const Canvas *canvas, const CellStats *stats)
{
    LayerSums sums;
    memcpy(sums.of, stats->sums, sizeof sums.of);
    const PixelSum *body = &stats->sums[LAYER_COUNT + LAYER_GLOWING];
    if (sum_opacity(&sums.of[LAYER_EMPTY]) >= FAINTEST_HALO || sums.of[LAYER_EMPTY].count == 0) {
        sums.of[LAYER_GLOWING] = sum_merge(sums.of[LAYER_GLOWING], *body);
    }
    return canvas_background(canvas, &sums);
}

static void paint_busy_cell(const Canvas *canvas, int column, int row)
{
    TextCell *cell = canvas_cell(canvas, column, row);
    const CellStats stats = measure_cell(canvas, column, row);
    const PixelSum *halo = &stats.sums[LAYER_EMPTY];
    const PixelSum *small_bodies = &stats.sums[LAYER_COUNT];
    cell->background = background_of(canvas, &stats);
    if (paint_body(canvas, &stats, column, row) || paint_stroke(canvas, LAYER_LINE, column, row) ||
        paint_liquid(canvas, &stats, column, row)) {
        return;
    }
    if (stats.sums[LAYER_HAZE].count > 0) {
        paint_haze(canvas, &stats, column, row);
        return;
    }
    /* The grid keeps clear of bodies, whose outlines it would spoil. */
    const bool crowded = stats.sums[LAYER_BODY].count + small_bodies[LAYER_BODY].count > 0;
    if (crowded || sum_opacity(halo) >= DAZZLING_HALO ||
        !paint_stroke(canvas, LAYER_GRID, column, row)) {
        paint_halo(canvas, halo, column, row);
    }
}

/* Most cells hold nothing or one kind of line, and need not be measured. */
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
    if (!stamps_find(canvas->stamps, canvas)) {
        return false;
    }
    canvas_paint_cells(canvas, paint_cell);
    stamps_draw(canvas->stamps, canvas);
    return true;
}
