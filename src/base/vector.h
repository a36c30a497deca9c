/* The 3-vector: in doubles (Vector) for a world whose size floats may not span, in floats (cglm's
 * vec3s) for drawing, and in SIMD lanes (base/simd/vector_lanes.h). cglm's own functions are not
 * used, since the order of their sums depends on the CPU. */
#ifndef GRAVITTY_BASE_VECTOR_H
#define GRAVITTY_BASE_VECTOR_H

#include <cglm/types-struct.h>
#include <math.h>
#include <stddef.h>

#include "base/portable_math.h"
#include "base/scalar.h"

typedef struct Vector {
    double x, y, z;
} Vector;

static inline Vector vector_of(const double parts[3])
{
    return (Vector){parts[0], parts[1], parts[2]};
}

static inline vec3s vec3f(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s vec3f_of(Vector a)
{
    return vec3f((float)a.x, (float)a.y, (float)a.z);
}

static inline Vector vector_of_floats(vec3s a)
{
    return (Vector){a.x, a.y, a.z};
}

/* vector_add, vector_subtract, vector_scale, vector_along, vector_dot, vector_cross, vector_length
 * and vector_distance, and the same for vec3f and vector_lanes. */
#define DEFINE_VECTOR(name, Type, Scalar, square_root)                                           \
    static inline Type name##_add(Type a, Type b)                                                \
    {                                                                                            \
        return (Type){.x = a.x + b.x, .y = a.y + b.y, .z = a.z + b.z};                           \
    }                                                                                            \
    static inline Type name##_subtract(Type a, Type b)                                           \
    {                                                                                            \
        return (Type){.x = a.x - b.x, .y = a.y - b.y, .z = a.z - b.z};                           \
    }                                                                                            \
    static inline Type name##_scale(Type a, Scalar factor)                                       \
    {                                                                                            \
        return (Type){.x = a.x * factor, .y = a.y * factor, .z = a.z * factor};                  \
    }                                                                                            \
    static inline Type name##_along(Type from, Type direction, Scalar length)                    \
    {                                                                                            \
        return name##_add(from, name##_scale(direction, length));                                \
    }                                                                                            \
    static inline Scalar name##_dot(Type a, Type b)                                              \
    {                                                                                            \
        return a.x * b.x + a.y * b.y + a.z * b.z;                                                \
    }                                                                                            \
    static inline Type name##_cross(Type a, Type b)                                              \
    {                                                                                            \
        return (Type){                                                                           \
            .x = a.y * b.z - a.z * b.y, .y = a.z * b.x - a.x * b.z, .z = a.x * b.y - a.y * b.x}; \
    }                                                                                            \
    static inline Scalar name##_length(Type a)                                                   \
    {                                                                                            \
        return square_root(name##_dot(a, a));                                                    \
    }                                                                                            \
    static inline Scalar name##_distance(Type a, Type b)                                         \
    {                                                                                            \
        return name##_length(name##_subtract(a, b));                                             \
    }

DEFINE_VECTOR(vector, Vector, double, sqrt)
DEFINE_VECTOR(vec3f, vec3s, float, sqrtf)

/* `a` at length 1, or `otherwise` if it has no direction. */
static inline Vector vector_direction(Vector a, Vector otherwise)
{
    const double length = vector_length(a);
    return length > 0.0 ? vector_scale(a, 1.0 / length) : otherwise;
}

/* Turned about the x axis. */
static inline Vector vector_tilt(Vector vector, double degrees)
{
    const double cosine = portable_cos(degrees * PI / 180.0);
    const double sine = portable_sin(degrees * PI / 180.0);
    return (Vector){vector.x, vector.y * cosine - vector.z * sine,
                    vector.y * sine + vector.z * cosine};
}

static inline Vector vector_at(double *const columns[3], size_t index)
{
    return (Vector){columns[0][index], columns[1][index], columns[2][index]};
}

static inline void vector_set_at(double *const columns[3], size_t index, Vector value)
{
    columns[0][index] = value.x;
    columns[1][index] = value.y;
    columns[2][index] = value.z;
}

/* Adds `direction` times `amount`. */
static inline void vector_add_at(double *const columns[3], size_t index, Vector direction,
                                 double amount)
{
    vector_set_at(columns, index, vector_along(vector_at(columns, index), direction, amount));
}

#endif
