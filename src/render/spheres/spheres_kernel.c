#include "render/spheres/spheres_kernel.h"

#include "render/lighting_lanes.h"
#include "render/noise_lanes.h"
#include "render/planets/planet_lanes.h"
#include "render/spheres/plain_lanes.h"

static const float STAR_PATCHES = 2.6f; /* To a radius. */
static const float STAR_WARP = 0.9f;
static const float STAR_GLOW = 2.4f;

static const float BELT_CONTRAST = 0.38f;
static const float SMALLEST_BELTED = 7.0f; /* A radius in pixels. */

enum {
    TICKS_PER_DRIFT = 150, /* For the surface to slide by one patch. */
};

/* In a crowd, a sphere with a smaller radius in pixels is not worth a search for shadows. */
static const float SMALLEST_SHADOWED = 1.0f;

static inline Hits cast_rays(const Frame *frame, Ball ball, int x, int y)
{
    const VectorLanes sight = sight_through(frame, x, y);
    const VectorLanes center = vector_lanes_splat(ball.center);
    const FloatLanes along = vector_lanes_dot(center, sight);
    return hits_on_ball(frame, ball, sight, along,
                        vector_lanes_subtract(vector_lanes_scale(sight, along), center));
}

static inline VectorLanes to_stage(const View *view, VectorLanes a)
{
    return (VectorLanes){a.x * view->right.x - a.y * view->up.x + a.z * view->forward.x,
                         a.x * view->right.y - a.y * view->up.y + a.z * view->forward.y,
                         a.x * view->right.z - a.y * view->up.z + a.z * view->forward.z};
}

/* From 0 in the darkest patches to 1 in the brightest. */
static inline FloatLanes star_heat(const Frame *frame, const Sphere *star, Ball ball,
                                   VectorLanes normal)
{
    const uint64_t tick = frame->snapshot->tick % ((uint64_t)NOISE_PERIOD * TICKS_PER_DRIFT);
    const float drift = frame->spec.still_surfaces ? 0.0f : (float)tick / TICKS_PER_DRIFT;
    VectorLanes point =
        vector_lanes_scale(to_stage(&frame->view, normal), lanes_splat(STAR_PATCHES));
    point.z += (float)(star->id % 16) * 7.3f;
    const FloatLanes swirl = noise((VectorLanes){point.x + 31.0f, point.y - drift, point.z});
    const FloatLanes twist = noise((VectorLanes){point.x, point.y + 57.0f, point.z + drift});
    point.x += STAR_WARP * swirl;
    point.y += STAR_WARP * twist;
    point.z += STAR_WARP * swirl * twist;
    const float finest = 0.7f * STAR_PATCHES * texture_grain(frame) * ball.pixel / ball.radius;
    return lanes_clamp(0.58f + 0.60f * fbm(point, drift, finest), 0.0f, 1.0f);
}

/* Dark patches have the star's hue, deepened; bright ones are overexposed, and so run to white.
 * The limb burns, which joins the disc to its halo. */
static inline void paint_star(const Frame *frame, const Sphere *star, Ball ball, const Hits *hits,
                              Claim claim, Tile *tile)
{
    const LinearRgb hue = color_hue(star->color);
    const LinearRgb deep = {hue.red * hue.red, hue.green * hue.green, hue.blue * hue.blue};
    const FloatLanes limb = 1.0f + vector_lanes_dot(hits->normal, hits->sight);
    FloatLanes heat = star_heat(frame, star, ball, hits->normal);
    heat += (1.05f - heat) * limb * limb;
    const FloatLanes hot = heat * heat * heat;
    const ColorLanes color = colors_add(colors_from(deep, 0.08f + 1.0f * heat),
                                        colors_from(hue, hot * (1.5f + 2.4f * hot)));
    const ColorLanes glow = colors_add(colors_from(hue, STAR_GLOW * heat),
                                       colors_from(deep, lanes_splat(0.8f * STAR_GLOW)));
    tile_paint(tile, claim, color, glow);
}

/* From 0 up to 1 and down again, once in each unit. For phases above zero. */
static inline FloatLanes wave(FloatLanes phase)
{
    return lanes_smooth(lanes_abs(2.0f * (phase - lanes_from_int(lanes_to_int(phase))) - 1.0f));
}

