/* Each force and each rule of a step, against its formula. */
#include "models/gravity/stepper.h"
#include "models/rig.h"

enum {
    TRIALS = 400
};

static World world_of(const Scene *scene, const Body *bodies, size_t count)
{
    World world;
    Error error;
    assert_true(world_start(&world, scene, unit_compute(1), &error));
    for (size_t i = 0; i < count; i++) {
        assert_true(bodies_append(&world.bodies, bodies[i]));
    }
    assert_true(world_find_forces(&world, &error));
    return world;
}

static void finish(World *world)
{
    world_release(world);
    pool_destroy(world->compute.pool);
}

static void advance(World *world, size_t steps)
{
    Error error;
    Stepper stepper;
    stepper_start(&stepper, world, 0.0);
    assert_true(stepper_advance(&stepper, steps, &error));
    stepper_release(&stepper);
}

static double energy_of(World *world)
{
    Error error;
    double energy;
    assert_true(world_energy(world, &energy, &error));
    return energy;
}

static Vector momentum_of(const Bodies *bodies)
{
    Vector sum = {0};
    for (size_t i = 0; i < bodies->count; i++) {
        sum = vector_add(sum, vector_scale(vector_at(bodies->velocity, i), bodies->mass[i]));
    }
    return sum;
}

static Scene contact_scene(CollisionMethod method)
{
    Scene scene = rig_table_scene(NULL, 0);
    scene.gravity.law = GRAVITY_SHIFTED;
    rig_gravity(&scene)->collisions.method = method;
    return scene;
}

static Body random_body(Random *random, double reach, size_t dimensions)
{
    Body body = {.position = rig_random_vector(random, reach, dimensions)};
    body.velocity = rig_random_vector(random, 1.0, dimensions);
    body.mass = random_between(random, 0.5, 5.0);
    body.radius = random_between(random, 0.1, 1.0);
    return body;
}

/* What `source` does to `target` under the shifted law with the repulsion. */
static Vector expected_acceleration(const Scene *scene, Body target, Body source)
{
    const Vector apart = vector_subtract(target.position, source.position);
    const double d = vector_length(apart);
    const double radii = target.radius + source.radius;
    const double s = scene->gravity.shift;
    const double n = rig_gravity(scene)->collisions.power;
    const double t = pow(s, 2.0 / n);
    const double gm = scene->gravity.constant * source.mass;
    const double pull = gm / pow(fmax(d - radii + s, s), 2);
    double push = d < radii ? gm / pow(fmax(d - radii + t, t * (1.0 - 0.1 * radii)), n) : 0.0;
    Vector away = apart;
    if (source.fixed) {
        const double bearing =
            atan2(apart.y, apart.x) + rig_gravity(scene)->collisions.static_turn * PI / 180;
        away.x = hypot(apart.x, apart.y) * cos(bearing);
        away.y = hypot(apart.x, apart.y) * sin(bearing);
        push *= rig_gravity(scene)->collisions.static_push;
    }
    return target.fixed
               ? (Vector){0}
               : vector_subtract(vector_scale(away, push / d), vector_scale(apart, pull / d));
}

TEST(random_pairs_attract_and_repel_by_the_formulas)
{
    Random random = {.state = 1};
    int overlapping = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Scene scene = contact_scene(trial % 3 ? COLLISIONS_FORCE : COLLISIONS_COMBINED);
        scene.dimensions = 2 + (size_t)trial % 2;
        scene.gravity.constant = random_between(&random, 0.1, 2.0);
        scene.gravity.shift = random_between(&random, 0.5, 8.0);
        rig_gravity(&scene)->collisions.power = random_between(&random, 4.0, 60.0);
        rig_gravity(&scene)->collisions.static_push = random_between(&random, 1.0, 5.0);
        rig_gravity(&scene)->collisions.static_turn = random_between(&random, -90.0, 90.0);
        Body pair[2];
        pair[0] = random_body(&random, 1.0, scene.dimensions);
        pair[1] = random_body(&random, 1.0, scene.dimensions);
        pair[trial / 5 % 2].fixed = trial % 5 == 0;
        World world = world_of(&scene, pair, 2);
        for (size_t i = 0; i < 2; i++) {
            const Vector expected = expected_acceleration(&scene, pair[i], pair[1 - i]);
            assert_vector_near(vector_at(world.bodies.acceleration, i), expected,
                               1e-11 * vector_length(expected));
        }
        overlapping += (int)world.overlaps.pairs.count;
        finish(&world);
    }
    assert_between(overlapping, TRIALS / 4.0, TRIALS * 0.75);
}

