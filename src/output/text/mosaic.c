#include "output/text/mosaic.h"

#include <string.h>

enum {
    FIRST_SEXTANT = 0x1FB00,
    FIRST_OCTANT = 0x1CD00,
};

/* Each set is numbered by mask, less the shapes that Unicode already had. */
typedef struct OlderGlyph {
    uint32_t mask, glyph;
} OlderGlyph;

static const uint32_t quadrants[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

static const OlderGlyph older_sextants[] = {{0, ' '}, {21, U'▌'}, {42, U'▐'}, {63, U'█'}};

static const OlderGlyph older_octants[] = {
    {0x00, ' '},  {0x01, 0},    {0x02, 0},    {0x03, 0x1FB82}, {0x05, U'▘'}, {0x0A, U'▝'},
    {0x0F, U'▀'}, {0x14, 0},    {0x28, 0},    {0x3F, 0x1FB85}, {0x40, 0},    {0x50, U'▖'},
    {0x55, U'▌'}, {0x5A, U'▞'}, {0x5F, U'▛'}, {0x80, 0},       {0xA0, U'▗'}, {0xA5, U'▚'},
    {0xAA, U'▐'}, {0xAF, U'▜'}, {0xC0, U'▂'}, {0xF0, U'▄'},    {0xF5, U'▙'}, {0xFA, U'▟'},
    {0xFC, U'▆'}, {0xFF, U'█'},
};

/* `older` rises by mask, and ends with the full one. */
static void number_glyphs(Mosaic *mosaic, uint32_t next, const OlderGlyph *older)
{
    for (uint32_t mask = 0; mask <= mosaic->full_mask; mask++) {
        mosaic->glyphs[mask] = mask == older->mask ? older++->glyph : next++;
    }
}

void mosaic_init(Mosaic *mosaic, GlyphSet set)
{
    static const int rows[] = {[GLYPHS_QUADRANTS] = 2, [GLYPHS_SEXTANTS] = 3, [GLYPHS_OCTANTS] = 4};
    *mosaic = (Mosaic){.rows = rows[set], .full_mask = (1U << 2 * rows[set]) - 1};
    switch (set) {
    case GLYPHS_QUADRANTS:
        memcpy(mosaic->glyphs, quadrants, (mosaic->full_mask + 1) * sizeof *quadrants);
        break;
    case GLYPHS_SEXTANTS:
        number_glyphs(mosaic, FIRST_SEXTANT, older_sextants);
        break;
    case GLYPHS_OCTANTS:
        number_glyphs(mosaic, FIRST_OCTANT, older_octants);
        break;
    }
}
