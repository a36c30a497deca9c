#include "physics/attraction/units.h"

#include "base/scalar.h"

/* So that a unit stays a normal double, however small the data. */
enum {
    LOWEST_EXPONENT = -300
};

double unit_for(double largest, int exponent)
{
    int own = 0;
    if (isfinite(largest)) {
        frexp(largest, &own);
    }
    return ldexp(1.0, max_int(own, LOWEST_EXPONENT) - exponent);
}

/* The longest length that a sum will meet, give or take a small factor. */
static double extent_of(const GravitySettings *gravity, const Bodies *bodies, Vector origin)
{
    const bool shifted = gravity->law == GRAVITY_SHIFTED;
    double extent = core_length(gravity);
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector at = vector_subtract(vector_at(bodies->position, i), origin);
        const double farthest = max_double(max_double(fabs(at.x), fabs(at.y)), fabs(at.z));
        extent = max_double(extent, farthest + (shifted ? bodies->radius[i] : 0.0));
    }
    return extent;
}

Units units_of(const GravitySettings *gravity, const Bodies *bodies)
{
    const size_t heaviest = bodies_heaviest(bodies);
    const Vector origin = vector_at(bodies->position, heaviest);
    return (Units){origin, unit_for(extent_of(gravity, bodies, origin), LENGTH_EXPONENT),
                   unit_for(bodies->mass[heaviest], MASS_EXPONENT)};
}
