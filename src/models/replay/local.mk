libgravitty_a_SOURCES += \
	src/models/replay/cloud.c src/models/replay/cloud.h \
	src/models/replay/formula.c \
	src/models/replay/keys.c \
	src/models/replay/molecules/bonds.c src/models/replay/molecules/bonds.h \
	src/models/replay/molecules/chemistry.c src/models/replay/molecules/chemistry.h \
	src/models/replay/molecules/molecules.c src/models/replay/molecules/molecules.h \
	src/models/replay/molecules/near_pairs.c src/models/replay/molecules/near_pairs.h \
	src/models/replay/molecules/periodic_box.c src/models/replay/molecules/periodic_box.h \
	src/models/replay/molecules/unwrap.c src/models/replay/molecules/unwrap.h \
	src/models/replay/picture.c \
	src/models/replay/places.c \
	src/models/replay/replay.c \
	src/models/replay/seeking.c \
	src/models/replay/settings.h \
	src/models/replay/sticks.c \
	src/models/replay/state.h

unit_tests += tests/models/replay/bonds_test tests/models/replay/replay_test
script_tests += tests/models/replay/periodic_test.sh
full_tests += tests/models/replay/lammps_test.sh

EXTRA_PROGRAMS += bench/read
bench_read_SOURCES = bench/read.c $(bench_sources)
bench_read_CPPFLAGS = $(bench_cppflags)
bench_read_LDADD = $(bench_libraries)

EXTRA_PROGRAMS += bench/bonds
bench_bonds_SOURCES = bench/bonds.c $(bench_sources)
bench_bonds_CPPFLAGS = $(bench_cppflags)
bench_bonds_LDADD = $(bench_libraries)
