/* Three doubles, for a world whose size floats may not span, and access to a column of them. */
#ifndef GRAVITTY_BASE_VECTOR_H
#define GRAVITTY_BASE_VECTOR_H

#include <cglm/types-struct.h>
#include <math.h>
#include <stddef.h>

typedef struct Vector {
    double x, y, z;
} Vector;

static inline Vector vector_of(const double parts[3])
{
    return (Vector){parts[0], parts[1], parts[2]};
}

static inline Vector vector_add(Vector a, Vector b)
{
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vector vector_subtract(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vector vector_scale(Vector a, double factor)
{
    return (Vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline double vector_dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector vector_cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vector_length(Vector a)
{
    return sqrt(vector_dot(a, a));
}

static inline double vector_distance(Vector a, Vector b)
{
    return vector_length(vector_subtract(a, b));
}

/* `a` at length 1, or `otherwise` if it has no direction. */
static inline Vector vector_direction(Vector a, Vector otherwise)
{
    const double length = vector_length(a);
    return length > 0.0 ? vector_scale(a, 1.0 / length) : otherwise;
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
    vector_set_at(columns, index,
                  vector_add(vector_at(columns, index), vector_scale(direction, amount)));
}

/* The few operations on three floats that drawing needs. They are spelled out, as the order of a
 * sum decides the bytes of a picture, and cglm's order depends on the CPU it is built for. */
static inline vec3s vec3f(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s vec3f_add(vec3s a, vec3s b)
{
    return vec3f(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3s vec3f_subtract(vec3s a, vec3s b)
{
    return vec3f(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3s vec3f_scale(vec3s a, float factor)
{
    return vec3f(a.x * factor, a.y * factor, a.z * factor);
}

/* from + direction * length */
static inline vec3s vec3f_step(vec3s from, vec3s direction, float length)
{
    return vec3f_add(from, vec3f_scale(direction, length));
}

static inline float vec3f_dot(vec3s a, vec3s b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3s vec3f_cross(vec3s a, vec3s b)
{
    return vec3f(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3f_length(vec3s a)
{
    return sqrtf(vec3f_dot(a, a));
}

#endif
