/* Seeks in a trajectory of several files, on its own thread, as a live show makes them. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"
#include "base/scalar.h"
#include "io/series/file_names.h"
#include "io/series/series.h"
#include "io/trajectory/trajectory.h"
#include "support/unit.h"

enum {
    RANKS = 3,
    STEP_FILES = 150,
    /* With so many files, a run of this length has its marks thinned twice. */
    RUN_FRAMES = 1500,
    FRAMES = 2 * RUN_FRAMES + STEP_FILES,
    FILES = RANKS * (STEP_FILES + 2),
};

typedef struct Folder {
    char path[32];
    char names[FILES][64];
    const char *paths[FILES];
    size_t count;
} Folder;

/* An atom's x is the frame's number, and its y the rank. */
static void write_run(Folder *folder, bool as_table, int first, int frames)
{
    for (int rank = 0; rank < RANKS; rank++) {
        char *name = folder->names[folder->count];
        char path[sizeof folder->names[0]];
        snprintf(path, sizeof path, "%s/dump.%d.%d", folder->path, rank, first);
        snprintf(name, sizeof path, "%s", path);
        folder->paths[folder->count++] = name;
        FILE *file = fopen(name, "w");
        assert_non_null(file);
        fputs(as_table ? "time,id,x,y\n" : "", file);
        for (int step = first; step < first + frames; step++) {
            if (as_table) {
                fprintf(file, "%d,%d,%04d,%d\n", step, rank, step, rank);
            } else {
                fprintf(file,
                        "ITEM: TIMESTEP\n%04d\nITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS id x y\n"
                        "%d %04d %d\n",
                        step, rank, step, rank);
            }
        }
        assert_int_equal(fclose(file), 0);
    }
}

static int arrive(Trajectory *trajectory)
{
    Error error;
    assert_int_not_equal(trajectory_advance(trajectory, INFINITY, &error), READ_FAILED);
    const DataFrame *frame = trajectory_frame(trajectory);
    assert_int_equal(frame->count, RANKS);
    for (size_t rank = 0; rank < RANKS; rank++) {
        assert_near(frame->columns[COLUMN_X].values[rank], (double)frame->number, 0.0);
        assert_near(frame->columns[COLUMN_Y].values[rank], (double)rank, 0.0);
    }
    return (int)frame->number;
}

static void wander(Trajectory *trajectory)
{
    Error error;
    Random random = {.state = 5};
    int frame = arrive(trajectory);
    for (int i = 0; i < 200; i++) {
        const int reach = i % 4 == 0 ? FRAMES / 2 : 4;
        const int move = (int)(random_bits(&random) % (uint64_t)(2 * reach + 1)) - reach;
        frame = i % 10 == 0 ? RUN_FRAMES + i : clamp_int(frame + move, 0, FRAMES - 1);
        if (i % 3 == 0) { /* A seek that the next one interrupts. */
            trajectory_aim(trajectory, random_bits(&random) % FRAMES);
            assert_int_not_equal(trajectory_advance(trajectory, 0.0, &error), READ_FAILED);
        }
        trajectory_aim(trajectory, (uint64_t)frame);
        assert_int_equal(arrive(trajectory), frame);
    }
    trajectory_aim_at_share(trajectory, 1.0);
    assert_int_equal(arrive(trajectory), FRAMES - 1);
    assert_int_equal(trajectory_state(trajectory).frame_count, FRAMES);
    trajectory_aim_at_share(trajectory, 0.25);
    assert_near(arrive(trajectory), 0.25 * FRAMES, 0.03 * FRAMES);
}

static void write_and_wander(bool as_tables)
{
    static Folder folder;
    folder = (Folder){.path = "/tmp/gravitty-XXXXXX"};
    assert_non_null(mkdtemp(folder.path));
    write_run(&folder, as_tables, 0, RUN_FRAMES);
    for (int step = 0; step < STEP_FILES; step++) {
        write_run(&folder, as_tables, RUN_FRAMES + step, 1);
    }
    write_run(&folder, as_tables, RUN_FRAMES + STEP_FILES, RUN_FRAMES);
    Error error;
    int format = 0;
    const SeriesRequest request = {.paths = folder.paths, .count = folder.count, .columns = ""};
    Reader *reader = series_open(&request, &format, &error);
    assert_non_null(reader);
    Trajectory *trajectory = trajectory_create(reader, &error);
    assert_true(trajectory && trajectory_start(trajectory, true, &error));
    wander(trajectory);
    trajectory_destroy(trajectory);
    for (size_t i = 0; i < folder.count; i++) {
        unlink(folder.paths[i]);
    }
    rmdir(folder.path);
}

TEST(seeks_reach_their_frames_among_runs_steps_and_ranks)
{
    write_and_wander(false);
    write_and_wander(true);
}

TEST(numbers_in_names_go_by_their_values)
{
    static const char *const names[] = {
        "a", "a0", "a00", "a2", "a2.9", "a2.10", "a007", "a7", "a100000000000000000000", "b1"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            const int order = name_compare(names[i], names[j]);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeks_reach_their_frames_among_runs_steps_and_ranks),
        cmocka_unit_test(numbers_in_names_go_by_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
