/* The tree against the direct sum, which attraction_test holds against the laws. */
#include "base/scalar.h"
#include "models/rig.h"
#include "physics/clouds.h"

/* The direct sum is slow under a sanitizer, which finds no more in a larger crowd. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CROWD 2400
#else
#define CROWD 10000
#endif

static const GravitySettings laws[] = {
    {.constant = 0.7, .law = GRAVITY_NEWTON},
    {.constant = 0.7, .law = GRAVITY_NEWTON, .softening = 0.05},
    {.constant = 0.7, .law = GRAVITY_SHIFTED, .shift = 0.05},
    {.constant = 0.7, .law = GRAVITY_SHIFTED, .shift = 1.5},
};

/* With the angle that a user gets. */
static GravitySettings by_tree(GravitySettings gravity)
{
    Scene *scene = LOAD_SCENE("splash");
    gravity.theta = scene->gravity.theta;
    gravity.solver = SOLVER_TREE;
    scene_destroy(scene);
    return gravity;
}

static double solve(GravitySettings gravity, Bodies *bodies)
{
    const Compute compute = unit_compute(2);
    const double energy = cloud_solve(&gravity, bodies, compute);
    pool_destroy(compute.pool);
    return energy;
}

static CloudErrors check_forces(GravitySettings gravity, Bodies *bodies)
{
    solve(gravity, bodies);
    const CloudErrors errors = cloud_errors(gravity, bodies);
    assert_between(errors.median, 0.0, 2e-3);
    assert_between(errors.percentile_99, 0.0, 2e-2);
    return errors;
}

TEST(forces_are_within_the_stated_errors_for_both_laws)
{
    for (CloudShape shape = 0; shape < CLOUD_SHAPES; shape++) {
        Bodies bodies = cloud_make(shape, CROWD);
        for (size_t law = 0; law < COUNT_OF(laws); law++) {
            const CloudErrors errors = check_forces(by_tree(laws[law]), &bodies);
            print_message("# shape %d, law %zu: median %.1e, 99th percentile %.1e\n", shape, law,
                          errors.median, errors.percentile_99);
        }
        bodies_release(&bodies);
    }
}

TEST(a_smaller_angle_gives_a_smaller_error)
{
    Bodies bodies = cloud_make(CLOUD_CUBE, CROWD / 2);
    GravitySettings gravity = by_tree(laws[0]);
    const double coarse = check_forces(gravity, &bodies).median;
    gravity.theta /= 2.0;
    assert_between(check_forces(gravity, &bodies).median, 0.0, coarse / 8.0);
    gravity.theta = 0.01;
    assert_between(check_forces(gravity, &bodies).median, 0.0, 1e-6);
    bodies_release(&bodies);
}

TEST(the_energy_matches_and_the_forces_add_up_to_zero)
{
    Bodies bodies = cloud_make(CLOUD_TWO_DISCS, CROWD / 3);
    for (size_t law = 0; law < COUNT_OF(laws); law++) {
        GravitySettings direct = laws[law];
        direct.solver = SOLVER_DIRECT;
        const double exact = solve(direct, &bodies);
        assert_near(solve(by_tree(laws[law]), &bodies), exact, 3e-4 * fabs(exact));
        Vector force = {0};
        for (size_t i = 0; i < bodies.count; i++) {
            force =
                vector_add(force, vector_scale(vector_at(bodies.acceleration, i), bodies.mass[i]));
        }
        assert_between(vector_length(force), 0.0, 1e-11);
    }
    bodies_release(&bodies);
}

/* The energy is kept from the last forces, for as long as it is still that of the bodies. */
TEST(the_energy_follows_any_change_to_the_bodies)
{
    Error error;
    const Compute compute = unit_compute(1);
    const GravitySettings gravity = by_tree(laws[2]);
    Attraction *attraction = attraction_create(&gravity, PRECISION_SINGLE, compute, &error);
    Bodies bodies = cloud_make(CLOUD_CUBE, 500);
    double *const numbers[] = {&bodies.position[2][7], &bodies.mass[499], &bodies.radius[0], NULL};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        double before, after;
        assert_true(attraction_accelerate(attraction, &bodies, &error));
        assert_true(attraction_energy(attraction, &bodies, &before, &error));
        if (numbers[i]) {
            *numbers[i] += 0.125;
        } else {
            bodies.count--;
        }
        assert_true(attraction_energy(attraction, &bodies, &after, &error));
        assert_true(after != before);
        assert_near(after, solve(gravity, &bodies), 0.0);
    }
    bodies_release(&bodies);
    attraction_destroy(attraction);
    pool_destroy(compute.pool);
}

/* One body has most of the mass, and the rest lie well within each other's softening. */
TEST(a_dense_softened_disc_about_a_heavy_body_keeps_the_stated_errors)
{
    Bodies bodies = cloud_make(CLOUD_TWO_DISCS, CROWD);
    bodies_append(&bodies, (Body){.mass = 1.5});
    GravitySettings gravity = by_tree(laws[0]);
    gravity.softening = 0.4;
    assert_between(check_forces(gravity, &bodies).worst, 0.0, 2e-2);
    bodies_release(&bodies);
}

