/* The fluid as a toy: each action, the bodies' play, and the rules against tangling. */
#include "base/scalar.h"
#include "models/fluid/fixture.h"
#include "models/fluid/tank.h"

/* Coarse water, to be quick. */
#define POND(...) start_pond(LOAD_SCENE("floaty", "fluid.particles=1500", __VA_ARGS__))

typedef struct Pond {
    Scene *scene;
    Rig rig;
} Pond;

static Pond start_pond(Scene *scene)
{
    return (Pond){scene, fixture_start(scene, 1)};
}

static void stop_pond(Pond *pond)
{
    rig_stop(&pond->rig);
    scene_destroy(pond->scene);
}

static void click(Rig *rig, double x, double y)
{
    rig_apply(rig, (Action){.name = "add", .ray = fixture_ray(rig, (Vector){x, y, 0})});
}

static Vector water_mean(const Rig *rig, Vector (*of)(const Rig *rig, size_t body))
{
    Vector sum = {0};
    const size_t count = fixture_water_count(rig);
    for (size_t i = 0; i < count; i++) {
        sum = vector_add(sum, of(rig, i));
    }
    return vector_scale(sum, 1.0 / (double)count);
}

static double kinetic_energy(const Rig *rig)
{
    assert_string_equal(rig->snapshot.measures[0].column, "kinetic");
    return rig->snapshot.measures[0].value;
}

TEST(a_held_body_follows_the_pointer_and_flies_on_when_let_go)
{
    Pond pond = POND("fluid.blobs=1");
    Rig *rig = &pond.rig;
    const Vector perch = {4, 12, 0};
    Action grab = {"grab", .phase = DRAG_BEGIN,
                   .start = fixture_ray(rig, ring_center(fixture_ring(rig, 0))),
                   .ray = fixture_ray(rig, perch)};
    rig_apply(rig, grab);
    rig_run(rig, 60);
    assert_vector_near(ring_center(fixture_ring(rig, 0)), perch, 0.1);

    /* Six units in a third of a second is 18 a second, so a third more takes it six farther. */
    fixture_drag(rig, "grab", perch, (Vector){10, 12, 0}, 20);
    const double released_at = ring_center(fixture_ring(rig, 0)).x;
    rig_run(rig, 20);
    assert_near(ring_center(fixture_ring(rig, 0)).x - released_at, 6.0, 1.5);
    assert_true(ring_center(fixture_ring(rig, 0)).y < 11.0);
    stop_pond(&pond);
}

TEST(a_body_held_to_the_floor_comes_up_again)
{
    Pond pond = POND("fluid.blobs=1");
    Rig *rig = &pond.rig;
    const Vector floor = {14, 0, 0};
    fixture_drag(rig, "grab", ring_center(fixture_ring(rig, 0)), floor, 30);
    fixture_drag(rig, "grab", ring_center(fixture_ring(rig, 0)), floor, 60);
    assert_true(ring_center(fixture_ring(rig, 0)).y < 2.0);
    rig_run(rig, 150);
    assert_true(ring_center(fixture_ring(rig, 0)).y > 4.0);
    stop_pond(&pond);
}

TEST(a_flick_between_two_ticks_is_felt)
{
    Pond pond = POND("fluid.blobs=1", "fluid.gravity=0");
    const Vector from = ring_center(fixture_ring(&pond.rig, 0));
    fixture_drag(&pond.rig, "grab", from, vector_add(from, (Vector){4, 0, 0}), 0);
    rig_run(&pond.rig, 20);
    assert_true(ring_center(fixture_ring(&pond.rig, 0)).x > from.x + 2.0);
    stop_pond(&pond);
}

TEST(stirring_drags_the_water_along_and_a_splash_throws_it_up)
{
    Pond pond = POND("fluid.blobs=0");
    fixture_drag(&pond.rig, "grab", (Vector){10, 3, 0}, (Vector){15, 3, 0}, 15);
    assert_true(water_mean(&pond.rig, rig_velocity).x > 0.5);
    assert_true(pond.rig.snapshot.liquid.paddle.radius > 0.0f);
    rig_run(&pond.rig, 1);
    assert_true(pond.rig.snapshot.liquid.paddle.radius == 0.0f);

    const double height = water_mean(&pond.rig, rig_position).y;
    fixture_key(&pond.rig, 's', (Vector){6, 5, 0});
    rig_run(&pond.rig, 20);
    assert_true(water_mean(&pond.rig, rig_position).y > height + 0.3);
    stop_pond(&pond);
}

