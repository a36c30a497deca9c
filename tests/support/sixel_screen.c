#include "support/sixel_screen.h"

#include <math.h>
#include <sixel.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

/* What libsixel's decoder leaves in a pixel that was never painted. So register 255 cannot be
 * told from no paint; the product does not use it. */
enum {
    UNPAINTED = 255
};

typedef struct Decoded {
    unsigned char *registers;
    unsigned char *palette;
    int width;
    int height;
} Decoded;

static size_t pixel_count(const Image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

SixelScreen sixel_screen_create(int width, int height)
{
    SixelScreen screen = {{.width = width, .height = height}, .cell_width = 10, .cell_height = 20};
    screen.image.pixels = calloc(pixel_count(&screen.image), sizeof(Pixel));
    if (!screen.image.pixels) {
        abort();
    }
    return screen;
}

void sixel_screen_release(SixelScreen *screen)
{
    free(screen->image.pixels);
    *screen = (SixelScreen){0};
}

void sixel_screen_clear(SixelScreen *screen)
{
    memset(screen->image.pixels, 0, pixel_count(&screen->image) * sizeof(Pixel));
}

static bool show(SixelScreen *screen, const Decoded *decoded)
{
    if (screen->cursor_x + decoded->width > screen->image.width ||
        screen->cursor_y + decoded->height > screen->image.height) {
        return false;
    }
    screen->images++;
    screen->widest = max_int(screen->widest, decoded->width);
    screen->tallest = max_int(screen->tallest, decoded->height);
    for (int y = 0; y < decoded->height; y++) {
        Pixel *row = &screen->image.pixels[(screen->cursor_y + y) * screen->image.width];
        for (int x = 0; x < decoded->width; x++) {
            const int index = decoded->registers[y * decoded->width + x];
            if (index != UNPAINTED) {
                const unsigned char *color = &decoded->palette[3 * index];
                row[screen->cursor_x + x] = (Pixel){color[0], color[1], color[2], 255};
                screen->registers = max_int(screen->registers, index + 1);
                screen->painted++;
            }
        }
    }
    return true;
}

static bool play_image(SixelScreen *screen, const uint8_t *bytes, size_t length)
{
    unsigned char *copy = malloc(length); /* libsixel does not promise to leave its input alone. */
    Decoded decoded = {0};
    int colors = 0;
    const bool shown = copy &&
                       SIXEL_SUCCEEDED(sixel_decode_raw(
                           memcpy(copy, bytes, length), (int)length, &decoded.registers,
                           &decoded.width, &decoded.height, &decoded.palette, &colors, NULL)) &&
                       show(screen, &decoded);
    free(copy);
    free(decoded.registers);
    free(decoded.palette);
    return shown;
}

/* `at` follows the CSI. */
static void play_control(SixelScreen *screen, const uint8_t *at, const uint8_t *end)
{
    int numbers[2] = {0};
    size_t which = 0;
    for (; at < end && ((*at >= '0' && *at <= '9') || *at == ';'); at++) {
        if (*at == ';') {
            which++;
        } else if (which < COUNT_OF(numbers)) {
            numbers[which] = numbers[which] * 10 + *at - '0';
        }
    }
    if (at < end && *at == 'H') {
        screen->cursor_y = max_int(numbers[0] - 1, 0) * screen->cell_height;
        screen->cursor_x = max_int(numbers[1] - 1, 0) * screen->cell_width;
    } else if (at < end && *at == 'J' && numbers[0] == 2) {
        sixel_screen_clear(screen);
    }
}

bool sixel_screen_play(SixelScreen *screen, const uint8_t *bytes, size_t length)
{
    screen->images = screen->widest = screen->tallest = screen->registers = 0;
    screen->painted = 0;
    for (size_t at = 0; at + 1 < length; at++) {
        if (bytes[at] == '\033' && bytes[at + 1] == '[') {
            play_control(screen, bytes + at + 2, bytes + length);
        } else if (bytes[at] == '\033' && bytes[at + 1] == 'P') {
            const uint8_t *terminator = memmem(bytes + at, length - at, "\033\\", 2);
            if (!terminator ||
                !play_image(screen, bytes + at, (size_t)(terminator + 2 - (bytes + at)))) {
                return false;
            }
            at = (size_t)(terminator - bytes);
        }
    }
    return true;
}

double image_psnr(const Image *one, const Image *other)
{
    int64_t sum = 0;
    for (size_t i = 0; i < pixel_count(one); i++) {
        const int red = one->pixels[i].red - other->pixels[i].red;
        const int green = one->pixels[i].green - other->pixels[i].green;
        const int blue = one->pixels[i].blue - other->pixels[i].blue;
        sum += red * red + green * green + blue * blue;
    }
    const double mean_square = (double)sum / (3.0 * (double)pixel_count(one));
    return sum == 0 ? INFINITY : 10.0 * log10(255.0 * 255.0 / mean_square);
}
