/* collisions.method = merge, through the whole model. */
#include "base/scalar.h"
#include "models/rig.h"
#include "view/targets.h"

/* No gravity, and one step of length 1 to a tick. */
static Scene coasting_scene(TableBody *rows, size_t count)
{
    Scene scene = rig_table_scene(rows, count);
    scene.gravity.constant = 0.0;
    rig_gravity(&scene)->collisions.method = COLLISIONS_MERGE;
    scene.time.dt = 1.0;
    scene.time.substeps = 1;
    return scene;
}

static Rig after_one_step(const Scene *scene, size_t survivors)
{
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, 1);
    assert_int_equal(rig.snapshot.records.count, survivors);
    return rig;
}

TEST(a_chain_adds_up_its_mass_momentum_and_volume)
{
    TableBody rows[] = {{.position = {0, 0, 0}, .velocity = {0, 6, 0}, .mass = 1, .radius = 3},
                        {.position = {6, 0, 0}, .velocity = {0, 0, 3}, .mass = 2, .radius = 4},
                        {.position = {14, 0, 0}, .velocity = {2, 0, 0}, .mass = 3, .radius = 5}};
    const Scene scene = coasting_scene(rows, COUNT_OF(rows));
    Rig rig = after_one_step(&scene, 1);
    const BodyRecord *body = rig.snapshot.records.items;
    assert_int_equal(body->id, 2);
    assert_near(body->mass, 6.0, 0.0);
    assert_near(body->radius, 6.0, 1e-14); /* 3^3 + 4^3 + 5^3 = 6^3 */
    assert_vector_near(rig_velocity(&rig, 0), ((Vector){1, 1, 1}), 1e-14);
    assert_vector_near(rig_position(&rig, 0), ((Vector){10, 1, 1}), 1e-14);
    rig_stop(&rig);
}

TEST(a_bullet_stops_in_the_first_body_on_its_path)
{
    TableBody rows[] = {
        {.position = {0, 0, 0}, .velocity = {1000, 0, 0}, .mass = 1, .radius = 0.01},
        {.position = {700, 0, 0}, .mass = 999, .radius = 0.01},
        {.position = {300, 0.0199, 0}, .mass = 999, .radius = 0.01},
        {.position = {100, 0.0201, 0}, .mass = 999, .radius = 0.01}};
    const Scene scene = coasting_scene(rows, COUNT_OF(rows));
    Rig rig = after_one_step(&scene, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(rig.snapshot.records.items[i].id, i + 1);
        assert_near(rig_velocity(&rig, i).x, i == 1 ? 1.0 : 0.0, 1e-14);
    }
    assert_near(rig_position(&rig, 1).x, 300.7, 1e-12);
    rig_stop(&rig);
}

TEST(fixed_bodies_absorb_and_stay_apart)
{
    TableBody rows[] = {{.position = {0, 0, 0}, .mass = 1, .radius = 1, .fixed = true},
                        {.position = {1, 0, 0}, .velocity = {0, 1, 0}, .mass = 50, .radius = 1},
                        {.position = {1.5, 0, 0}, .mass = 1, .radius = 1, .fixed = true}};
    const Scene scene = coasting_scene(rows, COUNT_OF(rows));
    Rig rig = after_one_step(&scene, 2);
    const BodyRecord *bodies = rig.snapshot.records.items;
    assert_near(bodies[0].mass + bodies[1].mass, 52.0, 0.0);
    for (size_t i = 0; i < 2; i++) {
        assert_true(bodies[i].fixed);
        assert_vector_near(rig_position(&rig, i), vector_of(rows[2 * i].position), 0.0);
        assert_vector_near(rig_velocity(&rig, i), (Vector){0}, 0.0);
    }
    rig_stop(&rig);
}

TEST(massless_bodies_neither_move_nor_link_massive_ones)
{
    TableBody rows[] = {{.position = {0, 0, 0}, .velocity = {0, 0.1, 0}, .radius = 2.5},
                        {.position = {-3, 0, 0}, .mass = 1, .radius = 1},
                        {.position = {3, 0, 0}, .mass = 1, .radius = 1},
                        {.position = {50, 0, 0}, .velocity = {3, 0, 0}, .radius = 1},
                        {.position = {51, 0, 0}, .radius = 1},
                        {.position = {52, 0, 0}, .radius = 1}};
    const Scene scene = coasting_scene(rows, COUNT_OF(rows));
    Rig rig = after_one_step(&scene, 3);
    assert_vector_near(rig_position(&rig, 0), ((Vector){-3, 0, 0}), 0.0);
    assert_vector_near(rig_position(&rig, 1), ((Vector){3, 0, 0}), 0.0);
    assert_vector_near(rig_position(&rig, 2), ((Vector){52, 0, 0}), 1e-13);
    assert_vector_near(rig_velocity(&rig, 2), ((Vector){1, 0, 0}), 1e-15);
    rig_stop(&rig);
}

