/* The fluid's slow checks: minutes of rough play, and the ends of its ranges. */
#include "base/scalar.h"
#include "models/fluid/maze.h"

/* Plays roughly for that long, and at once checks the bodies. Returns the worst error in area. */
static double play_and_check(const Scene *scene, uint64_t seed, size_t seconds, size_t *strays)
{
    Rig rig = fixture_start(scene, seed);
    const double rest_area = ring_area(fixture_ring(&rig, 0));
    Random random = {.state = seed};
    for (size_t ticks = 0; ticks < seconds * TICKS_PER_SECOND;) {
        ticks += fixture_roughhouse(&rig, &random);
        fixture_assert_contained(&rig);
    }
    assert_false(fixture_is_tangled(&rig));
    double worst = 0.0;
    for (size_t blob = 0; blob < fixture_blob_count(&rig); blob++) {
        const double share = ring_area(fixture_ring(&rig, blob)) / rest_area;
        assert_near(share, 1.0, 0.05);
        worst = max_double(worst, fabs(share - 1.0));
    }
    assert_between((double)fixture_water_in_bodies(&rig), 0.0,
                   0.005 * (double)fluid_settings(scene)->particles);
    *strays = max_size(*strays, fixture_water_in_bodies(&rig));
    rig_stop(&rig);
    return worst;
}

TEST(a_minute_of_throwing_and_stirring_leaves_the_bodies_whole)
{
    Scene *scene = LOAD_SCENE("floaty");
    double worst = 0.0;
    size_t strays = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        worst = max_double(worst, play_and_check(scene, seed, 60, &strays));
    }
    print_message("# areas within %.2f%%; at most %zu particles inside\n", 100 * worst, strays);
    scene_destroy(scene);
}

TEST(bodies_stay_whole_at_the_ends_of_the_keys_ranges)
{
    static const char *const settings[] = {
        "fluid.blob_density=0.1", "fluid.blob_density=10", "fluid.blob_radius=0.75",
        "fluid.blob_radius=4",    "fluid.blobs=16",        "fluid.tension=10",
        "fluid.viscosity=20",     "fluid.viscosity=0",     "fluid.gravity=300",
        "fluid.gravity=0",        "fluid.particles=0",     "time.speed_limit=0",
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        Scene *scene = LOAD_SCENE("floaty", settings[i]);
        size_t strays = 0;
        const double worst = play_and_check(scene, i, 8, &strays);
        print_message("# %s: areas within %.2f%%, %zu inside\n", settings[i], 100 * worst, strays);
        scene_destroy(scene);
    }
}

TEST(finer_water_needs_no_other_setting)
{
    static const struct {
        const char *setting;
        size_t ticks;
    } runs[] = {{"fluid.particles=30000", 120}, {"fluid.particles=500000", 3}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Scene *scene = LOAD_SCENE("floaty", runs[i].setting);
        Rig rig = fixture_start(scene, 1);
        rig_run(&rig, runs[i].ticks);
        fixture_assert_contained(&rig);
        assert_string_equal(rig.snapshot.measures[1].column, "compression");
        assert_between(rig.snapshot.measures[1].value, 1e-4, 0.03);
        assert_true(rig.snapshot.measures[2].value <=
                    0.005 * (double)fluid_settings(scene)->particles);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

TEST(a_minute_of_throwing_and_stirring_takes_nothing_through_an_obstacle)
{
    Scene *scene = maze_load(NULL);
    maze_play(scene, 2, 60);
    scene_destroy(scene);
    static const char *const settings[] = {"fluid.gravity=300", "fluid.blob_density=10",
                                           "time.speed_limit=0", "time.dt=0.006"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        scene = maze_load(settings[i]);
        maze_play(scene, i, 10);
        scene_destroy(scene);
    }
}

/* Only the lift takes a body from the pool to the top of the cliff. */
TEST(the_cascade_keeps_its_water_and_every_body_going_round)
{
    Scene *scene = LOAD_SCENE("cascade", "fluid.particles=1400");
    Rig rig = fixture_start(scene, 1);
    size_t laps[MAX_BLOBS] = {0};
    bool low[MAX_BLOBS] = {0};
    for (size_t half_second = 0; half_second < 180; half_second++) {
        rig_run(&rig, TICKS_PER_SECOND / 2);
        for (size_t blob = 0; blob < fixture_blob_count(&rig); blob++) {
            const Vector center = ring_center(fixture_ring(&rig, blob));
            const bool high = center.y > 12.0 && center.x < 9.0;
            laps[blob] += high && low[blob];
            low[blob] = center.y < 5.0 || (low[blob] && !high);
        }
    }
    for (size_t blob = 0; blob < fixture_blob_count(&rig); blob++) {
        assert_between((double)laps[blob], 2.0, INFINITY);
    }
    size_t aloft = 0;
    for (size_t i = 0; i < fixture_water_count(&rig); i++) {
        aloft += rig_position(&rig, i).y > 7.5;
    }
    assert_between((double)aloft, 70.0, 1000.0);
    rig_stop(&rig);
    scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_minute_of_throwing_and_stirring_leaves_the_bodies_whole),
        cmocka_unit_test(bodies_stay_whole_at_the_ends_of_the_keys_ranges),
        cmocka_unit_test(finer_water_needs_no_other_setting),
        cmocka_unit_test(a_minute_of_throwing_and_stirring_takes_nothing_through_an_obstacle),
        cmocka_unit_test(the_cascade_keeps_its_water_and_every_body_going_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
