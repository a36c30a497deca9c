/* Numbered places for colours, laid out so that a search for the nearest vectorizes. */
#ifndef GRAVITTY_OUTPUT_SIXEL_COLOR_SET_H
#define GRAVITTY_OUTPUT_SIXEL_COLOR_SET_H

#include "base/color.h"

enum {
    COLOR_SET_SIZE = 256
};

typedef struct ColorSet {
    uint16_t red[COLOR_SET_SIZE];
    uint16_t green[COLOR_SET_SIZE];
    uint16_t blue[COLOR_SET_SIZE];
    uint16_t vacancy[COLOR_SET_SIZE]; /* All ones where there is no colour, else 0. */
} ColorSet;

static inline bool color_set_has(const ColorSet *set, int index)
{
    return set->vacancy[index] == 0;
}

static inline Rgb color_set_get(const ColorSet *set, int index)
{
    return (Rgb){(uint8_t)set->red[index], (uint8_t)set->green[index], (uint8_t)set->blue[index]};
}

static inline void color_set_put(ColorSet *set, int index, Rgb color)
{
    set->red[index] = color.red;
    set->green[index] = color.green;
    set->blue[index] = color.blue;
    set->vacancy[index] = 0;
}

static inline void color_set_drop(ColorSet *set, int index)
{
    set->vacancy[index] = UINT16_MAX;
}

#endif
