/* Orientations as unit quaternions, and the matrices made from them. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_ROTATION_H
#define GRAVITTY_MODELS_IMPACT_RIGID_ROTATION_H

#include "base/vector.h"

typedef struct Quaternion {
    double w;
    Vector axis;
} Quaternion;

typedef struct Matrix {
    Vector rows[3];
} Matrix;

#define NO_ROTATION ((Quaternion){.w = 1.0})

static inline Vector matrix_apply(const Matrix *matrix, Vector a)
{
    return (Vector){vector_dot(matrix->rows[0], a), vector_dot(matrix->rows[1], a),
                    vector_dot(matrix->rows[2], a)};
}

/* Applies the transpose, which for a rotation is the way back. */
static inline Vector matrix_apply_back(const Matrix *matrix, Vector a)
{
    return vector_along(vector_along(vector_scale(matrix->rows[0], a.x), matrix->rows[1], a.y),
                        matrix->rows[2], a.z);
}

/* `second` after `first`. */
static inline Quaternion quaternion_multiply(Quaternion second, Quaternion first)
{
    const Vector across = vector_cross(second.axis, first.axis);
    return (Quaternion){
        second.w * first.w - vector_dot(second.axis, first.axis),
        vector_along(vector_along(across, first.axis, second.w), second.axis, first.w)};
}

static inline Quaternion quaternion_inverse(Quaternion q)
{
    return (Quaternion){q.w, vector_scale(q.axis, -1.0)};
}

static inline Quaternion quaternion_normalize(Quaternion q)
{
    const double scale = 1.0 / sqrt(q.w * q.w + vector_dot(q.axis, q.axis));
    return (Quaternion){q.w * scale, vector_scale(q.axis, scale)};
}

/* Turns `q` by |turn| radians about `turn`. The tangent of half the angle is a Pade approximant,
 * good to 1e-7 up to a radian; whatever the angle, the result is a rotation. */
static inline Quaternion quaternion_turn(Quaternion q, Vector turn)
{
    const double x2 = 0.25 * vector_dot(turn, turn);
    const Quaternion step = {105.0 - (45.0 - x2) * x2, vector_scale(turn, 52.5 - 5.0 * x2)};
    return quaternion_normalize(quaternion_multiply(step, q));
}

static inline Matrix quaternion_matrix(Quaternion q)
{
    const double w = q.w;
    const double x = q.axis.x;
    const double y = q.axis.y;
    const double z = q.axis.z;
    return (Matrix){{{1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)},
                     {2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)},
                     {2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)}}};
}

#endif
