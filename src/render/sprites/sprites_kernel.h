/* Drawing sprites, and the glass globe that they may lie on, into a tile. */
#ifndef GRAVITTY_RENDER_SPRITES_SPRITES_KERNEL_H
#define GRAVITTY_RENDER_SPRITES_SPRITES_KERNEL_H

#include "base/simd.h"
#include "render/bins.h"

#define CORE_SOFTNESS 0.6f /* The width of a core's edge, in radii. */

/* The glow ends this many core radii out, or sooner round a core that had to be enlarged. */
#define GLOW_REACH 3.4f
#define SHORTEST_GLOW_REACH 1.6f

/* Sprites fade between these depths, in units of Sprites.depth behind the middle, down to these
 * shares of their brightness and their size. */
#define FADE_START (-0.95f)
#define FADE_END 0.45f
#define FAR_BRIGHTNESS 0.2f
#define FAR_SIZE 0.6f

/* Enlarged sprites give out no more light than they would at this many times their true area, so
 * that a dense crowd does not burn out to white. */
#define MAX_GAIN 5.0f
#define FAINTEST 0.004f

/* Below this share of the smallest radius, sprites run together into a haze. Above the next, a
 * coarse medium has room to show even those that have faded this far. */
#define RESOLVED_SHARE 0.62f
#define ROOMY_SHARE 1.7f
#define HIDDEN_BEHIND 0.95f

/* A sprite as it is seen. Lengths are in pixel widths; one that is not seen has no reach. */
typedef struct Spot {
    float x, y;
    float nearness;
    float radius;
    float reach;
    float brightness;
    float true_radius; /* Before it is enlarged. */
    float fade;        /* The part of its brightness that is due to depth. */
} Spot;

/* The true radius of a usual sprite in the middle of the stage, over the smallest that is drawn. */
static inline float sprite_resolution(const Frame *frame)
{
    return frame->snapshot->sprites.radius * frame->focal_x /
           (max_float(frame->stage_depth, NEAREST_DEPTH) * frame->spec.smallest_radius);
}

/* A medium that goes by layers is too coarse for a glow, which it would show as a litter of marks.
 * Nor has it room for the far side of a crowd among the near. */
static inline Spot for_coarse_medium(Spot spot, float behind, float resolution)
{
    const bool crowded = resolution > RESOLVED_SHARE && resolution < ROOMY_SHARE;
    spot.reach = crowded && behind > HIDDEN_BEHIND
                     ? 0.0f
                     : spot.radius + max_float(0.5f * CORE_SOFTNESS * spot.radius, 0.5f);
    return spot;
}

/* Working a spot out again for each tile is cheaper than keeping a million of them. */
static inline Spot spot_of(const Frame *frame, const Sprite *sprite)
{
    const Sprites *sprites = &frame->snapshot->sprites;
    const vec3s eye = frame_to_eye(frame, sprite->center);
    if (!(eye.z > NEAREST_DEPTH)) {
        return (Spot){0};
    }
    const vec3s seen = frame_project(frame, eye);
    const float behind =
        sprites->depth > 0.0f
            ? smooth_step(FADE_START, FADE_END, (eye.z - frame->stage_depth) / sprites->depth)
            : 0.0f;
    const float usual = sprites->radius * frame->focal_x * seen.z;
    const float own = usual * (float)sprite->size * (1.0f / SPRITE_USUAL_SIZE) *
                      mix_float(1.0f, FAR_SIZE, behind);
    const float radius = clamp_float(own, frame->spec.smallest_radius, frame->size);
    const float true_share = min_float(usual / frame->spec.smallest_radius, 1.0f);
    const float fade = mix_float(1.0f, FAR_BRIGHTNESS, behind);
    const Spot spot = {
        .x = seen.x,
        .y = seen.y,
        .nearness = seen.z,
        .radius = radius,
        .reach = radius * max_float(GLOW_REACH * true_share, SHORTEST_GLOW_REACH),
        .brightness = fade * clamp_float(MAX_GAIN * true_share * true_share, FAINTEST, 1.0f),
        .true_radius = own,
        .fade = fade,
    };
    return frame->spec.want_layers ? for_coarse_medium(spot, behind, sprite_resolution(frame))
                                   : spot;
}

/* Whether it is listed for a text format, and not drawn. If the usual sprite is, so are those that
 * are somewhat larger for being near: a few drawn among many glyphs would look like another kind.
 */
static inline bool spot_is_mark(const Frame *frame, Spot spot)
{
    const bool usually =
        sprite_resolution(frame) * frame->spec.smallest_radius < frame->mark_radius;
    return spot.nearness > 0.0f && spot.true_radius < (usually ? 1.6f : 1.0f) * frame->mark_radius;
}

typedef struct SpriteKernels {
    void (*draw_globe)(const Frame *frame, Tile *tile);
    void (*draw_sprites)(const Frame *frame, const Bins *bins, Tile *tile);
} SpriteKernels;

SIMD_DECLARE(SpriteKernels, sprite_kernels);

#endif
