/* Obstacles, currents and stated bodies at work, and walls that are drawn, erased and saved. */
#include "base/scalar.h"
#include "models/fluid/maze.h"
#include "models/fluid/sections.h"

static Vector at(double x, double y)
{
    return (Vector){x, y, 0.0};
}

static size_t water_left_of(const Rig *rig, double x)
{
    size_t count = 0;
    for (size_t i = 0, water = fixture_water_count(rig); i < water; i++) {
        count += rig_position(rig, i).x < x;
    }
    return count;
}

/* Of the water below any floating body, which splashes as it swells. */
static double top_deep_speed(const Rig *rig)
{
    double fastest = 0.0;
    for (size_t i = 0; i < fixture_water_count(rig); i++) {
        if (rig_position(rig, i).y < 3.0) {
            fastest = max_double(fastest, vector_length(rig_velocity(rig, i)));
        }
    }
    return fastest;
}

TEST(rough_play_takes_nothing_into_or_through_an_obstacle)
{
    Scene *scene = maze_load(NULL);
    maze_play(scene, 1, 8);
    scene_destroy(scene);
}

/* The water's mean height is that of a trapezium of its area. */
TEST(water_rests_against_a_slope_at_the_level_that_its_area_gives)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.blobs=0", "fluid.particles=1500",
                              "fluid.viscosity=20", "obstacle.points=0 0, 12 0, 0 12");
    Rig rig = fixture_start(scene, 1);
    rig_run(&rig, 5 * TICKS_PER_SECOND);
    const size_t count = fixture_water_count(&rig);
    const double area = (double)count * pow(fluid_settings(scene)->spacing, 2.0);
    const double level = sqrt(16.4 * 16.4 + 2.0 * area) - 16.4;
    double height = 0.0;
    double squares = 0.0;
    for (size_t i = 0; i < count; i++) {
        height += rig_position(&rig, i).y / (double)count;
        squares += vector_dot(rig_velocity(&rig, i), rig_velocity(&rig, i)) / (double)count;
    }
    assert_near(height / ((8.2 + level / 3.0) * level * level / area), 1.0, 0.02);
    assert_between(sqrt(squares), 0.0, 0.005 * sqrt(30.0 * level));
    rig_stop(&rig);
    scene_destroy(scene);
}

/* A drop slides as a bead does: by g sin(a) cos(a) t^2 / 2 across, here with tan(a) = 1/2. */
TEST(a_slope_has_no_friction_for_water)
{
    Scene *scene =
        LOAD_SCENE("floaty", "fluid.blobs=0", "fluid.particles=1", "water.x=3", "water.y=12.85",
                   "water.radius=0.2", "obstacle.points=0 0, 28 0, 0 14");
    Rig rig = fixture_start(scene, 1);
    const double start = rig_position(&rig, 0).x;
    rig_run(&rig, TICKS_PER_SECOND);
    assert_near(rig_position(&rig, 0).x - start, 0.5 * 30.0 * 0.4, 0.4);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_current_brings_a_body_to_its_velocity_and_leaves_another_alone)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=0", "fluid.gravity=0", "blob a.x=4",
                              "blob a.y=4", "blob b.x=4", "blob b.y=12",
                              "current.points=0 0, 28 0, 28 8, 0 8", "current.velocity=6, 0");
    Rig rig = fixture_start(scene, 1);
    rig_run(&rig, TICKS_PER_SECOND);
    assert_vector_near(vector_of(fixture_ring(&rig, 0).points->velocity), at(6, 0), 0.1);
    assert_vector_near(ring_center(fixture_ring(&rig, 1)), at(4, 12), 1e-3);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(each_stated_body_has_its_own_size_weight_and_colour)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=1500", "blob big.x=7", "blob big.y=10",
                              "blob big.radius=2.5", "blob big.color=#ff0000", "blob stone.x=20",
                              "blob stone.y=9", "blob stone.radius=1", "blob stone.density=3");
    Rig rig = fixture_start(scene, 1);
    assert_int_equal(fixture_blob_count(&rig), 2);
    const Ring stone = fixture_ring(&rig, 1);
    assert_near(stone.points->mass * (double)stone.count, 3.0 * PI * 1500 / 180, 1e-3);
    const SoftBody *big = rig.snapshot.liquid.bodies.items;
    assert_near(hypotf(big->right.x, big->right.y), 2.5, 0.03);
    assert_true(big->color.red > 0.99f && big->color.green == 0.0f);
    rig_run(&rig, 3 * TICKS_PER_SECOND);
    assert_between(ring_center(fixture_ring(&rig, 1)).y, 0.0, 1.3);
    assert_between(ring_center(fixture_ring(&rig, 0)).y, 5.0, 16.0);
    rig_stop(&rig);
    scene_destroy(scene);
}

