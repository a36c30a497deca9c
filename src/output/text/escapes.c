#include "output/text/escapes.h"

#include <stdlib.h>
#include <string.h>

#define CSI "\033["

enum {
    /* A cursor move, two true colours and a glyph come to less. */
    MAX_CELL_BYTES = 64,
    /* The first parameter that sets each. */
    SGR_FOREGROUND = 30,
    SGR_BACKGROUND = 40,
};

/* Where the next byte goes, and the colours that the terminal will draw with. */
typedef struct Pen {
    Buffer *bytes;
    uint8_t *next;
    ColorDepth depth;
    CellColor foreground;
    CellColor background;
} Pen;

static Pen pen_for(Buffer *bytes, ColorDepth depth)
{
    return (Pen){bytes, NULL, depth, CELL_COLOR_DEFAULT, CELL_COLOR_DEFAULT};
}

/* Takes room for a row and what goes round it, so that nothing else need check. */
static bool begin_row(Pen *pen, int columns)
{
    pen->next = buffer_reserve(pen->bytes, ((size_t)columns + 1) * MAX_CELL_BYTES);
    return pen->next != NULL;
}

static void end_row(Pen *pen)
{
    pen->bytes->length = (size_t)(pen->next - pen->bytes->bytes);
}

static inline uint8_t *put_text(uint8_t *next, const char *text)
{
    const size_t length = strlen(text);
    /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): these are bytes for a terminal. */
    return (uint8_t *)memcpy(next, text, length) + length;
}

/* Below 10,000, and then a semicolon. Colours' lengths are too mixed for branches to pay. */
static inline uint8_t *put_parameter(uint8_t *next, uint32_t number)
{
    const uint32_t hundreds = number / 100;
    const uint32_t tens = number / 10;
    if (number >= 1000) {
        *next++ = (uint8_t)('0' + hundreds / 10);
    }
    *next = (uint8_t)('0' + hundreds % 10);
    next += number >= 100;
    *next = (uint8_t)('0' + tens - 10 * hundreds);
    next += number >= 10;
    *next++ = (uint8_t)('0' + number - 10 * tens);
    *next++ = ';';
    return next;
}

/* The command takes the place of the last semicolon. */
static inline void finish_sequence(uint8_t *next, char command)
{
    next[-1] = (uint8_t)command;
}

static inline uint8_t *put_color(uint8_t *next, ColorDepth depth, uint32_t first, CellColor color)
{
    const uint32_t bits = (uint32_t)color;
    if (color == CELL_COLOR_DEFAULT) {
        return put_parameter(next, first + 9);
    }
    if (depth == COLOR_DEPTH_16) {
        return put_parameter(next, bits < 8 ? first + bits : first + 60 + bits - 8);
    }
    next = put_parameter(next, first + 8);
    if (depth == COLOR_DEPTH_256) {
        return put_parameter(put_text(next, "5;"), bits);
    }
    next = put_parameter(put_text(next, "2;"), bits >> 16 & 255);
    return put_parameter(put_parameter(next, bits >> 8 & 255), bits & 255);
}

/* UTF-8, whatever the locale. */
static inline uint8_t *put_glyph(uint8_t *next, uint32_t glyph)
{
    if (glyph < 0x80) {
        *next++ = (uint8_t)glyph;
        return next;
    }
    if (glyph < 0x800) {
        *next++ = (uint8_t)(0xC0 | glyph >> 6);
    } else {
        if (glyph >= 0x10000) {
            *next++ = (uint8_t)(0xF0 | glyph >> 18);
        }
        *next++ = (uint8_t)(glyph >= 0x10000 ? 0x80 | (glyph >> 12 & 0x3F) : 0xE0 | glyph >> 12);
        *next++ = (uint8_t)(0x80 | (glyph >> 6 & 0x3F));
    }
    *next++ = (uint8_t)(0x80 | (glyph & 0x3F));
    return next;
}

static inline void put_cell(Pen *pen, TextCell cell)
{
    uint8_t *next = pen->next;
    const bool new_foreground = cell.foreground != pen->foreground && cell.glyph != ' ';
    const bool new_background = cell.background != pen->background;
    if (new_foreground || new_background) {
        next = put_text(next, CSI);
        if (new_foreground) {
            next = put_color(next, pen->depth, SGR_FOREGROUND, cell.foreground);
            pen->foreground = cell.foreground;
        }
        if (new_background) {
            next = put_color(next, pen->depth, SGR_BACKGROUND, cell.background);
            pen->background = cell.background;
        }
        finish_sequence(next, 'm');
    }
    pen->next = put_glyph(next, cell.glyph);
}

static void put_cells(Pen *pen, const TextCell *cells, int count)
{
    Pen local = *pen; /* Bytes may alias anything but a local, which can stay in registers. */
    for (int i = 0; i < count; i++) {
        put_cell(&local, cells[i]);
    }
    *pen = local;
}

static void reset_colors(Pen *pen)
{
    if (pen->foreground != CELL_COLOR_DEFAULT || pen->background != CELL_COLOR_DEFAULT) {
        pen->next = put_text(pen->next, CSI "0m");
        pen->foreground = pen->background = CELL_COLOR_DEFAULT;
    }
}

