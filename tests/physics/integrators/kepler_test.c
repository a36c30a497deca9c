/* The two-body solver, against the classical anomalies. */
#include "base/scalar.h"
#include "physics/integrators/kepler.h"
#include "support/unit.h"

#define MU 3.0
#define AXIS 2.0

typedef struct Passage {
    Orbit orbit;
    double time; /* Since the pericentre. */
} Passage;

/* At an eccentric anomaly, or a hyperbolic one. */
static Passage passage_at(double e, double anomaly)
{
    const double motion = sqrt(MU / (AXIS * AXIS * AXIS));
    const double minor = AXIS * sqrt(fabs(1.0 - e * e));
    const double sign = e <= 1.0 ? 1.0 : -1.0;
    const double c = e <= 1.0 ? cos(anomaly) : cosh(anomaly);
    const double s = e <= 1.0 ? sin(anomaly) : sinh(anomaly);
    const double rate = motion / (sign * (1.0 - e * c));
    return (Passage){
        {MU, {sign * AXIS * (c - e), minor * s, 0.0}, {-AXIS * s * rate, minor * c * rate, 0.0}},
        sign * (anomaly - e * s) / motion};
}

static void assert_same_orbit(Orbit got, Orbit wanted, double tolerance)
{
    assert_between(vector_length(vector_subtract(got.position, wanted.position)), 0.0,
                   tolerance * vector_length(wanted.position));
    assert_between(vector_length(vector_subtract(got.velocity, wanted.velocity)), 0.0,
                   tolerance * vector_length(wanted.velocity));
}

static const double eccentricities[] = {0.0, 0.3, 0.97, 1.0 - 1e-12, 1.0, 1.001, 1.5, 40.0};

TEST(every_shape_of_orbit_reaches_the_place_of_its_anomaly)
{
    for (size_t i = 0; i < COUNT_OF(eccentricities); i++) {
        const Passage from = passage_at(eccentricities[i], -1.3);
        for (int step = 0; step < 9; step++) {
            const Passage to = passage_at(eccentricities[i], -1.3 + 0.53 * step);
            assert_same_orbit(kepler_advance(from.orbit, to.time - from.time), to.orbit, 1e-11);
        }
    }
}

TEST(a_million_laps_keep_the_orbit)
{
    const Passage from = passage_at(0.6, 1.0), to = passage_at(0.6, 2.0 + 2e6 * PI);
    assert_same_orbit(kepler_advance(from.orbit, to.time - from.time), to.orbit, 1e-7);
}

TEST(the_mirror_is_the_opposite_anomaly_and_the_apsides_are_those_of_the_conic)
{
    for (size_t i = 1; i < COUNT_OF(eccentricities); i++) {
        const double e = eccentricities[i];
        const Orbit orbit = passage_at(e, -0.7).orbit;
        assert_same_orbit(kepler_mirror(orbit), passage_at(e, 0.7).orbit, 1e-12);
        assert_near(kepler_pericenter(orbit), AXIS * fabs(1.0 - e), 1e-12);
        assert_near(1.0 / kepler_apocenter(orbit), e <= 1.0 ? 1.0 / (AXIS * (1.0 + e)) : 0.0,
                    1e-12);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_of_orbit_reaches_the_place_of_its_anomaly),
        cmocka_unit_test(a_million_laps_keep_the_orbit),
        cmocka_unit_test(the_mirror_is_the_opposite_anomaly_and_the_apsides_are_those_of_the_conic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
