/* Frames large enough to take over each other's memory, and texts that are kept as codes. */
#include <stdio.h>

#include "base/buffer.h"
#include "io/trajectory/trajectory.h"
#include "support/unit.h"

enum {
    ATOMS = 3000, /* Each has a label of its own, so there are more than the reader's memo holds. */
    ATOM_NAME = STANDARD_COLUMNS,
    RESIDUE_NAME,
};

static void add_model(Buffer *text, int model, int atoms)
{
    buffer_printf(text, "MODEL\n");
    for (int i = 0; i < atoms; i++) {
        buffer_printf(text, "ATOM  %5d C%-3d R%-2d %5d    %8.3f%8.3f   0.000\n", i + 1, i % 100,
                      i / 100 + model, 1, (double)i, (double)model);
    }
    buffer_printf(text, "%s", atoms == ATOMS ? "ENDMDL\n" : "");
}

static void assert_model(const DataFrame *frame, size_t first_row, int model)
{
    assert_true(frame->count >= first_row + ATOMS);
    for (int i = 0; i < ATOMS; i++) {
        const size_t row = first_row + (size_t)i;
        char name[16];
        snprintf(name, sizeof name, "C%d", i % 100);
        assert_string_equal(data_frame_text(frame, ATOM_NAME, row), name);
        snprintf(name, sizeof name, "R%d", i / 100 + model);
        assert_string_equal(data_frame_text(frame, RESIDUE_NAME, row), name);
        assert_string_equal(data_frame_name(frame, row), "C");
        assert_int_equal(data_frame_id(frame, row), i + 1);
        assert_near(data_frame_value(frame, COLUMN_X, row), i, 0.0);
        assert_near(data_frame_value(frame, COLUMN_Y, row), model, 0.0);
    }
}

/* Three models, and half of a fourth. */
static Trajectory *open_models(Buffer *text)
{
    Error error;
    for (int model = 0; model < 4; model++) {
        add_model(text, model, model < 3 ? ATOMS : ATOMS / 2);
    }
    LineReader *input =
        line_reader_from_memory("text", (const char *)text->bytes, text->length, &error);
    assert_non_null(input);
    Reader *reader = reader_open(&pdb_reader, input, "", &error);
    assert_non_null(reader);
    Trajectory *trajectory = trajectory_create(reader, &error);
    assert_non_null(trajectory);
    return trajectory;
}

static ReadResult go_to(Trajectory *trajectory, uint64_t number)
{
    Error error;
    trajectory_aim(trajectory, number);
    return trajectory_advance(trajectory, INFINITY, &error);
}

TEST(frames_take_turns_in_one_memory_and_the_last_survives_one_that_is_cut_short)
{
    Buffer text = {0};
    Trajectory *trajectory = open_models(&text);
    assert_int_equal(go_to(trajectory, 0), READ_OK);
    const double *first_x = trajectory_frame(trajectory)->columns[COLUMN_X].values;
    for (int model = 1; model < 3; model++) {
        assert_int_equal(go_to(trajectory, (uint64_t)model), READ_OK);
        assert_model(trajectory_frame(trajectory), 0, model);
        assert_ptr_equal(trajectory_frame(trajectory)->columns[COLUMN_X].values, first_x);
    }
    const DataFrame *last = trajectory_frame(trajectory);
    for (int again = 0; again < 2; again++) {
        assert_int_equal(go_to(trajectory, 3), READ_END);
        assert_ptr_equal(trajectory_frame(trajectory), last);
        assert_model(last, 0, 2);
        assert_true(trajectory_state(trajectory).cut_short);
        assert_int_equal(trajectory_state(trajectory).frame_count, 3);
    }
    assert_int_equal(go_to(trajectory, 0), READ_OK);
    assert_model(trajectory_frame(trajectory), 0, 0);
    assert_int_equal(go_to(trajectory, 3), READ_OK);
    assert_model(trajectory_frame(trajectory), 0, 2);
    trajectory_destroy(trajectory);
    buffer_release(&text);
}

TEST(coded_texts_can_be_joined_and_changed)
{
    Error error;
    Buffer texts[2] = {0};
    Trajectory *one = open_models(&texts[0]);
    Trajectory *other = open_models(&texts[1]);
    assert_int_equal(go_to(one, 0), READ_OK);
    assert_int_equal(go_to(other, 0), READ_OK);
    assert_int_equal(go_to(other, 2), READ_OK);
    DataFrame *joined = trajectory_take_frame(one);
    assert_non_null(joined->columns[COLUMN_NAME].codes);
    assert_true(data_frame_append(joined, trajectory_frame(other), &error));
    assert_model(joined, 0, 0);
    assert_model(joined, ATOMS, 2);

    DataFrame *changed = trajectory_take_frame(other);
    assert_true(data_frame_set_name(changed, 1, "N", &error));
    assert_string_equal(data_frame_name(changed, 0), "C");
    assert_string_equal(data_frame_name(changed, 1), "N");
    data_frame_destroy(joined);
    data_frame_destroy(changed);
    trajectory_destroy(one);
    trajectory_destroy(other);
    buffer_release(&texts[0]);
    buffer_release(&texts[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            frames_take_turns_in_one_memory_and_the_last_survives_one_that_is_cut_short),
        cmocka_unit_test(coded_texts_can_be_joined_and_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