TEST(any_count_and_any_units_will_do)
{
    static const size_t counts[] = {9, 16, 17, 160, 161, 257, 2049};
    static const double lengths[] = {1e-15, 1.0, 3e22};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const double length = lengths[i % COUNT_OF(lengths)];
        Bodies bodies = cloud_make(CLOUD_PLUMMER, counts[i]);
        for (size_t body = 0; body < bodies.count; body++) {
            const Vector at = vector_add(vector_at(bodies.position, body), (Vector){1e8, 0, 0});
            vector_set_at(bodies.position, body, vector_scale(at, length));
            bodies.mass[body] *= body % 5 ? length * length : 0.0;
            bodies.radius[body] *= length;
        }
        GravitySettings shifted = by_tree(laws[3]);
        shifted.shift *= length;
        check_forces(by_tree(laws[0]), &bodies);
        check_forces(shifted, &bodies);
        bodies_release(&bodies);
    }
}

TEST(ten_thousand_bodies_at_one_point_pull_only_the_others)
{
    Bodies bodies = {0};
    for (size_t i = 0; i < 10000; i++) {
        bodies_append(&bodies, (Body){.position = {0.1, 0.2, 0.3}, .mass = 1e-4, .radius = 0.01});
    }
    for (size_t law = 0; law < COUNT_OF(laws); law++) {
        assert_between(solve(by_tree(laws[law]), &bodies), -20.0, 0.0);
        assert_vector_near(vector_at(bodies.acceleration, 77), (Vector){0}, 0.0);
    }
    bodies_append(&bodies, (Body){.position = {2.1, 0.2, 0.3}, .mass = 2.0});
    assert_near(solve(by_tree(laws[0]), &bodies), -0.7 * 2.0 / 2.0, 1e-5);
    assert_vector_near(vector_at(bodies.acceleration, 77), ((Vector){0.7 * 2.0 / 4.0, 0, 0}), 1e-6);
    assert_vector_near(vector_at(bodies.acceleration, 10000), ((Vector){-0.7 / 4.0, 0, 0}), 1e-6);
    bodies_release(&bodies);
}

TEST(one_body_very_far_away_spoils_nothing)
{
    static const double distances[] = {1e6, 1e15, 1e40};
    Bodies bodies = cloud_make(CLOUD_PLUMMER, CROWD / 3);
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        bodies.position[0][5] = distances[i];
        check_forces(by_tree(laws[3]), &bodies);
        check_forces(by_tree(laws[0]), &bodies);
        solve(by_tree(laws[0]), &bodies);
        const double pull = 0.7 * bodies_total_mass(&bodies) / (distances[i] * distances[i]);
        assert_near(bodies.acceleration[0][5], -pull, 1e-2 * pull);
    }
    bodies_release(&bodies);
}

/* Each cut then parts one body from the rest: the deepest tree, and the most nodes. */
TEST(bodies_at_ever_greater_distances_stay_finite)
{
    Bodies bodies = {0};
    for (int i = 0; i < 300; i++) {
        bodies_append(&bodies, (Body){.position = {pow(2.1, i - 150), 0, 0}, .mass = 1.0});
    }
    assert_true(isfinite(solve(by_tree(laws[0]), &bodies)));
    for (size_t i = 0; i < bodies.count; i++) {
        assert_true(isfinite(bodies.acceleration[0][i]));
    }
    bodies_release(&bodies);
}

TEST(auto_picks_by_count)
{
    for (size_t count = TREE_FROM_BODIES - 1; count <= TREE_FROM_BODIES; count++) {
        Bodies bodies = cloud_make(CLOUD_CUBE, count);
        GravitySettings gravity = by_tree(laws[0]);
        gravity.solver = SOLVER_AUTO;
        solve(gravity, &bodies);
        assert_int_equal(cloud_errors(gravity, &bodies).worst > 0.0, count == TREE_FROM_BODIES);
        bodies_release(&bodies);
    }
}

static uint64_t hash_clouds(Compute compute)
{
    uint64_t hash = 0;
    for (size_t law = 0; law < COUNT_OF(laws); law += 3) {
        Bodies bodies = cloud_make(law ? CLOUD_SQUARE : CLOUD_TWO_DISCS, 4500);
        const GravitySettings gravity = by_tree(laws[law]);
        const double energy = cloud_solve(&gravity, &bodies, compute);
        hash = unit_hash(hash, &energy, sizeof energy);
        for (int axis = 0; axis < 3; axis++) {
            hash = unit_hash(hash, bodies.acceleration[axis], bodies.count * sizeof(double));
        }
        bodies_release(&bodies);
    }
    return hash;
}

TEST(the_result_is_the_same_bytes_everywhere)
{
    assert_same_everywhere(hash_clouds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forces_are_within_the_stated_errors_for_both_laws),
        cmocka_unit_test(a_smaller_angle_gives_a_smaller_error),
        cmocka_unit_test(the_energy_matches_and_the_forces_add_up_to_zero),
        cmocka_unit_test(the_energy_follows_any_change_to_the_bodies),
        cmocka_unit_test(a_dense_softened_disc_about_a_heavy_body_keeps_the_stated_errors),
        cmocka_unit_test(any_count_and_any_units_will_do),
        cmocka_unit_test(ten_thousand_bodies_at_one_point_pull_only_the_others),
        cmocka_unit_test(one_body_very_far_away_spoils_nothing),
        cmocka_unit_test(bodies_at_ever_greater_distances_stay_finite),
        cmocka_unit_test(auto_picks_by_count),
        cmocka_unit_test(the_result_is_the_same_bytes_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
