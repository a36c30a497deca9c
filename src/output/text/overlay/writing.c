#include "output/text/overlay/writing.h"

#include "base/scalar.h"
#include "base/text.h"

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

GlyphRun glyphs_of(const Canvas *canvas, const char *text, int longest)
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

void write_run(const Canvas *canvas, const GlyphRun *run, CellColor foreground, int column, int row,
               bool *taken)
{
    for (int i = 0; i < run->length; i++) {
        *canvas_cell(canvas, column + i, row) =
            (TextCell){run->glyphs[i], foreground, canvas->background};
        taken[row * canvas->grid.columns + column + i] = true;
    }
}

void write_text(const Canvas *canvas, const char *text, Rgb color, CellBox box, bool *taken)
{
    const GlyphRun run = glyphs_of(canvas, text, box.columns);
    write_run(canvas, &run, canvas_ink(canvas, color, LABEL_STRENGTH), box.column, box.row, taken);
}

void clear_cells(const Canvas *canvas, CellBox box, bool *taken)
{
    for (int row = box.row; row < box.row + box.rows; row++) {
        for (int column = max_int(box.column, 0);
             column < min_int(box.column + box.columns, canvas->grid.columns); column++) {
            *canvas_cell(canvas, column, row) = canvas_blank(canvas);
            taken[row * canvas->grid.columns + column] = true;
        }
    }
}
