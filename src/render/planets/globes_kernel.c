#include "render/planets/globes_kernel.h"

#include "render/planets/ring_lanes.h"
#include "render/planets/texture_lanes.h"

static const float RING_NIGHT = 0.035f;   /* The light in the planet's shadow. */
static const float HIDING_OPACITY = 0.4f; /* Rings denser than this hide the lines behind them. */
static const LinearRgb SUNSET = {1.0f, 0.42f, 0.16f};

/* As tile_claim, but depth is written only where it `hides`. */
static inline void paint_veil(Tile *tile, int offset, FloatLanes opacity, FloatLanes nearness,
                              IntLanes hides, ColorLanes light)
{
    const FloatLanes depth = lanes_load(tile->nearness + offset);
    const FloatLanes layer = lanes_load(tile->layer + offset);
    const Claim claim = tile_claim(tile, offset, opacity, nearness, LAYER_BODY);
    plane_set(tile->nearness + offset, ~hides, depth);
    plane_set(tile->layer + offset, ~hides, layer);
    tile_paint(tile, claim, light, (ColorLanes){0});
}

static inline vec3s towards(const Lamp *lamp, vec3s point)
{
    const vec3s offset = vec3f_subtract(lamp->position, point);
    return vec3f_scale(offset, 1.0f / max_float(vec3f_length(offset), NEAREST_DEPTH));
}

/* It shines where it is lit, the more so against the light, and reddens at dusk. */
static void draw_air(const Surround *surround, const Lighting *lighting, const Frame *frame,
                     Box box, int x, int y, Tile *tile)
{
    const Ball ball = surround->ball;
    const VectorLanes ray = ray_through(frame, x, y);
    const VectorLanes sight = vector_lanes_scale(ray, 1.0f / vector_lanes_length(ray));
    const VectorLanes center = vector_lanes_splat(ball.center);
    const FloatLanes along = vector_lanes_dot(center, sight);
    const VectorLanes aside = vector_lanes_subtract(vector_lanes_scale(sight, along), center);
    const FloatLanes miss = lanes_max(vector_lanes_length(aside), lanes_splat(1e-9f));
    const float air = surround->globe->atmosphere;
    const float height = AIR_HEIGHT * ball.radius * (0.3f + 0.7f * air);
    const FloatLanes depth = lanes_clamp(1.0f - (miss - ball.radius) * (1.0f / height), 0.0f, 1.0f);
    const IntLanes within =
        in_columns(box, x) & (depth > 0.0f) & (miss > ball.radius - ball.pixel) & (along > 0.0f);
    if (!lanes_bits(within)) {
        return;
    }
    FloatLanes day = {0};
    FloatLanes dusk = {0};
    for (size_t i = 0; i < lighting->lamp_count; i++) {
        const Lamp *lamp = &lighting->lamps[i];
        const VectorLanes to_lamp = vector_lanes_splat(towards(lamp, ball.center));
        const FloatLanes level = vector_lanes_dot(aside, to_lamp) / miss;
        const FloatLanes backlit = lanes_clamp(vector_lanes_dot(sight, to_lamp), 0.0f, 1.0f);
        day +=
            brightest_channel(lamp->color) * (0.8f + backlit * backlit) * ramp(level, -0.4f, 0.45f);
        dusk += backlit * ramp(level, 0.3f, -0.1f) * depth * depth;
    }
    const ColorLanes color = colors_towards(colors_of(globe_sky(surround->globe)), SUNSET,
                                            lanes_min(dusk, lanes_splat(0.7f)));
    const FloatLanes opacity = lanes_min(air * day * depth * depth * depth, lanes_splat(1.0f));
    /* A little behind the limb, so that the planet's edge goes over it. */
    const FloatLanes nearness =
        1.0f / lanes_max((along + height) * sight.z, lanes_splat(NEAREST_DEPTH));
    paint_veil(tile, tile_offset(tile, x, y), lanes_keep(within, opacity), nearness, (IntLanes){0},
               color);
}

/* `point` is from the planet's centre. The face away from the light glows with what gets through.
 */
