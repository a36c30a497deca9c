#include "app/live/fb_overlay.h"

#include <string.h>

#include "app/live/fb_font.h"
#include "base/scalar.h"
#include "base/simd.h"

enum {
    LINE_HEIGHT = FONT_HEIGHT + 2,
    /* Dots grow as long as this much text still fits: the status line, and the help. */
    FEWEST_COLUMNS = 80,
    FEWEST_ROWS = 32,
    PANEL_DIMMING = 5, /* The picture behind text is this many times darker. */
};

static const Pixel TEXT = {208, 212, 220, 255};
static const Pixel WHITE = {255, 255, 255, 255};
static const Pixel BLACK = {0, 0, 0, 255};

static const char *const ARROW[] = {
    "x",       "xx",       "x.x",      "x..x",   "x...x",   "x....x",
    "x.....x", "x......x", "x....xxx", "x.x..x", "xx x..x", "    xx",
};

/* Text and the pointer are drawn in dots, which are squares of pixels. */
typedef struct Sheet {
    const Image *image;
    int dot;
} Sheet;

static int dot_side(int width, int height)
{
    return max_int(
        min_int(width / (FEWEST_COLUMNS * FONT_ADVANCE), height / (FEWEST_ROWS * LINE_HEIGHT)), 1);
}

static void put_dot(Sheet sheet, int left, int top, Pixel color)
{
    const Image *image = sheet.image;
    for (int y = max_int(top, 0); y < min_int(top + sheet.dot, image->height); y++) {
        for (int x = max_int(left, 0); x < min_int(left + sheet.dot, image->width); x++) {
            image->pixels[y * image->width + x] = color;
        }
    }
}

static void put_glyph(Sheet sheet, int left, int top, char character)
{
    for (int y = 0; y < FONT_HEIGHT; y++) {
        for (int x = 0; x < FONT_WIDTH; x++) {
            if (fb_font_dot((unsigned char)character, x, y)) {
                put_dot(sheet, left + x * sheet.dot, top + y * sheet.dot, TEXT);
            }
        }
    }
}

/* A line of text on a dark strip that runs from `left` to the right edge. */
static void put_line(Sheet sheet, int left, int top, const char *text)
{
    const Image *image = sheet.image;
    for (int y = max_int(top, 0); y < min_int(top + LINE_HEIGHT * sheet.dot, image->height); y++) {
        for (int x = left; x < image->width; x++) {
            Pixel *pixel = &image->pixels[y * image->width + x];
            *pixel = (Pixel){pixel->red / PANEL_DIMMING, pixel->green / PANEL_DIMMING,
                             pixel->blue / PANEL_DIMMING, 255};
        }
    }
    for (int x = left; *text && *text != '\n'; text++, x += FONT_ADVANCE * sheet.dot) {
        put_glyph(sheet, x + FONT_ADVANCE / 2 * sheet.dot, top + 2 * sheet.dot, *text);
    }
}

static const char *next_line(const char *text)
{
    const char *end = text + strcspn(text, "\n");
    return *end ? end + 1 : end;
}

/* At the top right. Returns its left edge. */
static int put_help(Sheet sheet, const char *text)
{
    int columns = 0;
    for (const char *line = text; *line; line = next_line(line)) {
        columns = max_int(columns, (int)strcspn(line, "\n"));
    }
    const int left = max_int(sheet.image->width - (columns + 1) * FONT_ADVANCE * sheet.dot, 0);
    for (int top = 0; *text; text = next_line(text), top += LINE_HEIGHT * sheet.dot) {
        put_line(sheet, left, top, text);
    }
    return left;
}

static void put_status(Sheet sheet, const char *text)
{
    int top = sheet.image->height;
    for (const char *line = text; *line; line = next_line(line)) {
        top -= LINE_HEIGHT * sheet.dot;
    }
    for (; *text; text = next_line(text), top += LINE_HEIGHT * sheet.dot) {
        put_line(sheet, 0, top, text);
    }
}

static void put_pointer(Sheet sheet, float across, float down)
{
    const int left = (int)(across * (float)(sheet.image->width - 1));
    const int top = (int)(down * (float)(sheet.image->height - 1));
    for (int y = 0; y < (int)COUNT_OF(ARROW); y++) {
        for (int x = 0; ARROW[y][x]; x++) {
            if (ARROW[y][x] != ' ') {
                put_dot(sheet, left + x * sheet.dot, top + y * sheet.dot,
                        ARROW[y][x] == '.' ? WHITE : BLACK);
            }
        }
    }
}

const Image *fb_overlay_draw(FbOverlay *overlay, const Image *picture, const FbMarks *marks)
{
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    if (!LIST_RESERVE(&overlay->pixels, count + SIMD_MAX_LANES)) {
        return NULL;
    }
    overlay->image = *picture;
    overlay->image.pixels = memcpy(overlay->pixels.items, picture->pixels, count * sizeof(Pixel));
    const Sheet sheet = {&overlay->image, dot_side(picture->width, picture->height)};
    overlay->help_left = put_help(sheet, marks->help);
    put_status(sheet, marks->status);
    if (marks->pointer) {
        put_pointer(sheet, marks->pointer_x, marks->pointer_y);
    }
    return &overlay->image;
}

void fb_overlay_locate(const FbOverlay *overlay, float *x, float *y)
{
    const Image *image = &overlay->image;
    const int dot = dot_side(image->width, image->height);
    *x =
        (*x * (float)image->width - (float)overlay->help_left) / (float)(FONT_ADVANCE * dot) - 0.5f;
    *y = *y * (float)image->height / (float)(LINE_HEIGHT * dot);
}
