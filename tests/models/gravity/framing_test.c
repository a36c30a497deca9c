/* The view holds what matters, whatever the table or the keys. */
#include <string.h>

#include "base/portable_math.h"
#include "base/random_vector.h"
#include "base/scalar.h"
#include "models/rig.h"
#include "view/camera.h"

/* Whether a sphere's centre is in the orbit camera's window. */
static bool is_in_view(const Snapshot *snapshot, size_t sphere)
{
    Camera camera;
    camera_reset(&camera, CAMERA_ORBIT);
    const View view = camera_view(&camera, snapshot, 16.0f / 9.0f);
    const Vector sight =
        vector_subtract(rig_vector(snapshot->spheres.items[sphere].center), rig_vector(view.eye));
    const double depth = vector_dot(sight, rig_vector(view.forward));
    return fabs(vector_dot(sight, rig_vector(view.right))) < depth * view.half_width &&
           fabs(vector_dot(sight, rig_vector(view.up))) < depth * view.half_height;
}

static size_t count_in_view(const Snapshot *snapshot)
{
    size_t count = 0;
    for (size_t i = 0; i < snapshot->spheres.count; i++) {
        count += is_in_view(snapshot, i);
    }
    return count;
}

static Vector drawn_offset(const Snapshot *snapshot, size_t from, size_t to)
{
    return vector_subtract(rig_vector(snapshot->spheres.items[to].center),
                           rig_vector(snapshot->spheres.items[from].center));
}

/* In the sum of their drawn radii. */
static double drawn_gap(const Snapshot *snapshot, size_t a, size_t b)
{
    const Sphere *spheres = snapshot->spheres.items;
    return vector_length(drawn_offset(snapshot, a, b)) / (spheres[a].radius + spheres[b].radius);
}

TEST(a_moon_is_drawn_apart_from_its_planet_and_on_its_true_side)
{
    TableBody rows[] = {{.mass = 1.989e30},
                        {.position = {1.496e11}, .velocity = {0, 29780}, .mass = 5.972e24},
                        {.position = {1.499844e11}, .velocity = {0, 30802}, .mass = 7.342e22}};
    Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    scene.gravity.constant = 6.6743e-11;
    scene.time.dt = 5000.0;
    Rig rig = rig_start(&scene, 1);
    for (int tick = 0; tick < 900; tick += 10) {
        assert_int_equal(count_in_view(&rig.snapshot), 3);
        assert_between(drawn_gap(&rig.snapshot, 1, 2), 1.5, 3.0);
        const Vector truly = vector_subtract(rig_position(&rig, 2), rig_position(&rig, 1));
        assert_near(vector_length(truly), 3.8e8, 0.3e8);
        assert_vector_near(vector_direction(drawn_offset(&rig.snapshot, 1, 2), (Vector){0}),
                           vector_direction(truly, (Vector){0}), 1e-4);
        rig_run(&rig, 10);
    }
    rig_stop(&rig);
}

TEST(many_moons_keep_their_order_and_do_not_crowd_out_the_star)
{
    TableBody rows[32] = {{.mass = 1.0}, {.position = {1}, .velocity = {0, 1}, .mass = 1e-3}};
    for (size_t i = 2; i < COUNT_OF(rows); i++) {
        const double axis = 5e-4 * (double)i;
        rows[i] = (TableBody){.position = {1.0 + axis}, .velocity = {0, 1.0 + sqrt(1e-3 / axis)}};
    }
    const Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    Rig rig = rig_start(&scene, 1);
    assert_true(is_in_view(&rig.snapshot, 0) && is_in_view(&rig.snapshot, 1));
    assert_true(drawn_gap(&rig.snapshot, 1, 2) > 1.5);
    for (size_t i = 3; i < COUNT_OF(rows); i++) {
        assert_true(drawn_offset(&rig.snapshot, i - 1, i).x > 0.0);
    }
    assert_true(drawn_offset(&rig.snapshot, 1, COUNT_OF(rows) - 1).x < 0.4 * STAGE_RADIUS);
    rig_stop(&rig);
}

