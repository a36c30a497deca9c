#include "render/overlay/font.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

/* Compiled here, with our flags, so that its arithmetic is the same on every machine. It trusts the
 * font file, which is ours. */
#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb_truetype.h>

enum {
    PHASES = 4, /* Of a glyph within its pixel. */
    CACHE_SLOTS = 1 << 14,
    SLOTS_PER_SIZE = 5227, /* A prime, just past the font's glyphs in all their phases. */
    MAX_MASK_BYTES = 16 << 20,
};

extern const unsigned char font_file[];

typedef struct CacheSlot {
    uint32_t shape; /* The glyph and its phase. */
    float size;     /* 0 in an empty slot. */
    Glyph glyph;
} CacheSlot;

struct Font {
    stbtt_fontinfo file;
    float unit; /* In ems. */
    Buffer masks;
    CacheSlot cache[CACHE_SLOTS];
};

Font *font_create(void)
{
    Font *font = calloc(1, sizeof *font);
    if (font) {
        stbtt_InitFont(&font->file, font_file, 0);
        font->unit = stbtt_ScaleForMappingEmToPixels(&font->file, 1.0f);
    }
    return font;
}

void font_destroy(Font *font)
{
    if (font) {
        buffer_release(&font->masks);
        free(font);
    }
}

void font_trim(Font *font)
{
    if (font->masks.length > MAX_MASK_BYTES) {
        buffer_clear(&font->masks);
        memset(font->cache, 0, sizeof font->cache);
    }
}

bool font_advance(const Font *font, Pen *pen)
{
    if (*pen->text == '\0') {
        return false;
    }
    const int glyph = stbtt_FindGlyphIndex(&font->file, (int)text_take_character(&pen->text));
    int advance;
    stbtt_GetGlyphHMetrics(&font->file, glyph, &advance, NULL);
    pen->start =
        pen->end + font->unit * (float)stbtt_GetGlyphKernAdvance(&font->file, pen->glyph, glyph);
    pen->end = pen->start + font->unit * (float)advance;
    pen->glyph = glyph;
    return true;
}

bool font_render(Font *font, int glyph, float size, float fraction, Glyph *rendered)
{
    const int phase = (int)(fraction * PHASES) % PHASES;
    const uint32_t shape = (uint32_t)(glyph * PHASES + phase);
    CacheSlot *slot = &font->cache[(shape + (uint32_t)size * SLOTS_PER_SIZE) % CACHE_SLOTS];
    if (slot->shape != shape || slot->size != size) {
        const float scale = size * font->unit;
        const float shift = (float)phase / PHASES;
        Glyph made = {.mask = font->masks.length};
        int right;
        int bottom;
        stbtt_GetGlyphBitmapBoxSubpixel(&font->file, glyph, scale, scale, shift, 0.0f, &made.left,
                                        &made.top, &right, &bottom);
        made.width = right - made.left;
        made.height = bottom - made.top;
        const size_t bytes = (size_t)made.width * (size_t)made.height;
        uint8_t *mask = buffer_reserve(&font->masks, bytes + 1);
        if (!mask) {
            return false;
        }
        stbtt_MakeGlyphBitmapSubpixel(&font->file, mask, made.width, made.height, made.width, scale,
                                      scale, shift, 0.0f, glyph);
        font->masks.length += bytes;
        *slot = (CacheSlot){shape, size, made};
    }
    *rendered = slot->glyph;
    return true;
}

const uint8_t *font_mask(const Font *font, size_t mask)
{
    return font->masks.bytes + mask;
}
