#include "models/repel/shape.h"

#include "base/random_vector.h"

Vector shape_nearest(Shape shape, Vector at)
{
    if (shape.kind == REPEL_SPHERE) {
        return vector_scale(vector_direction(at, (Vector){0, 0, 1}), shape.radius);
    }
    at.z = shape.dimensions == 3 ? at.z : 0.0;
    return vector_subtract(at, shape_excursion(shape.kind, at, shape.radius));
}

Vector shape_random_point(Shape shape, Random *random)
{
    if (shape.kind == REPEL_BOX) {
        return vector_scale(random_in_box(random, shape.dimensions), shape.radius);
    }
    const Vector point = random_offset(random, shape.dimensions, shape.radius);
    return shape.kind == REPEL_SPHERE ? shape_nearest(shape, point) : point;
}

Vector shape_under_ray(Shape shape, Vector origin, Vector direction)
{
    double along = -vector_dot(origin, direction);
    if (shape.dimensions == 2) {
        /* A ray that grazes the plane meets it absurdly far away. */
        const double farthest = vector_length(origin) + 2.0 * shape.radius;
        along = clamp_double(-origin.z / direction.z, 0.0, farthest);
    } else if (shape.kind == REPEL_SPHERE) {
        const Vector closest = vector_along(origin, direction, along);
        const double inside =
            sqrt(max_double(shape.radius * shape.radius - vector_dot(closest, closest), 0.0));
        along += along > inside ? -inside : inside;
    }
    return shape_nearest(shape, vector_along(origin, direction, along));
}
