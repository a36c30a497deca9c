libgravitty_a_SOURCES += \
	src/io/body_table.c src/io/body_table.h \
	src/io/data_frame.c src/io/data_frame.h \
	src/io/decimal.c src/io/decimal.h \
	src/io/file_watch.c src/io/file_watch.h \
	src/io/foreign.c src/io/foreign.h \
	src/io/graph/edge_line.c src/io/graph/edge_line.h \
	src/io/graph/edge_list.c src/io/graph/edge_list.h \
	src/io/graph/edge_reader.c \
	src/io/input.c src/io/input.h \
	src/io/line_reader.c src/io/line_reader.h \
	src/io/reader.c src/io/reader.h \
	src/io/series/file_checks.c src/io/series/file_checks.h \
	src/io/series/file_names.c src/io/series/file_names.h \
	src/io/series/file_set.c src/io/series/file_set.h \
	src/io/series/group_reader.c src/io/series/group_reader.h \
	src/io/series/series.c src/io/series/series.h \
	src/io/body_details.h \
	src/io/table/detail_names.c src/io/table/detail_names.h \
	src/io/table/role_names.c src/io/table/role_names.h \
	src/io/table/table_details.c src/io/table/table_details.h \
	src/io/table/table_columns.c src/io/table/table_columns.h \
	src/io/table/table_layout.c src/io/table/table_layout.h \
	src/io/table/table_number.c src/io/table/table_number.h \
	src/io/table/table_reader.c src/io/table/table_reader.h \
	src/io/table/table_record.c src/io/table/table_record.h \
	src/io/table/table_row.c src/io/table/table_row.h \
	src/io/table/table_summary.c src/io/table/table_summary.h \
	src/io/table/table_units.c src/io/table/table_units.h \
	src/io/trajectory/atom_names.c src/io/trajectory/atom_names.h \
	src/io/trajectory/atom_rows.c src/io/trajectory/atom_rows.h \
	src/io/trajectory/elements.c src/io/trajectory/elements.h \
	src/io/trajectory/gro_reader.c \
	src/io/trajectory/horizons_reader.c \
	src/io/trajectory/id_order.c src/io/trajectory/id_order.h \
	src/io/trajectory/lammps_data_reader.c \
	src/io/trajectory/lammps_reader.c \
	src/io/trajectory/lammps_styles.c src/io/trajectory/lammps_styles.h \
	src/io/trajectory/mmcif_reader.c \
	src/io/trajectory/pdb_reader.c \
	src/io/trajectory/pdb_serials.c src/io/trajectory/pdb_serials.h \
	src/io/trajectory/residue_rows.c src/io/trajectory/residue_rows.h \
	src/io/trajectory/topology.c src/io/trajectory/topology.h \
	src/io/trajectory/trajectory.c src/io/trajectory/trajectory.h \
	src/io/trajectory/xyz_reader.c \
	src/io/unpacker.c src/io/unpacker.h

unit_tests += \
	tests/io/decimal_test \
	tests/io/graph/edge_list_test \
	tests/io/reader_test \
	tests/io/series_seek_test \
	tests/io/round_trip_test \
	tests/io/trajectory/cells_and_bonds_test \
	tests/io/trajectory/large_frames_test

script_tests += \
	tests/io/compression_test.sh \
	tests/io/misread_test.sh \
	tests/io/released_test.sh \
	tests/io/series_test.sh \
	tests/io/table/table_test.sh \
	tests/io/trajectory/mmcif_test.sh tests/io/trajectory/molecules_test.sh \
	tests/io/trajectory/trajectory_test.sh

full_tests += tests/io/trajectory/writers_test.sh
EXTRA_DIST += tests/io/trajectory/ase_files.py
