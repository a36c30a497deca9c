/* The fluid against hydrostatics, Archimedes, a published dam break, and a drop's shape. All is
 * measured from the records. */
#include "base/scalar.h"
#include "models/fluid/fixture.h"

/* The mean excess of the poly6 density over one particle to a square of the spacing. Those next to
 * a wall or the air read low, and are left out. */
static double mean_compression(const Rig *rig, double spacing, double depth)
{
    const double h = spacing / 0.5444;
    const size_t count = fixture_water_count(rig);
    double sum = 0.0;
    double counted = 0.0;
    for (size_t i = 0; i < count; i++) {
        const Vector place = rig_position(rig, i);
        if (place.x < h || place.x > fixture_size(rig).x - h || place.y < h ||
            place.y > depth - h) {
            continue;
        }
        double density = 0.0;
        for (size_t j = 0; j < count; j++) {
            const Vector offset = vector_subtract(rig_position(rig, j), place);
            const double rest = max_double(1.0 - vector_dot(offset, offset) / (h * h), 0.0);
            density += 4.0 / (PI * h * h) * rest * rest * rest;
        }
        sum += max_double(density * spacing * spacing - 1.0, 0.0);
        counted++;
    }
    return sum / counted;
}

/* Twice the mean height of the water between two distances from the left wall. */
static double water_level(const Rig *rig, double left, double right)
{
    double sum = 0.0;
    double counted = 0.0;
    const size_t count = fixture_water_count(rig);
    for (size_t i = 0; i < count; i++) {
        const Vector place = rig_position(rig, i);
        if (place.x >= left && place.x <= right) {
            sum += place.y;
            counted++;
        }
    }
    return 2.0 * sum / counted;
}

TEST(still_water_comes_to_rest_and_is_hardly_compressed)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.blobs=0");
    Rig rig = fixture_start(scene, 1);
    for (size_t second = 0; second < 8; second++) {
        rig_run(&rig, TICKS_PER_SECOND);
        fixture_assert_contained(&rig);
    }
    double squares = 0.0;
    for (size_t i = 0; i < 3000; i++) {
        squares += vector_dot(rig_velocity(&rig, i), rig_velocity(&rig, i));
    }
    const double spacing = fluid_settings(scene)->spacing;
    const double depth = 3000 * spacing * spacing / fixture_size(&rig).x;
    const double compression = mean_compression(&rig, spacing, depth);
    print_message("# speed %.3f, compression %.2f%%\n", sqrt(squares / 3000), 100 * compression);
    /* Against the speed of a wave in water of that depth. */
    assert_between(sqrt(squares / 3000), 0.0, 0.005 * sqrt(30.0 * depth));
    assert_between(compression, 0.0, 0.03);
    assert_near(water_level(&rig, 0.0, INFINITY) / depth, 1.0, 0.03);
    rig_stop(&rig);
    scene_destroy(scene);
}

/* The share of the only body's area that lies below the water's level away from it. */
static double share_under(const Rig *rig)
{
    const Ring ring = fixture_ring(rig, 0);
    const double middle = ring_center(ring).x;
    const double level = middle < 0.5 * fixture_size(rig).x
                             ? water_level(rig, middle + 2.0, INFINITY)
                             : water_level(rig, 0.0, middle - 2.0);
    double under = 0.0;
    for (size_t i = 0; i < ring.count; i++) {
        const double *from = ring.points[i].position;
        const double *to = ring.points[(i + 1) % ring.count].position;
        under += 0.5 * (from[0] + to[0]) * (min_double(to[1], level) - min_double(from[1], level));
    }
    return under / ring_area(ring);
}

static double settled_share_under(const char *density)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.blobs=1", "fluid.particles=2000", density);
    Rig rig = fixture_start(scene, 1);
    rig_run(&rig, 4 * TICKS_PER_SECOND);
    double share = 0.0;
    for (size_t sample = 0; sample < 20; sample++) {
        rig_run(&rig, 6);
        share += share_under(&rig) / 20;
    }
    print_message("# %s: %.3f under\n", density, share);
    rig_stop(&rig);
    scene_destroy(scene);
    return share;
}

TEST(a_body_floats_as_deep_as_its_density_says)
{
    assert_near(settled_share_under("fluid.blob_density=0.5"), 0.5, 0.15);
    assert_near(settled_share_under("fluid.blob_density=0.25"), 0.25, 0.15);
    assert_near(settled_share_under("fluid.blob_density=0.8"), 0.8, 0.15);
}

