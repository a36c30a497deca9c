#include "render/meshes/meshes_kernel.h"

#include "render/meshes/air_lanes.h"
#include "render/meshes/raster_lanes.h"
#include "render/meshes/terrain_lanes.h"

static const LinearRgb STARLIGHT = {0.085f, 0.10f, 0.15f};
static const LinearRgb FIRELIGHT = {1.0f, 0.30f, 0.06f};

static const float HEAT_GLOW = 0.9f;   /* The share of emitted light that feeds the bloom. */
static const float GLOWING_RED = 0.5f; /* What emits this much is drawn as a body that shines. */

/* Some pixels, each shaded once. What may be averaged over their samples is, and the rest is that
 * of the facet that has most of them. */
typedef struct Fragment {
    FloatLanes coverage;
    FloatLanes nearness;
    VectorLanes normal;
    VectorLanes ray; /* Its z is 1. */
    Ground ground;
    FloatLanes most;
} Fragment;

static void cast_shadows(void *context, Chunk chunk)
{
    MeshScene *scene = context;
    ShadowMap *map = &scene->shadows;
    Raster raster;
    Tile tile;
    for (tile.index = chunk.begin; tile.index < chunk.end; tile.index++) {
        const Box box = tile_box(&map->frame, tile.index);
        raster_draw(&raster, &scene->facets, bins_of_tile(&scene->facets.bins, &tile), box, 1);
        for (int y = box.top; y < box.bottom; y++) {
            float *row = map->nearness.items + y * map->frame.spec.width;
            for (int x = box.left; x < box.right; x += LANES) {
                lanes_store(row + x, raster.nearness[raster_index(&raster, x, y)][0]);
            }
        }
    }
}

