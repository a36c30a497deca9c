#include "models/repel/barnes_hut.h"
#include "models/repel/checks.h"
#include "models/repel/neighbour_grid.h"

/* These rows in a wide ball, with the usual constants. */
static Scene table_scene(TableBody *rows, size_t count, RepelLaw law)
{
    Scene scene = rig_table_scene(rows, count);
    scene.model = MODEL_REPEL;
    scene.time.dt = 1.0;
    scene.time.substeps = 1;
    *rig_repel(&scene) = (RepelSettings){.shape = REPEL_BALL,
                                         .law = law,
                                         .range = 50.0,
                                         .strength = 0.025,
                                         .radius = 200.0,
                                         .pull = 0.1,
                                         .drag = 0.96};
    return scene;
}

static const Vector slant = {2.0 / 7.0, 3.0 / 7.0, 6.0 / 7.0};

/* The velocity that one step gives the second of two particles this far apart. */
static Vector first_push(RepelLaw law, double distance)
{
    const Vector at = vector_scale(slant, distance);
    TableBody rows[2] = {[1] = {.position = {at.x, at.y, at.z}}};
    const Scene scene = table_scene(rows, 2, law);
    Rig rig = rig_start(&scene, 1);
    rig_run(&rig, 1);
    const Vector push = rig_velocity(&rig, 1);
    assert_vector_near(rig_velocity(&rig, 0), vector_scale(push, -1.0), 1e-15);
    assert_vector_near(rig_position(&rig, 1), vector_add(at, push), 1e-12);
    rig_stop(&rig);
    return push;
}

TEST(a_pair_pushes_by_each_law)
{
    static const double distances[] = {0.5, 10.0, 49.0, 50.5, 180.0};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        const double d = distances[i];
        assert_vector_near(first_push(REPEL_LINEAR, d),
                           vector_scale(slant, 0.025 * max_double(50.0 - d, 0.0)), 1e-6);
        assert_vector_near(first_push(REPEL_COULOMB, d), vector_scale(slant, 0.025 / (d * d)),
                           1e-14);
    }
}

TEST(drag_and_walls_follow_their_formulas)
{
    TableBody row = {.position = {0.0, 180.0, 240.0}, .velocity = {1.0, 0.0, 0.0}};
    Scene scene = table_scene(&row, 1, REPEL_LINEAR);
    Rig rig = rig_start(&scene, 1);
    assert_near(rig.snapshot.energy, 0.5 + 0.5 * 0.1 * 100.0 * 100.0, 1e-9);
    rig_run(&rig, 1);
    assert_vector_near(rig_velocity(&rig, 0), ((Vector){0.96, -6.0, -8.0}), 1e-12);
    rig_stop(&rig);

    rig_repel(&scene)->shape = REPEL_BOX;
    rig = rig_start(&scene, 1);
    rig_run(&rig, 1);
    assert_vector_near(rig_velocity(&rig, 0), ((Vector){0.96, 0.0, -4.0}), 1e-12);
    rig_stop(&rig);
}

TEST(a_fixed_row_pushes_and_stays)
{
    TableBody rows[2] = {{.position = {3.0, 4.0, 0.0}, .fixed = true}, {.position = {13.0, 4.0}}};
    const Scene scene = table_scene(rows, 2, REPEL_LINEAR);
    Rig rig = rig_start(&scene, 1);
    assert_near(rig.snapshot.energy, 0.5 * 0.025 * 40.0 * 40.0, 1e-9);
    rig_run(&rig, 300);
    assert_vector_near(rig_position(&rig, 0), ((Vector){3.0, 4.0, 0.0}), 0.0);
    assert_between(rig_position(&rig, 1).x, 53.0, 200.0);
    rig_stop(&rig);
}

TEST(rows_at_the_very_same_place_spread_out)
{
    enum {
        COUNT = 30
    };
    for (RepelLaw law = REPEL_LINEAR; law <= REPEL_COULOMB; law++) {
        for (RepelShape shape = REPEL_BALL; shape <= REPEL_BOX; shape++) {
            TableBody rows[COUNT] = {0};
            Scene scene = table_scene(rows, COUNT, law);
            rig_repel(&scene)->shape = shape;
            rig_repel(&scene)->strength = law == REPEL_COULOMB ? 1e3 : 0.025;
            Rig rig = rig_start(&scene, 1);
            assert_near(measure_named(&rig, "min_separation"), 0.0, 0.0);
            rig_run(&rig, 600);
            for (size_t i = 0; i < COUNT; i++) {
                assert_between(distance_between(&rig, i, nearest_to(&rig, i)), 45.0, 400.0);
            }
            rig_stop(&rig);
        }
    }
}

