libgravitty_a_SOURCES += \
	src/io/binary/binary_input.c src/io/binary/binary_input.h \
	src/io/binary/chemfiles_api.h \
	src/io/binary/chemfiles_atoms.c src/io/binary/chemfiles_atoms.h \
	src/io/binary/chemfiles_formats.c src/io/binary/chemfiles_formats.h \
	src/io/binary/chemfiles_reader.c \
	src/io/binary/chemfiles_worker.c src/io/binary/chemfiles_worker.h \
	src/io/binary/frame_index.c src/io/binary/frame_index.h \
	src/io/binary/frame_stream.c src/io/binary/frame_stream.h \
	src/io/binary/hdf5_api.h \
	src/io/binary/hdf5_file.c src/io/binary/hdf5_file.h \
	src/io/binary/hdf5_reader.c src/io/binary/hdf5_reader.h \
	src/io/binary/particle_types.c src/io/binary/particle_types.h \
	src/io/binary/snapshot_columns.c src/io/binary/snapshot_columns.h \
	src/io/binary/snapshot_survey.c src/io/binary/snapshot_survey.h \
	src/io/binary/worker.c src/io/binary/worker.h

unit_tests += tests/io/binary/worker_test
script_tests += tests/io/trajectory/topology_test.sh
full_tests += \
	tests/io/binary/damage_test.sh \
	tests/io/binary/molecules_test.sh \
	tests/io/binary/snapshots_test.sh
EXTRA_DIST += \
	tests/io/binary/checks.py \
	tests/io/binary/damage.py \
	tests/io/binary/molecules.py \
	tests/io/binary/snapshots.py \
	tests/io/binary/writers.py
