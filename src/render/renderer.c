#include "render/renderer.h"

#include <stdlib.h>

#include "base/bounds.h"
#include "render/bloom.h"
#include "render/pass.h"
#include "render/resolve_kernel.h"

#define PASS_ADDRESS(name) &(name),
static const Pass *const passes[] = {FOR_EACH_PASS(PASS_ADDRESS)};

enum {
    PASS_COUNT = COUNT_OF(passes),
    TILES_PER_CHUNK = 8,
    PIXELS_PER_CHUNK = 1 << 16,
    PALEST_SHADE = 128, /* Of a translucent pixel: as far from white as from black. */
};

struct Renderer {
    Compute compute;
    const ResolveKernels *kernels;
    void *states[PASS_COUNT];
    Tile *tiles; /* One for each thread. */
    Bloom bloom;
    LIST_OF(Pixel) pixels;
    LIST_OF(uint8_t) layers;
    LIST_OF(uint8_t) species;
    Image image;
    Frame frame;
};

Renderer *renderer_create(Compute compute, Error *error)
{
    Renderer *renderer = NEW_ARRAY(Renderer, 1);
    if (!renderer) {
        error_no_memory(error);
        return NULL;
    }
    renderer->compute = compute;
    renderer->kernels = SIMD_SELECT(resolve_kernels, compute.simd);
    renderer->tiles = NEW_ARRAY(Tile, pool_threads(compute.pool));
    bool complete = renderer->tiles != NULL;
    for (size_t i = 0; i < PASS_COUNT; i++) {
        renderer->states[i] = memory_array(1, passes[i]->state_bytes);
        complete &= renderer->states[i] != NULL;
    }
    if (!complete) {
        renderer_destroy(renderer);
        error_no_memory(error);
        return NULL;
    }
    return renderer;
}

void renderer_destroy(Renderer *renderer)
{
    if (!renderer) {
        return;
    }
    for (size_t i = 0; i < PASS_COUNT; i++) {
        if (renderer->states[i]) {
            passes[i]->release(renderer->states[i]);
            free(renderer->states[i]);
        }
    }
    blur_release(&renderer->bloom.blur);
    free(renderer->tiles);
    free(renderer->pixels.items);
    free(renderer->layers.items);
    free(renderer->species.items);
    free(renderer);
}

static bool prepare(Renderer *renderer)
{
    const Frame *frame = &renderer->frame;
    const ImageSpec *spec = &frame->spec;
    const size_t area = (size_t)spec->width * (size_t)spec->height;
    const bool has_species = spec->want_layers && frame->species.count > 0;
    if (!LIST_RESERVE(&renderer->pixels, area + SIMD_MAX_LANES) ||
        (has_species && !LIST_RESERVE(&renderer->species, area)) ||
        (spec->want_layers && !LIST_RESERVE(&renderer->layers, area + SIMD_MAX_LANES))) {
        return false;
    }
    renderer->image = (Image){
        .width = spec->width,
        .height = spec->height,
        .pixels = renderer->pixels.items,
        .layers = spec->want_layers ? renderer->layers.items : NULL,
        .species = has_species ? renderer->species.items : NULL,
        .background = frame->background,
        .clear = !frame->look.opaque,
        .grade = frame->look.grade,
        .fade = spec->labels_as_text ? frame->look.fade : 0.0f,
    };
    for (size_t i = 0; i < PASS_COUNT; i++) {
        if (!passes[i]->prepare(renderer->states[i], frame)) {
            return false;
        }
    }
    return !frame->look.bloom || bloom_begin(&renderer->bloom, frame);
}

static void draw_tiles(void *context, Chunk chunk)
{
    Renderer *renderer = context;
    const Frame *frame = &renderer->frame;
    Tile *tile = &renderer->tiles[chunk.worker];
    for (size_t index = chunk.begin; index < chunk.end; index++) {
        tile->index = index;
        tile->box = tile_box(frame, index);
        tile->drawn = false;
        tile->glowing = false;
        for (size_t i = 0; i < PASS_COUNT; i++) {
            passes[i]->draw(renderer->states[i], frame, tile);
        }
        renderer->kernels->write_tile(frame, tile);
        if (frame->look.bloom) {
            bloom_feed(&renderer->bloom, tile);
        }
    }
}

static void add_halos(void *context, Chunk chunk)
{
    const Renderer *renderer = context;
    for (size_t index = chunk.begin; index < chunk.end; index++) {
        renderer->kernels->add_halo(&renderer->frame, tile_box(&renderer->frame, index),
                                    &renderer->bloom.blur);
    }
}

static void fade_tiles(void *context, Chunk chunk)
{
    const Renderer *renderer = context;
    for (size_t index = chunk.begin; index < chunk.end; index++) {
        renderer->kernels->fade(&renderer->frame, tile_box(&renderer->frame, index));
    }
}

/* Where alpha is kept, a background that the scene asked for is part of the picture. */
static void make_opaque(Image *image)
{
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        image->pixels[i].alpha = UINT8_MAX;
    }
}

/* Pale light over a white page would vanish. So each pixel is made at least as opaque as some
 * multiple of its luma, and as much darker: over black nothing changes, and over white it shades.
 */
static void shade_for_white_pages(void *context, Chunk chunk)
{
    const Image *image = context;
    for (Pixel *pixel = image->pixels + chunk.begin; pixel < image->pixels + chunk.end; pixel++) {
        const int luma = 54 * pixel->red + 183 * pixel->green + 19 * pixel->blue; /* Times 256. */
        const int alpha = min_int(pixel->alpha * luma / (256 * PALEST_SHADE), UINT8_MAX);
        if (alpha > pixel->alpha) {
            *pixel = (Pixel){(uint8_t)((pixel->red * pixel->alpha + alpha / 2) / alpha),
                             (uint8_t)((pixel->green * pixel->alpha + alpha / 2) / alpha),
                             (uint8_t)((pixel->blue * pixel->alpha + alpha / 2) / alpha),
                             (uint8_t)alpha};
        }
    }
}

const Image *renderer_draw(Renderer *renderer, const RenderRequest *request, Error *error)
{
    const ImageSpec *spec = &request->spec;
    if (min_int(spec->width, spec->height) < 1 ||
        max_int(spec->width, spec->height) > MAX_IMAGE_SIDE) {
        error_input(error, "cannot draw %dx%d pixels: each side must be from 1 to %d", spec->width,
                    spec->height, MAX_IMAGE_SIDE);
        return NULL;
    }
    renderer->frame = frame_begin(request, renderer->compute, &renderer->image);
    if (!prepare(renderer)) {
        error_no_memory(error);
        return NULL;
    }

    Pool *pool = renderer->compute.pool;
    const size_t tiles = tile_count(&renderer->frame);
    parallel_for(pool, tiles, TILES_PER_CHUNK, draw_tiles, renderer);
    if (renderer->frame.look.bloom && bloom_spread(&renderer->bloom, pool)) {
        parallel_for(pool, tiles, TILES_PER_CHUNK, add_halos, renderer);
    }
    if (request->look.fade > 0.0f && !spec->labels_as_text) {
        parallel_for(pool, tiles, TILES_PER_CHUNK, fade_tiles, renderer);
    }
    if (spec->keep_alpha && request->look.opaque) {
        make_opaque(&renderer->image);
    } else if (spec->keep_alpha) {
        parallel_for(pool, (size_t)spec->width * (size_t)spec->height, PIXELS_PER_CHUNK,
                     shade_for_white_pages, &renderer->image);
    }
    return &renderer->image;
}