TEST(pouring_adds_water_at_the_streams_rate_and_draining_takes_it_away)
{
    Pond pond = POND("fluid.blobs=1");
    Rig *rig = &pond.rig;
    const double room = fluid_settings(pond.scene)->spacing * fluid_settings(pond.scene)->spacing;
    fixture_drag(rig, "throw", (Vector){3, 14, 0}, (Vector){3, 14, 0}, 30);
    const size_t poured = fixture_water_count(rig);
    assert_near((double)(poured - 1500) * room, 1.5 * 12.0 * 0.5, 1.5);
    rig_run(rig, 5);
    assert_int_equal(fixture_water_count(rig), poured);
    fixture_key(rig, 'e', (Vector){0});
    assert_near((double)(poured - fixture_water_count(rig)) * room, 12.0, room);
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        assert_int_equal(rig->snapshot.records.items[i].id, i);
    }
    stop_pond(&pond);
}

TEST(arrows_tilt_the_surface_and_z_puts_it_right)
{
    Pond pond = POND("fluid.blobs=0", "fluid.viscosity=20");
    Rig *rig = &pond.rig;
    const Vector size = fixture_size(rig);
    rig_apply(rig, (Action){.name = "tilt", .x = 1.0f});
    double middle = 0.0;
    for (size_t sample = 0; sample < 27; sample++) { /* One period of its sloshing. */
        rig_run(rig, 10);
        middle += water_mean(rig, rig_position).x / 27;
    }
    /* A surface of slope 1/4 moves the centroid by slope * width^3 / (12 area). */
    assert_near(middle - 0.5 * size.x, 0.25 * pow(size.x, 3) / (12 * 180.0), 0.4);
    fixture_key(rig, 'z', (Vector){0});
    assert_near(((Tank *)rig->model)->wanted_gravity.x, 0.0, 0.0);
    fixture_key(rig, 'z', (Vector){0});
    assert_near(((Tank *)rig->model)->wanted_gravity.y, 0.0, 0.0);
    stop_pond(&pond);
}

TEST(a_resize_moves_the_walls_gently_and_keeps_the_area)
{
    Pond pond = POND("fluid.play=off");
    Rig *rig = &pond.rig;
    rig_apply(rig, (Action){.name = "resize", .amount = 1.0f});
    assert_int_equal(rig->snapshot.wires.count, 4);
    for (size_t tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        const double width = fixture_size(rig).x;
        rig_run(rig, 1);
        assert_between(width - fixture_size(rig).x, 0.0, 0.101);
        assert_near(fixture_size(rig).x * fixture_size(rig).y, TANK_AREA, 0.01);
        fixture_assert_contained(rig);
    }
    assert_near(fixture_size(rig).x / fixture_size(rig).y, 1.0, 0.01);
    assert_int_equal(rig->snapshot.wires.count, 0);
    stop_pond(&pond);
}

TEST(a_body_dropped_under_water_swells_and_drains)
{
    Pond pond = POND("fluid.blobs=1", "fluid.play=off");
    Rig *rig = &pond.rig;
    const double rest_area = ring_area(fixture_ring(rig, 0));
    click(rig, 4, 2);
    assert_true(fixture_water_in_bodies(rig) > 0);
    rig_run(rig, 90);
    assert_near(ring_area(fixture_ring(rig, 1)) / rest_area, 1.0, 0.05);
    assert_int_equal(fixture_water_in_bodies(rig), 0);
    fixture_key(rig, 'x', (Vector){0});
    assert_int_equal(fixture_blob_count(rig), 1);
    stop_pond(&pond);
}

static void add_whole_body(Rig *rig, float x, float y)
{
    Tank *tank = (Tank *)rig->model;
    assert_true(tank_add_blob(tank, NULL, (vec2s){{x, y}}, 1.0f) && tank_settle(tank));
    rig_run(rig, 0);
}

TEST(a_body_full_of_water_drains)
{
    Pond pond = POND("fluid.blobs=0");
    add_whole_body(&pond.rig, 0.0f, -5.0f);
    assert_true(fixture_water_in_bodies(&pond.rig) > 30);
    rig_run(&pond.rig, 90);
    assert_int_equal(fixture_water_in_bodies(&pond.rig), 0);
    stop_pond(&pond);
}