/* A planet that is too small for its surface may still show belts, about an axis of its own. */
static inline ColorLanes planet_albedo(const Frame *frame, const Sphere *planet, Ball ball,
                                       VectorLanes normal)
{
    const float contrast = BELT_CONTRAST * smooth_step(SMALLEST_BELTED, 2.0f * SMALLEST_BELTED,
                                                       ball.radius / ball.pixel);
    if (contrast == 0.0f || frame->spec.shading != SHADING_SMOOTH) {
        return colors_from(planet->color, lanes_splat(1.0f));
    }
    const uint32_t hash = planet->id * 0x9e3779b1U;
    const float lean = (float)(hash >> 24) / 255.0f - 0.5f;
    const float turn = (float)(hash >> 16 & 255) / 255.0f - 0.5f;
    const VectorLanes point = to_stage(&frame->view, normal);
    const FloatLanes latitude = point.z + lean * point.x + turn * point.y + (3.0f + turn);
    const FloatLanes wobbled =
        latitude + 0.04f * wave(1.3f * point.x + 0.9f * point.y + 1.7f * latitude);
    const FloatLanes belt =
        contrast * (wave(wobbled * (1.5f + lean)) + 0.6f * wave(wobbled * 3.7f) - 0.8f);
    const FloatLanes pale =
        0.4f * brightest_channel(planet->color) * lanes_max(belt, lanes_splat(0.0f));
    return colors_add(colors_from(planet->color, 1.0f + lanes_min(belt, lanes_splat(0.0f))),
                      (ColorLanes){pale, pale, pale});
}

/* Light falls on the sphere at its true size, however large it is drawn. `near` may be NULL. */
static inline void paint_planet(const Frame *frame, const Lighting *lighting,
                                const Shadows *shadows, const Sphere *planet, const Planet *near,
                                Ball ball, const Hits *hits, Claim claim, Tile *tile)
{
    const SurfacePoints points = {
        .position =
            vector_lanes_subtract(vector_lanes_splat(ball.center),
                                  vector_lanes_scale(hits->normal, lanes_splat(-planet->radius))),
        .normal = hits->normal,
        .sight = hits->sight,
    };
    ColorLanes light = {0};
    if (!near || near->nearness < 1.0f) {
        light = shade(lighting, shadows, &points, planet_albedo(frame, planet, ball, hits->normal));
    }
    if (near) {
        const SurfacePoints copy = points; /* So that small planets keep theirs in registers. */
        light = colors_mix(light, shade_planet(near, frame, lighting, shadows, &copy),
                           lanes_splat(near->nearness));
    }
    tile_paint(tile, claim, light, (ColorLanes){0});
}

static void draw_sphere(const Solids *solids, const Frame *frame, Solid solid, Box box, Tile *tile)
{
    const SphereList *spheres = &frame->snapshot->spheres;
    const Sphere *sphere = &spheres->items[solid.index];
    const Surface surface = sphere->surface;
    const Ball ball = ball_of(frame, sphere);
    const int layer = surface == SURFACE_STAR ? LAYER_GLOWING : plain_layer(frame, sphere);
    Shadows shadows = {0};
    Paint paint = {0};
    if (surface == SURFACE_STAR) {
        tile_open_glow(tile);
    } else if (surface == SURFACE_PLAIN) {
        paint = plain_paint(solids, frame, sphere, ball);
    } else if (spheres->count <= MAX_CASTERS || sphere->radius > SMALLEST_SHADOWED * ball.pixel) {
        shadows_find(&shadows, &solids->lighting, ball.center, sphere->radius, solid.index);
    }
    Planet planet;
    const bool is_near = surface == SURFACE_PLANET &&
                         sphere->radius > SMALLEST_TEXTURED * ball.pixel &&
                         planet_begin(&planet, frame, sphere, sphere->radius / ball.pixel);

    for (; box.left < box.right; box.left += LANES) {
        const int x = lanes_start(tile, box.left);
        for (int y = box.top; y < box.bottom; y++) {
            const IntLanes open = open_pixels(tile, box, x, y, solid.nearness);
            if (!lanes_bits(open)) {
                continue;
            }
            const Hits hits = cast_rays(frame, ball, x, y);
            const FloatLanes coverage = lanes_keep(open, hits.coverage);
            const Claim claim =
                tile_claim(tile, tile_offset(tile, x, y), coverage, hits.nearness, layer);
            if (!lanes_bits(claim.added > 0.0f)) {
                continue;
            }
            if (surface == SURFACE_STAR) {
                paint_star(frame, sphere, ball, &hits, claim, tile);
            } else if (surface == SURFACE_PLAIN && frame->spec.shading != SHADING_SMOOTH) {
                paint_flat(frame, paint, ball, &hits, claim, tile);
            } else if (surface == SURFACE_PLAIN) {
                paint_plain(paint, &hits, claim, tile);
            } else {
                paint_planet(frame, &solids->lighting, &shadows, sphere, is_near ? &planet : NULL,
                             ball, &hits, claim, tile);
            }
        }
    }
}

static void draw(const Solids *solids, const Frame *frame, Tile *tile)
{
    draw_unhidden(solids, frame, tile, draw_sphere);
}

const SphereKernels SIMD_NAME(sphere_kernels) = {draw};