TEST(an_escaper_is_let_go_and_the_pair_that_recoils_is_kept)
{
    TableBody rows[] = {{.position = {0.5}, .velocity = {-1, 1}, .mass = 2.0},
                        {.position = {-0.5}, .velocity = {-1, -1}, .mass = 2.0},
                        {.position = {3}, .velocity = {4}, .mass = 1.0}};
    const Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    Rig rig = rig_start(&scene, 1);
    for (int tick = 0; tick < 3000; tick += 20) {
        assert_true(is_in_view(&rig.snapshot, 0) && is_in_view(&rig.snapshot, 1));
        assert_true(tick > 60 || is_in_view(&rig.snapshot, 2));
        rig_run(&rig, 20);
    }
    assert_near(rig.snapshot.framing.radius, STAGE_RADIUS, 0.01);
    rig_stop(&rig);
}

typedef enum TableShape {
    SHAPE_COLD,
    SHAPE_WARM,
    SHAPE_EXPLODING,
    SHAPE_HIERARCHY,
    SHAPE_COUNT,
} TableShape;

/* For G = 1, and a mass and a size of about 1. In a hierarchy each body circles an earlier one. */
static Body random_body(Random *random, TableShape shape, const Body *earlier, size_t index,
                        double range)
{
    const double speeds[] = {[SHAPE_WARM] = 0.6, [SHAPE_EXPLODING] = 10.0, [SHAPE_HIERARCHY] = 0.0};
    Body body = {.position = rig_random_vector(random, 1.0, 3),
                 .mass = index == 0 ? 1.0 : portable_pow(range, -random_unit(random))};
    body.velocity = rig_random_vector(random, speeds[shape], 3);
    if (shape == SHAPE_HIERARCHY && index > 0) {
        const Body host = earlier[random_bits(random) % min_size(index, 4)];
        const double axis = portable_pow(1e3, -random_unit(random));
        const Vector out = random_direction(random);
        const Vector ahead = vector_direction(vector_cross(out, random_direction(random)), out);
        body.position = vector_add(host.position, vector_scale(out, index == 1 ? 1.0 : axis));
        body.velocity = vector_add(host.velocity,
                                   vector_scale(ahead, sqrt(host.mass / max_double(axis, 0.05))));
    }
    return body;
}

/* Softened, as only the picture is on trial. It is far from the origin, and drifts fast. */
static Scene random_scene(Random *random, TableShape shape, TableBody *rows, size_t count)
{
    const double length = portable_pow(10.0, random_between(random, -10.0, 20.0));
    const double mass = portable_pow(10.0, random_between(random, -20.0, 30.0));
    const double speed = portable_pow(10.0, random_between(random, -3.0, 5.0));
    const double range = portable_pow(1e3, (double)(random_bits(random) % 4));
    Body bodies[300];
    double total = 0.0;
    for (size_t i = 0; i < count; i++) {
        bodies[i] = random_body(random, shape, bodies, i, range);
        const Vector at =
            vector_scale(vector_add(bodies[i].position, (Vector){500, 0, 90}), length);
        const Vector going =
            vector_scale(vector_add(bodies[i].velocity, (Vector){0, 40, 0}), speed);
        rows[i] = (TableBody){.position = {at.x, at.y, at.z},
                              .velocity = {going.x, going.y, going.z},
                              .mass = bodies[i].mass * mass};
        total += bodies[i].mass;
    }
    Scene scene = rig_table_scene(rows, count);
    scene.gravity.constant = speed * speed * length / (mass * total);
    scene.gravity.softening = 0.03 * length;
    scene.time.dt = 0.01 * length / speed;
    scene.time.substeps = 2;
    scene.time.precision = PRECISION_SINGLE;
    return scene;
}

/* A quarter of the bodies are always kept, and three quarters of those shown. */
TEST(no_random_table_draws_an_empty_picture)
{
    static const size_t counts[] = {2, 3, 3, 4, 5, 7, 12, 32, 300};
    static const uint64_t ejections[] = {1003, 1975}; /* These throw a body out of a disc. */
    for (size_t run = 0; run < COUNT_OF(ejections) + 3 * COUNT_OF(counts) * SHAPE_COUNT; run++) {
        const uint64_t seed =
            run < COUNT_OF(ejections) ? ejections[run] : run - COUNT_OF(ejections);
        Random random = {seed};
        TableBody rows[300];
        const size_t count = counts[seed % COUNT_OF(counts)];
        const Scene scene = random_scene(&random, (TableShape)(seed % SHAPE_COUNT), rows, count);
        Rig rig = rig_start(&scene, seed);
        for (int tick = 0; tick < (count > 100 ? 200 : 1000); tick += 25) {
            const size_t seen = count_in_view(&rig.snapshot);
            if (seen < (tick == 0 ? max_size(count / 2, 2) : max_size(count * 3 / 16, 1))) {
                fail_msg("seed %d, tick %d: %zu of %zu in view", (int)seed, tick, seen, count);
            }
            rig_run(&rig, 25);
        }
        rig_stop(&rig);
    }
}

