/* The impact scene as it is shipped, through its first minute, and at its largest. */
#include "sim/impact/yard.h"

enum {
    MINUTE = 60 * TICKS_PER_SECOND,
    TICKS_PER_LOOK = 20,
};

/* A thousandth of the escape speed. It would take a chunk a second to move by a three-hundredth of
 * its size. */
#define AT_REST 0.005

static double heat_of(const Rigids *rigids)
{
    double heat = 0.0;
    for (size_t i = 0; i < rigids->list.count; i++) {
        heat += rigids->bodies.mass[i] * rigids->list.items[i].heat;
    }
    return heat;
}

/* Strays go on landing for ever, and each shakes the pile for a moment. So its state is taken at
 * the stillest look of the minute's last ten seconds. */
static Pile settle(uint64_t seed, bool forgetful, Depths *depths)
{
    Scene *scene = LOAD_SCENE("impact");
    Rig rig = rig_start(scene, seed);
    Rubble *rubble = yard_rubble(&rig);
    const Totals start = census_totals(&rubble->rigids);
    const double momentum = vector_length(rig_velocity(&rig, 1));
    rubble->contacts.forgetful = forgetful;
    Pile stillest = {.unrest = INFINITY};
    double hottest = 0.0;
    while (rig.model->ticks < MINUTE + 150) {
        rig_run(&rig, TICKS_PER_LOOK);
        assert_conserved(&rubble->rigids, start, momentum);
        hottest = max_double(hottest, heat_of(&rubble->rigids));
        const Pile pile = census_pile(rubble);
        const bool late =
            rig.model->ticks > MINUTE - 10 * TICKS_PER_SECOND && rig.model->ticks <= MINUTE;
        if (late && pile.unrest < stillest.unrest) {
            stillest = pile;
            *depths = census_depths(&rubble->rigids);
        }
    }
    assert_between(heat_of(&rubble->rigids), 0.0, 0.4 * hottest);

    size_t framed = 0;
    const Meshes *meshes = &rig.snapshot.meshes;
    for (size_t i = 0; i < meshes->list.count; i++) {
        framed +=
            vector_length(rig_vector(meshes->list.items[i].center)) < rig.snapshot.framing.radius;
    }
    assert_between((double)framed, 0.7 * 552, 552);
    print_message("# seed %d%s: pile %.3f, clear %.3f, unrest %.1e, overlap %.4f, mean %.4f\n",
                  (int)seed, forgetful ? ", forgetful" : "", stillest.share, stillest.clear,
                  stillest.unrest, depths->deepest, depths->mean);
    rig_stop(&rig);
    scene_destroy(scene);
    return stillest;
}

TEST(a_tenth_flies_clear_and_the_rest_settles_thanks_to_kept_impulses)
{
    Depths depths = {0};
    Pile pile = {0};
    for (uint64_t seed = 2; seed > 0; seed--) {
        pile = settle(seed, false, &depths);
        assert_between(pile.clear, 0.1, 0.3);
        assert_between(pile.share, 0.7, 0.9);
        assert_between(pile.unrest, 0.0, AT_REST);
        assert_between(depths.deepest, 0.0, 0.05);
    }
    Depths forgotten = {0};
    assert_true(settle(1, true, &forgotten).unrest > 3.0 * pile.unrest);
    assert_true(forgotten.mean > depths.mean);
}

TEST(the_largest_counts_work_together_and_against_the_smallest)
{
    const char *const counts[][2] = {{"impact.planet_chunks=20000", "impact.asteroid_chunks=20000"},
                                     {"impact.planet_chunks=1", "impact.asteroid_chunks=20000"},
                                     {"impact.planet_chunks=20000", "impact.asteroid_chunks=1"}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Scene *scene = LOAD_SCENE("impact", counts[i][0], counts[i][1]);
        Rig rig = rig_start(scene, 1);
        const Totals start = census_totals(&yard_rubble(&rig)->rigids);
        const double momentum = vector_length(rig_velocity(&rig, 1));
        rig_run(&rig, 151);
        assert_int_equal(rig.snapshot.body_count,
                         scene->impact.planet_chunks + scene->impact.asteroid_chunks);
        assert_conserved(&yard_rubble(&rig)->rigids, start, momentum);
        assert_true(heat_of(&yard_rubble(&rig)->rigids) > 0.0);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tenth_flies_clear_and_the_rest_settles_thanks_to_kept_impulses),
        cmocka_unit_test(the_largest_counts_work_together_and_against_the_smallest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
