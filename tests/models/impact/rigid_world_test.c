/* Rigid bodies in cases whose answers are known. */
#include <stdlib.h>

#include "base/random_vector.h"
#include "models/impact/fixture.h"

#define STEP 0.01

static RigidWorld start(double gravity_constant, double restitution, double friction)
{
    const GravitySettings gravity = {
        .constant = gravity_constant, .law = GRAVITY_NEWTON, .solver = SOLVER_DIRECT};
    RigidWorld world;
    Error error;
    assert_true(rigid_world_start(&world, &gravity, PRECISION_DOUBLE,
                                  (Material){restitution, friction, 0.05}, unit_compute(1),
                                  &error));
    return world;
}

static void add(RigidWorld *world, const Hull *hull, double mass, Vector position, Vector velocity)
{
    const Launch launch = {position, velocity, NO_ROTATION, .mass = mass};
    assert_true(rigids_add_chunk(&world->rigids, hull, &launch));
}

static void run(RigidWorld *world, int steps)
{
    Error error;
    for (int step = 0; step < steps; step++) {
        assert_true(rigid_world_step(world, STEP, &error));
    }
}

static void stop(RigidWorld *world, Hull *hull)
{
    pool_destroy(world->compute.pool);
    rigid_world_release(world);
    free(hull);
}

/* Newton's rule, and what it takes from the energy is heat. At the highest speed a step is longer
 * than both cubes together. */
