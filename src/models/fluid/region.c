#include "models/fluid/region.h"

#include <math.h>

#include "base/scalar.h"

/* Edges this near each other touch, and a polygon of this area has none. */
#define NEGLIGIBLE 1e-9

Region region_make(const PlanePoint *points, size_t count, bool filled, double radius)
{
    Region region = {points, count, filled, radius, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        region.low.x = min_double(region.low.x, points[i].x - radius);
        region.low.y = min_double(region.low.y, points[i].y - radius);
        region.high.x = max_double(region.high.x, points[i].x + radius);
        region.high.y = max_double(region.high.y, points[i].y + radius);
    }
    return region;
}

static double squared_distance(PlanePoint a, PlanePoint b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

double plane_distance(PlanePoint a, PlanePoint b)
{
    return sqrt(squared_distance(a, b));
}

/* Positive if the point is to the left of the edge. */
static double side_of(PlanePoint from, PlanePoint to, PlanePoint point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static bool is_near_edge(PlanePoint from, PlanePoint to, PlanePoint point, double reach)
{
    const double along =
        (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
    const double share = along > 0.0 ? min_double(along / squared_distance(from, to), 1.0) : 0.0;
    return squared_distance(plane_mix(from, to, share), point) < reach * reach;
}

bool region_holds(const Region *region, PlanePoint point, double margin)
{
    if (point.x < region->low.x - margin || point.x > region->high.x + margin ||
        point.y < region->low.y - margin || point.y > region->high.y + margin) {
        return false;
    }
    const double reach = region->radius + margin;
    bool inside = false;
    for (size_t i = 0; i < region_edge_count(region); i++) {
        const PlanePoint from = region->points[i];
        const PlanePoint to = region_edge_end(region, i);
        if (reach > 0.0 && is_near_edge(from, to, point, reach)) {
            return true;
        }
        if ((from.y > point.y) != (to.y > point.y)) {
            inside ^= (side_of(from, to, point) > 0.0) == (to.y > point.y);
        }
    }
    return inside && region->filled;
}

/* Edges that follow each other share a corner, which does not count. */
static bool edges_meet(const PlanePoint first[2], const PlanePoint second[2], bool follows,
                       bool precedes)
{
    const bool cross =
        side_of(first[0], first[1], second[0]) * side_of(first[0], first[1], second[1]) < 0.0 &&
        side_of(second[0], second[1], first[0]) * side_of(second[0], second[1], first[1]) < 0.0;
    return cross || (!follows && is_near_edge(first[0], first[1], second[0], NEGLIGIBLE)) ||
           (!precedes && is_near_edge(second[0], second[1], first[0], NEGLIGIBLE));
}

bool region_check_polygon(const Region *region, Error *error)
{
    /* A point that is given twice running, or first and last, is one corner. */
    PlanePoint corners[MAX_LISTED_POINTS + 1];
    size_t count = 0;
    double widest = 0.0;
    for (size_t i = 0; i < region->count; i++) {
        if (plane_distance(region->points[i], region_edge_end(region, i)) > NEGLIGIBLE) {
            corners[count++] = region->points[i];
        }
    }
    for (size_t i = 2; i < count; i++) {
        widest = max_double(widest, fabs(side_of(corners[0], corners[1], corners[i])));
    }
    if (count < 3 || widest < NEGLIGIBLE) {
        return error_input(error, "the polygon has no inside: its points lie on one line");
    }
    corners[count] = corners[0];
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            const PlanePoint *a = corners + i;
            const PlanePoint *b = corners + j;
            if (edges_meet(a, b, j == i + 1, j + 1 == count + i)) {
                return error_input(error,
                                   "the polygon crosses itself: its edge from %g %g to %g %g meets "
                                   "the one from %g %g to %g %g",
                                   a[0].x, a[0].y, a[1].x, a[1].y, b[0].x, b[0].y, b[1].x, b[1].y);
            }
        }
    }
    return true;
}
