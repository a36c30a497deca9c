#include "output/text/labels.h"

#include <string.h>

#include "base/scalar.h"
#include "base/text.h"
#include "output/text/annotations.h"
#include "output/text/marks.h"

enum {
    /* A longer name is cut short. */
    LONGEST_LABEL = 32,
    /* From a label's left end back to the far side of a small body. */
    BODY_COLUMNS = 4,
    LONGEST_TITLE = 256,
    CLOCK_COLUMNS = 15, /* Its room, so that the title holds still as it runs. */
    PLOT_TEXT_ROWS = 3,
    NARROWEST_PLOT = 20,
};

static const float LABEL_STRENGTH = 0.85f;
static const Rgb TITLE_FOREGROUND = {255, 255, 255};
static const Rgb SCALE_FOREGROUND = {150, 150, 150};
static const Rgb LEGEND_FOREGROUND = {200, 200, 200};

typedef struct GlyphRun {
    uint32_t glyphs[LONGEST_TITLE];
    int length;
} GlyphRun;

/* Latin, Greek and Cyrillic letters, punctuation, and raised and lowered figures. wcwidth would
 * make the bytes depend on the locale. */
static bool is_narrow_letter(uint32_t code)
{
    static const uint16_t ranges[][2] = {
        {0xA0, 0xAC},     {0xAE, 0x24F},    {0x2BB, 0x2BC},   {0x384, 0x38A},   {0x38C, 0x38C},
        {0x38E, 0x3A1},   {0x3A3, 0x482},   {0x48A, 0x52F},   {0x1E00, 0x1EFF}, {0x2010, 0x2027},
        {0x2030, 0x2033}, {0x2074, 0x208E}, {0x2116, 0x2116}, {0x212B, 0x212B}};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        found |= code >= ranges[i][0] && code <= ranges[i][1];
    }
    return found;
}

static GlyphRun glyphs_of(const Canvas *canvas, const char *text, int longest)
{
    const bool unicode = canvas->alphabet != ALPHABET_ASCII;
    GlyphRun run = {.length = 0};
    while (*text != '\0' && run.length < min_int(longest, LONGEST_TITLE)) {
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
    const GlyphRun run = glyphs_of(canvas, label->text, LONGEST_LABEL);
    /* Where it was asked for; a little further out; below; above; on the body's other side. */
    const int shifts[][2] = {{0, 0}, {1, 0}, {0, 1}, {0, -1}, {-run.length - BODY_COLUMNS, 0}};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        const int column = label->x * canvas->grid.columns / image->width + shifts[i][0];
        const int row = label->y * canvas->grid.rows / image->height + shifts[i][1];
        if (has_room(canvas, taken, column, row, run.length)) {
            const CellColor foreground = canvas_ink(canvas, label->color, LABEL_STRENGTH);
            write_run(canvas, &run, foreground, column, row, taken);
            return;
        }
    }
}

/* At the top left, over the picture, unless it would hide most of it. */
static void write_legend_row(const Canvas *canvas, const LegendRow *entry, int row, uint32_t sample,
                             bool *taken)
{
    GlyphRun run = glyphs_of(canvas, entry->text, LONGEST_LABEL);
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
    write_run(canvas, &run, canvas_ink(canvas, LEGEND_FOREGROUND, LABEL_STRENGTH), indent, row,
              taken);
}

static void write_text(const Canvas *canvas, const char *text, Rgb color, CellBox box, bool *taken)
{
    const GlyphRun run = glyphs_of(canvas, text, box.columns);
    write_run(canvas, &run, canvas_ink(canvas, color, LABEL_STRENGTH), box.column, box.row, taken);
}

static void clear_cells(const Canvas *canvas, CellBox box, bool *taken)
{
    for (int row = box.row; row < box.row + box.rows; row++) {
        for (int column = max_int(box.column, 0);
             column < min_int(box.column + box.columns, canvas->grid.columns); column++) {
            *canvas_cell(canvas, column, row) = canvas_blank(canvas);
            taken[row * canvas->grid.columns + column] = true;
        }
    }
}