static inline FloatLanes ring_light(const Surround *surround, const Lighting *lighting,
                                    const Frame *frame, vec3s pole, VectorLanes point)
{
    const Ball ball = surround->ball;
    FloatLanes light = lanes_splat(RING_NIGHT);
    for (size_t i = 0; i < lighting->lamp_count; i++) {
        const Lamp *lamp = &lighting->lamps[i];
        const vec3s to_lamp = towards(lamp, ball.center);
        const float climb =
            vec3f_dot(to_lamp, pole) * (vec3f_dot(ball.center, pole) < 0.0f ? 1.0f : -1.0f);
        const float strength = brightest_channel(lamp->color) *
                               mix_float(0.42f, 0.72f, smooth_step(-0.1f, 0.3f, climb));
        const VectorLanes axis = vector_lanes_splat(to_lamp);
        const FloatLanes behind = -vector_lanes_dot(point, axis);
        const FloatLanes miss = vector_lanes_length(vector_lanes_along(point, axis, behind));
        const float edge = 0.015f * ball.radius + 0.5f * ball.pixel;
        const FloatLanes shade =
            lanes_keep(behind > 0.0f, ramp(miss, ball.radius + edge, ball.radius - edge));
        light += strength * (frame->look.shadows ? 1.0f - shade : lanes_splat(1.0f));
    }
    return light;
}

static void draw_rings(const Surround *surround, const Lighting *lighting, const Frame *frame,
                       Box box, int x, int y, Tile *tile)
{
    const Globe *globe = surround->globe;
    const Ball ball = surround->ball;
    const vec3s pole = frame_turn_to_eye(frame, globe->pole);
    const VectorLanes ray = ray_through(frame, x, y);
    const FloatLanes slant = vector_lanes_dot(ray, vector_lanes_splat(pole));
    const FloatLanes per_slant = slant / lanes_max(slant * slant, lanes_splat(1e-10f));
    const FloatLanes depth = vec3f_dot(ball.center, pole) * per_slant;
    const VectorLanes point =
        vector_lanes_subtract(vector_lanes_scale(ray, depth), vector_lanes_splat(ball.center));
    const FloatLanes distance = lanes_max(vector_lanes_length(point), lanes_splat(1e-9f));
    const FloatLanes place = ring_place(globe, distance * (1.0f / ball.radius));

    /* How far across the rings one pixel reaches. */
    const FloatLanes outward = vector_lanes_dot(point, ray) * per_slant;
    const FloatLanes across = (point.x - outward * pole.x) * (1.0f / frame->focal_x);
    const FloatLanes down = (point.y - outward * pole.y) * (1.0f / frame->focal_y);
    const FloatLanes blur =
        lanes_min(lanes_abs(depth) * (lanes_abs(across) + lanes_abs(down)) /
                      (distance * (ball.radius * (globe->ring_outer - globe->ring_inner))),
                  lanes_splat(4.0f));
    FloatLanes opacity =
        lanes_keep(in_columns(box, x) & (depth > NEAREST_DEPTH), ring_opacity(place, blur));
    if (!lanes_bits(opacity > 0.0f)) {
        return;
    }
    FloatLanes light = ring_light(surround, lighting, frame, pole, point);
    const LinearRgb ice = whiten(globe->color, 0.4f);
    ColorLanes color = colors_of(ice);
    if (frame->spec.shading == SHADING_SMOOTH) {
        const FloatLanes bands = ringlets(place, frame->spec.line_levels > 0 ? 4.0f * blur : blur);
        color = colors_towards(color, whiten(globe->color, 0.1f),
                               ramp(lanes_abs(place - 0.47f) - 0.15f * bands, 0.3f, 0.0f));
        light *= 1.0f + 0.36f * bands;
        opacity = lanes_min(opacity * (1.0f + 0.5f * bands * (1.0f - opacity)), lanes_splat(1.0f));
    } else {
        light = lanes_select(light > 0.3f, lanes_splat(0.6f), lanes_splat(RING_NIGHT));
        opacity = lanes_keep(opacity > HIDING_OPACITY, lanes_splat(1.0f));
    }
    paint_veil(tile, tile_offset(tile, x, y), opacity,
               1.0f / lanes_max(depth, lanes_splat(NEAREST_DEPTH)), opacity > HIDING_OPACITY,
               colors_times(color, light));
}

static void draw(const Surround *surround, const Lighting *lighting, const Frame *frame, Box box,
                 Tile *tile)
{
    for (; box.left < box.right; box.left += LANES) {
        const int x = lanes_start(tile, box.left);
        for (int y = box.top; y < box.bottom; y++) {
            if (surround->has_air) {
                draw_air(surround, lighting, frame, box, x, y, tile);
            }
            if (surround->has_rings) {
                draw_rings(surround, lighting, frame, box, x, y, tile);
            }
        }
    }
}

const GlobeKernels SIMD_NAME(globe_kernels) = {draw};
