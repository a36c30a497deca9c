/* Numbered places for colours, laid out so that a search for the nearest vectorizes. */
#ifndef GRAVITTY_OUTPUT_SIXEL_COLOR_SET_H
#define GRAVITTY_OUTPUT_SIXEL_COLOR_SET_H

#include "base/color.h"

enum {
    COLOR_SET_SIZE = 256,
    /* As a channel, further from every real colour than they are from each other. */
    COLOR_SET_VACANT = 1000,
};

typedef struct ColorSet {
    int32_t red[COLOR_SET_SIZE];
    int32_t green[COLOR_SET_SIZE];
    int32_t blue[COLOR_SET_SIZE];
} ColorSet;

static inline bool color_set_has(const ColorSet *set, int index)
{
    return set->red[index] != COLOR_SET_VACANT;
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
}

static inline void color_set_drop(ColorSet *set, int index)
{
    set->red[index] = COLOR_SET_VACANT;
}

#endif
