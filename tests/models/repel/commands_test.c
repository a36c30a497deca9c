#include "base/scalar.h"
#include "models/repel/checks.h"

/* Fails unless there are sprites from `first` on, and all are within `reach` of a stage point. */
static void assert_added_about(const Rig *rig, size_t first, Vector point, double reach)
{
    assert_true(rig->snapshot.sprites.points.count > first);
    for (size_t i = first; i < rig->snapshot.sprites.points.count; i++) {
        assert_vector_near(rig_vector(rig->snapshot.sprites.points.items[i].center), point, reach);
    }
}

TEST(a_click_adds_particles_under_the_pointer_of_a_turning_disc)
{
    Scene *scene = LOAD_SCENE("disc");
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, 400);
    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(12.0f, -5.0f)});
    assert_added_about(&rig, scene->count, (Vector){12.0, -5.0, 0.0}, 1.5);

    const size_t count = rig.snapshot.body_count;
    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(0.0f, 90.0f)});
    assert_added_about(&rig, count, (Vector){0.0, 19.3, 0.0}, 1.5);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_click_on_the_sphere_lands_where_the_ray_first_meets_it)
{
    Scene *scene = LOAD_SCENE("sphere");
    Rig rig = rig_start(scene, 1);
    const double radius = rig.snapshot.sprites.globe;
    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at((float)(0.6 * radius), 0.0f)});
    assert_added_about(&rig, scene->count, (Vector){0.6 * radius, 0.0, 0.8 * radius}, 2.0);

    const size_t count = rig.snapshot.body_count;
    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(0.0f, -50.0f)});
    assert_added_about(&rig, count, (Vector){0.0, -radius, 0.0}, 2.0);
    for (size_t i = 0; i < rig.snapshot.body_count; i++) {
        assert_near(vector_length(rig_position(&rig, i)), rig_repel(scene)->radius, 1e-12);
    }
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_drag_pours_for_as_long_as_it_lasts_and_the_key_for_a_moment)
{
    Scene *scene = LOAD_SCENE("disc", "scene.count=0");
    Rig rig = rig_start(scene, 1);
    Action drag = {.name = "throw", .phase = DRAG_BEGIN, .ray = rig_ray_at(-8.0f, 3.0f)};
    rig_apply(&rig, drag);
    rig_run(&rig, 1);
    assert_added_about(&rig, 0, (Vector){-8.0, 3.0, 0.0}, 2.5);
    rig_run(&rig, 99);
    assert_int_equal(rig.snapshot.body_count, 50);
    drag.phase = DRAG_END;
    rig_apply(&rig, drag);
    rig_run(&rig, 100);
    assert_int_equal(rig.snapshot.body_count, 51);
    rig_press(&rig, 'o', drag.ray);
    rig_run(&rig, 100);
    assert_int_equal(rig.snapshot.body_count, 66);
    rig_stop(&rig);
    scene_destroy(scene);
}

/* They come to ten times the first count, so the range and the strength must follow. */
TEST(clicks_at_the_very_same_place_are_made_room_for)
{
    static const char *const scenes[] = {"disc", "sphere", "thomson"};
    for (size_t s = 0; s < COUNT_OF(scenes); s++) {
        Scene *scene = scene_with_count(scenes[s], 20);
        Rig rig = rig_start(scene, 1);
        while (rig.snapshot.body_count < 200) {
            rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(1.0f, 1.0f)});
        }
        rig_run(&rig, A_MINUTE);
        const double spacing = repel_spacing(rig_repel(scene), scene->dimensions, 200);
        assert_between(measure_named(&rig, "min_separation") / spacing, 0.7, 1.1);
        assert_between(measure_named(&rig, "rms_speed") / spacing, 0.0, 1e-3);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

TEST(a_shake_melts_the_pattern_for_a_while)
{
    Scene *scene = scene_with_count("sphere", 100);
    const double spacing = repel_spacing(rig_repel(scene), 3, 100);
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, 900);
    rig_press(&rig, 's', rig_ray_at(0.0f, 0.0f));
    rig_run(&rig, 30);
    assert_between(measure_named(&rig, "rms_speed") / spacing, 0.02, 1.0);
    rig_run(&rig, 1500);
    assert_between(measure_named(&rig, "rms_speed") / spacing, 0.0, 1e-3);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_key_turns_the_defect_colours_on_and_off)
{
    static const char *const scenes[] = {"sphere", "thomson"};
    for (size_t s = 0; s < COUNT_OF(scenes); s++) {
        Scene *scene = LOAD_SCENE(scenes[s]);
        Rig rig = rig_start(scene, 1);
        for (size_t presses = 0; presses < 3; presses++) {
            assert_int_equal(rig.snapshot.legend.count > 0, (s + presses) % 2);
            rig_press(&rig, 'n', rig_ray_at(0.0f, 0.0f));
        }
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

static Action random_action(const Rig *rig, Random *random, size_t turn)
{
    const Vector origin = rig_random_vector(random, turn % 5 == 0 ? 1e5 : 40.0, 3);
    /* Some rays lie along the plane, and some start at the very centre. */
    const Vector aim = vector_direction(rig_random_vector(random, 1.0, 2 + turn % 3 / 2), origin);
    const float kept = turn % 11 == 0 ? 0.0f : 1.0f;
    const uint64_t bits = random_bits(random);
    return (Action){
        .name = rig_any_action(rig, bits >> 16),
        .phase = (DragPhase)((bits >> 8) % 4),
        .ray = {{{kept * (float)origin.x, kept * (float)origin.y, kept * (float)origin.z}},
                {{(float)aim.x, (float)aim.y, (float)aim.z}}},
    };
}

TEST(a_storm_of_actions_leaves_all_finite_and_near)
{
    static const char *const ways[][2] = {
        {"disc", "repel.drag=1"},       {"ball", "repel.strength=1e30"},
        {"sphere", "repel.range=1e10"}, {"box", "repel.law=coulomb"},
        {"thomson", "time.dt=2"},       {"atom", "repel.heat=1"}};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        Scene *scene = LOAD_SCENE(ways[way][0], ways[way][1], "scene.count=3");
        Rig rig = rig_start(scene, way);
        Random random = {.state = way};
        for (size_t turn = 0; turn < 200; turn++) {
            rig_apply(&rig, random_action(&rig, &random, turn));
            rig_run(&rig, turn % 2);
        }
        assert_true(rig.snapshot.body_count > 20);
        assert_true(isfinite(rig.snapshot.energy));
        for (size_t i = 0; i < rig.snapshot.body_count; i++) {
            assert_between(vector_length(rig_position(&rig, i)), 0.0,
                           100.0 * rig_repel(scene)->radius);
        }
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_adds_particles_under_the_pointer_of_a_turning_disc),
        cmocka_unit_test(a_click_on_the_sphere_lands_where_the_ray_first_meets_it),
        cmocka_unit_test(a_drag_pours_for_as_long_as_it_lasts_and_the_key_for_a_moment),
        cmocka_unit_test(clicks_at_the_very_same_place_are_made_room_for),
        cmocka_unit_test(a_shake_melts_the_pattern_for_a_while),
        cmocka_unit_test(a_key_turns_the_defect_colours_on_and_off),
        cmocka_unit_test(a_storm_of_actions_leaves_all_finite_and_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
