#include "output/text/marks.h"

#include <math.h>

#include "base/scalar.h"
#include "output/text/braille.h"

/* The first five fall in weight, as the swatches of a colour scale do. The shapes are from Windows
 * Glyph List 4, which nearly every font has. */
static const uint32_t ascii_species[MAX_SPECIES + 1] = U"@o+*:x#=%&O^";
static const uint32_t unicode_species[MAX_SPECIES + 1] = U"●○+×:▲□■◊▼#=";

typedef struct SizedGlyph {
    float diameter; /* The largest that it serves, in cell widths. */
    uint32_t glyph;
} SizedGlyph;

static const SizedGlyph ascii_sizes[] = {{0.76f, '*'}, {1.05f, 'o'}, {1.4f, 'O'}, {INFINITY, '@'}};
static const SizedGlyph unicode_sizes[] = {{0.85f, U'•'}, {INFINITY, U'●'}};

/* Up to this diameter a mark is a dot, which can move within its cell. */
static const float LARGEST_DOT = 0.56f;

/* The strength of a mark's colour on the far side of a crowd, and on the near. */
static const float FAR_STRENGTH = 0.05f;
static const float NEAR_STRENGTH = 1.0f;

/* On a dark background the nearest marks are paler by this much, as thin glyphs need to shine. */
static const float NEAR_PALENESS[] = {
    [ALPHABET_ASCII] = 0.35f, [ALPHABET_BRAILLE] = 0.3f, [ALPHABET_SYMBOLS] = 0.15f};

/* A dimmer mark is a dot whatever its species, so that a crowd keeps its depth. */
static const float DIMMEST_SPECIES = 0.3f;

/* Without colour an ASCII dot cannot be faint, and a crowd's far side would clutter its near. */
static const float DIMMEST_UNCOLORED = 0.25f;

/* In rows. A bond between two rows is an underscore in the upper, so its letters go there too. */
static const float LETTER_LIFT = 0.1f;

/* A mark in cells. */
typedef struct Placed {
    float x, y;
    float diameter; /* In cell widths; less than the true one if it is dim. */
    CellColor color;
} Placed;

uint32_t marks_species_glyph(const Canvas *canvas, int species)
{
    if (canvas->image->skeletal) {
        return canvas->alphabet == ALPHABET_ASCII ? '-' : U'─';
    }
    return canvas->alphabet == ALPHABET_ASCII ? ascii_species[species - 1]
                                              : unicode_species[species - 1];
}

static uint32_t glyph_for_size(const Canvas *canvas, float diameter)
{
    const SizedGlyph *size = canvas->alphabet == ALPHABET_ASCII ? ascii_sizes : unicode_sizes;
    while (diameter > size->diameter) {
        size++;
    }
    return size->glyph;
}

/* Dots of marks add up, and replace the grid's. They give way to lines and larger glyphs unless
 * they are part of a `solid` body. */
static void put_braille_dot(const Canvas *canvas, int x, int y, CellColor color, bool solid)
{
    const int column = x / BRAILLE_COLUMNS;
    const int row = y / BRAILLE_ROWS;
    if (x < 0 || y < 0 || !canvas_holds(canvas, column, row)) {
        return;
    }
    const uint32_t under = canvas_cell(canvas, column, row)->glyph;
    const Layer layer = *canvas_layer(canvas, column, row);
    const uint32_t dot = braille_dot(x % BRAILLE_COLUMNS, y % BRAILLE_ROWS);
    if (solid) {
        canvas_put(canvas, column, row, LAYER_BODY,
                   dot | (layer >= LAYER_BODY && is_braille(under) ? under : 0), color);
    } else if (layer <= LAYER_GRID) {
        canvas_put(canvas, column, row, LAYER_HAZE, dot, color);
    } else if (is_braille(under)) {
        canvas_cell(canvas, column, row)->glyph |= dot;
    }
}

static void put_dot(const Canvas *canvas, Placed mark)
{
    const int column = (int)mark.x;
    const int row = (int)mark.y;
    if (canvas->alphabet != ALPHABET_ASCII) {
        put_braille_dot(canvas, (int)(mark.x * BRAILLE_COLUMNS), (int)(mark.y * BRAILLE_ROWS),
                        mark.color, false);
    } else if (*canvas_layer(canvas, column, row) < LAYER_LINE) {
        const bool high = mark.y - (float)row < 0.4f;
        canvas_put(canvas, column, row, LAYER_HAZE, high ? '\'' : '.', mark.color);
    }
}

/* A square of dots, less its corners if it is large. It keeps its shape as it moves. */
static void put_braille_disc(const Canvas *canvas, Placed mark)
{
    const int side = max_int((int)(mark.diameter * BRAILLE_COLUMNS + 0.5f), 1);
    const int left = (int)floorf(mark.x * BRAILLE_COLUMNS - 0.5f * (float)(side - 1));
    const int top = (int)floorf(mark.y * BRAILLE_ROWS - 0.5f * (float)(side - 1));
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            if (side < 4 || x % (side - 1) != 0 || y % (side - 1) != 0) {
                put_braille_dot(canvas, left + x, top + y, mark.color, side > 1);
            }
        }
    }
}

