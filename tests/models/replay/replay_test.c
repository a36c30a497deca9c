/* Moving about in a recording, and the picture of a frame. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "base/random.h"
#include "base/scalar.h"
#include "io/trajectory/trajectory.h"
#include "models/model.h"
#include "support/unit.h"

typedef struct Show {
    int input;
    Scene *scene;
    Model *model;
    Snapshot snapshot;
} Show;

static Show start(int input, const char *format, const char *setting, bool follow)
{
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", input);
    Error error = {0};
    const SceneRequest request = {.source = path,
                                  .input_format = format,
                                  .overrides = &setting,
                                  .override_count = setting != NULL,
                                  .follow = follow};
    Show show = {.input = input, .scene = scene_load(&request, &error)};
    assert_string_equal(error.message, "");
    show.model = model_create(&(ModelConfig){.scene = show.scene, .live = true}, &error);
    assert_non_null(show.model);
    return show;
}

static void put(int file, const char *text)
{
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
}

static Show start_text(const char *text, const char *format, const char *setting)
{
    const int file = memfd_create("recording", 0);
    put(file, text);
    return start(file, format, setting, false);
}

static void stop(Show *show)
{
    snapshot_release(&show->snapshot);
    model_destroy(show->model);
    scene_destroy(show->scene);
    close(show->input);
}

static const Snapshot *look(Show *show)
{
    Error error;
    assert_true(
        model_fill(show->model, SNAPSHOT_PICTURE | SNAPSHOT_RECORDS, &show->snapshot, &error));
    return &show->snapshot;
}

static void tick_once(Show *show)
{
    Error error;
    assert_true(model_tick(show->model, &error));
}

/* The frame is read on another thread, which may take longer than a tick waits. */
static void tick(Show *show)
{
    do {
        tick_once(show);
    } while (show->model->waiting);
}

static void give(Show *show, Action action)
{
    Error error;
    assert_true(model_apply(show->model, &action, &error));
}

/* In these recordings the first body's x is the frame's number. */
static uint64_t shown(Show *show)
{
    assert_true(look(show)->records.items[0].position[0] == (double)show->model->ticks);
    return show->model->ticks;
}

static uint64_t move(Show *show, Action action)
{
    give(show, action);
    while (show->model->waiting) {
        tick(show);
    }
    return shown(show);
}

/* `mode` is gzopen's: "wT" does not pack. */
static Show start_numbered(const char *format, int frames, const char *mode)
{
    const int file = memfd_create("recording", 0);
    gzFile stream = gzdopen(dup(file), mode);
    const bool table = strcmp(format, "table") == 0;
    gzputs(stream, table ? "frame,x,y\r\n" : "");
    for (int i = 0; i < frames; i++) {
        if (table) {
            gzprintf(stream, "%05d,%05d,0\r\n%05d,0,1\r\n", i, i, i);
        } else {
            gzprintf(stream, "2\n\nH %05d 0 0\nO 0 1 1\n", i);
        }
    }
    gzclose(stream);
    return start(file, format, NULL, false);
}

static void wander(const char *format, const char *mode)
{
    enum {
        FRAMES = 2 * INDEX_MARKS + 100 /* So that the index is thinned twice. */
    };
    Show show = start_numbered(format, FRAMES, mode);
    Random random = {.state = 3};
    int frame = 0;
    for (int i = 0; i < 40; i++) {
        const int reach = i % 2 ? 3 : FRAMES;
        const int frames = (int)(random_bits(&random) % (uint64_t)(2 * reach + 1)) - reach;
        frame = clamp_int(frame + frames, 0, FRAMES - 1);
        assert_int_equal(move(&show, (Action){"step", .amount = frames}), frame);
    }
    assert_int_equal(move(&show, (Action){"seek", .amount = 1.0}), FRAMES - 1);
    tick(&show);
    assert_true(show.model->ended);
    assert_near((double)move(&show, (Action){"seek", .amount = 0.5}), FRAMES * 0.5, 2.0);
    assert_false(show.model->ended);
    assert_int_equal(move(&show, (Action){"seek", .amount = 0.0}), 0);
    stop(&show);
}

TEST(steps_and_seeks_reach_their_frames_in_plain_and_packed_files)
{
    wander("xyz", "wT");
    wander("xyz", "w");
    wander("table", "wT");
}

