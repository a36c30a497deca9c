/* Orbital elements against Kepler's laws, and the scenes that are made of them. */
#include <math.h>
#include <string.h>

#include "models/gravity/system/elements.h"
#include "models/rig.h"

static const double RADIANS = PI / 180.0;

static OrbitalElements any_elements(Random *random, int trial)
{
    static const double eccentricities[] = {0.0, 0.3, 0.9, 1.0, 1.2, 6.0};
    static const double inclinations[] = {0.0, 37.0, 90.0, 120.0, 180.0};
    OrbitalElements elements = {.a = NAN, .mean_anomaly = NAN};
    elements.e = eccentricities[trial % 6];
    elements.inclination = inclinations[trial % 5];
    elements.q = random_between(random, 0.1, 10.0);
    elements.node = random_between(random, -360.0, 360.0);
    elements.periapsis = random_between(random, -360.0, 360.0);
    elements.anomaly = random_between(random, -95.0, 95.0);
    return elements;
}

/* The angular momentum and the eccentricity vector fix the conic, and its plane. */
TEST(a_state_has_the_integrals_of_its_elements)
{
    Random random = {1};
    for (int trial = 0; trial < 600; trial++) {
        const OrbitalElements given = any_elements(&random, trial);
        const double mu = random_between(&random, 0.1, 40.0);
        Error error;
        assert_null(elements_fault(&given, &error));
        const Orbit orbit = elements_to_orbit(&given, mu);
        const double i = given.inclination * RADIANS;
        const Vector node = {cos(given.node * RADIANS), sin(given.node * RADIANS), 0.0};
        const Vector pole = {sin(i) * node.y, -sin(i) * node.x, cos(i)};
        const Vector ahead = vector_cross(pole, node);
        const double w = given.periapsis * RADIANS;
        const double u = w + given.anomaly * RADIANS;
        const Vector h = vector_cross(orbit.position, orbit.velocity);
        const Vector outward = vector_direction(orbit.position, (Vector){0});
        assert_vector_near(vector_scale(h, 1.0 / sqrt(mu * given.q * (1.0 + given.e))), pole,
                           1e-13);
        assert_vector_near(outward, vector_along(vector_scale(node, cos(u)), ahead, sin(u)), 1e-13);
        assert_vector_near(
            vector_subtract(vector_scale(vector_cross(orbit.velocity, h), 1.0 / mu), outward),
            vector_along(vector_scale(node, given.e * cos(w)), ahead, given.e * sin(w)), 1e-13);
    }
}

/* The second and third laws: the mean anomaly grows by sqrt(mu / |a|^3) in a unit of time. */
TEST(the_mean_anomaly_is_the_time_since_periapsis)
{
    Random random = {2};
    for (int trial = 0; trial < 600; trial++) {
        OrbitalElements given = any_elements(&random, trial);
        given.e = given.e == 1.0 ? 0.6 : given.e;
        given.anomaly = 0.0;
        const Orbit start = elements_to_orbit(&given, 2.0);
        given.anomaly = NAN;
        given.mean_anomaly = random_between(&random, 5.0, 355.0);
        const double a = fabs(given.q / (1.0 - given.e));
        const Orbit later =
            kepler_advance(start, given.mean_anomaly * RADIANS * sqrt(a * a * a / 2.0));
        const Orbit placed = elements_to_orbit(&given, 2.0);
        assert_vector_near(placed.position, later.position, 1e-12 * vector_length(later.position));
        assert_vector_near(placed.velocity, later.velocity, 1e-12 * vector_length(later.velocity));
    }
}

static double longitude_of(const Rig *rig, size_t body, size_t host)
{
    const Vector offset = vector_subtract(rig_position(rig, body), rig_position(rig, host));
    return atan2(offset.y, offset.x);
}

/* The sidereal periods, in days, are those of NASA's planetary fact sheets. */
TEST(the_planets_keep_their_periods_and_the_earth_its_moon)
{
    enum {
        EARTH = 3,
        MOON = 4,
        BODIES = 10,
        DAYS_PER_TICK = 8,
        TICKS = 7600, /* A lap of Neptune's: 166 years. */
    };
    static const double published[BODIES] = {0,       87.969,   224.701,  365.256, 27.3217,
                                             686.980, 4332.589, 10759.22, 30685.4, 60189.0};
    Scene *scene = LOAD_SCENE("planets", "ring.count=0", "time.dt=8", "time.substeps=1");
    Rig rig = rig_start(scene, 1);
    double last[BODIES];
    double swept[BODIES] = {0};
    double period[BODIES] = {0};
    for (int tick = 0; tick <= TICKS; tick++) {
        for (size_t body = 1; body < BODIES; body++) {
            const double now = longitude_of(&rig, body, body == MOON ? EARTH : 0);
            const double step = tick > 0 ? remainder(now - last[body], 2.0 * PI) / (2.0 * PI) : 0.0;
            const double laps = floor(swept[body] + step);
            if (laps > floor(swept[body])) {
                period[body] = DAYS_PER_TICK * (tick - 1 + (laps - swept[body]) / step) / laps;
            }
            swept[body] += step;
            last[body] = now;
        }
        const double moon = vector_distance(rig_position(&rig, MOON), rig_position(&rig, EARTH));
        assert_between(moon * ASTRONOMICAL_UNIT, 355e6, 408e6);
        rig_run(&rig, 1);
    }
    for (size_t body = 1; body < BODIES; body++) {
        print_message("%s: %+.3f%%\n", rig.snapshot.records.items[body].name,
                      100.0 * (period[body] / published[body] - 1.0));
        assert_near(period[body] / published[body], 1.0, 0.005);
    }
    rig_stop(&rig);
    scene_destroy(scene);
}

