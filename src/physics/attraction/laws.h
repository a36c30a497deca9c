/* The two laws of attraction, per unit of G m1 m2, for whichever type `Real` is defined as.
 * `square` is the squared distance between centres, and for Newton's law includes the squared
 * softening. A pull is the force over the distance: multiply it by the vector between the bodies.
 * A depth is minus the potential energy. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_LAWS_H
#define GRAVITTY_PHYSICS_ATTRACTION_LAWS_H

#include <math.h>

#include "physics/attraction/units.h"

#ifndef Real
#error "define Real as float or double"
#endif

#define CLOSEST ((Real)(sizeof(Real) == sizeof(float) ? CLOSEST_IN_FLOAT : CLOSEST_IN_DOUBLE))

typedef struct Core {
    Real softening_square;
    Real shift;
} Core;

static inline Real real_sqrt(Real value)
{
    return _Generic(value, float : sqrtf, double : sqrt)(value);
}

static inline Real real_max(Real a, Real b)
{
    return a > b ? a : b;
}

static inline Real newton_pull(Real square)
{
    return 1 / (square * real_sqrt(square));
}

static inline Real newton_depth(Real square)
{
    return 1 / real_sqrt(square);
}

/* The force stops growing once the surfaces touch, so overlapping bodies cannot collapse. */
static inline Real shifted_pull(Real square, Real radii, Real shift)
{
    const Real distance = real_sqrt(square);
    const Real gap = real_max(distance - radii + shift, shift);
    return 1 / (distance * gap * gap);
}

/* 1/gap while the two are apart; the constant force within makes it go on in a straight line. */
static inline Real shifted_depth(Real square, Real radii, Real shift)
{
    const Real between = real_sqrt(square) - radii;
    const Real gap = real_max(between + shift, shift);
    return (gap + real_max(-between, 0)) / (gap * gap);
}

/* From the shift or the softening, whichever the law has. */
static inline Core core_of(GravityLaw law, double length)
{
    const Real floored = real_max((Real)length, CLOSEST);
    return (Core){law == GRAVITY_NEWTON ? floored * floored : CLOSEST * CLOSEST, floored};
}

static inline Real pull_of(GravityLaw law, Real square, Real radii, Real shift)
{
    return law == GRAVITY_NEWTON ? newton_pull(square) : shifted_pull(square, radii, shift);
}

/* Zero where it would be infinite. */
static inline Real depth_of(GravityLaw law, Real square, Real radii, Real shift)
{
    return law == GRAVITY_NEWTON ? newton_depth(square) * (square > CLOSEST * CLOSEST ? (Real)1 : 0)
                                 : shifted_depth(square, radii, shift);
}

#endif
