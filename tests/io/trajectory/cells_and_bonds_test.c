/* What PDB and GRO files hold that the csv format does not show. */
#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "io/trajectory/trajectory.h"
#include "support/unit.h"

#define ATOM(serial) "ATOM  " serial "  C   MOL     1       0.000   0.000   0.000\n"
#define THREE_ATOMS ATOM("    4") ATOM("    2") ATOM("A0000")

static Trajectory *open_text(const ReaderType *type, const char *text)
{
    Error error;
    LineReader *input = line_reader_from_memory("text", text, strlen(text), &error);
    assert_non_null(input);
    Reader *reader = reader_open(type, input, "", &error);
    assert_non_null(reader);
    Trajectory *trajectory = trajectory_create(reader, &error);
    assert_non_null(trajectory);
    return trajectory;
}

static const DataFrame *frame_at(Trajectory *trajectory, uint64_t number)
{
    Error error;
    trajectory_aim(trajectory, number);
    assert_int_equal(trajectory_advance(trajectory, INFINITY, &error), READ_OK);
    assert_int_equal(trajectory_frame(trajectory)->number, number);
    return trajectory_frame(trajectory);
}

static void assert_edges(const DataFrame *frame, const double edges[9])
{
    assert_true(frame->box.present);
    for (size_t i = 0; i < 9; i++) {
        assert_near(frame->box.edges[i / 3][i % 3], edges[i], 1e-9);
    }
}

/* The primitive cell of a face-centred cubic lattice is a regular tetrahedron's three edges. */
TEST(a_cell_holds_for_later_models_unless_they_have_their_own)
{
    Trajectory *trajectory = open_text(
        &pdb_reader, "CRYST1    6.000    6.000    6.000  60.00  60.00  60.00 P 1\n" THREE_ATOMS
                     "END\nCRYST1    1.000    1.000    1.000  90.00  90.00  90.00\n" THREE_ATOMS
                     "END\n" THREE_ATOMS "END\n");
    const double edges[] = {6, 0, 0, 3, sqrt(27.0), 0, 3, sqrt(3.0), sqrt(24.0)};
    assert_edges(frame_at(trajectory, 0), edges);
    assert_false(frame_at(trajectory, 1)->box.present);
    assert_edges(frame_at(trajectory, 2), edges);
    trajectory_destroy(trajectory);
}

TEST(a_gro_box_has_its_diagonal_first)
{
    Trajectory *trajectory =
        open_text(&gro_reader, "a\n0\n1 2 3 0 0 0.5 0 -0.25 0.75\nb\n0\n0 0 0\n"
                               "c\n0\n1000.000002000.000003000.00000\n");
    assert_edges(frame_at(trajectory, 0), (const double[]){10, 0, 0, 5, 20, 0, -2.5, 7.5, 30});
    assert_false(frame_at(trajectory, 1)->box.present);
    assert_edges(frame_at(trajectory, 2), (const double[]){1e4, 0, 0, 0, 2e4, 0, 0, 0, 3e4});
    trajectory_destroy(trajectory);
}

static void assert_bonds(const DataFrame *frame, const RowPair *bonds, size_t count)
{
    assert_int_equal(frame->bonds.count, count);
    assert_memory_equal(frame->bonds.items, bonds, count * sizeof *bonds);
}

TEST(bonds_join_rows_once_each_and_a_model_may_have_its_own)
{
    Trajectory *trajectory = open_text(
        &pdb_reader,
        "MODEL\n" THREE_ATOMS "ENDMDL\nCONECT    2    4    4A0000   77\nCONECT    4    2\n"
        "MODEL\n" THREE_ATOMS "CONECTA0000    4\nENDMDL\nMODEL\n" THREE_ATOMS "ENDMDL\n"
        "MODEL\n" ATOM("    2") ATOM("    4") "ENDMDL\n");
    const RowPair chain[] = {{{0, 1}}, {{1, 2}}};
    assert_bonds(frame_at(trajectory, 0), chain, 2);
    assert_bonds(frame_at(trajectory, 1), (const RowPair[]){{{0, 2}}}, 1);
    assert_bonds(frame_at(trajectory, 2), chain, 2);
    assert_int_equal(frame_at(trajectory, 3)->bonds.count, 0);
    trajectory_destroy(trajectory);
}

TEST(bonds_after_the_last_model_are_those_of_all_however_many_there_are)
{
    Buffer text = {0};
    for (size_t model = 0; model < 500; model++) {
        buffer_append_text(&text, "MODEL\n" THREE_ATOMS "ENDMDL\n");
    }
    buffer_append_text(&text, "CONECT    2    4\n");
    for (size_t line = 0; line < 3000; line++) {
        buffer_append_text(&text, "CONECT    2A0000\n");
    }
    buffer_append(&text, "END\n", sizeof "END\n");
    Trajectory *trajectory = open_text(&pdb_reader, (const char *)text.bytes);
    const uint64_t numbers[] = {0, 1, 499, 250};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        assert_bonds(frame_at(trajectory, numbers[i]), (const RowPair[]){{{0, 1}}, {{1, 2}}}, 2);
    }
    trajectory_destroy(trajectory);
    buffer_release(&text);
}

TEST(a_serial_that_two_atoms_have_makes_no_bond)
{
    Trajectory *trajectory =
        open_text(&pdb_reader, THREE_ATOMS ATOM("    4") "CONECT    2    4A0000\n");
    assert_bonds(frame_at(trajectory, 0), (const RowPair[]){{{1, 2}}}, 1);
    trajectory_destroy(trajectory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_holds_for_later_models_unless_they_have_their_own),
        cmocka_unit_test(a_gro_box_has_its_diagonal_first),
        cmocka_unit_test(bonds_join_rows_once_each_and_a_model_may_have_its_own),
        cmocka_unit_test(bonds_after_the_last_model_are_those_of_all_however_many_there_are),
        cmocka_unit_test(a_serial_that_two_atoms_have_makes_no_bond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
