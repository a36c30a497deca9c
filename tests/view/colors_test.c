/* look.color_by means the same in every model that draws particles. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "models/rig.h"

static const char table[] = "name,group,mass,x,y,vy,q,half,vast\n"
                            "A,1,1,-30,0,1,-2,0,0\nB,1,100,0,10,2,4,1,2e9\n"
                            "C,2,10000,30,0,3,1,0.5,1000000000.5\n";

typedef struct Show {
    int file;
    Scene *scene;
    Rig rig;
} Show;

static Show show_table(const char *model, const char *column)
{
    Show show = {.file = memfd_create("table", 0)};
    char path[32];
    char settings[2][64];
    for (const char *line = table; *line; line += strcspn(line, "\n") + 1) {
        dprintf(show.file, "%s,%.*s\n", line == table ? "kind" : "particle",
                (int)strcspn(line, "\n"), line);
    }
    snprintf(path, sizeof path, "/dev/fd/%d", show.file);
    snprintf(settings[0], sizeof settings[0], "scene.model=%s", model);
    snprintf(settings[1], sizeof settings[1], "look.color_by=%s", column);
    show.scene = LOAD_SCENE(path, settings[0], settings[1]);
    show.rig = rig_start(show.scene, 1);
    return show;
}

static void stop(Show *show)
{
    rig_stop(&show->rig);
    scene_destroy(show->scene);
    close(show->file);
}

static void expect_legend(const Snapshot *snapshot, const char *expected)
{
    char rows[256] = "";
    for (size_t i = 0; i < snapshot->legend.count; i++) {
        snprintf(rows + strlen(rows), sizeof rows - strlen(rows), "%s|",
                 snapshot->legend.items[i].text);
    }
    assert_string_equal(rows, expected);
}

static LinearRgb color_of(const Snapshot *snapshot, size_t i)
{
    return snapshot->sprites.points.count > 0
               ? color_to_linear(snapshot->sprites.points.items[i].color)
               : snapshot->spheres.items[i].color;
}

TEST(a_column_has_the_same_legend_and_colours_in_every_model)
{
    static const struct {
        const char *column;
        const char *legend;
        size_t rows[3]; /* Of the legend, for each particle. */
    } cases[] = {
        {"q", "q|4|2|1|-1|-2|", {5, 1, 3}},
        {"x", "x|30|15|0|-15|-30|", {5, 3, 1}},
        {"speed", "speed|3|2.5|2|1.5|1|", {5, 3, 1}},
        {"id", "id|2|1|0|", {3, 2, 1}},
        {"group", "type 1 (2)|type 2 (1)|", {0, 0, 1}},
        {"name", "A|B|C|", {0, 1, 2}},
        {"kind", "kind|particle (3)|", {1, 1, 1}},
        {"half", "half|1|0.75|0.5|0.25|0|", {5, 1, 3}},
        {"vast", "vast|2e9|1.5e9|1e9|5e8|0|", {5, 1, 3}},
    };
    static const char *const models[] = {"gravity", "repel", "replay"};
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(models); i++) {
        const size_t c = i / COUNT_OF(models);
        Show show = show_table(models[i % COUNT_OF(models)], cases[c].column);
        const Snapshot *snapshot = &show.rig.snapshot;
        expect_legend(snapshot, cases[c].legend);
        for (size_t particle = 0; particle < 3; particle++) {
            const LinearRgb color = color_of(snapshot, particle);
            assert_memory_equal(&color, &snapshot->legend.items[cases[c].rows[particle]].color,
                                sizeof color);
        }
        stop(&show);
    }
}

TEST(masses_run_along_the_ramp_by_their_logarithm)
{
    for (int replayed = 0; replayed < 2; replayed++) {
        Show show = show_table(replayed ? "replay" : "gravity", "mass");
        const Snapshot *snapshot = &show.rig.snapshot;
        expect_legend(snapshot, "mass|10000|1000|100|10|1|");
        assert_memory_equal(&snapshot->spheres.items[1].color, &snapshot->legend.items[3].color,
                            sizeof(LinearRgb));
        stop(&show);
    }
}

TEST(a_fluid_shows_its_dots_when_asked_for_a_column)
{
    Scene *scene = LOAD_SCENE("dam", "fluid.particles=300", "look.color_by=y");
    Rig rig = rig_start(scene, 1);
    const Snapshot *snapshot = &rig.snapshot;
    assert_string_equal(snapshot->legend.items[0].text, "y");
    assert_int_equal(snapshot->spheres.count, snapshot->records.count);
    const Sphere *top = snapshot->spheres.items;
    for (size_t i = 0; i < snapshot->spheres.count; i++) {
        const Sphere *dot = &snapshot->spheres.items[i];
        top = snapshot->records.items[dot->id].kind == BODY_FLUID && dot->center.y > top->center.y
                  ? dot
                  : top;
    }
    assert_memory_equal(&top->color, &snapshot->legend.items[1].color, sizeof top->color);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(an_unknown_column_is_refused_with_the_real_ones)
{
    static const char *const cases[][2] = {{"splash", "mass, radius"},
                                           {"atom", "spin, partner, neighbours"},
                                           {"dam", "density, foam"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = LOAD_SCENE(cases[i][0]);
        snprintf(scene->look.color_by, sizeof scene->look.color_by, "charge");
        rig_expect_refusal(scene, cases[i][1]);
        scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_has_the_same_legend_and_colours_in_every_model),
        cmocka_unit_test(masses_run_along_the_ramp_by_their_logarithm),
        cmocka_unit_test(a_fluid_shows_its_dots_when_asked_for_a_column),
        cmocka_unit_test(an_unknown_column_is_refused_with_the_real_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
