/* Solvers work in units of their own, so that kilograms and metres fit a float. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_UNITS_H
#define GRAVITTY_PHYSICS_ATTRACTION_UNITS_H

#include "config/settings.h"
#include "physics/bodies.h"

/* The longest length and the greatest mass are scaled to these powers of two. A mass over a cubed
 * distance then fits a float, down to 1e-15 of that length and 1e-27 of that mass. */
enum {
    LENGTH_EXPONENT = 20,
    MASS_EXPONENT = 30,
};

/* The least softening or shift, in such units, for which a pull stays finite. With it a body's pull
 * on itself, or on one at the same place, is zero without a test. */
#define CLOSEST_IN_FLOAT 0x1p-30
#define CLOSEST_IN_DOUBLE 0x1p-200

typedef struct Units {
    Vector origin;
    double length;
    double mass;
} Units;

/* A power of two, so that scaling is exact, in which `largest` comes just under 2^`exponent`. */
double unit_for(double largest, int exponent);

/* About the heaviest body. There is at least one. */
Units units_of(const GravitySettings *gravity, const Bodies *bodies);

/* What a sum of masses over squared distances is multiplied by to give an acceleration. */
static inline double units_acceleration(Units units, const GravitySettings *gravity)
{
    return gravity->constant * (units.mass / units.length) / units.length;
}

/* The length that keeps the law finite: the shift, or the softening. */
static inline double core_length(const GravitySettings *gravity)
{
    return gravity->law == GRAVITY_SHIFTED ? gravity->shift : gravity->softening;
}

#endif
