/* A key that says it can change in a run must take effect there, and leave nothing stale: the run
 * goes on just as one that is created with that value, from the same state. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "models/rig.h"

typedef struct Change {
    const char *key;
    const char *value;
    const char *scene[5];
    size_t ticks;
} Change;

#define CROWD "splash", "system.spread=4", "scene.count=60"
#define PUSHING CROWD, "collisions.method=force"
#define FALLING "splash", "system.spread=4", "time.dt=1", "system.swirl=0.001"
#define GAS "gas", "scene.count=100"
#define DISC "disc", "scene.count=100"
#define POOL "floaty", "fluid.particles=400"
#define IMPACT "impact", "impact.planet_chunks=20", "impact.asteroid_chunks=5", "time.warmup=150"

static const Change changes[] = {
    {"gravity.G", "2", {"burrau"}, 5},
    {"gravity.G", "0.5", {"burrau", "time.integrator=hermite"}, 5},
    {"gravity.G", "3", {PUSHING}, 5},
    {"gravity.G", "9", {IMPACT}, 20},
    {"gravity.law", "shifted", {"burrau", "time.integrator=auto"}, 5},
    {"gravity.shift", "3", {PUSHING}, 5},
    {"gravity.softening", "0.5", {"burrau"}, 5},
    {"gravity.solver", "tree", {"splash", "scene.count=300"}, 2},
    {"gravity.theta", "1", {"splash", "scene.count=300", "gravity.solver=tree"}, 2},
    {"time.dt", "0.001", {"eight"}, 5},
    {"time.dt", "0.5", {DISC}, 5},
    {"time.dt", "0.001", {POOL}, 5},
    {"time.dt", "0.002", {IMPACT}, 5},
    {"time.substeps", "3", {"splash"}, 5},
    {"time.integrator", "euler", {"burrau"}, 5},
    {"time.speed_limit", "0.01", {"splash"}, 5},
    {"time.speed_limit", "1", {POOL}, 20},
    {"time.precision", "single", {"splash", "time.precision=double"}, 5},
    {"wall.law", "box", {"splash", "wall.law=none", "wall.distance=5"}, 5},
    {"wall.distance", "5", {"splash"}, 5},
    {"wall.aspect", "1.2", {GAS}, 30},
    {"wall.strength", "0", {"splash", "wall.law=quadratic", "wall.distance=5"}, 5},
    {"collisions.method", "merge", {CROWD}, 20},
    {"collisions.method", "event", {CROWD}, 20},
    {"collisions.power", "10", {PUSHING}, 20},
    {"collisions.restitution", "0.2", {GAS}, 20},
    {"collisions.restitution", "0.2", {CROWD, "collisions.method=reflect"}, 20},
    {"collisions.static_push", "9", {FALLING}, 200},
    {"collisions.static_turn", "60", {FALLING}, 200},
    {"repel.pull", "1", {DISC}, 200},
    {"repel.drag", "0.5", {DISC}, 2},
    {"repel.range", "20", {DISC}, 2},
    {"repel.strength", "0.1", {DISC}, 2},
    {"repel.radius", "100", {DISC}, 2},
    {"fluid.play", "off", {POOL}, 300},
    {"fluid.waves", "on", {POOL}, 5},
    {"fluid.gravity", "10", {POOL}, 5},
    {"fluid.tension", "5", {POOL}, 5},
    {"fluid.viscosity", "10", {POOL}, 5},
    {"fluid.blob_density", "3", {POOL}, 60},
    {"impact.restitution", "0", {IMPACT}, 60},
    {"impact.friction", "2", {IMPACT}, 60},
};

static void change_key(Rig *rig, Scene *scene, const char *key, const char *value)
{
    Error error;
    if (!model_change(rig->model, scene, key, value, &error)) {
        fail_msg("%s", error.message);
    }
}

static void check_change(const Change *change)
{
    Scene *scenes[] = {rig_load_scene(change->scene), rig_load_scene(change->scene), NULL};
    Rig changed = rig_start(scenes[0], 1);
    Rig unchanged = rig_start(scenes[1], 1);
    rig_run(&changed, 2);
    rig_run(&unchanged, 2);
    rig_save(&changed, scenes[0]);
    char setting[128];
    snprintf(setting, sizeof setting, "%s=%s", change->key, change->value);
    scenes[2] = LOAD_SCENE("gravitty-001.ini", setting);
    Rig created = rig_start(scenes[2], 1);
    rig_forget();

    change_key(&changed, scenes[0], change->key, change->value);
    rig_run(&changed, 0);
    assert_near(changed.snapshot.time, unchanged.snapshot.time, 0.0);
    assert_near(changed.snapshot.drift, 0.0, 0.0);
    Rig *const rigs[] = {&changed, &unchanged, &created};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        rig_run(rigs[i], change->ticks);
    }
    const bool merged = changed.snapshot.body_count != unchanged.snapshot.body_count;
    if ((!merged && rig_distance(&changed, &unchanged) == 0.0) ||
        rig_distance(&changed, &created) > 0.0) {
        fail_msg("%s in %s is %g from a run begun with it", setting, change->scene[0],
                 rig_distance(&changed, &created));
    }
    assert_near(changed.snapshot.time, created.snapshot.time, 0.0);
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        rig_stop(rigs[i]);
        scene_destroy(scenes[i]);
    }
}

TEST(a_changed_key_acts_as_if_the_run_had_begun_with_it)
{
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        check_change(&changes[i]);
    }
}

TEST(every_live_key_of_the_physics_has_a_case)
{
    const char *const of_the_picture[] = {"camera.", "look.",   "text.",     "sixel.",
                                          "select.", "replay.", "fluid.dots"};
    const Key *key;
    for (size_t k = 0; (key = schema_key(&scene_schema, k)); k++) {
        bool covered = !key->live;
        for (size_t i = 0; i < COUNT_OF(of_the_picture); i++) {
            covered |= strncmp(key->name, of_the_picture[i], strlen(of_the_picture[i])) == 0;
        }
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            covered |= strcmp(changes[i].key, key->name) == 0;
        }
        if (!covered) {
            fail_msg("%s is not shown to be live", key->name);
        }
    }
}

static const Change refused[] = {
    {"gravity.G", "-1", {"burrau"}, 5},
    {"gravity.G", "auto", {"burrau"}, 5},
    {"gravity.G", "1e6", {IMPACT}, 5},
    {"gravity.law", "shifted", {"burrau", "time.integrator=radau"}, 5},
    {"wall.distance", "0.1", {GAS}, 5},
    {"scene.count", "5", {"splash"}, 5},
    {"fluid.tension", "2", {"splash"}, 5},
    {"time.dt", "1", {POOL}, 5},
    {"time.dt", "1e-60", {POOL}, 5},
    {"time.dt", "5", {DISC}, 5},
    {"look.color_by", "sped", {"splash"}, 5},
    {"look.color_by", "spin", {DISC}, 5},
    {"look.background", "blak", {"splash"}, 5},
};

TEST(a_refused_value_changes_nothing)
{
    for (const Change *change = refused; change < refused + COUNT_OF(refused); change++) {
        Scene *scenes[] = {rig_load_scene(change->scene), rig_load_scene(change->scene)};
        Rig rigs[2];
        Buffer texts[2] = {0};
        Error error;
        for (size_t i = 0; i < 2; i++) {
            rigs[i] = rig_start(scenes[i], 1);
            rig_run(&rigs[i], 2);
            assert_true(i == 0 || !model_change(rigs[i].model, scenes[i], change->key,
                                                change->value, &error));
            rig_run(&rigs[i], change->ticks);
            scene_print(scenes[i], false, &texts[i]);
            buffer_append(&texts[i], "", 1);
        }
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_string_equal((char *)texts[0].bytes, (char *)texts[1].bytes);
        assert_near(rig_distance(&rigs[0], &rigs[1]), 0.0, 0.0);
        assert_near(rigs[0].snapshot.drift, rigs[1].snapshot.drift, 0.0);
        for (size_t i = 0; i < 2; i++) {
            rig_stop(&rigs[i]);
            scene_destroy(scenes[i]);
            buffer_release(&texts[i]);
        }
    }
}

/* A planet on a circle whose G doubles is at the far end of an ellipse with a = 2/3 and e = 1/2. */
TEST(a_stronger_g_gives_the_orbit_of_keplers_laws)
{
    for (IntegratorKind kind = INTEGRATOR_VERLET; kind <= INTEGRATOR_HERMITE; kind++) {
        Scene *scene = LOAD_SCENE("eight");
        TableBody *rows = scene->data->bodies.rows.items;
        rows[0] = (TableBody){.name = "", .mass = 1.0};
        rows[1] = (TableBody){.name = "", .position = {1, 0}, .velocity = {0, 1}};
        rows[2] = (TableBody){.name = "", .position = {9, 0}};
        scene->time.integrator = kind;
        scene->time.substeps = 200;
        scene->time.dt = PI * sqrt(pow(2.0 / 3.0, 3.0) / 2.0) / (20 * 200);
        Rig rig = rig_start(scene, 1);
        rig_run(&rig, 7);
        const Vector far = rig_position(&rig, 1);
        change_key(&rig, scene, "gravity.G", "2");
        rig_run(&rig, 20);
        assert_vector_near(rig_position(&rig, 1), vector_scale(far, -1.0 / 3.0), 1e-5);
        rig_stop(&rig);
        scene_destroy(scene);
    }
}