/* A small libration takes sqrt(4 / (27 mu)) of Jupiter's years: 148 of ours. Larger ones are
 * slower.
 */
TEST(the_trojans_librate_about_their_points)
{
    enum {
        JUPITER = 1,
        BODIES = 4 + 2 * 30,
        YEARS = 600,
    };
    Scene *scene = LOAD_SCENE("trojans", "ring Greeks.count=30", "ring Trojans.count=30",
                              "ring horseshoes.count=0", "time.dt=1", "time.substeps=1");
    Rig rig = rig_start(scene, 1);
    double side[BODIES];
    int crossings[BODIES] = {0};
    bool beyond[BODIES];
    for (int year = 0; year < YEARS; year++, rig_run(&rig, 1)) {
        for (size_t body = 2; body < BODIES; body++) {
            const double lead =
                remainder(longitude_of(&rig, body, 0) - longitude_of(&rig, JUPITER, 0), 2.0 * PI) /
                RADIANS;
            side[body] = year == 0 ? copysign(1.0, lead) : side[body];
            assert_between(side[body] * lead, 15.0, 160.0);
            crossings[body] += year > 0 && beyond[body] != (fabs(lead) > 60.0);
            beyond[body] = fabs(lead) > 60.0;
        }
        assert_near(rig.snapshot.spheres.items[JUPITER].center.y, 0.0, 1e-4);
    }
    for (size_t body = 2; body < BODIES; body++) {
        assert_between(crossings[body], 6, body < 4 ? 9 : YEARS);
    }
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_saved_system_has_each_body_once_and_keeps_its_looks)
{
    Scene *scene =
        LOAD_SCENE("binary", "ring inner.count=20", "ring outer.count=20", "ring inner.thickness=0",
                   "ring outer.thickness=0", "body Helen.tilt=40");
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, 10);
    rig_save(&rig, scene);
    Scene *saved = LOAD_SCENE("gravitty-001.ini");
    Rig resumed = rig_start(saved, 1);
    assert_int_equal(resumed.snapshot.records.count, 43);
    assert_true(rig_distance(&rig, &resumed) == 0.0);
    assert_int_equal(resumed.snapshot.globes.count, 1);
    const Globe *globe = resumed.snapshot.globes.items;
    assert_int_equal(globe->surface, PLANET_BANDED);
    assert_near(globe->ring_outer, 2.2, 1e-6);
    assert_near(globe->pole.z, cos(40.0 * RADIANS), 1e-6);
    rig_stop(&resumed);
    rig_stop(&rig);
    scene_destroy(saved);
    scene_destroy(scene);
    rig_forget();
}

TEST(a_body_named_earth_looks_like_it_unless_told_otherwise)
{
    Scene *scene = LOAD_SCENE("planets", "body Earth.color=auto", "body Mars.surface=cloud",
                              "body Saturn.ring_outer=0");
    Rig rig = rig_start(scene, 1);
    const Globe *globes = rig.snapshot.globes.items;
    assert_int_equal(rig.snapshot.globes.count, 9);
    assert_true(globes[2].surface == PLANET_OCEAN && globes[2].map == MAP_EARTH);
    assert_true(globes[2].color.blue > globes[2].color.green &&
                globes[2].color.green > globes[2].color.red);
    assert_true(globes[4].surface == PLANET_CLOUD && globes[4].map == MAP_BY_CHANCE);
    assert_true(globes[6].ring_outer <= globes[6].ring_inner);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(an_orrery_draws_the_planets_apart_and_in_order)
{
    Scene *scene = LOAD_SCENE("planets");
    Rig rig = rig_start(scene, 1);
    const Sphere *spheres = rig.snapshot.spheres.items;
    float inner = 0.0f;
    for (size_t body = 1; body < 10; body += body == 3 ? 2 : 1) {
        const float distance = vec3f_distance(spheres[body].center, spheres[0].center);
        assert_between(distance, inner + 1.0f, STAGE_RADIUS);
        inner = distance;
    }
    assert_between(vec3f_distance(spheres[4].center, spheres[3].center),
                   spheres[3].radius + spheres[4].radius, 1.5);
    assert_int_equal(rig.snapshot.trails.count, 8);
    rig_stop(&rig);
    scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_has_the_integrals_of_its_elements),
        cmocka_unit_test(the_mean_anomaly_is_the_time_since_periapsis),
        cmocka_unit_test(the_planets_keep_their_periods_and_the_earth_its_moon),
        cmocka_unit_test(the_trojans_librate_about_their_points),
        cmocka_unit_test(a_saved_system_has_each_body_once_and_keeps_its_looks),
        cmocka_unit_test(a_body_named_earth_looks_like_it_unless_told_otherwise),
        cmocka_unit_test(an_orrery_draws_the_planets_apart_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
