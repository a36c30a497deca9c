/* A great many points of light. Part of each stays a point and the rest is blurred, so a few
 * thousand read as a glow with stars in it, and a million as the same glow, finer. */
#include "render/spheres/haze.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "render/pass.h"
#include "render/spheres/haze_kernel.h"

/* The blur is this many times as wide as the sparks are apart, within limits that are shares of the
 * picture's size. */
static const float BLUR_PER_GAP = 9.0f;
static const float NARROWEST_BLUR = 1.0f / 20.0f;
static const float WIDEST_BLUR = 1.0f / 11.0f;

/* Where sparks are pixels apart the blur is softer, lest each be a blotch. It is stronger too, as
 * the logarithm makes less of lone points than of the same light spread out. */
static const float DENSE_WEIGHTS[BLUR_OCTAVES] = {0.04f, 0.08f, 0.22f, 0.36f};
static const float SPARSE_WEIGHTS[BLUR_OCTAVES] = {0.07f, 0.27f, 0.48f, 0.16f};
static const float HALF_SPARSE_GAP = 1.0f;

/* An unsharp mask: taking the wide blurs away leaves the gaps between spiral arms dark. */
static const float CRISP_WEIGHTS[BLUR_OCTAVES] = {-0.55f, -0.15f, 0.9f, 0.5f};

/* No spark gives more light than one of this many would, spread over the whole picture. It keeps a
 * near one from filling the view. */
static const float FEWEST_TO_FILL = 4000.0f;

/* Under a light, dust shows this share of its own colour, and this much of the light's within about
 * so many framing radii of it. */
static const float DUST_OWN_SHARE = 0.3f;
static const float DUST_SUNLIGHT = 9.0f;
static const float DUST_REACH = 0.3f;

enum {
    MAX_SLICES = 64,
    SMALLEST_SLICE = 8192,
    TILES_PER_CHUNK = 8,
};

/* A spark before it is sorted. */
typedef struct LooseSpark {
    Spark spark;
    uint32_t key;
} LooseSpark;

typedef struct HazePass {
    Haze haze;
    const Frame *frame;
    LIST_OF(LooseSpark) loose; /* A slice's worth for each thread, or for each slice if fewer. */
    bool loose_by_slice;
    atomic_bool lit;
} HazePass;

/* What is the same for each spark of a frame. */
typedef struct Exposure {
    float flux; /* Of a white spark at depth 1, in pixels lit to 1. */
    float most_flux;
    float right; /* Where the tiles end. */
    float bottom;
    uint32_t columns;
    Light sun; /* Black when there is none. */
    float per_squared_reach;
    float dust_share;
} Exposure;

/* Were the sparks spread evenly over the framing's disc, seen face on, it would be lit to 1,
 * whatever their number and its distance. */
static Exposure exposure_of(const Frame *frame)
{
    const float radius = framing_radius(&frame->snapshot->framing);
    const size_t columns = tile_columns(frame);
    const size_t rows = tile_count(frame) / columns;
    const LightList *lights = &frame->snapshot->lights;
    Light sun = lights->count > 0 ? lights->items[0] : (Light){0};
    sun.color = color_hue(sun.color);
    return (Exposure){
        .flux = (float)PI * radius * radius * frame->focal_x * frame->focal_y /
                (float)frame->snapshot->spheres.count,
        .most_flux = (float)frame->spec.width * (float)frame->spec.height / FEWEST_TO_FILL,
        .right = (float)(columns * TILE_WIDTH),
        .bottom = (float)(rows * TILE_HEIGHT),
        .columns = (uint32_t)columns,
        .sun = sun,
        .per_squared_reach = 1.0f / (DUST_REACH * DUST_REACH * radius * radius),
        .dust_share = lights->count > 0 ? DUST_OWN_SHARE : 1.0f,
    };
}

static BlurStyle blur_style(const Frame *frame)
{
    const float gap = sqrtf(exposure_of(frame).flux) / max_float(frame->stage_depth, NEAREST_DEPTH);
    const float sparse = gap * gap / (HALF_SPARSE_GAP * HALF_SPARSE_GAP + gap * gap);
    BlurStyle style = {
        .largest_cell = 1.0f / 256.0f,
        .widest = clamp_float(BLUR_PER_GAP * gap / frame->size, NARROWEST_BLUR, WIDEST_BLUR),
        .goes_on = true,
    };
    for (int i = 0; i < BLUR_OCTAVES; i++) {
        style.weights[i] = frame->spec.crisp
                               ? CRISP_WEIGHTS[i]
                               : mix_float(DENSE_WEIGHTS[i], SPARSE_WEIGHTS[i], sparse);
    }
    return style;
}

static uint16_t upper_half(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint16_t)((bits + 0x8000) >> 16);
}

/* A few stars are bright and most are faint. The mean is 1. */
static float magnitude(const Sphere *sphere)
{
    const float lot = sphere_lot(sphere);
    const float fourth = lot * lot * lot * lot;
    return 0.6f + 3.6f * fourth * fourth;
}

/* Planets too small to see are dust, which the brightest light warms. */
static inline LinearRgb dust_color(const Exposure *exposure, const Sphere *planet)
{
    const vec3s offset = vec3f_subtract(planet->center, exposure->sun.position);
    const float falloff = 1.0f + vec3f_dot(offset, offset) * exposure->per_squared_reach;
    const float lit = DUST_SUNLIGHT * brightest_channel(planet->color) / (falloff * falloff);
    const LinearRgb own = scale_color(planet->color, exposure->dust_share);
    return (LinearRgb){own.red + lit * exposure->sun.color.red,
                       own.green + lit * exposure->sun.color.green,
                       own.blue + lit * exposure->sun.color.blue};
}

