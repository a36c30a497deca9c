/* What radau and hermite both promise, each to its own accuracy. */
#include "base/scalar.h"
#include "physics/integrators/flight.h"

typedef struct Subject {
    const IntegratorType *type;
    double tolerance;
} Subject;

static const Subject subjects[] = {{&radau_integrator, 1e-9}, {&hermite_integrator, 1e-5}};

static void for_each_subject(void (*check)(Flight *flight, double tolerance))
{
    const Compute compute = unit_compute(1);
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        Flight flight;
        flight_start(&flight, subjects[i].type, compute);
        check(&flight, subjects[i].tolerance);
        flight_stop(&flight);
    }
    pool_destroy(compute.pool);
}

#define BOTH(name)                                           \
    static void name##_in(Flight *flight, double tolerance); \
    TEST(name)                                               \
    {                                                        \
        for_each_subject(name##_in);                         \
    }                                                        \
    static void name##_in(Flight *flight, __attribute__((unused)) double tolerance)

static double distance_of(const Flight *flight, size_t a, Vector b)
{
    return vector_length(vector_subtract(vector_at(flight->bodies.position, a), b));
}

/* An orbit of this axis about unit mass takes 100 ticks. */
static double one_lap_axis(void)
{
    return pow(100 * FLIGHT_TICK / (2.0 * PI), 2.0 / 3.0);
}

BOTH(a_plunge_of_any_depth_comes_back_to_its_start)
{
    flight_add_binary(flight, (Body){.position = {3, -2, 1}, .mass = 1}, one_lap_axis(),
                      1.0 - 1e-15);
    const Vector start = vector_at(flight->bodies.position, 0);
    flight_run(flight, 300);
    assert_int_equal(flight->span.halt, HALT_NONE);
    assert_between(distance_of(flight, 0, start), 0.0, tolerance);
}

BOTH(so_does_a_massless_body_and_one_round_a_fixed_star)
{
    const double far = 2.0 * one_lap_axis();
    flight_add(flight, (Body){.position = {1, 0, 0}, .mass = 1, .fixed = true});
    flight_add(flight,
               (Body){.position = {1 + far, 0, 0}, .velocity = {0, 1e-6, 0}, .mass = 1e-30});
    flight_add(flight, (Body){.position = {1, 0, far}, .velocity = {0, 1e-6, 0}});
    flight_run(flight, 200);
    assert_int_equal(flight->span.halt, HALT_NONE);
    assert_between(distance_of(flight, 0, (Vector){1, 0, 0}), 0.0, 0.0);
    assert_between(distance_of(flight, 1, (Vector){1 + far, 0, 0}), 0.0, tolerance);
    assert_between(distance_of(flight, 2, (Vector){1, 0, far}), 0.0, tolerance);
}

/* Half the period of an orbit whose axis is half their distance. */
BOTH(points_that_fall_straight_together_halt_it_when_they_meet)
{
    flight_add(flight, (Body){.position = {0.1, 0.2, 0.3}, .mass = 0.3});
    flight_add(flight, (Body){.position = {0.4, 0.6, 1.5}, .mass = 0.7});
    assert_near(flight_run(flight, 300), PI * pow(0.65, 1.5), 0.25 * FLIGHT_TICK);
    assert_int_equal(flight->span.halt, HALT_MEETING);
}

BOTH(so_does_dust_that_falls_straight_onto_a_star)
{
    flight_add(flight, (Body){.position = {5, 0, 0}, .velocity = {0, 0.4, 0}});
    flight_add(flight, (Body){.position = {0.6, 0.8, 0}});
    flight_add(flight, (Body){.mass = 1});
    assert_near(flight_run(flight, 300), PI * pow(0.5, 1.5), FLIGHT_TICK);
    assert_int_equal(flight->span.halt, HALT_MEETING);
    assert_int_equal(flight->span.pair.first, 1);
    assert_int_equal(flight->span.pair.second, 2);
}

/* Some hundred million laps, which no stepping would finish. */
BOTH(a_hard_binary_in_a_crowd_costs_nothing_and_keeps_its_orbit)
{
    Random random = {.state = 3};
    flight_add_binary(flight, (Body){.velocity = {0.1, 0, 0}, .mass = 0.1}, 1e-7, 0.3);
    flight_add_ball(flight, &random, 18, 0.05);
    flight_run(flight, 50);
    assert_int_equal(flight->span.halt, HALT_NONE);
    assert_false(flight->span.crawls);
    assert_near(flight_axis(flight, 0, 1) / 1e-7, 1.0, 1e-6);
}

BOTH(a_passing_star_splits_a_binary_and_the_energy_holds)
{
    flight_add_binary(flight, (Body){.mass = 1}, 1e-4, 0.0);
    flight_add(flight, (Body){.position = {-3, 1e-4, 0}, .velocity = {150, 0, 0}, .mass = 1});
    const double before = flight_energy(flight);
    flight_run(flight, 4);
    assert_near(flight_energy(flight) / before, 1.0, tolerance);
    assert_between(fabs(flight_axis(flight, 0, 1) / 1e-4 - 1.0), 0.05, INFINITY);
}

/* Round a circular binary of two halves, Jacobi's constant is kept. Round a point it would not be.
 */
static double jacobi_of(const Flight *flight, double rate)
{
    const Body dust = bodies_at(&flight->bodies, 2);
    return 0.5 * vector_dot(dust.velocity, dust.velocity) -
           0.5 / distance_of(flight, 0, dust.position) -
           0.5 / distance_of(flight, 1, dust.position) -
           rate * vector_cross(dust.position, dust.velocity).z;
}

BOTH(dust_beside_a_joined_binary_feels_both_stars)
{
    const double axis = 0.01, rate = pow(axis, -1.5);
    flight->dynamics.tick = 1.0; /* So that they are tight. */
    flight_add_binary(flight, (Body){.mass = 1}, axis, 0.0);
    flight_add(flight,
               (Body){.position = {3 * axis, 0, 0}, .velocity = {0, sqrt(1 / (3 * axis)), 0}});
    const double before = jacobi_of(flight, rate);
    flight_run(flight, 10);
    assert_near(jacobi_of(flight, rate) / before, 1.0, 10.0 * tolerance);
}

BOTH(bodies_with_radii_halt_it_as_they_touch)
{
    flight->dynamics.collides = true;
    flight_add(flight, (Body){.position = {-1, 0, 0}, .velocity = {7, 0, 0}, 1e-12, 1e-5});
    flight_add(flight, (Body){.position = {0, 1.8e-5, 0}, .mass = 1e-12, .radius = 1e-5});
    assert_near(flight_run(flight, 100), 1.0 / 7.0, 1e-5);
    assert_int_equal(flight->span.halt, HALT_CONTACT);
    assert_int_equal(flight->span.contacts.items[0].second, 1);
}

static void add_crowd(Flight *flight, size_t dust)
{
    Random random = {.state = 7};
    flight_add_binary(flight, (Body){.position = {0.2, 0, 0}, .mass = 0.1}, 1e-6, 0.5);
    flight_add_ball(flight, &random, flight->type == &radau_integrator ? 9 : 150, 0.006);
    flight_add_ball(flight, &random, dust, 0.0);
}

BOTH(massless_bodies_change_no_bit_of_the_others)
{
    Flight dusty;
    flight_start(&dusty, flight->type, flight->dynamics.compute);
    add_crowd(flight, 0);
    add_crowd(&dusty, 70);
    flight_run(flight, 20);
    flight_run(&dusty, 20);
    const size_t count = flight->bodies.count;
    assert_int_equal(flight_hash(&dusty, count), flight_hash(flight, count));
    flight_stop(&dusty);
}

BOTH(deadlines_change_no_bit)
{
    Flight hurried;
    flight_start(&hurried, flight->type, flight->dynamics.compute);
    hurried.span.deadline = 0.0;
    add_crowd(flight, 400);
    add_crowd(&hurried, 400);
    flight_run(flight, 10);
    flight_run(&hurried, 10);
    const size_t count = flight->bodies.count;
    assert_true(hurried.calls > flight->calls);
    assert_int_equal(flight_hash(&hurried, count), flight_hash(flight, count));
    flight_stop(&hurried);
}

static uint64_t hash_both(Compute compute)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        Flight flight;
        flight_start(&flight, subjects[i].type, compute);
        add_crowd(&flight, 601);
        flight_run(&flight, 3);
        hash ^= flight_hash(&flight, flight.bodies.count);
        flight_stop(&flight);
    }
    return hash;
}

TEST(the_bits_are_the_same_on_any_threads_and_lanes)
{
    assert_same_everywhere(hash_both);
}

int main(void)
{
    unit_keep_threaded_tests();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plunge_of_any_depth_comes_back_to_its_start),
        cmocka_unit_test(so_does_a_massless_body_and_one_round_a_fixed_star),
        cmocka_unit_test(points_that_fall_straight_together_halt_it_when_they_meet),
        cmocka_unit_test(so_does_dust_that_falls_straight_onto_a_star),
        cmocka_unit_test(a_hard_binary_in_a_crowd_costs_nothing_and_keeps_its_orbit),
        cmocka_unit_test(a_passing_star_splits_a_binary_and_the_energy_holds),
        cmocka_unit_test(dust_beside_a_joined_binary_feels_both_stars),
        cmocka_unit_test(bodies_with_radii_halt_it_as_they_touch),
        cmocka_unit_test(massless_bodies_change_no_bit_of_the_others),
        cmocka_unit_test(deadlines_change_no_bit),
        cmocka_unit_test(the_bits_are_the_same_on_any_threads_and_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
