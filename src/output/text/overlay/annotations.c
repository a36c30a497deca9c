#include "output/text/overlay/annotations.h"

#include "base/scalar.h"
#include "output/text/braille.h"

enum {
    UPPER_HALF = 0x2580,
    LOWER_HALF = 0x2584,
    DIRECTIONS = 8,
    FEW_ARROWS = 12,    /* Up to this many, none is left out for touching another. */
    LONGEST_ARROW = 64, /* In cells. */
};

/* How many dots a cell has, across and down. */
static CellBox dots_in_cell(Alphabet alphabet)
{
    return alphabet == ALPHABET_ASCII ? (CellBox){.columns = 1, .rows = 3}
           : alphabet == ALPHABET_BLOCKS
               ? (CellBox){.columns = 1, .rows = 2}
               : (CellBox){.columns = BRAILLE_COLUMNS, .rows = BRAILLE_ROWS};
}

static uint32_t add_dot(Alphabet alphabet, uint32_t glyph, int across, int down)
{
    if (alphabet == ALPHABET_ASCII) {
        const uint32_t dot = (uint32_t) "'-."[down];
        return glyph == ' ' || glyph == dot ? dot : ':';
    }
    if (alphabet == ALPHABET_BLOCKS) {
        const uint32_t half = down == 0 ? UPPER_HALF : LOWER_HALF;
        return glyph == ' ' || glyph == half ? half : FULL_BLOCK;
    }
    return (is_braille(glyph) ? glyph : 0) | braille_dot(across, down);
}

void annotations_draw_curve(const Canvas *canvas, const Plot *plot, CellBox box)
{
    const CellBox dots = dots_in_cell(canvas->alphabet);
    const float right = (float)(box.columns * dots.columns - 1);
    const float bottom = (float)(box.rows * dots.rows - 1);
    const CellColor foreground = canvas_ink(canvas, CURVE_FOREGROUND, 1.0f);
    for (size_t i = 0; i < plot->points.count; i++) {
        const vec2s from = plot->points.items[i > 0 ? i - 1 : 0];
        const vec2s to = plot->points.items[i];
        const int steps =
            1 + (int)max_float(fabsf(to.x - from.x) * right, fabsf(to.y - from.y) * bottom);
        for (int step = 1; step <= steps; step++) {
            const float share = (float)step / (float)steps;
            const int x = (int)(mix_float(from.x, to.x, share) * right + 0.5f);
            const int y = (int)((1.0f - mix_float(from.y, to.y, share)) * bottom + 0.5f);
            TextCell *cell =
                canvas_cell(canvas, box.column + x / dots.columns, box.row + y / dots.rows);
            cell->glyph = add_dot(canvas->alphabet, cell->glyph, x % dots.columns, y % dots.rows);
            cell->foreground = foreground;
        }
    }
}

/* The nearest of the eight, clockwise from rightwards; y is down. */
static int direction_of(float x, float y)
{
    static const float tan_of_half_step = 0.4142f;
    if (fabsf(y) < tan_of_half_step * fabsf(x)) {
        return x > 0.0f ? 0 : 4;
    }
    if (fabsf(x) < tan_of_half_step * fabsf(y)) {
        return y > 0.0f ? 2 : 6;
    }
    return y > 0.0f ? (x > 0.0f ? 1 : 3) : (x > 0.0f ? 7 : 5);
}

static uint32_t arrow_glyph(Alphabet alphabet, float x, float y, bool is_head)
{
    static const uint32_t heads[DIRECTIONS] = {0x2192, 0x2198, 0x2193, 0x2199,
                                               0x2190, 0x2196, 0x2191, 0x2197};
    static const uint32_t shafts[DIRECTIONS / 2] = {0x2500, 0x2572, 0x2502, 0x2571};
    const int direction = direction_of(x, y);
    if (alphabet != ALPHABET_ASCII) {
        return is_head ? heads[direction] : shafts[direction % 4];
    }
    if (!is_head) {
        return (uint32_t) "-\\|/"[direction % 4];
    }
    return fabsf(x) > fabsf(y) ? (x > 0.0f ? '>' : '<') : (y > 0.0f ? 'v' : '^');
}

uint32_t annotations_line_glyph(Alphabet alphabet, float x, float y)
{
    return arrow_glyph(alphabet, x, y, false);
}

static bool is_free(const Canvas *canvas, const bool *taken, CellBox cell)
{
    bool is_clear = canvas_holds(canvas, cell.column, cell.row);
    for (int column = cell.column - 1; is_clear && column <= cell.column + 1; column++) {
        is_clear = !canvas_holds(canvas, column, cell.row) ||
                   !taken[cell.row * canvas->grid.columns + column];
    }
    return is_clear;
}

/* It takes a cell at each step along its longer side, after the one that it starts in. */
static void draw_arrow(const Canvas *canvas, ImageArrow arrow, CellColor foreground, bool *taken)
{
    const float across = (float)canvas->grid.columns / (float)canvas->image->width;
    const float down = (float)canvas->grid.rows / (float)canvas->image->height;
    const float dx = arrow.dx * across;
    const float dy = arrow.dy * down;
    const float longer = max_float(fabsf(dx), fabsf(dy));
    const int length = min_int((int)(longer + 0.6f), LONGEST_ARROW);
    CellBox cells[LONGEST_ARROW];
    int count = 0;
    for (; count < length; count++) {
        const float share = (float)(count + 1) / longer;
        cells[count] = (CellBox){.column = (int)floorf(arrow.x * across + share * dx),
                                 .row = (int)floorf(arrow.y * down + share * dy)};
        if (!canvas_holds(canvas, cells[count].column, cells[count].row)) {
            break;
        }
        if (canvas->image->arrow_count > FEW_ARROWS && !is_free(canvas, taken, cells[count])) {
            return;
        }
    }
    for (int i = 0; i < count; i++) {
        bool *is_taken = &taken[cells[i].row * canvas->grid.columns + cells[i].column];
        if (*is_taken) {
            continue;
        }
        TextCell *cell = canvas_cell(canvas, cells[i].column, cells[i].row);
        const bool is_wet = layer_is_wet(*canvas_layer(canvas, cells[i].column, cells[i].row));
        *cell =
            (TextCell){arrow_glyph(canvas->alphabet, dx, dy * canvas->cell_aspect, i == count - 1),
                       foreground, is_wet ? cell->background : canvas->background};
        *is_taken = true;
    }
}

void annotations_draw_arrows(const Canvas *canvas, Rgb color, bool *taken)
{
    for (size_t i = 0; i < canvas->image->arrow_count; i++) {
        draw_arrow(canvas, canvas->image->arrows[i], canvas_ink(canvas, color, 1.0f), taken);
    }
}
