/* The vertices of the intersection of two polygons are the endpoints of one's edges, clipped to the
 * other, and the other's vertices that lie inside the first. Each edge or vertex has a lane. */
#include "models/impact/rigid/manifold_kernel.h"

#include <assert.h>

#include "base/scalar.h"
#include "base/simd/vector_lanes.h"

/* A point that adds less than this share of a hull's size to the patch is left out. */
#define NEGLIGIBLE 0.01

/* In squares of a hull's size, as a side's length times a distance: how far outside it still counts
 * as within. Faces that were cut from each other have the very same sides. */
#define TOLERANCE 1e-4

/* Its first corner comes again after the last, and on to the end of the vector. */
typedef struct Polygon {
    size_t count;
    float corners[3][MAX_PLANES + LANES];
} Polygon;

typedef struct Patch {
    Vector normal;
    Vector facing; /* The first hull's face is where facing . x = offset. */
    float offset;
    float tolerance;
    float margin;
    size_t count;
    ManifoldPoint points[3 * MAX_PLANES];
} Patch;

static inline Vector polygon_corner(const Polygon *polygon, size_t index)
{
    return (Vector){polygon->corners[0][index], polygon->corners[1][index],
                    polygon->corners[2][index]};
}

static inline VectorLanes polygon_lanes(const Polygon *polygon, size_t first)
{
    return (VectorLanes){lanes_load(polygon->corners[0] + first),
                         lanes_load(polygon->corners[1] + first),
                         lanes_load(polygon->corners[2] + first)};
}

/* With a `pair`, the hull is its second. */
static inline void trace_face(Polygon *polygon, const Hull *hull, size_t face, const HullPair *pair)
{
    const uint16_t *loop = hull->loops + hull->faces[face].first;
    const size_t count = polygon->count = hull->faces[face].count;
    assert(count > 0);
    for (size_t i = 0; i < count; i++) {
        const Vector corner = pair ? pair_corner(pair, loop[i]) : hull_corner(hull, loop[i]);
        polygon->corners[0][i] = (float)corner.x;
        polygon->corners[1][i] = (float)corner.y;
        polygon->corners[2][i] = (float)corner.z;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        lanes_store(polygon->corners[axis] + count, lanes_splat(polygon->corners[axis][0]));
    }
}

static inline uint32_t lanes_below(size_t count)
{
    return (uint32_t)((UINT64_C(1) << min_size(count, LANES)) - 1);
}

static inline FloatLanes gap_at(const Patch *patch, VectorLanes places)
{
    const double slant = max_double(vector_dot(patch->facing, patch->normal), 1e-3);
    return (vector_lanes_dot(places, vector_lanes_splat(vec3f_of(patch->facing))) - patch->offset) *
           (float)(1.0 / slant);
}

static inline void add_point(Patch *patch, VectorLanes places, FloatLanes gaps, int lane)
{
    patch->points[patch->count] =
        (ManifoldPoint){{places.x[lane], places.y[lane], places.z[lane]}, gaps[lane]};
}

static inline void clip_sides(Patch *patch, const Polygon *sides, const Polygon *window)
{
    for (size_t first = 0; first < sides->count; first += LANES) {
        const VectorLanes tail = polygon_lanes(sides, first);
        const VectorLanes along = vector_lanes_subtract(polygon_lanes(sides, first + 1), tail);
        FloatLanes enters = {0};
        FloatLanes leaves = lanes_splat(1.0f);
        IntLanes outside = {0};
        for (size_t i = 0; i < window->count; i++) {
            const Vector from = polygon_corner(window, i);
            const VectorLanes outward = vector_lanes_splat(vec3f_of(
                vector_cross(vector_subtract(polygon_corner(window, i + 1), from), patch->normal)));
            const FloatLanes height =
                vector_lanes_dot(outward,
                                 vector_lanes_subtract(tail, vector_lanes_splat(vec3f_of(from)))) -
                patch->tolerance;
            const FloatLanes rise = vector_lanes_dot(outward, along);
            const FloatLanes crossing = -height / rise;
            enters = lanes_select(height > 0.0f, lanes_max(crossing, enters), enters);
            leaves = lanes_select(height + rise > 0.0f, lanes_min(crossing, leaves), leaves);
            outside |= (height > 0.0f) & (height + rise > 0.0f);
        }
        const VectorLanes start = vector_lanes_along(tail, along, enters);
        const VectorLanes end = vector_lanes_along(tail, along, leaves);
        const FloatLanes start_gap = gap_at(patch, start);
        const FloatLanes end_gap = gap_at(patch, end);
        uint32_t left =
            lanes_bits(~outside & (enters <= leaves)) & lanes_below(sides->count - first);
        for (; left; left &= left - 1) {
            const int lane = __builtin_ctz(left);
            add_point(patch, start, start_gap, lane);
            patch->count += start_gap[lane] <= patch->margin;
            add_point(patch, end, end_gap, lane);
            patch->count += (end_gap[lane] <= patch->margin) & (leaves[lane] < 1.0f);
        }
    }
}

