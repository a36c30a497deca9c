/* A take plays the run that it recorded. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/driver.h"
#include "base/scalar.h"
#include "support/unit.h"

typedef struct Show {
    Options options;
    Scene *scene;
    Compute compute;
    Driver driver;
} Show;

static char folder[] = "/tmp/gravitty-take-XXXXXX";

static void start(Show *show, Options options, ModelConfig config, size_t threads)
{
    Error error;
    *show = (Show){options, scene_load(&options.scene, &error), .compute = unit_compute(threads)};
    config.compute = show->compute;
    if (!show->scene ||
        !driver_start(&show->driver, &show->options, show->scene, config, 30, &error)) {
        fail_msg("%s", error.message);
    }
    if (options.record_path) { /* A take begins with the first picture. */
        PublishedFrame frame = {0};
        assert_true(driver_publish(&show->driver, SNAPSHOT_PICTURE, &frame, &error));
        published_frame_release(&frame);
    }
}

static void stop(Show *show)
{
    driver_release(&show->driver);
    scene_destroy(show->scene);
    pool_destroy(show->compute.pool);
}

static void run_to(Show *show, uint64_t count)
{
    Error error;
    while (show->driver.clock < count || show->driver.run->model->waiting) {
        assert_true(driver_tick(&show->driver, &error));
    }
}

static void act(Show *show, Action action)
{
    Error error;
    assert_true(driver_act(&show->driver, action, &error));
    assert_int_equal(show->driver.refusal.kind, ERROR_NONE);
}

static uint64_t state_of(const Show *show)
{
    Error error;
    char text[HASH_TEXT_BYTES];
    assert_true(take_hash(show->driver.run->model, text, &error));
    return strtoull(text, NULL, 16);
}

static Ray sight(float x, float y)
{
    const vec3s eye = vec3f(-12.3456f, -45.6789f, 30.1234f);
    const vec3s way = vec3f_subtract(vec3f(x, y, 0.0f), eye);
    return (Ray){eye, vec3f_scale(way, 1.0f / vec3f_length(way))};
}

static void drag(Show *show, const char *name, uint64_t from)
{
    const Ray first = sight(-9.87654f, -3.0f);
    for (uint64_t i = 0; i < 4; i++) {
        run_to(show, from + i);
        const DragPhase phase = i == 0 ? DRAG_BEGIN : i < 3 ? DRAG_MOVE : DRAG_END;
        act(show, (Action){name, .phase = phase, .start = first,
                           .ray = i == 0 ? first : sight((float)i / 3.0f - 9.0f, (float)i)});
    }
}

typedef struct Case {
    const char *source;
    const char *size;
    const char *key;
    const char *value;
} Case;

enum {
    LENGTH = 24
};

static void improvise(Show *show, const Case *with)
{
    act(show, (Action){"add", .ray = sight(7.0f / 3.0f, 5.0f)});
    drag(show, "throw", 2);
    act(show, (Action){"resize", .amount = 1.0f / 0.9f});
    act(show, action_set(with->key, with->value));
    drag(show, "grab", 8);
    drag(show, "wall", 11);
    act(show, (Action){"erase", .ray = sight(-8.0f, 3.0f)});
    act(show, (Action){"tilt", .ray = sight(0.0f, 0.0f), .x = 0.04f});
    act(show, (Action){"step", .amount = -7});
    run_to(show, 15);
    act(show, (Action){"seek", .amount = 0.5});
    run_to(show, LENGTH);
}

static void assert_take_replays(Case with)
{
    const SceneRequest request = {with.source, .overrides = &with.size, .override_count = 1};
    const ModelConfig live = {.seed = 77, .aspect = 80.0f / 46.0f, .live = true};
    Show show;
    start(&show, (Options){.scene = request}, live, 1);
    run_to(&show, LENGTH);
    const uint64_t untouched = state_of(&show);
    stop(&show);

    start(&show, (Options){.scene = request, .record_path = "take.ini"}, live, 1);
    improvise(&show, &with);
    const uint64_t recorded = state_of(&show);
    stop(&show);
    assert_true(recorded != untouched);

    start(&show, (Options){.scene.source = "take.ini"}, (ModelConfig){.seed = 77, .aspect = 3}, 3);
    assert_int_equal(show.scene->script.take.seed, 77);
    run_to(&show, LENGTH);
    assert_true(state_of(&show) == recorded);
    assert_false(show.driver.departed);
    assert_true(director_next_due(&show.driver.director) == UINT64_MAX);
    stop(&show);
}

TEST(a_take_of_each_model_replays_at_another_size_and_thread_count)
{
    FILE *file = fopen("a.xyz", "we");
    assert_non_null(file);
    for (int frame = 0; frame < 100; frame++) {
        fprintf(file, "2\n\nAr 0 0 0\nAr %d 9 0\n", frame);
    }
    fclose(file);
    assert_take_replays((Case){"splash", "scene.count=20", "wall.strength", "0.5"});
    assert_take_replays((Case){"disc", "scene.count=50", "repel.drag", "0.5"});
    assert_take_replays((Case){"impact", "impact.planet_chunks=60", "look.bloom", "off"});
    assert_take_replays((Case){"floaty", "fluid.particles=500", "fluid.play", "off"});
    assert_take_replays((Case){"a.xyz", "look.labels=off", "look.bloom", "off"});
}

