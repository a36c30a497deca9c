#include "base/random_vector.h"

Vector random_in_box(Random *random, size_t dimensions)
{
    Vector point;
    point.x = random_between(random, -1.0, 1.0);
    point.y = random_between(random, -1.0, 1.0);
    point.z = dimensions == 3 ? random_between(random, -1.0, 1.0) : 0.0;
    return point;
}

Vector random_offset(Random *random, size_t dimensions, double reach)
{
    Vector point;
    do {
        point = random_in_box(random, dimensions);
    } while (vector_dot(point, point) > 1.0);
    return vector_scale(point, reach);
}

Vector random_direction(Random *random)
{
    for (;;) {
        const Vector point = random_offset(random, 3, 1.0);
        if (vector_length(point) > 0.01) {
            return vector_direction(point, point);
        }
    }
}

Vector random_normal_vector(Random *random, size_t dimensions)
{
    Vector vector;
    vector.x = random_normal(random);
    vector.y = random_normal(random);
    vector.z = dimensions == 3 ? random_normal(random) : 0.0;
    return vector;
}
