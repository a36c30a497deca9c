#include "output/text/overlay/aids.h"

#include "base/scalar.h"
#include "output/text/overlay/annotations.h"
#include "output/text/overlay/writing.h"

enum {
    TIME_COLUMNS = 15,
    AXIS_COLUMNS = 5,
    AXIS_ROWS = 2,
    NAME_COLUMNS = 10,
    VALUE_COLUMNS = 10, /* At least, so that the panel holds still. */
    HEAVY_RULE = 0x2501,
    LIGHT_RULE = 0x2500,
    KNOB = 0x25CF,
};

static const Rgb PICK_FOREGROUND = {255, 225, 80};

int aids_bar_columns(const Timeline *timeline, int columns, int rows)
{
    return timeline->is_shown && columns >= 2 * TIME_COLUMNS && rows >= 4 * AXIS_ROWS
               ? columns - TIME_COLUMNS - 2
               : 0;
}

static void put(const Canvas *canvas, int column, int row, uint32_t glyph, Rgb color, bool *taken)
{
    if (canvas_holds(canvas, column, row)) {
        write_run(canvas, &(GlyphRun){{glyph}, 1}, canvas_ink(canvas, color, 1.0f), column, row,
                  taken);
    }
}

/* In cells. It leaves out the cell that it starts in. */
static void put_line(const Canvas *canvas, ImageArrow line, Rgb color, bool *taken)
{
    const uint32_t glyph =
        annotations_line_glyph(canvas->alphabet, line.dx, line.dy * canvas->cell_aspect);
    const int steps = (int)(max_float(fabsf(line.dx), fabsf(line.dy)) + 0.5f);
    for (int step = 1; step <= steps; step++) {
        const float share = (float)step / (float)steps;
        put(canvas, (int)floorf(line.x + share * line.dx), (int)floorf(line.y + share * line.dy),
            glyph, color, taken);
    }
}

/* Brackets round the body, and a picked one's letter between them. Letters that would share a cell
 * stand side by side. */
void aids_write_pins(const Canvas *canvas, bool *taken)
{
    const ImageAids *aids = &canvas->image->aids;
    const float across = (float)canvas->grid.columns / (float)canvas->image->width;
    const float down = (float)canvas->grid.rows / (float)canvas->image->height;
    for (size_t i = 0; i < aids->ruler_count; i++) {
        const ImageArrow ruler = aids->rulers[i];
        put_line(canvas,
                 (ImageArrow){ruler.x * across, ruler.y * down, ruler.dx * across, ruler.dy * down},
                 PICK_FOREGROUND, taken);
    }
    int columns[MAX_IMAGE_PINS];
    int rows[MAX_IMAGE_PINS];
    for (size_t i = 0; i < aids->pin_count; i++) {
        columns[i] = (int)floorf(aids->pins[i].x * across);
        rows[i] = (int)floorf(aids->pins[i].y * down);
        for (size_t other = 0; aids->pins[i].letter && other < i;) {
            const bool shared = columns[other] == columns[i] && rows[other] == rows[i];
            columns[i] += shared;
            other = shared ? 0 : other + 1;
        }
    }
    for (size_t i = aids->pin_count; i-- > 0;) {
        const ImagePin *pin = &aids->pins[i];
        const int reach = max_int((int)(pin->radius * across + 0.5f), 1);
        const Rgb color = pin->letter ? PICK_FOREGROUND : TITLE_FOREGROUND;
        put(canvas, columns[i] - reach, rows[i], '[', color, taken);
        put(canvas, columns[i] + reach, rows[i], ']', color, taken);
    }
    for (size_t i = 0; i < aids->pin_count; i++) {
        if (aids->pins[i].letter) {
            put(canvas, columns[i], rows[i], (uint32_t)aids->pins[i].letter, PICK_FOREGROUND,
                taken);
        }
    }
}