TEST(a_stalled_pipe_leaves_the_model_waiting_on_its_last_frame)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    Show show = start(ends[0], "xyz", NULL, false);
    tick_once(&show);
    assert_string_equal(look(&show)->status, "waiting for data");
    put(ends[1], "1\n\nH 0 0 0\n1\n\nH 1 0 0");
    tick(&show);
    tick_once(&show);
    assert_true(show.model->waiting && shown(&show) == 0);
    put(ends[1], ".5\n");
    tick(&show);
    assert_true(shown(&show) == 1 && show.snapshot.records.items[0].position[2] == 0.5);
    assert_int_equal(move(&show, (Action){"step", .amount = -1}), 1);
    close(ends[1]);
    tick(&show);
    assert_true(show.model->ended);
    stop(&show);
}

TEST(the_end_of_a_growing_file_is_its_last_whole_frame)
{
    const int file = memfd_create("recording", 0);
    put(file, "1\n\nH 0 0 0\n1\n\nH 1 0 0\n1\n\nH 2 0 0\n1\n\nH 3");
    Show show = start(file, "xyz", NULL, true);
    tick(&show);
    assert_int_equal(move(&show, (Action){"seek", .amount = 1.0}), 2);
    tick_once(&show);
    assert_true(show.model->waiting && !show.model->ended);
    put(file, " 0 0\n");
    tick(&show);
    assert_int_equal(shown(&show), 3);
    assert_int_equal(ftruncate(file, 0), 0);
    tick(&show);
    assert_true(show.model->ended);
    assert_int_equal(scene_file_fate(show.scene), FILE_REWRITTEN);
    stop(&show);
}

static double distance(vec3s a, vec3s b)
{
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

static const char crystal[] =
    "3\nLattice=\"3e-9 0 0 0 4e-9 0 0 0 12e-9\" Origin=\"1 1 1\" "
    "Properties=species:S:1:pos:R:3:q:R:1\n"
    "O 1 1 1 -2\nH 1.000000003 1.000000004 1.000000012 4\nH 1 1 1.000000001 1\n";

TEST(the_box_is_drawn_round_its_atoms_and_fills_the_view)
{
    Show show = start_text(crystal, "xyz", NULL);
    const Snapshot *snapshot = look(&show);
    const double unit =
        distance(snapshot->spheres.items[0].center, snapshot->spheres.items[1].center) / 13.0;
    double length = 0.0;
    assert_int_equal(snapshot->wires.count, 12);
    for (size_t i = 0; i < snapshot->wires.count; i++) {
        const Wire wire = snapshot->wires.items[i];
        length += distance(wire.from, wire.to);
        assert_between(distance(wire.to, snapshot->framing.center) / snapshot->framing.radius, 0.9,
                       1.0);
    }
    assert_near(length / unit, 4 * (3 + 4 + 12), 1e-3);
    stop(&show);
}

TEST(elements_have_their_colours_and_sizes_and_a_legend)
{
    Show show = start_text(crystal, "xyz", NULL);
    const Snapshot *snapshot = look(&show);
    const Sphere oxygen = snapshot->spheres.items[0];
    assert_true(oxygen.surface == SURFACE_PLAIN && oxygen.color.red > 10.0f * oxygen.color.green);
    assert_near(oxygen.radius / snapshot->spheres.items[1].radius, 0.66 / 0.31, 1e-5);
    assert_int_equal(snapshot->legend.count, 2);
    assert_string_equal(snapshot->legend.items[1].text, "O");
    assert_memory_equal(&snapshot->legend.items[1].color, &oxygen.color, sizeof oxygen.color);
    stop(&show);
}

TEST(the_legend_is_counted_again_for_another_frame_or_column)
{
    Show show =
        start_text("2\n\nAr 0 0 0\nAr 9 0 0\n3\n\nAr 0 0 0\nAr 9 0 0\nAr 0 9 0\n", "xyz", NULL);
    assert_null(trajectory_frame(show.scene->data->recording)->columns[COLUMN_GROUP].values);
    assert_string_equal(look(&show)->legend.items[0].text, "Ar (2)");
    assert_string_equal(look(&show)->legend.items[0].text, "Ar (2)");
    tick(&show);
    assert_string_equal(look(&show)->legend.items[0].text, "Ar (3)");
    Error error;
    assert_true(model_change(show.model, show.scene, "look.color_by", "fixed", &error));
    assert_string_equal(look(&show)->legend.items[1].text, "0 (3)");
    stop(&show);
}

TEST(a_column_colours_the_atoms_as_its_legend_says)
{
    Show show = start_text(crystal, "xyz", "look.color_by=q");
    const Snapshot *snapshot = look(&show);
    static const char *const texts[] = {"q", "4", "2", "1", "-1", "-2"};
    static const size_t row_of_atom[] = {5, 1, 3};
    assert_int_equal(snapshot->legend.count, COUNT_OF(texts));
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(snapshot->legend.items[i].text, texts[i]);
    }
    for (size_t i = 0; i < COUNT_OF(row_of_atom); i++) {
        assert_memory_equal(&snapshot->legend.items[row_of_atom[i]].color,
                            &snapshot->spheres.items[i].color, sizeof(LinearRgb));
    }
    stop(&show);
    show = start_text(crystal, "xyz", "replay.size_by=q");
    snapshot = look(&show);
    assert_true(snapshot->spheres.items[1].radius > 1.5f * snapshot->spheres.items[2].radius);
    stop(&show);
}

