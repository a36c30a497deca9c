#include <stdio.h>

#include "base/scalar.h"
#include "io/graph/edge_list.h"
#include "models/repel/checks.h"

enum {
    COOLED = 900
};

/* Takes over the text. Release the scene's graph. */
static Scene graph_scene(Buffer *text, size_t dimensions)
{
    Scene scene = rig_scene(MODEL_REPEL);
    scene.dimensions = dimensions;
    snprintf(scene.look.color_by, sizeof scene.look.color_by, "auto");
    snprintf(scene.edges_path, sizeof scene.edges_path, "graph");
    scene.time = (TimeSettings){.dt = 1.0, .substeps = 1};
    *rig_repel(&scene) = (RepelSettings){.shape = dimensions == 2 ? REPEL_DISC : REPEL_BALL,
                                         .range = 50.0,
                                         .strength = 1.0,
                                         .radius = 200.0,
                                         .drag = 0.9};
    Error error;
    LineReader *reader = line_reader_from_memory("graph", text->bytes, text->length, &error);
    assert_true(edge_list_read(&scene.data->graph, reader, &error));
    line_reader_close(reader);
    buffer_release(text);
    return scene;
}

static Scene scene_of(const char *edges, size_t dimensions)
{
    Buffer text = {0};
    buffer_append_text(&text, edges);
    return graph_scene(&text, dimensions);
}

/* The edges come in a random order, so that nothing follows from the nodes' numbers. */
static Scene grid_scene(int width, int height, uint64_t seed)
{
    Buffer text = {0};
    const int cells = width * height;
    for (int i = 0; i < cells; i++) {
        const int cell = (int)(((uint64_t)i * 7919 + seed * 31) % (uint64_t)cells);
        if (cell % width + 1 < width) {
            buffer_printf(&text, "%d %d\n", cell, cell + 1);
        }
        if (cell + width < cells) {
            buffer_printf(&text, "%d %d\n", cell + width, cell);
        }
    }
    return graph_scene(&text, 2);
}

static Vector node_at(const Rig *rig, const Scene *scene, int number)
{
    char name[16];
    snprintf(name, sizeof name, "%d", number);
    const uint32_t node = edge_list_find(&scene->data->graph, name);
    assert_string_equal(rig->snapshot.records.items[node].name, name);
    return rig_position(rig, node);
}

/* k^2 / d = w d^2 / k, where weights are over their mean. In a chain of three, each end is also
 * pushed by the other, which makes it 1.5 k^2 / d. */
TEST(edges_rest_where_the_two_forces_balance)
{
    static const struct {
        const char *edges;
        double length;
    } cases[] = {{"a b 7\n", 50.0}, {"a b\nb c\nc a\n", 50.0}, {"a b\nb c\n", 57.2357}};
    for (size_t n = 0; n < 2 * COUNT_OF(cases); n++) {
        Scene scene = scene_of(cases[n / 2].edges, 2 + n % 2);
        Rig rig = rig_start(&scene, 1);
        rig_run(&rig, COOLED);
        assert_near(distance_between(&rig, 0, 1), cases[n / 2].length, 0.01);
        rig_stop(&rig);
        edge_list_release(&scene.data->graph);
    }
}

/* In a triangle each pair's own two forces cancel, so d = k / cbrt(w). The mean weight is 2. */
TEST(a_heavier_edge_is_shorter_by_the_cube_root)
{
    Scene scene = scene_of("a b 4\nb c 1\nc a 1\n", 2);
    Rig rig = rig_start(&scene, 1);
    rig_run(&rig, COOLED);
    assert_near(distance_between(&rig, 0, 1), 50.0 / cbrt(2.0), 0.01);
    assert_near(distance_between(&rig, 1, 2), 50.0 / cbrt(0.5), 0.01);
    assert_near(rig.snapshot.energy, 50.0 * 50.0, 1.0);
    rig_stop(&rig);
    edge_list_release(&scene.data->graph);
}

/* It has unfolded if every corner of every square turns the same way. */
static void assert_unfolds(int width, int height, uint64_t seed)
{
    Scene scene = grid_scene(width, height, seed);
    Rig rig = rig_start(&scene, seed);
    rig_run(&rig, COOLED);
    int turns = 0;
    for (int cell = 0; cell < width * (height - 1); cell++) {
        const int corners[] = {cell, cell + 1, cell + width + 1, cell + width, cell, cell + 1};
        for (int c = 0; c < 4 && cell % width + 1 < width; c++) {
            const Vector at = node_at(&rig, &scene, corners[c + 1]);
            const Vector turn =
                vector_cross(vector_subtract(at, node_at(&rig, &scene, corners[c])),
                             vector_subtract(node_at(&rig, &scene, corners[c + 2]), at));
            turns += turn.z > 0.0 ? 1 : -1;
        }
    }
    assert_int_equal(max_int(turns, -turns), 4 * (width - 1) * (height - 1));
    rig_stop(&rig);
    edge_list_release(&scene.data->graph);
}

TEST(a_grid_unfolds)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        assert_unfolds(3, 3, seed);
        assert_unfolds(10, 10, seed);
        assert_unfolds(25, 4, seed);
    }
    assert_unfolds(40, 30, 1);
}

