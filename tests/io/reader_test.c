/* What a trajectory asks of a reader, shown with a small binary format. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "io/trajectory/trajectory.h"
#include "support/unit.h"

/* A frame is a byte that counts the bodies, and a byte for the x of each. */
static bool read_bytes(Reader *reader, DataFrame *frame, Error *error)
{
    const char *bytes;
    if (line_reader_bytes(reader->input, &bytes, 1, error) != READ_OK) {
        return false;
    }
    reader->begun = true;
    const size_t count = (size_t)bytes[0];
    if (line_reader_bytes(reader->input, &bytes, count, error) != READ_OK) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        assert_true(data_frame_add_row(frame, error));
        frame->columns[COLUMN_X].values[i] = bytes[i];
    }
    return true;
}

static const ReaderType bytes_reader = {
    .size = sizeof(Reader), .read_frame = read_bytes, .seek = reader_seek_input};

static Trajectory *open_with(const ReaderType *type, LineReader *input)
{
    Error error;
    assert_non_null(input);
    Reader *reader = reader_open(type, input, "", &error);
    assert_non_null(reader);
    Trajectory *trajectory = trajectory_create(reader, &error);
    assert_true(trajectory && trajectory_start(trajectory, true, &error));
    return trajectory;
}

static double x_of_frame(Trajectory *trajectory, uint64_t number)
{
    Error error;
    trajectory_aim(trajectory, number);
    assert_int_equal(trajectory_advance(trajectory, INFINITY, &error), READ_OK);
    return trajectory_frame(trajectory)->columns[COLUMN_X].values[0];
}

TEST(a_reader_of_bytes_is_played_sought_and_cut_short_like_any_other)
{
    static const char bytes[] = {1, '\n', 2, 0, '\r', 1, 7, 3, 1};
    Error error;
    Trajectory *trajectory =
        open_with(&bytes_reader, line_reader_from_memory("bytes", bytes, sizeof bytes, &error));
    assert_near(x_of_frame(trajectory, 0), '\n', 0.0);
    assert_near(x_of_frame(trajectory, 99), 7.0, 0.0);
    assert_true(trajectory_state(trajectory).cut_short);
    assert_int_equal(trajectory_state(trajectory).frame_count, 3);
    assert_near(x_of_frame(trajectory, 1), 0.0, 0.0);
    trajectory_destroy(trajectory);
}

TEST(a_reader_that_blocks_holds_up_neither_its_caller_nor_the_end)
{
    int ends[2];
    char path[32];
    Error error;
    assert_int_equal(pipe(ends), 0);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    Trajectory *trajectory = open_with(&bytes_reader, line_reader_open(path, &error));
    assert_int_equal(write(ends[1], "\2\5", 2), 2);
    assert_int_equal(trajectory_advance(trajectory, clock_seconds() + 0.01, &error), READ_PENDING);
    assert_int_equal(write(ends[1], "\6\1", 2), 2);
    assert_near(x_of_frame(trajectory, 0), 5.0, 0.0);
    assert_int_equal(trajectory_advance(trajectory, clock_seconds() + 0.01, &error), READ_PENDING);
    trajectory_destroy(trajectory);
    close(ends[0]);
    close(ends[1]);
}

/* The cell's second edge is 4 long, at 60 degrees to the first. */
TEST(a_frame_of_tinker_has_columns_a_box_and_bonds)
{
    static const char text[] =
        "3 water\n 2 4 6 90 90 60\n1 O 0 0 0 1 2 3\n2 H 1 0 0 2 1\n3 H 0 1 0 2 1\n";
    Error error;
    Trajectory *trajectory =
        open_with(&xyz_reader, line_reader_from_memory("water", text, strlen(text), &error));
    x_of_frame(trajectory, 0);
    const DataFrame *frame = trajectory_frame(trajectory);
    assert_string_equal(frame->columns[COLUMN_GROUP].name, "group");
    assert_near(frame->columns[COLUMN_GROUP].values[2], 2.0, 0.0);
    assert_null(frame->columns[COLUMN_VX].values);
    assert_near(frame->box.edges[1][0], 2.0, 1e-12);
    assert_near(frame->box.edges[1][1], sqrt(12.0), 1e-12);
    assert_near(frame->box.origin[2], -3.0, 1e-12);
    assert_int_equal(frame->bonds.count, 2);
    assert_memory_equal(frame->bonds.items, ((RowPair[]){{{0, 1}}, {{0, 2}}}), 2 * sizeof(RowPair));
    trajectory_destroy(trajectory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_of_bytes_is_played_sought_and_cut_short_like_any_other),
        cmocka_unit_test(a_reader_that_blocks_holds_up_neither_its_caller_nor_the_end),
        cmocka_unit_test(a_frame_of_tinker_has_columns_a_box_and_bonds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