static void write_timeline(const Canvas *canvas, const Timeline *timeline, int length, bool *taken)
{
    const bool plain = canvas->alphabet == ALPHABET_ASCII;
    const int row = canvas->grid.rows - 1;
    const int knob = (int)(timeline->share * (float)(length - 1) + 0.5f);
    clear_cells(canvas, (CellBox){0, row, canvas->grid.columns, 1}, taken);
    for (int i = 0; i < length; i++) {
        const uint32_t glyph = i < knob    ? (plain ? '=' : HEAVY_RULE)
                               : i == knob ? (plain ? 'O' : KNOB)
                                           : (plain ? '-' : LIGHT_RULE);
        write_run(canvas, &(GlyphRun){{glyph}, 1},
                  i <= knob ? canvas_ink(canvas, CURVE_FOREGROUND, 1.0f)
                            : canvas_ink(canvas, SCALE_FOREGROUND, FAINT_STRENGTH),
                  1 + i, row, taken);
    }
    write_text(canvas, timeline->time, LEGEND_FOREGROUND,
               (CellBox){length + 2, row, TIME_COLUMNS, 1}, taken);
}

/* Returns the row above them. An axis that is seen end on has its letter at the origin. */
static int write_axes(const Canvas *canvas, int floor, bool *taken)
{
    const ImageAids *aids = &canvas->image->aids;
    const int column = canvas->grid.columns - AXIS_COLUMNS - 2;
    const int row = floor - AXIS_ROWS - 1;
    if (aids->axis_count == 0 || column < 4 * AXIS_COLUMNS || row < 3 * AXIS_ROWS) {
        return floor;
    }
    ImageArrow lines[3];
    for (size_t i = 0; i < aids->axis_count; i++) {
        lines[i] =
            (ImageArrow){(float)column + 0.5f, (float)row + 0.5f, aids->axes[i].dx * AXIS_COLUMNS,
                         aids->axes[i].dy * (AXIS_ROWS + 0.4f)};
        put_line(canvas, lines[i], aids->axes[i].color, taken);
    }
    put(canvas, column, row, '+', SCALE_FOREGROUND, taken);
    for (size_t i = 0; i < aids->axis_count; i++) {
        put(canvas, (int)floorf(lines[i].x + lines[i].dx), (int)floorf(lines[i].y + lines[i].dy),
            (uint32_t)aids->axes[i].letter, aids->axes[i].color, taken);
    }
    return row - AXIS_ROWS;
}

/* At the right, under the clock's row. */
static void write_readout(const Canvas *canvas, const Readout *readout, int floor, bool *taken)
{
    const int rows = min_int((int)readout->line_count, floor - 1);
    int names = 0;
    int values = VALUE_COLUMNS;
    for (int i = 0; i < rows; i++) {
        names = max_int(names, glyphs_of(canvas, readout->lines[i].name, NAME_COLUMNS).length);
        values =
            max_int(values, glyphs_of(canvas, readout->lines[i].value, READOUT_TEXT_BYTES).length);
    }
    const int left = canvas->grid.columns - names - 1 - values;
    if (left < 0) {
        return;
    }
    clear_cells(canvas, (CellBox){left - 1, 1, names + values + 2, rows}, taken);
    for (int i = 0; i < rows; i++) {
        write_text(canvas, readout->lines[i].name,
                   (size_t)i < readout->pick_lines ? PICK_FOREGROUND : SCALE_FOREGROUND,
                   (CellBox){left, 1 + i, names, 1}, taken);
        write_text(canvas, readout->lines[i].value, TITLE_FOREGROUND,
                   (CellBox){left + names + 1, 1 + i, values, 1}, taken);
    }
}

void aids_write_panels(const Canvas *canvas, const Annotations *annotations, bool *taken)
{
    const TextGrid *grid = &canvas->grid;
    const int bar = aids_bar_columns(&annotations->timeline, grid->columns, grid->rows);
    if (bar > 0) {
        write_timeline(canvas, &annotations->timeline, bar, taken);
    }
    write_readout(canvas, &annotations->readout, write_axes(canvas, grid->rows - (bar > 0), taken),
                  taken);
}
