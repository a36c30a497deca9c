#include "output/text/labels.h"

#include <string.h>

#include "base/scalar.h"
#include "base/text.h"
#include "output/text/marks.h"

enum {
    /* A longer name is cut short. */
    LONGEST_LABEL = 32,
    /* From a label's left end back to the far side of a small body. */
    BODY_COLUMNS = 4,
};

static const float LABEL_STRENGTH = 0.85f;
static const Rgb LEGEND_FOREGROUND = {200, 200, 200};

typedef struct GlyphRun {
    uint32_t glyphs[LONGEST_LABEL];
    int length;
} GlyphRun;

/* Latin, Greek and Cyrillic letters. wcwidth would make the bytes depend on the locale. */
static bool is_narrow_letter(uint32_t code)
{
    return (code >= 0xC0 && code <= 0x24F) || (code >= 0x3AC && code <= 0x482) ||
           (code >= 0x391 && code <= 0x3A9 && code != 0x3A2);
}

static GlyphRun glyphs_of(const Canvas *canvas, const char *text)
{
    const bool unicode = canvas->alphabet != ALPHABET_ASCII;
    GlyphRun run = {.length = 0};
    while (*text != '\0' && run.length < LONGEST_LABEL) {
        const uint32_t code = text_take_character(&text);
        const bool shown = code <= '~' || (unicode && is_narrow_letter(code));
        run.glyphs[run.length++] = shown ? code : '?';
    }
    return run;
}

static bool holds_mark(const Canvas *canvas, int column, int row)
{
    const LayerSums sums = canvas_sums(canvas, column, row);
    return *canvas_layer(canvas, column, row) == LAYER_BODY && !sums_hold_body(&sums);
}

static bool has_room(const Canvas *canvas, const bool *taken, int column, int row, int length)
{
    const TextGrid *grid = &canvas->grid;
    if (row < 0 || row >= grid->rows || column < 0 || column + length > grid->columns) {
        return false;
    }
    for (int x = max_int(column - 1, 0); x <= min_int(column + length, grid->columns - 1); x++) {
        if (taken[row * grid->columns + x]) {
            return false;
        }
    }
    /* Right after a mark's glyph, a name would seem to begin with it. */
    if (column > 0 && holds_mark(canvas, column - 1, row)) {
        return false;
    }
    for (int x = column; x < column + length; x++) {
        const LayerSums sums = canvas_sums(canvas, x, row);
        if (sums_hold_body(&sums) || *canvas_layer(canvas, x, row) >= LAYER_BODY) {
            return false;
        }
    }
    return true;
}

static void write_run(const Canvas *canvas, const GlyphRun *run, CellColor foreground, int column,
                      int row, bool *taken)
{
    for (int i = 0; i < run->length; i++) {
        *canvas_cell(canvas, column + i, row) =
            (TextCell){run->glyphs[i], foreground, canvas->background};
        taken[row * canvas->grid.columns + column + i] = true;
    }
}

static void write_label(const Canvas *canvas, const ImageLabel *label, bool *taken)
{
    const Image *image = canvas->image;
    if (label->x < 0 || label->x >= image->width || label->y < 0 || label->y >= image->height) {
        return;
    }
    const GlyphRun run = glyphs_of(canvas, label->text);
    /* Where it was asked for; a little further out; below; above; on the body's other side. */
    const int shifts[][2] = {{0, 0}, {1, 0}, {0, 1}, {0, -1}, {-run.length - BODY_COLUMNS, 0}};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        const int column = label->x * canvas->grid.columns / image->width + shifts[i][0];
        const int row = label->y * canvas->grid.rows / image->height + shifts[i][1];
        if (has_room(canvas, taken, column, row, run.length)) {
            const CellColor foreground = canvas_foreground(canvas, label->color, LABEL_STRENGTH);
            write_run(canvas, &run, foreground, column, row, taken);
            return;
        }
    }
}

/* At the top left, over the picture, unless it would hide most of it. */
static void write_legend_row(const Canvas *canvas, const LegendRow *entry, int row, uint32_t sample,
                             bool *taken)
{
    GlyphRun run = glyphs_of(canvas, entry->text);
    if (run.length < LONGEST_LABEL) {
        run.glyphs[run.length++] = ' '; /* To part it from the picture. */
    }
    const int indent = entry->has_swatch ? 2 : 0;
    if (2 * row >= canvas->grid.rows || 2 * (indent + run.length) > canvas->grid.columns) {
        return;
    }
    if (entry->has_swatch) {
        const GlyphRun swatch = {{sample, ' '}, indent};
        const CellColor foreground =
            canvas_body_foreground(canvas, color_to_srgb(entry->color), LABEL_STRENGTH);
        write_run(canvas, &swatch, foreground, 0, row, taken);
    }
    write_run(canvas, &run, canvas_foreground(canvas, LEGEND_FOREGROUND, LABEL_STRENGTH), indent,
              row, taken);
}

void labels_write(const Canvas *canvas, const LegendRowList *legend, bool *taken)
{
    memset(taken, 0, (size_t)canvas->grid.columns * (size_t)canvas->grid.rows * sizeof *taken);
    const uint32_t solid = canvas->alphabet == ALPHABET_ASCII ? '@' : FULL_BLOCK;
    int species = 0;
    for (size_t i = 0; i < legend->count && !canvas->image->legend_hidden; i++) {
        species += legend->items[i].has_swatch;
        const bool has_glyph = canvas->image->species && species > 0 && species <= MAX_SPECIES;
        write_legend_row(canvas, &legend->items[i], (int)i,
                         has_glyph ? marks_species_glyph(canvas, species) : solid, taken);
    }
    for (size_t i = 0; i < canvas->image->label_count; i++) {
        write_label(canvas, &canvas->image->labels[i], taken);
    }
}
