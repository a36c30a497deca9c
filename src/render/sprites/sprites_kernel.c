#include "render/sprites/sprites_kernel.h"

#include "render/tile_lanes.h"

static const float CORE_WHITENESS = 0.75f;
static const float BLOOM = 0.35f; /* The share of a core's light that feeds the halo. */

/* Added light vanishes on white, so there a sprite is a drop of darker ink. */
static const float INK_ON_LIGHT = 0.72f;
static const float GLOW_ON_LIGHT = 0.5f;

/* A sprite this bright is a body to the text formats, which draw the others as sparks. */
static const float BODY_BRIGHTNESS = 0.55f;

/* With flat shading: the steps by which sprites fade with depth, and their size, which makes up for
 * the glow that they lose. */
static const float FLAT_TONES = 3.0f;
static const float FLAT_SIZE = 1.2f;

static const LinearRgb glass = {0.22f, 0.45f, 0.95f}; /* sRGB */
static const float GLASS_OPACITY = 0.2f;              /* Where it is seen edge on. */
static const float OUTLINE_OPACITY = 0.4f;
/* The outline stands this many sprites' radii clear of them. */
static const float OUTLINE_CLEARANCE = 1.5f;

enum {
    PREFETCH_AHEAD = 8
};

/* Light is screened on, which adds it while it is faint and never overflows. */
static inline void screen(float *pixels, FloatLanes light)
{
    const FloatLanes under = lanes_load(pixels);
    lanes_store(pixels, under + light * (1.0f - under));
}

static inline void add(float *pixels, FloatLanes light)
{
    lanes_store(pixels, lanes_load(pixels) + light);
}

static inline void shine(Tile *tile, int offset, ColorLanes light, FloatLanes opacity)
{
    screen(tile->color.red + offset, light.red * opacity);
    screen(tile->color.green + offset, light.green * opacity);
    screen(tile->color.blue + offset, light.blue * opacity);
    screen(tile->coverage + offset, opacity);
}

/* The foremost kind of thing in a pixel names its layer. */
static inline void mark(Tile *tile, int offset, IntLanes covered, int layer)
{
    const FloatLanes own = lanes_keep(covered, lanes_splat((float)layer));
    lanes_store(tile->layer + offset, lanes_max(own, lanes_load(tile->layer + offset)));
}

static inline ColorLanes whitened(LinearRgb color, FloatLanes amount)
{
    return (ColorLanes){color.red + (1.0f - color.red) * amount,
                        color.green + (1.0f - color.green) * amount,
                        color.blue + (1.0f - color.blue) * amount};
}

/* What is the same for all of a sprite's pixels. */
typedef struct Brush {
    Spot spot;
    LinearRgb color; /* sRGB */
    float per_radius;
    float per_reach_square;
    float per_edge; /* The core's edge is soft, and never less than a pixel wide. */
    int layer;
    bool blooms;
} Brush;

static inline Brush brush_of(const Frame *frame, const Sprite *sprite)
{
    const Spot spot = spot_of(frame, sprite);
    const LinearRgb color = {sprite->color.red, sprite->color.green, sprite->color.blue};
    return (Brush){
        .spot = spot,
        .color = scale_color(color, (frame->light_background ? INK_ON_LIGHT : 1.0f) / UINT8_MAX),
        .per_radius = 1.0f / spot.radius,
        .per_reach_square = 1.0f / (spot.reach * spot.reach),
        .per_edge = 1.0f / max_float(CORE_SOFTNESS * spot.radius, 1.0f),
        .layer = sprite_resolution(frame) <= RESOLVED_SHARE ? LAYER_HAZE
                 : spot.brightness > BODY_BRIGHTNESS        ? tile_body_layer(frame, sprite->color)
                                                            : LAYER_GLOWING,
        .blooms = frame->look.bloom && !frame->light_background && !frame->spec.want_layers,
    };
}