/* The clock at the right, and the title as near the middle as the legend and the clock allow. */
static void write_top_row(const Canvas *canvas, const Annotations *annotations, bool *taken)
{
    const int columns = canvas->grid.columns;
    int left = 0;
    while (left < columns && taken[left]) {
        left++;
    }
    const int clock = glyphs_of(canvas, annotations->clock, columns - left).length;
    const int right = columns - (clock > 0 ? max_int(clock + 1, CLOCK_COLUMNS) : 0);
    const int title = glyphs_of(canvas, annotations->title, right - left).length;
    if (clock > 0) {
        clear_cells(canvas, (CellBox){columns - clock - 1, 0, clock + 1, 1}, taken);
        write_text(canvas, annotations->clock, LEGEND_FOREGROUND,
                   (CellBox){columns - clock, 0, clock, 1}, taken);
    }
    if (title > 0) {
        const int start = clamp_int((columns - title) / 2, left, right - title);
        clear_cells(canvas, (CellBox){start - 1, 0, title + 2, 1}, taken);
        write_text(canvas, annotations->title, TITLE_FOREGROUND, (CellBox){start, 0, title, 1},
                   taken);
    }
}

/* The heading, the high value, the curve and the low value. */
static void write_plot(const Canvas *canvas, const Snapshot *snapshot, bool *taken)
{
    const Plot *plot = &snapshot->annotations.plot;
    const TextGrid *grid = &canvas->grid;
    const int columns = min_int(max_int(grid->columns / 3, NARROWEST_PLOT), grid->columns);
    const int rows = max_int(grid->rows / 5, 2);
    if (plot->points.count == 0 || rows + PLOT_TEXT_ROWS >= grid->rows) {
        return;
    }
    const bool above = snapshot_plots_above(snapshot);
    const int left = above ? grid->columns - columns : 0;
    const int top = above ? 1 : grid->rows - rows - PLOT_TEXT_ROWS;
    clear_cells(canvas, (CellBox){left - 1, top, columns + 2, rows + PLOT_TEXT_ROWS}, taken);
    write_text(canvas, plot->heading, LEGEND_FOREGROUND, (CellBox){left, top, columns, 1}, taken);
    write_text(canvas, plot->high, SCALE_FOREGROUND, (CellBox){left, top + 1, columns, 1}, taken);
    annotations_draw_curve(canvas, plot, (CellBox){left, top + 2, columns, rows});
    write_text(canvas, plot->low, SCALE_FOREGROUND, (CellBox){left, top + 2 + rows, columns, 1},
               taken);
}

void labels_write(const Canvas *canvas, const Snapshot *snapshot, bool *taken)
{
    const LegendRowList *legend = &snapshot->legend;
    memset(taken, 0, (size_t)canvas->grid.columns * (size_t)canvas->grid.rows * sizeof *taken);
    const uint32_t solid = canvas->alphabet == ALPHABET_ASCII ? '@' : FULL_BLOCK;
    int species = 0;
    for (size_t i = 0; i < legend->count && !canvas->image->legend_hidden; i++) {
        species += legend->items[i].has_swatch;
        const bool has_glyph = canvas->image->species && species > 0 && species <= MAX_SPECIES;
        write_legend_row(canvas, &legend->items[i], (int)i,
                         has_glyph ? marks_species_glyph(canvas, species) : solid, taken);
    }
    write_top_row(canvas, &snapshot->annotations, taken);
    write_plot(canvas, snapshot, taken);
    annotations_draw_arrows(canvas, color_to_srgb(snapshot->annotations.arrow_color), taken);
    for (size_t i = 0; i < canvas->image->label_count; i++) {
        write_label(canvas, &canvas->image->labels[i], taken);
    }
}
