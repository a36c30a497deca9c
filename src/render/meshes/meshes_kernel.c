#include "render/meshes/meshes_kernel.h"

#include "render/meshes/air_lanes.h"
#include "render/meshes/shadow_lanes.h"

static const LinearRgb STARLIGHT = {0.085f, 0.10f, 0.15f};
static const LinearRgb FIRELIGHT = {1.0f, 0.30f, 0.06f};

static const float HEAT_GLOW = 0.9f;   /* The share of emitted light that feeds the bloom. */
static const float GLOWING_RED = 0.5f; /* What emits this much is drawn as a body that shines. */

enum {
    BATCH = 8 /* Fragments that are shaded together. */
};

/* A tile's fragments, back in rows. Where there is no coverage, the rest is not set. */
typedef struct Shaded {
    _Alignas(MEMORY_ALIGNMENT) float coverage[TILE_PIXELS];
    float depth[TILE_PIXELS];
    ColorPlanes color;
    ColorPlanes emitted;
} Shaded;

static void cast_shadows(void *context, Chunk chunk)
{
    MeshScene *scene = context;
    ShadowMap *map = &scene->shadows;
    Raster raster;
    Tile tile;
    for (tile.index = chunk.begin; tile.index < chunk.end; tile.index++) {
        const Box box = tile_box(&map->frame, tile.index);
        raster_draw(&raster, &scene->facets, bins_of_tile(&scene->facets.bins, &tile), box, 1);
        raster_open(&raster, ~(Blocks)0, 1);
        const int side = map->frame.spec.width;
        FOR_EACH_VECTOR(~(Blocks)0)
        {
            const int offset = vector_offset(vector);
            store_rows(map->nearness.items + (box.top + offset / TILE_WIDTH) * side + box.left +
                           offset % TILE_WIDTH,
                       side, raster.nearness[vector][0]);
        }
    }
}

/* Each step is a long chain, so it is a loop of its own, in which the CPU overlaps the fragments.
 */
SPECIALIZED void find_sun(const MeshScene *scene, Fragment *fragments, size_t count)
{
    Fragment *lit[BATCH];
    ShadowProbe probes[BATCH];
    size_t lit_count = 0;
    for (Fragment *fragment = fragments; fragment < fragments + count; fragment++) {
        fragment->ground.heat /= lanes_max(fragment->coverage, lanes_splat(1.0f / SAMPLES));
        fragment->normal = vector_lanes_unit(fragment->normal);
    }
    for (Fragment *fragment = fragments; fragment < fragments + count; fragment++) {
        fragment->incidence = vector_lanes_dot(fragment->normal, vector_lanes_splat(scene->to_sun));
        fragment->sun = ramp(fragment->incidence, 0.0f, 0.2f);
        lit[lit_count] = fragment;
        lit_count +=
            (lanes_bits(fragment->incidence > 0.0f) != 0) & (scene->shadows.frame.spec.width > 0);
    }
    for (size_t i = 0; i < lit_count; i++) {
        probes[i] = probe_shadow(&scene->shadows, lit[i]);
    }
    for (size_t i = 0; i < lit_count; i++) {
        lit[i]->sun *= sunshine(&scene->shadows, &probes[i]);
    }
}

SPECIALIZED FloatLanes firelight(const MeshScene *scene, const Firelight *fire,
                                 VectorLanes position, VectorLanes normal)
{
    const VectorLanes offset =
        vector_lanes_subtract(vector_lanes_splat(scene->fire_center), position);
    const float core = fire->radius * fire->radius + 1e-6f;
    const FloatLanes square = vector_lanes_dot(offset, offset) + core;
    const FloatLanes facing = vector_lanes_dot(offset, normal) / lanes_sqrt(square);
    return fire->strength * core / square * lanes_clamp(facing + 0.15f, 0.0f, 1.0f);
}

SPECIALIZED FloatLanes glint_of(VectorLanes normal, VectorLanes to_sun, VectorLanes sight)
{
    FloatLanes glint = lanes_clamp(
        vector_lanes_dot(normal, vector_lanes_unit(vector_lanes_subtract(to_sun, sight))), 0.0f,
        1.0f);
    for (int squaring = 0; squaring < 6; squaring++) {
        glint = lanes_keep(glint > 1e-3f, glint * glint);
    }
    return glint;
}

SPECIALIZED void store_colors(ColorPlanes *planes, int offset, ColorLanes color)
{
    store_rows(planes->red + offset, TILE_WIDTH, color.red);
    store_rows(planes->green + offset, TILE_WIDTH, color.green);
    store_rows(planes->blue + offset, TILE_WIDTH, color.blue);
}