/* `share` is how much of each pixel the facet has. */
SPECIALIZED void add_facet(Fragment *fragment, const MeshScene *scene, const Facet *facet,
                           FloatLanes share, FloatLanes nearness, int x, int y)
{
    const Piece *piece = &scene->facets.pieces.items[facet->piece];
    const Mesh *mesh = piece->mesh;
    const IntLanes present = share > 0.0f;
    const FloatLanes depth = 1.0f / lanes_select(present, nearness, lanes_splat(1.0f));
    FloatLanes inland = lanes_splat(1.0f);
    const Side *sides = scene->facets.sides.items + facet->first_side;
    for (const Side *side = sides; side < sides + facet->side_count; side++) {
        if (!side->smooth) {
            inland = lanes_min(inland, slope_at(side->inside, pixel_centers(x), (float)y + 0.5f));
        }
    }

    vec3s origin = piece->center;
    for (size_t axis = 0; axis < 3; axis++) {
        origin = vec3f_along(origin, piece->axes[axis], -mesh->scale * mesh->home.raw[axis]);
    }
    const VectorLanes outward = vector_lanes_scale(
        vector_lanes_subtract(vector_lanes_scale(fragment->ray, depth), vector_lanes_splat(origin)),
        lanes_splat(1.0f / mesh->scale));
    const VectorLanes normal = facet->crust ? outward : vector_lanes_splat(facet->normal);
    Ground *ground = &fragment->ground;
    fragment->coverage += share;
    fragment->normal = vector_lanes_select(
        present, vector_lanes_along(fragment->normal, normal, share), fragment->normal);
    ground->heat += share * mesh->heat;

    const IntLanes leads = share > fragment->most;
    fragment->most = lanes_max(share, fragment->most);
    fragment->nearness = lanes_select(leads, nearness, fragment->nearness);
    ground->place = vector_lanes_select(leads, along_axes(piece->axes, outward), ground->place);
    ground->to_sun = vector_lanes_select(
        leads, along_axes(piece->axes, vector_lanes_splat(scene->to_sun)), ground->to_sun);
    ground->inland = lanes_select(leads, inland * depth / mesh->scale, ground->inland);
    ground->pattern = lanes_select(leads, lanes_splat(mesh->pattern), ground->pattern);
    ground->crust = facet->crust ? ground->crust | leads : ground->crust & ~leads;
    ground->earth = mesh->terrain == TERRAIN_EARTH ? ground->earth | leads : ground->earth & ~leads;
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

SPECIALIZED void gather_fragment(Fragment *fragment, const MeshScene *scene, const Raster *raster,
                                 int x, int y)
{
    const int index = raster_index(raster, x, y);
    const IntLanes *ids = raster->facets[index];
    for (int32_t id = next_facet(ids, -1); id != NO_FACET; id = next_facet(ids, id)) {
        FloatLanes count = {0};
        FloatLanes sum = {0};
        for (int sample = 0; sample < SAMPLES; sample++) {
            count += lanes_keep(ids[sample] == id, lanes_splat(1.0f));
            sum += lanes_keep(ids[sample] == id, raster->nearness[index][sample]);
        }
        add_facet(fragment, scene, &scene->facets.facets.items[id], count * (1.0f / SAMPLES),
                  sum / lanes_max(count, lanes_splat(1.0f)), x, y);
    }
}

/* Then edges are hard. */
SPECIALIZED void keep_one_sample(Raster *raster, int x, int y)
{
    const int index = raster_index(raster, x, y);
    for (int sample = 1; sample < SAMPLES; sample++) {
        raster->facets[index][sample] = raster->facets[index][0];
        raster->nearness[index][sample] = raster->nearness[index][0];
    }
}

/* How much of the sun is seen. The point is lifted off its surface, so as not to shade itself. */
SPECIALIZED FloatLanes sunshine(const ShadowMap *map, VectorLanes position, VectorLanes normal)
{
    const int side = map->frame.spec.width;
    if (side == 0) {
        return lanes_splat(1.0f);
    }
    VectorLanes seen =
        along_axes(map->axes, vector_lanes_along(position, normal, lanes_splat(1.6f * map->texel)));
    seen = vector_lanes_along(seen, vector_lanes_splat(map->origin), lanes_splat(1.0f));
    const FloatLanes nearness = 1.0f / lanes_max(seen.z - map->texel, lanes_splat(NEAREST_DEPTH));
    const FloatLanes u = map->frame.focal_x * seen.x * nearness;
    const FloatLanes v = map->frame.focal_y * seen.y * nearness;
    const float half = map->frame.center_x;
    const FloatLanes column = lanes_clamp(u + (half - 0.5f), 0.0f, (float)side - 1.01f);
    const FloatLanes row = lanes_clamp(v + (half - 0.5f), 0.0f, (float)side - 1.01f);
    const IntLanes first = lanes_to_int(row) * side + lanes_to_int(column);
    const int steps[] = {0, 1, side, side + 1};
    FloatLanes dark[4];
    for (size_t i = 0; i < 4; i++) {
        dark[i] = lanes_keep(lanes_gather(map->nearness.items, first + steps[i]) > nearness,
                             lanes_splat(1.0f));
    }
    const FloatLanes across = column - lanes_from_int(lanes_to_int(column));
    const FloatLanes shadow =
        lanes_mix(lanes_mix(dark[0], dark[1], across), lanes_mix(dark[2], dark[3], across),
                  row - lanes_from_int(lanes_to_int(row)));
    return 1.0f - shadow * ramp(lanes_max(lanes_abs(u), lanes_abs(v)), half, 0.85f * half);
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

SPECIALIZED void shade_fragment(const MeshScene *scene, const Frame *frame, Fragment *fragment,
                                Tile *tile, int offset)
{
    const Meshes *meshes = &frame->snapshot->meshes;
    const IntLanes present = fragment->coverage > 0.0f;
    fragment->ground.heat /= lanes_select(present, fragment->coverage, lanes_splat(1.0f));
    const FloatLanes depth = 1.0f / lanes_select(present, fragment->nearness, lanes_splat(1.0f));
    const VectorLanes position = vector_lanes_scale(fragment->ray, depth);
    const VectorLanes normal = vector_lanes_unit(fragment->normal);
    const VectorLanes sight = vector_lanes_unit(fragment->ray);
    const VectorLanes to_sun = vector_lanes_splat(scene->to_sun);
    if (frame->spec.shading == SHADING_FLAT) { /* No piece shows its edges. */
        fragment->ground.inland = lanes_splat(1.0f);
    }
    const Finish finish = terrain_finish(&fragment->ground, texture_grain(frame) * scene->pixel /
                                                                meshes->list.items->scale);

    const FloatLanes incidence = vector_lanes_dot(normal, to_sun);
    const FloatLanes sun =
        sunshine(&scene->shadows, position, normal) * ramp(incidence, 0.0f, 0.2f);
    const FloatLanes facing = -vector_lanes_dot(normal, sight);
    FloatLanes glint = lanes_clamp(
        vector_lanes_dot(normal, vector_lanes_unit(vector_lanes_subtract(to_sun, sight))), 0.0f,
        1.0f);
    for (int squaring = 0; squaring < 6; squaring++) {
        glint = lanes_keep(glint > 1e-3f, glint * glint);
    }
    const LinearRgb sunlight = scene->lighting.lamps[0].color;
    ColorLanes light =
        colors_from(sunlight, sun * lanes_clamp(0.1f + incidence + finish.relief, 0.0f, 1.3f));
    light =
        colors_add(light, colors_from(STARLIGHT, 0.45f + 0.7f * facing * facing - 0.4f * normal.y));
    light = colors_add(light,
                       colors_from(FIRELIGHT, firelight(scene, &meshes->fire, position, normal)));

    const FloatLanes towns =
        0.7f * meshes->air.density * finish.towns * ramp(incidence, 0.15f, -0.1f);
    ColorLanes color = {light.red * finish.albedo.red, light.green * finish.albedo.green,
                        light.blue * finish.albedo.blue};
    color = colors_add(color, colors_from(sunlight, 0.4f * glint * sun * finish.gloss));
    color = colors_add(colors_add(color, colors_from(TOWN_LIGHT, towns)), finish.emitted);

    const IntLanes shines = finish.emitted.red > GLOWING_RED;
    if (!tile->glowing && lanes_bits(present & (finish.emitted.red > 0.0f))) {
        tile_open_glow(tile);
    }
    const Claim claim =
        tile_claim(tile, offset, fragment->coverage, fragment->nearness, LAYER_BODY);
    plane_set(tile->layer + offset, shines & (claim.added >= 0.5f), lanes_splat(LAYER_GLOWING));
    tile_paint(tile, claim, color,
               (ColorLanes){HEAT_GLOW * finish.emitted.red, HEAT_GLOW * finish.emitted.green,
                            HEAT_GLOW * finish.emitted.blue});
}

static void draw(const MeshScene *scene, const Frame *frame, Tile *tile)
{
    const Bin bin = bins_of_tile(&scene->facets.bins, tile);
    if (bin.count > 0) {
        Raster raster;
        raster_draw(&raster, &scene->facets, bin, tile->box, SAMPLES);
        for (int y = tile->box.top; y < tile->box.bottom; y++) {
            for (int x = tile->box.left; x < tile->box.right; x += LANES) {
                const IntLanes *ids = raster.facets[raster_index(&raster, x, y)];
                if (!lanes_bits((ids[0] & ids[1] & ids[2] & ids[3]) != NO_FACET)) {
                    continue;
                }
                Fragment fragment = {.ray = ray_through(frame, x, y)};
                if (frame->spec.shading != SHADING_SMOOTH) {
                    keep_one_sample(&raster, x, y);
                }
                gather_fragment(&fragment, scene, &raster, x, y);
                tile_open(tile);
                shade_fragment(scene, frame, &fragment, tile, tile_offset(tile, x, y));
            }
        }
    }
    if (frame->snapshot->meshes.air.density > 0.0f) {
        draw_air(scene, frame, tile);
    }
}

const MeshKernels SIMD_NAME(mesh_kernels) = {cast_shadows, draw};
