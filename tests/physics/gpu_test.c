/* The real OpenCL kernel, on whatever device there is, against the CPU. */
#include "models/rig.h"
#include "physics/clouds.h"

static const GravitySettings laws[] = {
    {.constant = 0.7, .law = GRAVITY_NEWTON, .solver = SOLVER_GPU},
    {.constant = 0.7, .law = GRAVITY_NEWTON, .softening = 0.05, .solver = SOLVER_GPU},
    {.constant = 0.7, .law = GRAVITY_SHIFTED, .shift = 0.3, .solver = SOLVER_GPU},
};

static Attraction *start(const GravitySettings *gravity, Precision precision, Compute compute)
{
    Error error;
    Attraction *attraction = attraction_create(gravity, precision, compute, &error);
    if (!attraction) {
        fail_msg("%s", error.message);
    }
    return attraction;
}

/* Returns how many pairs there are. */
static size_t check_pairs(Attraction *gpu, Bodies *bodies, Compute compute)
{
    Error error;
    Overlaps theirs = {0};
    Overlaps ours = {0};
    assert_true(attraction_accelerate_and_overlap(gpu, bodies, 3, &theirs, &error));
    assert_true(overlaps_find(&ours, bodies, 3, compute, &error));
    const size_t count = ours.pairs.count;
    for (size_t p = 0; p < count; p++) {
        const BodyPair pair = ours.pairs.items[p];
        ours.pairs.items[p] = pair.first < pair.second ? pair : (BodyPair){pair.second, pair.first};
    }
    overlaps_confirm(&ours.pairs, bodies);
    assert_int_equal(theirs.pairs.count, count);
    assert_memory_equal(theirs.pairs.items, ours.pairs.items, count * sizeof(BodyPair));
    overlaps_release(&theirs);
    overlaps_release(&ours);
    return count;
}

TEST(one_pass_gives_the_accelerations_and_pairs_of_the_cpu)
{
    static const size_t counts[] = {1, 2, 64, 3000, 65};
    const Compute compute = unit_compute(1);
    for (size_t i = 0; i < 2 * COUNT_OF(laws); i++) {
        const Precision precision = i % 2 ? PRECISION_DOUBLE : PRECISION_SINGLE;
        Attraction *gpu = start(&laws[i / 2], precision, compute);
        double worst = 0.0;
        for (size_t size = 0; size < COUNT_OF(counts); size++) {
            Bodies bodies = cloud_make(CLOUD_PLUMMER, counts[size]);
            check_pairs(gpu, &bodies, compute);
            worst = max_double(cloud_errors(laws[i / 2], &bodies).worst, worst);
            bodies_release(&bodies);
        }
        print_message("# law %zu, precision %d: the worst error is %.1e\n", i / 2, precision,
                      worst);
        assert_between(worst, 0.0, precision == PRECISION_SINGLE ? 1e-4 : 1e-12);
        attraction_destroy(gpu);
    }
    pool_destroy(compute.pool);
}

/* So many bodies have more pairs than one launch takes. */
TEST(launches_add_up_to_the_whole)
{
    const Compute compute = unit_compute(1);
    Attraction *gpu = start(&laws[1], PRECISION_SINGLE, compute);
    Bodies bodies = cloud_make(CLOUD_PLUMMER, 46000);
    for (size_t i = 0; i < bodies.count; i++) {
        bodies.radius[i] = 0.002;
    }
    assert_true(check_pairs(gpu, &bodies, compute) > 0);
    assert_between(cloud_errors(laws[1], &bodies).worst, 0.0, 1e-4);
    bodies_release(&bodies);
    attraction_destroy(gpu);
    pool_destroy(compute.pool);
}

TEST(a_list_that_overflows_grows_and_drops_no_pair)
{
    const Compute compute = unit_compute(1);
    Attraction *gpu = start(&laws[1], PRECISION_SINGLE, compute);
    for (size_t count = 10; count <= 1000; count *= 10) {
        Bodies bodies = {0};
        for (size_t i = 0; i < count; i++) {
            bodies_append(&bodies, (Body){.position = {3, 1, 4}, .mass = 1.0, .radius = 0.5});
        }
        assert_int_equal(check_pairs(gpu, &bodies, compute), count * (count - 1) / 2);
        assert_vector_near(vector_at(bodies.acceleration, 3), (Vector){0}, 0.0);
        bodies_release(&bodies);
    }
    attraction_destroy(gpu);
    pool_destroy(compute.pool);
}

/* Every other pair overlaps, by far less than a float can tell at that distance. */
TEST(pairs_that_barely_touch_are_told_from_those_that_barely_miss)
{
    const Compute compute = unit_compute(1);
    Attraction *gpu = start(&laws[0], PRECISION_SINGLE, compute);
    Random random = {.state = 3};
    Bodies bodies = {0};
    for (size_t i = 0; i < 400; i++) {
        Body body = {.position = rig_random_vector(&random, 1e4, 3), .mass = 1.0, .radius = 0.5};
        bodies_append(&bodies, body);
        const Vector way = vector_direction(rig_random_vector(&random, 1.0, 3), (Vector){0});
        body.position = vector_add(body.position, vector_scale(way, i % 2 ? 1 - 1e-9 : 1 + 1e-9));
        bodies_append(&bodies, body);
    }
    assert_int_equal(check_pairs(gpu, &bodies, compute), 200);
    bodies_release(&bodies);
    attraction_destroy(gpu);
    pool_destroy(compute.pool);
}

TEST(scenes_play_on_the_gpu_as_on_the_cpu)
{
    static const char *const names[] = {"splash", "solar"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Scene *scenes[] = {LOAD_SCENE(names[i], "gravity.solver=gpu"), LOAD_SCENE(names[i])};
        Rig rigs[] = {rig_start(scenes[0], 1), rig_start(scenes[1], 1)};
        rig_run(&rigs[0], 30);
        rig_run(&rigs[1], 30);
        for (size_t body = 0; body < rigs[0].snapshot.records.count; body++) {
            assert_vector_near(rig_position(&rigs[0], body), rig_position(&rigs[1], body), 1e-4);
        }
        for (size_t side = 0; side < COUNT_OF(rigs); side++) {
            rig_stop(&rigs[side]);
            scene_destroy(scenes[side]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_pass_gives_the_accelerations_and_pairs_of_the_cpu),
        cmocka_unit_test(launches_add_up_to_the_whole),
        cmocka_unit_test(a_list_that_overflows_grows_and_drops_no_pair),
        cmocka_unit_test(pairs_that_barely_touch_are_told_from_those_that_barely_miss),
        cmocka_unit_test(scenes_play_on_the_gpu_as_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
