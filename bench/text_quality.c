#include "text_quality.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/scalar.h"
#include "base/text.h"

/* A cell is compared at this many points down and across. Two, three and four all divide them. */
enum {
    SLICES = 24,
    STRIPS = 12,
};

/* The state of a terminal that knows only what these encoders send. */
typedef struct Pen {
    Rgb colors[2]; /* The background's, and the foreground's. */
    bool reversed;
} Pen;

static long next_parameter(const char **text)
{
    char *end = NULL;
    const long value = strtol(*text + 1, &end, 10);
    *text = end;
    return value;
}

/* `text` is at the bracket of an SGR sequence. Returns what follows it. */
static const char *read_sgr(const char *text, Pen *pen)
{
    do {
        const long code = next_parameter(&text);
        if (code == 38 || code == 48) {
            next_parameter(&text);
            Rgb *color = &pen->colors[code == 38];
            color->red = (uint8_t)next_parameter(&text);
            color->green = (uint8_t)next_parameter(&text);
            color->blue = (uint8_t)next_parameter(&text);
        } else if (code == 7) {
            pen->reversed = true;
        } else {
            Error error;
            measure_require(code == 0 || error_runtime(&error, "unknown SGR %ld", code), &error);
            *pen = (Pen){.reversed = false};
        }
    } while (*text == ';');
    return text + 1;
}

static uint32_t mask_of(const Mosaic *mosaic, uint32_t glyph)
{
    uint32_t mask = 0;
    while (mask <= mosaic->full_mask && mosaic->glyphs[mask] != glyph) {
        mask++;
    }
    Error error;
    measure_require(mask <= mosaic->full_mask || error_runtime(&error, "U+%X is no mosaic", glyph),
                    &error);
    return mask;
}

/* From 0 to 1, for each sRGB byte. */
typedef double Levels[256];

static void fill_levels(Yardstick yardstick, Levels levels)
{
    for (int byte = 0; byte < 256; byte++) {
        const double value = byte / 255.0;
        levels[byte] = yardstick == YARDSTICK_SRGB ? value
                       : value <= 0.04045          ? value / 12.92
                                                   : pow((value + 0.055) / 1.055, 2.4);
    }
}

static double cell_error(const Levels levels, const Image *frame, int cell, int rows, uint32_t mask,
                         const Pen *pen)
{
    double sum = 0.0;
    for (int slice = 0; slice < SLICES; slice++) {
        const int y =
            (2 * (cell / COLUMNS * SLICES + slice) + 1) * frame->height / (2 * ROWS * SLICES);
        for (int strip = 0; strip < STRIPS; strip++) {
            const int x =
                (2 * (cell % COLUMNS * STRIPS + strip) + 1) * frame->width / (2 * COLUMNS * STRIPS);
            const int part = 2 * (slice * rows / SLICES) + 2 * strip / STRIPS;
            const Rgb shown = pen->colors[(mask >> part & 1) != pen->reversed];
            const Pixel wanted = frame->pixels[y * frame->width + x];
            sum += pow(levels[shown.red] - levels[wanted.red], 2) +
                   pow(levels[shown.green] - levels[wanted.green], 2) +
                   pow(levels[shown.blue] - levels[wanted.blue], 2);
        }
    }
    return sum / (3 * SLICES * STRIPS);
}

static double mean_squared_error(const Levels levels, const Image *frame, const Mosaic *mosaic,
                                 Buffer *bytes)
{
    buffer_append(bytes, "", 1);
    Pen pen = {.reversed = false};
    double sum = 0.0;
    int cell = 0;
    for (const char *text = (const char *)bytes->bytes; *text && cell < COLUMNS * ROWS;) {
        if (*text == '\033') {
            text = read_sgr(text + 1, &pen);
        } else if (*text == '\n') {
            text++;
        } else {
            const uint32_t mask = mask_of(mosaic, text_take_character(&text));
            sum += cell_error(levels, frame, cell++, mosaic->rows, mask, &pen);
        }
    }
    Error error;
    measure_require(cell == COLUMNS * ROWS || error_runtime(&error, "a frame is short"), &error);
    return sum / cell;
}

static void find_psnr(const Levels levels, Contender contender, const Mosaic *mosaic, size_t count,
                      double *psnr)
{
    Encoder *encoder = contender.context;
    encoder->turn = 0;
    for (size_t i = 0; i < count; i++) {
        contender.run(encoder);
        const double error =
            mean_squared_error(levels, &encoder->frames[i], mosaic, &encoder->encoded.bytes);
        psnr[i] = -10.0 * log10(error);
    }
}

double text_quality_compare(const char *name, Yardstick yardstick, Contender us, Contender them,
                            const Mosaic *mosaic, size_t count)
{
    Levels levels;
    fill_levels(yardstick, levels);
    double psnr[3][REEL_FRAMES];
    find_psnr(levels, us, mosaic, count, psnr[0]);
    find_psnr(levels, them, mosaic, count, psnr[1]);
    ChafaCanvasConfig *config = ((Encoder *)them.context)->config;
    const float effort = chafa_canvas_config_get_work_factor(config);
    chafa_canvas_config_set_work_factor(config, 1.0f);
    find_psnr(levels, them, mosaic, count, psnr[2]);
    chafa_canvas_config_set_work_factor(config, effort);
    double means[3] = {0};
    double least_lead = INFINITY;
    for (size_t i = 0; i < count; i++) {
        for (size_t who = 0; who < COUNT_OF(means); who++) {
            means[who] += psnr[who][i] / (double)count;
        }
        least_lead = fmin(least_lead, psnr[0][i] - fmax(psnr[1][i], psnr[2][i]));
    }
    fprintf(stderr,
            "%s: PSNR of %s %.2f dB; libchafa %.2f as timed, %.2f at its most effort; least lead "
            "on any "
            "frame %+.2f\n",
            name, yardstick == YARDSTICK_SRGB ? "sRGB values" : "light", means[0], means[1],
            means[2], least_lead);
    return means[0] - means[1];
}
