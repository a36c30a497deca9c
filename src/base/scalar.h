/* Small arithmetic. Unlike fmin and fmax these vectorize; given a NaN they return `b`. */
#ifndef GRAVITTY_BASE_SCALAR_H
#define GRAVITTY_BASE_SCALAR_H

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define PI 3.14159265358979323846

/* min_float, max_float, clamp_float, and the same for the other three. A NaN clamps to `low`. */
#define DEFINE_ORDERING(name, Type)                                  \
    static inline Type min_##name(Type a, Type b)                    \
    {                                                                \
        return a < b ? a : b;                                        \
    }                                                                \
    static inline Type max_##name(Type a, Type b)                    \
    {                                                                \
        return a > b ? a : b;                                        \
    }                                                                \
    static inline Type clamp_##name(Type value, Type low, Type high) \
    {                                                                \
        return min_##name(max_##name(value, low), high);             \
    }

DEFINE_ORDERING(float, float)
DEFINE_ORDERING(double, double)
DEFINE_ORDERING(int, int)
DEFINE_ORDERING(size, size_t)
DEFINE_ORDERING(uint16, uint16_t)

static inline float mix_float(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

/* 0 at `low`, 1 at `high`, and flat at both. */
static inline float smooth_step(float low, float high, float value)
{
    const float t = clamp_float((value - low) / (high - low), 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

static inline size_t divide_up(size_t value, size_t step)
{
    return (value + step - 1) / step;
}

static inline size_t round_up(size_t value, size_t step)
{
    return divide_up(value, step) * step;
}

#endif
