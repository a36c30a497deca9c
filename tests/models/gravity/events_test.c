/* Event-driven collisions and the box wall. */
#include "base/scalar.h"
#include "models/rig.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED true
#else
#define SANITIZED false
#endif

/* One step a tick, and no gravity. */
static Scene coasting_scene(TableBody *rows, size_t count, double dt)
{
    Scene scene = rig_table_scene(rows, count);
    scene.time.dt = dt;
    scene.time.substeps = 1;
    scene.gravity.constant = 0.0;
    rig_gravity(&scene)->collisions.method = COLLISIONS_EVENT;
    return scene;
}

static double bounces_of(const Rig *rig)
{
    assert_string_equal(rig->snapshot.measures[0].column, "bounces");
    return rig->snapshot.measures[0].value;
}

/* As a share of the pair's radii. */
static double deepest_overlap(const Rig *rig)
{
    const BodyRecordList *records = &rig->snapshot.records;
    double deepest = 0.0;
    for (size_t i = 0; i < records->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const double d =
                vector_length(vector_subtract(rig_position(rig, i), rig_position(rig, j)));
            deepest =
                fmax(deepest, 1.0 - d / (records->items[i].radius + records->items[j].radius));
        }
    }
    return deepest;
}

static void check_in_box(const Rig *rig, const Scene *scene, double tolerance)
{
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        const BodyRecord *body = &rig->snapshot.records.items[i];
        for (size_t axis = 0; axis < 3; axis++) {
            const double side = rig_gravity(scene)->wall.distance *
                                (axis == 0 ? rig_gravity(scene)->wall.aspect : 1.0);
            assert_between(fabs(body->position[axis]) + body->radius, 0.0, side + tolerance);
        }
    }
}

/* A row of five that touch, struck from 2 away at speed 1 by one ball, or by two. */
TEST(newtons_cradle_is_exact)
{
    for (size_t struck = 1; struck <= 2; struck++) {
        TableBody rows[7];
        const size_t count = 5 + struck;
        for (size_t i = 0; i < count; i++) {
            rows[i] = (TableBody){.position = {(double)i - (i < struck ? 2.0 : 0.0)},
                                  .velocity = {i < struck},
                                  .mass = 1.0,
                                  .radius = 0.5};
        }
        const Scene scene = coasting_scene(rows, count, 0.75);
        Rig rig = rig_start(&scene, 1);
        rig_run(&rig, 8);
        for (size_t i = 0; i < count; i++) {
            assert_vector_near(rig_velocity(&rig, i), ((Vector){i >= 5, 0, 0}), 0.0);
            assert_vector_near(rig_position(&rig, i),
                               ((Vector){(double)i + (i >= 5 ? 4 : 0), 0, 0}), 0.0);
        }
        rig_stop(&rig);
    }
}

/* The longest flight crosses more cells than could ever be counted. */
TEST(a_bullet_that_crosses_the_whole_row_in_one_step_still_hits)
{
    enum {
        ROW = 40
    };
    static const double runs_up[] = {3.0, 1e3, 1e13};
    for (size_t run = 0; run < COUNT_OF(runs_up); run++) {
        const double speed = 2.0 * runs_up[run] + 1000.0;
        TableBody rows[1 + ROW] = {
            {.position = {-runs_up[run]}, .velocity = {speed}, .mass = 1.0, .radius = 0.5}};
        for (size_t i = 1; i <= ROW; i++) {
            rows[i] = (TableBody){.position = {3.0 * (double)i}, .mass = 1.0, .radius = 0.5};
        }
        const Scene scene = coasting_scene(rows, COUNT_OF(rows), 1.0);
        Rig rig = rig_start(&scene, 1);
        rig_run(&rig, 1);
        assert_near(bounces_of(&rig), ROW, 0.0);
        for (size_t i = 0; i < ROW; i++) {
            assert_vector_near(rig_velocity(&rig, i), (Vector){0}, 0.0);
            assert_near(rig_position(&rig, i).x, 3.0 * (double)i + 2.0, 1e-14 * speed);
        }
        assert_vector_near(rig_velocity(&rig, ROW), ((Vector){speed, 0, 0}), 0.0);
        rig_stop(&rig);
    }
}

