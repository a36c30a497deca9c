#include "models/gravity/system/elements.h"

enum {
    MAX_ITERATIONS = 200 /* Halving alone would have reached the last bit. */
};

typedef struct Angle {
    double cosine;
    double sine;
} Angle;

/* In the orbit's plane, from the periapsis. */
typedef struct Polar {
    double distance;
    Angle anomaly;
} Polar;

static double or_zero(double value)
{
    return isnan(value) ? 0.0 : value;
}

/* Exact at right angles, so that a retrograde orbit stays in the plane and a polar one is polar. */
static Angle angle_of(double degrees)
{
    const double within = fmod(or_zero(degrees), 360.0);
    const double quarters = rint(within / 90.0);
    const double rest = (within - 90.0 * quarters) * (PI / 180.0);
    Angle angle = {portable_cos(rest), portable_sin(rest)};
    for (int turn = ((int)quarters + 4) % 4; turn > 0; turn--) {
        angle = (Angle){-angle.sine, angle.cosine};
    }
    return angle;
}

static Vector turn_about_z(Vector a, Angle angle)
{
    return (Vector){a.x * angle.cosine - a.y * angle.sine, a.x * angle.sine + a.y * angle.cosine,
                    a.z};
}

Vector elements_lean(Vector vector, double inclination, double node)
{
    const Angle lean = angle_of(inclination);
    const Vector leant = {vector.x, vector.y * lean.cosine - vector.z * lean.sine,
                          vector.y * lean.sine + vector.z * lean.cosine};
    return turn_about_z(leant, angle_of(node));
}

static const char *size_fault(const OrbitalElements *elements, double e, Error *error)
{
    const double a = elements->a;
    if (isnan(a) == isnan(elements->q)) {
        error_input(error, isnan(a) ? "an orbit needs a size: give a, or the periapsis distance q"
                                    : "a and q both give the orbit's size: leave one out");
        return "q";
    }
    if (isnan(a)) {
        error_input(error, "an impossible orbit: q is %g, and must be above 0", elements->q);
        return elements->q > 0.0 ? NULL : "q";
    }
    if (e == 1.0) {
        error_input(error, "an impossible orbit: a parabola (e = 1) has no a, so give q");
        return "e";
    }
    error_input(error, "an impossible orbit: a is %g and e is %g, but %s", a, e,
                e < 1.0 ? "an ellipse has a above 0"
                        : "a hyperbola has a below 0; or give q, its least distance");
    return a * (1.0 - e) > 0.0 ? NULL : e < 1.0 ? "a" : "e";
}

const char *elements_fault(const OrbitalElements *elements, Error *error)
{
    const double e = or_zero(elements->e);
    Error cause = {0};
    const char *element = size_fault(elements, e, &cause);
    if (e < 0.0) {
        error_input(error, "an impossible orbit: e is %g, and cannot be negative", e);
        return "e";
    }
    if (element) {
        *error = cause;
        return element;
    }
    if (!isnan(elements->mean_anomaly) && (!isnan(elements->anomaly) || e == 1.0)) {
        error_input(error, e == 1.0
                               ? "a parabola (e = 1) has no mean_anomaly: give anomaly"
                               : "anomaly and mean_anomaly both give the place: leave one out");
        return "mean_anomaly";
    }
    if (1.0 + e * angle_of(elements->anomaly).cosine <= 0.0) {
        error_input(error,
                    "an impossible orbit: with e = %g the anomaly stays within %.6g degrees of 0",
                    e, portable_atan2(sqrt(e * e - 1.0), -1.0) * (180.0 / PI));
        return "anomaly";
    }
    return NULL;
}

/* The cosine and sine for an ellipse; for a hyperbola, the hyperbolic ones. */
static Angle conic_functions(double x, double e)
{
    const double grown = e < 1.0 ? 1.0 : portable_exp(x);
    return e < 1.0 ? (Angle){portable_cos(x), portable_sin(x)}
                   : (Angle){0.5 * (grown + 1.0 / grown), 0.5 * (grown - 1.0 / grown)};
}

/* Kepler's equation, |x - e sin x| = M or |x - e sinh x| = M, for M of 0 or more: Newton's method,
 * kept within a bracket. */
static Angle solve_kepler(double mean, double e)
{
    const double sign = e < 1.0 ? 1.0 : -1.0;
    double low = 0.0;
    double high = e < 1.0 ? PI : portable_log(2.0 * mean / (e - 1.0) + 1.0);
    double x = min_double(mean, high);
    for (int i = 0; i < MAX_ITERATIONS; i++) {
        const Angle at = conic_functions(x, e);
        const double excess = sign * (x - e * at.sine) - mean;
        *(excess > 0.0 ? &high : &low) = x;
        const double newton = x - excess / (sign * (1.0 - e * at.cosine));
        const double next = newton > low && newton < high ? newton : 0.5 * (low + high);
        if (newton == x || next == x) {
            break;
        }
        x = next;
    }
    return conic_functions(x, e);
}

static Polar place_by_mean_anomaly(double degrees, double q, double e)
{
    const double mean = (e < 1.0 ? remainder(degrees, 360.0) : degrees) * (PI / 180.0);
    const Angle eccentric = solve_kepler(fabs(mean), e);
    const double share = 1.0 - e * eccentric.cosine; /* Of a. */
    const double across = sqrt(fabs((1.0 - e) * (1.0 + e))) * eccentric.sine / share;
    return (Polar){q / (1.0 - e) * share, {(eccentric.cosine - e) / share, copysign(across, mean)}};
}

/* Adding 0 turns -0 into 0. */
static Vector orient(Vector in_plane, const OrbitalElements *elements)
{
    return vector_add(elements_lean(turn_about_z(in_plane, angle_of(elements->periapsis)),
                                    elements->inclination, elements->node),
                      (Vector){0});
}

Orbit elements_to_orbit(const OrbitalElements *elements, double mu)
{
    const double e = or_zero(elements->e);
    const double q = isnan(elements->q) ? elements->a * (1.0 - e) : elements->q;
    const double p = q * (1.0 + e);
    Polar place = {.anomaly = angle_of(elements->anomaly)};
    place.distance = p / (1.0 + e * place.anomaly.cosine);
    if (!isnan(elements->mean_anomaly)) {
        place = place_by_mean_anomaly(elements->mean_anomaly, q, e);
    }
    const Angle f = place.anomaly;
    return (Orbit){
        mu, orient(vector_scale((Vector){f.cosine, f.sine, 0.0}, place.distance), elements),
        orient(vector_scale((Vector){-f.sine, e + f.cosine, 0.0}, sqrt(mu / p)), elements)};
}
