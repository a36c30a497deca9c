/* The tuned solver against the plain one, and against itself on other threads and vectors. */
#include "models/fluid/fixture.h"
#include "models/fluid/plain.h"
#include "models/fluid/tank.h"

/* In kernel radii. Rounding alone makes about a tenth of this in a tick; the weakest force, left
 * out, makes several times more. */
#define AGREEMENT 1e-4

/* How far apart the two solvers are after a tick. `spoil` may change the plain one's rules. */
static double disagreement(Rig *rig, void (*spoil)(StepRules *rules))
{
    Tank *tank = (Tank *)rig->model;
    Solver *solver = &tank->solver;
    Plain plain = {0};
    plain_copy(&plain, solver);
    if (spoil) {
        spoil(&plain.rules);
    }
    for (size_t step = 0; step < tank->scene->time.substeps; step++) {
        plain_step(&plain);
        assert_true(solver_step(solver));
    }
    assert_true(tank_settle(tank));
    double worst = 0.0;
    for (size_t slot = 0; slot < solver->particles.count; slot++) {
        const PlainParticle *twin = plain_twin(&plain, particles_get(&solver->particles, slot));
        const float apart =
            glms_vec2_distance(twin->position, particles_position(&solver->particles, slot)) +
            glms_vec2_distance(twin->velocity, particles_velocity(&solver->particles, slot));
        assert_true(isfinite(apart));
        worst = max_double(worst, apart);
    }
    plain_release(&plain);
    return worst;
}

TEST(it_agrees_with_the_plain_solver_over_a_tick)
{
    Scene *scene = LOAD_SCENE("floaty");
    Rig rig = fixture_start(scene, 1);
    Random random = {.state = 1};
    double worst = disagreement(&rig, NULL);
    for (size_t round = 0; round < 8; round++) {
        fixture_roughhouse(&rig, &random);
        worst = max_double(worst, disagreement(&rig, NULL));
    }
    print_message("# the solvers differ by %.1e kernel radii\n", worst);
    assert_between(worst, 0.0, AGREEMENT);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(it_agrees_with_a_paddle_in_the_water_and_strays_in_a_body)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=1500", "fluid.blobs=0");
    Rig rig = fixture_start(scene, 1);
    fixture_drag(&rig, "grab", (Vector){3, 2, 0}, (Vector){9, 3, 0}, 10);
    assert_true(((Tank *)rig.model)->solver.rules.paddle.grip > 0.0f);
    assert_between(disagreement(&rig, NULL), 0.0, AGREEMENT);

    rig_apply(&rig, (Action){.name = "add", .ray = fixture_ray(&rig, (Vector){20, 3, 0})});
    rig_run(&rig, 2);
    assert_true(fixture_water_in_bodies(&rig) > 0);
    assert_between(disagreement(&rig, NULL), 0.0, AGREEMENT);
    rig_stop(&rig);
    scene_destroy(scene);
}

static void drop_cohesion(StepRules *rules)
{
    rules->cohesion = 0.0f;
}

static void drop_curvature(StepRules *rules)
{
    rules->curvature = 0.0f;
}

TEST(the_comparison_would_see_a_missing_force)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=1500");
    Rig rig = fixture_start(scene, 1);
    rig_run(&rig, 40);
    assert_true(disagreement(&rig, drop_cohesion) > 3.0 * AGREEMENT);
    assert_true(disagreement(&rig, drop_curvature) > 3.0 * AGREEMENT);
    rig_stop(&rig);
    scene_destroy(scene);
}

static uint64_t hash_state(uint64_t hash, const Rig *rig)
{
    const Snapshot *snapshot = &rig->snapshot;
    for (size_t i = 0; i < snapshot->records.count; i++) {
        const BodyRecord *record = &snapshot->records.items[i];
        hash = unit_hash(hash, record->position, sizeof record->position);
        hash = unit_hash(hash, record->velocity, sizeof record->velocity);
    }
    return unit_hash(hash, snapshot->liquid.drops.items,
                     snapshot->liquid.drops.count * sizeof(Drop));
}

static uint64_t hash_rough_play(Compute compute)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=1501");
    Rig rig = fixture_start_with(scene, 3, BATH_ASPECT, compute);
    rig_apply(&rig, (Action){.name = "add", .ray = fixture_ray(&rig, (Vector){20, 3, 0})});
    rig_apply(&rig, (Action){.name = "resize", .amount = 1.5f});
    fixture_drag(&rig, "grab", ring_center(fixture_ring(&rig, 0)), (Vector){9, 1, 0}, 15);
    fixture_drag(&rig, "throw", (Vector){14, 12, 0}, (Vector){15, 12, 0}, 5);
    fixture_key(&rig, 's', (Vector){25, 4, 0});
    fixture_drag(&rig, "grab", (Vector){2, 2, 0}, (Vector){6, 3, 0}, 10);
    const uint64_t hash = hash_state(0, &rig);
    rig_stop(&rig);
    scene_destroy(scene);
    return hash;
}

TEST(every_thread_count_and_vector_width_gives_the_same_bytes)
{
    assert_same_everywhere(hash_rough_play);
}

TEST(filling_a_snapshot_changes_nothing_that_follows)
{
    Scene *scene = LOAD_SCENE("floaty", "fluid.particles=1500");
    Rig watched = fixture_start(scene, 2);
    Rig unwatched = fixture_start(scene, 2);
    for (size_t tick = 0; tick < 50; tick++) {
        rig_run(&watched, 1);
    }
    rig_run(&unwatched, 50);
    assert_true(hash_state(0, &watched) == hash_state(0, &unwatched));
    rig_stop(&watched);
    rig_stop(&unwatched);
    scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_the_plain_solver_over_a_tick),
        cmocka_unit_test(it_agrees_with_a_paddle_in_the_water_and_strays_in_a_body),
        cmocka_unit_test(the_comparison_would_see_a_missing_force),
        cmocka_unit_test(every_thread_count_and_vector_width_gives_the_same_bytes),
        cmocka_unit_test(filling_a_snapshot_changes_nothing_that_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
