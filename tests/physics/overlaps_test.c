#include <stdlib.h>

#include "models/rig.h"
#include "physics/overlaps.h"

static bool touch(const Bodies *bodies, size_t i, size_t j)
{
    const Vector apart =
        vector_subtract(vector_at(bodies->position, i), vector_at(bodies->position, j));
    return vector_length(apart) < bodies->radius[i] + bodies->radius[j];
}

/* Radii from 3 down through `decades`, with some equal and some zero. */
static void check_against_all_pairs(size_t count, size_t dimensions, double decades)
{
    Random random = {.state = count};
    Bodies bodies = {0};
    for (size_t i = 0; i < count; i++) {
        Body body = {.position = rig_random_vector(&random, 12.0, dimensions)};
        body.radius =
            i % 5 < 2 ? 0.4 * (double)(i % 5) : 3.0 * pow(10.0, -decades * random_unit(&random));
        assert_true(bodies_append(&bodies, body));
    }
    const Compute compute = unit_compute(2);
    Overlaps overlaps = {0};
    Error error;
    assert_true(overlaps_find(&overlaps, &bodies, dimensions, compute, &error));
    assert_true(overlaps.pairs.count > 0);

    uint8_t *listed = NEW_ARRAY(uint8_t, count * count);
    for (size_t p = 0; p < overlaps.pairs.count; p++) {
        const BodyPair pair = overlaps.pairs.items[p];
        listed[min_size(pair.first, pair.second) * count + max_size(pair.first, pair.second)]++;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i; j < count; j++) {
            assert_int_equal(listed[i * count + j], i != j && touch(&bodies, i, j));
        }
    }
    free(listed);
    overlaps_release(&overlaps);
    bodies_release(&bodies);
    pool_destroy(compute.pool);
}

TEST(each_overlapping_pair_is_listed_once)
{
    check_against_all_pairs(50, 2, 1.0);
    check_against_all_pairs(1500, 2, 3.0);
    check_against_all_pairs(1500, 3, 1.0);
    check_against_all_pairs(700, 3, 20.0);
    check_against_all_pairs(1100, 3, 20.0);
}

/* With cells to suit the star, all the planets would share four. */
TEST(a_huge_star_does_not_crowd_the_planets_cells)
{
    Random random = {.state = 1};
    Bodies bodies = {0};
    size_t on_the_star = 0;
    assert_true(bodies_append(&bodies, (Body){.radius = 50.0}));
    for (size_t i = 1; i <= 30000; i++) {
        const Body planet = {.position = rig_random_vector(&random, 100.0, 2), .radius = 1e-6};
        assert_true(bodies_append(&bodies, planet));
        on_the_star += touch(&bodies, 0, i);
    }
    const Compute compute = unit_compute(1);
    Overlaps overlaps = {0};
    Error error;
    assert_true(overlaps_find(&overlaps, &bodies, 2, compute, &error));
    assert_int_equal(overlaps.pairs.count, on_the_star);
    for (size_t c = 0; c < overlaps.class_count; c++) {
        const IndexList *starts = &overlaps.classes[c].grid.starts;
        for (size_t bucket = 1; bucket < starts->count; bucket++) {
            assert_true(starts->items[bucket] - starts->items[bucket - 1] < 16);
        }
    }
    overlaps_release(&overlaps);
    bodies_release(&bodies);
    pool_destroy(compute.pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_overlapping_pair_is_listed_once),
        cmocka_unit_test(a_huge_star_does_not_crowd_the_planets_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
