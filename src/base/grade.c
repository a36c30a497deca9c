#include "base/grade.h"

#include "base/scalar.h"

/* The share of white in a usual tint. A palette's colours have their own, and would be washed out
 * if this were added to it. */
static const float USUAL_WHITENESS = 0.3f;

Grade grade_make(const Rgb colors[CORNER_COUNT])
{
    Grade grade = {.active = true};
    for (int corner = CORNER_WHITE; corner >= CORNER_BLACK; corner--) {
        const uint8_t bytes[] = {colors[corner].red, colors[corner].green, colors[corner].blue};
        const float whiteness =
            corner == CORNER_BLACK || corner == CORNER_WHITE ? 0.0f : USUAL_WHITENESS;
        for (int channel = 0; channel < 3; channel++) {
            const float white = whiteness * grade.corners[CORNER_WHITE][channel];
            grade.corners[corner][channel] =
                clamp_float((bytes[channel] / 255.0f - white) / (1.0f - whiteness), 0.0f, 1.0f);
        }
    }
    return grade;
}

Rgb grade_apply(const Grade *grade, Rgb color)
{
    if (!grade->active) {
        return color;
    }
    const int white = min_int(color.red, min_int(color.green, color.blue));
    const int yellow = min_int(color.red, color.green) - white;
    const int magenta = min_int(color.red, color.blue) - white;
    const int cyan = min_int(color.green, color.blue) - white;
    const int shares[CORNER_COUNT] = {
        [CORNER_BLACK] = UINT8_MAX - max_int(color.red, max_int(color.green, color.blue)),
        [CORNER_RED] = color.red - white - yellow - magenta,
        [CORNER_GREEN] = color.green - white - yellow - cyan,
        [CORNER_YELLOW] = yellow,
        [CORNER_BLUE] = color.blue - white - magenta - cyan,
        [CORNER_MAGENTA] = magenta,
        [CORNER_CYAN] = cyan,
        [CORNER_WHITE] = white,
    };
    float sums[3] = {0.5f, 0.5f, 0.5f};
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        for (int channel = 0; channel < 3; channel++) {
            sums[channel] += (float)shares[corner] * grade->corners[corner][channel];
        }
    }
    return (Rgb){(uint8_t)sums[0], (uint8_t)sums[1], (uint8_t)sums[2]};
}
