/* A run that is saved and resumed goes on as the one that was never stopped. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "models/rig.h"

typedef struct Case {
    const char *scene[5];
    const char *keys; /* Pressed some ticks before it is saved. */
    size_t before;
    size_t after;
    double tolerance; /* In the scene's own lengths. */
} Case;

static const Case cases[] = {
    {{"floaty", "fluid.particles=600"}, "amsxo", 130, 150, 0.0},
    {{"dam", "fluid.particles=600"}, "z", 5, 40, 0.0},
    {{"impact", "impact.planet_chunks=60", "impact.asteroid_chunks=12"}, "", 2, 200, 0.0},
    {{"impact", "impact.planet_chunks=60", "impact.asteroid_chunks=12"}, "a", 260, 200, 0.0},
    {{"splash"}, "a", 50, 50, 0.0},
    {{"gas", "scene.count=200"}, "a", 45, 20, 0.0},
    {{"disc", "scene.count=100"}, "as", 45, 60, 0.0},
    {{"atom"}, "", 45, 60, 0.0},
    /* Places are put on the sphere again, which rounds them. */
    {{"thomson"}, "", 45, 60, 1e-6},
    /* An adaptive integrator chooses its steps anew. */
    {{"burrau"}, "", 45, 60, 1e-9},
};

static void assert_same_view(const Snapshot *first, const Snapshot *second)
{
    assert_near(second->time, first->time, 0.0);
    assert_near(second->framing.radius, first->framing.radius, 1e-4);
    assert_near(second->framing.turn, first->framing.turn, 1e-6);
    assert_int_equal(second->spheres.count, first->spheres.count);
    for (size_t i = 0; i < first->spheres.count; i++) {
        const Sphere *spheres[] = {&first->spheres.items[i], &second->spheres.items[i]};
        assert_vector_near(rig_vector(spheres[1]->center), rig_vector(spheres[0]->center), 1e-4);
        assert_near(spheres[1]->radius, spheres[0]->radius, 1e-4);
        assert_near(spheres[1]->color.red, spheres[0]->color.red, 1e-2);
    }
}

TEST(every_model_goes_on_as_it_would_have)
{
    for (const Case *row = cases; row < cases + COUNT_OF(cases); row++) {
        Scene *scene = rig_load_scene(row->scene);
        Rig rig = rig_start(scene, 7);
        for (const char *key = row->keys; *key; key++) {
            rig_press(&rig, *key, rig_ray_at(4.0f, 3.0f));
        }
        rig_run(&rig, row->before);
        rig_save(&rig, scene);
        Scene *saved = LOAD_SCENE("gravitty-001.ini");
        Rig resumed = rig_start(saved, 99);
        rig_forget();
        rig_run(&rig, row->after);
        rig_run(&resumed, row->after);
        print_message("# %s: %g\n", row->scene[0], rig_distance(&rig, &resumed));
        assert_between(rig_distance(&rig, &resumed), 0.0, row->tolerance);
        assert_same_view(&rig.snapshot, &resumed.snapshot);
        rig_stop(&rig);
        rig_stop(&resumed);
        scene_destroy(scene);
        scene_destroy(saved);
    }
}

static void save_after(Scene *scene, size_t ticks)
{
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, ticks);
    rig_save(&rig, scene);
    rig_stop(&rig);
    scene_destroy(scene);
}

static void write_file(const char *name, const char *bytes, size_t length)
{
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    fwrite(bytes, 1, length, file);
    assert_int_equal(fclose(file), 0);
}

static void expect_refusal_at(const Scene *scene, const char *text, size_t length, size_t place)
{
    size_t line = 1;
    for (size_t i = 0; i < place; i++) {
        line += text[i] == '\n';
    }
    char words[64];
    snprintf(words, sizeof words, "gravitty-001.state:%zu: ", line);
    write_file("gravitty-001.state", text, length);
    rig_expect_refusal(scene, words);
}

static void spoil_and_cut(Scene *first, size_t ticks)
{
    static char text[1 << 20];
    save_after(first, ticks);
    FILE *file = fopen("gravitty-001.state", "r");
    assert_non_null(file);
    const size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    Scene *scene = LOAD_SCENE("gravitty-001.ini");
    Random random = {3};
    for (int trial = 0; trial < 12; trial++) {
        const size_t place = 1 + random_bits(&random) % (length - 3);
        const char was = text[place];
        text[place] = was == '7' ? '1' : '7';
        expect_refusal_at(scene, text, length, place);
        text[place] = was;
        expect_refusal_at(scene, text, place, place - 1);
    }
    scene_destroy(scene);
    rig_forget();
}

TEST(a_spoilt_or_cut_state_is_refused_with_its_line)
{
    spoil_and_cut(LOAD_SCENE("floaty", "fluid.particles=200"), 3);
    spoil_and_cut(LOAD_SCENE("impact", "impact.planet_chunks=8", "impact.asteroid_chunks=3"), 200);
    spoil_and_cut(LOAD_SCENE("splash"), 3);
    spoil_and_cut(LOAD_SCENE("atom"), 3);
}

TEST(a_state_is_refused_by_a_scene_that_it_does_not_fit)
{
    save_after(LOAD_SCENE("floaty", "fluid.particles=2000"), 1);
    Scene *scene = LOAD_SCENE("gravitty-001.ini", "fluid.particles=3000");
    rig_expect_refusal(scene, "state:4: it was saved with another fluid.particles");
    scene_destroy(scene);
    scene = LOAD_SCENE("impact", "scene.state=gravitty-001.state");
    rig_expect_refusal(scene, "state:2: the saved state is not one of this scene's model");
    scene_destroy(scene);
    scene = LOAD_SCENE("impact", "scene.state=gravitty-001.csv");
    rig_expect_refusal(scene, "csv:1: this is not a state");
    scene_destroy(scene);
    rig_forget();
}

TEST(an_edited_table_starts_anew)
{
    save_after(LOAD_SCENE("eight"), 10);
    const char table[] = "mass,x,y\n1,0,0\n1,500,0\n1,0,700\n";
    write_file("gravitty-001.csv", table, strlen(table));
    Scene *scene = LOAD_SCENE("gravitty-001.ini");
    Rig rig = rig_start(scene, 1);
    rig_forget();
    assert_near(rig.snapshot.time, 0.0, 0.0);
    assert_near(rig_position(&rig, 1).x, 500.0, 0.0);
    assert_between(vector_length(rig_vector(rig.snapshot.spheres.items[1].center)), 0.0,
                   STAGE_RADIUS);
    rig_stop(&rig);
    scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_goes_on_as_it_would_have),
        cmocka_unit_test(a_spoilt_or_cut_state_is_refused_with_its_line),
        cmocka_unit_test(a_state_is_refused_by_a_scene_that_it_does_not_fit),
        cmocka_unit_test(an_edited_table_starts_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
