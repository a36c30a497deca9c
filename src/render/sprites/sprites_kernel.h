/* Drawing sprites, and the glass globe that they may lie on, into a tile. */
#ifndef GRAVITTY_RENDER_SPRITES_SPRITES_KERNEL_H
#define GRAVITTY_RENDER_SPRITES_SPRITES_KERNEL_H

#include "base/simd.h"
#include "render/bins.h"

/* The glow ends this many core radii out, or sooner round a core that had to be enlarged. */
#define GLOW_REACH 3.4f
#define SHORTEST_GLOW_REACH 1.6f

/* At the very back, a sprite has this share of its brightness and of its size. */
#define FAR_BRIGHTNESS 0.2f
#define FAR_SIZE 0.6f

/* A sprite as it is seen. Lengths are in pixel widths; one that is not seen has no reach. */
typedef struct Spot {
    float x, y;
    float nearness;
    float radius;
    float reach;
    float brightness;
    bool resolved; /* It is large enough to be told from its neighbours. */
} Spot;

/* Working a spot out again for each tile is cheaper than keeping a million of them. */
static inline Spot spot_of(const Frame *frame, const Sprite *sprite)
{
    const Sprites *sprites = &frame->snapshot->sprites;
    const vec3s eye = frame_to_eye(frame, sprite->center);
    if (!(eye.z > NEAREST_DEPTH)) {
        return (Spot){0};
    }
    const vec3s seen = frame_project(frame, eye);
    float behind = 0.0f;
    if (sprites->depth > 0.0f) {
        const float middle = frame_to_eye(frame, frame->snapshot->framing.center).z;
        behind = smooth_step(-1.0f, 0.3f, (eye.z - middle) / sprites->depth);
    }
    const float usual = sprites->radius * frame->focal_x * seen.z;
    const float own = usual * (float)sprite->size * (1.0f / SPRITE_USUAL_SIZE) *
                      mix_float(1.0f, FAR_SIZE, behind);
    const float smallest = frame->spec.smallest_radius;
    const float radius = clamp_float(own, smallest, frame->size);
    /* One that is enlarged is dimmed, so that a dense crowd does not burn out to white. */
    const float true_share = min_float(usual / smallest, 1.0f);
    return (Spot){
        .x = seen.x,
        .y = seen.y,
        .nearness = seen.z,
        .radius = radius,
        .reach = radius * max_float(GLOW_REACH * true_share, SHORTEST_GLOW_REACH),
        .brightness = mix_float(1.0f, FAR_BRIGHTNESS, behind) *
                      clamp_float(5.0f * true_share * true_share, 0.004f, 1.0f),
        .resolved = true_share > 0.45f,
    };
}

typedef struct SpriteKernels {
    void (*draw_globe)(const Frame *frame, Tile *tile);
    void (*draw_sprites)(const Frame *frame, const Bins *bins, Tile *tile);
} SpriteKernels;

SIMD_DECLARE(SpriteKernels, sprite_kernels);

#endif
