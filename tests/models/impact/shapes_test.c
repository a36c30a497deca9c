/* Hulls, the fracture, and where two hulls touch. */
#include <stdlib.h>

#include "base/random_vector.h"
#include "models/impact/fixture.h"

TEST(a_box_has_the_textbook_inertia)
{
    Hull *cube = fixture_box((Vector){1.5, 1.5, 1.5});
    Hull *brick = fixture_box((Vector){0.5, 1.0, 2.0});
    assert_near(cube->volume, 27.0, 1e-12);
    assert_near(cube->size, 3.0, 1e-12);
    assert_int_equal(cube->face_count, 6);
    assert_int_equal(cube->edge_count, 12);
    const Vector axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const double sums_of_squares[3] = {4 + 16, 1 + 16, 1 + 4};
    for (size_t i = 0; i < 3; i++) {
        assert_vector_near(cube->inertia.rows[i], vector_scale(axes[i], 9.0 / 6.0), 1e-12);
        assert_vector_near(brick->inertia.rows[i], vector_scale(axes[i], sums_of_squares[i] / 12.0),
                           1e-12);
    }
    free(cube);
    free(brick);
}

/* With unit legs: a volume of 1/6, moments of 3/40 and products of 1/80. */
TEST(a_corner_cut_from_a_cube_has_a_tetrahedrons_inertia)
{
    static Polytope polytope;
    const double third = sqrt(1.0 / 3.0);
    polytope_box(&polytope, (Vector){1, 1, 1});
    polytope_cut(&polytope, (Plane){{third, third, third}, -2.0 * third, false});
    Hull *hull = hull_create(&polytope);
    assert_non_null(hull);
    assert_int_equal(hull->face_count, 4);
    assert_near(hull->volume, 1.0 / 6.0, 1e-12);
    assert_vector_near(hull->center, ((Vector){-0.75, -0.75, -0.75}), 1e-12);
    assert_vector_near(hull->inertia.rows[1], ((Vector){1.0 / 80, 3.0 / 40, 1.0 / 80}), 1e-12);
    free(hull);
}

static double height_over_hull(const Hull *hull, Vector point)
{
    double height = -INFINITY;
    for (size_t face = 0; face < hull->face_count; face++) {
        height =
            max_double(height, vector_dot(hull_normal(hull, face), point) - hull->offsets[face]);
    }
    return height;
}

TEST(chunks_fill_the_ball_and_do_not_overlap)
{
    const Compute compute = unit_compute(2);
    const size_t counts[] = {1, 2, 7, 488};
    Random random = {3};
    for (size_t k = 0; k < COUNT_OF(counts); k++) {
        Fracture *fracture = fracture_create(2.0, counts[k], &random, compute.pool);
        assert_non_null(fracture);
        assert_near(fracture->volume, 4.0 / 3.0 * PI * 8.0, 0.03);
        assert_near(fracture->inertia, 0.4 * 4.0, 0.002);
        assert_between(fracture->reach, 2.0, 2.02);
        for (int trial = 0; trial < 100; trial++) {
            const double distance = 1.99 * cbrt(random_unit(&random));
            const Vector point = vector_scale(random_direction(&random), distance);
            int owners = 0;
            for (size_t i = 0; i < fracture->count; i++) {
                const Hull *hull = fracture->hulls[i];
                owners += height_over_hull(hull, vector_subtract(point, hull->center)) < 0.0;
            }
            assert_int_equal(owners, 1);
        }
        fracture_destroy(fracture);
    }
    pool_destroy(compute.pool);
}

static double gap_by_corners(const HullPair *pair, Vector axis)
{
    double top = -INFINITY;
    double bottom = INFINITY;
    for (size_t i = 0; i < pair->first->corner_count; i++) {
        top = max_double(top, vector_dot(hull_corner(pair->first, i), axis));
    }
    for (size_t i = 0; i < pair->second->corner_count; i++) {
        bottom = min_double(bottom, vector_dot(pair_corner(pair, i), axis));
    }
    return bottom - top;
}

static Vector edge_of(const Hull *hull, size_t edge)
{
    const uint16_t *ends = hull->edges[edge].ends;
    return vector_subtract(hull_corner(hull, ends[1]), hull_corner(hull, ends[0]));
}

