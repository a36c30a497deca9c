/* What a snapshot shows, and what the pointer can do to it. */
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "models/rig.h"

static Vector center_of(const Rig *rig, size_t body)
{
    return rig_vector(rig->snapshot.spheres.items[body].center);
}

static Vector trail_point(const Snapshot *snapshot, Trail trail, uint32_t index)
{
    return rig_vector(snapshot->trail_points.items[trail.first + index]);
}

TEST(splash_is_staged_in_its_own_units_round_one_star)
{
    Scene *scene = LOAD_SCENE("splash");
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, 50);
    for (size_t i = 0; i < rig.snapshot.spheres.count; i++) {
        const Sphere *sphere = &rig.snapshot.spheres.items[i];
        assert_vector_near(center_of(&rig, i), rig_position(&rig, i), 1e-5);
        assert_near(sphere->radius, rig.snapshot.records.items[i].radius, 1e-6);
        assert_int_equal(sphere->surface, i == 0 ? SURFACE_STAR : SURFACE_PLANET);
    }
    assert_int_equal(rig.snapshot.lights.count, 1);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(the_wells_are_few_and_weigh_one)
{
    for (size_t count = 5; count <= 2000; count *= 20) {
        Scene *scene = LOAD_SCENE("splash", "time.warmup=0");
        scene->count = count;
        Rig rig = rig_start(scene, 1);
        double total = 0.0;
        for (size_t i = 0; i < rig.snapshot.wells.count; i++) {
            total += rig.snapshot.wells.items[i].weight;
        }
        assert_near(total, 1.0, 1e-5);
        assert_true(rig.snapshot.wells.count <= MAX_WELL_SOURCES);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

/* The table is in the Earth's equatorial frame, 23 degrees off the planets' plane. */
TEST(the_solar_system_is_laid_flat_lit_and_named)
{
    Scene *scene = LOAD_SCENE("solar");
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, 500);
    for (size_t i = 1; i <= 4; i++) {
        assert_between(fabs(center_of(&rig, i).z) / vector_length(center_of(&rig, i)), 0.0, 0.1);
        assert_int_equal(rig.snapshot.records.items[i].kind, BODY_PLANET);
    }
    assert_int_equal(rig.snapshot.records.items[0].kind, BODY_STAR);
    assert_int_equal(rig.snapshot.framing.shape, STAGE_DISC);
    assert_true(rig.snapshot.spheres.items[1].radius > rig.snapshot.spheres.items[5].radius);
    assert_string_equal(rig.snapshot.labels.items[2].text, "Saturn");
    assert_non_null(strstr(rig.snapshot.status, "G = 0.000295912"));
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_stated_star_outshines_a_heavier_body)
{
    TableBody rows[] = {{.mass = 9.0},
                        {.position = {1, 0, 0},
                         .mass = 1.0,
                         .kind = BODY_STAR,
                         .has_color = true,
                         .color = {255, 0, 0}}};
    const Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    Rig rig = rig_start(&scene, 1);
    assert_int_equal(rig.snapshot.spheres.items[0].surface, SURFACE_PLANET);
    assert_int_equal(rig.snapshot.lights.count, 1);
    assert_near(rig.snapshot.lights.items[0].color.red, 1.0, 1e-6);
    assert_near(rig.snapshot.lights.items[0].color.green, 0.0, 0.0);
    rig_stop(&rig);
}

TEST(a_drifting_system_in_metres_fills_the_stage_despite_a_stray)
{
    TableBody rows[] = {
        {.position = {5e15, 0, 0}, .velocity = {2e5, 0, 0}, .mass = 2e30},
        {.position = {5e15 + 1.5e11, 0, 0}, .velocity = {2e5, 3e4, 0}, .mass = 6e24},
        {.position = {5e15 - 2.3e11, 0, 0}, .velocity = {2e5, -2.4e4, 0}, .mass = 6e23},
        {.position = {0, 1e19, 0}, .mass = 2e30},
    };
    Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    scene.gravity.constant = 6.674e-11;
    scene.time.dt = 1e4;
    Rig rig = rig_start(&scene, 1);
    rig_run(&rig, 600);
    assert_vector_near(center_of(&rig, 0), (Vector){0}, 0.01);
    assert_between(vector_length(center_of(&rig, 2)), 0.7 * STAGE_RADIUS, STAGE_RADIUS);
    assert_near(rig.snapshot.framing.radius, STAGE_RADIUS, 0.01);
    rig_stop(&rig);
}

TEST(the_framing_widens_smoothly_for_an_eccentric_orbit)
{
    TableBody rows[] = {{.mass = 1.0}, {.position = {1, 0, 0}, .velocity = {0, 1.3, 0}}};
    const Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    Rig rig = rig_start(&scene, 1);
    for (int tick = 0; tick < 1000; tick++) {
        const float before = rig.snapshot.framing.radius;
        rig_run(&rig, 1);
        assert_near(rig.snapshot.framing.radius, before, 0.02 * before);
        assert_between(vector_length(center_of(&rig, 1)), 0.0, 1.2 * before);
    }
    assert_true(rig.snapshot.framing.radius > 4.0f * STAGE_RADIUS);
    rig_stop(&rig);
}

TEST(a_trail_is_a_smooth_arc_of_most_of_an_orbit_at_any_pace)
{
    for (int ticks_per_orbit = 40; ticks_per_orbit <= 4000; ticks_per_orbit *= 10) {
        TableBody rows[] = {{.mass = 1.0}, {.position = {1, 0, 0}, .velocity = {0, 1, 0}}};
        Scene scene = rig_table_scene(rows, COUNT_OF(rows));
        scene.time.dt = 2.0 * PI / (8.0 * ticks_per_orbit);
        Rig rig = rig_start(&scene, 1);
        rig_run(&rig, 3 * (size_t)ticks_per_orbit);
        assert_int_equal(rig.snapshot.trails.count, 1);
        const Trail trail = rig.snapshot.trails.items[0];
        const double radius = vector_length(center_of(&rig, 1));
        double swept = 0.0;
        for (uint32_t i = 1; i < trail.count; i++) {
            const Vector before = trail_point(&rig.snapshot, trail, i - 1);
            const Vector after = trail_point(&rig.snapshot, trail, i);
            const double angle = vector_cross(before, after).z / (radius * radius);
            assert_between(angle, 0.0, 0.11);
            swept += angle;
        }
        assert_between(swept / (2.0 * PI), 0.7, 0.95);
        assert_vector_near(trail_point(&rig.snapshot, trail, trail.count - 1), center_of(&rig, 1),
                           0.0);
        rig_stop(&rig);
    }
}

TEST(speed_and_mass_colour_from_cool_to_hot)
{
    TableBody rows[] = {
        {.mass = 1e3},
        {.position = {1, 0, 0}, .velocity = {0, 30, 0}, .mass = 0.1},
        {.position = {9, 0, 0}, .velocity = {0, 1, 0}, .mass = 1.0},
    };
    Scene scene = rig_table_scene(rows, COUNT_OF(rows));
    for (size_t hot = 1; hot <= 2; hot++) {
        snprintf(scene.look.color_by, sizeof scene.look.color_by, "%s",
                 hot == 1 ? "speed" : "mass");
        Rig rig = rig_start(&scene, 1);
        const Sphere *spheres = rig.snapshot.spheres.items;
        assert_true(spheres[hot].color.red > 2.0f * spheres[hot].color.blue);
        assert_true(spheres[3 - hot].color.blue > 2.0f * spheres[3 - hot].color.red);
        rig_stop(&rig);
    }
    snprintf(scene.look.color_by, sizeof scene.look.color_by, "sped");
    rig_expect_refusal(&scene, "speed");
}

static void check_click_gives_a_circle(Scene *scene, size_t ticks_per_orbit)
{
    Rig rig = rig_start(scene, 1);
    const size_t planet = rig.snapshot.body_count;
    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(8.0f, 6.0f)});
    assert_vector_near(center_of(&rig, planet), ((Vector){8, 6, 0}), 1e-4);
    double leftmost = 0.0;
    for (size_t eighth = 0; eighth < 8; eighth++) {
        rig_run(&rig, ticks_per_orbit / 8);
        assert_near(vector_length(center_of(&rig, planet)), 10.0, 0.2);
        assert_true(eighth > 0 || center_of(&rig, planet).y > 6.0);
        leftmost = fmin(leftmost, center_of(&rig, planet).x);
    }
    assert_true(leftmost < -9.0);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_click_adds_a_planet_in_a_circular_orbit)
{
    check_click_gives_a_circle(LOAD_SCENE("splash", "scene.count=0"), 1100);
    check_click_gives_a_circle(LOAD_SCENE("solar"), 1200);
}