TEST(a_head_on_bounce_gives_back_the_restitution)
{
    const double cases[][2] = {{0.0, 2.0}, {0.3, 2.0}, {0.8, 7.0}, {1.0, 2.0}, {0.5, 400.0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double e = cases[i][0];
        const double speed = cases[i][1];
        Hull *cube = fixture_box((Vector){0.5, 0.5, 0.5});
        RigidWorld world = start(0.0, e, 0.5);
        add(&world, cube, 1.0, (Vector){-1.537, 0, 0}, (Vector){speed, 0, 0});
        add(&world, cube, 3.0, (Vector){0}, (Vector){0});
        run(&world, 60);
        double *const *velocity = world.rigids.bodies.velocity;
        assert_vector_near(vector_at(velocity, 0), ((Vector){speed * (1 - 3 * e) / 4, 0, 0}),
                           0.005 * speed);
        assert_vector_near(vector_at(velocity, 1), ((Vector){speed * (1 + e) / 4, 0, 0}),
                           0.005 * speed);
        const Rigid *rigids = world.rigids.list.items;
        const double energy = 0.5 * 0.75 * speed * speed;
        assert_near(rigids[0].heat + 3.0 * rigids[1].heat, (1 - e * e) * energy, 0.04 * energy);
        stop(&world, cube);
    }
}

/* Two unit cubes meet corner to corner with no friction. The impulse j acts a lever r from each
 * centre, so j = (1 + e) v / (2 + 2 r^2 / I), and each spins at j r / I, with I = 1/6. */
TEST(a_glancing_hit_spins_both_bodies)
{
    Hull *cube = fixture_box((Vector){0.5, 0.5, 0.5});
    RigidWorld world = start(0.0, 0.5, 0.0);
    add(&world, cube, 1.0, (Vector){-1.005, 0.996, 0}, (Vector){1, 0, 0});
    add(&world, cube, 1.0, (Vector){0}, (Vector){0});
    const Totals before = metrics_totals(&world.rigids);
    run(&world, 1);
    const double lever = 0.498;
    const double impulse = 1.5 / (2.0 + 12.0 * lever * lever);
    assert_near(world.rigids.bodies.velocity[0][1], impulse, 0.01 * impulse);
    for (size_t i = 0; i < 2; i++) {
        assert_vector_near(world.rigids.list.items[i].spin,
                           ((Vector){0, 0, -6.0 * impulse * lever}), 0.02);
    }
    assert_vector_near(metrics_totals(&world.rigids).angular_momentum, before.angular_momentum,
                       1e-4);
    stop(&world, cube);
}

/* While it slides, Coulomb's law makes the sideways impulse the friction times the normal one. */
TEST(friction_takes_its_share_of_a_sliding_blow)
{
    Hull *slab = fixture_box((Vector){2, 2, 0.1});
    RigidWorld world = start(0.0, 0.0, 0.3);
    add(&world, slab, 1e6, (Vector){0}, (Vector){0});
    add(&world, slab, 1.0, (Vector){0, 0, 0.205}, (Vector){0.6, 0.8, -1});
    run(&world, 5);
    assert_vector_near(vector_at(world.rigids.bodies.velocity, 1), ((Vector){0.42, 0.56, 0}), 0.01);
    stop(&world, slab);
}

TEST(a_resting_contact_is_made_once_and_carries_the_weight)
{
    Hull *cube = fixture_box((Vector){0.5, 0.5, 0.5});
    RigidWorld world = start(1.0, 0.5, 0.5);
    add(&world, cube, 1.0, (Vector){0}, (Vector){0});
    add(&world, cube, 3.0, (Vector){0, 0, 1}, (Vector){0});
    run(&world, 200);
    const float *loads = world.contacts.list.items[0].loads;
    assert_near(loads[0] + loads[1] + loads[2] + loads[3], 1.0 * 3.0, 0.01);
    assert_int_equal(world.contacts_made, 1);
    assert_int_equal(world.contacts_ended, 0);
    assert_near(world.rigids.list.items[0].heat, 0.0, 1e-3);
    world.rigids.bodies.velocity[2][1] = 20.0;
    run(&world, 20);
    assert_int_equal(world.contacts_ended, 1);
    stop(&world, cube);
}

TEST(a_spin_turns_by_its_length_about_itself)
{
    const Matrix turned = quaternion_matrix(quaternion_turn(NO_ROTATION, (Vector){0, 0, 0.9}));
    assert_vector_near(matrix_apply(&turned, (Vector){1, 0, 0}), ((Vector){cos(0.9), sin(0.9), 0}),
                       1e-7);
}

/* About its middle axis a brick flips over and over, and must keep its energy as it does. */
TEST(a_free_spin_stays_orthonormal_for_a_million_steps)
{
    Hull *brick = fixture_box((Vector){0.2, 0.5, 0.9});
    Rigids rigids = {0};
    const Launch launch = {.orientation = NO_ROTATION, .spin = {0.1, 3.0, 0.1}, .mass = 2.0};
    assert_true(rigids_add_chunk(&rigids, brick, &launch));
    Rigid *rigid = rigids.list.items;
    const double energy = rigids_kinetic_energy(&rigids);
    double lowest = 1.0;
    for (int step = 0; step < 1000000; step++) {
        integration_turn(rigid, (Vector){0}, 0.003);
        lowest = min_double(lowest, rigid->to_world.rows[1].y);
    }
    const Vector *rows = rigid->to_world.rows;
    for (size_t i = 0; i < 3; i++) {
        assert_near(vector_length(rows[i]), 1.0, 1e-14);
        assert_vector_near(vector_cross(rows[i], rows[(i + 1) % 3]), rows[(i + 2) % 3], 1e-14);
    }
    assert_between(lowest, -1.0, -0.95);
    assert_near(rigids_kinetic_energy(&rigids), energy, 1e-3 * energy);
    rigids_release(&rigids);
    free(brick);
}

/* With no gravity, a ball of chunks falls in on itself by their own speeds. */
TEST(contact_impulses_never_add_kinetic_energy)
{
    const double restitutions[] = {0.0, 0.8, 1.0};
    for (size_t k = 0; k < COUNT_OF(restitutions); k++) {
        RigidWorld world = start(0.0, restitutions[k], 0.6 * (double)k);
        Rigids *rigids = &world.rigids;
        Random random = {k};
        Fracture *ball = fracture_create(1.0, 60, &random, world.compute.pool);
        assert_non_null(ball);
        for (size_t i = 0; i < ball->count; i++) {
            const Hull *hull = ball->hulls[i];
            add(&world, hull, hull->volume, hull->center,
                vector_along(random_direction(&random), hull->center, -3.0));
        }
        const double first = rigids_kinetic_energy(rigids);
        Error error;
        for (int step = 0; step < 40; step++) {
            assert_true(broad_phase_find(&world.found, rigids, STEP, &error));
            assert_true(
                contacts_update(&world.contacts, &world.found, rigids, STEP, world.compute));
            const double before = rigids_kinetic_energy(rigids);
            assert_true(contact_solver_run(&world.solver, &world.contacts, rigids, &world.material,
                                           STEP, world.compute));
            assert_between(rigids_kinetic_energy(rigids), 0.0, before * (1.0 + 1e-6));
            integration_move(rigids, world.solver.pseudo_velocities.items, STEP,
                             world.compute.pool);
        }
        assert_between(rigids_kinetic_energy(rigids), 0.0, (k == 0 ? 0.1 : 1.001) * first);
        stop(&world, NULL);
        fracture_destroy(ball);
    }
}

/* More contacts on one body than a round has colours. */
TEST(a_slab_stops_a_hundred_cubes_at_once)
{
    Hull *slab = fixture_box((Vector){10, 10, 0.5});
    Hull *cube = fixture_box((Vector){0.5, 0.5, 0.5});
    RigidWorld world = start(0.0, 0.0, 0.5);
    add(&world, slab, 9900.0, (Vector){0}, (Vector){0});
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 10; column++) {
            add(&world, cube, 1.0, (Vector){2.0 * column - 9, 2.0 * row - 9, 1.005},
                (Vector){0, 0, -1});
        }
    }
    run(&world, 5);
    for (size_t i = 0; i <= 100; i++) {
        assert_near(world.rigids.bodies.velocity[2][i], -0.01, 0.002);
    }
    stop(&world, cube);
    free(slab);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_head_on_bounce_gives_back_the_restitution),
        cmocka_unit_test(a_glancing_hit_spins_both_bodies),
        cmocka_unit_test(friction_takes_its_share_of_a_sliding_blow),
        cmocka_unit_test(a_resting_contact_is_made_once_and_carries_the_weight),
        cmocka_unit_test(a_spin_turns_by_its_length_about_itself),
        cmocka_unit_test(a_free_spin_stays_orthonormal_for_a_million_steps),
        cmocka_unit_test(contact_impulses_never_add_kinetic_energy),
        cmocka_unit_test(a_slab_stops_a_hundred_cubes_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
