/* The impact scene as it is shipped, through its first minute, and at its largest. */
#include "base/sort.h"
#include "models/impact/fixture.h"

enum {
    MINUTE = 60 * TICKS_PER_SECOND,
    APPROACH = 150,
    TICKS_PER_LOOK = 30,
    LATE_LOOKS = 10 * TICKS_PER_SECOND / TICKS_PER_LOOK,
};

/* In the scene's units, in which the escape speed is 4.9. At the first, which strays that land may
 * stir it to, a chunk takes a second of the show to move by a seventieth of its size. */
#define NEARLY_AT_REST 0.025
#define AT_REST 0.001
#define SKIMMING 1.0 /* The pile's own rim turns at about half of this. */

static double heat_of(const Rigids *rigids)
{
    double heat = 0.0;
    for (size_t i = 0; i < rigids->list.count; i++) {
        heat += rigids->bodies.mass[i] * rigids->list.items[i].heat;
    }
    return heat;
}

typedef struct Outcome {
    Pile pile;           /* After a minute. */
    Depths depths;       /* The deepest of the ten seconds before, and the last mean. */
    double usual_unrest; /* The median of those ten seconds. */
    double jitter;       /* The worst unrest of two seconds in which nothing lands. */
} Outcome;

/* Strays go on landing for ever, from afar and from orbits that skim the pile. With them sent away,
 * what motion is left is the solver's own. */
static double jitter_of(Rig *rig)
{
    RigidWorld *world = fixture_world(rig);
    Bodies *bodies = &world->rigids.bodies;
    const Focus *focus = &((const Impact *)rig->model)->focus;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector offset = vector_subtract(vector_at(bodies->position, i), focus->center);
        const double speed = vector_distance(vector_at(bodies->velocity, i), focus->velocity);
        if (vector_length(offset) > 1.5 * PLANET_RADIUS || speed > SKIMMING) {
            vector_add_at(bodies->velocity, i, offset, 20.0 / vector_length(offset));
        }
    }
    rig_run(rig, 16 * TICKS_PER_SECOND);
    double worst = 0.0;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        rig_run(rig, 1);
        worst = max_double(worst, metrics_pile(world).unrest);
    }
    return worst;
}

static size_t count_framed(const Snapshot *snapshot)
{
    size_t framed = 0;
    for (size_t i = 0; i < snapshot->meshes.list.count; i++) {
        framed += vector_length(rig_vector(snapshot->meshes.list.items[i].center)) <
                  snapshot->framing.radius;
    }
    return framed;
}

static Outcome settle(uint64_t seed, bool cold_start)
{
    Scene *scene = LOAD_SCENE("impact");
    Rig rig = rig_start(scene, seed);
    RigidWorld *world = fixture_world(&rig);
    const Totals start = metrics_totals(&world->rigids);
    const double momentum = vector_length(rig_velocity(&rig, 1));
    world->contacts.cold_start = cold_start;
    Outcome outcome = {0};
    double unrests[LATE_LOOKS];
    double hottest = 0.0;
    for (int left = (MINUTE + APPROACH) / TICKS_PER_LOOK; left-- > 0;) {
        rig_run(&rig, TICKS_PER_LOOK);
        assert_conserved(&world->rigids, start, momentum);
        hottest = max_double(hottest, heat_of(&world->rigids));
        if (left < LATE_LOOKS) {
            const Depths depths = metrics_depths(&world->rigids);
            outcome.depths =
                (Depths){max_double(outcome.depths.deepest, depths.deepest), depths.mean};
            outcome.pile = metrics_pile(world);
            unrests[left] = outcome.pile.unrest;
        }
    }
    assert_between(heat_of(&world->rigids), 0.0, 0.4 * hottest);
    assert_between((double)count_framed(&rig.snapshot), 0.7 * 552, 552);
    sort_doubles(unrests, LATE_LOOKS);
    outcome.usual_unrest = unrests[LATE_LOOKS / 2];
    outcome.jitter = jitter_of(&rig);
    print_message("# seed %d%s: pile %.3f, clear %.3f, unrest %.1e, jitter %.1e, overlap %.4f\n",
                  (int)seed, cold_start ? ", forgetful" : "", outcome.pile.share,
                  outcome.pile.clear, outcome.usual_unrest, outcome.jitter, outcome.depths.deepest);
    rig_stop(&rig);
    scene_destroy(scene);
    return outcome;
}

TEST(a_tenth_flies_clear_and_the_rest_settles_thanks_to_kept_impulses)
{
    Outcome outcome = {0};
    for (uint64_t seed = 2; seed > 0; seed--) {
        outcome = settle(seed, false);
        assert_between(outcome.pile.clear, 0.1, 0.3);
        assert_between(outcome.pile.share, 0.7, 0.9);
        assert_between(outcome.usual_unrest, 0.0, NEARLY_AT_REST);
        assert_between(outcome.jitter, 0.0, AT_REST);
        assert_between(outcome.depths.deepest, 0.0, 0.05);
    }
    const Outcome cold_start = settle(1, true);
    assert_true(cold_start.jitter > 3.0 * outcome.jitter);
    assert_true(cold_start.depths.mean > outcome.depths.mean);
}

TEST(the_largest_counts_work_together_and_against_the_smallest)
{
    const char *const counts[][2] = {{"impact.planet_chunks=20000", "impact.asteroid_chunks=20000"},
                                     {"impact.planet_chunks=1", "impact.asteroid_chunks=20000"},
                                     {"impact.planet_chunks=20000", "impact.asteroid_chunks=1"}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Scene *scene = LOAD_SCENE("impact", counts[i][0], counts[i][1]);
        Rig rig = rig_start(scene, 1);
        const Totals start = metrics_totals(&fixture_world(&rig)->rigids);
        const double momentum = vector_length(rig_velocity(&rig, 1));
        rig_run(&rig, APPROACH + 1);
        assert_int_equal(rig.snapshot.body_count, impact_settings(scene)->planet_chunks +
                                                      impact_settings(scene)->asteroid_chunks);
        assert_conserved(&fixture_world(&rig)->rigids, start, momentum);
        assert_true(heat_of(&fixture_world(&rig)->rigids) > 0.0);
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
