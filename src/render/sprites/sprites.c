/* Soft points of light, added together and dimmer on the far side. */
#include "render/pass.h"
#include "render/sprites/sprites_kernel.h"

enum {
    SPRITES_PER_CHUNK = 8192
};

typedef struct SpriteBins {
    const Frame *frame;
    Bins bins;
} SpriteBins;

static void find_boxes(void *context, Chunk chunk)
{
    const SpriteBins *sprites = context;
    const Frame *frame = sprites->frame;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Spot spot = spot_of(frame, &frame->snapshot->sprites.points.items[i]);
        const float down = spot.reach / frame->spec.pixel_aspect;
        sprites->bins.boxes.items[i] = spot_is_mark(frame, spot)
                                           ? (Box){0}
                                           : frame_box(frame, spot.x - spot.reach, spot.y - down,
                                                       spot.x + spot.reach, spot.y + down);
    }
}

static bool prepare(void *state, const Frame *frame)
{
    SpriteBins *sprites = state;
    const size_t count = frame->snapshot->sprites.points.count;
    if (!LIST_RESIZE(&sprites->bins.boxes, count)) {
        return false;
    }
    sprites->frame = frame;
    parallel_for(frame->compute.pool, count, SPRITES_PER_CHUNK, find_boxes, sprites);
    return count == 0 || bins_sort(&sprites->bins, frame);
}

static void draw(const void *state, const Frame *frame, Tile *tile)
{
    const SpriteBins *sprites = state;
    const SpriteKernels *kernels = SIMD_SELECT(sprite_kernels, frame->compute.simd);
    if (frame->snapshot->sprites.globe > 0.0f) {
        kernels->draw_globe(frame, tile);
    }
    if (sprites->bins.boxes.count > 0) {
        kernels->draw_sprites(frame, &sprites->bins, tile);
    }
}

static void release(void *state)
{
    SpriteBins *sprites = state;
    bins_release(&sprites->bins);
}

const Pass sprite_pass = {sizeof(SpriteBins), prepare, draw, release};