TEST(galaxies_stay_in_view_whatever_their_keys)
{
    static const struct {
        const char *key;
        double share;
    } cases[] = {{"galaxies.closest=10", 0.9}, {"galaxies.closest=1000", 0.45},
                 {"galaxies.mass=1e6", 0.9},   {"galaxies.radius=1e-3", 0.45},
                 {"galaxies.ratio=0.01", 0.9}, {"galaxies.eccentricity=100", 0.3},
                 {"gravity.G=1e8", 0.9}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = LOAD_SCENE("galaxy", "scene.count=200", cases[i].key);
        Rig rig = rig_start(scene, 1);
        for (int tick = 0; tick < 600; tick += 100) {
            rig_run(&rig, 100);
            if ((double)count_in_view(&rig.snapshot) < cases[i].share * 200) {
                fail_msg("%s, tick %d: %zu in view", cases[i].key, tick,
                         count_in_view(&rig.snapshot));
            }
        }
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

static void expect_step(Scene *scene, double dt, size_t substeps)
{
    assert_near(scene->time.dt, dt, 0.0);
    assert_int_equal(scene->time.substeps, substeps);
    scene_destroy(scene);
}

/* Times go as the root of R^3 / G M. */
TEST(a_built_in_step_follows_the_keys_unless_it_is_set)
{
    expect_step(LOAD_SCENE("galaxy", "galaxies.mass=1e6"), 0.0045 / 1024, 1);
    expect_step(LOAD_SCENE("galaxy", "galaxies.radius=4"), 0.0045 * 8, 1);
    expect_step(LOAD_SCENE("galaxy", "gravity.softening=0.03"), 0.0045 / 4, 4);
    expect_step(LOAD_SCENE("galaxy", "galaxies.mass=1e6", "time.dt=0.5"), 0.5, 1);
    expect_step(LOAD_SCENE("galaxy", "scene.count=100", "galaxies.mass=1.2"), 0.0045, 1);
    expect_step(LOAD_SCENE("splash", "scene.count=5000"), 1.0, 2);
    expect_step(LOAD_SCENE("splash", "gravity.G=16e-5"), 0.25, 2);
    expect_step(LOAD_SCENE("splash", "system.star_mass=1e6"), 1.0 / 16, 2);
    expect_step(LOAD_SCENE("gas", "gas.speed=8"), 0.025 / 8, 1);
}

static void expect_status(const Scene *scene, size_t ticks, const char *time, const char *constant)
{
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, ticks);
    if (!strstr(rig.snapshot.status, time) || !strstr(rig.snapshot.status, constant)) {
        fail_msg("%s", rig.snapshot.status);
    }
    rig_stop(&rig);
}

TEST(time_and_g_are_shown_with_the_units_that_are_known)
{
    Scene *solar = LOAD_SCENE("solar");
    expect_status(solar, 1, "t = 20 d", "G = 0.000295912 AU^3/(Msun d^2)");
    expect_status(solar, 100, "t = 5.476 yr", "G = 0.000295912 AU^3/(Msun d^2)");
    scene_destroy(solar);

    TableBody rows[] = {{.mass = 1.0}};
    Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    expect_status(&scene, 1, "t = 0.016  ", "G = 1");
    scene.data->bodies.units[QUANTITY_MASS] = unit_parse("Msun", QUANTITY_MASS);
    scene.data->bodies.units[QUANTITY_LENGTH] = unit_parse("pc", QUANTITY_LENGTH);
    scene.gravity.constant = 4.30091e-3; /* A parsec over a km/s is 977,792 years. */
    expect_status(&scene, 1, "t = 15.64 kyr", "G = 0.00430091 pc (km/s)^2/Msun");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moon_is_drawn_apart_from_its_planet_and_on_its_true_side),
        cmocka_unit_test(many_moons_keep_their_order_and_do_not_crowd_out_the_star),
        cmocka_unit_test(an_escaper_is_let_go_and_the_pair_that_recoils_is_kept),
        cmocka_unit_test(no_random_table_draws_an_empty_picture),
        cmocka_unit_test(galaxies_stay_in_view_whatever_their_keys),
        cmocka_unit_test(a_built_in_step_follows_the_keys_unless_it_is_set),
        cmocka_unit_test(time_and_g_are_shown_with_the_units_that_are_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