TEST(bodies_put_through_each_other_part)
{
    static const float offsets[] = {0.0f, 0.3f, 1.2f, 2.2f};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        Pond pond = POND("fluid.particles=0", "fluid.blobs=0", "fluid.gravity=0");
        add_whole_body(&pond.rig, 0.0f, 0.0f);
        add_whole_body(&pond.rig, offsets[i], 0.01f);
        add_whole_body(&pond.rig, 0.0f, offsets[i]);
        assert_true(fixture_is_tangled(&pond.rig));
        rig_run(&pond.rig, 60);
        assert_false(fixture_is_tangled(&pond.rig));
        stop_pond(&pond);
    }
}

static double energy_after_the_first_splash(const char *setting)
{
    Pond pond = POND("fluid.blobs=3", "fluid.viscosity=3", setting);
    rig_run(&pond.rig, 4 * TICKS_PER_SECOND);
    double energy = 0.0;
    for (size_t sample = 0; sample < 12; sample++) {
        rig_run(&pond.rig, 10);
        energy += kinetic_energy(&pond.rig);
    }
    stop_pond(&pond);
    return energy;
}

TEST(bodies_with_company_keep_the_water_moving)
{
    assert_true(energy_after_the_first_splash("fluid.play=on") >
                4.0 * energy_after_the_first_splash("fluid.play=off"));
}

TEST(keys_make_waves_and_show_the_particles)
{
    Pond pond = POND("fluid.blobs=0");
    Rig *rig = &pond.rig;
    assert_int_equal(rig->snapshot.liquid.drops.count, 1500);
    fixture_key(rig, 'd', (Vector){0});
    assert_int_equal(rig->snapshot.liquid.drops.count, 0);
    assert_int_equal(rig->snapshot.spheres.count, 1500);
    fixture_key(rig, 'm', (Vector){0});
    rig_run(rig, 90);
    assert_true(water_mean(rig, rig_position).x > 0.5 * fixture_size(rig).x + 0.3);
    stop_pond(&pond);
}

TEST(a_storm_of_actions_leaves_all_in_the_tank)
{
    static const float odd[] = {NAN, INFINITY, -1e30f, 0.0f};
    Pond pond = POND("fluid.particles=300");
    Random random = {.state = 5};
    for (size_t round = 0; round < 2000; round++) {
        const uint64_t bits = random_bits(&random);
        Action action = {.name = rig_any_action(&pond.rig, bits >> 16),
                         .phase = (DragPhase)((bits >> 8) % 4),
                         .x = (float)((bits >> 24) % 3) - 1.0f,
                         .y = (float)((bits >> 32) % 3) - 1.0f};
        const Vector place = rig_random_vector(&random, 20.0, 2);
        action.start = action.ray = rig_ray_at((float)place.x, (float)place.y);
        action.amount = place.x;
        if ((bits >> 40) % 8 == 0) {
            action.amount = action.ray.direction.z = action.start.origin.x = odd[(bits >> 48) % 4];
        }
        rig_apply(&pond.rig, action);
        rig_run(&pond.rig, round % 8 == 0);
        fixture_assert_contained(&pond.rig);
    }
    stop_pond(&pond);
}

TEST(a_full_tank_takes_no_more_and_says_so)
{
    Pond pond = POND("fluid.blobs=0", "fluid.blob_radius=4");
    for (size_t i = 0; i < 6; i++) {
        click(&pond.rig, 4.0 * (double)(i + 1), 12);
    }
    assert_int_equal(fixture_blob_count(&pond.rig), 3);
    assert_memory_equal(pond.rig.snapshot.status, "the tank is full", 16);
    stop_pond(&pond);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_body_follows_the_pointer_and_flies_on_when_let_go),
        cmocka_unit_test(a_body_held_to_the_floor_comes_up_again),
        cmocka_unit_test(a_flick_between_two_ticks_is_felt),
        cmocka_unit_test(stirring_drags_the_water_along_and_a_splash_throws_it_up),
        cmocka_unit_test(pouring_adds_water_at_the_streams_rate_and_draining_takes_it_away),
        cmocka_unit_test(arrows_tilt_the_surface_and_z_puts_it_right),
        cmocka_unit_test(a_resize_moves_the_walls_gently_and_keeps_the_area),
        cmocka_unit_test(a_body_dropped_under_water_swells_and_drains),
        cmocka_unit_test(a_body_full_of_water_drains),
        cmocka_unit_test(bodies_put_through_each_other_part),
        cmocka_unit_test(bodies_with_company_keep_the_water_moving),
        cmocka_unit_test(keys_make_waves_and_show_the_particles),
        cmocka_unit_test(a_storm_of_actions_leaves_all_in_the_tank),
        cmocka_unit_test(a_full_tank_takes_no_more_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