/* False for a sphere that is solid or out of view. */
static inline bool spark_of(const Frame *frame, const Exposure *exposure, const Sphere *sphere,
                            LooseSpark *loose)
{
    const vec3s center = frame_to_eye(frame, sphere->center);
    const vec3s seen = frame_project(frame, center);
    const float x = seen.x + 0.5f;
    const float y = seen.y + 0.5f;
    if (!(center.z > NEAREST_DEPTH && x >= 0.0f && x < exposure->right && y >= 0.0f &&
          y < exposure->bottom && is_haze(frame, sphere, center.z))) {
        return false;
    }
    const uint32_t fine_x = (uint32_t)(x * (1 << SPARK_FRACTION_BITS));
    const uint32_t fine_y = (uint32_t)(y * (1 << SPARK_FRACTION_BITS));
    const uint32_t column = fine_x >> SPARK_FRACTION_BITS;
    const uint32_t row = fine_y >> SPARK_FRACTION_BITS;
    const uint32_t on_edge = (column % TILE_WIDTH == 0) | (row % TILE_HEIGHT == 0);
    const float flux =
        magnitude(sphere) * min_float(exposure->flux * seen.z * seen.z, exposure->most_flux);
    const LinearRgb light = scale_color(
        sphere->surface == SURFACE_PLANET ? dust_color(exposure, sphere) : sphere->color, flux);
    *loose = (LooseSpark){
        .spark = {{upper_half(light.red), upper_half(light.green), upper_half(light.blue)},
                  (uint16_t)(fine_x % (TILE_WIDTH << SPARK_FRACTION_BITS)),
                  (uint16_t)(fine_y % (TILE_HEIGHT << SPARK_FRACTION_BITS)),
                  seen.z},
        .key =
            (row / TILE_HEIGHT * exposure->columns + column / TILE_WIDTH) * SPARK_PLACES + on_edge,
    };
    return true;
}

static void sort_slice(void *context, Chunk chunk)
{
    HazePass *pass = context;
    const Haze *haze = &pass->haze;
    const Frame frame = *pass->frame;
    const Exposure exposure = exposure_of(&frame);
    const Sphere *spheres = frame.snapshot->spheres.items;
    LooseSpark *loose =
        pass->loose.items + (pass->loose_by_slice ? chunk.index : chunk.worker) * haze->slice_size;
    uint32_t *starts = haze->starts.items + chunk.index * (haze->key_count + 1);
    memset(starts, 0, (haze->key_count + 1) * sizeof *starts);

    size_t count = 0;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        if (spark_of(&frame, &exposure, &spheres[i], &loose[count])) {
            starts[loose[count++].key]++;
        }
    }
    if (count == 0) {
        return;
    }
    for (size_t key = 0; key < haze->key_count; key++) {
        starts[key + 1] += starts[key];
    }
    Spark *sparks = haze->sparks.items + chunk.begin;
    for (size_t i = 0; i < count; i++) {
        sparks[--starts[loose[i].key]] = loose[i].spark;
    }
    atomic_store(&pass->lit, true);
}

static void feed_tiles(void *context, Chunk chunk)
{
    const HazePass *pass = context;
    for (size_t tile = chunk.begin; tile < chunk.end; tile++) {
        SIMD_SELECT(haze_kernels, pass->frame->compute.simd)->feed(&pass->haze, pass->frame, tile);
    }
}

static bool may_hold_haze(const Frame *frame)
{
    const SphereList *spheres = &frame->snapshot->spheres;
    bool found = frame->haze_radius > 0.0f;
    for (size_t i = 0; !found && i < spheres->count; i++) {
        found = spheres->items[i].surface == SURFACE_SPARK;
    }
    return found;
}

static bool prepare(void *state, const Frame *frame)
{
    HazePass *pass = state;
    Haze *haze = &pass->haze;
    haze->slice_count = 0;
    if (!may_hold_haze(frame) || frame->bare_solids || frame->skeletal) {
        return true;
    }
    Pool *pool = frame->compute.pool;
    const size_t count = frame->snapshot->spheres.count;
    haze->slice_size = max_size(divide_up(count, MAX_SLICES), SMALLEST_SLICE);
    haze->key_count = tile_count(frame) * SPARK_PLACES;
    const BlurStyle style = blur_style(frame);
    const size_t slices = divide_up(count, haze->slice_size);
    if (!LIST_RESERVE(&haze->sparks, count) ||
        !LIST_RESERVE(&haze->starts, slices * (haze->key_count + 1)) ||
        !LIST_RESERVE(&pass->loose, min_size(pool_threads(pool), slices) * haze->slice_size) ||
        !blur_begin(&haze->blur, frame, &style)) {
        return false;
    }
    pass->frame = frame;
    pass->loose_by_slice = slices < pool_threads(pool);
    atomic_store(&pass->lit, false);
    parallel_for(pool, count, haze->slice_size, sort_slice, pass);
    if (atomic_load(&pass->lit)) {
        haze->slice_count = slices;
        parallel_for(pool, tile_count(frame), TILES_PER_CHUNK, feed_tiles, pass);
        blur_spread(&haze->blur, pool, NULL);
    }
    return true;
}

static void draw(const void *state, const Frame *frame, Tile *tile)
{
    const HazePass *pass = state;
    if (pass->haze.slice_count > 0) {
        SIMD_SELECT(haze_kernels, frame->compute.simd)->draw(&pass->haze, frame, tile);
    }
}

static void release(void *state)
{
    HazePass *pass = state;
    free(pass->haze.sparks.items);
    free(pass->haze.starts.items);
    blur_release(&pass->haze.blur);
    free(pass->loose.items);
}

const Pass haze_pass = {sizeof(HazePass), prepare, draw, release};
