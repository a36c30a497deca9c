/* A colour grade: what each corner of the sRGB cube becomes. Any other colour is a mix of black,
 * white, one primary and one secondary, and becomes the same mix of theirs (tetrahedral
 * interpolation). So shading, glow and flat tones survive it, whatever drew them. */
#ifndef GRAVITTY_BASE_GRADE_H
#define GRAVITTY_BASE_GRADE_H

#include "base/color.h"

/* In the order of a terminal's colours. */
typedef enum Corner {
    CORNER_BLACK,
    CORNER_RED,
    CORNER_GREEN,
    CORNER_YELLOW,
    CORNER_BLUE,
    CORNER_MAGENTA,
    CORNER_CYAN,
    CORNER_WHITE,
    CORNER_COUNT,
} Corner;

/* All zeros changes nothing. */
typedef struct Grade {
    bool active;
    float corners[CORNER_COUNT][3]; /* sRGB, from 0 to 1. */
} Grade;

/* The grade under which the program's usual tints become these colours. */
Grade grade_make(const Rgb colors[CORNER_COUNT]);

Rgb grade_apply(const Grade *grade, Rgb color);

#endif
