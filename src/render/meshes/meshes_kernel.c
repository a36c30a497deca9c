#include "render/meshes/meshes_kernel.h"

#include "render/meshes/air_lanes.h"
#include "render/meshes/raster_lanes.h"
#include "render/meshes/terrain_lanes.h"

static const LinearRgb STARLIGHT = {0.085f, 0.10f, 0.15f};
static const LinearRgb FIRELIGHT = {1.0f, 0.30f, 0.06f};

static const float HEAT_GLOW = 0.9f;   /* The share of emitted light that feeds the bloom. */
static const float GLOWING_RED = 0.5f; /* What emits this much is drawn as a body that shines. */

enum {
    BATCH = 8 /* Fragments that are shaded together. */
};

/* Some pixels, each shaded once. What may be averaged over their samples is, and the rest is that
 * of the facet that has most of them. */
typedef struct Fragment {
    FloatLanes coverage;
    FloatLanes depth;
    VectorLanes normal;
    VectorLanes ray; /* Its z is 1. */
    Ground ground;
    FloatLanes most;
    FloatLanes incidence; /* The cosine of the sun's angle. */
    FloatLanes sun;
    int offset; /* In the tile. */
} Fragment;

/* Where some points lie in the shadow map. */
typedef struct ShadowProbe {
    IntLanes texel;
    FloatLanes across, down; /* To the next texels. */
    FloatLanes nearness;
    FloatLanes strength; /* Shadows fade towards the map's edge. */
} ShadowProbe;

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
        FOR_EACH_VECTOR(vector, ~(Blocks)0)
        {
            const int offset = vector_offset(vector);
            store_rows(map->nearness.items + (box.top + offset / TILE_WIDTH) * side + box.left +
                           offset % TILE_WIDTH,
                       side, raster.nearness[vector][0]);
        }
    }
}

/* From the facet's nearest broken edge, times the nearness. */
SPECIALIZED FloatLanes inland_of(const Facets *facets, const Facet *facet, Places at)
{
    FloatLanes inland = lanes_splat(1.0f);
    const Side *sides = facets->sides.items + facet->first_side;
    for (const Side *side = sides; side < sides + facet->side_count; side++) {
        const FloatLanes distance = slope_at(side->inside, at);
        inland = side->smooth ? inland : lanes_min(inland, distance);
    }
    return inland;
}

/* The first facet's values go in every lane, and later ones' where they lead. */
SPECIALIZED void lead(bool is_first, IntLanes leads, FloatLanes *field, FloatLanes value)
{
    *field = is_first ? value : lanes_select(leads, value, *field);
}

SPECIALIZED void add(bool is_first, FloatLanes *field, FloatLanes value)
{
    *field = is_first ? value : *field + value;
}

SPECIALIZED void add_facet(bool is_first, Fragment *restrict fragment, const MeshScene *scene,
                           const Raster *raster, int vector, int32_t id)
{
    static const int next[] = {1, 2, 0, 1};
    const Facet *facet = &scene->facets.facets.items[id];
    const Piece *piece = &scene->facets.pieces.items[facet->piece];
    const Mesh *mesh = piece->mesh;
    FloatLanes share = {0}, nearness = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        const IntLanes own = raster->facets[vector][sample] == id;
        share += lanes_keep(own, lanes_splat(1.0f / SAMPLES));
        nearness += lanes_keep(own, raster->nearness[vector][sample]);
    }
    const FloatLanes depth = SAMPLES * share / lanes_max(nearness, lanes_splat(1e-30f));
    const float per_scale = 1.0f / mesh->scale;
    const VectorLanes outward =
        vector_lanes_scale(vector_lanes_subtract(vector_lanes_scale(fragment->ray, depth),
                                                 vector_lanes_splat(piece->origin)),
                           lanes_splat(per_scale));
    const VectorLanes normal = facet->crust ? outward : vector_lanes_splat(facet->normal);
    Ground *ground = &fragment->ground;
    add(is_first, &fragment->coverage, share);
    add(is_first, &fragment->normal.x, normal.x * share);
    add(is_first, &fragment->normal.y, normal.y * share);
    add(is_first, &fragment->normal.z, normal.z * share);
    add(is_first, &ground->heat, mesh->heat * share);

    const IntLanes leads = share > (is_first ? (FloatLanes){0} : fragment->most);
    const int axes[] = {facet->first_axis, next[facet->first_axis], next[facet->first_axis + 1]};
    lead(is_first, leads, &fragment->most, share);
    lead(is_first, leads, &fragment->depth, depth);
    lead(is_first, leads, &ground->place.x,
         vector_lanes_dot(outward, vector_lanes_splat(piece->axes[axes[0]])));
    lead(is_first, leads, &ground->place.y,
         vector_lanes_dot(outward, vector_lanes_splat(piece->axes[axes[1]])));
    lead(is_first, leads, &ground->place.z,
         vector_lanes_dot(outward, vector_lanes_splat(piece->axes[axes[2]])));
    lead(is_first, leads, &ground->to_sun.x, lanes_splat(piece->to_sun.raw[axes[0]]));
    lead(is_first, leads, &ground->to_sun.y, lanes_splat(piece->to_sun.raw[axes[1]]));
    lead(is_first, leads, &ground->to_sun.z, lanes_splat(piece->to_sun.raw[axes[2]]));
    lead(is_first, leads, &ground->inland,
         inland_of(&scene->facets, facet, vector_places(raster, vector)) * depth * per_scale);
    lead(is_first, leads, &ground->pattern, lanes_splat(mesh->pattern));
    ground->crust = (is_first ? (IntLanes){0} : ground->crust & ~leads) | (leads & -facet->crust);
    ground->earth = (is_first ? (IntLanes){0} : ground->earth & ~leads) |
                    (leads & -(mesh->terrain == TERRAIN_EARTH));
}