/* The separating axis theorem as it is stated, with no short cut. */
static double gap_by_every_axis(const HullPair *pair)
{
    double gap = -INFINITY;
    for (size_t i = 0; i < pair->first->face_count; i++) {
        gap = max_double(gap, gap_by_corners(pair, hull_normal(pair->first, i)));
    }
    for (size_t i = 0; i < pair->second->face_count; i++) {
        const Vector normal = matrix_apply(&pair->turn, hull_normal(pair->second, i));
        gap = max_double(gap, gap_by_corners(pair, vector_scale(normal, -1.0)));
    }
    for (size_t i = 0; i < pair->first->edge_count; i++) {
        for (size_t j = 0; j < pair->second->edge_count; j++) {
            const Vector across = vector_cross(edge_of(pair->first, i),
                                               matrix_apply(&pair->turn, edge_of(pair->second, j)));
            const Vector axis = vector_direction(across, (Vector){1, 0, 0});
            gap = max_double(gap, gap_by_corners(pair, axis));
            gap = max_double(gap, gap_by_corners(pair, vector_scale(axis, -1.0)));
        }
    }
    return gap;
}

TEST(overlaps_are_as_deep_as_trying_every_axis_says)
{
    const Compute compute = unit_compute(1);
    const CollideKernels *kernels = SIMD_SELECT(collide_kernels, compute.simd);
    Random random = {5};
    Fracture *fracture = fracture_create(2.0, 200, &random, compute.pool);
    assert_non_null(fracture);
    int overlapping = 0;
    for (size_t i = 0; i + 1 < fracture->count; i++) {
        const Vector turn = vector_scale(random_direction(&random), 2.0);
        const HullPair pair = {fracture->hulls[i], fracture->hulls[i + 1],
                               quaternion_matrix(quaternion_turn(NO_ROTATION, turn)),
                               vector_scale(random_direction(&random), 0.7)};
        const double expected = gap_by_every_axis(&pair);
        Manifold manifold;
        kernels->collide(&pair, 0.0, &manifold);
        assert_near(kernels->gap_along(&pair, manifold.normal), manifold.gap, 1e-4);
        if (expected > 0.0) {
            assert_between(manifold.gap, -0.05, expected + 1e-4);
            continue;
        }
        overlapping++;
        assert_between(manifold.gap, expected - 0.004, expected + 1e-4);
        assert_between((double)manifold.count, 1, MAX_POINTS);
        const Vector place = manifold.points[0].place;
        assert_between(height_over_hull(pair.first, place), -1.0, 0.01 - expected);
    }
    assert_between(overlapping, 50, 180);
    fracture_destroy(fracture);
    pool_destroy(compute.pool);
}

TEST(a_small_box_on_a_large_one_touches_at_its_four_corners)
{
    Hull *hulls[] = {fixture_box((Vector){2, 2, 1}), fixture_box((Vector){0.5, 0.25, 1})};
    for (size_t first = 0; first < 2; first++) {
        const HullPair pair = {
            hulls[first], hulls[1 - first], quaternion_matrix(NO_ROTATION), {0, 0, 1.99}};
        Manifold manifold;
        SIMD_SELECT(collide_kernels, simd_best_level())->collide(&pair, 0.0, &manifold);
        assert_vector_near(manifold.normal, ((Vector){0, 0, 1}), 1e-6);
        assert_int_equal(manifold.count, 4);
        for (size_t i = 0; i < 4; i++) {
            assert_near(fabs(manifold.points[i].place.x), 0.5, 1e-5);
            assert_near(fabs(manifold.points[i].place.y), 0.25, 1e-5);
            assert_near(manifold.points[i].gap, -0.01, 1e-5);
        }
    }
    free(hulls[0]);
    free(hulls[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_has_the_textbook_inertia),
        cmocka_unit_test(a_corner_cut_from_a_cube_has_a_tetrahedrons_inertia),
        cmocka_unit_test(chunks_fill_the_ball_and_do_not_overlap),
        cmocka_unit_test(overlaps_are_as_deep_as_trying_every_axis_says),
        cmocka_unit_test(a_small_box_on_a_large_one_touches_at_its_four_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