/* In one stroke, from the floor to the lid, with no tick between. */
static void part_tank(Rig *rig, double x)
{
    fixture_drag(rig, "wall", at(x, 0.5), at(x, 15.5), 0);
}

TEST(a_wall_through_water_and_a_body_leaves_each_on_its_own_side_until_it_is_erased)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=1500", "fluid.blobs=1");
    Rig rig = fixture_start(scene, 1);
    rig_run(&rig, 3 * TICKS_PER_SECOND);
    const double area = ring_area(fixture_ring(&rig, 0));
    const double x = round(ring_center(fixture_ring(&rig, 0)).x * 10.0) / 10.0 + 0.3;
    const size_t left = water_left_of(&rig, x);
    assert_true(maze_cuts_a_body(&rig, at(x, 0), at(x, 16)));
    part_tank(&rig, x);
    assert_int_equal(fixture_water_count(&rig), 1500);
    assert_int_equal(water_left_of(&rig, x - 0.2), left);
    assert_int_equal(water_left_of(&rig, x + 0.2), left);
    rig_run(&rig, 2);
    assert_between(top_deep_speed(&rig), 0.0, 15.0);

    fixture_drag(&rig, "grab", ring_center(fixture_ring(&rig, 0)), at(28, 3), 40);
    fixture_drag(&rig, "throw", at(x - 0.3, 14), at(x - 0.3, 14), 150);
    rig_run(&rig, TICKS_PER_SECOND);
    const size_t right = 1500 - left;
    assert_true(fixture_water_count(&rig) > 1550);
    assert_int_equal(fixture_water_count(&rig) - water_left_of(&rig, x), right);
    assert_false(maze_cuts_a_body(&rig, at(x, 0), at(x, 16)));
    assert_between(ring_center(fixture_ring(&rig, 0)).x, 0.0, x);
    assert_near(ring_area(fixture_ring(&rig, 0)) / area, 1.0, 0.05);

    fixture_key(&rig, 'E', at(x, 2));
    assert_int_equal(rig.snapshot.liquid.obstacles.count, 2);
    rig_run(&rig, TICKS_PER_SECOND);
    assert_true(fixture_water_count(&rig) - water_left_of(&rig, x) > right + 5);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(with_the_pen_the_mouse_draws_puts_pegs_and_erases_and_the_tank_keeps_its_shape)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=300");
    const Compute compute = unit_compute(1);
    Rig rig = fixture_start_with(scene, 1, 2.2f, compute);
    rig.pool = compute.pool;
    const Liquid *liquid = &rig.snapshot.liquid;
    const Vector size = fixture_size(&rig);
    const size_t blobs = fixture_blob_count(&rig);
    fixture_key(&rig, 'W', at(1, 1));
    fixture_drag(&rig, "grab", at(3, 5), at(12, 3), 12);
    fixture_key(&rig, 'a', at(20, 5));
    assert_int_equal(liquid->obstacles.count, 2);
    assert_int_equal(fixture_blob_count(&rig), blobs);
    fixture_drag(&rig, "throw", at(20, 9), at(20, 1), 2);
    assert_int_equal(liquid->obstacles.count, 1);
    fixture_key(&rig, 'W', at(1, 1));
    fixture_drag(&rig, "grab", at(3, 9), at(12, 9), 5);
    rig_apply(&rig, (Action){.name = "resize", .amount = 1.0});
    rig_run(&rig, 10);
    assert_int_equal(liquid->obstacles.count, 1);
    assert_vector_near(fixture_size(&rig), size, 0.0);
    rig_stop(&rig);
    scene_destroy(scene);
}

static void assert_resumes(Rig *rig, const Scene *scene, size_t obstacles)
{
    rig_save(rig, scene);
    Scene *saved = LOAD_SCENE("gravitty-001.ini");
    Rig resumed = fixture_start(saved, 99);
    rig_forget();
    size_t sections = 0;
    FOR_EACH_SECTION (section, saved, "obstacle") {
        sections++;
    }
    assert_int_equal(sections, obstacles);
    rig_run(rig, 40);
    rig_run(&resumed, 40);
    assert_near(rig_distance(rig, &resumed), 0.0, 0.0);
    rig_stop(&resumed);
    scene_destroy(saved);
}

