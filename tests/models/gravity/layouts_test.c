/* The scenes `galaxy` and `gas`. */
#include "base/scalar.h"
#include "models/rig.h"

static double distance_between(const Rig *rig, size_t first, size_t second)
{
    return vector_length(vector_subtract(rig_position(rig, first), rig_position(rig, second)));
}

static double share_in_view(const Rig *rig)
{
    const Snapshot *snapshot = &rig->snapshot;
    double seen = 0.0;
    for (size_t i = 0; i < snapshot->spheres.count; i++) {
        const Vector offset = vector_subtract(rig_vector(snapshot->spheres.items[i].center),
                                              rig_vector(snapshot->framing.center));
        seen += vector_length(offset) < snapshot->framing.radius;
    }
    return seen / (double)snapshot->spheres.count;
}

TEST(galaxies_have_their_masses_and_start_on_the_stated_orbit)
{
    Scene *scene = LOAD_SCENE("galaxy", "scene.count=1001", "galaxies.mass=2", "galaxies.ratio=0.5",
                              "galaxies.closest=1", "galaxies.eccentricity=0.8");
    Rig rig = rig_start(scene, 1);
    double masses[2] = {0};
    for (size_t i = 0; i < 1001; i++) {
        masses[i % 2] += rig.snapshot.records.items[i].mass;
        assert_int_equal(rig.snapshot.spheres.items[i].surface, SURFACE_SPARK);
    }
    assert_near(masses[0], 2.0, 1e-12);
    assert_near(masses[1], 1.0, 1e-12);
    /* Kepler: E = -mu (1 - e) / 2q, and h^2 = mu q (1 + e). */
    const Vector r = vector_subtract(rig_position(&rig, 1), rig_position(&rig, 0));
    const Vector v = vector_subtract(rig_velocity(&rig, 1), rig_velocity(&rig, 0));
    assert_near(vector_dot(v, v) / 2.0 - 3.0 / vector_length(r), -3.0 * 0.2 / 2.0, 1e-12);
    assert_near(vector_cross(r, v).z, sqrt(3.0 * 1.8), 1e-12);
    assert_true(vector_dot(r, v) < 0.0);
    rig_stop(&rig);
    scene_destroy(scene);
}

static double share_in_tails(const Rig *rig)
{
    double far = 0.0;
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        far += fmin(distance_between(rig, i, 0), distance_between(rig, i, 1)) > 1.6;
    }
    return far / (double)rig->snapshot.records.count;
}

/* With so few stars, the discs must be light, or their stars would scatter each other. */
TEST(discs_keep_their_size_alone_and_throw_out_tails_when_they_meet)
{
    Scene *scene = LOAD_SCENE("galaxy", "scene.count=500", "time.dt=0.02", "galaxies.nucleus=0.9");
    Rig rig = rig_start(scene, 1);
    const double energy = rig.snapshot.energy;
    rig_run(&rig, 400);
    assert_between(share_in_tails(&rig), 0.1, 0.4);
    assert_between(share_in_view(&rig), 0.8, 1.0);
    assert_near(rig.snapshot.energy, energy, 1e-2 * fabs(energy));
    rig_stop(&rig);

    rig_gravity(scene)->system.galaxies.distance = rig_gravity(scene)->system.galaxies.closest =
        30.0;
    rig = rig_start(scene, 1);
    rig_run(&rig, 400);
    assert_between(share_in_tails(&rig), 0.0, 0.01);
    rig_stop(&rig);
    scene_destroy(scene);
}

