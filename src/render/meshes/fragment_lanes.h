/* From a raster's samples to what is shaded. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_MESHES_FRAGMENT_LANES_H
#define GRAVITTY_RENDER_MESHES_FRAGMENT_LANES_H

#include "render/meshes/meshes_kernel.h"
#include "render/meshes/raster_lanes.h"
#include "render/meshes/terrain_lanes.h"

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

#endif