TEST(an_action_in_the_middle_of_a_slow_tick_waits_for_its_end)
{
    /* Steps enough that a tick gives back control on any machine, of which few are taken. */
    const char *const slow[] = {"time.substeps=1000000000"};
    const Options options = {.scene = {"splash", .overrides = slow, .override_count = 1}};
    Show show;
    start(&show, options, (ModelConfig){.seed = 1, .aspect = 1, .live = true}, 1);
    Error error;
    assert_true(driver_tick(&show.driver, &error));
    assert_true(show.driver.run->model->waiting);
    const uint64_t before = state_of(&show);
    act(&show, (Action){"add", .ray = sight(5.0f, 5.0f)});
    act(&show, action_set("camera.zoom", "2"));
    assert_true(state_of(&show) == before);
    assert_int_equal(show.driver.queue.count, 1);
    assert_true(show.scene->camera.zoom == 2.0);
    stop(&show);
}

static off_t size_of_an_hour(bool drags)
{
    FILE *file = fopen("one.csv", "we");
    assert_non_null(file);
    fputs("mass,x,y\n1,0,0\n", file);
    fclose(file);
    const char *const cheap[] = {"time.integrator=euler", "time.substeps=1"};
    const Options options = {.scene = {"one.csv", .overrides = cheap, .override_count = 2},
                             .record_path = "hour.ini"};
    Show show;
    start(&show, options, (ModelConfig){.seed = 1, .aspect = 1, .live = true}, 1);
    for (uint64_t tick = 0; tick < (uint64_t)3600 * TICKS_PER_SECOND;
         tick += TICKS_PER_RECORDED_MOVE) {
        const double wobble = (double)(tick % 9973) / 1000.0;
        if (drags) {
            const Ray ray = sight(-10.0f - (float)wobble, -3.0f - (float)wobble);
            act(&show, (Action){"throw", .phase = tick ? DRAG_MOVE : DRAG_BEGIN, .ray = ray});
        } else {
            show.scene->camera.azimuth = -100.0 - round(wobble * 1e3) / 1e2;
            show.scene->camera.elevation = -round(wobble * 5e2) / 1e2;
        }
        run_to(&show, tick + TICKS_PER_RECORDED_MOVE);
    }
    stop(&show);
    struct stat status;
    assert_int_equal(stat("hour.ini", &status), 0);
    return status.st_size;
}

TEST(an_hour_of_dragging_or_orbiting_stays_under_five_megabytes)
{
    assert_between((double)size_of_an_hour(true), 1e6, 5e6);
    assert_between((double)size_of_an_hour(false), 1e6, 5e6);
}

TEST(a_take_that_is_cut_anywhere_is_a_start_of_the_whole_or_is_refused_with_its_line)
{
    const Case with = {"splash", "scene.count=20", "wall.strength", "0.5"};
    assert_take_replays(with);
    Error error;
    const SceneRequest request = {.source = "take.ini"};
    Scene *whole = scene_load(&request, &error);
    struct stat status;
    assert_non_null(whole);
    assert_int_equal(stat("take.ini", &status), 0);
    size_t played = 0;
    for (off_t length = status.st_size; length > 100; length -= played < 100 ? 3 : 41) {
        assert_int_equal(truncate("take.ini", length), 0);
        Scene *cut = scene_load(&request, &error);
        if (!cut) {
            assert_true(strspn(error.message + strlen("take.ini:"), "0123456789") > 0);
            continue;
        }
        played++;
        assert_true(cut->script.cues.count > 0);
        for (size_t i = 0; i < cut->script.cues.count; i++) {
            assert_string_equal(cut->script.cues.items[i].text, whole->script.cues.items[i].text);
            assert_true(cut->script.cues.items[i].seconds == whole->script.cues.items[i].seconds);
        }
        scene_destroy(cut);
    }
    assert_true(played > 50);
    scene_destroy(whole);
}

static int enter_folder(__attribute__((unused)) void **state)
{
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_folder(__attribute__((unused)) void **state)
{
    const char *const files[] = {"take.ini", "hour.ini", "one.csv", "a.xyz"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        remove(files[i]);
    }
    return rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_take_of_each_model_replays_at_another_size_and_thread_count),
        cmocka_unit_test(an_action_in_the_middle_of_a_slow_tick_waits_for_its_end),
        cmocka_unit_test(an_hour_of_dragging_or_orbiting_stays_under_five_megabytes),
        cmocka_unit_test(
            a_take_that_is_cut_anywhere_is_a_start_of_the_whole_or_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
