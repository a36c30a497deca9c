#include "view/theme.h"

#include "base/scalar.h"

const char *const theme_names[] = {FOR_EACH_THEME(ROW_NAME) NULL};

typedef struct Scheme {
    uint32_t background;
    uint32_t colors[CORNER_COUNT]; /* What black, red, green, yellow... become. */
} Scheme;

/* Each keeps six hues that can be told apart, since colours may stand for data. The terminal's are
 * for one that is not asked, or does not say: those of the Tango palette. */
/* clang-format off */
static const Scheme schemes[THEME_COUNT] = {
    /*                  ground     black     red       green     yellow    blue      magenta   cyan      white */
    [THEME_DUSK] =     {0x191430, {0x120C26, 0xFF6A70, 0x78D8C0, 0xFFD070, 0x7A50E0, 0xFF8AD0, 0xA8B0FF, 0xFFEEE0}},
    [THEME_NEON] =     {0x0A0120, {0x080020, 0xFF1F7A, 0x2BFFB0, 0xFFF03A, 0x9A1FFF, 0xFF3AF0, 0x00F0FF, 0xF4E8FF}},
    [THEME_EMBER] =    {0x130907, {0x0E0302, 0xFF4A24, 0xC8C050, 0xFFE27A, 0x9C1E80, 0xFF7FA0, 0xFFAC3C, 0xFFEAC8}},
    [THEME_FROST] =    {0x0F1C28, {0x08121C, 0xF0808C, 0x6FE0B8, 0xFFF0A8, 0x3C84D8, 0xB49CF4, 0x90ECF4, 0xEEF8FF}},
    [THEME_PAPER] =    {0xF6F0E2, {0x1E1A24, 0xE44A32, 0x58A85C, 0xF4B830, 0x2C5CB0, 0xB4509C, 0x58C0C4, 0xFFFAF0}},
    [THEME_TERMINAL] = {0x000000, {0x000000, 0xCC0000, 0x4E9A06, 0xC4A000, 0x3465A4, 0x75507B, 0x06989A, 0xFFFFFF}},
};
/* clang-format on */

enum {
    /* A terminal's colours are for text. A lit body is mostly darker than its colour, so their
     * strongest channel is raised to this. */
    LEAST_VALUE = 230
};

static Rgb brightened(Rgb color)
{
    const int value = max_int(max_int(color.red, color.green), color.blue);
    if (value == 0 || value >= LEAST_VALUE) {
        return value == 0 ? (Rgb){LEAST_VALUE, LEAST_VALUE, LEAST_VALUE} : color;
    }
    return (Rgb){(uint8_t)(color.red * LEAST_VALUE / value),
                 (uint8_t)(color.green * LEAST_VALUE / value),
                 (uint8_t)(color.blue * LEAST_VALUE / value)};
}

Theme theme_make(ThemeChoice choice, const Rgb *palette, Rgb backdrop)
{
    if (choice == THEME_DEFAULT) {
        return (Theme){0};
    }
    Rgb colors[CORNER_COUNT];
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        colors[corner] = color_from_bits(schemes[choice].colors[corner]);
    }
    if (choice != THEME_TERMINAL) {
        return (Theme){grade_make(colors), true, color_from_bits(schemes[choice].background)};
    }
    for (int corner = CORNER_RED; corner <= CORNER_CYAN; corner++) {
        colors[corner] = brightened(palette ? palette[corner] : colors[corner]);
    }
    colors[color_is_light(backdrop) ? CORNER_WHITE : CORNER_BLACK] = backdrop;
    return (Theme){.grade = grade_make(colors)};
}
