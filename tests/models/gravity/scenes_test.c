/* Whole scenes: published orbits, long runs, the same bytes everywhere, and awkward input. */
#include <string.h>

#include "base/scalar.h"
#include "models/rig.h"

/* Ten minutes of ten seeds takes too long under a sanitizer, which finds no more in them. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SPLASH_SEEDS 1
#else
#define SPLASH_SEEDS 10
#endif

/* Hairer, Lubich and Wanner, Geometric Numerical Integration, I.2. */
TEST(jupiter_reaches_its_published_place)
{
    Scene *scene =
        LOAD_SCENE("solar", "time.dt=0.25", "time.substeps=1000", "time.integrator=verlet");
    Rig rig = rig_start(scene, 1);
    assert_near(rig.snapshot.energy, -3.21545318e-8, 1e-16);
    rig_run(&rig, 800);
    assert_near(rig.snapshot.time, 200000.0, 0.0);
    assert_string_equal(rig.snapshot.records.items[1].name, "Jupiter");
    assert_vector_near(rig_position(&rig, 1), ((Vector){2.611079570, -5.079525497, -2.244720678}),
                       1e-3);
    assert_near(rig.snapshot.energy, -3.21545318e-8, 1e-15);
    rig_stop(&rig);
    scene_destroy(scene);
}

/* Chenciner and Montgomery (2000). In a third of a period each body takes another's place. */
TEST(the_figure_eight_closes)
{
    const Vector starts[] = {{0.97000436, -0.24308753, 0}, {-0.97000436, 0.24308753, 0}, {0, 0, 0}};
    Scene *scene = LOAD_SCENE("eight");
    Rig rig = rig_start(scene, 1);
    for (size_t third = 1; third <= 3; third++) {
        rig_run(&rig, 160);
        for (size_t i = 0; i < 3; i++) {
            assert_vector_near(rig_position(&rig, i), starts[(i + 2 * third) % 3], 1e-5);
        }
    }
    assert_near(rig.snapshot.time, 6.32591398, 1e-7);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(ten_minutes_of_splash_lose_no_planet_and_heap_few_on_the_star)
{
    Scene *scene = LOAD_SCENE("splash");
    for (uint64_t seed = 1; seed <= SPLASH_SEEDS; seed++) {
        Rig rig = rig_start(scene, seed);
        rig_run(&rig, (size_t)10 * 60 * TICKS_PER_SECOND);
        assert_int_equal(rig.snapshot.records.count, 1 + 36);
        int on_the_star = 0;
        double farthest = 0.0;
        for (size_t i = 1; i <= 36; i++) {
            /* Up to two planets deep. */
            const double distance = vector_length(rig_position(&rig, i));
            on_the_star += distance < 1.0 + 4.0 * 0.3;
            farthest = fmax(farthest, distance);
        }
        print_message("# seed %d: %d on the star, the farthest at %.2f\n", (int)seed, on_the_star,
                      farthest);
        assert_between(farthest, 0.0, 20.0 + 2.0 * 0.15);
        assert_between(on_the_star, 0, 8);
        rig_stop(&rig);
    }
    scene_destroy(scene);
}

static uint64_t hash_scenes(Compute compute)
{
    static const char *const laws[] = {"gravity.law=shifted", "gravity.law=newton"};
    static const char *const precisions[] = {"time.precision=single", "time.precision=double"};
    uint64_t hash = rig_hash_run(0, LOAD_SCENE("splash"), compute, 100);
    hash = rig_hash_run(hash, LOAD_SCENE("solar"), compute, 100);
    for (size_t i = 0; i < 4; i++) {
        hash = rig_hash_run(hash,
                            LOAD_SCENE(i % 3 ? "splash" : "splash3d", "scene.count=1100",
                                       "time.warmup=0", laws[i / 2], precisions[i % 2]),
                            compute, 1);
    }
    return hash;
}

TEST(the_state_is_the_same_bytes_everywhere)
{
    assert_same_everywhere(hash_scenes);
}

TEST(looking_changes_nothing_and_the_seed_does)
{
    Scene *scene = LOAD_SCENE("splash", "time.warmup=0");
    Rig rigs[] = {rig_start(scene, 1), rig_start(scene, 1), rig_start(scene, 2)};
    for (int tick = 0; tick < 200; tick++) {
        rig_run(&rigs[0], 1);
    }
    rig_run(&rigs[1], 200);
    rig_run(&rigs[2], 200);
    assert_vector_near(rig_position(&rigs[0], 9), rig_position(&rigs[1], 9), 0.0);
    assert_true(rig_position(&rigs[0], 9).x != rig_position(&rigs[2], 9).x);
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        rig_stop(&rigs[i]);
    }
    scene_destroy(scene);
}

