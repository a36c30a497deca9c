#include <string.h>

#include "base/scalar.h"
#include "models/repel/checks.h"

static const char *const scenes[] = {"disc", "ball", "sphere", "box", "thomson", "atom"};

/* The least known sums of 1/d on the unit sphere. */
TEST(thomson_reaches_the_published_energies)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        assert_near(thomson_energy(4, seed) / 3.674234614, 1.0, 1e-6);
        assert_near(thomson_energy(6, seed) / 9.985281374, 1.0, 1e-6);
        assert_near(thomson_energy(12, seed) / 49.165253058, 1.0, 1e-6);
    }
    assert_near(thomson_energy(50, 1) / 1055.182314726, 1.0, 2e-4);
    assert_near(thomson_energy(200, 1) / 18438.842717530, 1.0, 2e-4);
}

/* Six charges make an octahedron, whose edge is the root of two. */
TEST(thomson_reports_on_the_unit_sphere_at_any_radius)
{
    Scene *scene = LOAD_SCENE("sphere", "scene.count=6", "repel.law=coulomb", "repel.radius=3000");
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, A_MINUTE);
    assert_string_equal(rig.snapshot.status, "energy 9.985281  separation 1.41421");
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(disc_and_sphere_come_to_rest_evenly)
{
    assert_settles("disc", 100, 1);
    assert_settles("disc", 500, 2);
    assert_settles("sphere", 100, 1);
    assert_settles("sphere", 500, 2);
}

TEST(ball_and_box_do_too)
{
    assert_settles("ball", 300, 1);
    assert_settles("box", 300, 1);
}

/* By Euler's formula, the neighbours of any points on a sphere fall short of six each by twelve. */
TEST(a_spheres_defects_add_up_to_twelve)
{
    static const char *const counts[] = {"scene.count=4", "scene.count=12", "scene.count=700"};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Scene *scene = LOAD_SCENE("sphere", counts[i], "look.color_by=neighbours");
        Rig rig = rig_start(scene, 1);
        rig_run(&rig, 400);
        const Snapshot *snapshot = &rig.snapshot;
        assert_string_equal(snapshot->extra_columns[0], "neighbours");
        double shortfall = 0.0;
        for (size_t p = 0; p < scene->count; p++) {
            shortfall += 6.0 - snapshot->extras.items[p];
            const bool same_kind = snapshot->extras.items[p] == snapshot->extras.items[0];
            const Sprite *sprites = snapshot->sprites.points.items;
            assert_int_equal(memcmp(&sprites[p].color, &sprites[0].color, sizeof(Rgb)) == 0,
                             same_kind);
        }
        assert_near(shortfall, 12.0, 0.0);
        if (scene->count == 12) {
            assert_int_equal(snapshot->legend.count, 2);
            assert_string_equal(snapshot->legend.items[1].text, "5 (12)");
        }
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

/* Seven in a disc make a hexagon round one. */
TEST(a_discs_rim_has_no_count_of_neighbours)
{
    Scene *scene =
        LOAD_SCENE("disc", "scene.count=7", "look.color_by=neighbours", "repel.heat=0.03");
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, A_MINUTE);
    int inner = 0;
    for (size_t i = 0; i < 7; i++) {
        const bool in_the_middle = vector_length(rig_position(&rig, i)) < 100.0;
        assert_near(rig.snapshot.extras.items[i], in_the_middle ? 6.0 : -1.0, 0.0);
        inner += in_the_middle;
    }
    assert_int_equal(inner, 1);
    rig_stop(&rig);
    scene_destroy(scene);
}

/* How many bands of distance from the centre the pairs keep to, each a twentieth of the radius. */
static int count_shells(const Rig *rig, double radius)
{
    enum {
        BINS = 100
    };
    bool held[BINS + 1] = {false};
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        const Vector sum = vector_add(rig_position(rig, i), rig_position(rig, nearest_to(rig, i)));
        const double share = 0.5 * vector_length(sum) / radius;
        assert_between(share, 0.25, 0.999);
        held[(int)(share * BINS)] = true;
    }
    int shells = 0;
    for (int bin = 0, began = -BINS; bin < BINS; bin++) {
        if (held[bin] && bin - began > 5) {
            assert_true(bin - began > 15);
            began = bin;
            shells++;
        }
    }
    return shells;
}

TEST(an_atom_pairs_its_spins_in_shells_round_an_empty_centre)
{
    Scene *scene = LOAD_SCENE("atom");
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Rig rig = rig_start(scene, seed);
        rig_run(&rig, 1200);
        const double *extras = rig.snapshot.extras.items;
        for (size_t i = 0; i < scene->count; i++) {
            const size_t partner = nearest_to(&rig, i);
            assert_near(extras[2 * i] * extras[2 * partner], -1.0, 0.0);
            assert_near(extras[2 * i + 1], (double)partner, 0.0);
        }
        assert_int_equal(count_shells(&rig, rig_repel(scene)->radius), 3);
        assert_true(rig.snapshot.wires.count > 0);
        rig_stop(&rig);
    }
    scene_destroy(scene);
}