static double compression_under(Scene *scene, const char *gravity)
{
    Rig rig = rig_start(scene, 1);
    change_key(&rig, scene, "fluid.gravity", gravity);
    rig_run(&rig, 90);
    assert_near(rig.snapshot.time, 1.5, 1e-12);
    const double compression = rig.snapshot.measures[1].value;
    rig_stop(&rig);
    scene_destroy(scene);
    return compression;
}

TEST(heavier_water_takes_shorter_steps_and_is_no_more_squeezed)
{
    const double usual = compression_under(LOAD_SCENE(POOL, "fluid.blobs=0"), "30");
    assert_between(compression_under(LOAD_SCENE(POOL, "fluid.blobs=0"), "270"), 0.0, 2.0 * usual);
}

static uint64_t picture_of(const char *scene_name, const char *stated, const char *key,
                           const char *value)
{
    Scene *scene = LOAD_SCENE(scene_name, stated);
    Rig rig = rig_start(scene, 1);
    if (key) {
        change_key(&rig, scene, key, value);
    }
    rig_run(&rig, 1);
    const Snapshot *seen = &rig.snapshot;
    uint64_t hash = seen->wires.count + 1000 * seen->legend.count;
    for (size_t i = 0; i < seen->spheres.count; i++) {
        const Sphere *sphere = &seen->spheres.items[i];
        hash = unit_hash(unit_hash(hash, &sphere->color, sizeof sphere->color), &sphere->radius,
                         sizeof(float));
    }
    hash = unit_hash(hash, seen->sprites.points.items, seen->sprites.points.count * sizeof(Sprite));
    rig_stop(&rig);
    scene_destroy(scene);
    return hash;
}

