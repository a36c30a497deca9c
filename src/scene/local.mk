libgravitty_a_SOURCES += \
	src/scene/atom_names.c src/scene/atom_names.h \
	src/scene/atom_rows.c src/scene/atom_rows.h \
	src/scene/body_table.c src/scene/body_table.h \
	src/scene/builtin.c src/scene/builtin.h \
	src/scene/common_keys.c \
	src/scene/decimal.c src/scene/decimal.h \
	src/scene/draft.c src/scene/draft.h \
	src/scene/elements.c src/scene/elements.h \
	src/scene/file_watch.c src/scene/file_watch.h \
	src/scene/foreign.c src/scene/foreign.h \
	src/scene/frame_index.c src/scene/frame_index.h \
	src/scene/frame_parser.c src/scene/frame_parser.h \
	src/scene/gravity_auto.c src/scene/gravity_auto.h \
	src/scene/gravity_settings.h \
	src/scene/gravity_times.c src/scene/gravity_times.h \
	src/scene/horizons.c src/scene/horizons.h \
	src/scene/input.c src/scene/input.h \
	src/scene/input_format.c src/scene/input_format.h \
	src/scene/key.c src/scene/key.h \
	src/scene/key_value.c src/scene/key_value.h \
	src/scene/lammps_parser.c \
	src/scene/line_reader.c src/scene/line_reader.h \
	src/scene/name_set.c src/scene/name_set.h \
	src/scene/quoting.c src/scene/quoting.h \
	src/scene/scene.c src/scene/scene.h \
	src/scene/scene_bodies.c src/scene/scene_bodies.h \
	src/scene/scene_file.c src/scene/scene_file.h \
	src/scene/scene_models.c src/scene/scene_models.h \
	src/scene/scene_print.c \
	src/scene/settings.h \
	src/scene/table_columns.c src/scene/table_columns.h \
	src/scene/table_layout.c src/scene/table_layout.h \
	src/scene/table_number.c src/scene/table_number.h \
	src/scene/table_parser.c \
	src/scene/table_record.c src/scene/table_record.h \
	src/scene/table_row.c src/scene/table_row.h \
	src/scene/table_summary.c src/scene/table_summary.h \
	src/scene/table_units.c src/scene/table_units.h \
	src/scene/trajectory.c src/scene/trajectory.h \
	src/scene/xyz_parser.c

nodist_libgravitty_a_SOURCES += builtin_files.c
CLEANFILES += builtin_files.c
builtin_files.c: $(builtin_files) tools/embed.sh Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/tools/embed.sh $(srcdir) $(builtin_files) >$@.tmp && mv $@.tmp $@

EXTRA_DIST += tests/scene/cases tests/scene/released
unit_tests += tests/scene/decimal_test tests/scene/round_trip_test
script_tests += tests/scene/scene_file_test.sh tests/scene/table_test.sh \
	tests/scene/misread_test.sh tests/scene/released_test.sh tests/scene/trajectory_test.sh

include tests/fuzz/local.mk
