/* The built-in font, Noto Sans, as smooth glyphs of any size. Sizes are pixels to the em. It keeps
 * the glyphs that it has made. One thread at a time may change it. */
#ifndef GRAVITTY_RENDER_OVERLAY_FONT_H
#define GRAVITTY_RENDER_OVERLAY_FONT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In ems. */
#define FONT_CAP_HEIGHT 0.714f
#define FONT_DESCENT 0.24f

typedef struct Font Font;

/* Where a glyph's mask lies, from the pixel that holds the pen. */
typedef struct Glyph {
    int left, top;
    int width, height;
    size_t mask; /* For font_mask. */
} Glyph;

/* Walks along a line of UTF-8. Start with {text}. */
typedef struct Pen {
    const char *text; /* What is left. */
    int glyph;        /* The one just taken, */
    float start;      /* where it begins, */
    float end;        /* and where it ends, in ems. */
} Pen;

Font *font_create(void);
void font_destroy(Font *font);

/* May forget every mask. Call it between frames. */
void font_trim(Font *font);

/* False at the end of the text. A character that the font lacks is a box. */
bool font_advance(const Font *font, Pen *pen);

/* For a pen that is `fraction` of a pixel into its pixel. False when memory is short. */
bool font_render(Font *font, int glyph, float size, float fraction, Glyph *rendered);

/* Rows of coverage, from 0 to 255. */
const uint8_t *font_mask(const Font *font, size_t mask);

#endif