/* The glow falls off as the square of the distance, and is eased to nothing at its reach. */
static inline void dab(const Frame *frame, const Brush *brush, Tile *tile, int offset,
                       FloatLanes square, IntLanes inside)
{
    const Spot *spot = &brush->spot;
    const IntLanes seen = inside & (lanes_load(tile->nearness + offset) < spot->nearness);
    const FloatLanes brightness = lanes_keep(seen, lanes_splat(spot->brightness));
    const FloatLanes distance = lanes_sqrt(square);
    const FloatLanes core = lanes_smooth((spot->radius - distance) * brush->per_edge + 0.5f);
    const FloatLanes left = lanes_max(1.0f - square * brush->per_reach_square, lanes_splat(0.0f));
    const FloatLanes out = distance * brush->per_radius;
    const FloatLanes glow = left * left / (1.0f + lanes_max(out * out, lanes_splat(1.0f)));
    if (frame->light_background) {
        const FloatLanes opacity = brightness * (core + (1.0f - core) * GLOW_ON_LIGHT * glow);
        tile_tint(tile, (Claim){offset, opacity, 1.0f - opacity},
                  colors_from(brush->color, lanes_splat(1.0f)));
    } else {
        const FloatLanes middle = lanes_max(1.0f - out * out, lanes_splat(0.0f));
        shine(tile, offset,
              whitened(brush->color, CORE_WHITENESS * middle * brightness * brightness),
              brightness * (core + (1.0f - core) * glow));
    }
    if (brush->blooms) {
        const FloatLanes light = BLOOM * core * brightness * brightness;
        add(tile->glow.red + offset, brush->color.red * brush->color.red * light);
        add(tile->glow.green + offset, brush->color.green * brush->color.green * light);
        add(tile->glow.blue + offset, brush->color.blue * brush->color.blue * light);
    }
    if (frame->spec.want_layers) {
        mark(tile, offset, seen & (core >= 0.5f), brush->layer);
    }
}

/* A disc with a hard edge, which hides those behind it, and may have a pale middle. */
static void draw_flat_sprite(const Frame *frame, const Brush *brush, Box box, Tile *tile)
{
    const Spot *spot = &brush->spot;
    const float radius = FLAT_SIZE * spot->radius;
    const bool has_middle = frame->spec.shading == SHADING_TWO_TONE && !frame->light_background &&
                            spot->brightness > BODY_BRIGHTNESS;
    const float tone = ceilf(spot->brightness * FLAT_TONES) / FLAT_TONES;
    const Rgb back = frame->background;
    const LinearRgb color = {mix_float(back.red / 255.0f, brush->color.red, tone),
                             mix_float(back.green / 255.0f, brush->color.green, tone),
                             mix_float(back.blue / 255.0f, brush->color.blue, tone)};
    for (int x = first_lane(box.left); x < box.right; x += LANES) {
        const FloatLanes across = pixel_centers(x) - spot->x;
        for (int y = box.top; y < box.bottom; y++) {
            const float down = ((float)y + 0.5f - spot->y) * frame->spec.pixel_aspect;
            const FloatLanes out = (across * across + down * down) * (1.0f / (radius * radius));
            const FloatLanes covered =
                lanes_keep(in_columns(box, x) & (out < 1.0f), lanes_splat(1.0f));
            const FloatLanes pale = lanes_keep(out < 0.3f, lanes_splat(has_middle ? 0.6f : 0.0f));
            tile_tint(tile,
                      tile_claim(tile, tile_offset(tile, x, y), covered,
                                 lanes_splat(spot->nearness), LAYER_BODY),
                      whitened(color, pale));
        }
    }
}