TEST(walls_pull_inwards_by_the_formulas)
{
    Random random = {.state = 2};
    for (int trial = 0; trial < TRIALS; trial++) {
        Scene scene = rig_table_scene(NULL, 0);
        scene.gravity.constant = 0.3;
        rig_gravity(&scene)->wall =
            (WallSettings){trial % 2 ? WALL_INVERSE : WALL_QUADRATIC, 20.0, 0.01, 1.0};
        const Body body = random_body(&random, 25.0, 3);
        const double past = vector_length(body.position) - 20.0;
        const double size = past <= 0.0 ? 0.0
                            : trial % 2 ? 0.3 / pow(fmax(past, 6.5), 2)
                                        : 0.01 * past * past;
        World world = world_of(&scene, &body, 1);
        assert_vector_near(vector_at(world.bodies.acceleration, 0),
                           vector_scale(body.position, -size / (past + 20.0)), 1e-12 * size);
        finish(&world);
    }
}

TEST(the_inverse_wall_turns_back_an_escaping_planet)
{
    Scene scene = rig_table_scene(NULL, 0);
    scene.gravity.constant = 0.0;
    scene.time.dt = 1.0;
    rig_gravity(&scene)->wall = (WallSettings){.law = WALL_INVERSE, .distance = 20.0};
    World world = world_of(&scene, &(Body){.position = {19, -1, 0}, .velocity = {3, 1, 0}}, 1);
    advance(&world, 1);
    assert_vector_near(vector_at(world.bodies.velocity, 0), ((Vector){-3, 1, 0}), 1e-14);
    finish(&world);
}

TEST(a_bounce_follows_the_textbook_at_any_restitution)
{
    for (int tenths = 0; tenths <= 10; tenths += 5) {
        const double e = tenths / 10.0;
        Scene scene = contact_scene(COLLISIONS_REFLECT);
        scene.gravity.constant = 0.0;
        rig_gravity(&scene)->collisions.restitution = e;
        const Body pair[] = {{{0, 0, 0}, {2, 5, 0}, 3.0, 1.0, false},
                             {{1.9, 0, 0}, {-1, 5, 0}, 1.0, 1.0, false}};
        World world = world_of(&scene, pair, 2);
        advance(&world, 3);
        assert_vector_near(vector_at(world.bodies.velocity, 0),
                           ((Vector){(5.0 - 3.0 * e) / 4.0, 5, 0}), 1e-14);
        assert_vector_near(vector_at(world.bodies.velocity, 1),
                           ((Vector){(5.0 + 9.0 * e) / 4.0, 5, 0}), 1e-14);
        finish(&world);
    }
}

TEST(a_fixed_body_stays_put_and_sends_a_planet_back)
{
    Scene scene = contact_scene(COLLISIONS_REFLECT);
    scene.gravity.constant = 0.0;
    const Body pair[] = {{{0, 0, 0}, {9, 9, 9}, 1.0, 1.0, true},
                         {{1.9, 0, 0}, {-1, 0, 0}, 100.0, 1.0, false}};
    World world = world_of(&scene, pair, 2);
    advance(&world, 3);
    assert_vector_near(vector_at(world.bodies.position, 0), (Vector){0}, 0.0);
    assert_vector_near(vector_at(world.bodies.velocity, 1), ((Vector){1, 0, 0}), 1e-14);
    finish(&world);
}

/* A lattice of bodies, none touching yet, all heading for its middle. */
static World converging_crowd(const Scene *scene)
{
    Random random = {.state = 3};
    Body crowd[100];
    for (int i = 0; i < 100; i++) {
        const int row = i / 10;
        crowd[i] = random_body(&random, 0.05, scene->dimensions);
        crowd[i].position =
            vector_add(crowd[i].position, (Vector){2.2 * (i % 10 - 4.5), 2.2 * (row - 4.5), 0});
        crowd[i].velocity =
            vector_subtract(crowd[i].velocity, vector_scale(crowd[i].position, 0.2));
    }
    return world_of(scene, crowd, COUNT_OF(crowd));
}

TEST(collisions_conserve_momentum)
{
    for (CollisionMethod method = COLLISIONS_FORCE; method <= COLLISIONS_COMBINED; method++) {
        Scene scene = contact_scene(method);
        rig_gravity(&scene)->collisions.restitution = 0.6;
        World world = converging_crowd(&scene);
        const Vector before = momentum_of(&world.bodies);
        advance(&world, 700);
        assert_true(world.overlaps.pairs.count > 0);
        assert_vector_near(momentum_of(&world.bodies), before, 1e-9);
        finish(&world);
    }
}