TEST(planets_have_trails_whatever_their_ids)
{
    Show show = start_text("frame,id,kind,x,y\n0,1,planet,0,0\n0,399,planet,9,0\n"
                           "1,399,planet,8,3\n1,1,planet,1,0\n",
                           "table", NULL);
    tick(&show);
    const Snapshot *snapshot = look(&show);
    assert_int_equal(snapshot->trails.count, 2);
    const Trail first = snapshot->trails.items[0];
    const Trail second = snapshot->trails.items[1];
    const vec3s *points = snapshot->trail_points.items;
    const double one = distance(points[first.first], points[first.first + first.count - 1]);
    const double other = distance(points[second.first], points[second.first + second.count - 1]);
    assert_near(fmax(one, other) / fmin(one, other), sqrt(10.0), 1e-3);
    stop(&show);
}

TEST(the_view_follows_bodies_that_spread_and_drift)
{
    Show show =
        start_text("frame,x,y,z\n0,0,0,0\n0,1,1,1\n1,500,0,0\n1,600,100,100\n", "table", NULL);
    tick(&show);
    const Snapshot *snapshot = look(&show);
    for (size_t i = 0; i < 2; i++) {
        const double out = distance(snapshot->spheres.items[i].center, snapshot->framing.center);
        assert_between(out / snapshot->framing.radius, 0.7, 1.05);
    }
    stop(&show);
}

TEST(a_lone_water_molecule_is_seen_whole_and_from_the_front)
{
    Show across = start_text("3\n\nO 0 0 0.117\nH 0.757 0 -0.47\nH -0.757 0 -0.47\n", "xyz", NULL);
    Show along = start_text("3\n\nO 0 0 0.117\nH 0 0.757 -0.47\nH 0 -0.757 -0.47\n", "xyz", NULL);
    tick(&along);
    const Snapshot *seen = look(&along);
    assert_true(fabs(seen->framing.turn - look(&across)->framing.turn - PI / 2.0) < 1e-6);
    for (size_t i = 0; i < seen->spheres.count; i++) {
        const Sphere *atom = &seen->spheres.items[i];
        assert_true(hypotf(atom->center.y, atom->center.z) + atom->radius < seen->framing.radius);
    }
    assert_string_equal(seen->status, "frame 0");
    stop(&across);
    stop(&along);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_seeks_reach_their_frames_in_plain_and_packed_files),
        cmocka_unit_test(a_stalled_pipe_leaves_the_model_waiting_on_its_last_frame),
        cmocka_unit_test(the_end_of_a_growing_file_is_its_last_whole_frame),
        cmocka_unit_test(the_box_is_drawn_round_its_atoms_and_fills_the_view),
        cmocka_unit_test(elements_have_their_colours_and_sizes_and_a_legend),
        cmocka_unit_test(the_legend_is_counted_again_for_another_frame_or_column),
        cmocka_unit_test(a_column_colours_the_atoms_as_its_legend_says),
        cmocka_unit_test(planets_have_trails_whatever_their_ids),
        cmocka_unit_test(the_view_follows_bodies_that_spread_and_drift),
        cmocka_unit_test(a_lone_water_molecule_is_seen_whole_and_from_the_front),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
