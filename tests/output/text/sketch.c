#include "output/text/sketch.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/scalar.h"

OutputConfig sketch_config(ColorDepth depth)
{
    return (OutputConfig){
        .fps = 30,
        .single_frame = true,
        .traits = {.color_depth = depth, .unicode = true, .cell_width = 10, .cell_height = 20}};
}

Sketch *sketch_create(const OutputType *type, OutputConfig config, Area area)
{
    Sketch *sketch = NEW_ARRAY(Sketch, 1);
    assert_non_null(sketch);
    if (config.compute.pool == NULL) {
        config.compute = unit_compute(1);
        sketch->own_pool = config.compute.pool;
    }
    Error error;
    sketch->output = type->open(&config, &error);
    assert_non_null(sketch->output);
    sketch->frame.image = &sketch->image;
    sketch->frame.snapshot = &sketch->snapshot;
    sketch->screen = screen_create(area.width, area.height + config.single_frame);
    sketch_resize(sketch, area);
    return sketch;
}

void sketch_destroy(Sketch *sketch)
{
    sketch->output->type->close(sketch->output);
    if (sketch->own_pool != NULL) {
        pool_destroy(sketch->own_pool);
    }
    screen_destroy(sketch->screen);
    buffer_release(&sketch->encoded.bytes);
    free(sketch->image.pixels);
    free(sketch->image.layers);
    free(sketch);
}

void sketch_resize(Sketch *sketch, Area area)
{
    free(sketch->image.pixels);
    free(sketch->image.layers);
    sketch->area = area;
    sketch->spec = sketch->output->type->wanted(sketch->output, area);
    const size_t count = (size_t)sketch->spec.width * (size_t)sketch->spec.height;
    sketch->image = (Image){.width = sketch->spec.width,
                            .height = sketch->spec.height,
                            .pixels = NEW_ARRAY(Pixel, count + SIMD_MAX_LANES),
                            .layers = NEW_ARRAY(uint8_t, count),
                            .background = sketch->spec.backdrop,
                            .clear = true};
    assert_non_null(sketch->image.pixels);
    assert_non_null(sketch->image.layers);
    sketch_clear(sketch);
}

void sketch_clear(Sketch *sketch)
{
    const Image *image = &sketch->image;
    const Rgb background = image->background;
    for (int i = 0; i < image->width * image->height; i++) {
        image->pixels[i] = (Pixel){background.red, background.green, background.blue, 0};
        image->layers[i] = LAYER_EMPTY;
    }
}

static uint8_t blend(uint8_t under, uint8_t over, double cover)
{
    return (uint8_t)lround(under + (over - under) * cover);
}

/* All that is within `radius` of a segment, fading out over `softness` pixels. */
static void draw_capsule(Sketch *sketch, Point from, Point to, double radius, double softness,
                         Layer layer, Rgb color)
{
    const Image *image = &sketch->image;
    const double pixel = (double)sketch->area.width / image->width;
    const Point along = {to.x - from.x, to.y - from.y};
    const double length_squared = fmax(along.x * along.x + along.y * along.y, 1e-12);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const Point at = {(x + 0.5) * pixel - from.x,
                              (y + 0.5) * pixel * sketch->spec.pixel_aspect - from.y};
            const double t = clamp_double((at.x * along.x + at.y * along.y) / length_squared, 0, 1);
            const Point off = {at.x - t * along.x, at.y - t * along.y};
            const double inside = radius - sqrt(off.x * off.x + off.y * off.y);
            const double cover = min_double(0.5 + inside / (pixel * softness), 1);
            if (cover <= 0) {
                continue;
            }
            Pixel *under = &image->pixels[y * image->width + x];
            *under = (Pixel){
                blend(under->red, color.red, cover), blend(under->green, color.green, cover),
                blend(under->blue, color.blue, cover), blend(under->alpha, 255, cover)};
            if (cover >= 0.5 && layer != LAYER_EMPTY) {
                image->layers[y * image->width + x] = (uint8_t)layer;
            }
        }
    }
}

void sketch_disc(Sketch *sketch, Point centre, double radius, Layer layer, Rgb color)
{
    draw_capsule(sketch, centre, centre, radius, 1, layer, color);
}

void sketch_line(Sketch *sketch, Point from, Point to, Layer layer, Rgb color)
{
    const double width = (double)sketch->spec.line_width * sketch->area.width / sketch->spec.width;
    draw_capsule(sketch, from, to, width / 2, 1, layer, color);
}

void sketch_halo(Sketch *sketch, Point centre, double radius, Rgb color)
{
    const double softness = radius * sketch->spec.width / sketch->area.width;
    draw_capsule(sketch, centre, centre, radius / 2, softness, LAYER_EMPTY, color);
}

static Point random_point(const Sketch *sketch, Random *random)
{
    const double x = random_between(random, 0, sketch->area.width);
    return (Point){x, random_between(random, 0, 2 * sketch->area.height)};
}

void sketch_random(Sketch *sketch, uint64_t seed)
{
    Random random = {.state = seed};
    sketch_clear(sketch);
    sketch_halo(sketch, random_point(sketch, &random), 12, (Rgb){200, 100, 40});
    for (int i = 0; i < 12; i++) {
        const Layer layer = (Layer)(LAYER_GRID + i / 3);
        const Rgb color = color_from_hsv((float)random_unit(&random), 0.7f, 0.9f);
        const Point point = random_point(sketch, &random);
        if (layer < LAYER_BODY) {
            sketch_line(sketch, point, random_point(sketch, &random), layer, color);
        } else {
            sketch_disc(sketch, point, random_between(&random, 0.4, 0.5 + 3 * (i % 3)), layer,
                        color);
        }
    }
}

void sketch_present(Sketch *sketch)
{
    Encoded *encoded = &sketch->encoded;
    Error error;
    buffer_clear(&encoded->bytes);
    encoded->cells = NULL;
    assert_true(sketch->output->type->present(sketch->output, &sketch->frame, encoded, &error));
    assert_false(encoded->bytes.failed);
    screen_feed_cooked(sketch->screen, encoded->bytes.bytes, encoded->bytes.length);
    sketch->frame.number++;
}

void sketch_show(Sketch *sketch)
{
    const ScreenState state = screen_state(sketch->screen);
    screen_destroy(sketch->screen);
    sketch->screen = screen_create(state.columns, state.rows);
    sketch_present(sketch);
}

uint32_t sketch_glyph(const Sketch *sketch, int column, int row)
{
    return screen_cell(sketch->screen, column, row).glyph;
}

int sketch_count_glyphs(const Sketch *sketch)
{
    int count = 0;
    for (int cell = 0; cell < sketch->area.width * sketch->area.height; cell++) {
        count += sketch_glyph(sketch, cell % sketch->area.width, cell / sketch->area.width) != ' ';
    }
    return count;
}