/* They are carried along the normal to the window, whose own normal is `facing`. */
static inline void keep_corners(Patch *patch, const Polygon *corners, const Polygon *window,
                                Vector facing)
{
    const float per_height = (float)(1.0 / min_double(vector_dot(facing, patch->normal), -1e-3));
    for (size_t first = 0; first < corners->count; first += LANES) {
        const VectorLanes places = polygon_lanes(corners, first);
        const VectorLanes across =
            vector_lanes_subtract(vector_lanes_splat(vec3f_of(polygon_corner(window, 0))), places);
        const FloatLanes gaps =
            vector_lanes_dot(across, vector_lanes_splat(vec3f_of(facing))) * per_height;
        IntLanes inside = gaps <= patch->margin;
        for (size_t i = 0; i < window->count; i++) {
            const Vector from = polygon_corner(window, i);
            const VectorLanes outward = vector_lanes_splat(vec3f_of(
                vector_cross(patch->normal, vector_subtract(polygon_corner(window, i + 1), from))));
            inside &= vector_lanes_dot(outward, vector_lanes_subtract(
                                                    places, vector_lanes_splat(vec3f_of(from)))) <
                      -patch->tolerance;
        }
        const VectorLanes carried =
            vector_lanes_along(places, vector_lanes_splat(vec3f_of(patch->normal)), gaps);
        for (uint32_t left = lanes_bits(inside) & lanes_below(corners->count - first); left;
             left &= left - 1) {
            add_point(patch, carried, gaps, __builtin_ctz(left));
            patch->count++;
        }
    }
}

/* The deepest point, the one farthest from it, and the farthest on each side of their line. */
static void choose_points(Manifold *manifold, const ManifoldPoint *points, size_t count,
                          double least)
{
    const ManifoldPoint *deepest = points;
    for (size_t i = 1; i < count; i++) {
        deepest = points[i].gap < deepest->gap ? &points[i] : deepest;
    }
    manifold->points[manifold->count++] = *deepest;

    const ManifoldPoint *farthest = NULL;
    double longest = least * least;
    for (size_t i = 0; i < count; i++) {
        const Vector offset = vector_subtract(points[i].place, deepest->place);
        if (vector_dot(offset, offset) > longest) {
            longest = vector_dot(offset, offset);
            farthest = &points[i];
        }
    }
    if (!farthest) {
        return;
    }
    manifold->points[manifold->count++] = *farthest;

    const Vector across =
        vector_cross(manifold->normal, vector_subtract(farthest->place, deepest->place));
    const ManifoldPoint *sides[2] = {NULL, NULL};
    double widest[2] = {least * sqrt(longest), least * sqrt(longest)};
    for (size_t i = 0; i < count; i++) {
        const double area = vector_dot(across, vector_subtract(points[i].place, deepest->place));
        const size_t side = area < 0.0;
        if (fabs(area) > widest[side]) {
            widest[side] = fabs(area);
            sides[side] = &points[i];
        }
    }
    for (size_t side = 0; side < 2; side++) {
        if (sides[side]) {
            manifold->points[manifold->count++] = *sides[side];
        }
    }
}

static void clip(Manifold *manifold, const HullPair *pair, size_t first_face, size_t second_face,
                 double margin)
{
    Polygon first;
    Polygon second;
    trace_face(&first, pair->first, first_face, NULL);
    trace_face(&second, pair->second, second_face, pair);
    const double size = min_double(pair->first->size, pair->second->size);

    Patch patch;
    patch.normal = manifold->normal;
    patch.facing = hull_normal(pair->first, first_face);
    patch.offset = pair->first->offsets[first_face];
    patch.tolerance = (float)(TOLERANCE * size * size);
    patch.margin = (float)margin;
    patch.count = 0;
    clip_sides(&patch, &second, &first);
    keep_corners(&patch, &first, &second,
                 matrix_apply(&pair->turn, hull_normal(pair->second, second_face)));
    if (patch.count > 0) {
        choose_points(manifold, patch.points, patch.count, NEGLIGIBLE * size);
    }
    for (size_t i = 0; i < manifold->count; i++) {
        manifold->points[i].gap = max_double(manifold->points[i].gap, manifold->gap);
    }
}

const ManifoldKernels SIMD_NAME(manifold_kernels) = {clip};