/* As much of the scene's time as an hour of the show, with few stars and long steps. */
TEST(what_is_left_of_the_galaxies_stays_in_view)
{
    Scene *scene = LOAD_SCENE("galaxy", "scene.count=48");
    const double hour = 3600.0 * TICKS_PER_SECOND * scene->time.dt;
    scene->time.dt = 0.02;
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, (size_t)(hour / scene->time.dt));
    const Framing *framing = &rig.snapshot.framing;
    assert_between(framing->radius, STAGE_RADIUS, 2.0 * STAGE_RADIUS);
    assert_vector_near(rig_vector(rig.snapshot.spheres.items[0].center),
                       rig_vector(framing->center), 0.3 * framing->radius);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_gas_has_its_packing_its_speed_and_its_blast)
{
    Scene *scene = LOAD_SCENE("gas", "gas.speed=3", "gas.blast=0.9");
    Rig rig = rig_start(scene, 1);
    double area = 0.0;
    double middle = 0.0;
    for (size_t i = 0; i < 1600; i++) {
        area += PI * pow(rig.snapshot.records.items[i].radius, 2);
        if (vector_length(rig_position(&rig, i)) < 5.0) {
            middle += 0.5 * pow(vector_length(rig_velocity(&rig, i)), 2);
        }
    }
    assert_near(area / (64.0 * 40.0), 0.3, 1e-12);
    assert_near(rig.snapshot.energy, 0.5 * 1600 * 9.0, 1e-8);
    assert_between(middle / rig.snapshot.energy, 0.9, 0.91);
    assert_int_equal(rig.snapshot.framing.shape, STAGE_SHEET);
    assert_int_equal(rig.snapshot.wires.count, 4);
    assert_string_equal(rig.snapshot.legend.items[1].text, "6");
    rig_stop(&rig);
    scene_destroy(scene);
}

static void storm(Rig *rig, Random *random, int commands)
{
    for (int i = 0; i < commands; i++) {
        const Vector from = rig_random_vector(random, 25.0, 2);
        const Vector to = rig_random_vector(random, 25.0, 2);
        rig_apply(rig, (Action){.name = i % 3 ? "throw" : "add",
                                .phase = DRAG_END,
                                .start = rig_ray_at((float)from.x, (float)from.y),
                                .ray = rig_ray_at((float)to.x, (float)to.y)});
        rig_run(rig, 1);
    }
}

TEST(a_gas_takes_newcomers_only_while_it_can_move)
{
    Random random = {.state = 1};
    Scene *scene = LOAD_SCENE("gas", "scene.count=200");
    Rig rig = rig_start(scene, 1);
    storm(&rig, &random, 200);
    double area = 0.0;
    for (size_t i = 0; i < rig.snapshot.records.count; i++) {
        area += PI * pow(rig.snapshot.records.items[i].radius, 2);
        assert_between(fabs(rig_position(&rig, i).y), 0.0, 20.0);
    }
    assert_between(area / (64.0 * 40.0), 0.69, 0.7);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(any_count_works_in_two_dimensions_and_three)
{
    Random random = {.state = 1};
    for (size_t i = 0; i < 20; i++) {
        Scene *scene = LOAD_SCENE(i % 2 ? "gas" : "galaxy", "gas.packing=0.05", "time.dt=auto");
        scene->dimensions = 2 + i / 2 % 2;
        scene->count = i / 4;
        Rig rig = rig_start(scene, 1);
        assert_int_equal(rig.snapshot.records.count, i / 4);
        storm(&rig, &random, 4);
        assert_between(rig.snapshot.framing.radius, 1.0, 100.0);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

static uint64_t hash_scenes(Compute compute)
{
    const uint64_t hash = rig_hash_run(0, LOAD_SCENE("galaxy", "scene.count=3000"), compute, 2);
    return rig_hash_run(hash, LOAD_SCENE("gas", "scene.count=300"), compute, 20);
}

TEST(the_state_is_the_same_bytes_everywhere)
{
    assert_same_everywhere(hash_scenes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(galaxies_have_their_masses_and_start_on_the_stated_orbit),
        cmocka_unit_test(discs_keep_their_size_alone_and_throw_out_tails_when_they_meet),
        cmocka_unit_test(what_is_left_of_the_galaxies_stays_in_view),
        cmocka_unit_test(a_gas_has_its_packing_its_speed_and_its_blast),
        cmocka_unit_test(a_gas_takes_newcomers_only_while_it_can_move),
        cmocka_unit_test(any_count_works_in_two_dimensions_and_three),
        cmocka_unit_test(the_state_is_the_same_bytes_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