TEST(a_click_at_the_sky_adds_nothing_and_one_past_the_wall_lands_on_it)
{
    Scene *scene = LOAD_SCENE("splash", "scene.count=0");
    Rig rig = rig_start(scene, 1);
    rig_apply(&rig, (Action){.name = "add", .ray = {{{0, 0, 5}}, {{0, 0, 1}}}});
    rig_apply(&rig, (Action){.name = "add", .ray = {{{0, 0, -5}}, {{1, 0, 0}}}});
    assert_int_equal(rig.snapshot.body_count, 1);
    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(0.0f, 500.0f)});
    assert_vector_near(rig_position(&rig, 1), ((Vector){0, 20, 0}), 1e-6);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_drag_shows_its_aim_and_then_flings_a_planet)
{
    Scene *scene = LOAD_SCENE("splash", "scene.count=0");
    Rig rig = rig_start(scene, 1);
    Action drag = {
        .name = "throw", .phase = DRAG_BEGIN, .start = rig_ray_at(10, 0), .ray = rig_ray_at(10, 0)};
    rig_apply(&rig, drag);
    drag.phase = DRAG_MOVE;
    drag.ray = rig_ray_at(7, 4);
    rig_apply(&rig, drag);
    assert_int_equal(rig.snapshot.body_count, 1);
    assert_int_equal(rig.snapshot.trails.count, 2);
    const Trail line = rig.snapshot.trails.items[0];
    assert_true(line.guide);
    assert_vector_near(trail_point(&rig.snapshot, line, 1), ((Vector){7, 4, 0}), 1e-6);

    drag.phase = DRAG_END;
    rig_apply(&rig, drag);
    assert_int_equal(rig.snapshot.trails.count, 0);
    assert_vector_near(rig_position(&rig, 1), ((Vector){10, 0, 0}), 1e-6);
    assert_vector_near(vector_direction(rig_velocity(&rig, 1), (Vector){0}),
                       ((Vector){-0.6, 0.8, 0}), 1e-6);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(a_flung_planet_takes_the_path_that_was_shown)
{
    Scene *scenes[] = {LOAD_SCENE("splash", "scene.count=0"), LOAD_SCENE("solar")};
    for (size_t s = 0; s < COUNT_OF(scenes); s++) {
        Rig rig = rig_start(scenes[s], 1);
        Action drag = {"throw", .phase = DRAG_BEGIN, .start = rig_ray_at(12, 0),
                       .ray = rig_ray_at(12, 9)};
        rig_apply(&rig, drag);
        const Trail path = rig.snapshot.trails.items[rig.snapshot.trails.count - 1];
        vec3s points[400];
        assert_between(path.count, 20, 400);
        memcpy(points, rig.snapshot.trail_points.items + path.first, path.count * sizeof *points);
        drag.phase = DRAG_END;
        rig_apply(&rig, drag);
        for (int look = 0; look < 6; look++) {
            rig_run(&rig, 15);
            const vec3s place = rig.snapshot.spheres.items[rig.snapshot.spheres.count - 1].center;
            float miss = INFINITY;
            for (size_t i = 0; i + 1 < path.count; i++) {
                const vec3s side = vec3f_subtract(points[i + 1], points[i]);
                const float along =
                    vec3f_dot(vec3f_subtract(place, points[i]), side) / vec3f_dot(side, side);
                const vec3s nearest = vec3f_along(points[i], side, clamp_float(along, 0, 1));
                miss = min_float(miss, vec3f_distance(nearest, place));
            }
            assert_near(miss, 0.0, 0.1);
        }
        rig_stop(&rig);
        scene_destroy(scenes[s]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flung_planet_takes_the_path_that_was_shown),
        cmocka_unit_test(splash_is_staged_in_its_own_units_round_one_star),
        cmocka_unit_test(the_wells_are_few_and_weigh_one),
        cmocka_unit_test(the_solar_system_is_laid_flat_lit_and_named),
        cmocka_unit_test(a_stated_star_outshines_a_heavier_body),
        cmocka_unit_test(a_drifting_system_in_metres_fills_the_stage_despite_a_stray),
        cmocka_unit_test(the_framing_widens_smoothly_for_an_eccentric_orbit),
        cmocka_unit_test(a_trail_is_a_smooth_arc_of_most_of_an_orbit_at_any_pace),
        cmocka_unit_test(speed_and_mass_colour_from_cool_to_hot),
        cmocka_unit_test(a_click_adds_a_planet_in_a_circular_orbit),
        cmocka_unit_test(a_click_at_the_sky_adds_nothing_and_one_past_the_wall_lands_on_it),
        cmocka_unit_test(a_drag_shows_its_aim_and_then_flings_a_planet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