/* Places that floats hold exactly. Every seventh is outside the shape. */
static Bodies random_bodies(Shape shape, size_t count)
{
    Random random = {.state = count};
    Bodies bodies = {0};
    for (size_t i = 0; i < count; i++) {
        const Vector at = vector_scale(shape_random_point(shape, &random), i % 7 == 0 ? 1.6 : 1.0);
        const Vector even = {round(at.x * 1024), round(at.y * 1024), round(at.z * 1024)};
        assert_true(bodies_append(&bodies, (Body){.position = vector_scale(even, 1.0 / 1024)}));
    }
    return bodies;
}

/* The sum over all pairs of range - d, or with no range of 1/d. */
static Vector all_pairs_push(const Bodies *bodies, size_t i, double range)
{
    Vector sum = {0};
    for (size_t j = 0; j < bodies->count; j++) {
        const Vector away =
            vector_subtract(vector_at(bodies->position, i), vector_at(bodies->position, j));
        const double d = vector_length(away);
        if (d > 0.0) {
            const double push = range > 0.0 ? max_double(range - d, 0.0) : 1.0 / d;
            sum = vector_add(sum, vector_scale(away, push / d));
        }
    }
    return sum;
}

/* Itself among them. */
static size_t count_within(const Bodies *bodies, size_t i, double range)
{
    size_t count = 0;
    for (size_t j = 0; j < bodies->count; j++) {
        count += vector_length(vector_subtract(vector_at(bodies->position, i),
                                               vector_at(bodies->position, j))) < range;
    }
    return count;
}

TEST(the_grid_gives_the_forces_of_all_pairs)
{
    static const Shape shapes[] = {
        {REPEL_DISC, 2, 200.0}, {REPEL_SPHERE, 3, 200.0}, {REPEL_BOX, 3, 200.0}};
    static const double ranges[] = {4.0, 35.0, 150.0, 900.0};
    static const size_t counts[] = {1, 17, 130, 2300};
    const Compute compute = unit_compute(2);
    NeighbourGrid search = {0};
    for (size_t n = 0; n < COUNT_OF(shapes) * COUNT_OF(counts); n++) {
        const Shape shape = shapes[n % COUNT_OF(shapes)];
        Bodies bodies = random_bodies(shape, counts[n / COUNT_OF(shapes)]);
        const size_t stride = bodies.count > 1000 ? 5 : 1;
        for (const double *range = ranges; range < ranges + COUNT_OF(ranges); range++) {
            assert_true(neighbour_grid_sort(&search, &bodies, shape, *range, compute.pool));
            neighbour_grid_push(&search, 1.0, &bodies, compute);
            for (size_t i = 0; i < bodies.count; i += stride) {
                /* Each term of the sum is rounded to a float. */
                assert_vector_near(vector_at(bodies.acceleration, i),
                                   all_pairs_push(&bodies, i, *range),
                                   1e-5 * *range * (double)count_within(&bodies, i, *range));
            }
        }
        bodies_release(&bodies);
    }
    neighbour_grid_release(&search);
    pool_destroy(compute.pool);
}

/* The root of the mean square error, over that of the push. */
static double barnes_hut_error(Shape shape, size_t count)
{
    const Compute compute = unit_compute(2);
    Bodies bodies = random_bodies(shape, count);
    BarnesHut push = {0};
    assert_true(barnes_hut_apply(&push, 1.0, &bodies, compute));
    double errors = 0.0;
    double pushes = 0.0;
    for (size_t i = 0; i < count; i += divide_up(count, 300)) {
        const Vector wanted = all_pairs_push(&bodies, i, 0.0);
        const Vector error = vector_subtract(vector_at(bodies.acceleration, i), wanted);
        errors += vector_dot(error, error);
        pushes += vector_dot(wanted, wanted);
    }
    barnes_hut_release(&push);
    bodies_release(&bodies);
    pool_destroy(compute.pool);
    return sqrt(errors / pushes);
}

TEST(the_graph_push_is_exact_for_few_and_close_for_many)
{
    for (size_t dimensions = 2; dimensions <= 3; dimensions++) {
        const Shape shape = {REPEL_BOX, dimensions, 200.0};
        assert_between(barnes_hut_error(shape, 2), 0.0, 1e-6);
        assert_between(barnes_hut_error(shape, 1000), 0.0, 1e-5);
        assert_between(barnes_hut_error(shape, 9001), 0.0, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_pushes_by_each_law),
        cmocka_unit_test(drag_and_walls_follow_their_formulas),
        cmocka_unit_test(a_fixed_row_pushes_and_stays),
        cmocka_unit_test(rows_at_the_very_same_place_spread_out),
        cmocka_unit_test(the_grid_gives_the_forces_of_all_pairs),
        cmocka_unit_test(the_graph_push_is_exact_for_few_and_close_for_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
