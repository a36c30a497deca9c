/* The few operations on three floats that drawing needs. They are spelled out, as the order of a
 * sum decides the bytes of a picture, and cglm's order depends on the CPU it is built for. */
#ifndef GRAVITTY_RENDER_VECTOR_H
#define GRAVITTY_RENDER_VECTOR_H

#include <math.h>

#include <cglm/types-struct.h>

static inline vec3s vector(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s vector_add(vec3s a, vec3s b)
{
    return vector(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3s vector_subtract(vec3s a, vec3s b)
{
    return vector(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3s vector_scale(vec3s a, float factor)
{
    return vector(a.x * factor, a.y * factor, a.z * factor);
}

/* from + direction * length */
static inline vec3s vector_step(vec3s from, vec3s direction, float length)
{
    return vector_add(from, vector_scale(direction, length));
}

static inline float vector_dot(vec3s a, vec3s b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3s vector_cross(vec3s a, vec3s b)
{
    return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vector_length(vec3s a)
{
    return sqrtf(vector_dot(a, a));
}

#endif
