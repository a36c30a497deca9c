#include "output/text/palette.h"

#include <math.h>

#include "base/scalar.h"

enum {
    ANSI_COLORS = 16,
    CUBE_SIDE = 6,
    FIRST_GREY = ANSI_COLORS + CUBE_SIDE * CUBE_SIDE * CUBE_SIDE,
    INDEXED_COLORS = 256,
};

/* What an error costs, against the same error in lightness. A colour that fades reads as another
 * colour (orange as pink, teal as grey); one that grows stronger does not. */
static const float HUE_COST = 6.0f;
static const float FADING_COST = 4.0f;
static const float STRENGTHENING_COST = 0.25f;

/* A colour as lightness and a point in the plane of hues, `chroma` from its centre. */
typedef struct Opponent {
    float lightness, redness, yellowness, chroma;
} Opponent;

static Opponent opponent_of(Rgb color)
{
    const float redness = (float)color.red - 0.5f * (float)(color.green + color.blue);
    const float yellowness = 0.866f * (float)(color.green - color.blue);
    return (Opponent){(float)(3 * color.red + 5 * color.green + 2 * color.blue) / 6.0f, redness,
                      yellowness, sqrtf(redness * redness + yellowness * yellowness)};
}

/* Themes differ on the first sixteen; these lie among the common ones. */
static Rgb ansi_color(int index)
{
    static const Rgb colors[ANSI_COLORS] = {
        {0, 0, 0},       {180, 0, 0},    {0, 170, 0},    {190, 130, 0},
        {0, 30, 190},    {170, 0, 170},  {0, 160, 160},  {200, 200, 200},
        {100, 100, 100}, {255, 50, 65},  {70, 255, 70},  {255, 205, 70},
        {90, 110, 255},  {255, 70, 255}, {70, 255, 255}, {255, 255, 255},
    };
    return colors[index];
}

static uint8_t cube_level(int step)
{
    return (uint8_t)(step == 0 ? 0 : 55 + 40 * step);
}

static Rgb indexed_color(int index)
{
    if (index < ANSI_COLORS) {
        return ansi_color(index);
    }
    if (index >= FIRST_GREY) {
        const uint8_t grey = (uint8_t)(8 + 10 * (index - FIRST_GREY));
        return (Rgb){grey, grey, grey};
    }
    const int cube = index - ANSI_COLORS;
    return (Rgb){cube_level(cube / (CUBE_SIDE * CUBE_SIDE)),
                 cube_level(cube / CUBE_SIDE % CUBE_SIDE), cube_level(cube % CUBE_SIDE)};
}

Rgb text_palette_rgb(const TextPalette *palette, CellColor color)
{
    return palette->depth == COLOR_DEPTH_TRUE
               ? (Rgb){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color}
               : indexed_color(color);
}

/* The hue term is the part of the distance in the plane that the chromas do not explain. */
static int32_t mismatch(Opponent wanted, Opponent offered)
{
    const float lighter = offered.lightness - wanted.lightness;
    const float stronger = offered.chroma - wanted.chroma;
    const float hue_squared =
        2.0f * (offered.chroma * wanted.chroma - offered.redness * wanted.redness -
                offered.yellowness * wanted.yellowness);
    const float chroma_cost = stronger < 0.0f ? FADING_COST : STRENGTHENING_COST;
    return (int32_t)(lighter * lighter + chroma_cost * stronger * stronger +
                     HUE_COST * hue_squared);
}

/* The index rides in the low byte of the cost, which leaves a plain minimum that vectorizes. */
static uint8_t best_index(const Opponent *offers, int first, int end, Opponent wanted)
{
    int32_t best = INT32_MAX;
    for (int index = first; index < end; index++) {
        best = min_int(best, mismatch(wanted, offers[index]) * INDEXED_COLORS + index);
    }
    return (uint8_t)best;
}

/* With 256 to choose from, leave out the sixteen that a theme may have changed. */
static int first_index(ColorDepth depth)
{
    return depth == COLOR_DEPTH_16 ? 0 : ANSI_COLORS;
}

static int end_index(ColorDepth depth)
{
    return depth == COLOR_DEPTH_16 ? ANSI_COLORS : INDEXED_COLORS;
}

CellColor text_palette_nearest(const TextPalette *palette, Rgb color)
{
    if (palette->depth != COLOR_DEPTH_16 && palette->depth != COLOR_DEPTH_256) {
        return text_palette_color(palette, color);
    }
    int32_t best = INT32_MAX;
    for (int index = first_index(palette->depth); index < end_index(palette->depth); index++) {
        const Rgb offer = indexed_color(index);
        const int red = offer.red - color.red;
        const int green = offer.green - color.green;
        const int blue = offer.blue - color.blue;
        best = min_int(best, (red * red + green * green + blue * blue) * INDEXED_COLORS + index);
    }
    return (uint8_t)best;
}

static uint8_t step_level(int step)
{
    return (uint8_t)(step * 255 / (PALETTE_STEPS - 1));
}

void text_palette_init(TextPalette *palette, ColorDepth depth)
{
    palette->depth = depth;
    if (depth != COLOR_DEPTH_16 && depth != COLOR_DEPTH_256) {
        return;
    }
    const int first = first_index(depth);
    const int end = end_index(depth);
    Opponent offers[INDEXED_COLORS];
    for (int index = 0; index < INDEXED_COLORS; index++) {
        offers[index] = opponent_of(indexed_color(index));
    }
    for (int red = 0; red < PALETTE_STEPS; red++) {
        for (int green = 0; green < PALETTE_STEPS; green++) {
            for (int blue = 0; blue < PALETTE_STEPS; blue++) {
                const Rgb color = {step_level(red), step_level(green), step_level(blue)};
                palette->index_of[red][green][blue] =
                    best_index(offers, first, end, opponent_of(color));
            }
        }
    }
}
