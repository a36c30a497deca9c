#include "base/portable_math.h"

#include <math.h>

#include "base/scalar.h"

/* Each constant in two parts. The first has trailing zero bits, so its multiples are exact. */
static const double half_pi_high = 0x1.921fb544p+0;
static const double half_pi_low = 0x1.0b4611a626331p-34;
static const double log2_high = 0x1.62e42feep-1;
static const double log2_low = 0x1.a39ef35793c76p-33;

/* Taylor's series for cos x (first = 1) or sin(x) / x (first = 2), for |x| <= pi/4. */
static double alternating_series(double x, int first)
{
    double sum = 1.0;
    for (int n = first + 16; n >= first; n -= 2) {
        sum = 1.0 - sum * (x * x / (n * (n + 1)));
    }
    return sum;
}

/* sin(angle + quarters * pi/2) */
static double shifted_sin(double angle, double quarters)
{
    const double whole = rint(angle * (2.0 / PI));
    const double x = (angle - whole * half_pi_high) - whole * half_pi_low;
    const double quadrant = (whole + quarters) - 4.0 * floor((whole + quarters) / 4.0);
    const double size = quadrant == 0.0 || quadrant == 2.0 ? x * alternating_series(x, 2)
                                                           : alternating_series(x, 1);
    return quadrant < 2.0 ? size : -size;
}

double portable_sin(double angle)
{
    return shifted_sin(angle, 0.0);
}

double portable_cos(double angle)
{
    return shifted_sin(angle, 1.0);
}

/* The sum of square^n / (2n + 1): atanh(x) / x for square = x^2, atan(x) / x for -x^2. */
static double odd_series(double square)
{
    double sum = 0.0;
    for (int n = 12; n >= 0; n--) {
        sum = sum * square + 1.0 / (2 * n + 1);
    }
    return sum;
}

double portable_atan2(double y, double x)
{
    const double larger = max_double(fabs(x), fabs(y));
    double tangent = larger > 0.0 ? min_double(fabs(x), fabs(y)) / larger : 0.0;
    for (int halving = 0; halving < 2; halving++) {
        tangent /= 1.0 + sqrt(1.0 + tangent * tangent);
    }
    double angle = 4.0 * tangent * odd_series(-tangent * tangent);
    if (fabs(y) > fabs(x)) {
        angle = PI / 2.0 - angle;
    }
    return copysign(x < 0.0 ? PI - angle : angle, y);
}

double portable_exp(double x)
{
    x = clamp_double(x, -800.0, 800.0); /* Already 0 and infinity. */
    const double doublings = rint(x * M_LOG2E);
    const double rest = (x - doublings * log2_high) - doublings * log2_low;
    double sum = 1.0;
    for (int n = 14; n > 0; n--) {
        sum = 1.0 + sum * (rest / n);
    }
    return ldexp(sum, (int)doublings);
}

double portable_log(double x)
{
    if (!(x > 0.0) || isinf(x)) {
        return x > 0.0 ? x : -HUGE_VAL;
    }
    int doublings;
    double fraction = frexp(x, &doublings);
    if (fraction < M_SQRT1_2) {
        fraction *= 2.0;
        doublings--;
    }
    const double s = (fraction - 1.0) / (fraction + 1.0);
    return doublings * log2_high + (2.0 * s * odd_series(s * s) + doublings * log2_low);
}

double portable_pow(double base, double exponent)
{
    return exponent == 0.0 ? 1.0 : portable_exp(exponent * portable_log(base));
}
