/* The plot and the arrows in a driver's snapshots, against formulas. */
#include <stdlib.h>
#include <string.h>

#include "app/driver.h"
#include "base/scalar.h"
#include "models/rig.h"

typedef struct Show {
    Options options;
    Scene *scene;
    Compute compute;
    Driver driver;
    PublishedFrame frame;
} Show;

/* `words` are a scene and its overrides, up to a NULL. */
static void start(Show *show, const char *const *words)
{
    Error error;
    *show = (Show){.scene = rig_load_scene(words), .compute = unit_compute(1)};
    const ModelConfig config = {show->scene, show->compute, 1, .aspect = 1.6f};
    assert_true(
        driver_start(&show->driver, &show->options, show->scene, config, TICKS_PER_SECOND, &error));
}

static const Snapshot *at_tick(Show *show, uint64_t tick)
{
    Error error;
    driver_aim(&show->driver, tick);
    while (driver_is_behind(&show->driver)) {
        assert_true(driver_tick(&show->driver, &error));
    }
    assert_true(
        driver_publish(&show->driver, SNAPSHOT_PICTURE | SNAPSHOT_RECORDS, &show->frame, &error));
    return &show->frame.snapshot;
}

static void stop(Show *show)
{
    published_frame_release(&show->frame);
    driver_release(&show->driver);
    scene_destroy(show->scene);
    pool_destroy(show->compute.pool);
}

static float cosine(vec3s a, vec3s b)
{
    return vec3f_dot(a, b) / (vec3f_length(a) * vec3f_length(b));
}

TEST(force_arrows_follow_newtons_law)
{
    Show show;
    start(&show, (const char *[]){"eight", "look.arrows=force", NULL});
    const Snapshot *snapshot = at_tick(&show, 37);
    const Arrow *arrows = snapshot->annotations.arrows.items;
    assert_int_equal(snapshot->annotations.arrows.count, 3);
    float scales[3];
    for (size_t i = 0; i < 3; i++) {
        vec3s pull = {0};
        for (size_t step = 1; step < 3; step++) {
            const vec3s gap = vec3f_subtract(arrows[(i + step) % 3].position, arrows[i].position);
            pull = vec3f_along(pull, gap, 1.0f / (vec3f_dot(gap, gap) * vec3f_length(gap)));
        }
        assert_near(cosine(pull, arrows[i].extent), 1.0, 1e-5);
        scales[i] = vec3f_length(arrows[i].extent) / vec3f_length(pull);
        assert_near(scales[i] / scales[0], 1.0, 1e-3);
    }
    stop(&show);
}

TEST(velocity_arrows_point_where_the_bodies_go)
{
    Show show;
    start(&show, (const char *[]){"solar", "look.arrows=velocity", NULL});
    Arrow before[6];
    assert_int_equal(at_tick(&show, 50)->annotations.arrows.count, COUNT_OF(before));
    memcpy(before, show.frame.snapshot.annotations.arrows.items, sizeof before);
    const Arrow *after = at_tick(&show, 51)->annotations.arrows.items;
    for (size_t i = 1; i < COUNT_OF(before); i++) {
        const vec3s mean = vec3f_add(before[i].extent, after[i].extent);
        assert_near(cosine(vec3f_subtract(after[i].position, before[i].position), mean), 1.0, 1e-3);
    }
    stop(&show);
}

/* The forces inside the drop cancel, and leave its weight. */
TEST(net_force_on_falling_water_is_its_weight)
{
    Show show;
    start(&show, (const char *[]){"dam", "fluid.layout=drop", "fluid.particles=150",
                                  "fluid.gravity=5", "look.arrows=force", NULL});
    const BodyMotionList *motions = &at_tick(&show, 4)->motions;
    assert_int_equal(motions->count, show.frame.snapshot.body_count);
    Vector force = {0};
    double mass = 0.0;
    for (size_t i = 0; i < motions->count; i++) {
        force = vector_add(force, motions->items[i].force);
        mass += motions->items[i].mass;
    }
    assert_near(force.x / mass, 0.0, 0.05);
    assert_near(force.y / mass, -5.0, 0.05);
    stop(&show);
}

