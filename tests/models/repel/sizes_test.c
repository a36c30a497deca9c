/* The scenes at sizes that take too long for every run of the tests. */
#include "base/scalar.h"
#include "models/repel/checks.h"

/* The least known sums of 1/d on the unit sphere. */
TEST(thomson_reaches_the_published_energies_from_any_seed)
{
    static const struct {
        size_t count;
        double energy;
    } known[] = {{2, 0.5},
                 {3, 1.732050808},
                 {7, 14.452977414},
                 {16, 92.911655303},
                 {22, 185.287536149},
                 {32, 412.261274651},
                 {40, 660.675278835},
                 {50, 1055.182314726},
                 {72, 2255.001190975},
                 {100, 4448.350634331},
                 {200, 18438.842717530},
                 {400, 75582.448512213}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        for (uint64_t seed = 1; seed <= 4; seed++) {
            assert_between(thomson_energy(known[i].count, seed) / known[i].energy - 1.0, -1e-9,
                           2e-4);
        }
    }
}

/* The usual fit to the least known energies. */
static double fitted_energy(double count)
{
    return 0.5 * count * count * (1.0 - 1.10461 / sqrt(count) + 0.137 / (count * sqrt(count)));
}

TEST(thomson_settles_as_well_up_to_a_thousand)
{
    assert_near(fitted_energy(200.0) / 18438.842717530, 1.0, 1e-5);
    assert_near(fitted_energy(400.0) / 75582.448512213, 1.0, 1e-5);
    static const size_t counts[] = {137, 283, 555, 777, 1000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_near(thomson_energy(counts[i], 1) / fitted_energy((double)counts[i]), 1.0, 2e-4);
    }
}

TEST(disc_and_sphere_come_to_rest_evenly_up_to_five_thousand)
{
    static const size_t counts[] = {100, 123, 250, 640, 1000, 2345, 5000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (uint64_t seed = 1; seed <= 3; seed++) {
            assert_settles("disc", counts[i], seed);
            assert_settles("sphere", counts[i], seed);
        }
    }
}

TEST(an_hour_stays_in_view)
{
    static const char *const scenes[] = {"disc", "ball", "sphere", "box", "thomson", "atom"};
    for (size_t s = 0; s < COUNT_OF(scenes); s++) {
        Scene *scene = scene_with_count(scenes[s], 80);
        Rig rig = rig_start(scene, 1);
        rig_run(&rig, 60 * (size_t)A_MINUTE);
        for (size_t i = 0; i < scene->count; i++) {
            const vec3s seen = rig.snapshot.sprites.points.items[i].center;
            assert_between(vector_length(rig_vector(seen)), 0.0, STAGE_RADIUS);
        }
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thomson_reaches_the_published_energies_from_any_seed),
        cmocka_unit_test(thomson_settles_as_well_up_to_a_thousand),
        cmocka_unit_test(disc_and_sphere_come_to_rest_evenly_up_to_five_thousand),
        cmocka_unit_test(an_hour_stays_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