TEST(a_body_twice_as_dense_as_water_sinks)
{
    Scene *scene =
        LOAD_SCENE("floaty", "fluid.blobs=1", "fluid.particles=2000", "fluid.blob_density=2");
    Rig rig = fixture_start(scene, 1);
    rig_run(&rig, 4 * TICKS_PER_SECOND);
    assert_near(share_under(&rig), 1.0, 1e-9);
    assert_between(ring_center(fixture_ring(&rig, 0)).y, 0.0,
                   fluid_settings(scene)->blob_radius + 0.3);
    rig_stop(&rig);
    scene_destroy(scene);
}

/* The far corner of the water, with its particles' own room. */
static Vector water_reach(const Rig *rig)
{
    Vector reach = {0};
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        const BodyRecord *record = &rig->snapshot.records.items[i];
        reach.x = max_double(reach.x, record->position[0] + record->radius);
        reach.y = max_double(reach.y, record->position[1] + record->radius);
    }
    return reach;
}

/* Martin and Moyce (1952), table 2. Their gate took about 0.2 of T to lift. */
TEST(the_dam_breaks_as_martin_and_moyce_measured)
{
    static const double times[] = {0.84, 1.43, 1.98, 2.51, 2.98, 3.33};
    static const double fronts[] = {1.22, 1.67, 2.33, 3.00, 3.67, 4.11};
    Scene *scene = LOAD_SCENE("dam", "time.substeps=1");
    Rig rig = fixture_start(scene, 1);
    const double width = water_reach(&rig).x;
    assert_near(water_reach(&rig).y / width, 2.0, 0.05);
    assert_true(fixture_size(&rig).x >= 5.0 * width);
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const double time = (times[i] - 0.2) / sqrt(2.0 * fluid_settings(scene)->gravity / width);
        rig_run(&rig, (size_t)((time - rig.snapshot.time) / scene->time.dt + 0.5));
        print_message("# T %.2f: Z %.2f for %.2f\n", times[i], water_reach(&rig).x / width,
                      fronts[i]);
        assert_near(water_reach(&rig).x / width / fronts[i], 1.0, 0.15);
    }
    rig_stop(&rig);
    scene_destroy(scene);
}

/* The farthest particle from the middle, over the radius of a disc with the same moment of
 * inertia: 1 for a disc, and the root of 1.5 for a square. */
static double cornerness(const Rig *rig, double spacing)
{
    const size_t count = fixture_water_count(rig);
    Vector middle = {0};
    for (size_t i = 0; i < count; i++) {
        middle = vector_add(middle, vector_scale(rig_position(rig, i), 1.0 / (double)count));
    }
    double farthest = 0.0;
    double inertia = 0.0;
    for (size_t i = 0; i < count; i++) {
        const double distance = vector_length(vector_subtract(rig_position(rig, i), middle));
        farthest = max_double(farthest, distance);
        inertia += distance * distance / (double)count;
    }
    return (farthest + 0.5 * spacing) / sqrt(2.0 * inertia);
}

static double cornerness_after_a_while(const char *tension)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.layout=drop", "fluid.particles=625", "fluid.blobs=0",
                              "fluid.gravity=0", tension);
    Rig rig = fixture_start(scene, 1);
    assert_near(cornerness(&rig, fluid_settings(scene)->spacing), sqrt(1.5), 0.02);
    rig_run(&rig, 10 * TICKS_PER_SECOND);
    const double after = cornerness(&rig, fluid_settings(scene)->spacing);
    print_message("# %s: %.3f\n", tension, after);
    rig_stop(&rig);
    scene_destroy(scene);
    return after;
}

TEST(a_weightless_square_rounds_into_a_drop_but_only_with_tension)
{
    assert_near(cornerness_after_a_while("fluid.tension=1"), 1.0, 0.07);
    assert_near(cornerness_after_a_while("fluid.tension=0"), sqrt(1.5), 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_water_comes_to_rest_and_is_hardly_compressed),
        cmocka_unit_test(a_body_floats_as_deep_as_its_density_says),
        cmocka_unit_test(a_body_twice_as_dense_as_water_sinks),
        cmocka_unit_test(the_dam_breaks_as_martin_and_moyce_measured),
        cmocka_unit_test(a_weightless_square_rounds_into_a_drop_but_only_with_tension),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