/* Galperin (2003): at a mass ratio of 100^n, the bounces and wall hits spell out pi. */
TEST(two_blocks_and_a_wall_count_the_digits_of_pi)
{
    TableBody rows[] = {{.position = {-990}, .mass = 1.0, .radius = 1.0},
                        {.position = {-900}, .velocity = {-1}, .mass = 1e4, .radius = 1.0}};
    Scene scene = coasting_scene(rows, COUNT_OF(rows), 1500.0);
    rig_gravity(&scene)->wall = (WallSettings){.law = WALL_BOX, .distance = 1000.0, .aspect = 1.0};
    Rig rig = rig_start(&scene, 1);
    rig_run(&rig, 1);
    assert_near(bounces_of(&rig), 314.0 / 2.0, 0.0);
    rig_stop(&rig);
}

TEST(a_bounce_has_its_restitution_and_a_fixed_body_stays)
{
    for (int halves = 0; halves <= 2; halves++) {
        const double e = 0.5 * halves;
        TableBody rows[] = {
            {.velocity = {0.6, 0.8}, .mass = 1.0, .radius = 1.0},
            {.position = {3.0, 4.0}, .mass = 2.0, .radius = 1.0},
            {.position = {0, 0, 50}, .velocity = {0, 0, 1}, .mass = 1.0, .radius = 1.0},
            {.position = {0, 0, 60}, .mass = 1.0, .radius = 6.0, .fixed = true},
        };
        Scene scene = coasting_scene(rows, COUNT_OF(rows), 5.0);
        rig_gravity(&scene)->collisions.restitution = e;
        Rig rig = rig_start(&scene, 1);
        rig_run(&rig, 1);
        const Vector way = {0.6, 0.8, 0.0};
        assert_vector_near(rig_velocity(&rig, 0), vector_scale(way, (1.0 - 2.0 * e) / 3.0), 1e-15);
        assert_vector_near(rig_velocity(&rig, 1), vector_scale(way, (1.0 + e) / 3.0), 1e-15);
        assert_near(rig_position(&rig, 2).z, 53.0 - 2.0 * e, 1e-13);
        assert_near(rig_position(&rig, 3).z, 60.0, 0.0);
        assert_near(bounces_of(&rig), 2.0, 0.0);
        rig_stop(&rig);
    }
}

TEST(energy_holds_over_a_million_collisions)
{
    Scene *scene = LOAD_SCENE("gas", "scene.count=400", "gas.packing=0.5", "time.dt=10");
    Rig rig = rig_start(scene, 1);
    while (bounces_of(&rig) < (SANITIZED ? 2e4 : 1e6)) {
        rig_run(&rig, 1);
    }
    print_message("# the energy is off by %.1e\n", rig.snapshot.energy / 200.0 - 1.0);
    assert_near(rig.snapshot.energy, 0.5 * 400, 1e-9 * 0.5 * 400);
    assert_between(deepest_overlap(&rig), 0.0, 1e-12);
    check_in_box(&rig, scene, 1e-12);
    rig_stop(&rig);
    scene_destroy(scene);
}

/* Kolafa and Rottner (2006), for the bulk. */
TEST(the_pressure_matches_the_hard_disc_table)
{
    static const double table[] = {1.23614, 1.57037, 2.06326, 2.82933, 4.10636};
    Scene *scene =
        LOAD_SCENE("gas", "scene.count=2500", "gas.blast=0", "wall.aspect=1", "time.dt=2");
    scene->time.warmup = 3;
    for (size_t row = 0; row < (SANITIZED ? 1 : COUNT_OF(table)); row++) {
        rig_gravity(scene)->system.gas.packing = 0.1 * (double)(row + 1);
        Rig rig = rig_start(scene, 1);
        while (bounces_of(&rig) < 4e4) {
            rig_run(&rig, 1);
        }
        const double measured = rig.snapshot.measures[1].value;
        print_message("# %.4f for %.4f\n", measured, table[row]);
        assert_near(measured, table[row], 0.03 * table[row]);
        rig_stop(&rig);
    }
    scene_destroy(scene);
}

