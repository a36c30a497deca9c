/* Draws again what an encoder wrote as block glyphs, and compares that with the frame. */
#ifndef GRAVITTY_BENCH_TEXT_QUALITY_H
#define GRAVITTY_BENCH_TEXT_QUALITY_H

#include "chafa_peer.h"
#include "output/text/mosaic.h"

enum {
    COLUMNS = 200,
    ROWS = 50,
};

typedef enum Yardstick {
    YARDSTICK_SRGB,
    YARDSTICK_LIGHT,
} Yardstick;

/* Both contenders are Encoders that write whole frames. Prints their PSNR over the first `count`,
 * libchafa's as it is set and at its most effort. Returns our lead in decibels on the first of
 * those. */
double text_quality_compare(const char *name, Yardstick yardstick, Contender us, Contender them,
                            const Mosaic *mosaic, size_t count);

#endif
