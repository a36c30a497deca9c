#include "output/text/overlay/labels.h"

#include <string.h>

#include "base/scalar.h"
#include "output/text/marks.h"
#include "output/text/overlay/aids.h"
#include "output/text/overlay/annotations.h"

enum {
    /* A longer name is cut short. */
    LONGEST_LABEL = 32,
    /* From a label's left end back to the far side of a small body. */
    BODY_COLUMNS = 4,
    CLOCK_COLUMNS = 15, /* Its room, so that the title holds still as it runs. */
    PLOT_TEXT_ROWS = 3,
    NARROWEST_PLOT = 20,
};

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
        const GlyphRun swatch = {{entry->hidden ? '-' : sample, ' '}, indent};
        const CellColor foreground =
            canvas_body_foreground(canvas, color_to_srgb(entry->color), LABEL_STRENGTH);
        write_run(canvas, &swatch, foreground, 0, row, taken);
    }
    write_run(
        canvas, &run,
        canvas_ink(canvas, LEGEND_FOREGROUND, entry->hidden ? FAINT_STRENGTH : LABEL_STRENGTH),
        indent, row, taken);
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
    const int floor = grid->rows - (aids_bar_columns(&snapshot->annotations.timeline, grid->columns,
                                                     grid->rows) > 0);
    if (plot->points.count == 0 || rows + PLOT_TEXT_ROWS >= floor) {
        return;
    }
    const bool above = snapshot_plots_above(snapshot);
    const int left = above ? grid->columns - columns : 0;
    const int top = above ? 1 : floor - rows - PLOT_TEXT_ROWS;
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
    aids_write_pins(canvas, taken);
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
    aids_write_panels(canvas, &snapshot->annotations, taken);
    annotations_draw_arrows(canvas, color_to_srgb(snapshot->annotations.arrow_color), taken);
    for (size_t i = 0; i < canvas->image->label_count; i++) {
        write_label(canvas, &canvas->image->labels[i], taken);
    }
}

Hotspots labels_hotspots(const Image *image, const Snapshot *snapshot, int columns, int rows)
{
    const size_t count =
        image->legend_hidden ? 0 : min_size(snapshot->legend.count, (size_t)(rows + 1) / 2);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        longest = max_size(longest, strlen(snapshot->legend.items[i].text));
    }
    const int bar = aids_bar_columns(&snapshot->annotations.timeline, columns, rows);
    const float width = (float)columns;
    const float height = (float)rows;
    const float legend = min_float((float)(longest + 2) / width, 0.5f);
    return (Hotspots){.legend = {0.0f, 0.0f, legend, (float)count / height},
                      .legend_rows = count,
                      .timeline = bar > 0 ? (Hotspot){1.5f / width, (height - 1.0f) / height,
                                                      ((float)bar + 0.5f) / width, 1.0f}
                                          : (Hotspot){.left = 0.0f}};
}
