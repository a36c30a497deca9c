#include "sim/impact/manifold.h"

#include "base/scalar.h"

/* A point that adds less than this share of a hull's size to the patch is left out. */
#define NEGLIGIBLE 0.01

/* Keeps the part of a polygon where normal . x <= offset. */
static size_t clip_polygon(const Vector *from, size_t count, Vector normal, double offset,
                           Vector *to)
{
    size_t kept = 0;
    Vector last = from[count - 1];
    double last_height = vector_dot(normal, last) - offset;
    for (size_t i = 0; i < count && kept + 2 <= MAX_PLANES; i++) {
        const double height = vector_dot(normal, from[i]) - offset;
        if ((height > 0.0) != (last_height > 0.0)) {
            to[kept++] = vector_along(last, vector_subtract(from[i], last),
                                      last_height / (last_height - height));
        }
        to[kept] = from[i];
        kept += height <= 0.0;
        last = from[i];
        last_height = height;
    }
    return kept;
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

void manifold_clip(Manifold *manifold, const HullPair *pair, size_t first_face, size_t second_face,
                   double margin)
{
    Vector polygons[2][MAX_PLANES];
    const HullFace incident = pair->second->faces[second_face];
    size_t count = incident.count;
    for (size_t i = 0; i < count; i++) {
        const Vector corner = hull_corner(pair->second, pair->second->loops[incident.first + i]);
        polygons[0][i] = vector_add(matrix_apply(&pair->turn, corner), pair->shift);
    }

    const Hull *hull = pair->first;
    const HullFace face = hull->faces[first_face];
    Vector from = hull_corner(hull, hull->loops[face.first + face.count - 1]);
    size_t current = 0;
    for (size_t i = 0; i < face.count && count > 0; i++) {
        const Vector to = hull_corner(hull, hull->loops[face.first + i]);
        const Vector edge = vector_subtract(to, from);
        /* Rounding decides which way a tiny edge points. */
        if (vector_dot(edge, edge) > 1e-9 * hull->size * hull->size) {
            const Vector outward = vector_cross(edge, manifold->normal);
            count = clip_polygon(polygons[current], count, outward, vector_dot(outward, to),
                                 polygons[1 - current]);
            current = 1 - current;
        }
        from = to;
    }

    ManifoldPoint points[MAX_PLANES];
    size_t close = 0;
    const Vector facing = hull_normal(hull, first_face);
    const double per_height = 1.0 / max_double(vector_dot(facing, manifold->normal), 1e-3);
    for (size_t i = 0; i < count; i++) {
        const Vector place = polygons[current][i];
        const double gap = (vector_dot(facing, place) - hull->offsets[first_face]) * per_height;
        points[close] = (ManifoldPoint){place, max_double(gap, manifold->gap)};
        close += gap <= margin;
    }
    if (close > 0) {
        choose_points(manifold, points, close,
                      NEGLIGIBLE * min_double(hull->size, pair->second->size));
    }
}