TEST(a_changed_look_is_that_of_a_run_begun_with_it)
{
    char dump[PATH_MAX];
    snprintf(dump, sizeof dump, "%s/tests/io/cases/trajectories/restart.dump",
             getenv("SOURCE_DIR"));
    const char *const looks[][4] = {
        {"splash", "look.trails=on", "look.color_by", "speed"},
        {"disc", "look.bloom=on", "look.color_by", "neighbours"},
        {"floaty", "look.bloom=on", "fluid.dots", "on"},
        {dump, "look.bloom=on", "look.color_by", "x"},
        {dump, "look.bloom=on", "replay.size_by", "x"},
        {dump, "look.bloom=on", "replay.scale", "2"},
        {dump, "look.bloom=on", "replay.box", "off"},
    };
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        char setting[128];
        snprintf(setting, sizeof setting, "%s=%s", looks[i][2], looks[i][3]);
        const uint64_t changed = picture_of(looks[i][0], looks[i][1], looks[i][2], looks[i][3]);
        assert_int_equal(changed, picture_of(looks[i][0], setting, NULL, NULL));
        assert_int_not_equal(changed, picture_of(looks[i][0], looks[i][1], NULL, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_look_is_that_of_a_run_begun_with_it),
        cmocka_unit_test(a_changed_key_acts_as_if_the_run_had_begun_with_it),
        cmocka_unit_test(every_live_key_of_the_physics_has_a_case),
        cmocka_unit_test(a_refused_value_changes_nothing),
        cmocka_unit_test(a_stronger_g_gives_the_orbit_of_keplers_laws),
        cmocka_unit_test(heavier_water_takes_shorter_steps_and_is_no_more_squeezed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
