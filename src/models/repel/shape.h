/* The geometry of what holds the particles. Every shape is centred on the origin. */
#ifndef GRAVITTY_MODELS_REPEL_SHAPE_H
#define GRAVITTY_MODELS_REPEL_SHAPE_H

#include "base/random.h"
#include "base/scalar.h"
#include "base/vector.h"
#include "models/repel/settings.h"

typedef struct Shape {
    RepelShape kind;
    size_t dimensions;
    double radius;
} Shape;

static inline bool shape_is_surface(Shape shape)
{
    return shape.dimensions == 2 || shape.kind == REPEL_SPHERE;
}

/* From the nearest point of a disc, a ball or a box to `at`. */
static inline Vector shape_excursion(RepelShape kind, Vector at, double radius)
{
    if (kind == REPEL_BOX) {
        return (Vector){at.x - clamp_double(at.x, -radius, radius),
                        at.y - clamp_double(at.y, -radius, radius),
                        at.z - clamp_double(at.z, -radius, radius)};
    }
    return vector_scale(at, 1.0 - radius / max_double(vector_length(at), radius));
}

/* The nearest point of the shape. */
Vector shape_nearest(Shape shape, Vector at);

/* Uniform over the shape. */
Vector shape_random_point(Shape shape, Random *random);

/* Where a ray, whose direction has length 1, first meets a flat shape or a sphere, or comes
 * closest to the middle of a solid. For one that misses, the point of the shape that is nearest. */
Vector shape_under_ray(Shape shape, Vector origin, Vector direction);

#endif