TEST(an_odd_spin_is_left_single_under_either_law_in_any_shape)
{
    static const char *const ways[] = {"repel.law=linear", "scene.dimensions=3", "repel.shape=box",
                                       "repel.shape=sphere"};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        Scene *scene = LOAD_SCENE("atom", "scene.count=41", ways[way]);
        Rig rig = rig_start(scene, 1);
        rig_run(&rig, 600);
        int singles = 0;
        for (size_t i = 0; i < scene->count; i++) {
            singles += rig.snapshot.extras.items[2 * i + 1] < 0.0;
        }
        assert_int_equal(singles, 1);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

TEST(counts_of_none_one_and_two_work)
{
    for (size_t n = 0; n < 3 * COUNT_OF(scenes); n++) {
        const size_t count = n % 3;
        Scene *scene = scene_with_count(scenes[n / 3], count);
        Rig rig = rig_start(scene, 1);
        rig_run(&rig, 300);
        assert_int_equal(rig.snapshot.sprites.points.count, count);
        assert_between(rig.snapshot.energy, 0.0, 1e6);
        assert_between(measure_named(&rig, "min_separation"), count == 2 ? 0.1 : 0.0, 1e3);
        for (size_t i = 0; i < count; i++) {
            const vec3s seen = rig.snapshot.sprites.points.items[i].center;
            assert_between(vector_length(rig_vector(seen)), 0.0, 1.1 * STAGE_RADIUS);
        }
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

TEST(a_box_shows_its_sides)
{
    for (size_t flat = 0; flat < 2; flat++) {
        Scene *scene = LOAD_SCENE("box", flat ? "scene.dimensions=2" : "scene.dimensions=3");
        Rig rig = rig_start(scene, 1);
        assert_int_equal(rig.snapshot.wires.count, flat ? 4 : 12);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

/* Crowds of several chunks, with every part of a snapshot filled at each tick or never. */
static uint64_t hash_of_runs(Compute compute, size_t ticks_between_fills)
{
    static const char *const ways[][3] = {
        {"sphere", "scene.count=9000", "look.color_by=neighbours"},
        {"box", "scene.count=4500", "repel.heat=0.01"},
        {"thomson", "scene.count=300", "time.precision=single"},
        {"atom", "scene.count=90", "time.warmup=28"}};
    uint64_t hash = 0;
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        Scene *scene = LOAD_SCENE(ways[way][0], ways[way][1], ways[way][2]);
        Rig rig = rig_start_with(scene, 1, compute);
        while (rig.snapshot.tick < 3) {
            rig_run(&rig, ticks_between_fills);
        }
        for (size_t i = 0; i < scene->count; i++) {
            hash = unit_hash(hash, rig.snapshot.records.items[i].position, 3 * sizeof(double));
        }
        hash = unit_hash(hash, rig.snapshot.sprites.points.items, scene->count * sizeof(Sprite));
        hash = unit_hash(hash, &rig.snapshot.energy, sizeof(double));
        rig_stop(&rig);
        scene_destroy(scene);
    }
    return hash;
}

static uint64_t hash_unwatched(Compute compute)
{
    return hash_of_runs(compute, 3);
}

TEST(the_bytes_are_the_same_everywhere_and_however_often_they_are_looked_at)
{
    assert_same_everywhere(hash_unwatched);
    const Compute compute = unit_compute(1);
    assert_int_equal(hash_of_runs(compute, 1), hash_unwatched(compute));
    pool_destroy(compute.pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thomson_reaches_the_published_energies),
        cmocka_unit_test(thomson_reports_on_the_unit_sphere_at_any_radius),
        cmocka_unit_test(disc_and_sphere_come_to_rest_evenly),
        cmocka_unit_test(ball_and_box_do_too),
        cmocka_unit_test(a_spheres_defects_add_up_to_twelve),
        cmocka_unit_test(a_discs_rim_has_no_count_of_neighbours),
        cmocka_unit_test(an_atom_pairs_its_spins_in_shells_round_an_empty_centre),
        cmocka_unit_test(an_odd_spin_is_left_single_under_either_law_in_any_shape),
        cmocka_unit_test(counts_of_none_one_and_two_work),
        cmocka_unit_test(a_box_shows_its_sides),
        cmocka_unit_test(the_bytes_are_the_same_everywhere_and_however_often_they_are_looked_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
