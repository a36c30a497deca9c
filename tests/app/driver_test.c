/* The driver, and the tables of bindings that it and the player work from. */
#include <string.h>

#include "app/driver.h"
#include "app/live/controls.h"
#include "base/scalar.h"
#include "support/unit.h"

#define MODEL_TYPE(kind, name) &name##_model,
static const ModelType *const model_types[] = {FOR_EACH_MODEL(MODEL_TYPE)};

static const Ray down = {{{8.0f, 6.0f, 50.0f}}, {{0.0f, 0.0f, -1.0f}}};

/* Splash at tick 20, with a planet added at tick 7: either stamped in advance, or given then. */
static uint64_t hash_with_planet_added(bool in_advance, uint64_t tick)
{
    Error error;
    const Options options = {.scene.source = "splash", .skip = 10};
    Scene *scene = scene_load(&options.scene, &error);
    const Compute compute = unit_compute(1);
    Driver driver;
    assert_true(driver_start(&driver, &options, scene,
                             (ModelConfig){scene, compute, 1, .aspect = 1}, 30, &error));
    const Model *model = driver.run->model;
    assert_true(!in_advance || driver_act(&driver, (Action){"add", tick, .ray = down}, &error));
    while (driver_is_behind(&driver)) {
        if (!in_advance && model->ticks == tick) {
            assert_true(driver_act(&driver, (Action){"add", .ray = down}, &error));
        }
        assert_true(driver_tick(&driver, &error));
    }
    PublishedFrame frame = {0};
    assert_true(driver_publish(&driver, SNAPSHOT_RECORDS, &frame, &error));
    assert_int_equal(frame.snapshot.tick, 20);
    assert_int_equal(frame.snapshot.body_count, 38);
    uint64_t hash = 0;
    for (size_t i = 0; i < frame.snapshot.records.count; i++) {
        hash = unit_hash(hash, frame.snapshot.records.items[i].position, 3 * sizeof(double));
    }
    published_frame_release(&frame);
    driver_release(&driver);
    scene_destroy(scene);
    pool_destroy(compute.pool);
    return hash;
}

TEST(an_action_is_applied_at_the_tick_that_it_is_stamped_with)
{
    assert_true(hash_with_planet_added(true, 7) == hash_with_planet_added(false, 7));
    assert_true(hash_with_planet_added(true, 7) != hash_with_planet_added(true, 8));
}

static void assert_table_is_sound(const Binding *table)
{
    const Binding *const alone[] = {table, NULL};
    for (const Binding *row = table; row->name; row++) {
        const bool acts = row->to_model || row->to_viewer || row->to_player;
        assert_true(!acts || !row->keys[0] || (row->help && strlen(row->help) <= 24));
        assert_true(binding_named(table, row->name)->to_model == row->to_model);
        for (size_t i = 0; i < COUNT_OF(row->keys) && row->keys[i]; i++) {
            assert_ptr_equal(binding_for_key(alone, row->keys[i]), row);
        }
    }
}

TEST(every_key_has_one_row_with_its_help_and_no_model_takes_the_way_out)
{
    assert_table_is_sound(viewer_bindings);
    assert_table_is_sound(player_bindings);
    for (size_t i = 0; i < COUNT_OF(model_types); i++) {
        const Binding *const tables[] = {model_types[i]->bindings, viewer_bindings, player_bindings,
                                         NULL};
        assert_table_is_sound(tables[0]);
        assert_string_equal(binding_for_key(tables, "q")->name, "quit");
        assert_string_equal(binding_for_key(tables, "?")->name, "help");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_action_is_applied_at_the_tick_that_it_is_stamped_with),
        cmocka_unit_test(every_key_has_one_row_with_its_help_and_no_model_takes_the_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