/* The lowest id above `after`. Taking them in this order gives each pixel the same sums at any
 * width of vector. */
SPECIALIZED int32_t next_facet(const IntLanes ids[SAMPLES], int32_t after)
{
    int32_t all[SAMPLES * LANES];
    memcpy(all, ids, sizeof all);
    uint32_t least = (uint32_t)NO_FACET - (uint32_t)after - 1;
    for (int i = 0; i < SAMPLES * LANES; i++) {
        const uint32_t above = (uint32_t)all[i] - (uint32_t)after - 1;
        least = above < least ? above : least;
    }
    return (int32_t)(least + (uint32_t)after + 1);
}

/* False if there is nothing in these pixels. */
SPECIALIZED bool gather_fragment(Fragment *restrict fragment, const MeshScene *scene,
                                 const Frame *frame, const Raster *raster, int vector)
{
    const IntLanes *ids = raster->facets[vector];
    int32_t id = next_facet(ids, -1);
    if (id == NO_FACET) {
        return false;
    }
    const Places at = vector_places(raster, vector);
    fragment->offset = vector_offset(vector);
    fragment->ray =
        (VectorLanes){(at.x - frame->center_x) * (1.0f / frame->focal_x),
                      (at.y - frame->center_y) * (1.0f / frame->focal_y), lanes_splat(1.0f)};
    add_facet(true, fragment, scene, raster, vector, id);
    if (lanes_bits(fragment->coverage < 1.0f)) {
        while ((id = next_facet(ids, id)) != NO_FACET) {
            add_facet(false, fragment, scene, raster, vector, id);
        }
    }
    if (frame->spec.shading == SHADING_FLAT) { /* No piece shows its edges. */
        fragment->ground.inland = lanes_splat(1.0f);
    }
    fragment->ground.broken = (fragment->coverage > 0.0f) & ~fragment->ground.crust;
    return true;
}

/* Then edges are hard. */
SPECIALIZED void keep_one_sample(Raster *raster, int vector)
{
    for (int sample = 1; sample < SAMPLES; sample++) {
        raster->facets[vector][sample] = raster->facets[vector][0];
        raster->nearness[vector][sample] = raster->nearness[vector][0];
    }
}

/* The point is lifted off its surface, so as not to shade itself. */
SPECIALIZED ShadowProbe probe_shadow(const ShadowMap *map, const Fragment *fragment)
{
    const int side = map->frame.spec.width;
    const VectorLanes lifted =
        vector_lanes_along(vector_lanes_scale(fragment->ray, fragment->depth), fragment->normal,
                           lanes_splat(1.6f * map->texel));
    const VectorLanes seen = vector_lanes_along(along_axes(map->axes, lifted),
                                                vector_lanes_splat(map->origin), lanes_splat(1.0f));
    const FloatLanes nearness = 1.0f / lanes_max(seen.z - map->texel, lanes_splat(NEAREST_DEPTH));
    const FloatLanes u = map->frame.focal_x * seen.x * nearness;
    const FloatLanes v = map->frame.focal_y * seen.y * nearness;
    const float half = map->frame.center_x;
    const FloatLanes column = lanes_clamp(u + (half - 0.5f), 0.0f, (float)side - 1.01f);
    const FloatLanes row = lanes_clamp(v + (half - 0.5f), 0.0f, (float)side - 1.01f);
    return (ShadowProbe){.texel = lanes_to_int(row) * side + lanes_to_int(column),
                         .across = column - lanes_from_int(lanes_to_int(column)),
                         .down = row - lanes_from_int(lanes_to_int(row)),
                         .nearness = nearness,
                         .strength =
                             ramp(lanes_max(lanes_abs(u), lanes_abs(v)), half, 0.85f * half)};
}

/* How much of the sun is seen. */
SPECIALIZED FloatLanes sunshine(const ShadowMap *map, const ShadowProbe *probe)
{
    FloatLanes dark[4];
    lanes_gather_pairs(map->nearness.items, probe->texel, &dark[0]);
    lanes_gather_pairs(map->nearness.items + map->frame.spec.width, probe->texel, &dark[2]);
    for (size_t i = 0; i < 4; i++) {
        dark[i] = lanes_keep(dark[i] > probe->nearness, probe->strength);
    }
    return 1.0f - lanes_mix(lanes_mix(dark[0], dark[1], probe->across),
                            lanes_mix(dark[2], dark[3], probe->across), probe->down);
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
    FOR_EACH_VECTOR(vector, raster.open)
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
