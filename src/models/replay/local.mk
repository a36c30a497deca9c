libgravitty_a_SOURCES += \
	src/models/replay/keys.c \
	src/models/replay/picture.c \
	src/models/replay/replay.c \
	src/models/replay/settings.h \
	src/models/replay/state.h

unit_tests += tests/models/replay/replay_test
full_tests += tests/models/replay/lammps_test.sh

EXTRA_PROGRAMS += bench/read
bench_read_SOURCES = bench/read.c $(bench_sources)
bench_read_CPPFLAGS = $(bench_cppflags)
bench_read_LDADD = $(bench_libraries)