void escapes_write_lines(const TextGrid *grid, ColorDepth depth, Buffer *bytes)
{
    Pen pen = pen_for(bytes, depth);
    const TextCell *cells = grid->cells;
    for (int row = 0; row < grid->rows && begin_row(&pen, grid->columns); row++) {
        put_cells(&pen, cells, grid->columns);
        reset_colors(&pen);
        pen.next = put_text(pen.next, "\n");
        end_row(&pen);
        cells += grid->columns;
    }
}

static bool is_blank(TextCell cell)
{
    return cell.glyph == ' ' && cell.background == CELL_COLOR_DEFAULT;
}

/* The cursor stays on a screen's last column once that is written, where erasing would take the
 * glyph too. So the erasing comes before a row's last cell. */
static void put_row_and_erase(Pen *pen, const TextCell *cells, int columns, const char *erase)
{
    int length = columns;
    while (length > 0 && is_blank(cells[length - 1])) {
        length--;
    }
    const int before = length == columns ? length - 1 : length;
    put_cells(pen, cells, before);
    reset_colors(pen);
    pen->next = put_text(pen->next, erase);
    put_cells(pen, cells + before, length - before);
    reset_colors(pen);
}

void escapes_write_screen(const TextGrid *grid, ColorDepth depth, Buffer *bytes)
{
    Pen pen = pen_for(bytes, depth);
    const TextCell *cells = grid->cells;
    buffer_append_text(bytes, CSI "H");
    for (int row = 0; row < grid->rows && begin_row(&pen, grid->columns); row++) {
        const bool last = row == grid->rows - 1;
        put_row_and_erase(&pen, cells, grid->columns, last ? CSI "J" : CSI "K");
        /* Unlike a line feed, moving down does not scroll a screen that the frame fills. */
        pen.next = put_text(pen.next, last ? "\r" CSI "B" : "\r\n");
        end_row(&pen);
        cells += grid->columns;
    }
}

static bool colors_are_near(CellColor a, CellColor b, int tolerance)
{
    if (a == b || a == CELL_COLOR_DEFAULT || b == CELL_COLOR_DEFAULT) {
        return a == b;
    }
    return abs((a >> 16) - (b >> 16)) <= tolerance &&
           abs((a >> 8 & 255) - (b >> 8 & 255)) <= tolerance &&
           abs((a & 255) - (b & 255)) <= tolerance;
}

static bool cells_are_near(TextCell a, TextCell b, int tolerance)
{
    return a.glyph == b.glyph && colors_are_near(a.background, b.background, tolerance) &&
           (a.glyph == ' ' || colors_are_near(a.foreground, b.foreground, tolerance));
}

/* `from` is the cursor's column, or negative when it is on another row. */
static void move_cursor(Pen *pen, int from, int column, int row)
{
    if (from == column) {
        return;
    }
    pen->next = put_text(pen->next, CSI);
    if (from < 0) {
        pen->next = put_parameter(pen->next, (uint32_t)row + 1);
        pen->next = put_parameter(pen->next, (uint32_t)column + 1);
    } else {
        pen->next = put_parameter(pen->next, (uint32_t)(column - from));
    }
    finish_sequence(pen->next, from < 0 ? 'H' : 'C');
}

static void put_row_changes(Pen *pen, const TextCell *cells, TextCell *shown, int columns, int row,
                            int tolerance)
{
    int cursor = -1;
    for (int column = 0; column < columns; column++) {
        TextCell cell = cells[column];
        if (cells_are_near(cell, shown[column], tolerance)) {
            continue;
        }
        cell.foreground = colors_are_near(cell.foreground, pen->foreground, tolerance)
                              ? pen->foreground
                              : cell.foreground;
        cell.background = colors_are_near(cell.background, pen->background, tolerance)
                              ? pen->background
                              : cell.background;
        move_cursor(pen, cursor, column, row);
        put_cell(pen, cell);
        shown[column] = cell;
        cursor = column + 1;
    }
}

void escapes_write_changes(const TextGrid *grid, TextCell *shown, ColorDepth depth, int tolerance,
                           Buffer *bytes)
{
    /* Wrapping is off meanwhile: the window may have shrunk since its size was read. */
    const size_t start = bytes->length;
    buffer_append_text(bytes, CSI "0m" CSI "?7l");
    const size_t first_change = bytes->length;

    Pen pen = pen_for(bytes, depth);
    tolerance = depth == COLOR_DEPTH_TRUE ? tolerance : 0;
    for (int row = 0; row < grid->rows && begin_row(&pen, grid->columns); row++) {
        const size_t first = (size_t)row * (size_t)grid->columns;
        put_row_changes(&pen, grid->cells + first, shown + first, grid->columns, row, tolerance);
        end_row(&pen);
    }
    if (bytes->length == first_change) {
        bytes->length = start;
    } else {
        buffer_append_text(bytes, CSI "0m" CSI "?7h");
    }
}