SPECIALIZED void shade_fragment(const MeshScene *scene, const Frame *frame,
                                const Fragment *fragment, const Finish *finish, Shaded *shaded)
{
    const Meshes *meshes = &frame->snapshot->meshes;
    const VectorLanes position = vector_lanes_scale(fragment->ray, fragment->depth);
    const VectorLanes normal = fragment->normal, to_sun = vector_lanes_splat(scene->to_sun);
    const FloatLanes incidence = fragment->incidence, sun = fragment->sun;
    const FloatLanes toward = vector_lanes_dot(normal, fragment->ray);
    const FloatLanes facing_square =
        toward * toward / vector_lanes_dot(fragment->ray, fragment->ray);
    const int offset = fragment->offset;
    const LinearRgb sunlight = scene->lighting.lamps[0].color;
    ColorLanes light =
        colors_from(sunlight, sun * lanes_clamp(0.1f + incidence + finish->relief, 0.0f, 1.3f));
    light =
        colors_add(light, colors_from(STARLIGHT, 0.45f + 0.7f * facing_square - 0.4f * normal.y));
    light = colors_add(light,
                       colors_from(FIRELIGHT, firelight(scene, &meshes->fire, position, normal)));

    ColorLanes color = {light.red * finish->albedo.red, light.green * finish->albedo.green,
                        light.blue * finish->albedo.blue};
    if (lanes_bits(fragment->ground.crust & fragment->ground.earth)) {
        const FloatLanes towns =
            0.7f * meshes->air.density * finish->towns * ramp(incidence, 0.15f, -0.1f);
        color = colors_add(
            color, colors_from(sunlight,
                               0.4f * glint_of(normal, to_sun, vector_lanes_unit(fragment->ray)) *
                                   sun * finish->gloss));
        color = colors_add(color, colors_from(TOWN_LIGHT, towns));
    }
    store_rows(shaded->coverage + offset, TILE_WIDTH, fragment->coverage);
    store_rows(shaded->depth + offset, TILE_WIDTH, fragment->depth);
    store_colors(&shaded->color, offset, colors_add(color, finish->emitted));
    store_colors(&shaded->emitted, offset, finish->emitted);
}

SPECIALIZED ColorLanes load_colors(const ColorPlanes *planes, int offset, IntLanes present)
{
    return (ColorLanes){lanes_keep(present, lanes_load(planes->red + offset)),
                        lanes_keep(present, lanes_load(planes->green + offset)),
                        lanes_keep(present, lanes_load(planes->blue + offset))};
}

static void paint(const Shaded *shaded, Tile *tile)
{
    for (int offset = 0; offset < TILE_PIXELS; offset += LANES) {
        const FloatLanes coverage = lanes_load(shaded->coverage + offset);
        const IntLanes present = coverage > 0.0f;
        if (!lanes_bits(present)) {
            continue;
        }
        const ColorLanes emitted = load_colors(&shaded->emitted, offset, present);
        tile_open(tile);
        if (!tile->glowing && lanes_bits(emitted.red > 0.0f)) {
            tile_open_glow(tile);
        }
        const FloatLanes depth =
            lanes_select(present, lanes_load(shaded->depth + offset), lanes_splat(1.0f));
        const Claim claim = tile_claim(tile, offset, coverage, 1.0f / depth, LAYER_BODY);
        plane_set(tile->layer + offset, (emitted.red > GLOWING_RED) & (claim.added >= 0.5f),
                  lanes_splat(LAYER_GLOWING));
        tile_paint(tile, claim, load_colors(&shaded->color, offset, present),
                   (ColorLanes){HEAT_GLOW * emitted.red, HEAT_GLOW * emitted.green,
                                HEAT_GLOW * emitted.blue});
    }
}

static void shade_batch(const MeshScene *scene, const Frame *frame, Fragment *fragments,
                        size_t count, Shaded *shaded)
{
    const float finest =
        texture_grain(frame) * scene->pixel / frame->snapshot->meshes.list.items->scale;
    Grain grains[BATCH];
    Finish finishes[BATCH];
    find_sun(scene, fragments, count);
    for (size_t i = 0; i < count; i++) {
        grains[i] = terrain_grain(&fragments[i].ground, finest, fragments[i].sun > 0.0f);
    }
    for (size_t i = 0; i < count; i++) {
        finishes[i] = terrain_finish(&fragments[i].ground, grains[i], finest);
    }
    for (size_t i = 0; i < count; i++) {
        shade_fragment(scene, frame, &fragments[i], &finishes[i], shaded);
    }
}

static void draw_bin(const MeshScene *scene, const Frame *frame, Bin bin, Tile *tile)
{
    Raster raster;
    Shaded shaded;
    Fragment fragments[BATCH];
    size_t count = 0;
    raster_draw(&raster, &scene->facets, bin, tile->box, SAMPLES);
    memset(shaded.coverage, 0, sizeof shaded.coverage);
    FOR_EACH_VECTOR(raster.open)
    {
        if (frame->spec.shading != SHADING_SMOOTH) {
            keep_one_sample(&raster, vector);
        }
        count += gather_fragment(&fragments[count], scene, frame, &raster, vector);
        if (count == BATCH) {
            shade_batch(scene, frame, fragments, count, &shaded);
            count = 0;
        }
    }
    shade_batch(scene, frame, fragments, count, &shaded);
    paint(&shaded, tile);
}

static void draw(const MeshScene *scene, const Frame *frame, Tile *tile)
{
    const Bin bin = bins_of_tile(&scene->facets.bins, tile);
    if (bin.count > 0) {
        draw_bin(scene, frame, bin, tile);
    }
    if (frame->snapshot->meshes.air.density > 0.0f) {
        draw_air(scene, frame, tile);
    }
}

const MeshKernels SIMD_NAME(mesh_kernels) = {cast_shadows, draw};
