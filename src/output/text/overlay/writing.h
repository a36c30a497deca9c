/* Text over the painted cells. `taken` has a flag for each cell, which these set. */
#ifndef GRAVITTY_OUTPUT_TEXT_OVERLAY_WRITING_H
#define GRAVITTY_OUTPUT_TEXT_OVERLAY_WRITING_H

#include "output/text/canvas.h"

enum {
    LONGEST_TITLE = 256
};

static const float LABEL_STRENGTH = 0.85f;
static const float FAINT_STRENGTH = 0.4f;
static const Rgb TITLE_FOREGROUND = {255, 255, 255};
static const Rgb SCALE_FOREGROUND = {150, 150, 150};
static const Rgb LEGEND_FOREGROUND = {200, 200, 200};
static const Rgb CURVE_FOREGROUND = {90, 200, 255};

typedef struct CellBox {
    int column, row;
    int columns, rows;
} CellBox;

typedef struct GlyphRun {
    uint32_t glyphs[LONGEST_TITLE];
    int length;
} GlyphRun;

/* Characters that are not surely one column wide become '?'. */
GlyphRun glyphs_of(const Canvas *canvas, const char *text, int longest);

/* What these write must be in the grid. The text is cut to the box's columns. */
void write_run(const Canvas *canvas, const GlyphRun *run, CellColor foreground, int column, int row,
               bool *taken);
void write_text(const Canvas *canvas, const char *text, Rgb color, CellBox box, bool *taken);

/* The box may pass the grid's sides. */
void clear_cells(const Canvas *canvas, CellBox box, bool *taken);

#endif