TEST(a_saved_run_keeps_its_walls_and_goes_on_to_the_bit)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=900");
    const Compute compute = unit_compute(1);
    Rig rig = fixture_start_with(scene, 1, 2.3f, compute);
    rig.pool = compute.pool;
    fixture_drag(&rig, "wall", at(2, 6), at(25, 1), 30);
    fixture_key(&rig, 'E', at(12, 3.8));
    rig_run(&rig, 17);
    assert_resumes(&rig, scene, 2);
    rig_stop(&rig);
    scene_destroy(scene);

    scene = LOAD_SCENE("cascade", "fluid.particles=600");
    rig = fixture_start(scene, 1);
    fixture_key(&rig, 'E', at(16.6, 0.5));
    fixture_key(&rig, 'x', at(1, 1));
    fixture_key(&rig, 'a', at(22, 13));
    rig_run(&rig, 50);
    assert_resumes(&rig, scene, rig.snapshot.liquid.obstacles.count);
    rig_stop(&rig);
    scene_destroy(scene);

    scene = LOAD_SCENE("floaty", "fluid.particles=300"); /* In a window of another shape. */
    const Compute another = unit_compute(1);
    rig = fixture_start_with(scene, 1, 2.3f, another);
    rig.pool = another.pool;
    assert_resumes(&rig, scene, 0);
    rig_stop(&rig);
    scene_destroy(scene);

    scene = LOAD_SCENE("floaty", "fluid.particles=300", "obstacle.points=-5 12, 4 12");
    rig = fixture_start(scene, 1);
    fixture_key(&rig, 'E', at(0, 12));
    assert_resumes(&rig, scene, 2);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(an_obstacle_added_to_a_saved_run_displaces_what_it_covers)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=1500");
    Rig rig = fixture_start(scene, 1);
    rig_run(&rig, 60);
    rig_save(&rig, scene);
    Scene *saved = LOAD_SCENE("gravitty-001.ini", "obstacle.points=8 0, 18 0, 18 9, 8 9");
    Rig resumed = fixture_start(saved, 1);
    rig_forget();
    assert_int_equal(resumed.snapshot.records.count, rig.snapshot.records.count);
    for (size_t i = 0; i < resumed.snapshot.records.count; i++) {
        const Vector place = rig_position(&resumed, i);
        assert_true(place.x < 8.0 || place.x > 18.0 || place.y > 9.0);
    }
    rig_stop(&rig);
    rig_stop(&resumed);
    scene_destroy(scene);
    scene_destroy(saved);
}

static uint64_t hash_maze(Compute compute)
{
    Scene *scene = maze_load("fluid.particles=1001");
    Rig rig = fixture_start_with(scene, 3, BATH_ASPECT, compute);
    fixture_key(&rig, 's', at(10, 2));
    fixture_drag(&rig, "wall", at(1, 2), at(27, 4), 15);
    fixture_drag(&rig, "grab", ring_center(fixture_ring(&rig, 1)), at(10, 0), 25);
    uint64_t hash = 0;
    for (size_t i = 0; i < rig.snapshot.records.count; i++) {
        const BodyRecord *record = &rig.snapshot.records.items[i];
        hash = unit_hash(hash, record->position, sizeof record->position);
    }
    rig_stop(&rig);
    scene_destroy(scene);
    return hash;
}

TEST(every_thread_count_and_vector_width_gives_the_same_bytes)
{
    assert_same_everywhere(hash_maze);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rough_play_takes_nothing_into_or_through_an_obstacle),
        cmocka_unit_test(water_rests_against_a_slope_at_the_level_that_its_area_gives),
        cmocka_unit_test(a_slope_has_no_friction_for_water),
        cmocka_unit_test(a_current_brings_a_body_to_its_velocity_and_leaves_another_alone),
        cmocka_unit_test(each_stated_body_has_its_own_size_weight_and_colour),
        cmocka_unit_test(
            a_wall_through_water_and_a_body_leaves_each_on_its_own_side_until_it_is_erased),
        cmocka_unit_test(
            with_the_pen_the_mouse_draws_puts_pegs_and_erases_and_the_tank_keeps_its_shape),
        cmocka_unit_test(a_saved_run_keeps_its_walls_and_goes_on_to_the_bit),
        cmocka_unit_test(an_obstacle_added_to_a_saved_run_displaces_what_it_covers),
        cmocka_unit_test(every_thread_count_and_vector_width_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
