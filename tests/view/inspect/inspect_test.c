/* Selections as snapshots show them, nearest images, and the colour maps. */
#include <string.h>

#include "base/portable_math.h"
#include "models/rig.h"
#include "view/inspect/colormaps.h"
#include "view/inspect/readout.h"
#include "view/targets.h"

static void select_where(Rig *rig, Scene *scene, const char *where, Snapshot *snapshot)
{
    Error error;
    if (!model_change(rig->model, scene, "select.where", where, &error) ||
        !model_fill(rig->model, SNAPSHOT_PICTURE | SNAPSHOT_SELECTED, snapshot, &error)) {
        fail_msg("%s", error.message);
    }
}

TEST(what_is_left_keeps_its_colour_size_and_legend)
{
    Scene *scene = LOAD_SCENE("gas", "look.color_by=x");
    Rig rig = rig_start(scene, 1);
    const Snapshot *all = &rig.snapshot;
    Snapshot some = {0};
    select_where(&rig, scene, "x>0", &some);
    size_t shown = 0;
    for (size_t i = 0; i < all->records.count; i++) {
        if (all->records.items[i].position[0] > 0.0) {
            assert_memory_equal(&some.spheres.items[shown++], &all->spheres.items[i],
                                sizeof(Sphere));
        }
    }
    assert_int_equal(some.spheres.count, shown);
    assert_in_range(shown, 1, all->spheres.count - 1);
    assert_int_equal(some.legend.count, 6);
    for (size_t row = 0; row < some.legend.count; row++) {
        assert_string_equal(some.legend.items[row].text, all->legend.items[row].text);
    }
    snapshot_release(&some);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(sprites_keep_their_ids_and_a_hidden_body_is_still_followed)
{
    Scene *scene = LOAD_SCENE("disc", "scene.count=30");
    Rig rig = rig_start(scene, 1);
    Snapshot some = {0};
    rig.model->selection.followed = (OptionalId){true, 3};
    select_where(&rig, scene, "id>=20", &some);
    assert_int_equal(some.sprites.points.count, 10);
    for (uint32_t id = 0; id < 30; id++) {
        Target target;
        assert_int_equal(target_find(&some, id, &target), id >= 20 || id == 3);
        if (id >= 20 || id == 3) {
            assert_memory_equal(&target.center, &rig.snapshot.sprites.points.items[id].center,
                                sizeof target.center);
        }
    }
    snapshot_release(&some);
    rig_stop(&rig);
    scene_destroy(scene);
}

TEST(ids_that_a_double_cannot_tell_apart_are_selected_and_picked_exactly)
{
    double ids[] = {0x1p60, 0x1p60};
    double rests[] = {0, 1};
    double zeros[] = {0, 0};
    static DataFrame frame = {.count = 2, .column_count = STANDARD_COLUMNS};
    frame.columns[COLUMN_ID].values = ids;
    frame.columns[COLUMN_ID_REST].values = rests;
    const ParticleData data = {.count = 2, .motion = {zeros, zeros, zeros}, .frame = &frame};
    static Filter filter;
    Error error;
    bool passes[] = {true, true};
    assert_true(filter_compile(&filter, "id=1152921504606846977", &data, &error));
    filter_test(&filter, &data, 0, 2, passes);
    assert_true(!passes[0] && passes[1]);
    char pick[SETTING_WORD_BYTES];
    picks_toggle(&(Picks){.count = 0}, &data, particle_id(&data, 1), pick);
    assert_string_equal(pick, "1152921504606846977");
}

static uint64_t hash_selection(Compute compute)
{
    Scene *scene = LOAD_SCENE("galaxy", "scene.count=9000", "select.cut=y", "select.position=0");
    Rig rig = rig_start_with(scene, 1, compute);
    Snapshot some = {0};
    select_where(&rig, scene, "vx>0", &some);
    assert_in_range(some.spheres.count, 1, 8999);
    const uint64_t hash = unit_hash(0, some.spheres.items, some.spheres.count * sizeof(Sphere));
    snapshot_release(&some);
    rig_stop(&rig);
    scene_destroy(scene);
    return hash;
}

TEST(a_selection_is_the_same_on_any_number_of_threads)
{
    assert_same_everywhere(hash_selection);
}

static double nearest_by_search(const SimulationBox *box, Vector offset)
{
    enum {
        REACH = 7,
        SIDE = 2 * REACH + 1
    };
    double nearest = INFINITY;
    for (int cell = 0; cell < SIDE * SIDE * SIDE; cell++) {
        Vector image = offset;
        for (int edge = 0, rest = cell; edge < 3; edge++, rest /= SIDE) {
            image = vector_along(image, vector_of(box->edges[edge]),
                                 box->walled[edge] ? 0.0 : rest % SIDE - REACH);
        }
        nearest = min_double(nearest, vector_length(image));
    }
    return nearest;
}

TEST(the_minimum_image_is_the_nearest_in_tilted_boxes_with_walls)
{
    Random random = {.state = 1};
    for (int trial = 0; trial < 400; trial++) {
        const Vector tilt = rig_random_vector(&random, 1.2, 3);
        const SimulationBox box = {
            .present = true,
            .edges = {{random_between(&random, 2, 4)}, {tilt.x, 2}, {tilt.y, tilt.z, 2.5}},
            .walled = {trial % 5 == 0, false, trial % 3 == 0}};
        const Vector offset = rig_random_vector(&random, 5.0, 3);
        assert_near(vector_length(box_minimum_image(&box, offset)), nearest_by_search(&box, offset),
                    1e-12);
    }
}

/* CIE L*. */
static double lightness(Rgb color)
{
    const LinearRgb light = color_to_linear(color);
    const double y = 0.2126 * light.red + 0.7152 * light.green + 0.0722 * light.blue;
    return y > 0.008856 ? 116.0 * portable_pow(y, 1.0 / 3.0) - 16.0 : 903.3 * y;
}

/* The published maps are straight in CAM02-UCS, and up to 5.6 from straight in L*. */
TEST(lightness_rises_evenly_or_peaks_in_the_middle)
{
    enum {
        STEPS = 22
    };
    for (Colormap map = COLORMAP_VIRIDIS; map < COLORMAP_COUNT; map++) {
        const double first = lightness(colormap_color(map, 0.0f));
        const double last = lightness(colormap_color(map, 1.0f));
        double before = first;
        for (int step = 1; step <= STEPS; step++) {
            const double now = lightness(colormap_color(map, (float)step / STEPS));
            assert_int_equal(now > before, !colormap_diverges(map) || step <= STEPS / 2);
            if (!colormap_diverges(map)) {
                assert_near(now, first + (last - first) * step / STEPS, 6.0);
            }
            before = now;
        }
    }
}

/* Entries of Matplotlib 3.6's tables of 256; the inner ones lie between our stops. */
TEST(the_maps_are_the_published_ones)
{
    static const int entries[] = {0, 36, 84, 131, 179, 227, 255};
    static const struct {
        Colormap map;
        uint32_t colors[COUNT_OF(entries)];
    } tables[] = {
        {COLORMAP_VIRIDIS, {0x440154, 0x46327e, 0x31678e, 0x20938c, 0x44bf70, 0xb5de2b, 0xfde725}},
        {COLORMAP_PLASMA, {0x0d0887, 0x5302a3, 0x9a169f, 0xce4b75, 0xf2844b, 0xfdca26, 0xf0f921}},
        {COLORMAP_INFERNO, {0x000004, 0x280b53, 0x771c6d, 0xc03a51, 0xf37819, 0xf7d13d, 0xfcffa4}},
        {COLORMAP_MAGMA, {0x000004, 0x221150, 0x701f81, 0xbc3978, 0xf7705c, 0xfeca8d, 0xfcfdbf}},
        {COLORMAP_CIVIDIS, {0x00224e, 0x213b6e, 0x565c6d, 0x7f7e78, 0xaea371, 0xe1cc55, 0xfee838}},
        {COLORMAP_COOLWARM, {0x3b4cc0, 0x6788ee, 0xa9c6fd, 0xe0dbd8, 0xf7ac8e, 0xd95847, 0xb40426}},
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (size_t k = 0; k < COUNT_OF(entries); k++) {
            const Rgb ours = colormap_color(tables[i].map, (float)entries[k] / 255.0f);
            const Rgb theirs = color_from_bits(tables[i].colors[k]);
            assert_near(ours.red, theirs.red, 2.0);
            assert_near(ours.green, theirs.green, 2.0);
            assert_near(ours.blue, theirs.blue, 2.0);
        }
    }
}

TEST(the_legend_runs_along_the_map_and_a_diverging_one_is_centred_on_0)
{
    Scene *scene = LOAD_SCENE("solar", "look.color_by=x", "look.colormap=coolwarm");
    Rig rig = rig_start(scene, 1);
    const LegendRow *rows = rig.snapshot.legend.items;
    assert_string_equal(rows[3].text, "0");
    assert_string_equal(rows[1].text, rows[5].text + 1);
    assert_int_equal(color_to_bits(color_to_srgb(rows[1].color)), 0xb40426);
    scene->look.colormap = COLORMAP_VIRIDIS;
    rig_run(&rig, 0);
    assert_int_equal(color_to_bits(color_to_srgb(rig.snapshot.legend.items[5].color)), 0x440154);
    rig_stop(&rig);
    scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_keeps_its_colour_size_and_legend),
        cmocka_unit_test(sprites_keep_their_ids_and_a_hidden_body_is_still_followed),
        cmocka_unit_test(ids_that_a_double_cannot_tell_apart_are_selected_and_picked_exactly),
        cmocka_unit_test(a_selection_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_minimum_image_is_the_nearest_in_tilted_boxes_with_walls),
        cmocka_unit_test(lightness_rises_evenly_or_peaks_in_the_middle),
        cmocka_unit_test(the_maps_are_the_published_ones),
        cmocka_unit_test(the_legend_runs_along_the_map_and_a_diverging_one_is_centred_on_0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