TEST(the_warm_up_is_steps_taken_before_time_zero)
{
    Scene *warmed = LOAD_SCENE("splash", "time.warmup=30");
    Scene *cold = LOAD_SCENE("splash", "time.warmup=0", "time.substeps=3");
    Rig first = rig_start(warmed, 1);
    Rig second = rig_start(cold, 1);
    rig_run(&second, 10);
    assert_near(first.snapshot.time, 0.0, 0.0);
    assert_near(second.snapshot.time, 30.0, 0.0);
    assert_vector_near(rig_position(&first, 5), rig_position(&second, 5), 0.0);
    rig_stop(&first);
    rig_stop(&second);
    scene_destroy(warmed);
    scene_destroy(cold);
}

static void check_runs_and_takes_a_planet(const Scene *scene, size_t count)
{
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, 15);
    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(0.0f, 0.0f)});
    rig_run(&rig, 15);
    assert_int_equal(rig.snapshot.spheres.count, count + 1);
    assert_between(rig.snapshot.framing.radius, 1.0, 1e7);
    for (size_t i = 0; i <= count; i++) {
        assert_between(vector_length(rig_vector(rig.snapshot.spheres.items[i].center)), 0.0, 1e7);
        assert_between(rig.snapshot.spheres.items[i].radius, 1e-3, STAGE_RADIUS);
    }
    rig_stop(&rig);
}

TEST(the_fewest_bodies_work)
{
    for (size_t count = 0; count <= 2; count++) {
        Scene *scene = LOAD_SCENE("splash");
        scene->count = count;
        check_runs_and_takes_a_planet(scene, count + 1);
        rig_gravity(scene)->system.star_mass = 0.0;
        check_runs_and_takes_a_planet(scene, count);
        scene_destroy(scene);
    }
}

TEST(massless_and_coincident_bodies_work)
{
    static const size_t counts[] = {0, 1, 2, 70};
    for (size_t i = 0; i < 4 * COUNT_OF(counts); i++) {
        TableBody rows[70];
        for (size_t row = 0; row < COUNT_OF(rows); row++) {
            rows[row] = (TableBody){.mass = (double)(i % 2), .radius = i % 4 < 2 ? 0.0 : 0.1};
        }
        Scene scene = rig_table_scene(rows, counts[i / 4]);
        scene.time.precision = PRECISION_SINGLE;
        scene.time.speed_limit = 1.0;
        rig_gravity(&scene)->collisions.method = COLLISIONS_COMBINED;
        check_runs_and_takes_a_planet(&scene, counts[i / 4]);
    }
}

TEST(a_crowd_shares_the_mass_and_area_of_a_few)
{
    Scene *scene = LOAD_SCENE("splash", "scene.count=3200", "system.crowd=200", "time.warmup=0");
    Rig rig = rig_start(scene, 1);
    for (size_t i = 1; i <= 3200; i++) {
        assert_between(rig.snapshot.records.items[i].mass, 20.0 / 16, 70.0 / 16);
        assert_between(rig.snapshot.records.items[i].radius, 0.1 / 4, 0.3 / 4);
    }
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(radii_too_large_for_the_repulsion_are_refused)
{
    Scene *scene = LOAD_SCENE("splash", "system.star_radius=9.9");
    rig_expect_refusal(scene, "less than 10");
    rig_gravity(scene)->collisions.method = COLLISIONS_REFLECT;
    Rig rig = rig_start(scene, 1);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_number_too_large_is_refused_with_its_line)
{
    TableBody rows[] = {{.mass = 1.0}, {.position = {0, -1e200, 0}}};
    const Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    rig_expect_refusal(&scene, "bodies.csv:3: ");
}

TEST(a_run_that_blows_up_ends_with_an_error)
{
    TableBody rows[] = {{.position = {30, 0, 0}, .mass = 1.0}};
    Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    rig_gravity(&scene)->wall =
        (WallSettings){.law = WALL_QUADRATIC, .distance = 20.0, .strength = 1e9};
    Rig rig = rig_start(&scene, 1);
    Error error = {0};
    for (int tick = 0; tick < 10 && model_tick(rig.model, &error); tick++) {
    }
    assert_int_equal(error.kind, ERROR_RUNTIME);
    assert_non_null(strstr(error.message, "no longer finite"));
    rig_stop(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jupiter_reaches_its_published_place),
        cmocka_unit_test(the_figure_eight_closes),
        cmocka_unit_test(ten_minutes_of_splash_lose_no_planet_and_heap_few_on_the_star),
        cmocka_unit_test(the_state_is_the_same_bytes_everywhere),
        cmocka_unit_test(looking_changes_nothing_and_the_seed_does),
        cmocka_unit_test(the_warm_up_is_steps_taken_before_time_zero),
        cmocka_unit_test(the_fewest_bodies_work),
        cmocka_unit_test(massless_and_coincident_bodies_work),
        cmocka_unit_test(a_crowd_shares_the_mass_and_area_of_a_few),
        cmocka_unit_test(radii_too_large_for_the_repulsion_are_refused),
        cmocka_unit_test(a_number_too_large_is_refused_with_its_line),
        cmocka_unit_test(a_run_that_blows_up_ends_with_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