static void draw_sprite(const Frame *frame, const Sprite *sprite, Box box, Tile *tile)
{
    const Brush brush = brush_of(frame, sprite);
    if (frame->spec.shading != SHADING_SMOOTH && sprite_resolution(frame) > RESOLVED_SHARE) {
        draw_flat_sprite(frame, &brush, box, tile);
        return;
    }
    if (brush.blooms) {
        tile_open_glow(tile);
    }
    for (int x = first_lane(box.left); x < box.right; x += LANES) {
        const FloatLanes across = pixel_centers(x) - brush.spot.x;
        const IntLanes inside = in_columns(box, x);
        for (int y = box.top; y < box.bottom; y++) {
            const float down = ((float)y + 0.5f - brush.spot.y) * frame->spec.pixel_aspect;
            dab(frame, &brush, tile, tile_offset(tile, x, y), across * across + down * down,
                inside);
        }
    }
}

static void draw_sprites(const Frame *frame, const Bins *bins, Tile *tile)
{
    const Sprite *sprites = frame->snapshot->sprites.points.items;
    const Bin bin = bins_of_tile(bins, tile);
    for (size_t i = 0; i < bin.count; i++) {
        const uint32_t ahead = bin.items[min_size(i + PREFETCH_AHEAD, bin.count - 1)];
        __builtin_prefetch(&sprites[ahead]);
        __builtin_prefetch(&bins->boxes.items[ahead]);
        tile_open(tile);
        draw_sprite(frame, &sprites[bin.items[i]],
                    box_overlap(bins->boxes.items[bin.items[i]], tile->box), tile);
    }
}

/* By how much each pixel's line of sight misses a point in eye space. */
static inline FloatLanes misses(const Frame *frame, vec3s point, int x, int y)
{
    const VectorLanes ray = ray_through(frame, x, y);
    const VectorLanes target = vector_lanes_splat(point);
    const FloatLanes along = vector_lanes_dot(target, ray) / vector_lanes_dot(ray, ray);
    const VectorLanes aside =
        vector_lanes_subtract(target, vector_lanes_scale(ray, lanes_max(along, lanes_splat(0.0f))));
    return lanes_sqrt(vector_lanes_dot(aside, aside));
}

/* Glass is clear face on and tinted edge on. Its outline is what makes a few dots a sphere. */
static void draw_globe(const Frame *frame, Tile *tile)
{
    const Sprites *sprites = &frame->snapshot->sprites;
    const vec3s center = frame_to_eye(frame, frame->snapshot->framing.center);
    const float radius = sprites->globe + OUTLINE_CLEARANCE * sprites->radius;
    if (!(center.z > radius)) {
        return;
    }
    const float pixels_per_unit = frame->focal_x / center.z;
    const float tinted =
        frame->spec.want_layers || frame->spec.shading != SHADING_SMOOTH ? 0.0f : GLASS_OPACITY;
    const float half_width = 0.5f * frame->spec.line_width + 0.5f;
    for (int y = tile->box.top; y < tile->box.bottom; y++) {
        for (int x = tile->box.left; x < tile->box.right; x += LANES) {
            const FloatLanes miss = misses(frame, center, x, y);
            const FloatLanes past = (miss - radius) * pixels_per_unit;
            if (!lanes_bits(past < half_width)) {
                continue;
            }
            const FloatLanes out = lanes_keep(past < 0.0f, miss * (1.0f / radius));
            const FloatLanes steep = (out * out) * (out * out);
            const FloatLanes line = lanes_clamp(half_width - lanes_abs(past), 0.0f, 1.0f);
            const FloatLanes tint = tinted * steep * steep * steep;
            const FloatLanes opacity = tint + (OUTLINE_OPACITY - tint) * line;
            const int offset = tile_offset(tile, x, y);
            tile_open(tile);
            tile_tint(tile, (Claim){offset, opacity, 1.0f - opacity},
                      colors_from(glass, lanes_splat(1.0f)));
            mark(tile, offset, line >= 0.5f, LAYER_LINE);
        }
    }
}

const SpriteKernels SIMD_NAME(sprite_kernels) = {draw_globe, draw_sprites};