TEST(reflection_at_restitution_one_conserves_energy)
{
    for (size_t dimensions = 2; dimensions <= 3; dimensions++) {
        Scene scene = contact_scene(COLLISIONS_REFLECT);
        scene.dimensions = dimensions;
        scene.gravity.constant = 0.0;
        scene.time.dt = 0.02;
        World world = converging_crowd(&scene);
        const double energy = energy_of(&world);
        const Vector middle_velocity = vector_at(world.bodies.velocity, 44);
        advance(&world, 300);
        assert_true(vector_length(vector_subtract(vector_at(world.bodies.velocity, 44),
                                                  middle_velocity)) > 0.1);
        assert_near(energy_of(&world), energy, 1e-13 * energy);
        finish(&world);
    }
}

/* The pair sinks past the repulsion's floor, flies apart and meets the wall. */
TEST(the_energy_counts_the_repulsion_and_the_wall)
{
    Scene scene = contact_scene(COLLISIONS_FORCE);
    scene.time.dt = 2e-4;
    rig_gravity(&scene)->collisions.power = 30.0;
    rig_gravity(&scene)->wall = (WallSettings){WALL_QUADRATIC, 1.5, 3.0, 1.0};
    const Body pair[] = {{{-1.1, 0, 0}, {2, 0, 0}, 1.0, 1.0, false},
                         {{1.1, 0.1, 0}, {-2, 0, 0}, 2.0, 1.0, false}};
    World world = world_of(&scene, pair, 2);
    const double energy = energy_of(&world);
    double nearest = INFINITY;
    double farthest = 0.0;
    for (int i = 0; i < 200; i++) {
        advance(&world, 50);
        assert_near(energy_of(&world), energy, 1e-4);
        const double gap = world.bodies.position[0][1] - world.bodies.position[0][0];
        nearest = fmin(nearest, gap);
        farthest = fmax(farthest, gap);
    }
    assert_true(nearest < 1.75 && farthest > 4.0);
    finish(&world);
}

TEST(euler_kicks_then_drifts_and_verlet_halves_the_kick)
{
    const Body pair[] = {{.mass = 4.0, .fixed = true},
                         {.position = {2, 0, 0}, .velocity = {1, 0, 0}}};
    Scene scene = rig_table_scene(NULL, 0);
    scene.time = (TimeSettings){.dt = 0.5, .substeps = 1, .integrator = INTEGRATOR_EULER};
    World world = world_of(&scene, pair, 2);
    advance(&world, 1);
    assert_near(world.bodies.velocity[0][1], 1.0 - 0.5, 1e-15);
    assert_near(world.bodies.position[0][1], 2.0 + 0.5 * 0.5, 1e-15);
    finish(&world);

    scene.time.integrator = INTEGRATOR_VERLET;
    world = world_of(&scene, pair, 2);
    advance(&world, 1);
    const double x = 2.0 + 0.5 - 0.5 * 0.5 / 2.0;
    assert_near(world.bodies.position[0][1], x, 1e-15);
    assert_near(world.bodies.velocity[0][1], 1.0 - (1.0 + 4.0 / (x * x)) * 0.5 / 2.0, 1e-15);
    finish(&world);
}

TEST(the_speed_limit_keeps_the_direction)
{
    Scene scene = rig_table_scene(NULL, 0);
    scene.time.dt = 2.0;
    scene.time.speed_limit = 0.5;
    World world = world_of(&scene, &(Body){.velocity = {3, 0, 4}}, 1);
    advance(&world, 1);
    assert_vector_near(vector_at(world.bodies.position, 0), ((Vector){0.6, 0, 0.8}), 1e-15);
    finish(&world);
}

TEST(coincident_bodies_part_with_a_finite_push_even_at_the_largest_radii)
{
    Scene scene = contact_scene(COLLISIONS_COMBINED);
    rig_gravity(&scene)->collisions.power = 1000.0;
    const Body pair[] = {{.mass = 1.0, .radius = 4.999}, {.mass = 1.0, .radius = 4.999}};
    World world = world_of(&scene, pair, 2);
    advance(&world, 2);
    assert_true(world.bodies.position[0][0] - world.bodies.position[0][1] > 10.0);
    assert_true(isfinite(energy_of(&world)));
    finish(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs_attract_and_repel_by_the_formulas),
        cmocka_unit_test(walls_pull_inwards_by_the_formulas),
        cmocka_unit_test(the_inverse_wall_turns_back_an_escaping_planet),
        cmocka_unit_test(a_bounce_follows_the_textbook_at_any_restitution),
        cmocka_unit_test(a_fixed_body_stays_put_and_sends_a_planet_back),
        cmocka_unit_test(collisions_conserve_momentum),
        cmocka_unit_test(reflection_at_restitution_one_conserves_energy),
        cmocka_unit_test(the_energy_counts_the_repulsion_and_the_wall),
        cmocka_unit_test(euler_kicks_then_drifts_and_verlet_halves_the_kick),
        cmocka_unit_test(the_speed_limit_keeps_the_direction),
        cmocka_unit_test(coincident_bodies_part_with_a_finite_push_even_at_the_largest_radii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