/* Giants and points among the rest, under gravity, with a fixed one in the middle. */
TEST(mixed_sizes_never_overlap_in_two_dimensions_or_three)
{
    enum {
        SIDE = 15
    };
    for (size_t dimensions = 2; dimensions <= 3; dimensions++) {
        Random random = {.state = dimensions};
        TableBody rows[SIDE * SIDE];
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            const Vector v = rig_random_vector(&random, 1.0, dimensions);
            const size_t row = i / SIDE;
            rows[i] =
                (TableBody){.position = {2.0 * (double)(i % SIDE) - 14, 2.0 * (double)row - 14},
                            .velocity = {v.x, v.y, v.z},
                            .mass = 1.0 + (double)(i % 3),
                            .radius = i % 28 == 0 ? 1.2 : 0.6 * random_unit(&random),
                            .fixed = i == COUNT_OF(rows) / 2};
        }
        Scene scene = coasting_scene(rows, COUNT_OF(rows), 1.5);
        scene.dimensions = dimensions;
        scene.gravity.constant = 0.01;
        rig_gravity(&scene)->wall =
            (WallSettings){.law = WALL_BOX, .distance = 16.0, .aspect = 1.1};
        Rig rig = rig_start(&scene, 1);
        for (int tick = 0; tick < 100; tick++) {
            rig_run(&rig, 1);
            assert_between(deepest_overlap(&rig), 0.0, 1e-11);
            check_in_box(&rig, &scene, 1e-12);
        }
        assert_between(bounces_of(&rig), 200.0, INFINITY);
        rig_stop(&rig);
    }
}

TEST(an_inelastic_gas_cools_without_collapsing)
{
    for (int tenths = 0; tenths <= 3; tenths += 3) {
        Scene *scene = LOAD_SCENE("gas", "scene.count=300", "gas.packing=0.5", "time.dt=2");
        rig_gravity(scene)->collisions.restitution = 0.1 * tenths;
        Rig rig = rig_start(scene, 1);
        rig_run(&rig, 50);
        assert_between(rig.snapshot.energy, 0.0, 0.01 * 150.0);
        assert_between(bounces_of(&rig), 300.0, 1e6);
        assert_between(deepest_overlap(&rig), 0.0, 1e-3);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

TEST(a_row_wedged_between_the_walls_does_not_stop_time)
{
    TableBody rows[4];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        rows[i] = (TableBody){.position = {2.0 * (double)i - 3.0}, .mass = 1.0, .radius = 1.0};
    }
    rows[0].velocity[0] = 0.01;
    Scene scene = coasting_scene(rows, COUNT_OF(rows), 1.0);
    rig_gravity(&scene)->wall = (WallSettings){.law = WALL_BOX, .distance = 4.0, .aspect = 1.0};
    Rig rig = rig_start(&scene, 1);
    rig_run(&rig, 10);
    assert_near(rig.snapshot.energy, 0.5e-4, 1e-18);
    check_in_box(&rig, &scene, 1e-12);
    rig_stop(&rig);
}

TEST(a_box_holds_the_bodies_under_the_other_methods_too)
{
    Scene *scene = LOAD_SCENE("gas", "scene.count=100", "gas.blast=0", "collisions.method=reflect",
                              "scene.dimensions=3", "time.dt=0.1");
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, 600);
    assert_near(rig.snapshot.energy, 50.0, 1e-10);
    check_in_box(&rig, scene, 0.5);
    assert_int_equal(rig.snapshot.wires.count, 12);
    rig_stop(&rig);
    scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(newtons_cradle_is_exact),
        cmocka_unit_test(a_bullet_that_crosses_the_whole_row_in_one_step_still_hits),
        cmocka_unit_test(two_blocks_and_a_wall_count_the_digits_of_pi),
        cmocka_unit_test(a_bounce_has_its_restitution_and_a_fixed_body_stays),
        cmocka_unit_test(energy_holds_over_a_million_collisions),
        cmocka_unit_test(the_pressure_matches_the_hard_disc_table),
        cmocka_unit_test(mixed_sizes_never_overlap_in_two_dimensions_or_three),
        cmocka_unit_test(an_inelastic_gas_cools_without_collapsing),
        cmocka_unit_test(a_row_wedged_between_the_walls_does_not_stop_time),
        cmocka_unit_test(a_box_holds_the_bodies_under_the_other_methods_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
