/* The impact model as a whole, for a few seconds at a time. minute_test.c runs it to the end. */
#include <string.h>

#include "models/impact/fixture.h"

#define SMALL "impact", "impact.planet_chunks=60", "impact.asteroid_chunks=10"

enum {
    TOUCH_TICK = 150
};

static double measure(const Rig *rig, const char *column)
{
    for (size_t i = 0; i < rig->snapshot.measure_count; i++) {
        if (strcmp(rig->snapshot.measures[i].column, column) == 0) {
            return rig->snapshot.measures[i].value;
        }
    }
    return NAN;
}

TEST(two_bodies_meet_as_asked_and_become_552)
{
    Scene *scene = LOAD_SCENE("impact", "impact.speed=2.5", "impact.angle=30");
    Rig rig = rig_start(scene, 1);
    const Rigids *rigids = &fixture_world(&rig)->rigids;
    const Totals start = metrics_totals(rigids);
    const double momentum = vector_length(rig_velocity(&rig, 1));
    Vector offset = {0};
    Vector velocity = {0};
    while (rig.snapshot.body_count == 2) {
        assert_true(rig.model->ticks < 4 * TICKS_PER_SECOND);
        offset = vector_subtract(rig_position(&rig, 1), rig_position(&rig, 0));
        velocity = vector_subtract(rig_velocity(&rig, 1), rig_velocity(&rig, 0));
        rig_run(&rig, 1);
    }
    const double speed = vector_length(velocity);
    assert_between(vector_length(offset), 3.0, 3.07);
    assert_near(speed, 2.5 * sqrt(2.0 * 4.0 * 9.0 / 3.0), 0.05);
    assert_near(vector_length(vector_cross(offset, velocity)) / speed, 3.0 * 0.5, 0.01);

    assert_int_equal(rig.snapshot.body_count, 552);
    double masses[2] = {0};
    for (size_t i = 0; i < 552; i++) {
        const BodyRecord *record = &rig.snapshot.records.items[i];
        assert_int_equal(record->kind, BODY_CHUNK);
        masses[record->group] += record->mass;
    }
    assert_near(masses[0], 8.0, 1e-12);
    assert_near(masses[1], 1.0, 1e-12);
    rig_run(&rig, 10);
    assert_conserved(rigids, start, momentum);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(the_columns_hold_orientation_spin_and_contacts)
{
    Scene *scene = LOAD_SCENE(SMALL);
    Rig rig = rig_start(scene, 2);
    assert_string_equal(rig.snapshot.extra_columns[0], "qw");
    assert_string_equal(rig.snapshot.extra_columns[4], "wx");
    const double *asteroid = rig.snapshot.extras.items + rig.snapshot.extra_count;
    const Vector spin = {asteroid[4], asteroid[5], asteroid[6]};
    assert_vector_near(((Vector){asteroid[7], asteroid[8], asteroid[9]}), vector_scale(spin, 0.4),
                       0.001);
    rig_run(&rig, 100);
    asteroid = rig.snapshot.extras.items + rig.snapshot.extra_count;
    const double half_turn = 0.5 * vector_length(spin) * rig.snapshot.time;
    assert_near(asteroid[0], cos(half_turn), 1e-9);
    assert_near(asteroid[3], sin(half_turn) * spin.z / vector_length(spin), 1e-9);

    double open = 0.0;
    for (int tick = 0; tick < 120; tick++) {
        rig_run(&rig, 1);
        open += measure(&rig, "contacts_made") - measure(&rig, "contacts_ended");
    }
    const ContactList *contacts = &fixture_world(&rig)->contacts.list;
    for (size_t i = 0; i < contacts->count; i++) {
        open -= contacts->items[i].count > 0;
    }
    assert_near(open, 0.0, 0.0);
    assert_between(measure(&rig, "contacts_kept"), 10.0, (double)contacts->count);
    rig_stop(&rig);
    scene_destroy(scene);
}

/* A chunk that went through another would lie deep in it at some tick. */
TEST(a_miss_a_graze_and_a_fast_hit_stay_finite_and_tunnel_through_nothing)
{
    const struct {
        const char *angle;
        size_t bodies;
    } cases[] = {{"impact.angle=100", 2}, {"impact.angle=90", 70}, {"impact.angle=0", 70}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        Scene *scene = LOAD_SCENE(SMALL, "impact.speed=10", cases[k].angle);
        Rig rig = rig_start(scene, 3);
        const Rigids *rigids = &fixture_world(&rig)->rigids;
        const Totals start = metrics_totals(rigids);
        const double momentum = vector_length(rig_velocity(&rig, 1));
        const double energy = rig.snapshot.energy;
        for (int tick = 0; tick < TOUCH_TICK + 50; tick++) {
            rig_run(&rig, 1);
            assert_between(metrics_depths(rigids).deepest, 0.0, DEEPEST_ALLOWED);
            assert_between(rig.snapshot.energy, -100.0, 1.001 * energy);
        }
        assert_int_equal(rig.snapshot.body_count, cases[k].bodies);
        /* Head on there is no orbit's angular momentum to measure the error against. */
        const Totals end = metrics_totals(rigids);
        assert_vector_near(end.momentum, start.momentum, 1e-4 * momentum);
        assert_vector_near(end.angular_momentum, start.angular_momentum,
                           0.02 * momentum * ASTEROID_RADIUS);
        assert_true(k < 2 || rig.snapshot.energy < 0.7 * energy);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

/* Every pair of chunks is compared after every tick, whether or not the solver knows of it. Without
 * depenetration these seeds reach 21%, 16%, 25% and 37%, all within ten ticks. */
TEST(no_chunk_sinks_a_tenth_of_its_size_into_another_in_the_shipped_hit)
{
    const uint64_t seeds[] = {1, 6, 7, 10};
    Scene *scene = LOAD_SCENE("impact");
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        Rig rig = rig_start(scene, seeds[i]);
        rig_run(&rig, TOUCH_TICK - 2);
        assert_int_equal(rig.snapshot.body_count, 2);
        double deepest = 0.0;
        for (int tick = 0; tick < 40; tick++) {
            rig_run(&rig, 1);
            deepest = max_double(metrics_depths(&fixture_world(&rig)->rigids).deepest, deepest);
        }
        assert_int_equal(rig.snapshot.body_count, 552);
        assert_between(deepest, 0.0, DEEPEST_ALLOWED);
        rig_stop(&rig);
    }
    scene_destroy(scene);
}

TEST(single_chunks_bounce_and_a_start_from_rest_stays_put)
{
    Scene *scene =
        LOAD_SCENE("impact", "impact.planet_chunks=1", "impact.asteroid_chunks=1", "impact.angle=0",
                   "impact.friction=0", "impact.restitution=0.5", "gravity.G=6.674e-11");
    Rig rig = rig_start(scene, 4);
    rig_run(&rig, TOUCH_TICK + 2);
    const Vector parting = vector_subtract(rig_velocity(&rig, 1), rig_velocity(&rig, 0));
    assert_near(vector_length(parting) / sqrt(6.0 * 6.674e-11), 0.5 * impact_settings(scene)->speed,
                0.15);
    rig_stop(&rig);
    scene_destroy(scene);

    scene = LOAD_SCENE(SMALL, "impact.speed=0");
    rig = rig_start(scene, 4);
    rig_run(&rig, 100);
    assert_near(metrics_pile(fixture_world(&rig)).share, 1.0, 0.02);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(values_out_of_range_are_refused)
{
    const char *const faults[] = {"impact.planet_chunks=0",
                                  "impact.asteroid_chunks=20001",
                                  "impact.restitution=1.1",
                                  "impact.speed=-1",
                                  "gravity.G=0",
                                  "time.dt=1",
                                  "scene.count=5"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Error error;
        const SceneRequest request = {
            .source = "impact", .overrides = &faults[i], .override_count = 1};
        assert_null(scene_load(&request, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_non_null(strstr(error.message, faults[i]));
    }
}

static Ray ray_towards(float x, float y)
{
    const float length = sqrtf(x * x + y * y + 50.0f * 50.0f);
    return (Ray){{{0, 0, 50}}, {{x / length, y / length, -50 / length}}};
}

TEST(a_thrown_asteroid_goes_along_the_drag_and_breaks_on_the_planet)
{
    Scene *scene = LOAD_SCENE(SMALL, "impact.angle=180");
    Rig rig = rig_start(scene, 5);
    rig_run(&rig, 2 * TOUCH_TICK);
    Action drag = {.name = "throw", .start = ray_towards(0, 20), .ray = ray_towards(0, 5)};
    rig_apply(&rig, drag);
    assert_int_equal(rig.snapshot.body_count, 2);
    assert_true(rig.snapshot.trails.items[0].guide);
    drag.phase = DRAG_END;
    rig_apply(&rig, drag);
    assert_int_equal(rig.snapshot.body_count, 3);
    assert_int_equal(rig.snapshot.trails.count, 0);
    const Vector way = vector_subtract(rig_velocity(&rig, 2), rig_velocity(&rig, 0));
    assert_vector_near(vector_direction(way, way), ((Vector){0, -1, 0}), 0.05);
    rig_run(&rig, 100);
    assert_int_equal(rig.snapshot.body_count, 60 + 1 + 5);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_storm_of_actions_is_safe)
{
    Scene *scene = LOAD_SCENE("impact", "impact.planet_chunks=40", "impact.asteroid_chunks=24");
    Rig rig = rig_start(scene, 6);
    Random random = {6};
    for (int i = 0; i < 120; i++) {
        Action action = {.name = rig_any_action(&rig, random_bits(&random)), .phase = DRAG_END};
        action.start = ray_towards((float)random_between(&random, -30, 30), 0);
        action.ray = i % 7 ? ray_towards(0, (float)random_between(&random, -30, 30)) : (Ray){0};
        rig_apply(&rig, action);
        rig_run(&rig, i % 4 == 0);
        assert_true(isfinite(rig.snapshot.energy));
    }
    assert_near(metrics_totals(&fixture_world(&rig)->rigids).mass, 9.0 + 0.5 * (MAX_GLOBES - 2),
                1e-9);
    assert_between(metrics_depths(&fixture_world(&rig)->rigids).deepest, 0.0, DEEPEST_ALLOWED);
    rig_stop(&rig);
    scene_destroy(scene);
}

static uint64_t hash_of_a_hit(Compute compute)
{
    Scene *scene = LOAD_SCENE("impact", "impact.planet_chunks=150", "impact.asteroid_chunks=20");
    Rig rig = rig_start_with(scene, 7, compute);
    rig_run(&rig, TOUCH_TICK + 15);
    const ExtraList *extras = &rig.snapshot.extras;
    uint64_t hash = unit_hash(0, extras->items, extras->count * sizeof(double));
    for (size_t i = 0; i < rig.snapshot.records.count; i++) {
        hash = unit_hash(hash, rig.snapshot.records.items[i].position, sizeof(double[3]));
    }
    rig_stop(&rig);
    scene_destroy(scene);
    return hash;
}

TEST(the_hit_is_the_same_on_any_threads_and_lanes)
{
    assert_same_everywhere(hash_of_a_hit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bodies_meet_as_asked_and_become_552),
        cmocka_unit_test(the_columns_hold_orientation_spin_and_contacts),
        cmocka_unit_test(a_miss_a_graze_and_a_fast_hit_stay_finite_and_tunnel_through_nothing),
        cmocka_unit_test(no_chunk_sinks_a_tenth_of_its_size_into_another_in_the_shipped_hit),
        cmocka_unit_test(single_chunks_bounce_and_a_start_from_rest_stays_put),
        cmocka_unit_test(values_out_of_range_are_refused),
        cmocka_unit_test(a_thrown_asteroid_goes_along_the_drag_and_breaks_on_the_planet),
        cmocka_unit_test(a_storm_of_actions_is_safe),
        cmocka_unit_test(the_hit_is_the_same_on_any_threads_and_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
