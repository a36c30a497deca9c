#include "output/sixel/rig.h"

#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "base/scalar.h"
#include "output/formats.h"
#include "support/unit.h"

Rig rig_open(OutputConfig config, Area area)
{
    Rig rig = {.screen = sixel_screen_create(area.width, area.height)};
    if (!config.compute.pool) {
        config.compute = unit_compute(2);
        rig.own_pool = config.compute.pool;
    }
    if (config.traits.cell_width > 0) {
        rig.screen.cell_width = config.traits.cell_width;
        rig.screen.cell_height = config.traits.cell_height;
    }
    Error error;
    rig.output = sixel_format.open(&config, &error);
    assert_non_null(rig.output);
    rig.spec = sixel_format.wanted(rig.output, area);
    return rig;
}

void rig_close(Rig *rig)
{
    sixel_format.close(rig->output);
    if (rig->own_pool) {
        pool_destroy(rig->own_pool);
    }
    sixel_screen_release(&rig->screen);
    buffer_release(&rig->encoded.bytes);
}

size_t rig_show(Rig *rig, const Image *image)
{
    Error error;
    Buffer *bytes = &rig->encoded.bytes;
    buffer_clear(bytes);
    rig->next.image = image;
    assert_true(sixel_format.present(rig->output, &rig->next, &rig->encoded, &error));
    assert_true(sixel_screen_play(&rig->screen, bytes->bytes, bytes->length));
    rig->next = (OutputFrame){.number = rig->next.number + 1};
    return bytes->length;
}

static Pixel pixel_of(Rgb color, uint8_t alpha)
{
    return (Pixel){color.red, color.green, color.blue, alpha};
}

Image plain_image(int width, int height, Rgb background)
{
    const size_t count = (size_t)width * (size_t)height;
    const Image image = {width, height, calloc(count + SIMD_MAX_LANES, sizeof(Pixel)),
                         .background = background};
    assert_non_null(image.pixels);
    for (size_t i = 0; i < count; i++) {
        image.pixels[i] = pixel_of(background, 0);
    }
    return image;
}

void paint_noise(Image *image, uint64_t seed, int longest_run)
{
    Random random = {.state = seed};
    uint64_t bits = 0;
    for (int i = 0, run = 0; i < image->width * image->height; i++, run--) {
        if (run == 0) {
            bits = random_bits(&random);
            run = 1 + (int)((bits >> 32) % (uint64_t)longest_run);
        }
        image->pixels[i] = (Pixel){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
    }
}

static Rgb blend(Rgb from, Rgb to, float amount)
{
    return (Rgb){(uint8_t)mix_float(from.red, to.red, amount),
                 (uint8_t)mix_float(from.green, to.green, amount),
                 (uint8_t)mix_float(from.blue, to.blue, amount)};
}

void paint_planet(Image *image, int x, int y, int radius, Rgb color)
{
    for (int row = max_int(y - radius, 0); row <= min_int(y + radius, image->height - 1); row++) {
        for (int column = max_int(x - radius, 0); column <= min_int(x + radius, image->width - 1);
             column++) {
            if ((column - x) * (column - x) + (row - y) * (row - y) <= radius * radius) {
                const float night = 0.35f + 0.35f * (float)(column - x) / (float)radius;
                image->pixels[row * image->width + column] =
                    pixel_of(blend(color, (Rgb){0}, night), 255);
            }
        }
    }
}

void paint_sky(Image *image, int planets, int frame)
{
    const Rgb glow = {230, 140, 70};
    const Rgb line = {65, 123, 109};
    const float reach = 0.2f * (float)max_int(image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const float distance =
                hypotf((float)(2 * x - image->width), (float)(2 * y - image->height)) / 2;
            const Rgb halo = blend(image->background, glow, expf(-distance / reach * 2));
            const bool on_line = (x + y / 3) % 31 == 0 || (y + x / 5) % 23 == 0;
            image->pixels[y * image->width + x] =
                pixel_of(blend(halo, line, on_line ? 0.5f : 0), 255);
        }
    }
    Random random = {.state = 1};
    for (int i = 0; i < planets; i++) {
        const int x = (int)(random_unit(&random) * image->width) + frame * (1 + i % 3);
        const int y = (int)(random_unit(&random) * image->height);
        const float light = 0.8f + 0.2f * sinf((float)i + 0.05f * (float)frame);
        paint_planet(image, x % image->width, y, 3,
                     color_from_hsv((float)i / (float)planets, 0.7f, light));
    }
}

Pixel pixel_at(const Image *image, int x, int y)
{
    return image->pixels[y * image->width + x];
}

int pixel_difference(Pixel one, Pixel other)
{
    return max_int(abs(one.red - other.red),
                   max_int(abs(one.green - other.green), abs(one.blue - other.blue)));
}