TEST(a_crowd_gets_a_few_hundred_arrows)
{
    Show show;
    start(&show, (const char *[]){"gas", "look.arrows=velocity", NULL});
    assert_between((double)at_tick(&show, 1)->motions.count, 390, 410);
    stop(&show);
}

TEST(plot_of_a_parabola_is_that_parabola_at_any_length)
{
    static History history;
    Plot plot = {0};
    for (uint64_t tick = 0; tick <= 5000; tick++) {
        const double value = 7.0 + (double)(tick * tick);
        plot.points.count = 0;
        assert_true(history_plot(&history, 0, tick, value, "y", 1, &plot));
        assert_between((double)plot.points.count, (double)min_size(tick + 1, 256), 513);
        for (size_t i = 0; tick > 0 && i < plot.points.count; i += 17) {
            const vec2s point = plot.points.items[i];
            assert_near(point.y, point.x * point.x, 1e-6);
        }
        if (history_next_tick(&history, tick) == tick) {
            history_record(&history, 0, tick, value);
        }
    }
    assert_string_equal(plot.low, "7");
    assert_string_equal(plot.heading, "y  2.5e+07");
    free(plot.points.items);
}

TEST(conserved_energy_is_a_flat_line)
{
    Show show;
    start(&show, (const char *[]){"eight", "time.integrator=radau", "look.plot=energy", NULL});
    const Plot *plot = &at_tick(&show, 100)->annotations.plot;
    assert_int_equal(plot->points.count, 101);
    for (size_t i = 0; i < plot->points.count; i++) {
        assert_near(plot->points.items[i].y, 0.5, 0.01);
    }
    assert_memory_equal(plot->heading, "energy  -1.2871", 15); /* Chenciner and Montgomery. */
    stop(&show);
}

TEST(the_keys_change_while_it_runs)
{
    Show show;
    Error error;
    start(&show, (const char *[]){"eight", NULL});
    const Annotations *shown = &at_tick(&show, 10)->annotations;
    assert_true(!shown->title[0] && !shown->clock[0] && !shown->plot.points.count &&
                !shown->arrows.count);
    assert_true(driver_act(&show.driver, action_set("look.title", "Eight"), &error));
    assert_true(driver_act(&show.driver, action_set("look.clock", "on"), &error));
    assert_true(driver_act(&show.driver, action_set("look.plot", "energy"), &error));
    assert_true(driver_act(&show.driver, action_set("look.arrows", "velocity"), &error));
    at_tick(&show, 20);
    assert_string_equal(shown->title, "Eight");
    assert_near(strtod(shown->clock + strlen("t = "), NULL), show.frame.snapshot.time, 1e-3);
    assert_int_equal(shown->arrows.count, 3);
    assert_true(driver_act(&show.driver, action_set("look.plot", "drift"), &error));
    assert_int_equal(at_tick(&show, 20)->annotations.plot.points.count, 11);
    assert_true(driver_act(&show.driver, action_set("look.plot", "kinetic"), &error));
    assert_non_null(strstr(show.driver.refusal.message, "no column 'kinetic'"));
    assert_memory_equal(at_tick(&show, 21)->annotations.plot.heading, "drift", 5);
    stop(&show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(force_arrows_follow_newtons_law),
        cmocka_unit_test(velocity_arrows_point_where_the_bodies_go),
        cmocka_unit_test(net_force_on_falling_water_is_its_weight),
        cmocka_unit_test(a_crowd_gets_a_few_hundred_arrows),
        cmocka_unit_test(plot_of_a_parabola_is_that_parabola_at_any_length),
        cmocka_unit_test(conserved_energy_is_a_flat_line),
        cmocka_unit_test(the_keys_change_while_it_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
