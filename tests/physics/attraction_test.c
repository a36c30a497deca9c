/* The solver against sums written straight from the laws. */
#include "base/scalar.h"
#include "models/rig.h"
#include "physics/attraction/attraction.h"

typedef struct Units {
    double length, mass, constant;
} Units;

static const Units plain_units = {1.0, 1.0, 0.7};

/* The size of the force and the potential, per unit of G m1 m2. */
static double force_of(const GravitySettings *gravity, double d, double radii)
{
    return gravity->law == GRAVITY_NEWTON
               ? d / pow(d * d + pow(gravity->softening, 2), 1.5)
               : 1.0 / pow(fmax(d - radii + gravity->shift, gravity->shift), 2);
}

static double potential_of(const GravitySettings *gravity, double d, double radii)
{
    const double s = gravity->shift;
    if (gravity->law == GRAVITY_NEWTON) {
        return -1.0 / hypot(d, gravity->softening);
    }
    return d >= radii ? -1.0 / (d - radii + s) : -1.0 / s - (radii - d) / (s * s);
}

/* Crowded enough that many overlap, with a few massless, and far from the origin. */
static Bodies random_bodies(size_t count, Units units)
{
    Random random = {.state = count};
    Bodies bodies = {0};
    for (size_t i = 0; i < count; i++) {
        Body body = {.position = rig_random_vector(&random, 3.0 * units.length, 3)};
        body.position.x += 1e5 * units.length;
        body.mass = i % 7 == 5 ? 0.0 : random_between(&random, 0.1, 2.0) * units.mass;
        body.radius = random_between(&random, 0.0, 1.5) * units.length;
        assert_true(bodies_append(&bodies, body));
    }
    return bodies;
}

static void check_against_the_law(const GravitySettings *gravity, Precision precision,
                                  Bodies bodies)
{
    const double tolerance = precision == PRECISION_SINGLE ? 5e-5 : 1e-13;
    const Compute compute = unit_compute(2);
    Error error;
    double energy;
    Attraction *attraction = attraction_create(gravity, precision, compute, &error);
    assert_true(attraction_accelerate(attraction, &bodies, &error));
    assert_true(attraction_energy(attraction, &bodies, &energy, &error));
    double expected_energy = 0.0;
    for (size_t i = 0; i < bodies.count; i++) {
        Vector expected = {0};
        double magnitudes = 0.0;
        double potential = 0.0;
        for (size_t j = 0; j < bodies.count; j++) {
            const Vector toward =
                vector_subtract(vector_at(bodies.position, j), vector_at(bodies.position, i));
            const double d = vector_length(toward);
            const double radii = bodies.radius[i] + bodies.radius[j];
            if (d > 0.0) {
                const double size =
                    gravity->constant * bodies.mass[j] * force_of(gravity, d, radii);
                expected = vector_add(expected, vector_scale(toward, size / d));
                magnitudes += size;
                potential += gravity->constant * bodies.mass[j] * potential_of(gravity, d, radii);
            }
        }
        expected_energy += 0.5 * bodies.mass[i] * potential;
        assert_vector_near(vector_at(bodies.acceleration, i), expected, tolerance * magnitudes);
    }
    assert_near(energy, expected_energy, tolerance * fabs(expected_energy));
    attraction_destroy(attraction);
    bodies_release(&bodies);
    pool_destroy(compute.pool);
}

static void check_every_law(size_t count, Units units)
{
    const GravitySettings laws[] = {
        {.constant = units.constant, .law = GRAVITY_NEWTON},
        {.constant = units.constant, .law = GRAVITY_NEWTON, .softening = 0.3 * units.length},
        {.constant = units.constant, .law = GRAVITY_SHIFTED, .shift = 1.5 * units.length},
    };
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        check_against_the_law(&laws[i], PRECISION_SINGLE, random_bodies(count, units));
        check_against_the_law(&laws[i], PRECISION_DOUBLE, random_bodies(count, units));
    }
}

TEST(pulls_and_energy_match_the_laws_at_any_count)
{
    /* Either side of a group and of a block, and odd and even numbers of blocks. */
    static const size_t counts[] = {0, 1, 2, 3, 8, 9, 16, 17, 64, 65, 129, 250, 300};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        check_every_law(counts[i], plain_units);
    }
}

TEST(single_precision_copes_with_any_units)
{
    check_every_law(40, (Units){1.5e11, 2e30, 6.674e-11});
    check_every_law(40, (Units){3e22, 2e42, 6.674e-11});
    check_every_law(40, (Units){1e-15, 1e-27, 6.674e-11});
}

TEST(bodies_at_one_place_do_not_pull_each_other)
{
    const GravitySettings newton = {.constant = 1.0, .law = GRAVITY_NEWTON};
    for (size_t count = 4; count <= 40; count += 36) {
        for (Precision precision = PRECISION_SINGLE; precision <= PRECISION_DOUBLE; precision++) {
            Bodies bodies = random_bodies(count, plain_units);
            vector_set_at(bodies.position, 1, vector_at(bodies.position, 0));
            vector_set_at(bodies.position, 2, vector_at(bodies.position, 0));
            check_against_the_law(&newton, precision, bodies);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pulls_and_energy_match_the_laws_at_any_count),
        cmocka_unit_test(single_precision_copes_with_any_units),
        cmocka_unit_test(bodies_at_one_place_do_not_pull_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
