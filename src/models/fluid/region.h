/* The figures of a scene's sections: polygons, circles and thick lines. They are in the tank's
 * coordinates, from its lower left corner. */
#ifndef GRAVITTY_MODELS_FLUID_REGION_H
#define GRAVITTY_MODELS_FLUID_REGION_H

#include "config/points.h"

/* All that lies within `radius` of a line through the points, which it borrows. One point makes a
 * circle. */
typedef struct Region {
    const PlanePoint *points;
    size_t count;
    bool filled; /* The line is closed, and its inside belongs to the region. */
    double radius;
    PlanePoint low, high; /* The corners of the box round it. */
} Region;

Region region_make(const PlanePoint *points, size_t count, bool filled, double radius);

/* Edge i runs from point i to region_edge_end. A circle has one, of no length. */
static inline size_t region_edge_count(const Region *region)
{
    return region->filled || region->count == 1 ? region->count : region->count - 1;
}

static inline PlanePoint region_edge_end(const Region *region, size_t edge)
{
    return region->points[edge + 1 < region->count ? edge + 1 : 0];
}

/* Whether the point is in the region, or less than `margin` from it. */
bool region_holds(const Region *region, PlanePoint point, double margin);

/* Refuses a filled region that crosses or touches itself, or that has no inside. */
bool region_check_polygon(const Region *region, Error *error);

double plane_distance(PlanePoint a, PlanePoint b);

static inline PlanePoint plane_mix(PlanePoint from, PlanePoint to, double share)
{
    return (PlanePoint){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

#endif