TEST(names_colours_trails_and_the_followed_body_survive)
{
    TableBody rows[] = {
        {.name = "Theia", .position = {-5, 0, 0}, .velocity = {2, 0, 0}, .mass = 1, .radius = 1},
        {.name = "Earth", .position = {5, 0, 0}, .velocity = {-1, 0, 0}, .mass = 9, .radius = 1},
        {.name = "Mars", .position = {0, 9, 0}, .velocity = {1, 0, 0}, .mass = 1, .radius = 1}};
    const Scene scene = coasting_scene(rows, COUNT_OF(rows));
    Rig rig = rig_start(&scene, 1);
    const Snapshot *snapshot = &rig.snapshot;
    const Sphere before[] = {snapshot->spheres.items[1], snapshot->spheres.items[2]};
    rig_run(&rig, 4);
    assert_int_equal(snapshot->spheres.count, 2);
    assert_int_equal(snapshot->trails.count, 2);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(snapshot->spheres.items[i].id, i + 1);
        assert_memory_equal(&snapshot->spheres.items[i].color, &before[i].color, sizeof(LinearRgb));
        assert_string_equal(snapshot->labels.items[i].text, rows[i + 1].name);
        assert_string_equal(snapshot->records.items[i].name, rows[i + 1].name);
        const vec3s tail = snapshot->trail_points.items[snapshot->trails.items[i].first];
        assert_vector_near(rig_vector(tail), rig_vector(before[i].center), 1e-4);
    }
    assert_near(snapshot->spheres.items[0].radius / before[0].radius, cbrt(2.0), 1e-6);
    Target followed;
    assert_true(target_find(snapshot, 0, &followed));
    assert_int_equal(followed.id, 1);

    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(15.0f, -15.0f)});
    assert_int_equal(snapshot->records.items[2].id, 3);
    rig_stop(&rig);
}

/* More bodies than the search tries pair by pair, merging from the warm-up on. */
static uint64_t run_cloud(Compute compute)
{
    TableBody rows[1200] = {0};
    Random random = {7};
    Vector momentum = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Vector at = rig_random_vector(&random, 10.0, 3);
        const Vector speed = rig_random_vector(&random, 1.0, 3);
        rows[i] = (TableBody){.position = {at.x, at.y, at.z},
                              .velocity = {speed.x, speed.y, speed.z},
                              .mass = (double)(i % 3),
                              .radius = i % 3 ? 0.15 : 0.0};
        momentum = vector_add(momentum, vector_scale(speed, rows[i].mass));
    }
    Scene scene = coasting_scene(rows, COUNT_OF(rows));
    scene.time.warmup = 1;
    Rig rig = rig_start_with(&scene, 1, compute);
    rig_run(&rig, 4);
    assert_between((double)rig.snapshot.records.count, 600.0, 1150.0);
    double mass = 0.0;
    double volume = 0.0;
    uint64_t hash = 0;
    for (size_t i = 0; i < rig.snapshot.records.count; i++) {
        const BodyRecord *body = &rig.snapshot.records.items[i];
        mass += body->mass;
        volume += pow(body->radius / 0.15, 3.0);
        momentum = vector_subtract(momentum, vector_scale(rig_velocity(&rig, i), body->mass));
        hash = unit_hash(hash, body->position, sizeof body->position);
    }
    assert_near(mass, 1200.0, 0.0);
    assert_near(volume, 800.0, 1e-9);
    assert_vector_near(momentum, (Vector){0}, 1e-11);
    rig_stop(&rig);
    return hash;
}

TEST(a_cloud_keeps_its_totals_and_gives_the_same_bytes_everywhere)
{
    assert_same_everywhere(run_cloud);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_adds_up_its_mass_momentum_and_volume),
        cmocka_unit_test(a_bullet_stops_in_the_first_body_on_its_path),
        cmocka_unit_test(fixed_bodies_absorb_and_stay_apart),
        cmocka_unit_test(massless_bodies_neither_move_nor_link_massive_ones),
        cmocka_unit_test(names_colours_trails_and_the_followed_body_survive),
        cmocka_unit_test(a_cloud_keeps_its_totals_and_gives_the_same_bytes_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