/* Even nodes are one faction and odd nodes the other. */
static Scene factions_scene(int members, size_t dimensions)
{
    Buffer text = {0};
    Random random = {.state = 5};
    for (int i = 0; i < members; i++) {
        for (int j = 0; j < i; j++) {
            const bool friends = random_unit(&random) < ((i - j) % 2 == 0 ? 0.25 : 0.03);
            if (friends || j == i - 2) {
                buffer_printf(&text, "%d %d\n", i, j);
            }
        }
    }
    return graph_scene(&text, dimensions);
}

TEST(two_factions_keep_to_their_own_sides)
{
    enum {
        MEMBERS = 40
    };
    for (size_t dimensions = 2; dimensions <= 3; dimensions++) {
        Scene scene = factions_scene(MEMBERS, dimensions);
        Rig rig = rig_start(&scene, 1);
        rig_run(&rig, COOLED);
        Vector centers[2] = {0};
        double depth = 0.0;
        for (int i = 0; i < MEMBERS; i++) {
            const Vector at = node_at(&rig, &scene, i);
            centers[i % 2] = vector_add(centers[i % 2], vector_scale(at, 2.0 / MEMBERS));
            depth += fabs(at.z) / MEMBERS;
        }
        for (int i = 0; i < MEMBERS; i++) {
            const Vector at = node_at(&rig, &scene, i);
            assert_true(vector_length(vector_subtract(at, centers[i % 2])) <
                        vector_length(vector_subtract(at, centers[1 - i % 2])));
        }
        assert_between(depth, dimensions == 3 ? 10.0 : 0.0, dimensions == 3 ? 500.0 : 0.0);
        rig_stop(&rig);
        edge_list_release(&scene.data->graph);
    }
}

TEST(separate_parts_neither_overlap_nor_fly_off)
{
    Scene scene = scene_of("a b\nb c\nc a\nd e\nf f\ng g\nh i 0\n", 2);
    Rig rig = rig_start(&scene, 1);
    rig_run(&rig, COOLED);
    assert_between(measure_named(&rig, "min_separation"), 30.0, 60.0);
    for (size_t i = 0; i < rig.snapshot.records.count; i++) {
        assert_between(vector_length(rig_position(&rig, i)), 0.0, 400.0);
    }
    rig_stop(&rig);
    edge_list_release(&scene.data->graph);
}

TEST(the_picture_has_each_edge_and_the_busiest_name_first)
{
    Scene scene = scene_of("a hub\nb hub\nc hub\n", 2);
    Rig rig = rig_start(&scene, 1);
    rig_run(&rig, COOLED);
    const Snapshot *snapshot = &rig.snapshot;
    const Sprite *sprites = snapshot->sprites.points.items;
    assert_int_equal(snapshot->wires.count, 3);
    assert_memory_equal(&snapshot->wires.items[0].from, &sprites[0].center, sizeof(vec3s));
    assert_memory_equal(&snapshot->wires.items[0].to, &sprites[1].center, sizeof(vec3s));
    assert_int_equal(snapshot->labels.count, 4);
    assert_string_equal(snapshot->labels.items[0].text, "hub");
    for (size_t i = 0; i < 4; i++) {
        assert_true(fabsf(sprites[i].center.x) < snapshot->framing.extent.x);
        assert_true(fabsf(sprites[i].center.y) < snapshot->framing.extent.y);
    }
    rig_stop(&rig);
    edge_list_release(&scene.data->graph);
}

TEST(a_cold_layout_is_still_until_a_click_shakes_it)
{
    Scene scene = grid_scene(4, 4, 1);
    Rig rig = rig_start(&scene, 1);
    rig_run(&rig, COOLED + 1);
    assert_near(measure_named(&rig, "rms_speed"), 0.0, 0.0);
    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(0.0f, 0.0f)});
    rig_apply(&rig, (Action){.name = "throw", .ray = rig_ray_at(0.0f, 0.0f)});
    rig_run(&rig, 10);
    assert_between(measure_named(&rig, "rms_speed"), 0.1, 50.0);
    assert_int_equal(rig.snapshot.body_count, 16);
    rig_stop(&rig);
    edge_list_release(&scene.data->graph);
}

static uint64_t hash_of_layout(Compute compute)
{
    Scene scene = grid_scene(60, 50, 1);
    Rig rig = rig_start_with(&scene, 1, compute);
    rig_run(&rig, 10);
    uint64_t hash = 0;
    for (size_t i = 0; i < rig.snapshot.records.count; i++) {
        hash = unit_hash(hash, rig.snapshot.records.items[i].position, 3 * sizeof(double));
    }
    rig_stop(&rig);
    edge_list_release(&scene.data->graph);
    return hash;
}

TEST(a_large_layout_is_the_same_everywhere)
{
    assert_same_everywhere(hash_of_layout);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_rest_where_the_two_forces_balance),
        cmocka_unit_test(a_heavier_edge_is_shorter_by_the_cube_root),
        cmocka_unit_test(a_grid_unfolds),
        cmocka_unit_test(two_factions_keep_to_their_own_sides),
        cmocka_unit_test(separate_parts_neither_overlap_nor_fly_off),
        cmocka_unit_test(the_picture_has_each_edge_and_the_busiest_name_first),
        cmocka_unit_test(a_cold_layout_is_still_until_a_click_shakes_it),
        cmocka_unit_test(a_large_layout_is_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
