/* Finding which facet is nearest at each sample of a tile. For *_kernel.c files only. */
#ifndef GRAVITTY_RENDER_MESHES_RASTER_LANES_H
#define GRAVITTY_RENDER_MESHES_RASTER_LANES_H

#include "render/meshes/facets.h"
#include "render/tile_lanes.h"

enum {
    SAMPLES = 4,
    NO_FACET = INT32_MAX,
};

/* From a pixel's centre: a turned square, so that no two share a row or a column. */
static const float SAMPLE_X[SAMPLES] = {-0.125f, 0.375f, 0.125f, -0.375f};
static const float SAMPLE_Y[SAMPLES] = {-0.375f, -0.125f, 0.375f, 0.125f};

typedef struct Raster {
    FloatLanes nearness[TILE_PIXELS / LANES][SAMPLES];
    IntLanes facets[TILE_PIXELS / LANES][SAMPLES];
    Box box;
} Raster;

SPECIALIZED int raster_index(const Raster *raster, int x, int y)
{
    return ((y - raster->box.top) * TILE_WIDTH + x - raster->box.left) / LANES;
}

SPECIALIZED FloatLanes slope_at(Slope slope, FloatLanes x, float y)
{
    return slope.per_x * x + (slope.per_y * y + slope.at_origin);
}

SPECIALIZED float slope_to_sample(Slope slope, int sample, int samples)
{
    return samples == 1 ? 0.0f : slope.per_x * SAMPLE_X[sample] + slope.per_y * SAMPLE_Y[sample];
}

SPECIALIZED bool raster_hides(const Raster *raster, Box box, float nearness, int samples)
{
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = first_lane(box.left); x < box.right; x += LANES) {
            const FloatLanes *drawn = raster->nearness[raster_index(raster, x, y)];
            FloatLanes farthest = drawn[0];
            for (int sample = 1; sample < samples; sample++) {
                farthest = lanes_min(farthest, drawn[sample]);
            }
            if (lanes_bits((farthest < nearness) & in_columns(box, x))) {
                return false;
            }
        }
    }
    return true;
}

SPECIALIZED void raster_span(Raster *raster, const Facets *facets, int32_t id, Box box, int x,
                             int y, int samples)
{
    const Facet *facet = &facets->facets.items[id];
    const FloatLanes across = pixel_centers(x);
    const float down = (float)y + 0.5f;
    const int index = raster_index(raster, x, y);
    const FloatLanes nearness = slope_at(facet->nearness, across, down);
    FloatLanes inside[SAMPLES];
    IntLanes any = {0};
    for (int sample = 0; sample < samples; sample++) {
        inside[sample] = nearness + slope_to_sample(facet->nearness, sample, samples) -
                         raster->nearness[index][sample];
        any |= inside[sample] > 0.0f;
    }
    const IntLanes columns = in_columns(box, x);
    if (!lanes_bits(any & columns)) {
        return;
    }
    const Side *sides = facets->sides.items + facet->first_side;
    for (const Side *side = sides; side < sides + facet->side_count; side++) {
        const FloatLanes distance = slope_at(side->inside, across, down);
        for (int sample = 0; sample < samples; sample++) {
            inside[sample] = lanes_min(inside[sample],
                                       distance + slope_to_sample(side->inside, sample, samples));
        }
    }
    for (int sample = 0; sample < samples; sample++) {
        const IntLanes won = (inside[sample] > 0.0f) & columns;
        raster->nearness[index][sample] =
            lanes_select(won, nearness + slope_to_sample(facet->nearness, sample, samples),
                         raster->nearness[index][sample]);
        if (samples > 1) {
            raster->facets[index][sample] = (won & id) | (~won & raster->facets[index][sample]);
        }
    }
}

/* Whether one side of the facet keeps it out of the whole box. */
SPECIALIZED bool misses(const Facets *facets, const Facet *facet, Box box)
{
    const Side *sides = facets->sides.items + facet->first_side;
    bool outside = false;
    for (const Side *side = sides; side < sides + facet->side_count; side++) {
        const Slope slope = side->inside;
        outside |= max_float(slope.per_x * box.left, slope.per_x * box.right) +
                       max_float(slope.per_y * box.top, slope.per_y * box.bottom) <
                   -slope.at_origin;
    }
    return outside;
}

/* With one sample, at each pixel's centre, only the nearness is kept. */
SPECIALIZED void raster_draw(Raster *raster, const Facets *facets, Bin bin, Box tile, int samples)
{
    raster->box = tile;
    for (int index = 0; index < TILE_PIXELS / LANES; index++) {
        for (int sample = 0; sample < samples; sample++) {
            raster->nearness[index][sample] = (FloatLanes){0};
            raster->facets[index][sample] = (IntLanes){0} + NO_FACET;
        }
    }
    for (size_t i = 0; i < bin.count; i++) {
        const Piece *piece = &facets->pieces.items[bin.items[i]];
        if (raster_hides(raster, box_overlap(facets->bins.boxes.items[bin.items[i]], tile),
                         piece->nearness, samples)) {
            continue;
        }
        const uint32_t first = piece->mesh->first_face;
        for (uint32_t id = first; id < first + piece->facet_count; id++) {
            const Box box = box_overlap(facets->facets.items[id].box, tile);
            if (box_is_empty(box) || misses(facets, &facets->facets.items[id], box)) {
                continue;
            }
            for (int x = first_lane(box.left); x < box.right; x += LANES) {
                for (int y = box.top; y < box.bottom; y++) {
                    raster_span(raster, facets, (int32_t)id, box, x, y, samples);
                }
            }
        }
    }
}

#endif
