/* In universal variables: ds = dt / r, and beta = 2 mu / r - v^2 is mu over the semi-major axis. */
#include "physics/integrators/kepler.h"

#include "base/scalar.h"

/* Stumpff's series are summed for arguments below this, to this many terms. */
#define SERIES_BELOW 0.1
enum {
    SERIES_TERMS = 7,
    MAX_ROOT_STEPS = 200,
};

/* G_n = s^n c_n(beta s^2), with Stumpff's functions c_n. */
typedef struct Universal {
    double g0, g1, g2, g3;
} Universal;

static Universal universal_at(double beta, double s)
{
    double z = beta * s * s;
    int doublings = 0;
    for (; fabs(z) > SERIES_BELOW && isfinite(z); doublings++) {
        z *= 0.25;
    }
    double c2 = 1.0, c3 = 1.0;
    for (int k = SERIES_TERMS; k > 0; k--) {
        c2 = 1.0 - z * c2 / ((2 * k + 1) * (2 * k + 2));
        c3 = 1.0 - z * c3 / ((2 * k + 2) * (2 * k + 3));
    }
    c2 /= 2.0;
    c3 /= 6.0;
    double c0 = 1.0 - z * c2, c1 = 1.0 - z * c3;
    for (; doublings > 0; doublings--) {
        c3 = 0.25 * (c2 + c0 * c3);
        c2 = 0.5 * c1 * c1;
        c1 = c0 * c1;
        z *= 4.0;
        c0 = 1.0 - z * c2;
    }
    return (Universal){c0, s * c1, s * s * c2, s * s * s * c3};
}

static double beta_of(Orbit orbit)
{
    return 2.0 * orbit.mu / vector_length(orbit.position) -
           vector_dot(orbit.velocity, orbit.velocity);
}

/* Kepler's equation, t = r G1 + (r . v) G2 + mu G3, which rises with s. Newton's method is kept
 * within a bracket, since its slope is the distance and may be next to nothing. */
static Universal solve(Orbit orbit, double beta, double time)
{
    const double distance = vector_length(orbit.position);
    const double outward = vector_dot(orbit.position, orbit.velocity);
    double low = 0.0, high = INFINITY;
    double s = min_double(time / distance, 1.0 / sqrt(fabs(beta)));
    Universal u = universal_at(beta, s);
    for (int i = 0; i < MAX_ROOT_STEPS; i++) {
        const double late = distance * u.g1 + outward * u.g2 + orbit.mu * u.g3 - time;
        *(late < 0.0 ? &low : &high) = s;
        const double newton = s - late / (distance * u.g0 + outward * u.g1 + orbit.mu * u.g2);
        const double next = newton >= low && newton <= min_double(high, 2.0 * s) ? newton
                            : isfinite(high) ? 0.5 * (low + high)
                                             : 2.0 * s;
        if (fabs(next - s) <= 0x1p-51 * s) {
            break;
        }
        s = next;
        u = universal_at(beta, s);
    }
    return u;
}

Orbit kepler_advance(Orbit orbit, double time)
{
    const double beta = beta_of(orbit);
    if (beta > 0.0) {
        time = fmod(time, 2.0 * PI * (orbit.mu / beta) / sqrt(beta));
    }
    const Universal u = solve(orbit, beta, time);
    const double from = vector_length(orbit.position);
    const double outward = vector_dot(orbit.position, orbit.velocity);
    const Vector position = vector_add(vector_scale(orbit.position, 1.0 - orbit.mu / from * u.g2),
                                       vector_scale(orbit.velocity, from * u.g1 + outward * u.g2));
    const double to = vector_length(position);
    return (Orbit){orbit.mu, position,
                   vector_add(vector_scale(orbit.position, -orbit.mu / from * u.g1 / to),
                              vector_scale(orbit.velocity, 1.0 - orbit.mu / to * u.g2))};
}

/* It points at the pericentre. */
static Vector eccentricity_of(Orbit orbit)
{
    const Vector momentum = vector_cross(orbit.position, orbit.velocity);
    return vector_subtract(vector_scale(vector_cross(orbit.velocity, momentum), 1.0 / orbit.mu),
                           vector_direction(orbit.position, (Vector){0}));
}

Orbit kepler_mirror(Orbit orbit)
{
    const Vector axis = vector_direction(eccentricity_of(orbit), (Vector){0});
    const Vector along = vector_scale(axis, 2.0 * vector_dot(orbit.position, axis));
    const Vector rate = vector_scale(axis, 2.0 * vector_dot(orbit.velocity, axis));
    return (Orbit){orbit.mu, vector_subtract(along, orbit.position),
                   vector_subtract(orbit.velocity, rate)};
}

double kepler_pericenter(Orbit orbit)
{
    const Vector momentum = vector_cross(orbit.position, orbit.velocity);
    return vector_dot(momentum, momentum) / orbit.mu /
           (1.0 + vector_length(eccentricity_of(orbit)));
}

double kepler_apocenter(Orbit orbit)
{
    const double beta = beta_of(orbit);
    return beta > 0.0 ? 2.0 * orbit.mu / beta - kepler_pericenter(orbit) : INFINITY;
}