/* The grid keeps a cell away on each side, so that the glyph stands out. */
static void put_glyph(const Canvas *canvas, Placed mark, uint32_t glyph)
{
    const int column = (int)mark.x;
    const int row = (int)mark.y;
    canvas_put(canvas, column, row, LAYER_BODY, glyph, mark.color);
    for (int beside = column - 1; beside <= column + 1; beside += 2) {
        if (canvas_holds(canvas, beside, row) && *canvas_layer(canvas, beside, row) == LAYER_GRID) {
            canvas_put(canvas, beside, row, LAYER_EMPTY, ' ', CELL_COLOR_DEFAULT);
        }
    }
}

static CellColor color_of(const Canvas *canvas, const ImageMark *mark)
{
    const float paleness =
        canvas->light ? 0.0f
                      : NEAR_PALENESS[canvas->alphabet] * mark->brightness * mark->brightness;
    const float value =
        (float)max_int(mark->color.red, max_int(mark->color.green, mark->color.blue));
    const Rgb color = {(uint8_t)mix_float(mark->color.red, value, paleness),
                       (uint8_t)mix_float(mark->color.green, value, paleness),
                       (uint8_t)mix_float(mark->color.blue, value, paleness)};
    return canvas_body_foreground(canvas, color,
                                  mix_float(FAR_STRENGTH, NEAR_STRENGTH, sqrtf(mark->brightness)));
}

static void draw_mark(const Canvas *canvas, const ImageMark *mark)
{
    const int cell_width = canvas->image->width / canvas->grid.columns;
    const int cell_height = canvas->image->height / canvas->grid.rows;
    const Placed placed = {
        .x = mark->x / (float)cell_width,
        .y = mark->y / (float)cell_height,
        .diameter = 2.0f * mark->radius / (float)cell_width * sqrtf(mark->brightness),
        .color = color_of(canvas, mark),
    };
    if (!canvas_holds(canvas, (int)placed.x, (int)placed.y)) {
        return; /* By rounding. */
    }
    if (mark->letters[0]) {
        for (int i = 0; i < 2 && mark->letters[i]; i++) {
            const int column = min_int((int)placed.x + i, canvas->grid.columns - 1);
            canvas_put(canvas, column, (int)(placed.y - LETTER_LIFT), LAYER_BODY,
                       (uint32_t)mark->letters[i], placed.color);
        }
        return;
    }
    /* Where there is colour to tell species by, a tiny body stays a dot. */
    const bool tiny = placed.diameter <= LARGEST_DOT;
    const bool colored = canvas->palette->depth != COLOR_DEPTH_NONE;
    if (tiny && !colored && canvas->alphabet == ALPHABET_ASCII &&
        mark->brightness < DIMMEST_UNCOLORED) {
        return;
    }
    if (mark->species > 0 && mark->brightness > DIMMEST_SPECIES && !(tiny && colored)) {
        put_glyph(canvas, placed, marks_species_glyph(canvas, mark->species));
    } else if (tiny || mark->species > 0) {
        put_dot(canvas, placed);
    } else if (canvas->alphabet == ALPHABET_BRAILLE) {
        put_braille_disc(canvas, placed);
    } else {
        put_glyph(canvas, placed, glyph_for_size(canvas, placed.diameter));
    }
}

static bool is_species_glyph(const Canvas *canvas, uint32_t glyph)
{
    bool found = false;
    for (int species = 1; species <= MAX_SPECIES; species++) {
        found |= glyph == marks_species_glyph(canvas, species);
    }
    return found;
}

/* A cell takes the species at its middle. The edge of a body stays as it was painted, unless that
 * glyph would pass for a species; then any species in the cell will do. */
static void show_species(const Canvas *canvas, int column, int row)
{
    const Image *image = canvas->image;
    const int width = image->width / canvas->grid.columns;
    const int height = image->height / canvas->grid.rows;
    const uint8_t *corner = &image->species[row * height * image->width + column * width];
    int species = corner[height / 2 * image->width + width / 2];
    if (*canvas_layer(canvas, column, row) == LAYER_BODY &&
        is_species_glyph(canvas, canvas_cell(canvas, column, row)->glyph)) {
        for (int i = 0; i < width * height && species == 0; i++) {
            species = corner[i / width * image->width + i % width];
        }
    }
    if (species > 0) {
        canvas_put(canvas, column, row, LAYER_BODY, marks_species_glyph(canvas, species),
                   CELL_COLOR_DEFAULT);
    }
}

void marks_draw(const Canvas *canvas)
{
    const Image *image = canvas->image;
    if (image->species && canvas->palette->depth == COLOR_DEPTH_NONE) {
        canvas_paint_cells(canvas, show_species);
    }
    for (size_t i = 0; i < image->mark_count; i++) {
        if (!image->marks[i].hidden) {
            draw_mark(canvas, &image->marks[i]);
        }
    }
}
