/* The portable file's own C.UTF-8. glibc 2.17 has none, may have no locale at all, and knows the
 * width of nothing newer than Unicode 5. These are the calls through which we and ncurses show
 * text. Under any other locale they go on to the C library. */
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>
#include <wctype.h>

#include "term/bundled/wrap.h"

WRAP(setlocale);
WRAP(nl_langinfo);
WRAP(wcwidth);
WRAP(iswprint);
WRAP(wcrtomb);
WRAP(wctob);
WRAP(btowc);

enum {
    LAST_ASCII = 0x7F,
    FIRST_JOINING_JAMO = 0x1160, /* Vowels and final consonants, which join the cell before. */
    LAST_JOINING_JAMO = 0x11FF,
};

/* As a locale is, this is chosen before there are threads. */
static bool in_utf8;

char *bundled_setlocale(int category, const char *name)
{
    static char own_name[] = "C.UTF-8";
    if (name && (category == LC_CTYPE || category == LC_ALL)) {
        if (strcmp(name, own_name) == 0) {
            in_utf8 = true;
        } else if (real_setlocale(category, name)) {
            in_utf8 = strcmp(real_nl_langinfo(CODESET), "UTF-8") == 0;
        } else {
            return NULL;
        }
        name = NULL;
    }
    return in_utf8 && category == LC_CTYPE ? own_name : real_setlocale(category, name);
}

char *bundled_nl_langinfo(nl_item item)
{
    static char codeset[] = "UTF-8";
    return in_utf8 && item == CODESET ? codeset : real_nl_langinfo(item);
}

int bundled_wcwidth(wchar_t glyph)
{
    const utf8proc_int32_t code = (utf8proc_int32_t)glyph;
    if (!in_utf8 || code == 0) {
        return real_wcwidth(glyph);
    }
    const utf8proc_category_t category = utf8proc_category(code);
    if (!utf8proc_codepoint_valid(code) || category == UTF8PROC_CATEGORY_CC ||
        category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP) {
        return -1;
    }
    /* In these two, terminals follow glibc, and not utf8proc. */
    if (code >= FIRST_JOINING_JAMO && code <= LAST_JOINING_JAMO) {
        return 0;
    }
    return category == UTF8PROC_CATEGORY_MC ? 1 : utf8proc_charwidth(code);
}

int bundled_iswprint(wint_t glyph)
{
    return in_utf8 ? glyph != 0 && bundled_wcwidth((wchar_t)glyph) >= 0 : real_iswprint(glyph);
}

size_t bundled_wcrtomb(char *bytes, wchar_t glyph, mbstate_t *state)
{
    const utf8proc_int32_t code = (utf8proc_int32_t)glyph;
    if (!in_utf8 || !bytes) {
        return real_wcrtomb(bytes, glyph, state);
    }
    if (!utf8proc_codepoint_valid(code)) {
        errno = EILSEQ;
        return (size_t)-1;
    }
    return (size_t)utf8proc_encode_char(code, (utf8proc_uint8_t *)bytes);
}

int bundled_wctob(wint_t glyph)
{
    return in_utf8 && glyph > LAST_ASCII ? EOF : real_wctob(glyph);
}

wint_t bundled_btowc(int byte)
{
    return in_utf8 && byte > LAST_ASCII ? WEOF : real_btowc(byte);
}
